"""Typed rules: a game as the checker leaves it, for one player count and one set of options.

    components, places      what is on the table: cards, boards, zones and counters
    types                   what a value can be
    expressions             one class for each kind of value that a rule can work out
    statements              one class for each thing that a rule can do, and the routines they form
    rules                   the whole game

The rules still have the shape that their author gave them. A `let` is used and not written out,
nothing is folded, and triggers and endings stand beside what they watch. Later stages may assume
that every name is resolved and that every type fits.

The other modules answer questions about the rules, for the checker and for lowering. The reference
interpreter uses none of them but `walking`, so a fault in one shows as a disagreement.

    walking                 the parts of any node
    lookups                 attributes and seating, as tables
    simplifying             an expression with each `let` written out and constants folded
    bounds                  the least and the most that a number can be
    calls                   which routines set off which, and which can pause
"""
