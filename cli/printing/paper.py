"""The sizes of pages and cards."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from ...grammar.base.diagnostics import UsageError
from ...grammar.base.words import listed


class Size(NamedTuple):
    width: float
    height: float


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float) -> Box:
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)


def around(x: float, y: float, width: float, height: float) -> Box:
    return Box(x - width / 2, y - height / 2, width, height)


PAPERS = {"a4": Size(210, 297), "letter": Size(215.9, 279.4)}
CARD_SIZES = {
    "poker": Size(63, 88),
    "bridge": Size(57, 89),
    "euro": Size(59, 92),
    "mini": Size(41, 63),
    "mini-euro": Size(44, 68),
    "tarot": Size(70, 120),
    "square": Size(70, 70),
}
MARGIN = 6.0  # which most printers cannot reach
_SMALLEST_CARD = 20


def paper_called(name: str) -> Size:
    return _named(name, PAPERS, "paper", "")


def card_size_called(name: str, paper: Size) -> Size:
    if not (
        found := re.fullmatch(r"(\d{1,4}(?:\.\d+)?)[x×](\d{1,4}(?:\.\d+)?)(?:mm)?", name.lower())
    ):
        return _named(name, CARD_SIZES, "card size", " Or give millimetres, as in 50x75.")
    size = Size(float(found[1]), float(found[2]))
    most = Size(paper.width - 2 * MARGIN, paper.height - 2 * MARGIN)
    if min(size) < _SMALLEST_CARD or size.width > most.width or size.height > most.height:
        limits = f"{_SMALLEST_CARD}x{_SMALLEST_CARD} to {int(most.width)}x{int(most.height)}"
        raise UsageError(f"On this paper a card can be from {limits} millimetres.")
    return size


def _named(name: str, sizes: Mapping[str, Size], what: str, more: str) -> Size:
    if name.lower() not in sizes:
        raise UsageError(f"There is no {what} called `{name}`. Choose {listed(sizes, 'or')}.{more}")
    return sizes[name.lower()]
