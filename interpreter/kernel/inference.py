"""Changing a made-up world until it agrees with the `evidence`.

It is a local search in the manner of WalkSAT (Selman, Kautz and Cohen, 1994). One broken fact is
picked, small changes are tried until that fact is better, and the change is kept if the whole is no
worse. Like `resample`, it reads nothing that the seat does not know.
"""

from ..core.bits import shift_left
from ..core.layout import NONE, RANDOM
from .cards import add_copies, take_copy
from .chance import below
from .evidence import (
    ARGUMENT,
    ARRIVED,
    ENTRY,
    FACE_BITS,
    FACT,
    KIND_BITS,
    LENGTH,
    LIVE,
    PLACES,
    SHADOW,
    SPOILT,
    WORD,
    log_at,
    place_bit,
)
from .knowledge import fewest_at, most_at, pins_at
from .machine import Machine, copy_words
from .zones import copies_in, counts_at, has_room_for, order_at, sees, size_of

# In `g.inquiry`.
TESTS = 0  # how many facts have been tested, as a measure of work
SUSPECT = 1  # the place in the log of a broken fact, picked at random
SUSPECT_PLACES = 2
SUSPECT_MISS = 3

_EVERY_FACT = -1
_BROKEN = 32  # A fact misses by this, and by a little more the further out its number is.
_NO_LIMIT = 1 << 40
_CHANGES = 48  # that are tried for one broken fact
_SETBACK_ODDS = 24  # against keeping a change that breaks one more fact


def draw_value(g: Machine, value: int) -> None:
    choices = g.value_high[value] - g.value_low[value] + 1
    choice = below(g, choices + g.value_may_be_none[value])
    g.state[g.value_at[value]] = g.value_low[value] + choice if choice < choices else NONE


def is_unknown(g: Machine, seat: int, value: int) -> bool:
    return g.value_is_secret[value] == 1 and (g.state[g.value_at[value] + 1] >> seat) & 1 == 0


def _wind_card_back(g: Machine, seat: int, at: int) -> int:
    """Returns the places that this spoils."""
    zone = g.state[at] >> KIND_BITS
    face = g.state[at + 1] & (1 << FACE_BITS) - 1
    if not (g.state[at + 1] >> FACE_BITS + seat) & 1:
        return place_bit(g, zone)
    if g.state[at] & (1 << KIND_BITS) - 1 != ARRIVED:
        add_copies(g, zone, face, 1)
    elif copies_in(g, zone, face):
        take_copy(g, zone, face, NONE)
    return 0


def _miss(g: Machine, seat: int, only: int, limit: int) -> int:
    """By how much the world misses one fact, or `_EVERY_FACT`. It gives up above the limit."""
    copy_words(g.present, 0, g.state, 0, g.rules_size)
    for i in range(len(g.watched)):
        g.state[g.watched[i]] = g.state[g.evidence_at + SHADOW + i]
    spoilt = 0
    places = 0
    total = 0
    broken = 0
    at = log_at(g) + g.state[g.evidence_at + LENGTH]
    while at > max(log_at(g), only) and total <= limit:
        at -= ENTRY
        kind = g.state[at] & (1 << KIND_BITS) - 1
        subject = g.state[at] >> KIND_BITS
        if kind == ARGUMENT:
            g.witnessed[subject] = g.state[at + 1]
        elif kind == PLACES:
            places = g.state[at + 1]
        elif kind == WORD:
            g.state[subject] = g.state[at + 1]
        elif kind == SPOILT:
            spoilt |= g.state[at + 1]
        elif kind != FACT:
            spoilt |= _wind_card_back(g, seat, at)
        elif places & spoilt == 0 and (only < 0 or only == at):
            g.inquiry[TESTS] += 1
            gap = abs(g.testify(subject) - g.state[at + 1])
            if gap:
                miss = _BROKEN + gap.bit_length()
                total += miss
                broken += 1
                if only == _EVERY_FACT and below(g, broken) == 0:
                    g.inquiry[SUSPECT] = at
                    g.inquiry[SUSPECT_PLACES] = places
                    g.inquiry[SUSPECT_MISS] = miss
    g.inquiry[TESTS] += 1
    _go_back(g, g.state[RANDOM], 0)
    return total


def _go_back(g: Machine, random: int, start: int) -> None:
    """To a world in `present`, with the generator where it is now."""
    copy_words(g.state, 0, g.present, start, g.rules_size)
    g.state[RANDOM] = random


def _list_suspects(g: Machine, seat: int, places: int) -> int:
    """List in `suspects` those of the places that the seat does not know. Returns how many."""
    count = 0
    for place in range(g.zones + g.values):
        if places & place_bit(g, place):
            if place < g.zones:
                is_open = sees(g, seat, place) == 1 or size_of(g, place) == 0
            else:
                is_open = not is_unknown(g, seat, place - g.zones)
            if not is_open:
                g.suspects[count] = place
                count += 1
    return count


