from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...grammar.base.diagnostics import UsageError
from ...interpreter.api.seeds import fresh_seed
from ..arguments.options import (
    BOT_KINDS,
    Players,
    Seed,
    Settings,
    Variants,
    open_game,
    parse_settings,
)
from ..text.output import tell

if TYPE_CHECKING:
    from ..terminal.session import Session

GameName = Annotated[
    str | None,
    typer.Argument(
        metavar="[GAME]",
        help="An .ngl file, or a name from `nightdsl list`. With --resume it may be left out.",
    ),
]
People = Annotated[
    list[str] | None,
    typer.Option(
        "--as",
        metavar="SEAT",
        help="The seat that you take: a number or name. For several people, `1,3` or `all`.",
    ),
]
Bots = Annotated[
    str | None,
    typer.Option(
        "--bots",
        metavar="BOTS",
        help=f"Who takes the other seats: {BOT_KINDS}",
    ),
]
Example = Annotated[
    str | None,
    typer.Option("--from", metavar="EXAMPLE", help="Start at the end of one of the examples."),
]
Save = Annotated[
    Path | None,
    typer.Option("--save", metavar="FILE", help="A new file to save in, in place of GAME.record."),
]
Resume = Annotated[
    Path | None, typer.Option("--resume", metavar="FILE", help="Carry on with a saved game.")
]
Web = Annotated[bool, typer.Option("--web", help="Play in the browser.")]


def command(
    game: GameName = None,
    players: Players = None,
    seed: Seed = None,
    settings: Settings = None,
    variants: Variants = None,
    people: People = None,
    bots: Bots = None,
    example: Example = None,
    save: Save = None,
    resume: Resume = None,
    web: Web = False,
) -> None:
    """Play a game yourself, against bots or other people.

    The bots are `search:1000` and the seed is a fresh one, unless you say otherwise.
    """
    from ...grammar.loading.loader import load_rulebook
    from ...interpreter.bots.custom import is_custom
    from ...interpreter.records.writer import SUFFIX
    from ..terminal import session
    from ..terminal.dialogue import Dialogue
    from ..terminal.keyboard import open_keyboard
    from ..terminal.saves import resume_command

    wishes = session.Wishes(people, bots)
    if web:
        _refuse({"--save": save}, "--web, since the page keeps the game itself")
        if bots is not None and is_custom(bots):
            raise UsageError("A bot in a Python file cannot play in the browser. Leave out --web.")
    if resume is not None:
        flags: dict[str, object] = {"--players": players, "--seed": seed, "--from": example}
        _refuse(flags, "--resume, since the save has settled it")
        if game is None:
            _refuse({"--with": variants or None}, "--resume, unless the game is named too")
        rulebook = None if game is None else load_rulebook(game, variants or ())
        seated = session.resume(resume, rulebook, parse_settings(settings), wishes)
    elif game is None:
        raise UsageError("Name a game, as in `nightdsl play midsummer`, or a save with --resume.")
    elif game.lower().endswith(SUFFIX):
        raise UsageError(f"To carry on with a saved game: {resume_command(Path(game))}")
    else:
        seed = fresh_seed() if seed is None else seed
        if example is None:
            seated = session.begin(open_game(game, players, settings, variants), seed, wishes)
        else:
            flags = {"--players": players, "--set": settings or None}
            _refuse(flags, "--from, since the example settles it")
            seated = session.begin_at(load_rulebook(game, variants or ()), example, seed, wishes)
    if web:
        _open_page(seated)
    else:
        Dialogue(seated, save, open_keyboard()).run()


def _open_page(session: Session) -> None:
    from ..web.launch import open_table

    for notice in session.notices:
        tell(notice)
    bots = [bot.name for seat, bot in enumerate(session.bots) if seat not in session.people]
    open_table(session.state.game, session.record(), bots)


def _refuse(flags: dict[str, object], beside: str) -> None:
    for flag, value in flags.items():
        if value is not None:
            raise UsageError(f"{flag} cannot be used with {beside}.")
