"""The bots' own random numbers, in the kernel's subset of Python.

Each seat has a SplitMix64 stream that moves on by exactly one step for each of the seat's own
decisions. Its position therefore says nothing of decisions that the seat never heard of.
"""

from ..core.bits import shift_right, wrap
from ..kernel.chance import GAMMA, LOW_32, mix


def stream_at(seed: int, seat: int, decided: int) -> int:
    """The state of a seat's stream for the decision that follows `decided` others of its own."""
    # Mixed twice, so that neighbouring seeds and seats land far apart, and far from the game's own.
    return wrap(mix(wrap(mix(seed) ^ ~seat)) + wrap((decided + 1) * GAMMA))


def pick(stream: int, limit: int) -> int:
    """An unbiased number below `limit`, from one state of a stream."""
    while True:
        stream = mix(stream)
        product = shift_right(stream, 32) * limit
        low = product & LOW_32
        if low >= limit or low >= (LOW_32 + 1) % limit:
            return product >> 32
        stream = wrap(stream + GAMMA)
