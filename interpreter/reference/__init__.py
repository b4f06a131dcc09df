"""The reference interpreter: what the language means, written as plainly as it can be.

Typed rules enter, and a game is played on ordinary Python objects. It is slow, and nobody plays on
it. The compiled engine is held to it at every decision (see `verify.lockstep`), so where the two
differ, this one is right. It shares no code with lowering, and a new construct is written here
first.

Each file can be read beside its section of docs/language.md.

    table           everything that a position is made of
    scope           names, and the ways in which a rule can be cut short. Read this one first.
    turns           `take turns`, rounds, and the order of play
    effects         effects, card texts, and the triggers `before`, `after` and `instead of`
    actions         legal moves, and `choose`
    endings         who wins
    zones           moving, dealing, shuffling and revealing cards
    counters        counters, markers and flags
    board           cells and pieces
    combinations    pairs, runs and the like
    expressions     every value
    statements      every statement, and the few that need no file of their own
    examples        `given`
    notices         who is told what
    chance          shuffles, blind draws and rolls
    game            starting a game, and making moves in it

A statement that may have to wait for a player is a generator: it yields a `Decision`, and is sent
the move. So `yield from` reads as "do this, however many decisions it takes".
"""
