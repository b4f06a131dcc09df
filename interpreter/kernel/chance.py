"""Chance: the SplitMix64 generator (Steele, Lea and Flood, 2014), and all that draws on it.

Every outcome is emitted for the record. When a record is replayed, `overrule` is handed each
outcome as (template, subject, value), and gives back the recorded one; for a shuffle it reorders
the pile itself.
"""

from ..core.bits import shift_right, wrap
from ..core.layout import RANDOM
from .events import DREW, ROLLED, SHUFFLED
from .kept import forget_positions
from .knowledge import drop_checkpoint, forget_order
from .machine import Machine
from .zones import order_at

GAMMA = wrap(0x9E3779B97F4A7C15)
MIX_1 = wrap(0xBF58476D1CE4E5B9)
MIX_2 = wrap(0x94D049BB133111EB)
LOW_32 = 0xFFFFFFFF


def mix(z: int) -> int:
    """SplitMix64's output for the state `z`."""
    z = wrap((z ^ shift_right(z, 30)) * MIX_1)
    z = wrap((z ^ shift_right(z, 27)) * MIX_2)
    return z ^ shift_right(z, 31)


def below(g: Machine, limit: int) -> int:
    """An unbiased number from 0 to `limit - 1`, by Lemire's method. `limit` is below 2**31."""
    while True:
        g.state[RANDOM] = wrap(g.state[RANDOM] + GAMMA)
        product = shift_right(mix(g.state[RANDOM]), 32) * limit
        low = product & LOW_32
        if low >= limit or low >= (LOW_32 + 1) % limit:
            return product >> 32


def shuffle(g: Machine, pile: int) -> None:
    size = g.state[g.zone_at[pile]]
    order = order_at(g, pile)
    for i in range(1, size):
        j = below(g, i + 1)
        face = g.state[order + i]
        g.state[order + i] = g.state[order + j]
        g.state[order + j] = face
    if g.scripted:
        g.overrule(SHUFFLED, pile, 0)
    if g.kept_size:
        forget_positions(g, pile)
    if g.tracking:
        forget_order(g, pile)
    if g.narrating:
        g.emit(SHUFFLED)
        g.emit(0)
        g.emit(pile)
        g.emit(size)
        for i in range(size):
            g.emit(g.state[order + size - 1 - i])


def _outcome(g: Machine, template: int, subject: int, value: int) -> int:
    if g.scripted:
        value = g.overrule(template, subject, value)
    if g.tracking:
        drop_checkpoint(g)
    if g.narrating:
        g.emit(template)
        g.emit(0)
        g.emit(subject)
        g.emit(value)
    return value


def roll(g: Machine, value: int) -> int:
    """A number within the range of a counter or marker."""
    low = g.value_low[value]
    return _outcome(g, ROLLED, value, low + below(g, g.value_high[value] - low + 1))


def add_candidate(g: Machine, face: int, copies: int) -> None:
    g.candidates[2 * g.candidates[0] + 1] = face
    g.candidates[2 * g.candidates[0] + 2] = copies
    g.candidates[0] += 1


def draw(g: Machine, zone: int) -> int:
    """Pick blind among the `candidates`, which lie in a zone. Returns the face."""
    total = 0
    for i in range(g.candidates[0]):
        total += g.candidates[2 * i + 2]
    left = below(g, total)
    at = 1
    while left >= g.candidates[at + 1]:
        left -= g.candidates[at + 1]
        at += 2
    return _outcome(g, DREW, zone, g.candidates[at])
