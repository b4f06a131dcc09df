"""A prototype on paper. A game enters, and a PDF or images leave. Lengths are in millimetres.

paper           the sizes of pages and cards
fonts           finds a font for every character
canvas          shapes, pictures and lines of text, over fpdf2
typesetting     fits text and icons into a box
cards, tiles    draw one of each, from `cli.looks`
deck            which cards there are, and which have changed
cutouts         lays things out to be cut, with marks and backs
boards          boards, maps, rings and pits, over as many pages as they need
tokens          pieces, goods and markers, and what else to find
score_sheets    sheets and tracks to write on
rulebook_pages  the players' rulebook
prototype       puts those in one PDF
images          cards as PNG files, and as sheets for virtual tabletops
"""
