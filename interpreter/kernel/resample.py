"""Making up a world that one seat cannot tell from the real one.

Hidden places are filled from the seat's knowledge and the generator, and from nothing else.
"""

from ..core.bits import shift_left, wrap
from ..core.layout import DECISIONS, ENDING, RANDOM
from .chance import GAMMA, below, mix
from .evidence import keep_only_seen
from .inference import draw_value, is_unknown, reconcile
from .knowledge import drop_checkpoint, fewest_at, forget_zone, most_at, pins_at
from .machine import Halted, Machine, copy_words
from .zones import counts_at, has_room_for, order_at, sees

_TRIES = 200
_FAIR_DRAWS = 8
MOST_TESTS = 1_000_000  # for one world that a program asks for


def _shuffle_loose(g: Machine, count: int) -> None:
    for i in range(1, count):
        j = below(g, i + 1)
        face = g.loose[i]
        g.loose[i] = g.loose[j]
        g.loose[j] = face


def _count_at(g: Machine, index: int, face: int) -> int:
    return g.hidden_counts[index] + face


def _can_take(g: Machine, index: int, face: int) -> bool:
    if not has_room_for(g, g.hidden[index], face):
        return False
    return g.state[_count_at(g, index, face)] < g.state[g.hidden_most[index] + face]


def _empty_hidden(g: Machine, seat: int) -> int:
    """Leave hidden zones with only what the seat is sure of, and the rest in the pool.

    Until `_finish_zone`, a hidden zone's counts leave out the cards whose position is known.
    """
    for face in range(g.faces):
        g.pool[face] = g.copies[face]
    hidden = 0
    for zone in range(g.zones):
        size = g.state[g.zone_at[zone]]
        if size == 0:
            continue
        counts = counts_at(g, zone)
        first = g.first_face[zone]
        last = g.last_face[zone]
        if not sees(g, seat, zone):
            fewest = fewest_at(g, seat, zone)
            copy_words(g.state, counts + first, g.state, fewest + first, last - first)
            room = size
            for face in range(first, last):
                room -= g.state[counts + face]
            for position in range(size if g.zone_is_pile[zone] else 0):
                pinned = g.state[pins_at(g, seat, zone) + position]
                if pinned:
                    g.pool[pinned - 1] -= 1
                    room -= 1
            g.hidden[hidden] = zone
            g.hidden_counts[hidden] = counts
            g.hidden_most[hidden] = most_at(g, seat, zone)
            g.room[hidden] = room
            hidden += 1
        for face in range(first, last):
            g.pool[face] -= g.state[counts + face]
    return hidden


def _make_room(g: Machine, seat: int, hidden: int, face: int) -> None:
    """Place a card whose zones are all full, by passing others along the shortest chain.

    The true world fits the bounds, so there is always such a chain.
    """
    queued = 0
    for index in range(hidden):
        g.came_with[index] = -1
        if _can_take(g, index, face):
            g.came_from[index] = -1
            g.came_with[index] = face
            g.queue[queued] = index
            queued += 1
    head = 0
    while g.room[g.queue[head]] == 0:
        index = g.queue[head]
        head += 1
        fewest = fewest_at(g, seat, g.hidden[index])
        for spare in range(g.first_face[g.hidden[index]], g.last_face[g.hidden[index]]):
            if g.state[_count_at(g, index, spare)] > g.state[fewest + spare]:
                for other in range(hidden):
                    if g.came_with[other] < 0 and _can_take(g, other, spare):
                        g.came_from[other] = index
                        g.came_with[other] = spare
                        g.queue[queued] = other
                        queued += 1
    index = g.queue[head]
    g.room[index] -= 1
    while index >= 0:
        passed = g.came_with[index]
        g.state[_count_at(g, index, passed)] += 1
        index = g.came_from[index]
        if index >= 0:
            g.state[_count_at(g, index, passed)] -= 1


def _place(g: Machine, seat: int, hidden: int, face: int) -> None:
    """Put a card in any free place that may hold it, each as likely as another."""
    # Sums take the place of branches here, which chance would make unpredictable.
    places = 0
    for index in range(hidden):
        places += g.room[index] * _can_take(g, index, face)
        g.queue[index] = places
    if places == 0:
        _make_room(g, seat, hidden, face)
        return
    place = below(g, places)
    chosen = 0
    for index in range(hidden):
        chosen += g.queue[index] <= place
    g.room[chosen] -= 1
    g.state[_count_at(g, chosen, face)] += 1


