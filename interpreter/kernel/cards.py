"""Moving cards between zones. Callers have made sure that the cards are there."""

from ..core.bits import lowest_bit, shift_left
from ..core.layout import BOX
from .events import note_card
from .evidence import forget_evidence
from .kept import follow_card, follow_to_box, follow_zone
from .knowledge import drop_checkpoint, track_card, track_zone
from .machine import Machine, clear_words
from .zones import copies_in


def add_copies(g: Machine, zone: int, face: int, copies: int) -> None:
    """A pile's order is the caller's business."""
    at = g.zone_at[zone]
    g.state[at] += copies
    g.state[at + g.counts_offset[zone] + face] += copies
    g.state[at + 1 + (face >> 6)] |= shift_left(1, face)


def take_copy(g: Machine, zone: int, face: int, position: int) -> None:
    at = g.zone_at[zone]
    size = g.state[at] - 1
    g.state[at] = size
    count_at = at + g.counts_offset[zone] + face
    left = g.state[count_at] - 1
    g.state[count_at] = left
    g.state[at + 1 + (face >> 6)] ^= shift_left(1 if left == 0 else 0, face)
    if g.zone_is_pile[zone]:
        order = at + g.order_offset[zone]
        if position < 0:
            position = size
            while g.state[order + position] != face:
                position -= 1
        for i in range(position, size):
            g.state[order + i] = g.state[order + i + 1]
        # Nothing is left behind, so that equal positions are equal blocks.
        g.state[order + size] = 0


def _insert(g: Machine, zone: int, face: int, position: int) -> None:
    if g.zone_is_pile[zone]:
        at = g.zone_at[zone]
        order = at + g.order_offset[zone]
        i = g.state[at]
        while i > position:
            g.state[order + i] = g.state[order + i - 1]
            i -= 1
        g.state[order + position] = face
    add_copies(g, zone, face, 1)


def move_card(
    g: Machine, face: int, source: int, position: int, target: int, under: int, shown: int, own: int
) -> None:
    """Move the card at a position, or with none the topmost copy.

    `shown` is an added audience, and `own` the handle of a kept name for the card, or 0.
    """
    if g.tracking:
        track_card(g, face, source, position, target, under, shown)
    if g.narrating:
        note_card(g, face)
    if g.kept_size:
        follow_card(g, face, source, position, target, under, shown, own)
    take_copy(g, source, face, position)
    _insert(g, target, face, 0 if under else g.state[g.zone_at[target]])


def _pour(g: Machine, face: int, target: int, position: int) -> None:
    if g.narrating:
        note_card(g, face)
    _insert(g, target, face, position)


def move_zone(g: Machine, source: int, target: int, under: int, shown: int) -> None:
    """Move every card. A pile keeps its order, and other zones go in the order of the tables."""
    at = g.zone_at[source]
    if source == target or g.state[at] == 0:
        return
    if g.tracking:
        track_zone(g, source, target, under, shown)
    if g.kept_size:
        follow_zone(g, source, target, under)
    counts = at + g.counts_offset[source]
    position = 0 if under else g.state[g.zone_at[target]]
    if g.zone_is_pile[source]:
        order = at + g.order_offset[source]
        for i in range(g.state[at]):
            face = g.state[order + i]
            g.state[order + i] = 0
            g.state[counts + face] = 0
            _pour(g, face, target, position + i)
    for word in range(g.face_words):
        present = 0 if g.zone_is_pile[source] else g.state[at + 1 + word]
        g.state[at + 1 + word] = 0
        while present:
            face = word * 64 + lowest_bit(present)
            present ^= shift_left(1, face)
            for _ in range(g.state[counts + face]):
                _pour(g, face, target, position)
                position += 1
            g.state[counts + face] = 0
    g.state[at] = 0


def gather(g: Machine) -> None:
    """Put every card back in the box."""
    for zone in range(g.zones):
        at = g.zone_at[zone]
        if g.state[at]:
            cards_in_order = g.state[at] if g.zone_is_pile[zone] else 0
            clear_words(g.state, at, g.order_offset[zone] + cards_in_order)
    for face in range(g.faces):
        if g.copies[face]:
            add_copies(g, BOX, face, g.copies[face])
    if g.kept_size:
        follow_to_box(g)
    if g.tracking:
        drop_checkpoint(g)
        forget_evidence(g)
        clear_words(g.state, g.knowledge_at, (g.seats + 1) * g.knowledge_size)


def face_lacking(g: Machine, zone: int) -> int:
    """The first face of which more were picked than the zone holds, or -1."""
    for face in range(g.faces):
        if g.picked[face] > copies_in(g, zone, face):
            return face
    return -1
