"""An environment's functions, in the kernel's subset of Python.

A call into the module costs more than a move does, so each also emits the next mover's view.
"""

from ..bots.choosing import start_game
from ..bots.search_state import SearchState
from ..core.layout import TO_MOVE
from ..kernel.view import view


def look(g: SearchState, viewer: int) -> int:
    g.emitted[0] = 0
    view(g, viewer)
    return 0


def _pause(g: SearchState, count: int) -> int:
    look(g, max(g.state[TO_MOVE], 0))
    return count


def begin(g: SearchState, seed: int) -> int:
    """Returns how many moves are on offer, as `step` does."""
    return _pause(g, start_game(g, seed))


def step(g: SearchState, code: int) -> int:
    return _pause(g, g.advance(code))


def score(g: SearchState, seat: int) -> int:
    return g.score(seat)
