"""The games that the host may open a table for. Their files are read afresh each time."""

from __future__ import annotations

from pathlib import Path

from ...grammar.loading.loader import load_rulebook
from ...grammar.syntax import nodes as syntax
from ...interpreter.api.game import Game
from ..arguments.catalogue import variants_of
from ..looks.pictures import Pictures, read_pictures
from .editions import bots_for
from .messages import Json, Offer, Refusal


def settings_json(game: Game) -> list[Json]:
    """Each option, and each ruling that has a value, for a form."""
    rules = game.rules
    return [
        {
            "name": node.name.text,
            "reason": node.reason,
            "isRuling": isinstance(node, syntax.Ruling),
            "value": rules.settings[node.name.text],
            "choices": rules.setting_choices[node.name.text],
        }
        for node in game.rulebook.declarations
        if isinstance(node, syntax.Option | syntax.Ruling) and node.value is not None
    ]


class Offered:
    """Making one raises `Error` if the game has mistakes. All of its methods are slow."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._last: tuple[object, Game] = None, Game(load_rulebook(name))
        self.title = self._last[1].title
        read_pictures(self._last[1].rulebook, self._last[1].rules)

    def _variants(self) -> dict[str, tuple[Path, str]]:
        """A browser names one by a key of this, and never by a path of its own."""
        return {path.stem: (path, title) for path, title in variants_of(self.name).items()}

    def game(self, asked: Offer) -> tuple[Game, Pictures]:
        known = self._variants() if asked.variants else {}
        if any(name not in known for name in asked.variants):
            raise Refusal("no-such-variant", "That variant is not beside the game any more.")
        rulebook = load_rulebook(self.name, [known[name][0] for name in asked.variants])
        key, (last_key, game) = (rulebook.bundle, asked.players, asked.options), self._last
        if key != last_key:
            game = Game(rulebook, asked.players, asked.options)
            self._last = key, game
        return game, read_pictures(game.rulebook, game.rules)

    def form(self, asked: Offer) -> Json:
        game, _ = self.game(asked)
        counts = game.rules.players
        return {
            "title": game.title,
            "counts": list(range(counts.least, counts.most + 1)),
            "seats": game.seat_names,
            "variants": [[name, title] for name, (_, title) in self._variants().items()],
            "settings": settings_json(game),
            "bots": list(bots_for(game.rules).items()),
        }
