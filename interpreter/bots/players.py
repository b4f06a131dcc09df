"""Bots as Python objects, for games that are played one move at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from ..api.state import running
from ..core.bits import wrap
from .decision_count import DecisionCount
from .exports import Thinking
from .spec import BotSpec, parse_bot, seat_words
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
    """A bot for each seat, from a spec such as `random`, `expert` or `search:500,random`."""
    from .custom import CustomBot, is_custom

    return [
        CustomBot(word, seed)
        if is_custom(word)
        else _SeatBot(seed, parse_bot(word, game.rules), game)
        for word in seat_words(spec, game.players)
    ]


class _SeatBot:
    def __init__(self, seed: int, spec: BotSpec, game: Game) -> None:
        self.name = spec.name
        self._seed = seed
        self._code = spec.code
        self._count = DecisionCount()
        self._recipe = Thinking()
        if spec.kind == "expert":
            from .training.experts import expert_for

            self._recipe = Thinking(expert_for(game, spec.length, spec.member or 1))

    def choose(self, state: State) -> Move:
        seat, decided = state.to_move, self._count.before(state)
        moves = state.legal_moves()
        if not self._code or len(moves) == 1:
            return moves[pick(stream_at(wrap(self._seed), seat, decided), len(moves))]
        with running(state, self._recipe) as runner:
            code = runner.call("think", self._code, wrap(self._seed), decided)
        return next(move for move in moves if move.code == code)
