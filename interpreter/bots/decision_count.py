"""How many decisions a seat has made, which is where its random stream has got to."""

from __future__ import annotations

from collections import Counter

from ...grammar.base.diagnostics import UsageError
from ..api.state import Played, State


class DecisionCount:
    """A long game's history is read only once, unless a move is taken back."""

    def __init__(self) -> None:
        self._read = 0
        self._last: object = None
        self._by_seat: Counter[int] = Counter()

    def before(self, state: State) -> int:
        """The earlier decisions of the seat that must now make one."""
        if state.is_over:
            raise UsageError("The game is over, so there is no move to choose.")
        history = state.history
        if not 0 < self._read <= len(history) or history[self._read - 1] is not self._last:
            self._read, self._by_seat = 0, Counter()
        self._by_seat.update(s.seat for s in history[self._read :] if isinstance(s, Played))
        self._read, self._last = len(history), history[-1] if history else None
        return self._by_seat[state.to_move]
