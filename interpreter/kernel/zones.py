"""Where a zone's parts are in the block, and who sees it."""

from ..core.bits import shift_right
from .machine import Machine


def size_of(g: Machine, zone: int) -> int:
    return g.state[g.zone_at[zone]]


def counts_at(g: Machine, zone: int) -> int:
    """Add a face to this for the address of its count, if the zone has room for that face."""
    return g.zone_at[zone] + g.counts_offset[zone]


def order_at(g: Machine, pile: int) -> int:
    """The address of a pile's bottom card."""
    return g.zone_at[pile] + g.order_offset[pile]


def has_room_for(g: Machine, zone: int, face: int) -> bool:
    return g.first_face[zone] <= face < g.last_face[zone]


def copies_in(g: Machine, zone: int, face: int) -> int:
    is_there = shift_right(g.state[g.zone_at[zone] + 1 + (face >> 6)], face) & 1
    return g.state[counts_at(g, zone) + face] if is_there else 0


def topmost(g: Machine, pile: int, face: int) -> int:
    """The position of the highest copy of a face, which must be there."""
    position = size_of(g, pile) - 1
    while g.state[order_at(g, pile) + position] != face:
        position -= 1
    return position


def sees(g: Machine, viewer: int, zone: int) -> int:
    return (g.zone_audience[zone] >> viewer) & 1
