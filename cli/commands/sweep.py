from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ..arguments.options import GameName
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
    from ..report import running, studies
    from ..report.variant_writer import check_variant_target, variant_text
    from ..text.output import tell

    varied = parse_vary(vary)
    running.check_outputs(flags)
    rulebook = None
    if save:
        check_variant_target(save, flags.variants or ())
        rulebook = load_rulebook(game)
    study = studies.sweep(running.playing, flags, game, varied, aims or (), tries)
    try:  # The variant comes first, in case the output goes to a pipe that closes.
        if save and rulebook and study.best:
            write_atomically(save, variant_text(save, game, rulebook, study.best))
    finally:
        running.deliver(study, flags)
    if save:
        unsaved = f"{save} was not written, since no setting was confirmed on fresh seeds."
        tell(f"Wrote {save}" if study.best else unsaved)
    running.finish(study)
