from __future__ import annotations

from typing import Annotated

import typer

from ..arguments.options import (
    Bots,
    GameName,
    Json,
    Players,
    Seed,
    Settings,
    Variants,
    parse_settings,
)
from ..report.flags import ClusterAddress, CsvFile, Games, Jobs, ReportFile

Vary = Annotated[
    list[str],
    typer.Option(
        "--vary",
        metavar="NAME=A..B",
        help="An option, a ruling or `players`, and the values to try: A..B, A..B:STEP or X,Y,Z. "
        "Repeatable.",
    ),
]
Aim = Annotated[
    str,
    typer.Option(
        "--aim",
        metavar="AIM",
        help="What to rank by: `fair` seats, or a measure and a target, as in `decisions=40` or "
        "`draws=lowest`.",
    ),
]


def command(
    game: GameName,
    vary: Vary,
    aim: Aim = "fair",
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
    """Try every setting of some options, and rank them by an aim.

    The bots are `search:200` and the seed is 0, unless you say otherwise.
    """
    from ...grammar.loading.loader import load_rulebook
    from ...interpreter.playtest.settings import parse_vary
    from ...interpreter.playtest.sweeps import sweep
    from ..report.csv_writer import sweep_sheet
    from ..report.data import sweep_json
    from ..report.parts import Origin
    from ..report.running import Outputs, finish, playing
    from ..report.sweep import document

    varied, options = parse_vary(vary), parse_settings(settings)
    rulebook = load_rulebook(game, variants or ())
    origin = Origin(game, variants or (), players, settings or ())
    outputs = Outputs(json, csv, report)
    outputs.check()
    with playing(jobs, cluster, bots, origin) as session:
        result = sweep(
            session,
            rulebook,
            varied,
            aim,
            players=players,
            options=options,
            games=games,
            bots=bots,
            seed=seed or 0,
        )
    told = document(result, origin)
    outputs.deliver(
        told,
        lambda: sweep_json(result, told, origin, session.stopped is not None),
        lambda: sweep_sheet(result),
    )
    finish(session, result.samples)
