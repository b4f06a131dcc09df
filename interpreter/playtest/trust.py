"""How far a playtest's bots can be trusted, found by setting challengers against them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, TypeAlias

from attrs import evolve, frozen

from ...grammar.model import expressions as e
from ...grammar.model import statements as s
from ...grammar.model.simplifying import simplified
from ..api.game import Game
from ..bots import BotSpec
from ..bots.spec import MOST_SIMULATIONS, parse_bot
from . import budget, driver, measures
from .estimates import RISK
from .lineups import Lineup
from .matches import Match
from .sampling import Sample

Role: TypeAlias = Literal["strategy", "weaker", "stronger"]

SHARE = 8  # A match has one game for this many of the playtest's,
_FEWEST, _MOST = 48, 600  # within these.
_MOST_STRATEGIES = 8
_SLOWEST_GAME = budget.HALF_MINUTE // 100
_STRONGER = 4  # times the effort
_LEAST_STRONGER = 25  # An expert hardly looks ahead with less.
# More effort nearly always helps a little. It is steep if it gains this much of a standard
# deviation, which with two players is a win rate of 65%.
_STEEP = 0.3
_ENOUGH_TO_END = 20  # games


@frozen
class Challenge:
    role: Role
    match: Match
    is_won: bool  # by the challenger, beyond luck; and steeply, if it only has more effort


@frozen
class Trust:
    challenges: Sequence[Challenge]
    unreached: str  # the main ending, if no game came to it

    @property
    def is_in_doubt(self) -> bool:
        return bool(self.unreached) or any(each.is_won for each in self.challenges)

    @property
    def samples(self) -> list[Sample]:
        return [sample for each in self.challenges for sample in each.match.samples]


def is_too_slow(game: Game, bot: BotSpec, ours: BotSpec) -> bool:
    """Whether a bot is slower than ours, and so slow that a match would outlast the playtest."""
    table = Lineup.of([bot] * game.players)
    return bot.cost > ours.cost and budget.cost_of_game(game, table) > _SLOWEST_GAME


def strategies(game: Game, ours: BotSpec) -> list[BotSpec]:
    """The game's strategies, as bots. Where a search is too slow, open choices are random."""
    fit = [parse_bot(x.name, game.rules) for x in game.rules.strategies if not x.faults]
    return [
        evolve(bot, kind="random", effort=0) if is_too_slow(game, bot, ours) else bot
        for bot in fit[:_MOST_STRATEGIES]
    ]


class Challengers:
    """The matches to play, and then what they show. Random bots are not worth challenging."""

    def __init__(self, game: Game, lineup: Lineup, first: int, games: int) -> None:
        self._matches: list[tuple[Role, Match]] = []
        if not lineup.is_even or lineup.chooser != driver.BY_SEARCH:
            return
        ours = lineup.bots[0]
        rivals: list[tuple[Role, BotSpec]] = [
            ("strategy", bot) for bot in strategies(game, ours) if bot != ours
        ]
        rivals.append(("weaker", lineup.weaker()[0].bots[0]))
        if ours.effort:
            least = _LEAST_STRONGER * (ours.kind == "expert")
            effort = min(MOST_SIMULATIONS, max(least, ours.effort * _STRONGER))
            rivals.append(("stronger", evolve(ours, effort=effort)))
        each = max(min(games, _FEWEST), min(_MOST, games // SHARE))
        self._matches = [(role, Match.between(game, x, ours, first, each)) for role, x in rivals]

    @property
    def groups(self) -> list[Sequence[Sample]]:
        return [match.samples for _, match in self._matches]

    def verdict(self, main: Sample) -> Trust:
        played = [(role, match) for role, match in self._matches if match.is_played]

        def is_won(role: Role, match: Match) -> bool:
            lead = match.lead(2 * RISK / len(played))  # Only one end of the interval is used.
            return lead.low > 0 and (role != "stronger" or lead.value >= _STEEP * deviation(main))

        challenges = [Challenge(role, match, is_won(role, match)) for role, match in played]
        name = main_ending(main.game)
        is_reached = not name or measures.ending(main.game, name).above(main.counts)
        return Trust(
            challenges, "" if is_reached or main.counts.finished < _ENOUGH_TO_END else name
        )


def deviation(sample: Sample) -> float:
    """Of one side's result in one game, as a scale on which to judge a difference."""
    if measures.is_for_score(sample.game):
        return sample.tally.series[driver.SCORES].deviation if sample.counts.finished else 0
    fair = 1 / max(2, len(measures.sides(sample.game)))
    return float((fair * (1 - fair)) ** 0.5)


def main_ending(game: Game) -> str:
    """The first in the file that somebody can win by."""
    rules = game.rules
    hooks = (hook for routine in rules.flow.routines for hook in routine.hooks.all)
    winnable = {x.ending for x in hooks if isinstance(x, s.EndingTest) and _has_winner(game, x)}
    return next((ending.name for ending in rules.endings if ending in winnable), "")


def _has_winner(game: Game, test: s.EndingTest) -> bool:
    when = test.when and simplified(game.rules, test.when)
    if isinstance(when, e.Constant) and not when.value:
        return False
    who = None if isinstance(test.who, s.Ranking) else simplified(game.rules, test.who)
    nobody_wins = game.players if test.ending.is_loss else 0
    return not (isinstance(who, e.Fixed) and len(who.items) == nobody_wins)
