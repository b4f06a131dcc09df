"""The game's strategies and the bots, each against each."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, permutations

from attrs import frozen

from ...api.game import Game
from ...bots import BotSpec
from .. import budget, measures
from ..estimates import RISK
from ..lineups import Lineup
from ..matches import Match
from ..sampling import Session
from ..trust import is_too_slow, strategies

_PLAIN_SEARCH = BotSpec.search(200)
_MOST_GAMES = 2000


@frozen
class Tournament:
    entrants: Sequence[BotSpec]
    matches: Sequence[Match]
    beats: Mapping[BotSpec, Sequence[BotSpec]]  # beyond luck

    @property
    def champion(self) -> BotSpec | None:
        """One that beats all the rest."""
        rivals = len(self.entrants) - 1
        return next((x for x in self.entrants if rivals and len(self.beats[x]) == rivals), None)

    @property
    def ring(self) -> list[BotSpec]:
        """Each beats the next, and the last beats the first."""
        try:
            TopologicalSorter(self.beats).prepare()
        except CycleError as cycle:
            return list(reversed(cycle.args[1][1:]))
        return []


def tournament(
    session: Session, game: Game, ours: BotSpec, first: int, most: int, allowed: int
) -> Tournament:
    """With more than two sides it matters which is alone, so each pair then meets twice."""
    has_search = ours.kind != "search" and not is_too_slow(game, _PLAIN_SEARCH, ours)
    bots = [ours, _PLAIN_SEARCH, BotSpec()] if has_search else [ours, BotSpec()]
    entrants = list(dict.fromkeys([*strategies(game, ours), *bots]))
    meet = permutations if len(measures.sides(game)) > 2 else combinations
    pairs = list(meet(entrants, 2))
    tables = {bot: Lineup.of([bot] * game.players) for bot in entrants}
    cost = {bot: budget.cost_of_game(game, table) for bot, table in tables.items()}
    tables_played = 1 if measures.has_rivals(game) else 2  # With no rival, each plays the deal.

    def match(one: BotSpec, rest: BotSpec) -> Match:
        each = (cost[one] + cost[rest]) / 2 * tables_played * len(pairs)
        games = min(most, _MOST_GAMES, budget.affordable(each, tables[ours], allowed))
        return Match.between(game, one, rest, first, games)

    matches = [match(*pair) for pair in pairs]
    session.play(*(match.samples for match in matches))
    played = [match for match in matches if match.is_played]
    return Tournament(entrants, played, _victories(entrants, played))


def _victories(
    entrants: Sequence[BotSpec], matches: Sequence[Match]
) -> dict[BotSpec, list[BotSpec]]:
    """To beat another is to win a meeting with it, and to lose none."""
    won = set()
    for match in matches:
        if (lead := match.lead(RISK / len(matches))).is_found:
            won.add((match.one, match.rest) if lead.value > 0 else (match.rest, match.one))
    return {a: [b for b in entrants if (a, b) in won and (b, a) not in won] for a in entrants}
