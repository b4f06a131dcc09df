"""Lowering what comes before an action's statements.

moves           each action's codes, and the function that lists the legal ones
offers          turning a bit for each thing into moves
steps           what may be picked next, in a move that picks several things
questions       what a player is asked, where the rules do not say
announcements   what the table is told of a move
refusals        `why_not`: the first reason that a move is refused
"""
