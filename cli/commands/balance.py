from __future__ import annotations

from typing import Annotated

import typer

from ..arguments.options import GameName, open_game
from ..report.flags import PlaytestFlags, with_playtest_flags

Only = Annotated[
    list[str] | None,
    typer.Option(
        "--only",
        metavar="NAME",
        help="Spend the games on this card, kind of card, action or option. Repeatable.",
    ),
]


@with_playtest_flags
def command(flags: PlaytestFlags, game: GameName, only: Only = None) -> None:
    """Find what each card, action and option is worth, and whether one strategy wins.

    --games is the most deals for any one of them. The bots are experts and the seed is 0, unless
    you say otherwise.
    """
    from ...interpreter.playtest.balance.study import balance
    from ..report.balance import document
    from ..report.csv_writer import balance_sheet
    from ..report.data import balance_json
    from ..report.running import Outputs, finish, origin_of, playing

    loaded = open_game(game, flags.players, flags.settings, flags.variants)
    origin = origin_of(game, flags)
    outputs = Outputs(flags.json, flags.csv, flags.report)
    outputs.check()
    with playing(flags, origin) as session:
        result = balance(session, loaded, only or (), flags.games, flags.bots, flags.seed or 0)
    is_stopped = session.stopped is not None
    told = document(result, origin, only or (), flags.games, is_stopped)
    outputs.deliver(
        told, lambda: balance_json(result, told, origin, is_stopped), lambda: balance_sheet(result)
    )
    finish(session, result.samples)
