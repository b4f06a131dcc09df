"""The games that the host may open a table for. A new table gets their latest rules."""

from __future__ import annotations

from pathlib import Path

from ...grammar.loading.loader import Rulebook, load_rulebook
from ...grammar.model.rules import Rules
from ...grammar.syntax import nodes as syntax
from ...interpreter.api.game import Game
from ...interpreter.verify.trials import player_counts
from ..arguments.catalogue import variants_of
from ..looks.pictures import Pictures, read_pictures
from .editions import bots_for
from .messages import Json, Offer, Refusal


def settings_json(rulebook: Rulebook, rules: Rules) -> list[Json]:
    """Each option, and each ruling that has a value, for a form."""
    return [
        {
            "name": node.name.text,
            "reason": node.reason,
            "isRuling": isinstance(node, syntax.Ruling),
            "value": rules.settings[node.name.text],
            "choices": rules.setting_choices[node.name.text],
        }
        for node in rulebook.declarations
        if isinstance(node, syntax.Option | syntax.Ruling) and node.value is not None
    ]


def _stamps(game: Game) -> list[object]:
    """They change when any of its files does."""
    try:
        found = [(path, path.stat()) for path in game.rulebook.paths.values()]
    except OSError:
        return [object()]
    return [(path, x.st_mtime_ns, x.st_ctime_ns, x.st_size) for path, x in found]


class Offered:
    """Making one raises `Error` if the game has mistakes. Its methods may be slow."""

    def __init__(self, name: str) -> None:
        game = Game(load_rulebook(name))
        read_pictures(game.rulebook, game.rules)
        self.name, self.title = name, game.title
        self._last: tuple[object, Game] = None, game

    def _variants(self) -> dict[str, tuple[Path, str]]:
        """A browser names one by a key of this, and never by a path of its own."""
        return {path.stem: (path, title) for path, title in variants_of(self.name).items()}

    def game(self, asked: Offer) -> tuple[Game, Pictures]:
        last_key, game = self._last
        key = asked.variants, asked.players, asked.options, _stamps(game)
        if key != last_key:
            known = self._variants() if asked.variants else {}
            if any(name not in known for name in asked.variants):
                raise Refusal("no-such-variant", "That variant is not beside the game any more.")
            rulebook = load_rulebook(self.name, [known[name][0] for name in asked.variants])
            players = asked.players if asked.players in player_counts(rulebook) else None
            game = Game(rulebook, players, asked.options)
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
            "settings": settings_json(game.rulebook, game.rules),
            "bots": list(bots_for(game.rules).items()),
        }
