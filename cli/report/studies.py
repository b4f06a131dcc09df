"""Each kind of playtest, from what was asked to its report, for commands and programs alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import IO, TypeAlias

from attrs import frozen

from ...grammar.loading.loader import load_rulebook
from ...interpreter.api.game import Game
from ...interpreter.playtest import comparison, people, simulation, sweeps
from ...interpreter.playtest.balance import study
from ...interpreter.playtest.sampling import Sample, Session
from ...interpreter.playtest.settings import game_with
from ..arguments.options import open_game, parse_settings
from . import balance as balance_report
from . import comparison as comparison_report
from . import csv_writer, data
from . import simulation as simulation_report
from . import sweep as sweep_report
from .document import Document
from .flags import PlaytestFlags
from .parts import Origin, settings_of
from .people import people_json, with_people

Playing: TypeAlias = Callable[[PlaytestFlags, Origin], AbstractContextManager[Session]]


@frozen
class Study:
    document: Document
    data: Callable[[], data.Json]
    sheet: Callable[[], Iterable[bytes]]
    session: Session
    samples: Sequence[Sample]
    best: Mapping[str, str] | None = None  # of a sweep: a setting that fresh seeds have confirmed


def origin_of(
    game: str, flags: PlaytestFlags, own_names: Mapping[Game, str] | None = None
) -> Origin:
    return Origin(game, flags.variants or (), flags.players, flags.settings or (), own_names or {})


def simulate(
    playing: Playing,
    flags: PlaytestFlags,
    name: str,
    records: Path | None = None,
    scratch: IO[bytes] | None = None,
) -> Study:
    """The CSV has a row for each game. The rows are kept in `scratch` until it is written."""
    game = open_game(name, flags.players, flags.settings, flags.variants)
    folder = None if records is None else people.read_folder(records)
    counts, usual = game.rules.players, folder.usual_players if folder else None
    if flags.players is None and usual and counts.least <= usual <= counts.most:
        flags = flags._replace(players=usual)
        game = Game(game.rulebook, usual, game.options)
    counted = people.count_games(game, folder) if folder else None
    origin, rows = origin_of(name, flags), csv_writer.GameRows(game, scratch) if scratch else None
    with playing(flags, origin) as session:
        on_rows = rows.add if rows else None
        result = simulation.simulate(
            session, game, flags.games, flags.bots, flags.seed or 0, on_rows
        )
    told = simulation_report.document(result, origin)
    if counted:
        told = with_people(told, counted, result.main, str(records))

    def as_json() -> data.Json:
        figures = data.simulation_json(result, told, origin, session.stopped is not None)
        return {**figures, "people": counted and people_json(counted, result.main)}

    return Study(told, as_json, rows.pieces if rows else tuple, session, result.samples)


def compare(
    playing: Playing, flags: PlaytestFlags, base: str, others: Sequence[str | Mapping[str, str]]
) -> Study:
    """Each of the others is a game's name, or settings of the base."""
    options = parse_settings(flags.settings)
    rules = [Game(load_rulebook(base, flags.variants or ()), flags.players, options)]
    own_names, names = {}, [base]
    for other in others:
        if isinstance(other, str):
            rules.append(Game(load_rulebook(other, flags.variants or ()), flags.players, options))
            own_names[rules[-1]] = other
        else:
            rules.append(game_with(rules[0].rulebook, flags.players, options, other))
        names.append(other if isinstance(other, str) else settings_of(other))
    origin = origin_of(base, flags, own_names)
    with playing(flags, origin) as session:
        result = comparison.compare(session, rules, flags.games, flags.bots, flags.seed or 0)
    told = comparison_report.document(result, names, origin)
    as_json = partial(data.comparison_json, result, names, told, origin, bool(session.stopped))
    sheet = partial(csv_writer.comparison_sheet, result, names)
    return Study(told, as_json, sheet, session, result.samples)


def sweep(
    playing: Playing,
    flags: PlaytestFlags,
    name: str,
    varied: Mapping[str, Sequence[str]],
    aims: Sequence[str],
    tries: int | None,
) -> Study:
    options, rulebook = parse_settings(flags.settings), load_rulebook(name, flags.variants or ())
    origin = origin_of(name, flags)
    with playing(flags, origin) as session:
        result = sweeps.sweep(
            session,
            rulebook,
            varied,
            aims or ["fair"],
            players=flags.players,
            options=options,
            games=flags.games,
            bots=flags.bots,
            seed=flags.seed or 0,
            tries=tries,
        )
    told = sweep_report.document(result, origin)
    as_json = partial(data.sweep_json, result, told, origin, bool(session.stopped))
    best = {**options, **result.chosen.values} if result.fresh and result.chosen else None
    return Study(
        told, as_json, partial(csv_writer.sweep_sheet, result), session, result.samples, best
    )


def balance(playing: Playing, flags: PlaytestFlags, name: str, only: Sequence[str]) -> Study:
    game = open_game(name, flags.players, flags.settings, flags.variants)
    origin = origin_of(name, flags)
    with playing(flags, origin) as session:
        result = study.balance(session, game, only, flags.games, flags.bots, flags.seed or 0)
    told = balance_report.document(result, origin, only, flags.games, bool(session.stopped))
    as_json = partial(data.balance_json, result, told, origin, bool(session.stopped))
    return Study(told, as_json, partial(csv_writer.balance_sheet, result), session, result.samples)
