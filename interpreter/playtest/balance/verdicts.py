"""Whether a thing is strong, weak or fair, and which games would settle any doubt."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, TypeAlias

from attrs import frozen

from .. import measures
from ..estimates import RISK, Effect
from . import restricted
from .changes import ANY, LARGE, SMALL, Answer, Change, Test, Zone
from .restricted import ALWAYS, NEVER, ONCE
from .things import Thing
from .weighing import Arm, Habit, Scales

Verdict: TypeAlias = Literal["strong", "weak", "fair", "unclear"]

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
class _Weights:
    never: Change
    once: Change
    always: Change
    habit: Habit

    @property
    def worth(self) -> Change:
        return self.always - self.never

    @property
    def is_shunned(self) -> bool:
        return self.habit.taken.value < _SHUNNED * self.habit.by_chance


def arms_of(thing: int) -> list[Arm]:
    return [Arm.of(thing, how) for how in (NEVER, ONCE, ALWAYS)]


class Judge:
    """`deviation` is that of one game's result."""

    def __init__(self, scales: Scales, deviation: float, judged: Sequence[int]) -> None:
        self._scales, self._deviation = scales, deviation
        self._weights = {n: x for n in range(len(scales.things)) if (x := self._weigh(n))}
        self._risk = RISK / (_TESTS * max(1, len(self._weights.keys() & judged)))

    def _deals(self, thing: int, word: int = restricted.DEALS) -> list[int]:
        return [sum(self._scales.outcome(arm, word)) for arm in arms_of(thing)]

    def _weigh(self, thing: int) -> _Weights | None:
        sums = [x for arm in arms_of(thing) if (x := Change.of(self._scales, arm))]
        habit = self._scales.habit(thing) if len(sums) == len(arms_of(thing)) else None
        return _Weights(sums[0], sums[1], sums[2], habit) if habit else None

    def _test(self, effect: Change, zone: Zone) -> Test:
        return effect.is_beyond(zone, self._deviation, self._risk)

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
        self,
        ours: _Weights,
        peers: Iterable[_Weights],
        of: Callable[[_Weights], Change],
        zone: Zone,
    ) -> Test:
        """Whether it has more of something than the median of its peers."""
        ranked = sorted(map(of, peers), key=lambda each: each.value)
        return self._test(of(ours) - ranked[len(ranked) // 2], zone) if ranked else Test(True)

    def _is_strong(self, number: int) -> Test:
        ours, peers = self._weights[number], self._peers(number)
        is_needed = self._test(-ours.never, LARGE)
        if self._scales.things[number].kind == "action":
            # Most actions are needed. A strong one is also never wrong to take.
            return is_needed & ~self._test(-ours.always, SMALL)
        is_best = self._test(ours.worth, ANY) & self._apart(ours, peers, lambda x: x.worth, LARGE)
        return is_best | (is_needed & self._apart(ours, peers, lambda x: -x.never, LARGE))

    def _is_weak(self, number: int) -> Test:
        ours = self._weights[number]
        is_bad = self._test(-ours.worth, SMALL) & ~self._test(-ours.never, SMALL)
        is_ever_good = (
            ours.once.effect(self._risk).low > 0 or ours.never.effect(self._risk).high < 0
        )
        is_bad &= Test(not is_ever_good)
        if self._scales.things[number].kind != "action":
            peers = [each for each in self._peers(number) if not each.is_shunned]
            is_worse = self._apart(ours, peers, lambda x: -x.worth, SMALL)
            is_bad &= is_worse | self._apart(ours, peers, lambda x: -x.once, SMALL)
        return is_bad

    def _is_one_harmless(self, number: int) -> Answer:
        """Whether one copy does much less harm than each of many, so that only excess is bad."""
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
            weak = Test(False)
        if weak.answer:
            return "weak", frozenset([Arm.of(number, ONCE)] if is_harmless is None else ())
        either = strong | weak
        return "unclear" if either.answer is None else "fair", either.wanted
