"""A log of what the rules have disclosed of hidden places, such as a total or a shot that hit.

A *fact* says what one of the game's disclosures came to, at the moment that it was made. The log
also has enough of what has happened since for a made-up world to be wound back to that moment. All
of it is about things that everyone knows have happened, so its length is no secret.

A fact is *spoilt*, for a viewer, once a place that it reads has changed out of their sight. Places
are sets of bits here, in which several may share one bit.
"""

from ..core.bits import shift_left
from .machine import Machine, clear_words, copy_words

# From `evidence_at`. Then come the `watched` words as they were at the latest fact, and the log.
LENGTH = 0  # of the log, in words
LIVE = 1  # the places that its unspoilt facts may read
SHADOW = 2

# An entry is a kind with a subject above it, and then a value.
ENTRY = 2
KIND_BITS = 3
FACT = 1  # a disclosure's number, and its result. Its PLACES and ARGUMENTs follow it.
PLACES = 2
ARGUMENT = 3  # which, and its value
WORD = 4  # an address, and what it held at the fact before
SPOILT = 5  # the value is places
ARRIVED = 6  # a zone, and a face with who saw it above that
LEFT = 7
FACE_BITS = 24
PLACE_BITS = 63


def place_bit(g: Machine, place: int) -> int:
    """Zones are numbered first, and then values."""
    return shift_left(1, place % PLACE_BITS)


def log_at(g: Machine) -> int:
    return g.evidence_at + SHADOW + len(g.watched)


def forget_evidence(g: Machine) -> None:
    if g.evidence_at and g.state[g.evidence_at + LIVE]:
        clear_words(g.state, g.evidence_at, log_at(g) - g.evidence_at + g.state[g.evidence_at])


def append(g: Machine, kind: int, subject: int, value: int) -> None:
    """A full log loses its older half."""
    length = g.state[g.evidence_at + LENGTH]
    if length == g.evidence_size:
        length = g.evidence_size // 2
        copy_words(g.state, log_at(g), g.state, log_at(g) + length, length)
        clear_words(g.state, log_at(g) + length, length)
    g.state[log_at(g) + length] = subject << KIND_BITS | kind
    g.state[log_at(g) + length + 1] = value
    g.state[g.evidence_at + LENGTH] = length + ENTRY


def note_fact(g: Machine, disclosure: int, result: int, places: int) -> None:
    shadow = g.evidence_at + SHADOW
    for i in range(len(g.watched)):
        if g.state[shadow + i] != g.state[g.watched[i]]:
            if g.state[g.evidence_at + LIVE]:
                append(g, WORD, g.watched[i], g.state[shadow + i])
            g.state[shadow + i] = g.state[g.watched[i]]
    append(g, FACT, disclosure, result)
    append(g, PLACES, 0, places)
    g.state[g.evidence_at + LIVE] |= places


def keep_only_seen(g: Machine, seat: int) -> None:
    """For a made-up world: a card's passage is now known to this seat alone, to all, or to none."""
    for i in range(0, g.state[g.evidence_at + LENGTH] if g.evidence_at else 0, ENTRY):
        at = log_at(g) + i
        audience = g.state[at + 1] >> FACE_BITS
        if g.state[at] & (1 << KIND_BITS) - 1 >= ARRIVED and not (audience >> g.seats) & 1:
            face = g.state[at + 1] & (1 << FACE_BITS) - 1
            g.state[at + 1] = (1 << FACE_BITS + seat | face) * ((audience >> seat) & 1)


def spoil(g: Machine, places: int) -> None:
    if g.evidence_at == 0 or g.state[g.evidence_at + LIVE] & places == 0:
        return
    if g.state[g.evidence_at + LIVE] & ~places:
        g.state[g.evidence_at + LIVE] &= ~places
        append(g, SPOILT, 0, places)
    else:
        forget_evidence(g)


def spoil_zone(g: Machine, zone: int) -> None:
    if g.evidence_at and g.zone_knowledge_size[zone]:
        spoil(g, place_bit(g, zone))


def note_passage(g: Machine, kind: int, zone: int, face: int, audience: int) -> None:
    """A card has `ARRIVED` in a zone, or `LEFT` it."""
    if g.evidence_at == 0 or g.zone_knowledge_size[zone] == 0:
        return
    if g.zone_is_pile[zone]:
        spoil(g, place_bit(g, zone))
    elif g.state[g.evidence_at + LIVE] & place_bit(g, zone):
        append(g, kind, zone, audience << FACE_BITS | face)
