from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer
from attrs import asdict

from ..arguments.options import GameName, Json, Settings, Variants, parse_settings
from ..text.layout import aligned
from ..text.output import Styled, show, show_json

if TYPE_CHECKING:
    from ...grammar.loading.loader import Rulebook
    from ...grammar.loading.rules_listing import RulesSheet
    from ...interpreter.api.game import Game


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
    from ..text.rules_listing import show_sheet

    rulebook = load_rulebook(game, variants or ())
    if names:
        # Unchecked, since the list is most wanted while a variant is still wrong.
        _show_names(rulebook, json)
        return
    options = parse_settings(settings)
    loaded = Game(rulebook, players, options)  # The listing too assumes rules that are checked.
    if json:
        show_json(_as_json(loaded, rules_sheet(rulebook, options)))
    elif listing:
        show_sheet(rules_sheet(rulebook, options))
    else:
        _show_rulebook(loaded)


def _as_json(game: Game, sheet: RulesSheet) -> dict[str, object]:
    from ..looks.rulebook import players_rulebook
    from ..text.as_json import players_json

    return {
        **asdict(sheet),
        "players": players_json(game.rules.players),
        "players_text": sheet.players,
        "rulebook": [asdict(chapter) for chapter in players_rulebook(game).chapters],
    }


def _show_rulebook(game: Game) -> None:
    from ..looks.rulebook import players_rulebook
    from ..text.rulebook import show_chapters

    rulebook = players_rulebook(game)
    subtitle = f"{rulebook.players}."
    if game.rules.players.least < game.rules.players.most:
        subtitle += f" The figures here are for {game.players}, and --players changes that."
    show(Styled(rulebook.title, "bold"))
    show(subtitle)
    show_chapters(game.rules, rulebook.chapters)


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
