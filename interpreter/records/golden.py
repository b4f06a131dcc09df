"""A designer's golden traces: records that are replayed under a game's present rules."""

from __future__ import annotations

from pathlib import Path

from attrs import frozen

from ...grammar.base.diagnostics import Diagnostic, FileError, UsageError
from ...grammar.base.words import counted
from ...grammar.loading.loader import Rulebook
from ..api.game import Game
from .reader import looks_like_record, read_record
from .replays import Difference, first_difference, game_for, rerecord
from .writer import SUFFIX, write_record


@frozen
class Replayed:
    difference: Difference | None = None
    mistakes: tuple[Diagnostic, ...] = ()  # why it could not be replayed, or written again
    update: str = ""  # what was kept, if it was written again

    @property
    def is_ok(self) -> bool:
        return not self.mistakes and (self.difference is None or bool(self.update))


def record_paths(folder: Path) -> list[Path]:

    if folder.is_file():
        return [folder]
    if not folder.is_dir():
        raise UsageError(f"There is no folder called `{folder}`.")
    files = (path for path in folder.rglob("*") if path.is_file() and path.name[0] != ".")
    # By its name too, so that a record whose first line is damaged is not passed over.
    paths = sorted(path for path in files if path.suffix == SUFFIX or looks_like_record(path))
    if not paths:
        raise UsageError(
            f"There is no record in `{folder}`. "
            f"Make one with `nightdsl run GAME --record {folder / 'first'}{SUFFIX}`."
        )
    return paths


class Replayer:
    """Checks and lowers the rules once for each way that the records set the game up."""

    def __init__(self, rulebook: Rulebook, update: bool) -> None:
        self._rulebook, self._update = rulebook, update
        self._games: dict[object, Game] = {}

    def replay(self, path: Path) -> Replayed:
        difference = None
        try:
            record = read_record(path)
            setting = (record.players, *record.options.items(), record.example)
            if setting not in self._games:
                self._games[setting] = game_for(record, self._rulebook)
            difference = first_difference(record, self._games[setting])
            if difference is None or not self._update or difference.kind == "failure":
                return Replayed(difference)
            new, kept = rerecord(record, self._games[setting], difference)
            write_record(path, new)
        except FileError as error:
            return Replayed(difference, error.diagnostics)
        rest = ", and bots played the rest" if new.moves > kept else ""
        return Replayed(
            difference, update=f"kept {kept} of its {counted(record.moves, 'move')}{rest}"
        )
