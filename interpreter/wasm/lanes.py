"""Arithmetic on rows of 32-bit integers, which the compiler turns into vector instructions.

A row is `LANES` integers, packed two to a word of an array. Every place is an index into that
array, and a `shift` must be a constant. The bodies say what each does; `vectors` has the real code.
"""

from __future__ import annotations

from collections.abc import Iterable
from struct import pack, unpack

LANES = 32
ROW = LANES // 2  # words
CEILING = 1024  # of a rectified lane
LOW_LANE = (1 << 32) - 1


def term(row: int, factor: int) -> int:
    """One word that names a row and a factor."""
    return row << 32 | factor & LOW_LANE


def factor_of(word: int) -> int:
    return ((word & LOW_LANE) ^ 1 << 31) - (1 << 31)


def read_row(words: list[int], at: int) -> tuple[int, ...]:
    return unpack(f"<{LANES}i", pack(f"<{ROW}q", *words[at : at + ROW]))


def write_row(words: list[int], at: int, lanes: Iterable[int]) -> None:
    words[at : at + ROW] = unpack(f"<{ROW}q", pack(f"<{LANES}I", *(x & LOW_LANE for x in lanes)))


def gather(words: list[int], to: int, first: int, last: int, offset: int, shift: int) -> None:
    """Set a row to the sum of the terms in `words[first:last]`, whose rows are `offset` further."""
    sums = [0] * LANES
    for word in words[first:last]:
        for lane, value in enumerate(read_row(words, (word >> 32) + offset)):
            sums[lane] += (value >> shift) * factor_of(word)
    write_row(words, to, sums)


def scatter(words: list[int], start: int, first: int, last: int, offset: int, shift: int) -> None:
    """Add a row, times each term's factor and rounded, to each term's row."""
    source = read_row(words, start)
    for word in words[first:last]:
        at = (word >> 32) + offset
        steps = (value * factor_of(word) + (1 << shift >> 1) >> shift for value in source)
        write_row(words, at, map(sum, zip(read_row(words, at), steps, strict=True)))


def rectify(words: list[int], at: int, shift: int) -> None:
    write_row(words, at, (max(0, min(CEILING, value >> shift)) for value in read_row(words, at)))


def gate(words: list[int], at: int, by: int, shift: int) -> None:
    """Scale a row down, rounding, and clear the lanes in which another row is not above 0."""
    pairs = zip(read_row(words, at), read_row(words, by), strict=True)
    write_row(words, at, ((x + (1 << shift >> 1) >> shift) * (on > 0) for x, on in pairs))


def dot(words: list[int], at: int, other: int, shift: int) -> int:
    """The second row is shifted. The sum must fit in 32 bits."""
    pairs = zip(read_row(words, at), read_row(words, other), strict=True)
    return sum(left * (right >> shift) for left, right in pairs)


OPERATIONS = (gather, scatter, rectify, gate, dot)
