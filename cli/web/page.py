"""Putting a page together."""

from __future__ import annotations

import gzip
import hashlib
import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2
from attrs import frozen

from ...grammar.base.words import spaced
from ...grammar.loading.loader import Rulebook
from ...interpreter.api.game import Game
from ...interpreter.bots import DEFAULT_SIMULATIONS, BotSpec
from ...interpreter.bots.spec import MOST_SIMULATIONS, parse_bot
from ...interpreter.bots.training.experts import expert_among
from ...interpreter.core import layout
from ...interpreter.records.writer import Record, header_text, record_text
from ...interpreter.verify.examples import example_state
from ..looks.pictures import Pictures, read_pictures
from .assets import asset, data_url, modules, styles
from .description import describe, has_previews
from .driver import PageRecipe


@frozen
class Opening:
    """What a page does when it is first opened, in place of asking who plays."""

    record: Record
    plays_on: bool  # from the record's end; if not, it steps through from the start
    name: str = ""  # Pages that are otherwise alike keep their games apart, if this differs.


def every_count(rulebook: Rulebook, options: Mapping[str, str]) -> list[Game]:
    """The game for each number of players, with the usual number first."""
    usual = Game(rulebook, None, options)
    allowed = range(usual.rules.players.least, usual.rules.players.most + 1)
    return [usual, *(Game(rulebook, count, options) for count in allowed if count != usual.players)]


def page_text(
    games: Sequence[Game], opening: Opening | None = None, bots: Sequence[str] = ()
) -> str:
    """`games` are one rulebook for different numbers of players. The first is offered first.

    The page offers the game's strategies and any other `bots`, beside plain search.
    """
    first = games[0]
    strategies = [each.name for each in first.rules.strategies]
    unfit = {each.name for game in games for each in game.rules.strategies if each.faults}
    named = (parse_bot(word, first.rules) for word in (*strategies, *bots) if word not in unfit)
    offered = [bot for bot in dict.fromkeys(named) if bot.strategy or bot.kind == "expert"]
    example = opening.record.example if opening else None
    opened = opening and {"record": record_text(opening.record), "playsOn": opening.plays_on}
    # A game is kept under this key, so that it is never carried on under other rules.
    key = _digest(json.dumps([*sorted(map(header_text, games)), opened, opening and opening.name]))
    pictures = read_pictures(first.rulebook, first.rules)
    data = {
        "key": key,
        "title": first.title,
        "fileName": Path(first.rulebook.bundle.main).stem,
        "pictures": [data_url("image/webp", image) for image in pictures.images],
        "players": first.players,
        "simulations": {"usual": DEFAULT_SIMULATIONS, "most": MOST_SIMULATIONS},
        "tables": {game.players: _table(game, example, offered, pictures) for game in games},
        "bots": [{"code": bot.code, "word": bot.name, "label": _label(bot)} for bot in offered],
        "adviser": next((bot.code for bot in offered if bot.name.startswith("expert")), None),
        "opening": opened,
    }
    return _filled_in(first.title, "#screens/main.js", data)


def served_page(title: str, entry: str) -> str:
    """A page with no game in it, whose script asks the server that it came from."""
    return _filled_in(title, entry, None)


def _filled_in(title: str, entry: str, data: object) -> str:
    environment = jinja2.Environment(autoescape=True, keep_trailing_newline=True)
    imports, script = json.dumps({"imports": modules(entry)}), f'import "{entry}";'
    style = styles("styles") if data else styles("styles", "served_styles")
    return environment.from_string(asset("page.html")).render(
        title=title,
        data=data,
        imports=imports,
        script=script,
        script_digests=[_digest(imports), _digest(script)],
        style=style,
        style_digest=_digest(style),
    )


def starts_as_page(start: bytes) -> bool:
    return b'<meta name="generator" content="nightdsl">' in start


def _label(bot: BotSpec) -> str:
    return f"Strategy: {spaced(bot.strategy)}" if bot.strategy else "Expert bot"


def _table(
    game: Game, example: str | None, bots: Sequence[BotSpec], pictures: Pictures
) -> dict[str, str]:
    """What it takes to draw a game, and then what it takes to run it here."""
    can_pretend = has_previews(game) and game.program.has_secrets
    module = game.engine.module(PageRecipe(expert_among(game, bots), can_pretend))
    described: dict[str, Any] = {
        **describe(game, pictures),
        "header": header_text(game),
        "memory": {"arrays": dict(module.arrays), "eventsAt": module.events_at},
        "registers": {
            "toMove": layout.TO_MOVE,
            "choice": layout.CHOICE,
            "decisions": layout.DECISIONS,
            "random": layout.RANDOM,
        },
        "example": None,
    }
    if example is not None:
        # As text, since JavaScript's numbers do not hold 64 bits.
        block = list(map(str, example_state(game.rulebook, example).block))
        described["example"] = {"name": example, "block": block}
    text = json.dumps(described, separators=(",", ":"))
    return {"wasm": _packed(module.wasm), "description": _packed(text.encode())}


def _packed(data: bytes) -> str:
    return b64encode(gzip.compress(data, mtime=0)).decode()


def _digest(text: str) -> str:
    return b64encode(hashlib.sha256(text.encode()).digest()).decode()
