"""What each viewer knows of the zones that they cannot see.

Knowledge is about faces, never copies, and changes only by what the viewer saw. It always allows
the true world. Each function is called before the cards themselves move.
"""

from ..core.bits import shift_right
from ..core.layout import RESUME
from .evidence import ARRIVED, LEFT, forget_evidence, note_passage, spoil_zone
from .machine import Machine, clear_words, copy_words
from .zones import counts_at, has_room_for, order_at, sees, size_of


def known_at(g: Machine, viewer: int, zone: int) -> int:
    """Where a viewer's knowledge of a zone starts."""
    return g.knowledge_at + viewer * g.knowledge_size + g.zone_knowledge[zone]


def fewest_at(g: Machine, viewer: int, zone: int) -> int:
    """Add a face to this for the address of the fewest copies that there can be."""
    return known_at(g, viewer, zone) - g.first_face[zone]


def most_at(g: Machine, viewer: int, zone: int) -> int:
    return fewest_at(g, viewer, zone) + g.last_face[zone] - g.first_face[zone]


def pins_at(g: Machine, viewer: int, pile: int) -> int:
    """A pin is a card whose position is known."""
    return most_at(g, viewer, pile) + g.last_face[pile]


def forget_zone(g: Machine, viewer: int, zone: int) -> None:
    clear_words(g.state, known_at(g, viewer, zone), g.zone_knowledge_size[zone])


def take_checkpoint(g: Machine, seat: int, resume: int) -> None:
    """Remember the position before a choice that the other seats will not hear of."""
    if g.state[g.checkpoint_at] != seat + 1:
        g.state[g.checkpoint_at] = seat + 1
        copy_words(g.state, g.checkpoint_at + 1, g.state, 0, g.rules_size)
        g.state[g.checkpoint_at + 1 + RESUME] = resume


def drop_checkpoint(g: Machine) -> None:
    """Something has happened that everyone knows of."""
    if g.checkpoint_at and g.state[g.checkpoint_at]:
        clear_words(g.state, g.checkpoint_at, g.rules_size + 1)


def drop_others_checkpoint(g: Machine, seat: int) -> None:
    """A seat is openly asked to decide, which may be what its own private choice hides behind."""
    if g.state[g.checkpoint_at] != seat + 1:
        drop_checkpoint(g)


def _add_loose(g: Machine, viewer: int, zone: int, face: int) -> None:
    """One more copy is known to be somewhere in the zone."""
    g.state[fewest_at(g, viewer, zone) + face] += 1
    g.state[most_at(g, viewer, zone) + face] += 1


def _remove_loose(g: Machine, viewer: int, zone: int, face: int) -> None:
    fewest = fewest_at(g, viewer, zone) + face
    g.state[fewest] = max(0, g.state[fewest] - 1)
    g.state[most_at(g, viewer, zone) + face] -= 1


def _unpin(g: Machine, viewer: int, zone: int) -> None:
    """Forget positions, and keep the faces."""
    if g.zone_is_pile[zone]:
        pins = pins_at(g, viewer, zone)
        for position in range(size_of(g, zone)):
            if g.state[pins + position]:
                _add_loose(g, viewer, zone, g.state[pins + position] - 1)
                g.state[pins + position] = 0


def forget_order(g: Machine, pile: int) -> None:
    drop_checkpoint(g)
    spoil_zone(g, pile)
    for viewer in range(g.seats + 1):
        if not sees(g, viewer, pile):
            _unpin(g, viewer, pile)


def _tighten(g: Machine, viewer: int, zone: int, size: int) -> None:
    """No face can have more copies than there is room for."""
    fewest = fewest_at(g, viewer, zone)
    most = most_at(g, viewer, zone)
    room = size
    for face in range(g.first_face[zone], g.last_face[zone]):
        room -= g.state[fewest + face]
    if g.zone_is_pile[zone]:
        pins = pins_at(g, viewer, zone)
        for position in range(size):
            room -= g.state[pins + position] != 0
    for face in range(g.first_face[zone], g.last_face[zone]):
        g.state[most + face] = min(g.state[most + face], g.state[fewest + face] + room)


