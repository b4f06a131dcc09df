"""What could be typed at the cursor. The editor narrows the list by the letters that are there."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator

from attrs import frozen

from ...grammar.loading.files import TABLE_SUFFIXES, bundled_games, bundled_libraries
from ...grammar.syntax.names import KINDS, NAMELESS, reference
from ...grammar.syntax.parser import terminals
from . import glossary
from .cursor import Cursor
from .document import Document
from .navigation import excerpt
from .symbols import NEVER_VALUES

# The only words that can follow these.
_PHRASES = {
    r"\bper": ("player", "team", "card"),
    r"\bseen": ("by",),
    r"\bseen\s+by": ("owner", "others", "team"),
    r",\s*face": ("up", "down"),
    r"^(replace\s+)?(zone|pile)\b[^,]*,": ("face up", "face down", "seen by owner"),
    r"(^\s+|:\s*)end": ("turn", "round"),
    r"(^\s+|:\s*)may": ("choose",),
    r"(^\s+|:\s*)take": ("turns",),
    r"(^\s+|:\s*)gather": ("cards",),
    r"^(replace|remove)": (*KINDS, *NAMELESS, "rows"),
}


@frozen
class Suggestion:
    text: str
    kind: str  # a symbol's, or "keyword", "built-in" or "file"
    detail: str = ""
    about: str = ""


def suggestions(document: Document, cursor: Cursor) -> list[Suggestion]:
    """The likeliest first."""
    found: dict[str, Suggestion] = {}
    for each in _in_quotes(document, cursor) if cursor.quoted else _in_code(document, cursor):
        found.setdefault(each.text, each)
    return list(found.values())


def _in_quotes(document: Document, cursor: Cursor) -> Iterator[Suggestion]:
    before, folder = cursor.before.strip(), document.path.parent
    beside = [path.name for path in sorted(folder.glob("*.ngl")) if path != document.path]
    if before == "use":
        yield from _plain([*bundled_libraries(), *beside], "file")
    elif re.fullmatch(r'variant\s*""\s*of', before):
        yield from _plain([*bundled_games(), *beside], "file")
    elif cursor.keyword != "example" and before.endswith(" from"):
        sheets = (x for x in sorted(folder.glob("*.*")) if x.suffix.lower() in TABLE_SUFFIXES)
        yield from _plain((path.name for path in sheets), "file")
    elif cursor.keyword == "example" and before.endswith("after"):
        examples = (each for each in document.index.symbols() if each.kind == "example")
        own = cursor.declaration[0][0]
        others = (e for e in examples if e.span.line != own or not document.is_own(e.span))
        yield from _plain((each.name for each in others), "example")


def _in_code(document: Document, cursor: Cursor) -> Iterator[Suggestion]:
    before = cursor.before.rstrip()
    kinds = {symbol.kind for symbol in document.index.symbols()}
    if not cursor.before:
        is_variant = re.search(r"^variant\b", document.text, re.MULTILINE | re.IGNORECASE)
        changes = glossary.CHANGES if is_variant else {"variant": glossary.CHANGES["variant"]}
        yield from _explained({**glossary.DECLARATIONS, **changes}, "keyword")
    elif words := next((w for end, w in _PHRASES.items() if re.search(f"{end}$", before)), ()):
        yield from _plain(words, "keyword")
    elif wanted := cursor.wanted_kinds():
        yield from _declared(document, set(wanted) - {"example"} or wanted)
        yield from _plain(
            ("turn", "round") if "effect" in wanted and "card" in wanted else (), "keyword"
        )
    else:
        if cursor.starts_statement:
            yield from _explained(glossary.STEPS if cursor.keyword == "example" else {}, "keyword")
            yield from _explained(glossary.STATEMENTS, "keyword")
            yield from _declared(document, ("effect",))
            yield from _explained(glossary.BUILT_IN_EFFECTS, "built-in")
        values = list(_declared(document, kinds.difference(NEVER_VALUES, NAMELESS)))
        names = {each.text for each in values} | glossary.BUILT_IN_VALUES.keys()
        yield from _plain((e.name for e in cursor.local_names() if e.name not in names), "local")
        yield from values
        yield from _explained(glossary.BUILT_IN_VALUES, "built-in")
        leading = {*glossary.DECLARATIONS, *glossary.CHANGES, *glossary.STATEMENTS, *glossary.STEPS}
        inner = {word for word in terminals() if word.isalpha()} - leading
        yield from _plain(sorted(inner | {"rule", "if", "else", "for", "cards"}), "keyword")


def _declared(document: Document, kinds: Collection[str]) -> Iterator[Suggestion]:
    for symbol in document.index.symbols():
        if symbol.kind in kinds and symbol.name and not symbol.name.startswith("each "):
            yield Suggestion(reference(symbol.name), symbol.kind, symbol.kind, excerpt(symbol))


def _explained(words: glossary.Glossary, kind: str) -> Iterator[Suggestion]:
    return (Suggestion(word, kind, *entry) for word, entry in words.items())


def _plain(words: Iterable[str], kind: str) -> Iterator[Suggestion]:
    return (Suggestion(word, kind) for word in words)
