"""Picking several things, one step at a time.

The block holds the move that has been begun, how many things have been picked, and how many of
each. While the ways of finishing are searched, the scratch array from `start` to `end` holds a row
for each different thing on offer, in order.
"""

from .machine import Machine, clear_words

# From `picks_at`. A thing's count is at COUNTS, plus the thing, less the lowest that it can be.
BEGUN = 0
PICKED = 1
COUNTS = 2

# A row.
THING = 0
LEAST = 1  # how many have been picked already
MOST = 2
TAKEN = 3  # in the way that is being tried
IS_OPEN = 4  # whether some legal way takes more than LEAST
ROW = 5


def add_picked(g: Machine, index: int) -> None:
    g.state[g.picks_at + PICKED] += 1
    g.state[g.picks_at + COUNTS + index] += 1


def forget_picked(g: Machine) -> None:
    clear_words(g.state, g.picks_at, COUNTS + g.picks_size)


def add_option(g: Machine, start: int, end: int, thing: int, copies: int, cap: int) -> int:
    """Equal things come one after another, and share a row. Returns the new end."""
    if end == start or g.scratch[end - ROW + THING] != thing:
        clear_words(g.scratch, end, ROW)
        g.scratch[end + THING] = thing
        end += ROW
    g.scratch[end - ROW + MOST] = min(cap, g.scratch[end - ROW + MOST] + copies)
    return end


def recall(g: Machine, start: int, end: int, lowest: int) -> int:
    """Start from what has been picked. Returns how many of those things are on offer."""
    size = 0
    while start < end:
        picked = g.state[g.picks_at + COUNTS + g.scratch[start + THING] - lowest]
        picked = min(picked, g.scratch[start + MOST])
        g.scratch[start + LEAST] = picked
        g.scratch[start + TAKEN] = picked
        size += picked
        start += ROW
    return size


def on_offer(g: Machine, start: int, end: int) -> int:
    total = 0
    while start < end:
        total += g.scratch[start + MOST]
        start += ROW
    return total


def most_of(g: Machine, start: int, end: int, thing: int) -> int:
    while start < end:
        if g.scratch[start + THING] == thing:
            return g.scratch[start + MOST]
        start += ROW
    return 0


def next_way(g: Machine, start: int, end: int, size: int, most: int) -> int:
    """Count on like an odometer, but never past `most` things. Returns the size, or -1 at last."""
    while start < end:
        if size < most and g.scratch[start + TAKEN] < g.scratch[start + MOST]:
            g.scratch[start + TAKEN] += 1
            return size + 1
        size -= g.scratch[start + TAKEN] - g.scratch[start + LEAST]
        g.scratch[start + TAKEN] = g.scratch[start + LEAST]
        start += ROW
    return -1


def open_way(g: Machine, start: int, end: int) -> bool:
    """The way in hand is legal. Returns whether every thing that is left is now open."""
    is_all = True
    while start < end:
        g.scratch[start + IS_OPEN] |= g.scratch[start + TAKEN] > g.scratch[start + LEAST]
        if not g.scratch[start + IS_OPEN] and g.scratch[start + LEAST] < g.scratch[start + MOST]:
            is_all = False
        start += ROW
    return is_all


def emit_picked(g: Machine, is_seen: int) -> None:
    """For a view: the move that has been begun, how many things are picked, and their indexes."""
    g.emit(g.state[g.picks_at + BEGUN] if is_seen else 0)
    g.emit(g.state[g.picks_at + PICKED] if is_seen else 0)
    for index in range(g.picks_size if is_seen else 0):
        for _ in range(g.state[g.picks_at + COUNTS + index]):
            g.emit(index)