def _arrive(g: Machine, viewer: int, zone: int, position: int, size: int, face: int) -> None:
    """A card joins `size` others. `face` is -1 if the viewer does not know it."""
    if g.zone_is_pile[zone]:
        pins = pins_at(g, viewer, zone)
        copy_words(g.state, pins + position + 1, g.state, pins + position, size - position)
        g.state[pins + position] = face + 1
    elif face >= 0:
        _add_loose(g, viewer, zone, face)


def _only_face(g: Machine, viewer: int, zone: int) -> int:
    """The one face that a zone's cards of unknown position can have, or -1 if there are several."""
    most = most_at(g, viewer, zone)
    only = -1
    for face in range(g.first_face[zone], g.last_face[zone]):
        if g.state[most + face]:
            if only >= 0:
                return -1
            only = face
    return only


def _leave_unseen(g: Machine, viewer: int, source: int, target: int) -> None:
    """Any face that the source may hold may be the one that has gone to the target."""
    fewest = fewest_at(g, viewer, source)
    most = most_at(g, viewer, source)
    onto = most_at(g, viewer, target)
    for face in range(g.first_face[source], g.last_face[source]):
        if g.state[most + face]:
            g.state[fewest + face] = max(0, g.state[fewest + face] - 1)
            if has_room_for(g, target, face):
                g.state[onto + face] = min(g.copies[face], g.state[onto + face] + 1)


def _leave(g: Machine, viewer: int, face: int, source: int, position: int, target: int) -> int:
    """A card leaves a hidden zone. `face` is -1 if unseen. Returns it as the viewer knows it."""
    size = size_of(g, source)
    pinned = -1
    if position < 0:
        _unpin(g, viewer, source)
    else:
        pins = pins_at(g, viewer, source)
        pinned = g.state[pins + position] - 1
        copy_words(g.state, pins + position, g.state, pins + position + 1, size - 1 - position)
        g.state[pins + size - 1] = 0
    if pinned >= 0:
        return pinned
    if face < 0:
        face = _only_face(g, viewer, source)
    if face >= 0:
        _remove_loose(g, viewer, source, face)
    else:
        _leave_unseen(g, viewer, source, target)
    if source != target or face >= 0:
        _tighten(g, viewer, source, size - 1)
    return face


def track_card(
    g: Machine, face: int, source: int, position: int, target: int, under: int, shown: int
) -> None:
    """One card moves. `position` is -1 unless everyone sees where in a pile it comes from."""
    drop_checkpoint(g)
    audience = shown | g.zone_audience[source] | g.zone_audience[target]
    note_passage(g, LEFT, source, face, audience)
    note_passage(g, ARRIVED, target, face, audience)
    size = g.state[g.zone_at[target]] - (1 if source == target else 0)
    for viewer in range(g.seats + 1):
        known = face if (audience >> viewer) & 1 else -1
        if not sees(g, viewer, source):
            known = _leave(g, viewer, known, source, position, target)
        if not sees(g, viewer, target):
            _arrive(g, viewer, target, 0 if under else size, size, known)


def track_zone(g: Machine, source: int, target: int, under: int, shown: int) -> None:
    """A whole zone joins another, so its bounds carry over without loosening."""
    drop_checkpoint(g)
    spoil_zone(g, source)
    spoil_zone(g, target)
    for viewer in range(g.seats + 1):
        if not sees(g, viewer, target):
            is_seen = ((shown | g.zone_audience[source]) >> viewer) & 1
            _join(g, viewer, source, target, under, is_seen)
        forget_zone(g, viewer, source)


