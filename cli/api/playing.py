"""Bots and records, for programs. docs/python.md describes each function."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from attrs import asdict

from ...grammar.base.diagnostics import UsageError
from ...interpreter import bots as _bots
from ...interpreter.api.game import Game
from ...interpreter.api.parser_cache import use_parser_cache
from ...interpreter.api.seeds import check_seed
from ...interpreter.api.state import Played, State
from ...interpreter.bots.players import Bot
from ...interpreter.records import reader, replays, writer
from ...interpreter.records.feedback import feedback_in
from ..arguments.targets import check_target


def make_bots(game: Game, bots: str = _bots.DEFAULT_BOTS, seed: int = 0) -> list[Bot]:
    """One for each seat. `bots` is as `--bots` takes it."""
    return _bots.make_bots(bots, game, check_seed(seed))


def write_record(state: State, path: str | os.PathLike[str]) -> None:
    """It replaces an earlier record, and nothing else. An unfinished game can be played on."""
    if not state.is_from_start:
        raise UsageError("This state was not played from the start, and so has no record.")
    check_target(Path(path), "a record", reader.starts_as_record)
    writer.write_record(path, writer.record_of(state, save=not state.is_over))


def read_record(path: str | os.PathLike[str]) -> dict[str, Any]:
    """What a record says, as plain data. Its rules are not run."""
    record = reader.read_record(path)
    feedback, result = feedback_in(record.table), record.result
    moves = [step for step in record.steps if isinstance(step, Played)]
    seconds = dict(enumerate(feedback.seconds))
    return {
        "title": record.title,
        "players": record.players,
        "options": dict(record.options),
        "seed": record.seed,
        "names": [feedback.names.get(seat) for seat in range(record.players)],
        "moves": [
            {"seat": move.seat, "move": move.text, "seconds": seconds.get(at)}
            for at, move in enumerate(moves)
        ],
        "outcome": result
        and {"ending": result.ending, "winners": [*result.winners], "scores": [*result.scores]},
        "remarks": list(map(asdict, feedback.remarks)),
    }


def replay(path: str | os.PathLike[str], game: Game | None = None) -> State:
    """The position at a record's end, under its own rules or under another `game`."""
    use_parser_cache()
    record = reader.read_record(path)
    if game is not None and game.players != record.players:
        raise UsageError(f"The record has {record.players} players, and the game {game.players}.")
    return replays.restore(record, game)
