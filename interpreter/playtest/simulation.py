"""A playtest of one set of rules: the games asked for, and how weaker bots do beside them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

from ..api.game import Game
from . import budget, measures
from .estimates import RISK, Effect, Estimate, contrast, share
from .lineups import Lineup
from .measures import Measure
from .sampling import Sample, Session, first_seed

_SKILL_SHARE = 4  # A duel has a quarter as many games, since skill is seldom a matter of a point.
_BUDGET = budget.HALF_MINUTE * 3 // 4  # The rest goes on the weaker tables and the duels.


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

    @property
    def samples(self) -> list[Sample]:
        return [self.main, *self.weaker, *self.duels]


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
    duels = [list(_duels(main, table)) for table in tables]
    session.play([main, *weaker], *(duel for duel in duels if duel))
    session.need(main)
    duels = [duel for duel in duels if duel and duel[0].games]
    return Simulation(
        seed,
        main,
        weaker,
        [sample for duel in duels for sample in duel],
        [_skill(duel, RISK / len(duels)) for duel in duels],
        measures.edges(main) if lineup.is_even else {},
        list(_shifts(main, weaker)),
    )


def _duels(main: Sample, weaker: Lineup) -> Iterator[Sample]:
    game, sides = main.game, measures.sides(main.game)
    if len(sides) == 1:
        return
    teams, games = game.program.sides, -(-main.wanted // (_SKILL_SHARE * len(sides)))
    for turn, side in enumerate(sides):
        bots = [(main.lineup if team == teams[side] else weaker).bots[0] for team in teams]
        # Seeds of its own for each side, or the same deals would be counted several times.
        yield Sample(game, Lineup.of(bots), main.first + turn * games, games)


def _skill(duel: Sequence[Sample], risk: float) -> Skill:
    sides = measures.sides(duel[0].game)
    games = sum(sample.games for sample in duel)
    wins = sum(sample.counts.wins[side] for sample, side in zip(duel, sides, strict=True))
    everyones = sum(sample.counts.wins[side] for sample in duel for side in sides)
    stronger, weaker = (duel[0].lineup.names[side] for side in sides[:2])
    fair, wide = everyones / games / len(sides), share(wins, games, risk)
    is_found = not wide.low <= fair <= wide.high
    return Skill(stronger, weaker, games, wins, share(wins, games), fair, is_found)


def headlines(sample: Sample) -> list[Measure]:
    """The measures that findings are made of."""
    game, sides = sample.game, measures.sides(sample.game)
    if len(sides) == 1:
        seats = [measures.wins(game, 0)]
    else:
        seats = [measures.edge(game, seat) for seat in (sides[:1] if len(sides) == 2 else sides)]
    names = measures.ending_names(game)
    endings = [measures.ending(game, name) for name in names if len(names) > 1]
    return [*seats, *measures.general(sample), *endings]


def _shifts(main: Sample, weaker: Sequence[Sample]) -> Iterator[Shift]:
    watched = headlines(main)
    for measure in watched:
        for sample in weaker:
            before, after = measure.ratio(sample), measure.ratio(main)
            risk = RISK / (len(watched) * len(weaker))
            if before and after and contrast([after], [before], risk).is_found:
                yield Shift(measure, sample, before.value, after.value)
