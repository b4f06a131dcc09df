"""Whether a thing is strong, weak or fair, and which games would settle any doubt.

Every test has a zone of indifference. It passes when the effect is known to be above the zone's
bottom, and fails when it is known to be below its top. So each is settled in the end, and looking
again after every round seldom passes one by luck.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, TypeAlias

from attrs import frozen

from .. import measures
from ..estimates import RISK, Effect, Ratio, contrast
from . import restricted
from .restricted import ALWAYS, NEVER, ONCE
from .things import Thing
from .weighing import Arm, Habit, Scales

Verdict: TypeAlias = Literal["strong", "weak", "fair", "unclear"]
Answer: TypeAlias = bool | None  # None is "not known yet".
Zone: TypeAlias = tuple[float, float]

# In standard deviations of one game's result. With two players, 0.2 is 10 points of win rate.
LARGE: Zone = 0.1, 0.2
SMALL: Zone = 0.04, 0.1
_ANY: Zone = 0, 0.1
_TESTS = 2  # that could give a thing a false verdict
_SHUNNED = 0.25  # of the takes that random play would make
_FEWEST_DEALS = 16  # for a thing to be a yardstick, or to be judged
_FEWEST_PEERS = 3  # in a family. A smaller one is judged beside all the cards.
_MOST_FAILED = 0.05


@frozen
class Worth:
    """Effects are on the watched side's result, in the deals where it was offered the thing."""

    thing: Thing
    habit: Habit | None = None
    verdict: Verdict = "unclear"
    never: Effect | None = None  # beside free play, as are the next two
    once: Effect | None = None
    always: Effect | None = None
    worth: Effect | None = None  # always, less never
    deals: int = 0
    failed: int = 0
    is_trap: bool = False  # The bots take it, and would do better not to.
    wanted: frozenset[Arm] = frozenset()  # more deals of these would help


@frozen
class _Sum:
    """Some changes, less others."""

    plus: tuple[Ratio, ...] = ()
    minus: tuple[Ratio, ...] = ()
    arms: frozenset[Arm] = frozenset()

    def __sub__(self, other: _Sum) -> _Sum:
        return _Sum(self.plus + other.minus, self.minus + other.plus, self.arms | other.arms)

    def __neg__(self) -> _Sum:
        return _Sum() - self

    @property
    def value(self) -> float:
        return sum(x.value for x in self.plus) - sum(x.value for x in self.minus)

    def effect(self, risk: float = RISK) -> Effect:
        return contrast(self.plus, self.minus, risk)


@frozen
class _Test:
    answer: Answer
    wanted: frozenset[Arm] = frozenset()

    def __invert__(self) -> _Test:
        return self if self.answer is None else _Test(not self.answer)

    def __and__(self, other: _Test) -> _Test:
        if False in (self.answer, other.answer):
            return _Test(False)
        return _Test(self.answer and other.answer, self.wanted | other.wanted)

    def __or__(self, other: _Test) -> _Test:
        return ~(~self & ~other)


@frozen
class _Weights:
    never: _Sum
    once: _Sum
    always: _Sum
    habit: Habit

    @property
    def worth(self) -> _Sum:
        return self.always - self.never

    @property
    def is_shunned(self) -> bool:
        return self.habit.taken.value < _SHUNNED * self.habit.by_chance


def arms_of(thing: int) -> list[Arm]:
    return [Arm.of(thing, how) for how in (NEVER, ONCE, ALWAYS)]


def is_beyond(effect: Effect, zone: Zone, deviation: float) -> Answer:
    bottom, top = (end * deviation for end in zone)
    is_above, is_below = effect.low > bottom, effect.high <= top
    if is_above and is_below:
        return effect.value > (bottom + top) / 2
    return True if is_above else False if is_below else None


