"""A playtest that is looked at as its games come in (a group sequential test).

Each look is another chance of a false finding. So the looks are fixed beforehand, at each doubling
of the games, and share out the risk that one look would have had: half for the last, and half
among the others.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from attrs import define, frozen

from ..api.game import Game
from . import budget, measures
from .comparison import Comparison, differences, on_same_seeds
from .estimates import RISK
from .sampling import Sample, Session, Watcher
from .simulation import Simulation
from .trust import Trust
from .workers import Workers

EARLY_LOOKS = 6
_FEWEST_BLOCKS = 8  # With fewer, an interval is too wide to be worth showing.
_BUDGET = 2 * budget.HALF_MINUTE


@frozen
class Look:
    result: Simulation | Comparison
    games: int
    wanted: int


@define
class _Looking(Watcher):
    sample: Sample
    due: list[int]
    look: Callable[[], None]

    def holding(self, is_held: bool) -> None:
        games, blocks = self.sample.games, len(self.sample.blocks)
        is_due = self.due and self.due[0] <= games < self.sample.wanted
        if is_due and not is_held and blocks >= _FEWEST_BLOCKS:
            self.due = [each for each in self.due if each > games]
            self.look()


def watch(
    workers: Workers,
    rules: Sequence[Game],
    on_look: Callable[[Look], None],
    bots: str | None = None,
    games: int | None = None,
    seed: int = 0,
) -> None:
    """`rules` are one game, or a base and then a change. Only the last look judges the bots."""
    samples, challengers = on_same_seeds(rules, bots, games, seed, _BUDGET)
    base, *changed = samples

    def look(risk: float, trust: Trust) -> None:
        result: Simulation | Comparison
        if changed:
            result = Comparison(seed, base, [differences(base, changed[0], risk)], (), trust)
        else:
            result = Simulation(seed, base, (), (), (), measures.edges(base, risk), (), trust)
        on_look(Look(result, base.games, base.wanted))

    due = [base.wanted >> halvings for halvings in range(EARLY_LOOKS, 0, -1)]
    looking = _Looking(base, due, lambda: look(RISK / 2 / EARLY_LOOKS, Trust((), "")))
    Session(workers, looking).play(samples, *challengers.groups)
    look(RISK / 2, challengers.verdict(base))
