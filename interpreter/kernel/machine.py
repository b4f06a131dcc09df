"""The block of integers that is a state, and the machine that kernel functions work on.

A block has two parts. The rules' part holds the registers below, then counters, the board, zones
and the paused flow. The tail holds what each viewer knows; rules never read it, and rollouts leave
it alone.

A viewer is a seat, or the onlooker (numbered `seats`), who sees only what everyone sees. An
audience is a bit for each viewer, and one more for the narrator, who sees everything.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from attrs import define, field

RESUME = 0  # where the flow carries on
TO_MOVE = 1  # the seat that must decide, or -1
CHOICE = 2  # which `choose` is waiting
ENDING = 3  # 0 while the game goes on, else the ending's index plus 1
WINNERS = 4  # a bit for each seat
RANDOM = 5  # the generator's state
DECISIONS = 6
ROUND = 7
TURN = 8  # the seat whose turn it is
DIRECTION = 9  # 1 for clockwise, or -1
OUT = 10  # a bit for each seat that takes no turns, the eliminated included
ELIMINATED = 11
SKIPPED = 12  # a bit for each seat that misses its next turn
NEXT = 13  # the seat that has been given the next turn, or -1
DEPTH = 14  # how many calls are on the stack
STACK_TOP = 15
LEAVING = 16  # set while `end turn`, `end round` or an ending unwinds the flow
STEPS = 17  # since the last decision
REGISTERS = 18

NONE = -1  # no seat, card, cell or position
BOX = 0  # the zone in which every card starts

_WORD = (1 << 64) - 1
_SIGN = 1 << 63


def wrap(value: int) -> int:
    """The low 64 bits, signed: what the compiled engine's arithmetic gives by itself."""
    return ((value + _SIGN) & _WORD) - _SIGN


def shift_left(value: int, by: int) -> int:
    return (((value << (by & 63)) + _SIGN) & _WORD) - _SIGN


def shift_right(value: int, by: int) -> int:
    """Shift zeros in from the top."""
    return (value & _WORD) >> (by & 63) if by & 63 else value


def popcount(value: int) -> int:
    return (value & _WORD).bit_count()


def lowest_bit(value: int) -> int:
    """The position of the lowest set bit, or 64 if there is none."""
    return (value & -value).bit_length() - 1 if value else 64


def copy_words(target: list[int], to: int, source: Sequence[int], start: int, count: int) -> None:
    target[to : to + count] = source[start : start + count]


def clear_words(target: list[int], start: int, count: int) -> None:
    target[start : start + count] = [0] * count


@define(kw_only=True, slots=False)
class Layout:
    """Where things are in one game's block. To the compiler, all of this is constant."""

    seats: int
    rules_size: int
    block_size: int
    move_limit: int
    sites: int

    faces: int
    cards: int
    copies: tuple[int, ...]  # by face

    # A zone is its size, a bit for each face present, a count for each face, and for a pile the
    # faces from the bottom up.
    zones: int
    counts_offset: int
    order_offset: int
    zone_at: tuple[int, ...]
    zone_is_pile: tuple[int, ...]
    zone_audience: tuple[int, ...]

    # What a viewer knows of a zone that they cannot see: for each face the fewest copies, then for
    # each the most, and for a pile each position's face plus 1, or 0. The bounds count only the
    # cards whose position is unknown.
    knowledge_at: int
    knowledge_size: int  # of one viewer
    zone_knowledge: tuple[int, ...]

    # The seat whose private choice the others may not know of, plus 1, and then a copy of the
    # rules' part from just before it. 0 if the game has no such choice.
    checkpoint_at: int

    # Counters, markers and flags. A secret one is followed by the audience that knows it.
    values: int
    value_at: tuple[int, ...]
    value_is_secret: tuple[int, ...]
    value_low: tuple[int, ...]
    value_high: tuple[int, ...]
    value_may_be_none: tuple[int, ...]

    # A layer is a bit for each cell, for one kind of piece of one owner.
    cells: int
    cell_words: int
    layers: int
    board_at: int

    score_is_public: int


class Halted(Exception):
    """The core reached a `Halt`."""


@define(kw_only=True, slots=False)
class Machine(Layout):
    """A layout, the block being worked on, scratch arrays, and the game's own functions."""

    state: list[int]

    tracking: bool = True  # keep the knowledge tail up to date
    narrating: bool = True  # emit events
    counting: bool = False  # add to `hits`

    # Carry on with this move (any value at the start). Fills `moves`, and returns how many there
    # are: 0 once the game is over.
    advance: Callable[[int], int]
    list_moves: Callable[[], int]  # fill `moves` again, for a block that was copied in
    # 0 if the move is legal. Otherwise emits the reason, and returns how far the move got.
    why_not: Callable[[int], int]
    score: Callable[[int], int]  # by seat; 0 if the game keeps none
    hint: Callable[[int], int]  # the designer's guess at how well a seat stands; 0 if none

    emit: Callable[[int], None]
    # Lets a record overrule chance, in the interpreter only: see `chance.py`.
    scripted: bool = False
    overrule: Callable[[int, int, int], int]

    moves: list[int] = field(init=False)
    hits: list[int] = field(init=False)  # by site
    picked: list[int] = field(init=False)  # for `why_not`: copies of each face in the attempt
    moved: list[int] = field(init=False)  # a count, then the faces that are still to be narrated
    pool: list[int] = field(init=False)  # the rest serve `resample`
    spare: list[int] = field(init=False)
    loose: list[int] = field(init=False)
    hidden: list[int] = field(init=False)
    counts_at: list[int] = field(init=False)
    most_at: list[int] = field(init=False)
    room: list[int] = field(init=False)
    came_from: list[int] = field(init=False)
    came_with: list[int] = field(init=False)
    queue: list[int] = field(init=False)

    def __attrs_post_init__(self) -> None:
        self.moves = [0] * self.move_limit
        self.hits = [0] * self.sites
        self.picked = [0] * self.faces
        self.moved = [0] * (self.cards + 1)
        self.pool = [0] * self.faces
        self.spare = [0] * self.block_size
        self.loose = [0] * (self.cards + 1)
        self.hidden = [0] * self.zones
        self.counts_at = [0] * self.zones
        self.most_at = [0] * self.zones
        self.room = [0] * self.zones
        self.came_from = [0] * self.zones
        self.came_with = [0] * self.zones
        self.queue = [0] * self.zones