def _loosen(g: Machine, count: int, face: int, copies: int) -> int:
    """Add copies to the first `count` of `loose`, and return the new count."""
    g.loose[count] = face
    for i in range(1, copies):
        g.loose[count + i] = face
    return count + copies


def _finish_zone(g: Machine, seat: int, zone: int) -> None:
    at = g.zone_at[zone]
    counts = counts_at(g, zone)
    first = g.first_face[zone]
    last = g.last_face[zone]
    if g.zone_is_pile[zone]:
        count = 0
        for face in range(first, last):
            count = _loosen(g, count, face, g.state[counts + face])
        _shuffle_loose(g, count)
        pins = pins_at(g, seat, zone)
        for position in range(g.state[at]):
            face = g.state[pins + position] - 1
            if face < 0:
                count -= 1
                face = g.loose[count]
            else:
                g.state[counts + face] += 1
            g.state[order_at(g, zone) + position] = face
    for word in range(g.face_words):
        present = 0
        for face in range(max(word * 64, first), min(word * 64 + 64, last)):
            present |= shift_left(g.state[counts + face] > 0, face)
        g.state[at + 1 + word] = present


def _draw_hidden(g: Machine, seat: int) -> None:
    hidden = _empty_hidden(g, seat)
    count = 0
    for face in range(g.faces):
        count = _loosen(g, count, face, g.pool[face])
    _shuffle_loose(g, count)
    for i in range(count):
        _place(g, seat, hidden, g.loose[i])
    for index in range(hidden):
        _finish_zone(g, seat, g.hidden[index])
    for value in range(g.values):
        if is_unknown(g, seat, value):
            draw_value(g, value)


def fill_hidden(g: Machine, seat: int, most_tests: int) -> None:
    """Redraw the cards, values and sealed moves that the seat does not know. It reads the tail.

    It tests so many facts of the evidence, at most, in looking for a world that fits them all.
    """
    # Fresh draws come first, since they are unbiased. Only the last is repaired by a search.
    for draw in range(_FAIR_DRAWS):
        _draw_hidden(g, seat)
        if most_tests == 0 or reconcile(g, seat, most_tests * (draw == _FAIR_DRAWS - 1)) == 0:
            break
    g.reseal(seat)


def resample(g: Machine, seat: int, seed: int, most_tests: int) -> int:
    """Replace the whole block, the other seats' knowledge too. Returns the moves on offer.

    The seat also knows that someone has a legal move, and that nothing has happened in public since
    the last checkpoint. Worlds that say otherwise are drawn again.
    """
    checkpoint = g.state[g.checkpoint_at] if g.checkpoint_at else 0
    asked = 0 if checkpoint == seat + 1 else checkpoint
    is_over = g.state[ENDING] != 0
    copy_words(g.spare, 0, g.state, 0, g.block_size)
    for _ in range(_TRIES - 1):
        try:
            count = _redraw(g, seat, seed, asked, most_tests)
            if (count or is_over) and (not asked or g.state[g.checkpoint_at] == asked):
                return count
        except Halted:
            pass
        seed = mix(wrap(seed + GAMMA))
        copy_words(g.state, 0, g.spare, 0, g.block_size)
    return _redraw(g, seat, seed, asked, most_tests)


def _redraw(g: Machine, seat: int, seed: int, asked: int, most_tests: int) -> int:
    if asked:
        # Whether the other seat is being asked depends on its cards, so ask again in the new world.
        copy_words(g.state, 0, g.state, g.checkpoint_at + 1, g.rules_size)
    drop_checkpoint(g)
    g.state[RANDOM] = seed
    g.state[DECISIONS] = 0  # It counts decisions that the seat never heard of.
    fill_hidden(g, seat, most_tests)
    keep_only_seen(g, seat)
    onlooker = g.knowledge_at + g.seats * g.knowledge_size
    for other in range(g.seats):
        if other != seat:
            to = g.knowledge_at + other * g.knowledge_size
            copy_words(g.state, to, g.state, onlooker, g.knowledge_size)
            for zone in range(g.zones):
                if sees(g, other, zone):
                    forget_zone(g, other, zone)
    if asked:
        return g.advance(0)
    return 0 if g.state[ENDING] else g.list_moves()
