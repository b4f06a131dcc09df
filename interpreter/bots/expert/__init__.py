"""A bot that learns a game by self-play, and looks ahead with what it has learnt.

It is an actor and a critic, each with one hidden layer. The actor sees what its seat sees, and
rates the moves. The critic sees every hand, and rates the position for each seat. In play, both are
only ever shown made-up worlds.

    features    from the declarations: which rows of weights each thing in a position stands for
    network     where the weights are, and running them forwards
    lookahead   choosing a move

The last two are in the kernel's subset of Python. The weights come from `bots.training`.
"""
