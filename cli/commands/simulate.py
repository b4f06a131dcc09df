from __future__ import annotations

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from ..arguments.options import GameName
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
def command(flags: PlaytestFlags, game: GameName, records: Records = None) -> None:
    """Playtest a game: who wins, how long it takes, and which rules matter.

    The bots are `expert:50` and the seed is 0, unless you say otherwise.
    """
    from tempfile import TemporaryFile

    from ..report import running, studies

    running.check_outputs(flags)
    with TemporaryFile() if flags.csv else nullcontext() as scratch:
        study = studies.simulate(running.playing, flags, game, records, scratch)
        running.deliver(study, flags)
    running.finish(study)
