"""Bots as Python objects, for games that are played one move at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol
from weakref import WeakKeyDictionary

from ...grammar.diagnostics import UsageError
from ..kernel.machine import wrap
from .spec import bot_name, parse_bot, seat_words
from .streams import pick, stream_at

if TYPE_CHECKING:
    from ..compiled import Instance, Module
    from ..game import Game
    from ..moves import Move
    from ..program import Program
    from ..state import State


class Bot(Protocol):
    @property
    def name(self) -> str: ...

    def choose(self, state: State) -> Move:
        """One of the legal moves of the seat that is to move. The state is left as it was."""
        ...


def make_bots(spec: str, game: Game, seed: int) -> list[Bot]:
    """A bot for each seat, from a spec such as `random`, `search` or `search:500,random`."""
    from .custom import CustomBot, is_custom

    engine = _Engine(game.program)
    return [
        CustomBot(word, seed) if is_custom(word) else _SeatBot(engine, seed, parse_bot(word))
        for word in seat_words(spec, game.players)
    ]


_modules: WeakKeyDictionary[Program, Module] = WeakKeyDictionary()


class _Engine:
    """The compiled search. Nothing is imported or compiled until a bot has to think."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._instance: Instance | None = None

    def think(self, block: list[int], simulations: int, seed: int, decided: int) -> int:
        from ..compiled import Instance, compile_module
        from .exports import THINK
        from .mind import bot_fields

        program = self._program
        if self._instance is None:
            if program not in _modules:
                _modules[program] = compile_module(program, THINK, bot_fields(program))
            self._instance = Instance(_modules[program])
        self._instance.write("state", block)
        return self._instance.call("think", simulations, wrap(seed), decided)


class _SeatBot:
    def __init__(self, engine: _Engine, seed: int, simulations: int) -> None:
        self.name = bot_name(simulations)
        self._engine = engine
        self._seed = seed
        self._simulations = simulations
        self._read = 0
        self._last: object = None
        self._decided: dict[int | None, int] = {}

    def choose(self, state: State) -> Move:
        if state.is_over:
            raise UsageError("The game is over, so there is no move to choose.")
        moves = state.legal_moves()
        seat = state.to_move
        decided = self._decisions(state, seat)
        if not self._simulations or len(moves) == 1:
            return moves[pick(stream_at(wrap(self._seed), seat, decided), len(moves))]
        code = self._engine.think(state.block, self._simulations, self._seed, decided)
        return next(move for move in moves if move.code == code)

    def _decisions(self, state: State, seat: int) -> int:
        """How many decisions the seat has made. A long game's history is read only once."""
        history = state.history
        if not 0 < self._read <= len(history) or history[self._read - 1] is not self._last:
            self._read, self._decided = 0, {}
        for entry in history[self._read :]:
            who = getattr(entry, "seat", None)
            self._decided[who] = self._decided.get(who, 0) + 1
            self._last = entry
        self._read = len(history)
        return self._decided.get(seat, 0)