def _join(g: Machine, viewer: int, source: int, target: int, under: int, is_seen: int) -> None:
    size = size_of(g, target)
    for i in range(size_of(g, source)):
        face = -1
        if g.zone_is_pile[source] and is_seen:
            face = g.state[order_at(g, source) + i]
        elif g.zone_is_pile[source]:
            face = g.state[pins_at(g, viewer, source) + i] - 1
        _arrive(g, viewer, target, i if under else size + i, size + i, face)
    if g.zone_is_pile[source] and is_seen:
        return
    fewest = counts_at(g, source) if is_seen else fewest_at(g, viewer, source)
    most = counts_at(g, source) if is_seen else most_at(g, viewer, source)
    for face in range(g.first_face[source], g.last_face[source]):
        g.state[fewest_at(g, viewer, target) + face] += g.state[fewest + face]
        onto = most_at(g, viewer, target) + face
        g.state[onto] = min(g.copies[face], g.state[onto] + g.state[most + face])


def show_zone(g: Machine, zone: int, audience: int) -> None:
    drop_checkpoint(g)
    for viewer in range(g.seats + 1):
        if (audience >> viewer) & 1 and not sees(g, viewer, zone):
            forget_zone(g, viewer, zone)
            if g.zone_is_pile[zone]:
                for i in range(size_of(g, zone)):
                    g.state[pins_at(g, viewer, zone) + i] = g.state[order_at(g, zone) + i] + 1
            else:
                for face in range(g.first_face[zone], g.last_face[zone]):
                    copies = g.state[counts_at(g, zone) + face]
                    g.state[fewest_at(g, viewer, zone) + face] = copies
                    g.state[most_at(g, viewer, zone) + face] = copies


def show_copies(
    g: Machine, face: int, copies: int, zone: int, position: int, audience: int
) -> None:
    """The audience sees one card at a position of a pile, or some copies somewhere in a zone."""
    drop_checkpoint(g)
    size = size_of(g, zone)
    for viewer in range(g.seats + 1):
        if not (audience >> viewer) & 1 or sees(g, viewer, zone):
            continue
        fewest = fewest_at(g, viewer, zone)
        pins = pins_at(g, viewer, zone)
        if position < 0:
            unpinned = copies
            for i in range(size if g.zone_is_pile[zone] else 0):
                if g.state[pins + i] == face + 1:
                    unpinned -= 1
            g.state[fewest + face] = max(g.state[fewest + face], unpinned)
        elif g.state[pins + position] == 0:
            g.state[pins + position] = face + 1
            _remove_loose(g, viewer, zone, face)
        _tighten(g, viewer, zone, size)


def learn_count(g: Machine, zone: int, faces_at: int, count: int, audience: int) -> None:
    """So many of a zone's cards have the faces whose bits are in the scratch array."""
    for viewer in range(g.seats + 1):
        if (audience >> viewer) & 1 and not sees(g, viewer, zone):
            most = most_at(g, viewer, zone)
            for face in range(g.first_face[zone], g.last_face[zone]):
                is_among = shift_right(g.scratch[faces_at + (face >> 6)], face) & 1
                room = count if is_among else size_of(g, zone) - count
                g.state[most + face] = min(g.state[most + face], room)


def hide_values(g: Machine, first: int, count: int) -> None:
    """One of these secret values has been set, and which one is a secret too."""
    for value in range(first, first + count):
        g.state[g.value_at[value] + 1] = g.value_audience[value]


def forget_everything(g: Machine) -> None:
    """Know only the sizes of hidden zones: for positions that were set up by hand."""
    drop_checkpoint(g)
    forget_evidence(g)
    clear_words(g.state, g.knowledge_at, (g.seats + 1) * g.knowledge_size)
    for viewer in range(g.seats + 1):
        for zone in range(g.zones):
            if not sees(g, viewer, zone):
                most = most_at(g, viewer, zone)
                for face in range(g.first_face[zone], g.last_face[zone]):
                    g.state[most + face] = min(g.copies[face], size_of(g, zone))
