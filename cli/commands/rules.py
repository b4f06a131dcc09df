from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer
from attrs import asdict

from ..arguments.options import GameName, Json, Settings, Variants, parse_settings
from ..text.layout import aligned
from ..text.output import show, show_json

if TYPE_CHECKING:
    from ...grammar.loading.loader import Rulebook


def command(
    game: GameName,
    settings: Settings = None,
    variants: Variants = None,
    names: Annotated[
        bool, typer.Option("--names", help="List all that a variant can change, with its line.")
    ] = False,
    json: Json = False,
) -> None:
    """Print a game's rules sheet, and what its variants change."""
    from ...grammar.checker import check
    from ...grammar.loading.loader import load_rulebook
    from ...grammar.loading.rules_listing import rules_sheet
    from ..text.as_json import players_json
    from ..text.rules_listing import show_sheet

    rulebook = load_rulebook(game, variants or ())
    if names:
        # Unchecked, since the list is most wanted while a variant is still wrong.
        _show_names(rulebook, json)
        return
    options = parse_settings(settings)
    rules = check(rulebook, None, options)
    sheet = rules_sheet(rulebook, options)
    if json:
        players = players_json(rules.players)
        show_json({**asdict(sheet), "players": players, "players_text": sheet.players})
    else:
        show_sheet(sheet)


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
