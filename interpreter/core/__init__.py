"""The core: what every game is lowered to, and all that the compiler knows.

    nodes           a few operations on 64-bit integers, with `fold`, `ops` and `walking`
    bits            64-bit arithmetic in Python, as WebAssembly does it
    layout          the block of integers that is a state
    program         a lowered game: its functions and tables, and the words for its integers

The operations know nothing of zones, turns or winners, and `layout` says only where those are kept.
For what the language means, read `reference`.
"""
