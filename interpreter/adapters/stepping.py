"""An environment's functions, in the kernel's subset of Python.

A call into the module costs more than a move does, so each also emits the next mover's view.
"""

from ..bots.mind import Mind
from ..bots.search import start_game
from ..kernel.machine import TO_MOVE
from ..kernel.view import view


def look(g: Mind, viewer: int) -> int:
    g.emitted[0] = 0
    view(g, viewer)
    return 0


def _pause(g: Mind, count: int) -> int:
    look(g, max(g.state[TO_MOVE], 0))
    return count


def begin(g: Mind, seed: int) -> int:
    """Returns how many moves are on offer, as `step` does."""
    return _pause(g, start_game(g, seed))


def step(g: Mind, code: int) -> int:
    return _pause(g, g.advance(code))


def score(g: Mind, seat: int) -> int:
    return g.score(seat)
