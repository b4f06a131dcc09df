"""Turn order: reversing, skipping and dropping out."""

from ..core.layout import DIRECTION, NEXT, NONE, OUT, SKIPPED
from .machine import Machine


def beside(g: Machine, seat: int, step: int) -> int:
    """The nearest seat still in, going round by `step`: `seat` itself last, and -1 if none is."""
    for _ in range(g.seats):
        seat += step
        if seat == g.seats:
            seat = 0
        elif seat < 0:
            seat = g.seats - 1
        if not (g.state[OUT] >> seat) & 1:
            return seat
    return NONE


def first_turn(g: Machine, seat: int) -> int:
    """Who takes a turn that is offered to `seat`. Skips are used up on the way."""
    while seat >= 0 and ((g.state[OUT] | g.state[SKIPPED]) >> seat) & 1:
        g.state[SKIPPED] &= ~(1 << seat)
        seat = beside(g, seat, g.state[DIRECTION])
    return seat


def next_turn(g: Machine, seat: int) -> int:
    """Who is offered the turn after `seat`'s."""
    given = g.state[NEXT]
    if given >= 0:
        g.state[NEXT] = NONE
        return given
    return beside(g, seat, g.state[DIRECTION])
