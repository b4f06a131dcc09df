"""Cards that are only strong together.

Free play suggests some pairs, and so does random play, which comes upon those that the bots have
never learnt. Each is then put to the test: the watched side takes both whenever it can, one and
never the other, or neither.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from attrs import frozen

from ..estimates import RISK, Effect
from . import restricted
from .changes import LARGE, Change
from .restricted import ALWAYS, NEVER, PAIR_WORDS
from .weighing import Arm, Scales

_MOST = 3  # from one kind of play
_SUGGESTIVE = 2.5  # standard errors


@frozen
class Pair:
    """Each effect is measured against taking neither card."""

    names: tuple[str, str]
    together: Effect
    alone: tuple[Effect, Effect]
    is_found: bool
    wanted: frozenset[Arm]  # as in `Worth`


def arms_of(pair: tuple[int, int]) -> list[Arm]:
    return [
        Arm(pair[0], ours, pair[1], theirs) for ours, theirs in product((ALWAYS, NEVER), repeat=2)
    ]


def candidates(scales: Scales, among: Sequence[int], deviation: float) -> list[tuple[int, int]]:
    scored = sorted(_synergies(scales, among, deviation), reverse=True)
    return [pair for score, pair in scored[:_MOST] if score > _SUGGESTIVE]


def _synergies(
    scales: Scales, among: Sequence[int], deviation: float
) -> Iterator[tuple[float, tuple[int, int]]]:
    """How far the result goes with the product of two cards' takes, in standard errors."""
    seats = scales.totals[restricted.FINISHED] * scales.game.players
    if not seats or not deviation:
        return
    result = scales.totals[restricted.RESULT] / seats

    def moment(later: int, earlier: int, word: int) -> float:
        return scales.pairs[(later * scales.paired + earlier) * PAIR_WORDS + word] / seats

    takes = {n: scales.count(n, restricted.TAKES) / seats for n in range(scales.paired)}
    wins = {n: scales.count(n, restricted.WINNERS_TAKES) / seats for n in takes}
    for a, b in combinations(takes, 2):
        spread = math.prod(max(0, moment(n, n, 0) - takes[n] ** 2) for n in (a, b))
        if spread and (a in among or b in among):
            joint = moment(b, a, 1) - result * moment(b, a, 0) + 2 * takes[a] * takes[b] * result
            joint -= takes[a] * wins[b] + takes[b] * wins[a]
            yield joint * math.sqrt(seats / spread) / deviation, (a, b)


def judge(scales: Scales, pair: tuple[int, int], deviation: float) -> Pair | None:
    both, first, second, neither = (Change.of(scales, arm) for arm in arms_of(pair))
    if not (both and first and second and neither):
        return None
    together, alone = both - neither, ((first - neither).effect(), (second - neither).effect())
    extra, risk = (both - first) - (second - neither), RISK / (2 * _MOST)
    test = together.is_beyond(LARGE, deviation, risk) & extra.is_beyond(LARGE, deviation, risk)
    is_needed = max(each.value for each in alone) < together.value / 2
    names = scales.things[pair[0]].name, scales.things[pair[1]].name
    return Pair(names, together.effect(), alone, bool(test.answer) and is_needed, test.wanted)
