"""The language. Text enters; a checked game, for one player count and set of options, leaves.

Later stages may assume that every name is resolved, every type fits, and no variable carries a
hidden card across a decision.
"""
