"""Differences that a restriction makes, and tests of their size.

Every test has a zone of indifference. It passes when the effect is known to be above the zone's
bottom, and fails when it is known to be below its top. So each is settled in the end, and looking
again after every round seldom passes one by luck. With a panel of experts, it must also pass for
each of them alone.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from attrs import frozen

from ..estimates import RISK, Effect, Ratio, contrast
from .weighing import Arm, Scales

Answer: TypeAlias = bool | None  # None is "not known yet".
Zone: TypeAlias = tuple[float, float]

# In standard deviations of one game's result. With two players, 0.2 is 10 points of win rate.
LARGE: Zone = 0.1, 0.2
SMALL: Zone = 0.04, 0.1
ANY: Zone = 0, 0.1


@frozen
class Change:
    """A change in a side's result: the sum under some arms, less the sum under others."""

    plus: tuple[Ratio, ...] = ()
    minus: tuple[Ratio, ...] = ()
    arms: frozenset[Arm] = frozenset()

    @classmethod
    def of(cls, scales: Scales, arm: Arm) -> Change | None:
        ratio = scales.change(arm)
        return cls((ratio,), (), frozenset({arm})) if ratio else None

    def __sub__(self, other: Change) -> Change:
        return Change(self.plus + other.minus, self.minus + other.plus, self.arms | other.arms)

    def __neg__(self) -> Change:
        return Change() - self

    @property
    def value(self) -> float:
        return sum(x.value for x in self.plus) - sum(x.value for x in self.minus)

    def effect(self, risk: float = RISK) -> Effect:
        return contrast([x.pooled for x in self.plus], [x.pooled for x in self.minus], risk)

    def by_member(self) -> Iterator[Change]:
        for ratios in zip(*(each.by_member() for each in (*self.plus, *self.minus)), strict=True):
            if all(any(ratio.below) for ratio in ratios):
                yield Change(ratios[: len(self.plus)], ratios[len(self.plus) :])

    def is_beyond(self, zone: Zone, deviation: float, risk: float) -> Test:
        effect, (bottom, top) = self.effect(risk), (end * deviation for end in zone)
        if effect.high <= top and (effect.low <= bottom or effect.value <= (bottom + top) / 2):
            return Test(False)
        if effect.low <= bottom:
            return Test(None, self.arms)
        short = [each for each in self.by_member() if each.value <= bottom]
        if any(each.effect().high <= top for each in short):
            return Test(None)  # The experts disagree, and more games would not change that.
        return Test(None, self.arms) if short else Test(True)


@frozen
class Test:
    answer: Answer
    wanted: frozenset[Arm] = frozenset()

    def __invert__(self) -> Test:
        return self if self.answer is None else Test(not self.answer)

    def __and__(self, other: Test) -> Test:
        if False in (self.answer, other.answer):
            return Test(False)
        return Test(self.answer and other.answer, self.wanted | other.wanted)

    def __or__(self, other: Test) -> Test:
        return ~(~self & ~other)
