from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from attrs import evolve

from ...grammar.base.diagnostics import UsageError
from ...grammar.base.words import players_in_words
from ..arguments.options import Settings, Variants, open_game, parse_settings
from ..arguments.targets import check_target
from ..text import output

_EASY_TO_SEND = 1_000_000  # bytes

GameOrRecord = Annotated[
    str,
    typer.Argument(
        metavar="GAME",
        help="An .ngl file, a name from `nightdsl list`, or a record to step through.",
    ),
]
PageFile = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help="Where to write the page. By default, GAME.html."
    ),
]
OnlyPlayers = Annotated[
    int | None,
    typer.Option("--players", metavar="N", help="Offer only this many players, and not a choice."),
]


def command(
    game: GameOrRecord,
    page: PageFile = None,
    players: OnlyPlayers = None,
    expert: Annotated[
        bool, typer.Option("--expert", help="Offer the expert bot too, trained for each count.")
    ] = False,
    settings: Settings = None,
    variants: Variants = None,
) -> None:
    """Write one web page on which anyone can play the game, with no server or network."""
    from ...grammar.loading.loader import load_rulebook
    from ...interpreter.api.files import write_atomically
    from ...interpreter.records.reader import read_record
    from ...interpreter.records.replays import first_difference, game_for
    from ..looks.rulebook import rulebook_warning
    from ..web.page import Opening, every_count, page_text, starts_as_page

    opening = None
    if _is_record(Path(game)):
        if players is not None or settings or variants:
            raise UsageError(
                "A record has its own rules and players, so it takes no --players, --set or --with."
            )
        opening = Opening(read_record(game), plays_on=False)
        games = [game_for(opening.record)]
        if difference := first_difference(opening.record, games[0]):
            output.show_diagnostics([evolve(difference.diagnostic, severity="warning")])
            output.tell("The page steps through the game as far as there.")
    elif players is None:
        games = every_count(load_rulebook(game, variants or ()), parse_settings(settings))
    else:
        games = [open_game(game, players, settings, variants)]

    page = page or Path(f"{Path(game).stem}.html")
    check_target(page, "an exported page", starts_as_page)
    data = page_text(games, opening, ["expert"] * expert).encode()
    write_atomically(page, data)

    counts = sorted(each.players for each in games)
    output.tell(
        f"Wrote {page}: {games[0].title}, for {players_in_words(counts, 'or')} "
        f"({len(data) // 1000:,} kB). Open it in a browser, or send it to a friend."
    )
    if not opening and (warning := rulebook_warning(games[0].rules)):
        output.tell(output.Styled("warning: ", "yellow"), warning)
    if len(data) >= _EASY_TO_SEND and len(counts) > 1:
        output.tell("With --players N it holds one player count, and is smaller.")


def _is_record(path: Path) -> bool:
    from ...interpreter.records.reader import looks_like_record
    from ...interpreter.records.writer import SUFFIX

    with suppress(OSError, ValueError):  # Loading it as a game says what is wrong with the name.
        return path.suffix == SUFFIX or (path.is_file() and looks_like_record(path))
    return False
