"""Bots as Python objects, for games that are played one move at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from ...grammar.diagnostics import UsageError
from .spec import bot_name, parse_bots
from .streams import pick, stream_at

if TYPE_CHECKING:
    from ..game import Game
    from ..state import Move, State


class Bot(Protocol):
    @property
    def name(self) -> str: ...

    def choose(self, state: State) -> Move:
        """One of the legal moves of the seat that is to move. The state is left as it was."""
        ...


def make_bots(spec: str, game: Game, seed: int) -> list[Bot]:
    """A bot for each seat, from a spec such as `random`, `search` or `search:500,random`."""
    return [_SeatBot(seed, simulations) for simulations in parse_bots(spec, game.players)]


class _SeatBot:
    def __init__(self, seed: int, simulations: int) -> None:
        self.name = bot_name(simulations)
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
        stream = stream_at(self._seed, seat, self._decisions(state, seat))
        return moves[pick(stream, len(moves))]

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
