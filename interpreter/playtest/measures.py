"""The things that are measured, each defined once for `simulate`, `compare` and `sweep`."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Literal, TypeAlias

from attrs import evolve, field, frozen

from ...grammar.model.types import FLAG
from ..api.game import Game
from . import driver, watching
from .batches import lead_sign, named_sites
from .card_uses import times_in_play
from .estimates import RISK, Effect, Estimate, Ratio, contrast, share_of
from .sampling import Sample
from .tally import Counts

Total: TypeAlias = Callable[[Counts], int]
# A share is a part of some games, and an edge the difference between two shares.
Unit: TypeAlias = Literal["share", "edge", "number"]

_STEADY = 20  # A number that is the same in so many blocks is taken to be fixed by the rules.


@frozen
class Measure:
    """`name` is for programs and `label` for people."""

    name: str
    label: str
    unit: Unit
    above: Total = field(eq=False, repr=False)
    below: Total = field(eq=False, repr=False)
    scale: int = 1
    least: float = 0
    is_of_players: bool = False

    def ratio(self, sample: Sample) -> Ratio | None:
        """None if there was no game to measure it in."""
        if not self.below(sample.counts):
            return None
        blocks = sample.blocks
        above, below = list(map(self.above, blocks)), list(map(self.below, blocks))
        return Ratio(above, below, self.scale, sample.lineup.panel)

    def estimate(self, sample: Sample) -> Estimate | None:
        ratio = self.ratio(sample)
        if ratio is None:
            return None
        if self.unit == "share" and self.is_of_players:  # A game's players are not independent.
            return contrast([ratio]).within(0, 1)
        if self.unit == "share":
            return share_of(ratio)
        if self.unit == "number" and len(ratio.above) >= _STEADY and not any(ratio.pulls()):
            return Estimate(ratio.value, ratio.value, ratio.value)
        return contrast([ratio]).within(self.least, 1 if self.unit == "edge" else math.inf)


def _games(counts: Counts) -> int:
    return counts.games


def _finished(counts: Counts) -> int:
    return counts.finished


def _won(counts: Counts) -> int:
    return counts.finished - counts.totals[driver.UNWON]


def _total(place: int) -> Total:
    return lambda counts: counts.totals[place]


def _sum(series: int) -> Total:
    return lambda counts: counts.sums[series]


_DECIDED = _sum(driver.DECISIONS)

DRAWS = Measure("draws", "Nobody wins", "share", _total(driver.UNWON), _games)
SHARED = Measure("shared", "Rivals share the win", "share", _total(driver.SHARED), _games)
FAILED = Measure("failed", "The rules fail", "share", lambda c: c.games - c.finished, _games)
DECISIONS = Measure("decisions", "Decisions per game", "number", _DECIDED, _finished)
ROUNDS = Measure("rounds", "Rounds per game", "number", _sum(driver.ROUNDS), _finished)
CHOICES = Measure("choices", "Choices per decision", "number", _total(driver.OFFERED), _DECIDED)
SPREAD = Measure("spread", "Gap from top to bottom score", "number", _sum(driver.SPREAD), _finished)
LEADER = Measure(
    "leader", "The half-way leader wins", "share", _total(driver.LEAD_HELD), _total(driver.LED)
)
# Use this only for its name and label. Its value and interval come from `seat_gap`.
GAP = Measure(
    "gap", "Gap from best to worst seat", "edge", lambda c: max(c.wins) - min(c.wins), _won
)


def sides(game: Game) -> list[int]:
    """The first seat of each team. Without teams, that is every seat."""
    teams = game.program.sides
    return [seat for seat, team in enumerate(teams) if teams.index(team) == seat]


def has_rivals(game: Game) -> bool:
    """False in a game for one, or a cooperative one."""
    return len(sides(game)) > 1


def wins(game: Game, seat: int) -> Measure:
    label = f"{game.seat_names[seat]} wins"
    return Measure(f"wins:{seat + 1}", label, "share", lambda c: c.wins[seat], _games)


def edge(game: Game, seat: int) -> Measure:
    """How far a seat's win rate is above a fair share, which is the mean of all the seats'."""
    seats = game.players

    def above(counts: Counts) -> int:
        return seats * counts.wins[seat] - sum(counts.wins)

    label = f"{game.seat_names[seat]}'s edge over a fair share"
    return Measure(f"edge:{seat + 1}", label, "edge", above, _games, seats, -1)


def seat_score(game: Game, seat: int) -> Measure:
    label = f"{game.seat_names[seat]}'s score"
    name = f"score:{seat + 1}"
    return Measure(name, label, "number", lambda c: c.scores[seat], _finished, least=-math.inf)


def mean_score(game: Game) -> Measure:
    return Measure(
        "score",
        "Final score",
        "number",
        lambda c: sum(c.scores),
        _finished,
        game.players,
        -math.inf,
    )


def is_for_score(game: Game) -> bool:
    """With no rival, the score is what there is to play for."""
    return not has_rivals(game) and game.program.has_score


def result(game: Game) -> Measure:
    return mean_score(game) if is_for_score(game) else wins(game, 0)


def result_sign(game: Game) -> int:
    return game.program.score_sign if is_for_score(game) else 1


def ending(game: Game, name: str) -> Measure:
    """It is 0 in a game that has no such ending."""
    found = [i for i, end in enumerate(game.program.endings) if end.name == name]

    def above(counts: Counts) -> int:
        return sum(counts.endings[i] for i in found)

    return Measure(f"ending:{name}", f"Ends by `{name}`", "share", above, _games)


def ending_names(*games: Game) -> list[str]:
    return list(dict.fromkeys(end.name for game in games for end in game.program.endings))


def endings_to_compare(game: Game, names: Sequence[str]) -> list[Measure]:
    """How often each of these endings comes. With only one, there is nothing to learn."""
    return [ending(game, name) for name in names] if len(names) > 1 else []


@frozen
class Own:
    """What a playtest says of one of the designer's measures."""

    name: str
    value: Measure
    reached: Measure | None  # if it has a `when`
    for_winners: Measure
    failures: Total


