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
def command(
    flags: PlaytestFlags,
    base: Base,
    others: Others,
) -> None:
    """Find out what a change of rules did, by playing both on the same seeds.

    The bots are `expert:50` and the seed is 0, unless you say otherwise.
    """
    from ...grammar.loading.loader import load_rulebook
    from ...interpreter.api.game import Game
    from ...interpreter.playtest.comparison import compare
    from ...interpreter.playtest.settings import game_with
    from ..report.comparison import document
    from ..report.csv_writer import comparison_sheet
    from ..report.data import comparison_json
    from ..report.running import Outputs, finish, origin_of, playing

    options = parse_settings(flags.settings)
    rules = [Game(load_rulebook(base, flags.variants or ()), flags.players, options)]
    own_names = {}
    for word in others:
        if _is_settings(word):
            values = parse_settings(word.split(","))
            rules.append(game_with(rules[0].rulebook, flags.players, options, values))
        else:
            rules.append(Game(load_rulebook(word, flags.variants or ()), flags.players, options))
            own_names[rules[-1]] = word
    origin = origin_of(base, flags, own_names)
    outputs = Outputs(flags.json, flags.csv, flags.report)
    outputs.check()
    with playing(flags, origin) as session:
        result = compare(session, rules, flags.games, flags.bots, flags.seed or 0)
    names = [base, *others]
    told = document(result, names, origin)
    outputs.deliver(
        told,
        lambda: comparison_json(result, names, told, origin, session.stopped is not None),
        lambda: comparison_sheet(result, names),
    )
    finish(session, result.samples)


def _is_settings(word: str) -> bool:
    is_file = word.lower().endswith(".ngl") or os.path.lexists(word)
    return not is_file and re.match(r"(\w+|[^=]+\.\w+)\s*=", word) is not None
