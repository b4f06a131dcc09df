"""What a change of rules did: the same seeds under each, and what luck cannot explain.

The risk of any false finding in a whole comparison is held to `RISK` by Bonferroni's method. Most
of it goes to the few main measures, so that a game with a hundred cards does not blunt them.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from attrs import evolve, frozen

from ..api.game import Game
from . import budget, measures
from .estimates import RISK, Effect, Ratio, contrast
from .measures import Measure
from .sampling import Sample, Session, first_seed
from .trust import Challengers, Trust

_MAIN_PART = 0.8
_BUDGET = budget.HALF_MINUTE * 4 // 5


@frozen
class Difference:
    measure: Measure
    before: float
    after: float
    change: Effect
    # The change with weaker bots, if it is known to differ from this one.
    when_weaker: float | None = None
    per_decision: Difference | None = None  # of a use of the rules

    @property
    def is_found(self) -> bool:
        """A use has changed only if it has for each decision too: a game may just be shorter."""
        rate = self.per_decision.change if self.per_decision else self.change
        return self.change.is_found and rate.is_found and self.change.value * rate.value > 0


@frozen
class Variant:
    sample: Sample
    main: Sequence[Difference]
    uses: Sequence[Difference]

    @property
    def found(self) -> list[Difference]:
        return [each for each in (*self.main, *self.uses) if each.is_found]


@frozen
class Comparison:
    seed: int
    base: Sample
    variants: Sequence[Variant]
    weaker: Sequence[Sample]  # the base and each variant again, or none
    trust: Trust

    @property
    def samples(self) -> list[Sample]:
        return [
            self.base,
            *(variant.sample for variant in self.variants),
            *self.weaker,
            *self.trust.samples,
        ]


def on_same_seeds(
    rules: Sequence[Game], bots: str | None, games: int | None, seed: int, work: int
) -> tuple[list[Sample], Challengers]:
    """A sample of each set of rules, yet to be played, and the test of the first one's bots."""
    lineups, games = budget.plan(rules, bots, games, work)
    first = first_seed(seed)
    samples = [Sample(g, lineup, first, games) for g, lineup in zip(rules, lineups, strict=True)]
    return samples, Challengers(rules[0], lineups[0], first, games)


def compare(
    session: Session,
    rules: Sequence[Game],
    games: int | None = None,
    bots: str | None = None,
    seed: int = 0,
) -> Comparison:
    """The first of `rules` is the base."""
    samples, challengers = on_same_seeds(rules, bots, games, seed, _BUDGET)
    weaker = [
        Sample(sample.game, table, sample.first, sample.wanted)
        for sample in samples
        for table in sample.lineup.weaker()[:1]
    ]
    session.play([*samples, *weaker], *challengers.groups)
    base, *others = samples
    session.need(base)
    variants = [
        differences(base, other, RISK / len(others), (weaker[0], weaker[i]) if weaker else None)
        for i, other in enumerate(others, 1)
    ]
    return Comparison(seed, base, variants, weaker, challengers.verdict(base))


def differences(
    base: Sample, other: Sample, risk: float = RISK, weaker: tuple[Sample, Sample] | None = None
) -> Variant:
    """The samples have the same blocks, but need not have had the same seeds."""
    endings = measures.ending_names(base.game, other.game)

    def paired(ours: Mapping[str, Measure], theirs: Mapping[str, Measure]) -> list[list[Measure]]:
        return [[ours[name], theirs[name]] for name in ours if name in theirs]

    def test(pair: Sequence[Measure], allowed: float) -> Difference | None:
        return _difference(pair, (base, other), weaker, allowed)

    def test_use(pair: Sequence[Measure], allowed: float) -> Difference | None:
        found, rate = test(pair, allowed), test(list(map(measures.per_decision, pair)), allowed)
        return found and evolve(found, per_decision=rate)

    main = paired(_main(base, endings), _main(other, endings))
    uses = paired(measures.uses(base.game), measures.uses(other.game))
    return Variant(
        other,
        [x for pair in main if (x := test(pair, risk * _MAIN_PART / len(main)))],
        [x for pair in uses if (x := test_use(pair, risk * (1 - _MAIN_PART) / len(uses)))],
    )


def _main(sample: Sample, endings: Sequence[str]) -> dict[str, Measure]:
    game = sample.game
    found = [measures.edge(game, 0)] if measures.has_rivals(game) else []
    found += [measures.wins(game, seat) for seat in measures.sides(game)]
    found += measures.general(sample)
    found += measures.endings_to_compare(game, endings)
    return {measure.name: measure for measure in found}


def _ratios(pair: Sequence[Measure], samples: Sequence[Sample]) -> tuple[Ratio, Ratio] | None:
    before, after = (measure.ratio(sample) for measure, sample in zip(pair, samples, strict=True))
    return (before, after) if before and after else None


def _difference(
    pair: Sequence[Measure], samples: Sequence[Sample], weaker: Sequence[Sample] | None, risk: float
) -> Difference | None:
    ratios = _ratios(pair, samples)
    if ratios is None:
        return None
    before, after = ratios
    change = contrast([after], [before], risk)
    if pair[0].unit == "share":
        change = change.at_most(1)
    when_weaker = None
    # Only a finding is qualified, so this adds nothing to the risk of making one.
    weak = _ratios(pair, weaker) if weaker and change.is_found else None
    if weak and contrast([after, weak[0]], [before, weak[1]], risk).is_found:
        when_weaker = weak[1].value - weak[0].value
    return Difference(pair[0], before.value, after.value, change, when_weaker)
