"""Between places in an editor's text and in a `Source`.

A source has been cleaned: it has lost invisible characters, composed its accents, and broken lines
at more than `\\r` and `\\n`. An editor counts from 0, and usually in UTF-16 units.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right

from ...grammar.base.diagnostics import FileError
from ...grammar.loading.decoding import clean

_BREAKS = "\x85\u2028\u2029"
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def editor_lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text)


class Positions:
    def __init__(self, text: str, encoding: str) -> None:
        self._codec, self._unit = _UNITS[encoding]
        self._starts: list[tuple[int, int]] = []  # where the editor has each line of the source
        self._lines: list[str] = []
        for number, line in enumerate(editor_lines(text)):
            at = 0
            for part in re.split(f"(?<=[{_BREAKS}])", line):
                self._starts.append((number, at))
                self._lines.append(part.rstrip(_BREAKS))
                at += self._units(part)

    @property
    def end(self) -> tuple[int, int]:
        line, start = self._starts[-1]
        return line, start + self._units(self._lines[-1])

    def in_editor(self, line: int, column: int) -> tuple[int, int]:
        if line > len(self._lines):
            return self.end
        text, (number, start) = self._lines[line - 1], self._starts[line - 1]
        # The longest prefix that cleans to `column - 1` characters, so accents stay with letters.
        length = bisect_right(range(len(text) + 1), column - 1, key=lambda n: _kept(text[:n])) - 1
        return number, start + self._units(text[: max(length, 0)])

    def in_source(self, line: int, character: int) -> tuple[int, int]:
        index = max(bisect_right(self._starts, (line, character)) - 1, 0)
        text, (number, start) = self._lines[index], self._starts[index]
        length = len(text)
        if number == line:
            length = bisect_left(
                range(length), character - start, key=lambda n: self._units(text[:n])
            )
        return index + 1, _kept(text[:length]) + 1

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit


def _kept(text: str) -> int:
    """How many characters are left once the text is cleaned."""
    try:
        return len(text if text.isascii() else clean(text, ""))
    except FileError:
        return len(text)
