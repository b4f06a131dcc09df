"""A bot that learns a game by self-play, and looks ahead with what it has learnt.

It is an actor and a critic, each with one hidden layer. The actor sees what its seat sees, and
rates the moves. The critic sees every hand, and rates the position for each seat. In play, both are
only ever shown made-up worlds.

    tables      the form in which a module is told what to look at
    slots       which rows of weights each value of a thing stands for
    relations   what a move's arguments point at
    features    all that is looked at in one game, from its declarations
    learnt      where the weights are
    inputs      looking at a position or a move
    network     running the networks forwards
    lookahead   choosing a move

The last three are in the kernel's subset of Python. The weights come from `bots.training`.
"""