def _change_value(g: Machine, value: int) -> None:
    at = g.value_at[value]
    span = g.value_high[value] - g.value_low[value]
    if span < 256 or below(g, 4) == 0:
        draw_value(g, value)
    else:  # So wide a range is crossed in strides.
        stride = shift_left(1, below(g, span.bit_length())) * (2 * below(g, 2) - 1)
        g.state[at] = max(g.value_low[value], min(g.value_high[value], g.state[at] + stride))


def _face_at(g: Machine, zone: int, position: int) -> int:
    if g.zone_is_pile[zone]:
        return g.state[order_at(g, zone) + position]
    face = g.first_face[zone]
    while position >= g.state[counts_at(g, zone) + face]:
        position -= g.state[counts_at(g, zone) + face]
        face += 1
    return face


def _may_become(g: Machine, seat: int, zone: int, old: int, new: int) -> bool:
    """Whether the seat's knowledge lets an unpinned card of a zone have another face."""
    if not has_room_for(g, zone, new):
        return False
    olds = g.state[counts_at(g, zone) + old]
    news = g.state[counts_at(g, zone) + new]
    for i in range(size_of(g, zone) if g.zone_is_pile[zone] else 0):
        olds -= g.state[pins_at(g, seat, zone) + i] == old + 1
        news -= g.state[pins_at(g, seat, zone) + i] == new + 1
    is_spare = olds > g.state[fewest_at(g, seat, zone) + old]
    return is_spare and news < g.state[most_at(g, seat, zone) + new]


def _is_pinned(g: Machine, seat: int, zone: int, position: int) -> bool:
    return g.zone_is_pile[zone] == 1 and g.state[pins_at(g, seat, zone) + position] != 0


def _repaint(g: Machine, zone: int, position: int, old: int, new: int) -> None:
    counts = counts_at(g, zone)
    g.state[counts + old] -= 1
    g.state[g.zone_at[zone] + 1 + (old >> 6)] ^= shift_left(g.state[counts + old] == 0, old)
    g.state[g.zone_at[zone]] -= 1
    add_copies(g, zone, new, 1)
    if g.zone_is_pile[zone]:
        g.state[order_at(g, zone) + position] = new


def _swap_card(g: Machine, seat: int, zone: int) -> None:
    """With any other that the seat cannot see."""
    here = below(g, size_of(g, zone))
    if g.zone_is_pile[zone] and below(g, 2):
        here = size_of(g, zone) - 1 - below(g, here // 8 + 1)  # Rules mostly look near the top.
    unseen = 0
    for each in range(g.zones):
        unseen += size_of(g, each) * (1 - sees(g, seat, each))
    there = below(g, unseen)
    other = 0
    while sees(g, seat, other) or there >= size_of(g, other):
        there -= size_of(g, other) * (1 - sees(g, seat, other))
        other += 1
    if _is_pinned(g, seat, zone, here) or _is_pinned(g, seat, other, there):
        return
    mine = _face_at(g, zone, here)
    theirs = _face_at(g, other, there)
    if zone == other or (
        _may_become(g, seat, zone, mine, theirs) and _may_become(g, seat, other, theirs, mine)
    ):
        _repaint(g, zone, here, mine, theirs)
        _repaint(g, other, there, theirs, mine)


def _change(g: Machine, seat: int, suspects: int) -> None:
    """One place, or now and then more, since some facts yield to no single change."""
    while True:
        place = g.suspects[below(g, suspects)]
        if place < g.zones:
            _swap_card(g, seat, place)
        else:
            _change_value(g, place - g.zones)
        if below(g, 3):
            return


def reconcile(g: Machine, seat: int, most_tests: int) -> int:
    """Returns 0 if the world now agrees with every fact, and more the further it is from that."""
    if g.evidence_at == 0 or g.state[g.evidence_at + LIVE] == 0:
        return 0
    most_tests += g.inquiry[TESTS]
    total = _miss(g, seat, _EVERY_FACT, _NO_LIMIT)
    while total and g.inquiry[TESTS] < most_tests:
        suspect = g.inquiry[SUSPECT]
        miss = g.inquiry[SUSPECT_MISS]
        suspects = _list_suspects(g, seat, g.inquiry[SUSPECT_PLACES])
        copy_words(g.present, g.rules_size, g.state, 0, g.rules_size)
        for left in range(_CHANGES if suspects else 0):
            _go_back(g, g.state[RANDOM], g.rules_size)
            _change(g, seat, suspects)
            # The last is kept even if it is no better, to get across a plateau.
            if _miss(g, seat, suspect, _NO_LIMIT) < miss + (left == _CHANGES - 1):
                break
        limit = total + 2 * _BROKEN * (below(g, _SETBACK_ODDS) == 0)
        found = _miss(g, seat, _EVERY_FACT, limit)
        if found > limit:
            _go_back(g, g.state[RANDOM], g.rules_size)
        else:
            total = found
    return total
