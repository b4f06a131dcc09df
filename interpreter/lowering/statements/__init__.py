"""Lowering statements. For what each one means, read `reference`.

As in `expressions`, each module uses only those before it.

    scopes      a routine that is being written, and the ways out of its blocks
    moving      moving and dealing cards
    cards       shuffling, gathering and revealing them
    clues       telling something of hidden cards
    disclosures logging what everyone can tell of hidden things from what the rules do
    counters    setting, rolling and revealing counters, markers and flags
    goods       moving goods and rolling dice
    pieces      putting, moving and clearing pieces
    tiles       laying a tile
    endings     testing an ending
    effects     calls, and the triggers round a routine or a moment
    loops       `repeat` and `for each`
    turns       turns, rounds and the order of play
    arguments   from a move to its parameters, with any steps of picking
    decisions   `choose`
    polls       one choice that is put to several players
    routines    the dispatcher, and a function for each routine
"""
