"""The machine that kernel functions work on, which they all call `g`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...grammar.model.rules import DISCLOSED_NAMES
from ..core.layout import Layout


def copy_words(target: list[int], to: int, source: Sequence[int], start: int, count: int) -> None:
    target[to : to + count] = source[start : start + count]


def clear_words(target: list[int], start: int, count: int) -> None:
    target[start : start + count] = [0] * count


class Halted(Exception):
    """The core reached a `Halt`."""


class Machine(Layout):
    """A layout, the block being worked on, scratch arrays, and the game's own functions.

    This class is only for the type checker. The compiler gives `g` its fields.
    """

    state: list[int]

    tracking: bool  # keep the knowledge tail up to date
    narrating: bool  # emit events
    counting: bool  # add to `hits`

    # Carry on with this move (any value at the start). Fills `moves`, and returns how many there
    # are: 0 once the game is over.
    advance: Callable[[int], int]
    list_moves: Callable[[], int]  # fill `moves` again, for a block that was copied in
    # 0 if the move is legal. Otherwise emits the reason, and returns how far the move got.
    why_not: Callable[[int], int]
    reseal: Callable[[int], int]  # draw again the sealed moves that a seat has not seen
    score: Callable[[int], int]  # by seat; 0 if the game keeps none
    hint: Callable[[int], int]  # the designer's guess at how well a seat stands; 0 if none
    score_parts: Callable[[int], int]  # by seat: see `lowering.scores`
    measure: Callable[[int, int], int]  # by number and seat: see `lowering.measures`
    liking: Callable[[int, int], int]  # of a strategy's line for a move; higher is better
    cue: Callable[[int, int, int], int]  # by number, player and subject
    testify: Callable[[int], int]  # what a disclosure comes to, with its names in `witnessed`

    emit: Callable[[int], None]
    scripted: bool  # whether `overrule` has the last word on chance: see `chance.py`
    overrule: Callable[[int, int, int], int]
    ask_host: Callable[[int, int, int], int]  # a call out of the module, to Python

    moves: list[int]
    hits: list[int]  # by site
    picked: list[int]  # for `why_not`: copies of each face in the attempt
    moved: list[int]  # a count, then the faces that are still to be narrated
    candidates: list[int]  # for a blind draw: a count, and then pairs of a face and its copies
    scratch: list[int]  # lists that an expression is working through
    pool: list[int]  # these serve `resample`
    spare: list[int]
    loose: list[int]
    hidden: list[int]
    hidden_counts: list[int]
    hidden_most: list[int]
    room: list[int]
    came_from: list[int]
    came_with: list[int]
    queue: list[int]
    witnessed: list[int]  # and these `inference`
    present: list[int]
    suspects: list[int]
    inquiry: list[int]


def array_sizes(layout: Layout) -> dict[str, int]:
    """How long each of the machine's arrays is."""
    by_zone: tuple[str, ...] = ("hidden", "hidden_counts", "hidden_most", "room")
    by_zone += ("came_from", "came_with", "queue")
    return {
        **dict.fromkeys(("state", "spare"), layout.block_size),
        **dict.fromkeys(("picked", "pool"), layout.faces),
        "loose": layout.cards + 1,
        "moved": layout.cards + layout.scratch_size + 1,
        "candidates": 2 * max(layout.faces, layout.cards) + 1,
        "scratch": layout.scratch_size + 1,
        **dict.fromkeys(by_zone, layout.zones),
        "witnessed": DISCLOSED_NAMES,
        "present": 2 * layout.rules_size,
        "suspects": layout.zones + layout.values,
        "inquiry": 4,
        "moves": layout.move_limit,
        "hits": layout.sites,
    }
