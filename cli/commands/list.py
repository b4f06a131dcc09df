from __future__ import annotations

from itertools import groupby
from pathlib import Path
from typing import Any

from ...grammar.base.words import players_in_words, width
from ..arguments.options import Json
from ..text import output
from ..text.output import Styled

_KINDS = {"modern": "modern", "classics": "classic", "variants": "variant"}  # by folder
_HEADINGS = {
    "rulebook": "Rulebook games",
    "modern": "Modern games",
    "classic": "Classics",
    "variant": "Variants",
}


def command(json: Json = False) -> None:
    """Show the bundled games and variants."""
    from ...grammar.loading.loader import bundled_games

    games = [_describe(name, path) for name, path in bundled_games().items()]
    by_name = {game["name"]: game for game in games}
    for game in games:
        game["players"] = _players(game, by_name)
    if json:
        output.show_json({"games": games})
        return

    name_width = max(len(game["name"]) for game in games)
    title_width = max(width(game["title"]) for game in games)
    for kind, group in groupby(games, lambda game: game["kind"]):
        output.show(Styled(_HEADINGS[kind], "bold"))
        for game in group:
            least, most = game["players"]["least"], game["players"]["most"]
            players = players_in_words(range(least, most + 1), "or")
            about = f"of {game['base']}" if game["base"] else players
            title = game["title"] + " " * (title_width - width(game["title"]))
            name = Styled(game["name"].ljust(name_width), "cyan")
            output.show("  ", name, f"  {title}  ", Styled(about, "dim"))
        output.show()
    output.show("Watch one with `nightdsl run NAME`, or read it with `nightdsl rules NAME`.")


def _describe(name: str, path: Path) -> dict[str, Any]:
    from ..arguments.catalogue import heading_of
    from ..text.as_json import players_json

    heading, kind = heading_of(path), _KINDS.get(path.parent.name, "rulebook")
    players = heading.players and players_json(heading.players)
    return {
        "name": name,
        "title": heading.title,
        "kind": kind,
        "base": heading.base,
        "players": players,
    }


def _players(game: dict[str, Any], by_name: dict[str, dict[str, Any]]) -> object:
    return game.get("players") or _players(by_name[game["base"]], by_name)
