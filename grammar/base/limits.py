"""How much loading will read. Each limit is far above any real game, and is reached in a moment."""

from collections.abc import Iterator
from contextlib import contextmanager

from .diagnostics import mistake
from .source import Span

# The largest bundled game is about 14,000 bytes. Parsing 500,000 takes a few seconds.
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
# A workbook is mostly pictures and styles. Its reader has this long, and this much memory.
WORKBOOK_BYTES = 50_000_000
WORKBOOK_SECONDS = 20
WORKBOOK_MEMORY = 450_000_000
# Each line of a variant may search a whole table. Taking 300 cards out one by one fits.
SEARCH_STEPS = 300_000
# Nobody reads further, and each one costs a search for the nearest name.
MISTAKES_SHOWN = 20


@contextmanager
def within_stack(at: Span) -> Iterator[None]:
    """Each limit on nesting fits Python's usual stack, but several kinds at once may not."""
    try:
        yield
    except RecursionError:
        message = "These rules are nested too deeply, once every `let` in them is written out."
        hint = "Work a part of them out first, with a `let` statement or an effect."
        raise mistake("too-deep", at, message, hint) from None


class Effort:
    """Counts the names and cells looked at, since small files can still multiply each other."""

    def __init__(self) -> None:
        self._steps = 0

    def spend(self, steps: int, at: Span) -> None:
        self._steps += steps
        if self._steps > SEARCH_STEPS:
            raise mistake(
                "too-large",
                at,
                "There are too many separate changes for something this large.",
                "Change many rows in one line, or replace the whole declaration.",
            )

    @property
    def is_spent(self) -> bool:
        return self._steps > SEARCH_STEPS
