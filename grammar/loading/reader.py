"""Parsing each file of a game once, and following it to its tables, libraries and base."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeVar

from attrs import evolve

from ..base.diagnostics import Diagnostic, FileError, mistake
from ..base.limits import MISTAKES_SHOWN
from ..base.source import Source, Span
from ..syntax import nodes as s
from ..syntax.parser import parse_what_can_be
from ..syntax.typography import check_indents
from ..tables.csv_reader import check_size, read_sheet
from ..variants.patcher import Layer
from .files import Files

LANGUAGE = 1

_Item = TypeVar("_Item", bound=s.Item)
_ABOUT_THE_FILE = {s.Language: "language", s.Title: "game", s.Use: "use"}


class Reader:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._items: dict[Source, tuple[s.Item, ...]] = {}
        self._sheets: dict[Source, s.Rows] = {}
        self._libraries: set[Source] = set()

    def items(self, source: Source) -> tuple[s.Item, ...]:
        """What a file says, with its tables read in. All of its mistakes are raised together."""
        if source not in self._items:
            check_indents(source)
            parsed, mistakes = parse_what_can_be(source)
            _check_language(parsed)
            # A heading that failed to parse would make every change in the file look misplaced.
            mistakes = mistakes or list(_misplaced(parsed, source))
            items = []
            for item in parsed:
                try:
                    items.append(self._with_rows(item))
                except FileError as error:
                    mistakes += error.diagnostics
            if mistakes:
                raise FileError(list(dict.fromkeys(mistakes))[:MISTAKES_SHOWN])
            self._items[source] = tuple(items)
        return self._items[source]

    def declarations(self, source: Source) -> list[s.Declaration]:
        return [item for item in self._rules(source) if isinstance(item, s.Declaration)]

    def lineage(self, source: Source) -> tuple[Source, list[Layer]]:
        """The game that a file rests on, and the variants from there up to the file itself."""
        headings: list[s.Variant] = []
        while heading := next((i for i in self.items(source) if isinstance(i, s.Variant)), None):
            headings.append(heading)
            source = self._files.bring_in(heading.base, "game")
            _check_cycle([each.base for each in headings], source, "a variant of itself")
        layers: list[Layer] = []
        for heading in reversed(headings):
            built_on = tuple(layer.source for layer in layers)
            layers.append(Layer(heading, self._rules(heading.span.source), built_on))
        return source, layers

    def new_libraries(self, source: Source, path: Sequence[s.Quoted] = ()) -> list[s.Declaration]:
        """What the libraries that a file uses declare, unless they were brought in before."""
        declarations = []
        for item in self.items(source):
            if isinstance(item, s.Use):
                library = self._files.bring_in(item.path, "library")
                _check_cycle([*path, item.path], library, "a library of itself")
                if library not in self._libraries:
                    self._libraries.add(library)
                    declarations += self.new_libraries(library, [*path, item.path])
                    declarations += self.declarations(library)
        return declarations

    def _rules(self, source: Source) -> tuple[s.Item, ...]:
        return tuple(i for i in self.items(source) if not isinstance(i, s.Use | s.Language))

    def _with_rows(self, item: _Item) -> _Item:
        if isinstance(item, s.Replace):
            return evolve(item, declaration=self._with_rows(item.declaration))
        if isinstance(item, s.Overrule):
            return evolve(item, declarations=tuple(map(self._with_rows, item.declarations)))
        if isinstance(item, s.Cards | s.Table | s.ChangeRows):
            if isinstance(item.rows, s.Rows):
                check_size(len(item.rows.rows), len(item.rows.header), item.span)
                return item
            source = self._files.bring_in(item.rows.path, "table", item.rows.tab)
            if source not in self._sheets:
                self._sheets[source] = read_sheet(source)
            return evolve(item, rows=evolve(self._sheets[source], sheet=item.rows))
        return item


def _check_language(items: Sequence[s.Item]) -> None:
    """Before any other mistake, since a later language's words would all look like mistakes."""
    for item in items:
        if isinstance(item, s.Language) and item.number != LANGUAGE:
            raise mistake(
                "unknown-language",
                item.span,
                f"This file is in language {item.number}, and this nightdsl reads {LANGUAGE}.",
                "Install a newer nightdsl." if item.number > LANGUAGE else "Write `language 1`.",
            )


def _check_cycle(path: Sequence[s.Quoted], reached: Source, what: str) -> None:
    for index, step in enumerate(path):
        if step.span.source is reached:
            also = tuple((earlier.span, "It is reached from here:") for earlier in path[index:-1])
            message = f"This makes {reached.name} {what}."
            raise mistake("file-cycle", path[-1].span, message, "", *also)


def _misplaced(items: Sequence[s.Item], source: Source) -> Iterator[Diagnostic]:
    def fault(span: Span, message: str, hint: str) -> Diagnostic:
        return Diagnostic("misplaced-line", span, message, hint)

    heading = next((item for item in items if isinstance(item, s.Variant)), None)
    for item in items:
        if source.is_library and isinstance(item, s.Title | s.Variant):
            yield fault(
                item.span,
                "This file is a whole game, so `use` cannot bring it in.",
                'To build on a game, start your file with `variant "Title" of "GAME"`.',
            )
        elif heading is None and not isinstance(item, s.Declaration):
            yield fault(
                item.span,
                "Only a variant can change a game, and this file is not one.",
                'Edit the declaration itself, or start the file with `variant "Title" of "GAME"`.',
            )
        elif heading and item is not heading and isinstance(item, s.Title | s.Variant):
            yield fault(
                item.span,
                f"This file is already the variant {heading.title}.",
                "A file is one game or one variant. Variants are stacked with `--with`.",
            )
        elif isinstance(item, s.Replace | s.Overrule):
            for inner in [item.declaration] if isinstance(item, s.Replace) else item.declarations:
                if word := _ABOUT_THE_FILE.get(type(inner)):
                    yield fault(
                        inner.span,
                        f"`{word}` is about its own file, so it cannot be replaced.",
                        "The `variant` line gives the title, and a variant may `use` libraries.",
                    )
