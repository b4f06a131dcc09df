"""Lowering statements. For what each one means, read `reference`.

As in `expressions`, each module uses only those before it.

    scopes      a routine that is being written, and the ways out of its blocks
    moving      moving and dealing cards
    cards       shuffling, gathering and revealing them
    clues       telling something of hidden cards
    disclosures keeping what the rules are seen to make of them
    counters    setting, rolling and revealing counters, markers and flags
    goods       moving goods and rolling dice
    pieces      putting, moving and clearing pieces
    tiles       laying a tile
    endings     testing an ending
    effects     calls, and the triggers round a routine or a moment
    loops       `repeat` and `for each`
    turns       turns, rounds and the order of play
    decisions   `choose`
    polls       one choice that is put to several players
    routines    the dispatcher, and a function for each routine
"""
