"""Source text, and places in it."""

from __future__ import annotations

from functools import cached_property

from attrs import field, frozen


@frozen(eq=False)
class Source:
    """One file's text, with line ends as `\\n`. `name` is the file as a message should show it."""

    name: str
    text: str = field(repr=False)
    is_library: bool = False
    # Of a sheet, once it has been split. By line: its row, and each cell's start and letters.
    cells: dict[int, tuple[int, list[tuple[int, str]]]] = field(factory=dict, repr=False)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    @property
    def start(self) -> Span:
        """Where to point when the whole file is meant."""
        return Span(self, 1, 1, 1, 2)

    def whole_line(self, number: int) -> Span:
        return Span(self, number, 1, number, len(self.line(number)) + 1)


@frozen
class Span:
    """A stretch of source. Lines and columns count from 1, and the end column is one past it."""

    source: Source
    line: int
    column: int
    end_line: int
    end_column: int

    def through(self, last: Span) -> Span:
        return Span(self.source, self.line, self.column, last.end_line, last.end_column)

    @property
    def cell(self) -> str:
        """As a spreadsheet names it, such as `C7`. Empty if this is not in a sheet."""
        row, starts = self.source.cells.get(self.line, (0, []))
        return next((f"{name}{row}" for at, name in reversed(starts) if at <= self.column), "")

    def __str__(self) -> str:
        return f"{self.source.name}:{self.cell or f'{self.line}:{self.column}'}"


def written(span: Span) -> str:
    """What stands at a place in a file, on one line."""
    lines = span.source.lines[span.line - 1 : span.end_line]
    if not lines:
        return ""
    lines[-1] = lines[-1][: span.end_column - 1]
    lines[0] = lines[0][span.column - 1 :]
    return " ".join(line.strip() for line in lines)


def margin(line: str) -> str:
    """The spaces and tabs that a line starts with."""
    return line[: len(line) - len(line.lstrip())]


def indent_of(line: str) -> int:
    return len(margin(line).expandtabs(4))
