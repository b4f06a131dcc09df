"""Lowering expressions. Each is simplified first, so there is no `let` or shorthand to deal with.

One thing is one integer, with -1 for `none`. A collection is a bit for each thing where that
says all about it, and a loop over its items where it does not.

The modules are listed from the bottom up. Each uses only those before it, and reaches an operand
of any other kind through the methods of `Frame`, which `dispatch` supplies.

    frame       a function with names in it
    bitsets     sets as words of bits
    places      the addresses of zones and counters
    boards      sets of cells
    filters     testing many things at once
    melds       the combinations that a zone holds
    lists       collections with repeats, in the scratch array or on the stack of kept values
    picks       searching the ways of picking several things
    tallies     goods, as how many there are of each
    groups      `subsets` and `leftovers`
    maps        places and the links between them
    tiles       what rules ask about tiles
    iteration   a loop over any collection
    summaries   `count`, `any`, `first`, `total` and the like
    sets        any collection, as bits
    cards       a card, and where it lies
    scalars     everything else that is one thing
    names       what a `let` or a parameter holds
    sentences   the gaps in a sentence
    dispatch    which module lowers which kind of expression
"""
