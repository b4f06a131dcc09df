"""Intervals.

Every measure is one total divided by another, and its error is worked out from how it varies
between blocks of games (the method of batch means). When two samples played the same seeds, their
blocks are paired, so luck that they share cancels, and luck that opposes is allowed for.

Where separately trained experts take turns at the blocks, any disagreement between them that the
games' luck cannot account for widens the interval (a random-effects model).
"""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from statistics import NormalDist

from attrs import frozen

RISK = 0.05  # of a false finding, in a whole family of tests
_POWER = NormalDist().inv_cdf(0.8)  # An effect that "can be detected" is found 4 times in 5.


@frozen
class Estimate:
    value: float
    low: float
    high: float

    def within(self, least: float, most: float) -> Estimate:
        return Estimate(self.value, max(least, self.low), min(most, self.high))


@frozen
class Effect(Estimate):
    detectable: float  # A true effect of this size would be found 4 times in 5.

    @property
    def is_found(self) -> bool:
        return self.low > 0 or self.high < 0

    def at_most(self, size: float) -> Effect:
        """Clip the interval to what is possible, which few games can overshoot, if it has ends."""
        if math.isinf(self.detectable):
            return self
        return Effect(self.value, max(-size, self.low), min(size, self.high), self.detectable)


@frozen
class Ratio:
    """Each block's two totals. `scale` is how many of `above` make 1."""

    above: Sequence[int]
    below: Sequence[int]
    scale: int = 1
    panel: int = 1  # Block n is played by the expert n % panel.

    @property
    def value(self) -> float:
        return sum(self.above) / (sum(self.below) * self.scale)

    def by_member(self) -> list[Ratio]:
        """The part of it that each of the panel played."""
        step = self.panel
        return [Ratio(self.above[n::step], self.below[n::step], self.scale) for n in range(step)]

    @property
    def pooled(self) -> Ratio:
        """As if one bot had played it all."""
        return Ratio(self.above, self.below, self.scale)

    def pulls(self) -> list[float]:
        """Each block's part in the error of the ratio (the delta method). They add up to 0."""
        above, below = sum(self.above), sum(self.below)
        return [
            (a * below - above * b) / (below * below * self.scale)
            for a, b in zip(self.above, self.below, strict=True)
        ]


def share(count: int, games: int, risk: float = RISK) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    z = NormalDist().inv_cdf(1 - risk / 2)
    middle = (count + z * z / 2) / (games + z * z)
    reach = z * math.sqrt(count * (games - count) / games + z * z / 4) / (games + z * z)
    low, high = middle - reach if count else 0.0, middle + reach if count < games else 1.0
    return Estimate(count / games, low, high)


def contrast(plus: Sequence[Ratio], minus: Sequence[Ratio] = (), risk: float = RISK) -> Effect:
    """A sum and difference of ratios whose blocks are paired. Too few blocks give no bounds."""
    ratios = [*plus, *minus]
    signs = [1] * len(plus) + [-1] * len(minus)
    value = math.fsum(sign * ratio.value for sign, ratio in zip(signs, ratios, strict=True))
    # A block that has none of the games in question says nothing of how they vary.
    blocks = min(sum(map(bool, ratio.below)) for ratio in ratios)
    if blocks < 2:
        return Effect(value, -math.inf, math.inf, math.inf)
    pulls = [
        math.fsum(sign * pull for sign, pull in zip(signs, each, strict=True))
        for each in zip(*(ratio.pulls() for ratio in ratios), strict=True)
    ]
    # As if one more game had gone each way. Otherwise a thing never seen would be certain.
    unseen = 2 / min(sum(ratio.below) for ratio in ratios) ** 2
    luck = _variance(pulls, blocks) + unseen
    habit, habit_reach = _between_experts(pulls, max(ratio.panel for ratio in ratios), luck)
    reach = math.hypot(student(blocks - 1, risk) * math.sqrt(luck), habit_reach)
    return Effect(value, value - reach, value + reach, reach + _POWER * math.sqrt(luck + habit))


def share_of(ratio: Ratio) -> Estimate:
    """`share`, allowing for a panel of experts."""
    games = sum(ratio.below)
    found = share(sum(ratio.above), games)
    luck = found.value * (1 - found.value) / games
    _, reach = _between_experts(ratio.pulls(), ratio.panel, luck)
    if not reach:
        return found
    under, over = (math.hypot(end - found.value, reach) for end in (found.low, found.high))
    return Estimate(found.value, found.value - under, found.value + over).within(0, 1)


def _variance(pulls: Sequence[float], count: int) -> float:
    return math.fsum(pull * pull for pull in pulls) * count / (count - 1)


def _between_experts(pulls: Sequence[float], panel: int, luck: float) -> tuple[float, float]:
    """The variance that comes of their training, and how far an interval reaches for that."""
    if panel == 1:
        return 0, 0
    by_member = [math.fsum(pulls[member::panel]) for member in range(panel)]
    habit = max(0, _variance(by_member, panel) - luck)
    # At any smaller risk, so few experts would leave nothing that could be found.
    return habit, student(panel - 1, RISK) * math.sqrt(habit)


@functools.lru_cache(maxsize=256)
def student(freedom: int, risk: float) -> float:
    """The two-sided critical value of Student's t, found by bisection."""
    low, high = 0.0, math.pi / 2
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if 1 - _t_within(freedom, middle) > risk else (low, middle)
    return math.sqrt(freedom) * math.tan(high)


def _t_within(freedom: int, angle: float) -> float:
    """The chance that |t| is below sqrt(freedom) * tan(angle), as a finite series in cosines."""
    is_odd, cosine = freedom % 2, math.cos(angle)
    term, total = cosine if is_odd else 1.0, 0.0
    for power in range(is_odd, freedom - 1, 2):
        total += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    total *= math.sin(angle)
    return (angle + total) * 2 / math.pi if is_odd else total
