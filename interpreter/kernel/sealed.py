"""The moves that have been chosen in an `everyone at once`, and are still to be made.

Each such statement has a place for each seat. That holds the move's code plus 1, or 0; and then,
in a game with picks, a copy of what `kernel.picks` keeps.
"""

from ..core.program import ACTION_BITS
from .machine import Machine, clear_words, copy_words
from .picks import COUNTS

NO_MOVE = 1 << ACTION_BITS  # Declining has no arguments, so no move has this code.


def _picks_width(g: Machine) -> int:
    return COUNTS + g.picks_size if g.picks_size else 0


def _place(g: Machine, at: int, seat: int) -> int:
    return at + seat * (1 + _picks_width(g))


def drop_picked(g: Machine) -> None:
    clear_words(g.state, g.picks_at, _picks_width(g))


def seal(g: Machine, at: int, seat: int, code: int) -> None:
    place = _place(g, at, seat)
    g.state[place] = code + 1
    copy_words(g.state, place + 1, g.state, g.picks_at, _picks_width(g))
    drop_picked(g)


def ask_again(g: Machine) -> None:
    """Have the seats that have already chosen choose again, after those that have not."""
    if g.ask_again_at:
        g.state[g.ask_again_at] = (1 << g.seats) - 1


def note_asked(g: Machine, seat: int) -> None:
    g.state[g.ask_again_at] &= ~(1 << seat)


def is_sealed(g: Machine, at: int, seat: int) -> bool:
    return g.state[_place(g, at, seat)] != 0


def unseal(g: Machine, at: int, seat: int) -> int:
    """The move's code, or -1 if there is none."""
    place = _place(g, at, seat)
    code = g.state[place] - 1
    copy_words(g.state, g.picks_at, g.state, place + 1, _picks_width(g))
    clear_words(g.state, place, 1 + _picks_width(g))
    return code


def forget(g: Machine, at: int) -> None:
    clear_words(g.state, at, _place(g, 0, g.seats))


def is_listed(g: Machine, code: int, count: int) -> int:
    found = 0
    for index in range(count):
        found |= g.moves[index] == code
    return found


def set_aside_picked(g: Machine, at: int, seat: int) -> None:
    """A seat's move is to be drawn again. Until then, its place holds the mover's picks."""
    seal(g, at, seat, 0)


def take_back_picked(g: Machine, at: int, seat: int, code: int) -> None:
    place = _place(g, at, seat)
    g.state[place] = code + 1
    for index in range(_picks_width(g)):
        minded = g.state[place + 1 + index]
        g.state[place + 1 + index] = g.state[g.picks_at + index]
        g.state[g.picks_at + index] = minded
