"""What a file declares, and the files that it brings in.

A declaration that does not parse keeps its kind and name, and loses only what is inside it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from ...grammar.base.diagnostics import Error
from ...grammar.base.source import Source, Span, written
from ...grammar.loading.files import Disk, Role
from ...grammar.syntax import nodes as s
from ...grammar.syntax.names import KINDS, NAMELESS, names_in
from ...grammar.syntax.parser import parse_what_can_be
from ...grammar.syntax.scanner import split_declarations
from ...grammar.syntax.trees import nodes_in
from ...grammar.tables.csv_reader import read_sheet

# The kinds of symbol whose names cannot stand in an expression.
NEVER_VALUES = (
    *("action", "effect", "ending", "rule", "example", "display", "card text"),
    *("strategy", "measure", "about", "layout"),
)
_HEADING = re.compile(r'(?:replace\s+)?(\w+)\s*(\w+|"[^"]*")?', re.IGNORECASE)


@frozen
class Symbol:
    """`span` is the name, and `whole` is all that it names. A nameless kind is its own name."""

    kind: str
    name: str
    span: Span
    whole: Span
    children: tuple[Symbol, ...] = ()
    header: Span | None = None  # of the table that it is a row of


@frozen
class File:
    source: Source
    items: tuple[s.Item, ...]
    outline: tuple[Symbol, ...]


@frozen
class Index:
    """`files` has the file itself first, and then the nearest of its base games and libraries."""

    files: tuple[File, ...]
    links: Mapping[Span, Source]  # the file that each quoted name leads to

    def symbols(self) -> Iterator[Symbol]:
        for file in self.files:
            for symbol in file.outline:
                yield from (each for each in (symbol, *symbol.children) if each.kind != "change")


def build_index(path: Path, text: str, unsaved: Mapping[Path, str]) -> Index:
    disk = Disk(unsaved)
    try:
        sources = [disk.open(path)[0]]
    except Error:  # Such as a control character, which stops all reading.
        sources = [Source(path.as_posix(), text)]
        disk.paths[sources[0]] = path
    files, links = [], {}
    for source in sources:  # It grows as they are read, within the loader's limits.
        items = parse_what_can_be(source)[0]
        sheets = {}
        for quoted, role, tab in _brought_in(items):
            with suppress(Error):
                links[quoted.span] = other = disk.bring_in(quoted, role, tab)
                if role == "table":
                    sheets[quoted.span] = read_sheet(other)
                elif other not in sources:
                    sources.append(other)
        files.append(File(source, items, tuple(_outline(source, items, sheets))))
    return Index(tuple(files), links)


def _brought_in(items: tuple[s.Item, ...]) -> Iterator[tuple[s.Quoted, Role, str]]:
    yield from ((item.base, "game", "") for item in items if isinstance(item, s.Variant))
    yield from ((item.path, "library", "") for item in reversed(items) if isinstance(item, s.Use))
    yield from (
        (node.path, "table", node.tab) for node in nodes_in(items) if isinstance(node, s.Sheet)
    )


def _outline(
    source: Source, items: Sequence[s.Item], sheets: Mapping[Span, s.Rows]
) -> Iterator[Symbol]:
    by_line = {item.span.line: item for item in items}
    for lines in split_declarations(source):
        (first, heading), (last, ending) = lines[0], lines[-1]
        whole = Span(source, first, 1, last, len(ending) + 1)
        if first in by_line:
            yield from _symbols(by_line[first], whole, sheets)
        elif found := _HEADING.match(heading):
            kind = found[1].lower()
            group = 1 if kind in NAMELESS else 2
            if kind in (*KINDS, *NAMELESS) and found[group]:
                at = Span(source, first, found.start(group) + 1, first, found.end(group) + 1)
                yield Symbol(kind, found[group].strip('"'), at, whole)


def _symbols(item: s.Item, whole: Span, sheets: Mapping[Span, s.Rows]) -> Iterator[Symbol]:
    match item:
        case s.Replace():
            yield from _symbols(item.declaration, whole, sheets)
        case s.Overrule():
            inner = (each for d in item.declarations for each in _symbols(d, d.span, sheets))
            yield Symbol("change", f"overrule {item.name.text}", item.name.span, whole, (*inner,))
        case s.Set() | s.Remove() | s.RemoveRows() | s.ChangeRows():
            words = re.split(r"\s*[=:]", written(item.span))[0]
            rows = _rows(item.rows, sheets) if isinstance(item, s.ChangeRows) else ()
            yield Symbol("change", words, _first_word(whole), whole, (*rows,))
        case s.Variant() | s.Keep():
            pass
        case _:
            named = list(names_in(item))
            parts = [
                Symbol(each.kind, each.name, each.span, each.node.span)
                for each in named
                if each.node is not item
            ]
            children = (*parts, *_members(item, whole, sheets))
            for each in named:
                if each.node is item:
                    at = each.span if each.name else _first_word(whole)
                    kind = "card text" if isinstance(item, s.CardText) else each.kind
                    yield Symbol(kind, each.name or each.kind, at, whole, children)


def _members(item: s.Item, whole: Span, sheets: Mapping[Span, s.Rows]) -> Iterator[Symbol]:
    if isinstance(item, s.Players):
        yield from (Symbol("player", name.text, name.span, whole) for name in item.names)
    elif isinstance(item, s.Values):
        names = (each for each in item.items if isinstance(each, s.Name))
        yield from (Symbol("value", name.text, name.span, whole) for name in names)
    elif isinstance(item, s.Cards | s.Table):
        yield from _rows(item.rows, sheets)


def _rows(table: s.Rows | s.Sheet, sheets: Mapping[Span, s.Rows]) -> Iterator[Symbol]:
    rows = table if isinstance(table, s.Rows) else sheets.get(table.path.span)
    if rows is None or not rows.header:
        return
    header = _line_of(rows.header[0].span)
    for column, heading in enumerate(rows.header):
        if heading.text.lower() != "name":
            yield Symbol("column", heading.text, heading.span, header)
            continue
        for cell in (row[column] for row in rows.rows if len(row) > column):
            yield Symbol("card", cell.text.strip('"'), cell.span, _line_of(cell.span), (), header)


def _line_of(span: Span) -> Span:
    return Span(span.source, span.line, 1, span.line, len(span.source.line(span.line)) + 1)


def _first_word(whole: Span) -> Span:
    found = re.match(r"\s*\w*", whole.source.line(whole.line))
    return Span(whole.source, whole.line, 1, whole.line, found.end() + 1 if found else 1)
