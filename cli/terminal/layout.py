"""Fitting pieces of styled text to the terminal's width."""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Sequence

from ...grammar.words import width
from ..output import Line, Styled, plain, show, trimmed

_WIDEST, _NARROWEST = 100, 36


def page_width() -> int:
    # One less, since some terminals start a new line as soon as the last column is filled.
    return max(_NARROWEST, min(_WIDEST, shutil.get_terminal_size((80, 24)).columns - 1))


def show_lines(lines: Iterable[Line]) -> None:
    for line in lines:
        show(*trimmed(line))


def padded(line: Line, room: int) -> Line:
    return [*line, " " * (room - width(plain(line)))]


def words(text: str, style: str = "") -> list[Line]:
    return [[Styled(word, style)] for word in text.split()]


def flow(lead: Line, items: Sequence[Line], gap: str = " ") -> list[Line]:
    """The items after the lead, and any that do not fit set in below the first."""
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
