"""The arguments and flags that commands share, so that they are spelt and explained alike.

def command(game: GameName, players: Players = None, settings: Settings = None, ...) -> None:
    loaded = open_game(game, players, settings, variants)
"""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from ...grammar.base.diagnostics import UsageError
from ...grammar.base.words import listed
from ...interpreter.api.seeds import check_seed

if TYPE_CHECKING:
    from ...interpreter.api.game import Game


def _check_seed(seed: int | None) -> int | None:
    return None if seed is None else check_seed(seed)


GameName = Annotated[
    str, typer.Argument(metavar="GAME", help="An .ngl file, or a name from `nightdsl list`.")
]
GameNames = Annotated[
    list[str],
    typer.Argument(metavar="GAME...", help=".ngl files, folders, or names from `nightdsl list`."),
]
Players = Annotated[
    int | None,
    typer.Option("--players", metavar="N", help="How many play. The game has a default."),
]
Seed = Annotated[
    int | None,
    typer.Option(
        "--seed",
        metavar="S",
        callback=_check_seed,
        help="The same seed gives the same shuffles, rolls and bots' choices.",
    ),
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUE",
        help="Change an option, a ruling or a card's cell (CARD.COLUMN). Repeatable.",
    ),
]
Variants = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="VARIANT", help="Add a variant, by file or name. Repeatable."),
]
BOT_KINDS = (
    "`random`, `search` or `expert`, with `:N` for simulations per decision; a strategy's name; "
    "`FILE.py:CLASS` for your own; or one for each seat with commas between."
)
Bots = Annotated[str | None, typer.Option("--bots", metavar="BOTS", help=BOT_KINDS)]
AsSeat = Annotated[
    str | None,
    typer.Option("--as", metavar="SEAT", help="Show only what this seat sees: a number or name."),
]
Port = Annotated[
    int,
    typer.Option(
        "--port",
        metavar="N",
        min=0,
        max=65535,
        help="The port to listen on, or 0 for any free one. By default, 8642 for serve and 0 for "
        "workbench.",
    ),
]
Explain = Annotated[bool, typer.Option("--explain", help="Show each rule as it fires.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]


def open_game(
    game: str,
    players: int | None = None,
    settings: Sequence[str] | None = None,
    variants: Sequence[str] | None = None,
) -> Game:
    from ...interpreter.api.game import load

    return load(game, players, parse_settings(settings), variants or ())


def parse_settings(settings: Sequence[str] | None) -> dict[str, str]:
    """The values of `--set`, by name. Of two with one name, the later counts."""
    options = {}
    for setting in settings or ():
        name, _, value = (part.strip() for part in setting.partition("="))
        if not name or not value:
            raise UsageError(f"--set takes NAME=VALUE, as in `--set goal=5`, not `{setting}`.")
        options[name] = value
    return options


def parse_seat(game: Game, text: str) -> int:
    """A seat as people name it (from 1, or by its name), counted from 0."""
    wanted = text.strip().casefold()
    for seat, name in enumerate(game.seat_names):
        if wanted in (str(seat + 1), name.casefold()):
            return seat
    seats = [f"{seat + 1} ({name})" for seat, name in enumerate(game.seat_names)]
    raise UsageError(f"There is no seat `{text}`. The seats are {listed(seats)}.")


def run_command(
    game: str,
    *,
    seed: int,
    bots: str,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    variants: Sequence[str] | None = None,
) -> str:
    """The command that plays one game again, ready to paste into a shell."""
    words = ["nightdsl", "run", game]
    for variant in variants or ():
        words += ["--with", variant]
    if players is not None:
        words += ["--players", str(players)]
    for name, value in (options or {}).items():
        words += ["--set", f"{name}={value}"]
    return " ".join(map(shell_word, [*words, "--seed", str(seed), "--bots", bots]))


def shell_word(word: str) -> str:
    if os.name != "nt":
        return shlex.quote(word)
    # Double quotes are all that cmd and PowerShell have in common, and PowerShell splits at commas.
    return word if re.fullmatch(r"[\w.:=/\\-]+", word) else '"' + word.replace('"', '""') + '"'
