"""One set of rules, for one player count, ready for any number of tables."""

from __future__ import annotations

import hashlib

import msgspec

from ...grammar.base.words import spaced
from ...grammar.model.rules import Rules
from ...interpreter.api import drivers
from ...interpreter.api.game import Game
from ...interpreter.bots import DEFAULT_SIMULATIONS
from ...interpreter.records.writer import header_text
from ...interpreter.wasm import Recipe
from ..looks.pictures import Pictures
from ..web.assets import data_url
from ..web.description import describe, has_previews
from . import limits

USUAL_BOT = f"search:{DEFAULT_SIMULATIONS}"
HINT_BOT = f"search:{5 * DEFAULT_SIMULATIONS}"


_BOTS = {
    "random": "Random bot",
    f"search:{DEFAULT_SIMULATIONS // 20}": "Easy bot",
    USUAL_BOT: "Good bot",
    f"search:{limits.BOT_SIMULATIONS}": "Strong bot",
    "expert": "Expert bot",
}


def bot_label(word: str) -> str:
    return word and _BOTS.get(word, f"Strategy: {spaced(word)}")


def bots_for(rules: Rules) -> dict[str, str]:
    """The only bots that may sit at a table, with their labels."""
    strategies = (each.name for each in rules.strategies if not each.faults)
    return {word: bot_label(word) for word in (*_BOTS, *strategies)}


def edition_id(game: Game, pictures: Pictures) -> str:
    return hashlib.sha256(msgspec.json.encode([header_text(game), pictures])).hexdigest()[:32]


class Edition:
    def __init__(self, game: Game, pictures: Pictures) -> None:
        self.game = game
        self.pictures = pictures
        self.id = edition_id(game, pictures)
        self.bots = bots_for(game.rules)
        self.has_previews = has_previews(game)
        images = [data_url("image/webp", image) for image in pictures.images]
        described = {**describe(game, pictures), "pictures": images, "edition": self.id}
        self.description = msgspec.Raw(msgspec.json.encode(described))

    def compile(self) -> None:
        """Now, and not on the event loop when each part is first wanted."""
        engine = self.game.engine
        recipes: list[Recipe] = [drivers.playing, drivers.looking, drivers.scoring, drivers.asking]
        if self.has_previews and self.game.program.has_secrets:
            recipes.append(drivers.resampling)
        for recipe in recipes:
            engine.give_back(recipe, engine.new_runner(recipe))
