"""Games, cards, positions and rules as lines for a terminal, or as JSON.

Printing goes through `output`, which replaces control characters in users' text, and `layout` fits
lines to the terminal. Two modules serve other ends: `training` shows a progress bar, and
`sheet_game` writes the text of a first game for a designer's spreadsheet.
"""
