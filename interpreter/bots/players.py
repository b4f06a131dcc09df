"""Bots as Python objects, for games that are played one move at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from ..core.bits import wrap
from .decision_count import DecisionCount
from .exports import thinking
from .spec import bot_name, parse_bot, seat_words
from .streams import pick, stream_at

if TYPE_CHECKING:
    from ..api.game import Game
    from ..api.moves import Move
    from ..api.state import State


class Bot(Protocol):
    @property
    def name(self) -> str: ...

    def choose(self, state: State) -> Move:
        """One of the legal moves of the seat that is to move. The state is left as it was."""
        ...


def make_bots(spec: str, game: Game, seed: int) -> list[Bot]:
    """A bot for each seat, from a spec such as `random`, `search` or `search:500,random`."""
    from .custom import CustomBot, is_custom

    return [
        CustomBot(word, seed) if is_custom(word) else _SeatBot(seed, parse_bot(word))
        for word in seat_words(spec, game.players)
    ]


class _SeatBot:
    def __init__(self, seed: int, simulations: int) -> None:
        self.name = bot_name(simulations)
        self._seed = seed
        self._simulations = simulations
        self._count = DecisionCount()

    def choose(self, state: State) -> Move:
        seat, decided = state.to_move, self._count.before(state)
        moves = state.legal_moves()
        if not self._simulations or len(moves) == 1:
            return moves[pick(stream_at(wrap(self._seed), seat, decided), len(moves))]
        with state.game.engine.running(thinking, state.block) as runner:
            code = runner.call("think", self._simulations, wrap(self._seed), decided)
        return next(move for move in moves if move.code == code)
