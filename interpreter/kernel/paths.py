"""Paths along the links of a map. The scratch array holds a row for each link, from `start`."""

from .machine import Machine, clear_words

# A row.
ONE_END = 0
OTHER_END = 1
LENGTH = 2
CAME_BY = 3  # While a path uses the link: 1 more than the row before it, or FIRST. Otherwise 0.
ROW = 4

FIRST = -1
MOST_STEPS = 5_000_000


def mark_linked(g: Machine, start: int, end: int, place: int, marks: int, places: int) -> None:
    """Set a flag, from `marks`, for each place that the links lead to from one."""
    clear_words(g.scratch, marks, places)
    g.scratch[marks + place] = 1
    has_spread = 1
    while has_spread:
        has_spread = 0
        row = start
        while row < end:
            one = marks + g.scratch[row + ONE_END]
            other = marks + g.scratch[row + OTHER_END]
            if g.scratch[one] != g.scratch[other]:
                g.scratch[one] = 1
                g.scratch[other] = 1
                has_spread = 1
            row += ROW


def _far_end(g: Machine, row: int, place: int) -> int:
    return g.scratch[row + ONE_END] + g.scratch[row + OTHER_END] - place


def longest_path(g: Machine, start: int, end: int, places: int) -> int:
    """A depth-first search from every place. Returns -1 if that takes too long."""
    longest = 0
    steps = 0
    for origin in range(places):
        place = origin
        length = 0
        last = FIRST
        row = start
        while row < end or last != FIRST:
            steps += 1
            if steps > MOST_STEPS:
                return -1
            if row >= end:  # Go back over the last link, and try those after it.
                row = last
                last = FIRST if g.scratch[row + CAME_BY] == FIRST else g.scratch[row + CAME_BY] - 1
                g.scratch[row + CAME_BY] = 0
                place = _far_end(g, row, place)
                length -= g.scratch[row + LENGTH]
                row += ROW
            elif g.scratch[row + CAME_BY] == 0 and (
                g.scratch[row + ONE_END] == place or g.scratch[row + OTHER_END] == place
            ):
                g.scratch[row + CAME_BY] = FIRST if last == FIRST else last + 1
                last = row
                place = _far_end(g, row, place)
                length += g.scratch[row + LENGTH]
                longest = max(longest, length)
                row = start
            else:
                row += ROW
    return longest
