"""How much loading will read. Each limit is far above any real game, and is reached in a moment."""

# The largest bundled game is about 11,000 bytes. Parsing this much takes a few seconds.
FILE_BYTES = 500_000
# All the files of one game together, so that many files cannot add up to what one may not.
TOTAL_CHARACTERS = 1_000_000
# A game with its libraries, variants and tables. It also bounds how deep one may bring in another.
FILES = 50
# A collectable card game's whole set is a few hundred rows, of a dozen columns.
TABLE_ROWS = 5_000
TABLE_COLUMNS = 100
# Short rows are padded to the header's width, so a small file could otherwise make a huge table.
TABLE_CELLS = 100_000
