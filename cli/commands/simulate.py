from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from ..arguments.options import GameName, open_game
from ..report.flags import PlaytestFlags, with_playtest_flags

Records = Annotated[
    Path | None,
    typer.Option(
        "--records",
        metavar="FOLDER",
        help="Also report on the games that people have played, from the records in this folder.",
    ),
]


@with_playtest_flags
def command(
    flags: PlaytestFlags,
    game: GameName,
    records: Records = None,
) -> None:
    """Playtest a game: who wins, how long it takes, and which rules matter.

    The bots are `expert:50` and the seed is 0, unless you say otherwise.
    """
    from tempfile import TemporaryFile

    from ...interpreter.api.game import Game
    from ...interpreter.playtest.people import count_games, read_folder
    from ...interpreter.playtest.simulation import simulate
    from ..report.csv_writer import GameRows
    from ..report.data import simulation_json
    from ..report.people import people_json, with_people
    from ..report.running import Outputs, finish, origin_of, playing
    from ..report.simulation import document

    loaded = open_game(game, flags.players, flags.settings, flags.variants)
    folder = None if records is None else read_folder(records)
    counts, usual = loaded.rules.players, folder.usual_players if folder else None
    if flags.players is None and usual and counts.least <= usual <= counts.most:
        flags = flags._replace(players=usual)
        loaded = Game(loaded.rulebook, usual, loaded.options)
    people = count_games(loaded, folder) if folder else None
    origin = origin_of(game, flags)
    outputs = Outputs(flags.json, flags.csv, flags.report)
    outputs.check()
    with ExitStack() as stack:
        rows = GameRows(loaded, stack.enter_context(TemporaryFile())) if flags.csv else None
        with playing(flags, origin) as session:
            result = simulate(
                session,
                loaded,
                flags.games,
                flags.bots,
                flags.seed or 0,
                rows.add if rows else None,
            )
        told = document(result, origin)
        more = {"people": people and people_json(people, result.main)}
        if people:
            told = with_people(told, people, result.main, str(records))
        outputs.deliver(
            told,
            lambda: simulation_json(result, told, origin, session.stopped is not None) | more,
            lambda: rows.pieces() if rows else (),
        )
    finish(session, result.samples)
