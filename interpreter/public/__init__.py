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
    from nightdsl.cli.api.playing import make_bots, read_record, replay, write_record
    from nightdsl.cli.api.playtests import balance, compare, simulate, sweep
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

__version__ = "0.2.0"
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
    "balance",
    "compare",
    "load",
    "make_bots",
    "pettingzoo_env",
    "read_record",
    "replay",
    "simulate",
    "sweep",
    "write_record",
]

# Imported when first used, so that `nightdsl --help` does not wait for the parser.
_HOMES = {
    "grammar.base.diagnostics": "Diagnostic Error FileError UsageError",
    "interpreter.api.errors": "AmbiguousMove ChanceMismatch IllegalMove RuleFailure",
    "interpreter.api.events": "Chance Event",
    "interpreter.api.moves": "Move",
    "interpreter.api.state": "Outcome Played State",
    "interpreter.api.game": "Game load",
    "interpreter.bots.custom": "BotError Decision",
    "interpreter.adapters": "pettingzoo_env",
    "cli.api.playing": "make_bots read_record replay write_record",
    "cli.api.playtests": "balance compare simulate sweep",
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
