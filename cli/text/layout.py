"""Fitting pieces of styled text to the terminal's width."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Iterable, Sequence

from ...grammar.base.words import width
from .output import Line, Styled, plain, show, trimmed

_WIDEST, _NARROWEST = 100, 36


def page_width() -> int:
    """A pipe or a file gets the widest."""
    # One less, since some terminals start a new line as soon as the last column is filled.
    return max(_NARROWEST, min(_WIDEST, shutil.get_terminal_size((_WIDEST + 1, 0)).columns - 1))


def show_lines(lines: Iterable[Line]) -> None:
    for line in lines:
        show(*trimmed(line))


def padded(line: Line, room: int) -> Line:
    return [*line, " " * (room - width(plain(line)))]


def aligned(rows: Sequence[Sequence[str]], left: int | None = None) -> list[str]:
    """Rows as columns. Those after the first `left` are set to the right, as figures are."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=False)]

    def cell(index: int, text: str) -> str:
        gap = " " * (widths[index] - width(text))
        return text + gap if left is None or index < left else gap + text

    return ["  ".join(map(cell, range(len(widths)), row)) for row in rows]


def wrapped(text: str, first: str = "", rest: str = "", columns: int | None = None) -> list[str]:
    """`first` and `rest` stand before the lines. No word is broken, so a name stays whole."""
    return textwrap.wrap(
        text,
        columns or page_width(),
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


def words(text: str, style: str = "") -> list[Line]:
    return [[Styled(word, style)] for word in text.split()]


def flow(lead: Line, items: Sequence[Line], gap: str = " ") -> list[Line]:
    """The items after the lead. Those that do not fit go on further lines, indented to match."""
    page, indent = page_width(), min(width(plain(lead)), page_width() // 2)
    lines = [list(lead)]
    for index, item in enumerate(items):
        if index and width(plain([*lines[-1], gap, *item]).rstrip()) > page:
            lines.append([" " * indent, *item])
        else:
            lines[-1] += [gap * bool(index), *item]
    return lines


def say(text: str, style: str = "") -> None:
    show_lines(flow([], words(text, style)))
