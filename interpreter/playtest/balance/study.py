"""A study of balance: rounds of restricted play, spent where there is doubt, and a tournament."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve, frozen

from ....grammar.base.diagnostics import UsageError
from ...api.game import Game
from ...bots.custom import is_custom
from .. import budget, measures
from ..lineups import PLAYTEST_BOTS, Lineup
from ..sampling import BLOCKS, MOST_GAMES, Sample, Session, check_games, first_seed
from ..trust import Challengers, Trust, deviation
from . import pairs, restricted
from .pairs import Pair
from .things import Catalogue
from .tournament import Tournament, tournament
from .verdicts import Judge, Worth, arms_of
from .weighing import Scales

_BUDGET = budget.HALF_MINUTE * 2  # for restricted play
_SIDE_BUDGET = budget.HALF_MINUTE // 3  # for the plain games, and for the tournament
_QUICKER = ("expert:10", "expert:1")
_LEAST_SEARCH = "search:20"
_GAMES_FOR_A_THING = 2000  # Quicker bots stand in where the usual ones could not play so many.
MOST_DEALS = 100_000
_MOST_PLAIN, _MOST_RANDOM = 2000, 20_000
_FEW_CARDS, _MOST_TAKES = 4, 0.8


@frozen
class Staples:
    """A few cards that are most of what the winners take."""

    names: Sequence[str]
    share: float


@frozen
class Balance:
    seed: int
    main: Sample  # plain games, for the endings and any failures
    deals: int
    games: int  # free and restricted
    deviation: float
    things: Sequence[Worth]
    pairs: Sequence[Pair]
    staples: Staples | None
    tournament: Tournament | None
    trust: Trust

    @property
    def samples(self) -> list[Sample]:
        matches = self.tournament.matches if self.tournament else ()
        return [self.main, *self.trust.samples, *(x for match in matches for x in match.samples)]

    def of_kind(self, kind: str) -> list[Worth]:
        return [each for each in self.things if each.thing.kind == kind]


def one_bot(game: Game, bots: str) -> Lineup:
    if is_custom(bots):
        raise UsageError("A bot in a Python file cannot be restricted. Name one of ours.")
    lineup = Lineup.parse(bots, game)
    if not lineup.is_even:
        raise UsageError("Worth is measured with the same bot in every seat. Name just one.")
    return lineup


def balance(
    session: Session,
    game: Game,
    only: Sequence[str] = (),
    deals: int | None = None,
    bots: str | None = None,
    seed: int = 0,
) -> Balance:
    """`only` names the things to judge. The rest are then weighed just to compare them with."""
    check_games(deals)
    catalogue = Catalogue(game)
    judged = list(dict.fromkeys(n for word in only for n in catalogue.find(word)))
    judged = judged or list(range(len(catalogue.things)))
    lineup, cost = _seat(game, bots, sum(bool(thing.how) for thing in catalogue.things))
    first = first_seed(seed)
    plain = min(deals or budget.affordable(2 * cost, lineup, _SIDE_BUDGET), _MOST_PLAIN)
    main = Sample(game, lineup, first, plain)
    challengers = Challengers(game, lineup, first, plain)
    session.play([main], *challengers.groups)
    session.need(main)
    scales, scale = Scales(game, lineup, first), deviation(main)
    allowed = math.inf if deals else _BUDGET / cost
    most = (deals or MOST_DEALS) if main.counts.finished else 0
    suggested: list[tuple[int, int]] = []
    table = None
    with session.stoppable():
        if most and not session.stopped:
            suggested += _pairs_by_chance(session, scales, judged, scale)
            _weigh(session, scales, judged, suggested, scale, most, allowed)
        if most and not only and not session.stopped:
            table = tournament(session, game, lineup.bots[0], first, most, _SIDE_BUDGET)
    things = map(Judge(scales, scale, judged).worth, judged)
    found = [each for pair in suggested if (each := pairs.judge(scales, pair, scale))]
    return Balance(
        seed,
        main,
        scales.deals,
        scales.games,
        scale,
        [
            each
            for each in _beside_partners(things, found)
            if only or each.habit or each.thing.kind == "card"
        ],
        found,
        _staples(scales),
        table,
        challengers.verdict(main),
    )


def _seat(game: Game, bots: str | None, things: int) -> tuple[Lineup, int]:
    """The bots, and what a game of theirs costs. Unless they were named, slow ones give way."""
    lineup = one_bot(game, bots or PLAYTEST_BOTS)
    if not bots:
        is_expert = lineup.bots[0].kind == "expert"
        for quicker in _QUICKER if is_expert else (_LEAST_SEARCH,):
            if budget.cost_of_game(game, lineup) * things * _GAMES_FOR_A_THING > _BUDGET:
                lineup = one_bot(game, quicker)
    return lineup, budget.cost_of_game(game, lineup)


def _weigh(
    session: Session,
    scales: Scales,
    judged: Sequence[int],
    suggested: list[tuple[int, int]],
    scale: float,
    most: int,
    allowed: float,
) -> None:
    """Each round doubles the deals, for the arms that some verdict is waiting on.

    `most` is a number of deals, and `allowed` one of games. Free play adds to `suggested`, once.
    """
    kinds = {scales.things[n].kind for n in judged}
    offered = [n for n, thing in enumerate(scales.things) if thing.how and thing.kind in kinds]
    wanted = {arm for n in offered for arm in arms_of(n)}
    is_screened, games_per_arm = False, 1.0
    while wanted and not session.stopped:
        fewest = 0 if scales.deals else budget.FEWEST  # The first round is always played.
        fit = max(fewest, (allowed - scales.games) / (1 + games_per_arm * len(wanted)))
        deals = int(min(max(2 * BLOCKS, scales.deals), most - scales.deals, fit))
        if deals < max(1, scales.deals // 8):
            return
        before = scales.games
        scales.weigh(session, sorted(wanted), deals)
        games_per_arm = max(0, scales.games - before - deals) / deals / len(wanted)
        things = map(Judge(scales, scale, judged).worth, judged)
        wanted = {arm for each in things if each.habit for arm in each.wanted}
        if not is_screened and (more := pairs.candidates(scales, judged, scale)):
            suggested += [pair for pair in more if pair not in suggested]
            is_screened = True
        for pair in suggested:
            known = pairs.judge(scales, pair, scale)
            wanted.update(known.wanted if known else pairs.arms_of(pair))


def _pairs_by_chance(
    session: Session, scales: Scales, judged: Sequence[int], scale: float
) -> list[tuple[int, int]]:
    if scales.paired < 2 or scales.lineup.is_random:
        return []
    game, lineup = scales.game, Lineup.parse("random", scales.game)
    deals = budget.affordable(budget.cost_of_game(game, lineup), lineup, _SIDE_BUDGET // 10)
    at_random = Scales(game, lineup, scales.first + MOST_GAMES)
    at_random.weigh(session, [], min(deals, _MOST_RANDOM))
    return pairs.candidates(at_random, judged, scale)


def _beside_partners(things: Iterable[Worth], found: Sequence[Pair]) -> Iterator[Worth]:
    """A card that is half of a strong pair is sometimes worth taking."""
    paired = {name for pair in found if pair.is_found for name in pair.names}
    for each in things:
        is_redeemed = (
            each.verdict == "weak" and each.thing.kind == "card" and each.thing.name in paired
        )
        yield evolve(each, verdict="fair", is_trap=False) if is_redeemed else each


def _staples(scales: Scales) -> Staples | None:
    """None unless winners take those cards over twice as much as random play would."""
    if not measures.has_rivals(scales.game):
        return None
    cards = [n for n, thing in enumerate(scales.things) if thing.kind == "card"]
    takes = {n: scales.count(n, restricted.WINNERS_TAKES) for n in cards}
    chance = {n: scales.count(n, restricted.CHANCE) for n in cards}
    if not any(takes.values()):
        return None
    ranked = sorted(cards, key=lambda n: -takes[n])
    for count in range(1, _FEW_CARDS + 1):
        share = sum(takes[n] for n in ranked[:count]) / sum(takes.values())
        if share >= _MOST_TAKES:
            usual = sum(chance[n] for n in ranked[:count]) / sum(chance.values())
            names = [scales.things[n].name for n in ranked[:count]]
            return Staples(names, share) if usual < share / 2 else None
    return None
