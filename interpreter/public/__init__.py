"""nightdsl: tabletop games from their rulebooks. These are the names that stay the same.

game = nightdsl.load("midsummer", players=4)
state = game.start(seed=7)
while not state.is_over:
    state.apply(state.legal_moves()[0])
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nightdsl.grammar.base.diagnostics import Diagnostic, Error, FileError, UsageError
    from nightdsl.interpreter.adapters import pettingzoo_env
    from nightdsl.interpreter.api.errors import (
        AmbiguousMove,
        ChanceMismatch,
        IllegalMove,
        RuleFailure,
    )
    from nightdsl.interpreter.api.events import Chance, Event
    from nightdsl.interpreter.api.game import Game, load
    from nightdsl.interpreter.api.moves import Move
    from nightdsl.interpreter.api.state import Outcome, Played, State
    from nightdsl.interpreter.bots.custom import BotError, Decision

__all__ = [
    "AmbiguousMove",
    "BotError",
    "Chance",
    "ChanceMismatch",
    "Decision",
    "Diagnostic",
    "Error",
    "Event",
    "FileError",
    "Game",
    "IllegalMove",
    "Move",
    "Outcome",
    "Played",
    "RuleFailure",
    "State",
    "UsageError",
    "load",
    "pettingzoo_env",
]

# Imported when first used, so that `nightdsl --help` does not wait for the parser.
_HOMES = (
    "grammar.base.diagnostics",
    "interpreter.api.errors",
    "interpreter.api.events",
    "interpreter.api.moves",
    "interpreter.api.state",
    "interpreter.api.game",
    "interpreter.bots.custom",
    "interpreter.adapters",
)


def __getattr__(name: str) -> object:
    for home in _HOMES if name in __all__ else ():
        module = import_module(f"{__name__}.{home}")
        if hasattr(module, name):
            return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
