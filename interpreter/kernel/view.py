"""All that one viewer may know of a position, as integers for a host to put names to."""

from ..core.bits import shift_right
from ..core.layout import DIRECTION, ENDING, OUT, ROUND, TO_MOVE, WINNERS
from .knowledge import fewest_at, most_at, pins_at
from .machine import Machine
from .picks import emit_picked
from .zones import counts_at, order_at, sees, size_of


def _emit_counts(g: Machine, zone: int, at: int) -> None:
    total = 0
    for face in range(g.first_face[zone], g.last_face[zone]):
        total += g.state[at + face]
    g.emit(total)
    for face in range(g.first_face[zone], g.last_face[zone]):
        for _ in range(g.state[at + face]):
            g.emit(face)


def _emit_possible(g: Machine, viewer: int, zone: int, visible: int) -> None:
    """Of a zone that is in sight, these are the faces that the onlooker cannot rule out."""
    most = most_at(g, g.seats if visible else viewer, zone)
    total = 0
    for face in range(g.first_face[zone], g.last_face[zone]):
        total += g.state[most + face] > 0
    g.emit(total)
    for face in range(g.first_face[zone], g.last_face[zone]):
        if g.state[most + face]:
            g.emit(face)


def _emit_zone(g: Machine, viewer: int, zone: int) -> None:
    size = size_of(g, zone)
    visible = viewer > g.seats or sees(g, viewer, zone) == 1
    g.emit(size)
    if g.zone_is_pile[zone]:
        for i in range(size):
            if visible:
                g.emit(g.state[order_at(g, zone) + size - 1 - i])
            else:
                g.emit(g.state[pins_at(g, viewer, zone) + size - 1 - i] - 1)
    if not visible:
        _emit_counts(g, zone, fewest_at(g, viewer, zone))
    elif g.zone_is_pile[zone]:
        g.emit(0)
    else:
        _emit_counts(g, zone, counts_at(g, zone))
    if g.zone_is_clued[zone]:
        _emit_possible(g, viewer, zone, visible)


def view(g: Machine, viewer: int) -> None:
    """Emit a viewer's picture of the position. The viewer `seats + 1` is the narrator.

    In order: the seat to move, ending, winners, round, direction and seats that are out; whether
    scores are shown, and if so each seat's; for each zone its size, for a pile each face from the
    top (-1 if unknown), the number and faces of the other cards known to be there, and if it is
    clued those of the faces that may be; for each value whether it is known, and if so the value;
    in a game with picks, what `emit_picked` does; for each cell its layer, or -1.
    """
    g.emit(g.state[TO_MOVE])
    g.emit(g.state[ENDING])
    g.emit(g.state[WINNERS])
    g.emit(g.state[ROUND])
    g.emit(g.state[DIRECTION])
    g.emit(g.state[OUT])
    g.emit(g.score_is_public)
    for seat in range(g.seats if g.score_is_public else 0):
        g.emit(g.score(seat))
    for zone in range(g.zones):
        _emit_zone(g, viewer, zone)
    for value in range(g.values):
        at = g.value_at[value]
        known = (g.state[at + 1] >> viewer) & 1 if g.value_is_secret[value] else 1
        g.emit(known)
        if known:
            g.emit(g.state[at])
    if g.picks_size:
        emit_picked(g, viewer > g.seats or viewer == g.state[TO_MOVE])
    for cell in range(g.cells):
        found = -1
        for layer in range(g.layers):
            if shift_right(g.state[g.board_at + layer * g.cell_words + (cell >> 6)], cell) & 1:
                found = layer
        g.emit(found)