def own(game: Game) -> list[Own]:
    def one(number: int, name: str, label: str, is_share: bool, has_when: bool) -> Own:
        def word(place: int) -> Total:
            return lambda counts: counts.measured[number * watching.MEASURE_WORDS + place]

        value = Measure(
            f"measure:{name}",
            label,
            "share" if is_share else "number",
            word(watching.TOTAL),
            word(watching.REACHED),
            least=-math.inf,
            is_of_players=True,
        )
        reached = Measure(
            f"reached:{name}",
            f"Players who reach `{name}`",
            "share",
            word(watching.REACHED),
            lambda counts: counts.finished * game.players,
            is_of_players=True,
        )
        won = evolve(
            value, above=word(watching.WINNERS_TOTAL), below=word(watching.WINNERS_REACHED)
        )
        return Own(name, value, reached if has_when else None, won, word(watching.FAILURES))

    return [
        one(n, x.name, x.sentence.rstrip(".") or f"`{x.name}`", x.value.type == FLAG, bool(x.when))
        for n, x in enumerate(game.rules.measures)
    ]


def all_own(game: Game) -> list[Measure]:
    return [measure for each in own(game) for measure in (each.value, each.reached) if measure]


def general(sample: Sample) -> Iterator[Measure]:
    """Those that mean something in this game, apart from its seats and endings."""
    game = sample.game
    yield DRAWS
    if has_rivals(game):
        yield SHARED
    yield FAILED
    yield DECISIONS
    if sample.counts.sums[driver.ROUNDS]:
        yield ROUNDS
    yield CHOICES
    if game.program.has_score:
        yield mean_score(game)
        if has_rivals(game):
            yield SPREAD
    if lead_sign(game.program):
        yield LEADER
    yield from all_own(game)


def uses(game: Game) -> dict[str, Measure]:
    """How often each named thing comes into play, by `kind:name`. Namesakes count together."""
    places: dict[tuple[str, str], list[Total]] = {}
    times = times_in_play(game.program)
    for index in named_sites(game.program):
        if (site := game.program.sites[index]).kind != "ending":
            places.setdefault((site.kind, site.name), []).append(times[index])

    def measure(kind: str, name: str) -> Measure:
        def above(counts: Counts) -> int:
            return sum(total(counts) for total in places[kind, name])

        label = f"Times per game that the {kind} `{name}` comes into play"
        return Measure(f"{kind}:{name}", label, "number", above, _games)

    return {each.name: each for each in (measure(*key) for key in places)}


def per_decision(use: Measure) -> Measure:
    label = use.label.replace("per game", "per decision", 1)
    return evolve(use, label=label, below=_DECIDED)


def fair_share(sample: Sample) -> float:
    return sum(sample.counts.wins) / (sample.games * sample.game.players)


def edges(sample: Sample, risk: float = RISK) -> dict[int, Effect]:
    """Each side's edge, by its first seat. The intervals allow for how many there are."""
    seats = sides(sample.game)
    if len(seats) == 1:
        return {}
    tests = 1 if len(seats) == 2 else len(seats)  # One side's edge is the other's handicap.
    ratios = {seat: edge(sample.game, seat).ratio(sample) for seat in seats}
    return {seat: contrast([r], risk=risk / tests).at_most(1) for seat, r in ratios.items() if r}


def seat_gap(sample: Sample) -> Estimate | None:
    """Between the best and worst seats' win rates, in the games that somebody won.

    Counting draws would make a game that nobody can win look fair. Luck alone widens the gap, so
    the interval is from all pairs of seats at once, and reaches 0 unless two are known to differ.
    """
    rates = [evolve(wins(sample.game, seat), below=_won) for seat in sides(sample.game)]
    ratios = [ratio for rate in rates if (ratio := rate.ratio(sample))]
    pairs = list(combinations(ratios, 2))
    if not pairs:
        return None
    gaps = [contrast([one], [other], RISK / len(pairs)) for one, other in pairs]
    return Estimate(
        max(abs(gap.value) for gap in gaps),
        max(max(gap.low, -gap.high) for gap in gaps),
        max(max(gap.high, -gap.low) for gap in gaps),
    ).within(0, 1)
