"""Fitting words and icons into a box: by breaking lines, and then by making them smaller."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import Literal

from attrs import frozen

from ..looks.icons import Look
from .canvas import BLACK, GREY, POINT, Canvas
from .paper import Box, around

LEADING = 1.22
SMALLEST_READ = 5 * POINT
_SHRINKING = 0.93
# Chinese and Japanese may break after any character, but not before their punctuation.
_WORD = re.compile(
    r"[\u2e80-\u9fff\uf900-\ufaff][、。，！？」）]* *|[^ \u2e80-\u9fff\uf900-\ufaff]+ *| +"
)
_NAMED = re.compile(r"\[([^\[\]]+)\]")


@frozen
class Icon:
    look: Look
    amount: str = ""


@frozen
class Words:
    text: str
    is_bold: bool = False


Align = Literal["left", "centre", "right"]
Piece = Icon | Words
Line = tuple[Piece, ...]


class Typesetter:
    def __init__(self, canvas: Canvas, icons: Mapping[str, Look]) -> None:
        self.canvas, self.icons = canvas, icons
        self._fitted = cache(self._fit)

    def pieces(self, text: str, *, is_bold: bool = False) -> Line:
        """Each `[name]` that has an icon is that icon."""
        found: list[Piece] = []
        for at, part in enumerate(_NAMED.split(text)):
            if at % 2 and (look := self.icons.get(part.replace("_", " "))):
                found.append(Icon(look))
            else:
                found += (Words(x, is_bold) for x in _WORD.findall(f"[{part}]" if at % 2 else part))
        return tuple(found)

    def _width(self, piece: Piece) -> float:
        if isinstance(piece, Words):
            return self.canvas.width_of(piece.text, piece.is_bold)
        look = piece.look
        if look.picture is not None:
            return self.canvas.width_of(piece.amount, True) + 1.15
        written = self.canvas.width_of(piece.amount + look.symbol, True)
        return max(1.15, 0.85 * written + 0.4) if look.fill else written

    def width(self, line: Sequence[Piece]) -> float:
        """At a size of 1, without any space at its end."""
        has_space = bool(line) and isinstance(line[-1], Words) and line[-1].text.endswith(" ")
        return sum(map(self._width, line)) - has_space * self.canvas.width_of(" ", False)

    def broken(self, pieces: Line, room: float) -> list[Line]:
        """Into lines that are `room` wide at a size of 1. A word that is wider is split."""
        lines: list[list[Piece]] = [[]]
        used = 0.0
        for piece in (part for each in pieces for part in self._split(each, room)):
            if lines[-1] and used + self.width([piece]) > room:
                lines.append([])
                used = 0
            lines[-1].append(piece)
            used += self._width(piece)
        return list(map(tuple, lines))

    def _split(self, piece: Piece, room: float) -> Iterator[Piece]:
        if isinstance(piece, Icon) or self.width([piece]) <= room:
            yield piece
            return
        text = piece.text
        starts = [at for at, x in enumerate(text) if not at or unicodedata.category(x)[0] != "M"]
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            yield Words(text[start:end], piece.is_bold)

    def _fit(
        self, pieces: Line, width: float, height: float, size: float
    ) -> tuple[float, list[Line]]:
        widest = max((self.width([piece]) for piece in pieces), default=1) or 1
        size = min(size, max(width / widest * 0.999, min(size, 1.3 * SMALLEST_READ)))
        while True:
            lines = self.broken(pieces, width / size)
            if (
                len(lines) * LEADING * size <= height
                and max(map(self.width, lines)) * size <= width
            ):
                return size, lines
            size *= _SHRINKING

    def measure(
        self, pieces: Line, width: float, height: float, size: float
    ) -> tuple[float, float]:
        """The width and the height that `fill` would take."""
        size, lines = self._fitted(pieces, round(width, 3), round(height, 3), size)
        return max(map(self.width, lines)) * size, len(lines) * LEADING * size

    def fill(
        self,
        text: str | Line,
        box: Box,
        size: float,
        colour: str = BLACK,
        *,
        align: Align = "centre",
        is_bold: bool = False,
    ) -> float:
        """In the middle of its height. Returns the size that it had to be, of at most `size`."""
        pieces = self.pieces(text, is_bold=is_bold) if isinstance(text, str) else text
        size, lines = self._fitted(
            pieces, round(max(box.width, 1), 3), round(max(box.height, 1), 3), size
        )
        for at, line in enumerate(lines):
            spare = box.width - self.width(line) * size
            left = box.x + spare * {"left": 0, "centre": 0.5, "right": 1}[align]
            middle = box.centre[1] + (at - (len(lines) - 1) / 2) * LEADING * size
            self.write(line, left, middle, size, colour)
        return size

    def write(self, line: Line, left: float, middle: float, size: float, colour: str) -> None:
        runs: list[Piece] = []
        for is_bold, own in groupby(line, lambda x: x.is_bold if isinstance(x, Words) else None):
            texts = list(own)
            joined = "".join(x.text for x in texts if isinstance(x, Words))
            runs += texts if is_bold is None else [Words(joined, is_bold)]
        if runs and isinstance(runs[-1], Words):
            runs[-1] = Words(runs[-1].text.rstrip(), runs[-1].is_bold)
        for run in reversed(runs) if _runs_leftwards(runs) else runs:
            if isinstance(run, Icon):
                self._icon(run, left, middle, size, colour)
            elif run.text.strip():
                self.canvas.text(run.text, left, middle, size, colour, is_bold=run.is_bold)
            left += self._width(run) * size

    def _icon(self, icon: Icon, left: float, middle: float, size: float, colour: str) -> None:
        canvas, look, width = self.canvas, icon.look, self._width(icon) * size
        written = icon.amount + look.symbol * (look.picture is None)
        if look.picture is not None:
            canvas.picture(
                look.picture, around(left + width - 0.575 * size, middle, 1.1 * size, 1.1 * size)
            )
        elif look.fill:
            disc = around(left + width / 2, middle, width, 1.15 * size)
            canvas.box(disc, look.fill, GREY, radius=size, thickness=0.12)
            size, colour = 0.85 * size, canvas.ink_on(look.fill)
            left += (width - canvas.width_of(written, True) * size) / 2
        canvas.text(written, left, middle, size, colour, is_bold=True)


def _runs_leftwards(line: Sequence[Piece]) -> bool:
    letters = (letter for piece in line if isinstance(piece, Words) for letter in piece.text)
    ways = map(unicodedata.bidirectional, letters)
    return next((way for way in ways if way in ("L", "R", "AL")), "L") != "L"
