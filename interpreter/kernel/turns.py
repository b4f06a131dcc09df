"""Turn order: reversing, skipping and dropping out."""

from ..core.layout import DIRECTION, NEXT, NONE, OUT, SKIPPED
from .machine import Machine

SEAT_MASK = 63
_GIVEN = 64
MISSED_SHIFT = 7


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


def find_turn(g: Machine, seat: int, done: int, once: int) -> int:
    """Who would take a turn that is offered to `seat`. Nothing changes until `begin_turn`.

    `done` has a bit for each seat that has had its one turn. The answer holds the seat plus 1 (0 if
    there is nobody), `_GIVEN` if it came of `play_next`, and the seats that miss a turn on the way.
    """
    out = g.state[OUT]
    if not (out | done | g.state[SKIPPED]):  # as it is in most turns
        return _GIVEN | g.state[NEXT] + 1 if g.state[NEXT] >= 0 else seat + 1
    if not ~(out | done) & (1 << g.seats) - 1:
        return 0
    found = 0
    if g.state[NEXT] >= 0:
        seat = g.state[NEXT]
        done &= ~(1 << seat)
        found = _GIVEN
    owing = g.state[SKIPPED]
    for _ in range(2 * g.seats + 1):
        bit = 1 << seat
        if not (done | owing | out) & bit:
            return found | seat + 1
        if owing & bit & ~done:
            owing ^= bit
            found |= bit << MISSED_SHIFT
            done |= bit if once else 0
        seat = beside(g, seat, g.state[DIRECTION])
    return found


def begin_turn(g: Machine, found: int) -> None:
    """Use up the skips, and any `play_next`, that `find_turn` went through."""
    g.state[SKIPPED] &= ~(found >> MISSED_SHIFT)
    g.state[NEXT] = NONE if found & _GIVEN else g.state[NEXT]
