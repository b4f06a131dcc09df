"""One open file at one moment, and the mistakes in it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from attrs import evolve

from ...grammar.base.diagnostics import Diagnostic, Error, FileError
from ...grammar.base.source import Source, Span
from ...grammar.base.words import counted
from ...grammar.checker import check
from ...grammar.loading.files import Disk, games_folder
from ...grammar.loading.loader import Rulebook, load_rulebook
from ...grammar.loading.reader import Reader
from ...grammar.model.rules import Rules
from ...grammar.syntax import nodes as syntax
from ...interpreter.api.game import Game
from ...interpreter.verify.examples import Runner
from ...interpreter.verify.trials import player_counts
from .symbols import Index, build_index

_WHOLE_GAME = re.compile(r"^(game|variant|play)\b", re.IGNORECASE | re.MULTILINE)


def path_of(source: Source) -> Path:
    """The server opens files by absolute paths, so any other name is a bundled file's."""
    path = Path(source.name)
    return path if path.is_absolute() else games_folder() / source.name.removeprefix("games/")


class Document:
    """`unsaved` has the text of every open file, with `\\n` line ends."""

    def __init__(self, path: Path, unsaved: Mapping[Path, str]) -> None:
        self.path = path
        self.text = unsaved[path]
        self._unsaved = unsaved

    @cached_property
    def index(self) -> Index:
        return build_index(self.path, self.text, self._unsaved)

    @property
    def source(self) -> Source:
        return self.index.files[0].source

    @cached_property
    def rules(self) -> Rules | None:
        """None while there are mistakes."""
        with suppress(Error):
            return check(load_rulebook(self.path, unsaved=self._unsaved))
        return None

    def is_own(self, span: Span | None) -> bool:
        return span is not None and span.source.name == self.source.name

    def findings(self) -> Iterator[list[Diagnostic]]:
        """A list after each short piece of work, so that a caller can stop in between."""
        seen: set[object] = set()
        for found in self._all_findings():
            fresh = []
            for diagnostic in found:
                # Another player count repeats a mistake, perhaps with other numbers in it.
                key = diagnostic.name, str(diagnostic.span)
                is_theirs = diagnostic.severity == "warning" and not self.is_own(diagnostic.span)
                if key not in seen and not is_theirs:
                    fresh.append(self._brought_home(diagnostic))
            seen |= {(diagnostic.name, str(diagnostic.span)) for diagnostic in found}
            yield fresh

    def _all_findings(self) -> Iterator[list[Diagnostic]]:
        try:
            if not _WHOLE_GAME.search(self.text):
                # A library means nothing by itself, and is checked within each game that uses it.
                disk = Disk(self._unsaved)
                Reader(disk).new_libraries(disk.open(self.path)[0])
                return
            rulebook = load_rulebook(self.path, unsaved=self._unsaved)
            game = Game(rulebook)
        except FileError as error:
            yield list(error.diagnostics)
            return
        except Error as error:
            yield [Diagnostic("", None, str(error))]
            return
        yield list(game.rules.warnings)
        is_sound = True
        for count in player_counts(rulebook):
            try:
                found = check(rulebook, count).warnings if count != game.players else ()
            except FileError as error:
                found, is_sound = error.diagnostics, False
            players = f"With {counted(count, 'player')}"
            yield [evolve(each, message=f"{players}: {each.message}") for each in found]
        if is_sound:
            yield from self._failed_examples(rulebook)

    def _failed_examples(self, rulebook: Rulebook) -> Iterator[list[Diagnostic]]:
        runner = Runner(rulebook)
        for example in rulebook.declarations:
            if isinstance(example, syntax.Example) and self.is_own(example.span):
                try:
                    failure = runner.run(example).failure
                    yield [failure] if failure else []
                except FileError as error:
                    yield list(error.diagnostics)

    def _brought_home(self, diagnostic: Diagnostic) -> Diagnostic:
        """A mistake in another file is shown at the line of this one that leads there."""
        span = diagnostic.span
        if self.is_own(span):
            return diagnostic
        links = {at: other for at, other in self.index.links.items() if self.is_own(at)}
        places = [
            *(at for at, _ in diagnostic.also if self.is_own(at)),
            *(at for at, other in links.items() if span and other.name == span.source.name),
            *links,
            self.source.whole_line(1),
        ]
        if span is None:
            return evolve(diagnostic, span=places[-1])
        message = f"In {path_of(span.source).name}, line {span.line}: {diagnostic.message}"
        also = ((span, "The mistake is here:"), *diagnostic.also)
        return evolve(diagnostic, span=places[0], message=message, also=also)
