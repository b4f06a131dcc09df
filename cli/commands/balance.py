from __future__ import annotations

from typing import Annotated

import typer

from ..arguments.options import GameName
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

    Here --games is the most deals for any one of them. Without it, the study stops when all is
    settled, or after about two minutes. The bots are experts and the seed is 0, unless you say
    otherwise. --bots names one bot for every seat, and it cannot be one in a Python file.
    """
    from ..report import running, studies

    running.check_outputs(flags)
    study = studies.balance(running.playing, flags, game, only or ())
    running.deliver(study, flags)
    running.finish(study)
