"""What each viewer knows of the zones that they cannot see.

Knowledge is about faces, never copies, and changes only by what the viewer saw. It always allows
the true world. Each function is called before the cards themselves move.
"""

from ..core.layout import RESUME
from .machine import Machine, clear_words, copy_words


def sees(g: Machine, viewer: int, zone: int) -> int:
    return (g.zone_audience[zone] >> viewer) & 1


def fewest_at(g: Machine, viewer: int, zone: int) -> int:
    """Where a viewer's knowledge of a zone starts. The most copies follow, then the positions."""
    return g.knowledge_at + viewer * g.knowledge_size + g.zone_knowledge[zone]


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


def _unpin(g: Machine, viewer: int, zone: int) -> None:
    """Forget positions, and keep the faces."""
    if g.zone_is_pile[zone]:
        fewest = fewest_at(g, viewer, zone)
        pins = fewest + 2 * g.faces
        for position in range(g.state[g.zone_at[zone]]):
            face = g.state[pins + position] - 1
            if face >= 0:
                g.state[fewest + face] += 1
                g.state[fewest + g.faces + face] += 1
                g.state[pins + position] = 0


def forget_order(g: Machine, pile: int) -> None:
    drop_checkpoint(g)
    for viewer in range(g.seats + 1):
        if not sees(g, viewer, pile):
            _unpin(g, viewer, pile)


def _tighten(g: Machine, viewer: int, zone: int, size: int) -> None:
    """No face can have more copies than there is room for."""
    fewest = fewest_at(g, viewer, zone)
    room = size
    for face in range(g.faces):
        room -= g.state[fewest + face]
    if g.zone_is_pile[zone]:
        for position in range(size):
            if g.state[fewest + 2 * g.faces + position]:
                room -= 1
    for face in range(g.faces):
        if g.state[fewest + g.faces + face] > g.state[fewest + face] + room:
            g.state[fewest + g.faces + face] = g.state[fewest + face] + room


def _remove_unpinned(g: Machine, fewest: int, face: int) -> None:
    g.state[fewest + face] = max(0, g.state[fewest + face] - 1)
    g.state[fewest + g.faces + face] -= 1


def _arrive(g: Machine, viewer: int, zone: int, position: int, size: int, face: int) -> None:
    """A card joins `size` others. `face` is -1 if the viewer does not know it."""
    fewest = fewest_at(g, viewer, zone)
    if g.zone_is_pile[zone]:
        pins = fewest + 2 * g.faces
        copy_words(g.state, pins + position + 1, g.state, pins + position, size - position)
        g.state[pins + position] = face + 1
    elif face >= 0:
        g.state[fewest + face] += 1
        g.state[fewest + g.faces + face] += 1


def _only_face(g: Machine, fewest: int) -> int:
    """The one face that a zone's cards of unknown position can have, or -1 if there are several."""
    only = -1
    for face in range(g.faces):
        if g.state[fewest + g.faces + face]:
            if only >= 0:
                return -1
            only = face
    return only


def _leave(g: Machine, viewer: int, face: int, source: int, position: int, target: int) -> int:
    """A card leaves a hidden zone. `face` is -1 if unseen. Returns it as the viewer knows it."""
    fewest = fewest_at(g, viewer, source)
    size = g.state[g.zone_at[source]]
    pinned = -1
    if position < 0:
        _unpin(g, viewer, source)
    else:
        pin = fewest + 2 * g.faces + position
        pinned = g.state[pin] - 1
        copy_words(g.state, pin, g.state, pin + 1, size - 1 - position)
        g.state[fewest + 2 * g.faces + size - 1] = 0
    if pinned >= 0:
        return pinned
    if face < 0:
        face = _only_face(g, fewest)
    if face >= 0:
        _remove_unpinned(g, fewest, face)
    else:
        most = fewest_at(g, viewer, target) + g.faces
        for other in range(g.faces):
            if g.state[fewest + g.faces + other]:
                g.state[fewest + other] = max(0, g.state[fewest + other] - 1)
                g.state[most + other] = min(g.copies[other], g.state[most + other] + 1)
    if source != target or face >= 0:
        _tighten(g, viewer, source, size - 1)
    return face


