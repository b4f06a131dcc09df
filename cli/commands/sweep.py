from __future__ import annotations

from typing import Annotated

import typer

from ..arguments.options import (
    GameName,
    parse_settings,
)
from ..report.flags import PlaytestFlags, with_playtest_flags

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


@with_playtest_flags
def command(
    flags: PlaytestFlags,
    game: GameName,
    vary: Vary,
    aim: Aim = "fair",
) -> None:
    """Try every setting of some options, and rank them by an aim.

    The bots are `expert:50` and the seed is 0, unless you say otherwise.
    """
    from ...grammar.loading.loader import load_rulebook
    from ...interpreter.playtest.settings import parse_vary
    from ...interpreter.playtest.sweeps import sweep
    from ..report.csv_writer import sweep_sheet
    from ..report.data import sweep_json
    from ..report.running import Outputs, finish, origin_of, playing
    from ..report.sweep import document

    varied, options = parse_vary(vary), parse_settings(flags.settings)
    rulebook = load_rulebook(game, flags.variants or ())
    origin = origin_of(game, flags)
    outputs = Outputs(flags.json, flags.csv, flags.report)
    outputs.check()
    with playing(flags, origin) as session:
        result = sweep(
            session,
            rulebook,
            varied,
            aim,
            players=flags.players,
            options=options,
            games=flags.games,
            bots=flags.bots,
            seed=flags.seed or 0,
        )
    told = document(result, origin)
    outputs.deliver(
        told,
        lambda: sweep_json(result, told, origin, session.stopped is not None),
        lambda: sweep_sheet(result),
    )
    finish(session, result.samples)
