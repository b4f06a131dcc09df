"""The core: what every game is lowered to, and all that the compiler knows.

    nodes           a few operations on 64-bit integers, with `fold`, `ops` and `walking`
    layout          the block of integers that is a state
    program         a lowered game: its functions and tables, and the words for its integers

Nothing here knows a zone, a turn or a winner. For what the language means, read `reference`.
"""
