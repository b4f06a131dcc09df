from __future__ import annotations

import os
import re
from typing import Annotated

import typer

from ..arguments.options import parse_settings
from ..report.flags import PlaytestFlags, with_playtest_flags

Base = Annotated[
    str, typer.Argument(metavar="BASE", help="An .ngl file, or a name from `nightdsl list`.")
]
Others = Annotated[
    list[str],
    typer.Argument(
        metavar="VARIANT...",
        help="Variants or other games, by file or name; or settings of BASE, as in goal=5,size=9.",
    ),
]


@with_playtest_flags
def command(flags: PlaytestFlags, base: Base, others: Others) -> None:
    """Find out what a change of rules did, by playing both on the same seeds.

    The bots are `expert:50` and the seed is 0, unless you say otherwise.
    """
    from ..report import running, studies

    running.check_outputs(flags)
    changes = [parse_settings(word.split(",")) if _is_settings(word) else word for word in others]
    study = studies.compare(running.playing, flags, base, changes)
    running.deliver(study, flags)
    running.finish(study)


def _is_settings(word: str) -> bool:
    is_file = word.lower().endswith(".ngl") or os.path.lexists(word)
    return not is_file and re.match(r"(\w+|[^=]+\.\w+)\s*=", word) is not None
