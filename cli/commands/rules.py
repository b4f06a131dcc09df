from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer
from attrs import asdict

from ..arguments.options import GameName, Json, Settings, Variants, parse_settings
from ..text.layout import aligned
from ..text.output import Styled, show, show_json

if TYPE_CHECKING:
    from ...grammar.loading.loader import Rulebook


def command(
    game: GameName,
    players: Annotated[
        int | None,
        typer.Option("--players", metavar="N", help="Give the figures for this many players."),
    ] = None,
    settings: Settings = None,
    variants: Variants = None,
    listing: Annotated[
        bool, typer.Option("--listing", help="List every declaration, in the file's own terms.")
    ] = False,
    names: Annotated[
        bool, typer.Option("--names", help="List all that a variant can change, with its line.")
    ] = False,
    json: Json = False,
) -> None:
    """Print a game's rulebook for players, or a listing of its rules for designers."""
    from ...grammar.loading.loader import load_rulebook
    from ...grammar.loading.rules_listing import rules_sheet
    from ...interpreter.api.game import Game
    from ..looks.rulebook import players_rulebook
    from ..text.as_json import players_json
    from ..text.rulebook import show_chapters
    from ..text.rules_listing import show_sheet

    rulebook = load_rulebook(game, variants or ())
    if names:
        # Unchecked, since the list is most wanted while a variant is still wrong.
        _show_names(rulebook, json)
        return
    options = parse_settings(settings)
    loaded = Game(rulebook, players, options)
    sheet, counts = rules_sheet(rulebook, options), loaded.rules.players
    if json:
        chapters = [asdict(chapter) for chapter in players_rulebook(loaded).chapters]
        more = {"players": players_json(counts), "players_text": sheet.players}
        show_json({**asdict(sheet), **more, "rulebook": chapters})
    elif listing:
        show_sheet(sheet)
    else:
        show(Styled(loaded.title, "bold"))
        figures = f" The figures here are for {loaded.players}, and --players changes that."
        show(f"{sheet.players}.{figures * (counts.least < counts.most)}")
        show_chapters(loaded.rules, players_rulebook(loaded).chapters)


def _show_names(rulebook: Rulebook, json: bool) -> None:
    from ...grammar.loading.changeable import changeable

    found = changeable(rulebook)
    if json:
        show_json({"title": rulebook.title, "names": [asdict(each) for each in found]})
        return
    rows = [
        (f"{each.file}:{each.line}", f"{'  ' if each.within else ''}{each.written}")
        for each in found
    ]
    for line in aligned(rows):
        show(line.rstrip())
