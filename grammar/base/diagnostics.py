"""Mistakes as data, the errors that carry them, and the one way that they are shown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from .source import Span
from .words import printable, width

_QUOTED_WIDTH = 140  # Longer lines are shown only around the mistake.


class Error(Exception):
    """Every error that nightdsl raises on purpose."""


class UsageError(Error):
    """A wrong game name, player count, option or other argument. It lists the right ones."""


@frozen
class Diagnostic:
    name: str
    span: Span | None
    message: str
    hint: str = ""
    severity: Literal["error", "warning"] = "error"
    also: tuple[tuple[Span, str], ...] = ()  # other places that matter, each with a few words

    def __str__(self) -> str:
        lines = [f"{self.severity}[{self.name}]: {self.message}"]
        if self.span is not None:
            lines += _quote(self.span)
        for span, words in self.also:
            lines += [words, *_quote(span)]
        if self.hint:
            lines.append(self.hint)
        return "\n".join(printable(line) for text in lines for line in text.split("\n"))


class FileError(Error):
    """Mistakes in a user's file."""

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = tuple(diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


def mistake(
    name: str, span: Span | None, message: str, hint: str = "", *also: tuple[Span, str]
) -> FileError:
    """An error that holds one diagnostic, ready to raise. `also` are other places to show."""
    return FileError([Diagnostic(name, span, message, hint, also=also)])


def _quote(span: Span) -> list[str]:
    text = span.source.line(span.line).rstrip()
    start = span.column - 1
    end = span.end_column - 1 if span.end_line == span.line else len(text)
    if len(text) > _QUOTED_WIDTH:
        cut = max(0, start - _QUOTED_WIDTH // 2)
        text = text[cut : cut + _QUOTED_WIDTH]
        start, end = start - cut, end - cut
    gutter = str(span.source.cells.get(span.line, (span.line,))[0])
    marks = " " * width(text[:start].ljust(start)) + "^" * max(1, width(text[start:end]))
    return [f"  {span}", f"{gutter} | {text}", f"{' ' * len(gutter)} | {marks}"]


def missing_extra(needed: str, extra: str) -> UsageError:
    """For a library that is installed only on request."""
    return UsageError(
        f'This needs {needed}. In your clone of nightdsl, run: pip install ".[{extra}]"'
    )
