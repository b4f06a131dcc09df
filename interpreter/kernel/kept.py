"""Cards and lists that rules keep under names, on a stack in the block.

A number is kept as it is. A card is kept as an *entry*: one word that holds its face and either
where it lies, or the *handle* of another entry that does. A handle is an entry's index plus 1.
Whenever cards move, the entries of those cards are brought up to date.

Most games keep nothing here: lowering uses it only for a name that outlives a move of cards.
"""

from ..core.layout import BOX, KEPT_TOP, NONE, UNPLACED
from .machine import Machine, clear_words
from .zones import counts_at, order_at, sees, size_of, topmost

FACE_SHIFT = 40  # An entry is above any number, so the two can share the stack.
_ALIAS = 1 << 39
_ZONE_SHIFT = 16


def entry(face: int, zone: int, position: int, handle: int) -> int:
    """With a handle, it stands for the same card as that one."""
    place = _ALIAS | handle if handle else zone << _ZONE_SHIFT | position - UNPLACED
    return face + 2 << FACE_SHIFT | place


def face_of(word: int) -> int:
    return (word >> FACE_SHIFT) - 2


def zone_in(word: int) -> int:
    return (word & _ALIAS - 1) >> _ZONE_SHIFT


def position_in(word: int) -> int:
    return (word & (1 << _ZONE_SHIFT) - 1) + UNPLACED


def clear_scratch(g: Machine, start: int, count: int) -> None:
    clear_words(g.scratch, start, count)


def word_at(g: Machine, index: int) -> int:
    return g.state[g.kept_at + index]


def alias_in(word: int) -> int:
    """The handle of the entry that says where the card lies, or 0 if this one does."""
    return word & _ALIAS - 1 if word & _ALIAS else 0


def position_of(g: Machine, word: int) -> int:
    """In a resampled world, another card may lie where this one did."""
    position = position_in(word)
    if position < 0:
        return position
    if position >= size_of(g, zone_in(word)):
        return NONE
    return position if g.state[order_at(g, zone_in(word)) + position] == face_of(word) else NONE


def push(g: Machine, word: int) -> bool:
    """Returns whether there was room."""
    index = g.state[KEPT_TOP]
    if index >= g.kept_size:
        return False
    g.state[g.kept_at + index] = word
    g.state[KEPT_TOP] = index + 1
    return True


def release(g: Machine, top: int) -> None:
    """Nothing is left behind, so that equal positions are equal blocks."""
    if top < g.state[KEPT_TOP]:
        clear_words(g.state, g.kept_at + top, g.state[KEPT_TOP] - top)
        g.state[KEPT_TOP] = top


def sort(g: Machine, start: int, count: int, shift: int) -> None:
    """Part of the scratch array, by each word's high bits. Equals stay in their order."""
    for done in range(1, count):
        word = g.scratch[start + done]
        at = start + done
        while at > start and g.scratch[at - 1] >> shift > word >> shift:
            g.scratch[at] = g.scratch[at - 1]
            at -= 1
        g.scratch[at] = word


def sort_by_zone(g: Machine, first: int, count: int, start: int) -> None:
    """Write the indexes of some kept cards to the scratch array, one zone after another."""
    for i in range(count):
        word = word_at(g, first + i)
        if alias_in(word):
            word = word_at(g, alias_in(word) - 1)
        g.scratch[start + i] = zone_in(word) << FACE_SHIFT | first + i
    sort(g, start, count, FACE_SHIFT)
    for i in range(count):
        g.scratch[start + i] &= _ALIAS - 1


def _lies_somewhere(word: int) -> bool:
    return word >> FACE_SHIFT > 1 and not word & _ALIAS and position_in(word) != UNPLACED


def _put(g: Machine, index: int, zone: int, position: int) -> None:
    g.state[g.kept_at + index] = entry(face_of(word_at(g, index)), zone, position, 0)


def forget_positions(g: Machine, pile: int) -> None:
    for index in range(g.state[KEPT_TOP]):
        if _lies_somewhere(word_at(g, index)) and zone_in(word_at(g, index)) == pile:
            _put(g, index, pile, NONE)


def follow_card(
    g: Machine, face: int, source: int, position: int, target: int, under: int, shown: int, own: int
) -> None:
    """One card is about to move. `own` is the handle of the name that it is moved by, or 0."""
    onlooker = g.seats
    if g.zone_is_pile[source] and position < 0:
        if sees(g, onlooker, source):
            position = topmost(g, source, face)
        else:
            forget_positions(g, source)
    is_seen = (shown >> onlooker) & 1 or sees(g, onlooker, source) or sees(g, onlooker, target)
    is_last = is_seen and g.state[counts_at(g, source) + face] == 1
    landing = NONE
    if g.zone_is_pile[target]:
        landing = 0 if under else size_of(g, target) - (source == target)
    for index in range(g.state[KEPT_TOP]):
        word = word_at(g, index)
        if index + 1 == own:
            _put(g, index, target, landing)
        elif _lies_somewhere(word):
            at = position_in(word)
            is_here = zone_in(word) == source
            if is_here and ((at >= 0 and at == position) or (is_last and face_of(word) == face)):
                _put(g, index, target, landing)
            elif at >= 0:
                at -= is_here and at > position
                _put(g, index, zone_in(word), at + (under and zone_in(word) == target))


def follow_zone(g: Machine, source: int, target: int, under: int) -> None:
    """A whole zone is about to join another."""
    for index in range(g.state[KEPT_TOP]):
        word = word_at(g, index)
        at = position_in(word)
        if _lies_somewhere(word) and zone_in(word) == source:
            below = 0 if under else size_of(g, target)
            _put(g, index, target, at + below if at >= 0 and g.zone_is_pile[target] else NONE)
        elif _lies_somewhere(word) and zone_in(word) == target and under and at >= 0:
            _put(g, index, target, at + size_of(g, source))


def follow_to_box(g: Machine) -> None:
    for index in range(g.state[KEPT_TOP]):
        if _lies_somewhere(word_at(g, index)):
            _put(g, index, BOX, NONE)
