"""Undo what word processors and keyboards do to an .ngl file: curly quotes, dashes, wide commas.

One character always stands for one, and sentences and comments stay as they were typed.
"""

from __future__ import annotations

import re
from itertools import pairwise

from ..base.diagnostics import mistake
from ..base.source import Source, Span, margin
from .scanner import split_declarations

# Each opening quote, and what may close it in some language.
_PAIRS = {"“": "”", "„": "“”", "‟": "”", "”": "”", "«": "»", "»": "«»", "「": "」", "＂": "＂"}
_QUOTES = frozenset('"“”„‟«»「」＂')
_PUNCTUATION = str.maketrans("‐‑‒–−－＋＝＜＞（）［］，：＃", "------+=<>()[],:#")
_MINUS = re.compile(r"(?<!\w)[–−](?=[0-9])")
_CELL = re.compile(r"(?:[^|\\]|\\.?)+")


def straighten(text: str, name: str) -> str:
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if line.isascii():
            continue
        if line.lstrip().startswith("|"):
            lines[number - 1] = _CELL.sub(lambda cell: straighten_cell(cell[0]), line)
        elif (plain := _straighten_code(line)) is not None:
            lines[number - 1] = plain
        elif places := [at for at, c in enumerate(line, 1) if c in _QUOTES and c != '"']:
            raise mistake(
                "curly-quotes",
                Span(Source(name, text), number, places[0], number, places[0] + 1),
                "This line has curly quotes, and its quotes do not pair up.",
                'Put a straight quote, ", at each end of the text.',
            )
    return "\n".join(lines)


def straighten_cell(cell: str) -> str:
    """A cell may be a sentence, so only what cannot be one is touched."""
    if cell.lstrip().lower().startswith("each "):
        words = cell.lstrip()[5:]
        if words.lstrip()[:1] in _QUOTES:
            return _straighten_code(cell) or cell
    return _MINUS.sub("-", cell)


def _straighten_code(line: str) -> str | None:
    """Quotes are first taken in matching pairs. If that fails, any quote closes any other."""
    return _read_quotes(line, any_closes=False) or _read_quotes(line, any_closes=True)


def _read_quotes(line: str, *, any_closes: bool) -> str | None:
    out = list(line)
    opened: list[str] = []
    escaped = False
    for at, c in enumerate(line):
        if not opened:
            out[at] = c.translate(_PUNCTUATION)
            if out[at] == "#":
                break
            if c in _QUOTES:
                out[at], opened = '"', [c]
        elif escaped or c == "\\":
            escaped = not escaped
        elif c == '"' or (any_closes and c in _QUOTES):
            out[at], opened = '"', []
        elif opened[0] == '"':
            continue
        elif c in _PAIRS.get(opened[-1], ""):
            opened.pop()
            out[at] = c if opened else '"'
        elif c in _PAIRS:
            opened.append(c)
    return None if opened else "".join(out)


def check_indents(source: Source) -> None:
    """Refuse tabs and spaces where the width of a tab would decide what a line belongs to."""
    if "\t" not in source.text:
        return
    for lines in split_declarations(source):
        indents = [
            (len(indent.expandtabs(4)), len(indent.expandtabs(8)), number, len(indent))
            for number, line in lines
            if not line.lstrip().startswith("|")
            for indent in [margin(line)]
        ]
        for one, other in pairwise(sorted(indents)):
            if (one[0] == other[0]) != (one[1] == other[1]) or one[1] > other[1]:
                *_, number, width = max(
                    one, other, key=lambda indent: "\t" in source.line(indent[2])[: indent[3]]
                )
                raise mistake(
                    "mixed-indent",
                    Span(source, number, 1, number, width + 1),
                    "This line is indented with a tab, and others in its block with spaces.",
                    "Editors differ on how wide a tab is. Use only spaces, or only tabs.",
                )
