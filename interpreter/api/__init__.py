"""Games and states, as programs and commands use them. A rulebook enters, and moves are made.

    game, state     loading, and playing
    errors, seeds   what can go wrong in play, and the numbers that games start from
    moves           a move's text, and reading what someone typed
    picking         a move that picks several things, while it is under way
    events, views   putting words to what the engine emits
    phrasing        sentences about cards that move or are shown, and counters that change
    questions       what the seat to move is asked
    ledger          where each seat's points came from
    dictation       chance outcomes in names, for records
    files           writing one safely
    progress        telling the user how a bot's training is going
    parser_cache    a quicker start, where there is a disk
    drivers         what a state runs inside the engine

Everything above this package may assume that a seat's view and narration hold no secrets.
"""
