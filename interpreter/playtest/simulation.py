"""A playtest of one set of rules: the games asked for, and how weaker bots do beside them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

from ..api.game import Game
from . import budget, measures
from .estimates import RISK, Effect, Estimate, contrast
from .matches import Match
from .measures import Measure
from .sampling import Sample, Session, first_seed
from .trust import Challengers, Trust

_SKILL_SHARE = 4  # A duel has a quarter as many games, since skill is seldom a matter of a point.
_BUDGET = budget.HALF_MINUTE * 3 // 5  # The rest goes on the weaker tables and the matches.


@frozen
class Skill:
    """One side has the stronger bot, and each side has its turn at that."""

    stronger: str
    weaker: str
    games: int
    wins: int
    rate: Estimate
    fair_share: float
    is_found: bool  # whether luck cannot explain the difference between those two


@frozen
class Shift:
    """A measure that is not the same with weaker bots."""

    measure: Measure
    weaker: Sample
    before: float
    after: float


@frozen
class Simulation:
    seed: int
    main: Sample
    weaker: Sequence[Sample]  # the same seeds, with weaker bots in every seat
    duels: Sequence[Sample]
    skills: Sequence[Skill]
    edges: dict[int, Effect]  # none unless the seats are rivals with equal bots
    shifts: Sequence[Shift]
    trust: Trust

    @property
    def samples(self) -> list[Sample]:
        return [self.main, *self.weaker, *self.duels, *self.trust.samples]


def simulate(
    session: Session,
    game: Game,
    games: int | None = None,
    bots: str | None = None,
    seed: int = 0,
    on_rows: Callable[[Sequence[int]], None] | None = None,
) -> Simulation:
    [lineup], games = budget.plan([game], bots, games, _BUDGET)
    tables = lineup.weaker()
    first = first_seed(seed)
    main = Sample(game, lineup, first, games, on_rows)
    weaker = [Sample(game, table, first, games) for table in tables]
    duels = [
        Match.between(game, lineup.bots[0], table.bots[0], first, -(-games // _SKILL_SHARE))
        for table in tables
        if measures.has_rivals(game)
    ]
    challengers = Challengers(game, lineup, first, games)
    session.play([main, *weaker], *(duel.samples for duel in duels), *challengers.groups)
    session.need(main)
    played = [duel for duel in duels if duel.is_played]
    return Simulation(
        seed,
        main,
        weaker,
        [sample for duel in duels for sample in duel.samples],
        [_skill(duel, RISK / len(played)) for duel in played],
        measures.edges(main) if lineup.is_even else {},
        list(_shifts(main, weaker)),
        challengers.verdict(main),
    )


def _skill(duel: Match, risk: float) -> Skill:
    names, is_found = (duel.one.name, duel.rest.name), duel.lead(risk).is_found
    return Skill(*names, duel.games, duel.wins, duel.result, duel.par, is_found)


def headlines(sample: Sample) -> list[Measure]:
    """The measures that findings are made of."""
    game, sides = sample.game, measures.sides(sample.game)
    if len(sides) == 1:
        seats = [measures.wins(game, 0)]
    else:
        seats = [measures.edge(game, seat) for seat in (sides[:1] if len(sides) == 2 else sides)]
    endings = measures.endings_to_compare(game, measures.ending_names(game))
    return [*seats, *measures.general(sample), *endings]


def _shifts(main: Sample, weaker: Sequence[Sample]) -> Iterator[Shift]:
    watched = headlines(main)
    for measure in watched:
        for sample in weaker:
            before, after = measure.ratio(sample), measure.ratio(main)
            risk = RISK / (len(watched) * len(weaker))
            if before and after and contrast([after], [before], risk).is_found:
                yield Shift(measure, sample, before.value, after.value)