class Judge:
    """`deviation` is that of one game's result."""

    def __init__(self, scales: Scales, deviation: float, judged: Sequence[int]) -> None:
        self._scales, self._deviation = scales, deviation
        self._weights = {n: x for n in range(len(scales.things)) if (x := self._weigh(n))}
        self._risk = RISK / (_TESTS * max(1, len(self._weights.keys() & judged)))

    def _deals(self, thing: int, word: int = restricted.DEALS) -> list[int]:
        return [sum(self._scales.outcome(arm, word)) for arm in arms_of(thing)]

    def _weigh(self, thing: int) -> _Weights | None:
        changes = [(self._scales.change(arm), arm) for arm in arms_of(thing)]
        sums = [_Sum((change,), (), frozenset({arm})) for change, arm in changes if change]
        habit = self._scales.habit(thing) if len(sums) == len(changes) else None
        return _Weights(sums[0], sums[1], sums[2], habit) if habit else None

    def _test(self, effect: _Sum, zone: Zone) -> _Test:
        answer = is_beyond(effect.effect(self._risk), zone, self._deviation)
        return _Test(answer, effect.arms if answer is None else frozenset())

    def _peers(self, number: int) -> list[_Weights]:
        things = self._scales.things
        ours = things[number]
        alike = {
            n: each
            for n, each in self._weights.items()
            if n != number and things[n].kind == ours.kind and min(self._deals(n)) >= _FEWEST_DEALS
        }
        family = [each for n, each in alike.items() if things[n].family == ours.family]
        is_small = ours.kind == "card" and len(family) < _FEWEST_PEERS
        return list(alike.values()) if is_small else family

    def _apart(
        self, ours: _Weights, peers: Iterable[_Weights], of: Callable[[_Weights], _Sum], zone: Zone
    ) -> _Test:
        """Whether it has more of something than the median of its peers."""
        ranked = sorted(map(of, peers), key=lambda each: each.value)
        return self._test(of(ours) - ranked[len(ranked) // 2], zone) if ranked else _Test(True)

    def _is_strong(self, number: int) -> _Test:
        ours, peers = self._weights[number], self._peers(number)
        is_needed = self._test(-ours.never, LARGE)
        if self._scales.things[number].kind == "action":  # Most are needed. Is it never wrong?
            return is_needed & ~self._test(-ours.always, SMALL)
        is_best = self._test(ours.worth, _ANY) & self._apart(ours, peers, lambda x: x.worth, LARGE)
        return is_best | (is_needed & self._apart(ours, peers, lambda x: -x.never, LARGE))

    def _is_weak(self, number: int) -> _Test:
        ours = self._weights[number]
        is_bad = self._test(-ours.worth, SMALL) & ~self._test(-ours.never, SMALL)
        is_bad &= _Test(not self._test(ours.once, _ANY).answer)
        if self._scales.things[number].kind != "action":
            peers = [each for each in self._peers(number) if not each.is_shunned]
            is_worse = self._apart(ours, peers, lambda x: -x.worth, SMALL)
            is_bad &= is_worse | self._apart(ours, peers, lambda x: -x.once, SMALL)
        return is_bad

    def _is_one_harmless(self, number: int) -> Answer:
        """Beside the harm that each of many does. It may be only too many that are bad."""
        ours, always = self._weights[number], arms_of(number)[-1]
        copies, deals = (
            sum(self._scales.outcome(always, x)) for x in (restricted.COPIES, restricted.DEALS)
        )
        if copies < 2 * deals or ours.always.value > -LARGE[1] * self._deviation:
            return False
        once, half = ours.once.effect(), ours.always.value * deals / copies / 2
        return True if once.low > half else False if once.high < half / 2 else None

    def worth(self, number: int) -> Worth:
        thing, ours = self._scales.things[number], self._weights.get(number)
        deals, failed = max(self._deals(number)), max(self._deals(number, restricted.FAILED))
        if ours is None:
            wanted = frozenset(arms_of(number) if thing.how and not failed else ())
            return Worth(thing, self._scales.habit(number), failed=failed, wanted=wanted)
        verdict, wanted = self._verdict(number)
        if deals < _FEWEST_DEALS:
            verdict, wanted = "unclear", frozenset(arms_of(number))
        if failed > _MOST_FAILED * deals:
            verdict, wanted = "unclear", frozenset()
        is_trap = verdict == "weak" and not self._scales.lineup.is_random
        is_trap = is_trap and bool(self._test(ours.never, SMALL).answer)
        effects = [each.effect() for each in (ours.never, ours.once, ours.always, ours.worth)]
        if not measures.is_for_score(self._scales.game):
            effects = [each.at_most(1) for each in effects]
        never, once, always, worth = effects
        return Worth(
            thing, ours.habit, verdict, never, once, always, worth, deals, failed, is_trap, wanted
        )

    def _verdict(self, number: int) -> tuple[Verdict, frozenset[Arm]]:
        strong = self._is_strong(number)
        if strong.answer:
            return "strong", frozenset()
        weak = self._is_weak(number)
        is_harmless = self._is_one_harmless(number)
        if is_harmless:
            weak = _Test(False)
        if weak.answer:
            return "weak", frozenset([Arm.of(number, ONCE)] if is_harmless is None else ())
        wanted = strong.wanted | weak.wanted
        return "unclear" if wanted else "fair", wanted
