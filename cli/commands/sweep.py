from __future__ import annotations

from pathlib import Path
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
        help="An option, a ruling, `players` or CARD.COLUMN, and the values to try: "
        "A..B, A..B:STEP or X,Y,Z. Repeatable.",
    ),
]
Aims = Annotated[
    list[str] | None,
    typer.Option(
        "--aim",
        metavar="AIM",
        help="What to rank by: `fair` seats (the default), or a measure and a target, as in "
        "`decisions=40`, `draws=lowest`, `taken:CARD=30` or `worth:CARD=0`. Repeatable.",
    ),
]
Tries = Annotated[
    int | None,
    typer.Option(
        "--tries",
        metavar="N",
        help="Play at most this many settings, and search for the best. By default up to 200 "
        "are all played, and of more, 40 are tried.",
    ),
]
Save = Annotated[
    Path | None,
    typer.Option("--write-variant", metavar="FILE", help="Write the best setting as a variant."),
]


@with_playtest_flags
def command(
    flags: PlaytestFlags,
    game: GameName,
    vary: Vary,
    aims: Aims = None,
    tries: Tries = None,
    save: Save = None,
) -> None:
    """Try settings of some options or cards, and rank them by an aim.

    The bots are `expert:50` and the seed is 0, unless you say otherwise.
    """
    from ...grammar.loading.loader import load_rulebook
    from ...interpreter.api.files import write_atomically
    from ...interpreter.playtest.settings import parse_vary
    from ...interpreter.playtest.sweeps import sweep
    from ..report.csv_writer import sweep_sheet
    from ..report.data import sweep_json
    from ..report.running import Outputs, finish, origin_of, playing
    from ..report.sweep import document
    from ..report.variant_writer import check_variant_target, variant_text
    from ..text.output import tell

    varied, options = parse_vary(vary), parse_settings(flags.settings)
    rulebook = load_rulebook(game, flags.variants or ())
    origin = origin_of(game, flags)
    outputs = Outputs(flags.json, flags.csv, flags.report)
    outputs.check()
    if save:
        check_variant_target(save, origin)
    with playing(flags, origin) as session:
        result = sweep(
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
    is_saved = False
    try:  # The variant comes first, in case the output goes to a pipe that closes.
        if save and result.fresh and result.chosen:
            values = {**options, **result.chosen.values}
            write_atomically(save, variant_text(save, origin, rulebook, values))
            is_saved = True
    finally:
        told = document(result, origin)
        outputs.deliver(
            told,
            lambda: sweep_json(result, told, origin, session.stopped is not None),
            lambda: sweep_sheet(result),
        )
    if save:
        unsaved = f"{save} was not written, since no setting was confirmed on fresh seeds."
        tell(f"Wrote {save}" if is_saved else unsaved)
    finish(session, result.samples)
