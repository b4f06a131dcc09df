"""Tables as rows of cells: read from a spreadsheet's text, or changed by a variant.

A cell leaves as it was typed. What it means is for the checker to say.
"""
