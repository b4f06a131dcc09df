"""A game's files, and the rules that they come to."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from attrs import asdict, field, frozen

from ...grammar.base.diagnostics import Error, FileError, UsageError
from ...grammar.base.words import printable
from ...grammar.checker import check
from ...grammar.loading.cell_settings import card_numbers, is_cell
from ...grammar.loading.files import TABLE_SUFFIXES, bundled_games, find_game
from ...grammar.loading.loader import load_rulebook
from ...interpreter.api.game import Game
from ...interpreter.verify.trials import player_counts
from ..arguments.catalogue import heading_of
from ..looks.pictures import read_pictures
from ..server.editions import Edition
from ..server.messages import Json
from ..server.offers import settings_json

_WATCHED_SUFFIXES = (".ngl", *TABLE_SUFFIXES, ".png", ".jpg", ".jpeg", ".webp", ".gif")
_MOST_SUBFOLDERS = 50


@frozen
class Project:
    """`players` and `options` are the page's own changes, which no file has yet."""

    name: str  # as a command takes it
    folder: Path  # the only one in which anything is written
    file: Path | None  # None for a bundled game, which is not the designer's to change
    players: int | None = None
    options: Mapping[str, str] = field(factory=dict)

    @classmethod
    def of(cls, name: str, usual_folder: Path) -> Project:
        file, _ = find_game(name)
        if file in bundled_games().values() and not Path(name).is_file():
            return cls(file.stem, usual_folder, None)
        return cls(os.fspath(file), file.parent, file)

    @property
    def stem(self) -> str:
        return self.file.stem if self.file else self.name

    def build(self) -> tuple[Edition, Json]:
        """With what the page can change of it. It is slow, and raises `Error`."""
        rulebook = load_rulebook(self.name)
        counts = player_counts(rulebook)
        game = Game(rulebook, self.players if self.players in counts else None, self.options)
        is_set = any(not is_cell(name) for name in self.options)
        usual = check(rulebook, game.players, None) if is_set else game.rules
        form = {
            "counts": counts,
            "settings": settings_json(rulebook, usual),
            "cards": list(map(asdict, card_numbers(rulebook))),
        }
        return Edition(game, read_pictures(rulebook, game.rules)), form


def problems(error: Error) -> list[str]:
    return (
        list(map(str, error.diagnostics)) if isinstance(error, FileError) else [f"error: {error}"]
    )


def is_watched(path: str) -> bool:
    return path.lower().endswith(_WATCHED_SUFFIXES) and _is_shown(Path(path))


def _visible(folder: Path) -> Iterator[Path]:
    with suppress(OSError):
        yield from (path for path in sorted(folder.iterdir()) if _is_shown(path))


def _is_shown(path: Path) -> bool:
    """Not the files that editors and spreadsheets keep, or a name that is not text."""
    return not path.name.startswith((".", "~$")) and printable(path.name) == path.name


def folders_to_watch(project: Project, game: Game | None) -> set[Path]:
    """Not all that is below the game's own, which may be someone's whole home."""
    near = islice(filter(Path.is_dir, _visible(project.folder)), _MOST_SUBFOLDERS)
    folders = {project.folder, *near}
    if game:
        paths = game.rulebook.paths
        folders |= {each.parent for path in paths.values() for each in (path, path.resolve())}
        for picture in game.rules.pictures.values():
            folders.add((paths[picture.span.source].parent / picture.path).parent)
    return {each.resolve() for each in folders if each.is_dir() and os.access(each, os.R_OK)}


def gallery(folder: Path) -> Json:
    """Each game or variant is its name and its title."""
    own, bundled = [], bundled_games()
    for path in _visible(folder):
        if path.suffix.lower() == ".ngl":
            with suppress(FileError):
                if (heading := heading_of(path)).players or heading.base:
                    own.append((path.name, heading.title))
    return {
        "folder": printable(os.fspath(folder.resolve())),
        "own": own,
        "sheets": [x.name for x in _visible(folder) if x.suffix.lower() in TABLE_SUFFIXES],
        "bundled": [
            (name, heading.title)
            for name, path in bundled.items()
            if not (heading := heading_of(path)).base
        ],
    }


def named_in(folder: Path, name: str) -> Project:
    """Only one that the gallery offers."""
    offered = gallery(folder)
    if name in dict(offered["own"]):
        return Project(os.fspath(folder / name), folder, folder / name)
    if name in dict(offered["bundled"]):
        return Project.of(name, folder)
    raise UsageError("That game is not there any more.")
