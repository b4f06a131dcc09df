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

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""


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

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"
