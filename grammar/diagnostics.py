"""Mistakes as data, the errors that carry them, and the one way that they are shown."""

from __future__ import annotations

import difflib
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal

from attrs import frozen

from .source import Span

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


def mistake(name: str, span: Span | None, message: str, hint: str = "") -> FileError:
    """An error that holds one diagnostic, ready to raise."""
    return FileError([Diagnostic(name, span, message, hint)])


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint naming the nearest known word, or nothing if none is near."""
    by_lower = {name.lower(): name for name in sorted(known, reverse=True) if name != word}
    near = difflib.get_close_matches(word.lower(), by_lower, n=1, cutoff=0.7)
    return f"Did you mean `{by_lower[near[0]]}`?" if near else ""


def listed(words: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    items = list(words)
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def printable(text: str) -> str:
    """The text with nothing that a terminal would obey, and each character still one character."""
    return "".join(
        " " if c == "\t" else "\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c
        for c in text
    )


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
    )


def _quote(span: Span) -> list[str]:
    text = span.source.line(span.line).rstrip()
    start = span.column - 1
    end = span.end_column - 1 if span.end_line == span.line else len(text)
    if len(text) > _QUOTED_WIDTH:
        cut = max(0, start - _QUOTED_WIDTH // 2)
        text = text[cut : cut + _QUOTED_WIDTH]
        start, end = start - cut, end - cut
    gutter = str(span.line)
    marks = " " * _width(text[:start].ljust(start)) + "^" * max(1, _width(text[start:end]))
    return [f"  {span}", f"{gutter} | {text}", f"{' ' * len(gutter)} | {marks}"]
