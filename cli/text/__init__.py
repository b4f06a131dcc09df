"""Games, cards, positions and rules as lines for a terminal, or as JSON.

All printing goes through `output`, which keeps users' text from commanding the terminal.
"""
