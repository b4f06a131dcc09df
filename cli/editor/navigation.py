"""What the name under the cursor means: where it is declared, and a few lines about it."""

from __future__ import annotations

import re
import textwrap
from itertools import takewhile

from ...grammar.base.source import Span, written
from . import glossary
from .cursor import Cursor
from .document import Document, path_of
from .symbols import NEVER_VALUES, Symbol

_LINES_SHOWN = 14
# A name of one of these kinds gives way to a namesake that is a value.
_LABELS = ("ruling", *NEVER_VALUES)


def definitions(document: Document, cursor: Cursor) -> list[Span]:
    for at, other in document.index.links.items():
        if document.is_own(at) and cursor.quoted and _same_start(at, cursor.quoted):
            return [Span(other, 1, 1, 1, 1)]
    symbol = meaning(document, cursor)
    return [symbol.span] if symbol else []


def meaning(document: Document, cursor: Cursor) -> Symbol | None:
    """The checker's answer if the file is sound and it has one, and otherwise the likeliest."""
    symbols = list(document.index.symbols())
    if cursor.quoted is not None:
        name = written(cursor.quoted)
        if name.startswith("#"):
            return None
        if named := [each for each in symbols if each.name == name.strip('"')]:
            return _likeliest(named, cursor)
        if not re.match(r"\s*(do|allow|refuse)\b", cursor.before):
            return None
        moved = (each for each in symbols if each.kind in ("action", "card", "rank", "player"))
        return next((each for each in moved if each.name == written(cursor.word)), None)

    name = written(cursor.word)
    if not name or (not cursor.before and not cursor.wanted_kinds()):
        return None
    if (declared := _checked(document, cursor.word)) and written(declared) == name:
        whole = Span(declared.source, declared.line, 1, declared.line, 1)
        found = (each for each in symbols if _same_start(each.span, declared))
        return next(found, Symbol("local", name, declared, whole))
    named = [each for each in symbols if each.name == name and each.span != each.whole]
    named = [each for each in named if each.kind != each.name or cursor.wanted_kinds()]
    is_asked_of = re.match(r"\s+of\b", cursor.text[cursor.word.end_column - 1 :])
    could_be_local = all(each.kind == "column" and not is_asked_of for each in named)
    if could_be_local and not cursor.wanted_kinds():
        named = [each for each in cursor.local_names() if each.name == name] or named
    return _likeliest(named, cursor) if named else None


def _checked(document: Document, use: Span) -> Span | None:
    references = document.rules.references if document.rules else {}
    return next((target for at, target in references.items() if _same_start(at, use)), None)


def _likeliest(named: list[Symbol], cursor: Cursor) -> Symbol:
    own = next(
        (each for each in named if _same_start(each.span, cursor.quoted or cursor.word)), None
    )
    if own and own.kind in ("card text", "display"):
        named = [each for each in named if each.kind != own.kind] or named
    elif own and not cursor.before.startswith("replace"):
        return own
    elif own:  # What it replaces is further off, in the base game.
        named = named[named.index(own) + 1 :] or named
    kinds = cursor.wanted_kinds() or ("effect",) * cursor.starts_statement
    return min(named, key=lambda each: (each.kind not in kinds, each.kind in _LABELS))


def _same_start(one: Span, other: Span) -> bool:
    return str(one) == str(other)


def hover(document: Document, cursor: Cursor) -> str | None:
    """Markdown. The file's own text stays inside a code block, where it is only text."""
    symbol = meaning(document, cursor)
    if symbol is None:
        return None if cursor.quoted else _own_word(cursor)
    notes = []
    if symbol.kind in ("option", "ruling") and document.rules:
        value = document.rules.settings.get(symbol.name)
        if value is not None and not re.search(rf"=\s*{re.escape(value)}\s", written(symbol.whole)):
            notes.append(f"# Here, with {document.rules.seats} players, it is {value}.")
    if not document.is_own(symbol.span):
        notes.append(f"# From {path_of(symbol.span.source).name}, line {symbol.span.line}.")
    return _block("\n".join([excerpt(symbol), *notes]))


def excerpt(symbol: Symbol) -> str:
    """The declaration, with the comment above it."""
    whole = symbol.whole
    lines = whole.source.text.split("\n")
    above = takewhile(lambda line: line.lstrip().startswith("#"), reversed(lines[: whole.line - 1]))
    shown = [*reversed(list(above)), *lines[whole.line - 1 : whole.end_line]]
    if symbol.header is not None:
        shown = [lines[symbol.header.line - 1], *shown]
    text = textwrap.dedent("\n".join(shown[:_LINES_SHOWN])).rstrip()
    return text + "\n    ..." * (len(shown) > _LINES_SHOWN)


def _own_word(cursor: Cursor) -> str | None:
    values, effects = glossary.BUILT_IN_VALUES, glossary.BUILT_IN_EFFECTS
    known = values
    if cursor.before.strip() in ("", "replace") and not cursor.before.isspace():
        known = {**glossary.DECLARATIONS, **glossary.CHANGES}
    elif cursor.starts_statement:
        rule = {"rule": glossary.DECLARATIONS["rule"]}
        known = {**values, **effects, **glossary.STATEMENTS, **glossary.STEPS, **rule}
    entry = known.get(written(cursor.word).lower())
    return f"{_block(entry[0])}\n\n{entry[1]}" if entry else None


def _block(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}ngl\n{text}\n{fence}"
