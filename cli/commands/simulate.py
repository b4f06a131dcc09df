from __future__ import annotations

from contextlib import ExitStack

from ..arguments.options import Bots, GameName, Json, Players, Seed, Settings, Variants, open_game
from ..report.flags import ClusterAddress, CsvFile, Games, Jobs, ReportFile


def command(
    game: GameName,
    games: Games = None,
    players: Players = None,
    seed: Seed = None,
    settings: Settings = None,
    variants: Variants = None,
    bots: Bots = None,
    jobs: Jobs = None,
    cluster: ClusterAddress = None,
    csv: CsvFile = None,
    report: ReportFile = None,
    json: Json = False,
) -> None:
    """Playtest a game: who wins, how long it takes, and which rules matter.

    The bots are `search:200` and the seed is 0, unless you say otherwise.
    """
    from tempfile import TemporaryFile

    from ...interpreter.playtest.simulation import simulate
    from ..report.csv_writer import GameRows
    from ..report.data import simulation_json
    from ..report.parts import Origin
    from ..report.running import Outputs, finish, playing
    from ..report.simulation import document

    loaded = open_game(game, players, settings, variants)
    origin = Origin(game, variants or (), players, settings or ())
    outputs = Outputs(json, csv, report)
    outputs.check()
    with ExitStack() as stack:
        rows = GameRows(loaded, stack.enter_context(TemporaryFile())) if csv else None
        with playing(jobs, cluster, bots, origin) as session:
            result = simulate(session, loaded, games, bots, seed or 0, rows.add if rows else None)
        told = document(result, origin)
        outputs.deliver(
            told,
            lambda: simulation_json(result, told, origin, session.stopped is not None),
            lambda: rows.pieces() if rows else (),
        )
    finish(session, result.samples)
