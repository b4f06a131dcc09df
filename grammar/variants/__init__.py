"""A game's declarations and its variants' changes enter, and one list of declarations leaves.

Later stages may assume that no two variants changed the same thing.
"""
