"""The reference interpreter: what the language means, written as plainly as it can be.

Typed rules enter, and a game is played on ordinary Python objects. It is slow, and nobody plays on
it. The compiled engine is held to it at every decision (see `verify.lockstep`), so where the two
differ, this one is right. It uses nothing of lowering, and a new construct is written here first.

Start with `turns` and `effects`. Three things will get you through them:

- `scope.value(node)` works an expression out, and `scope.run(block)` runs some statements.
- Running is done by generators, which yield a `Decision` and are sent the move. So `yield from`
  reads as "do this, however many decisions it takes".
- `stop`, `end turn`, `end round` and an ending are exceptions.

Each file can be read beside its section of docs/language.md.

    turns           `take turns`, rounds, and the order of play
    effects         effects, card texts, and the triggers `before`, `after` and `instead of`
    actions         legal moves, and `choose`
    picks           picking several things
    polls           `anyone may choose`, and `everyone at once`
    endings         who wins
    zones           moving, dealing, shuffling and revealing cards
    clues           telling something of hidden cards
    counters        counters, markers and flags
    goods           goods and dice
    board           cells and pieces
    tiles           tiles on a growing table
    maps            places and the links between them
    groups          `subsets` and `leftovers`
    strategies      `prefer` and `avoid`
    combinations    pairs, runs and the like
    expressions     every value
    statements      every statement, and the few that need no file of their own
    notices         who is told what
    examples        `given`

    table           everything that a position is made of
    scope           names, and the exceptions
    game            starting a game, and making moves in it
    chance, effort  where outcomes come from, and when to give up

Some things are not here. The checker has already put each routine's triggers in order, marked where
`none` is an error (`Required`), settled whether a card's name means one copy, and found which
arguments are hidden. Wording is the engine's: narration, `quietly`, and why a move is refused. So
is what a seat remembers of the things that it has been told.
"""
