"""Games and states, as programs and commands use them. A rulebook enters, and moves are made.

    game, state     loading, and playing
    moves           a move's text, and reading what someone typed
    events, views   putting words to what the engine emits
    dictation       chance outcomes in names, for records
    files           writing one safely
    progress        telling the user of a long wait
    parser_cache    a quicker start, where there is a disk
    drivers         what a state runs inside the engine

Everything above this package may assume that a seat's view and narration hold no secrets.
"""
