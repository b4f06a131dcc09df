"""What a block holds of a move that picks several things. See `kernel.picks`."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from ..core.layout import CHOICE
from ..core.program import ACTION_BITS, Program, action_index
from ..kernel import picks


def begun(program: Program, block: Sequence[int]) -> int:
    """The code of the move whose things are being picked, or 0."""
    return block[program.layout.picks_at + picks.BEGUN] if program.layout.picks_size else 0


def done_after(program: Program, code: int) -> int:
    """The step that finishes a move."""
    return program.actions[action_index(code)].steps + 1


def having_picked(
    program: Program, block: array[int], code: int, steps: Sequence[int]
) -> array[int] | None:
    """The block after some steps, legal or not. None if the move is not on offer at all."""
    index, under_way = action_index(code), begun(program, block)
    if code != under_way and (under_way or index not in program.choices[block[CHOICE]]):
        return None
    block, at, done = block[:], program.layout.picks_at, done_after(program, code)
    block[CHOICE] = program.choices.index((done - 1, done))
    block[at + picks.BEGUN] = code
    for step in steps:
        block[at + picks.COUNTS + (step >> ACTION_BITS)] += 1
    return block