def track_card(
    g: Machine, face: int, source: int, position: int, target: int, under: int, shown: int
) -> None:
    """One card moves. `position` is -1 unless everyone sees where in a pile it comes from."""
    drop_checkpoint(g)
    audience = shown | g.zone_audience[source] | g.zone_audience[target]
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
    count = g.state[g.zone_at[source]]
    size = g.state[g.zone_at[target]]
    for viewer in range(g.seats + 1):
        fewest = fewest_at(g, viewer, source)
        if not sees(g, viewer, target):
            if ((shown | g.zone_audience[source]) >> viewer) & 1:
                learn_zone(g, viewer, source)
            for i in range(count):
                pinned = g.state[fewest + 2 * g.faces + i] - 1 if g.zone_is_pile[source] else -1
                _arrive(g, viewer, target, i if under else size + i, size + i, pinned)
            onto = fewest_at(g, viewer, target)
            for face in range(g.faces):
                g.state[onto + face] += g.state[fewest + face]
                most = g.state[onto + g.faces + face] + g.state[fewest + g.faces + face]
                g.state[onto + g.faces + face] = min(g.copies[face], most)
        clear_words(g.state, fewest, 2 * g.faces + (count if g.zone_is_pile[source] else 0))


def learn_zone(g: Machine, viewer: int, zone: int) -> None:
    fewest = fewest_at(g, viewer, zone)
    at = g.zone_at[zone]
    if g.zone_is_pile[zone]:
        clear_words(g.state, fewest, 2 * g.faces)
        for position in range(g.state[at]):
            g.state[fewest + 2 * g.faces + position] = g.state[at + g.order_offset + position] + 1
    else:
        copy_words(g.state, fewest, g.state, at + g.counts_offset, g.faces)
        copy_words(g.state, fewest + g.faces, g.state, at + g.counts_offset, g.faces)


def show_zone(g: Machine, zone: int, audience: int) -> None:
    drop_checkpoint(g)
    for viewer in range(g.seats + 1):
        if (audience >> viewer) & 1 and not sees(g, viewer, zone):
            learn_zone(g, viewer, zone)


def show_copies(
    g: Machine, face: int, copies: int, zone: int, position: int, audience: int
) -> None:
    """The audience sees one card at a position of a pile, or some copies somewhere in a zone."""
    drop_checkpoint(g)
    size = g.state[g.zone_at[zone]]
    for viewer in range(g.seats + 1):
        if not (audience >> viewer) & 1 or sees(g, viewer, zone):
            continue
        fewest = fewest_at(g, viewer, zone)
        pins = fewest + 2 * g.faces
        if position < 0:
            unpinned = copies
            for i in range(size if g.zone_is_pile[zone] else 0):
                if g.state[pins + i] == face + 1:
                    unpinned -= 1
            g.state[fewest + face] = max(g.state[fewest + face], unpinned)
        elif g.state[pins + position] == 0:
            g.state[pins + position] = face + 1
            _remove_unpinned(g, fewest, face)
        _tighten(g, viewer, zone, size)


def forget_everything(g: Machine) -> None:
    """Know only the sizes of hidden zones: for positions that were set up by hand."""
    drop_checkpoint(g)
    clear_words(g.state, g.knowledge_at, (g.seats + 1) * g.knowledge_size)
    for viewer in range(g.seats + 1):
        for zone in range(g.zones):
            if not sees(g, viewer, zone):
                most = fewest_at(g, viewer, zone) + g.faces
                for face in range(g.faces):
                    g.state[most + face] = min(g.copies[face], g.state[g.zone_at[zone]])
