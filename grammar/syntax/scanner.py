"""Text to tokens, and tokens to declarations with their line ends and indents marked.

A line carries on while a bracket is open, and onto any deeper-indented line unless it ended in a
colon. Two strings that meet across such a break are one.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from attrs import evolve, frozen

from ..base.diagnostics import mistake
from ..base.source import Source, Span, indent_of

_TOKEN = re.compile(
    r"""(?P<SPACE>[^\S\n]+)
      | (?P<COMMENT>\#.*)
      | (?P<STRING>"(?:[^"\\]|\\.)*")
      | (?P<STAND_IN>(?i:stand-in)\b)
      | (?P<NUMBER>[0-9]+(?![^\W]))
      | (?P<SYMBOL>\+=|-=|<=|>=|=(?!=)|[-+*/<>()\[\],:])
    """,
    re.VERBOSE,
)
_MISTAKEN_SYMBOLS = {
    "==": "Write `is` to compare two things.",
    "!=": "Write `is not`.",
    ".": "For an attribute, write `suit of card`. Numbers are whole numbers.",
    "'": 'For whose something is, write `hand of opponent`. Text goes in "double quotes".',
    "%": "Write `mod` for a remainder.",
    "{": "Braces belong inside a sentence in quotes. A block starts with `:` and is indented.",
    ";": "Put each statement on a line of its own.",
    '"': 'End the text with a `"` on the same line.',
}
_JOINERS = "_\u200c\u200d"  # Persian and Indic words hold the last two.
_LONGEST_NUMBER = 10  # digits


@frozen
class Token:
    """`kind` is WORD, SYMBOL, COMMENT, or one of the terminals that `ngl.lark` declares."""

    kind: str
    text: str
    span: Span


def _is_letter(character: str) -> bool:
    return character in _JOINERS or unicodedata.category(character)[0] in "LMN"


def _word_end(line: str, start: int) -> int:
    end = start
    while end < len(line) and _is_letter(line[end]):
        end += 1
    return end


def scan_line(line: str, source: Source, number: int, column: int = 1) -> list[Token]:
    """The tokens of one line, or of a part of one that starts at `column`. Comments are kept."""

    def span(start: int, end: int) -> Span:
        return Span(source, number, column + start, number, column + end)

    if line.lstrip().startswith("|"):
        return [Token("TABLE_ROW", line.strip(), span(line.index("|"), len(line.rstrip())))]
    tokens = []
    at = 0
    while at < len(line):
        found = _TOKEN.match(line, at)
        kind, end = (found.lastgroup or "", found.end()) if found else ("WORD", _word_end(line, at))
        if end == at:
            text = line[at : at + 2] if line[at : at + 2] in _MISTAKEN_SYMBOLS else line[at]
            raise mistake(
                "stray-character",
                span(at, at + len(text)),
                "This text has no closing quote."
                if text == '"'
                else f"`{text}` means nothing here.",
                _MISTAKEN_SYMBOLS.get(text, "Remove it, or put it inside quotes."),
            )
        if kind == "NUMBER" and end - at > _LONGEST_NUMBER:
            raise mistake("too-large", span(at, end), "This number is too large.")
        if kind != "SPACE":
            tokens.append(Token(kind, line[at:end], span(at, end)))
        at = end
    return tokens


def split_declarations(source: Source) -> Iterator[list[tuple[int, str]]]:
    """The numbered lines of each top-level declaration, without blank lines and comment lines."""
    lines: list[tuple[int, str]] = []
    for number, line in enumerate(source.text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if lines and not line[0].isspace() and line[0] not in ")]|":
            yield lines
            lines = []
        lines.append((number, line))
    if lines:
        yield lines


def _mark(kind: str, after: Token) -> Token:
    end = after.span
    return Token(
        kind, "", Span(end.source, end.end_line, end.end_column, end.end_line, end.end_column)
    )


def _join(tokens: list[Token], more: list[Token]) -> None:
    if tokens[-1].kind == more[0].kind == "STRING":
        first, second = tokens.pop(), more.pop(0)
        text = f"{first.text[:-1]} {second.text[1:]}"
        tokens.append(evolve(first, text=text, span=first.span.through(second.span)))
    tokens += more


def scan_declaration(lines: list[tuple[int, str]], source: Source) -> list[Token]:
    tokens: list[Token] = []
    indents = [0]
    brackets = 0
    for number, line in lines:
        scanned = [t for t in scan_line(line, source, number) if t.kind != "COMMENT"]
        indent = indent_of(line)
        opens_block = bool(tokens) and tokens[-1].text == ":"
        is_row = scanned[0].kind == "TABLE_ROW"
        if not tokens:
            indents = [indent]
            tokens += scanned
        elif not is_row and not opens_block and (brackets > 0 or indent > indents[-1]):
            _join(tokens, scanned)
        else:
            last = tokens[-1]
            tokens.append(_mark("_NL", last))
            if opens_block and (indent > indents[-1] or is_row):
                indents.append(indent)
                tokens.append(_mark("_INDENT", last))
            while not is_row and indent < indents[-1] and len(indents) > 1:
                indents.pop()
                tokens.append(_mark("_DEDENT", last))
            if not is_row and indent != indents[-1]:
                raise mistake(
                    "bad-indent",
                    scanned[0].span,
                    "This line is not lined up with any line above it.",
                    "Indent the lines of one block by the same amount, such as four spaces.",
                )
            tokens += scanned
        brackets += sum((t.text in ("(", "[")) - (t.text in (")", "]")) for t in scanned)
    last = tokens[-1]
    return [*tokens, _mark("_NL", last), *[_mark("_DEDENT", last)] * (len(indents) - 1)]
