"""The players' rulebook, set as running text."""

from __future__ import annotations

from collections.abc import Sequence

from ..looks.rulebook import Chapter
from .canvas import BLACK, GREY
from .typesetting import Line, Typesetter

_MARGIN = 20.0
_TITLE, _HEADING, _BODY = 8.0, 5.0, 3.5
_LEADING = 1.4


class _Flow:
    def __init__(self, setter: Typesetter) -> None:
        self._setter, self._top = setter, _MARGIN
        setter.canvas.new_page("Rules")

    def add(self, pieces: Line, size: float, colour: str = BLACK, indent: float = 0) -> None:
        canvas = self._setter.canvas
        is_heading = size > _BODY
        self._top += 3 * is_heading
        for line in self._setter.broken(pieces, (canvas.size.width - 2 * _MARGIN - indent) / size):
            # A heading keeps a few lines with it.
            if self._top + size * (4 if is_heading else 1) > canvas.size.height - _MARGIN:
                canvas.new_page()
                self._top = _MARGIN
            self._setter.write(line, _MARGIN + indent, self._top + size / 2, size, colour)
            self._top += size * _LEADING
        self._top += 1.5


def print_rulebook(
    setter: Typesetter, title: str, subtitle: str, chapters: Sequence[Chapter]
) -> None:
    flow = _Flow(setter)
    flow.add(setter.pieces(title, is_bold=True), _TITLE)
    flow.add(setter.pieces(subtitle), _BODY, GREY)
    for chapter in chapters:
        flow.add(setter.pieces(chapter.heading, is_bold=True), _HEADING)
        for text in chapter.paragraphs:
            is_item = text.startswith("- ")
            flow.add(setter.pieces(f"• {text[2:]}" if is_item else text), _BODY, indent=4 * is_item)
        for entry in chapter.entries:
            name = setter.pieces(f"{entry.name}. " if entry.text else entry.name, is_bold=True)
            flow.add((*name, *setter.pieces(entry.text)), _BODY)
