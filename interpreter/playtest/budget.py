"""How many games to play when nobody has said.

A few games are played while their instructions are counted. The count is the same on any machine
under any load, so the same command plays the same games.
"""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve

from ..api.game import Game
from ..wasm import Instance, Stopped
from . import driver
from .batches import module_for
from .lineups import PLAYTEST_BOTS, Lineup
from .sampling import check_games

# About what two cores get through in half a minute.
HALF_MINUTE = 15 * 10**11
_PILOT = HALF_MINUTE // 150
_PILOT_GAMES = 256
_PILOT_EFFORT = 200  # Deeper searches are priced in proportion.
# What a decision costs in Python before the bot has thought at all, in the same unit.
_PYTHON_DECISION = 40 * 10**6
_PRICED = 4  # sets of rules, from the first to the last; each has to be compiled again
_STAND_INS = ("expert:5", "expert:1", "random")
_MOST_TRAINED = 12  # sets of rules. More would take minutes before the first game.
_UNTRAINED = ("search:200", "search:20", "random")
FEWEST = 20
MOST = 10_000  # Enough to find an edge of a point and a half. A small game is done sooner.
MOST_RANDOM = 1_000_000


def plan(
    rules: Sequence[Game], bots: str | None, games: int | None, budget: int, in_all: int = 0
) -> tuple[list[Lineup], int]:
    """Each game's bots, and how many games of each to play, filling in what was not said.

    If neither was, weaker bots stand in where the usual ones could not finish even a few games.
    That is chiefly for a game that never ends, which a search would take hours to show.
    `in_all` is how many sets of rules there will be, if these are only some of them.
    """
    check_games(games)
    usual = (PLAYTEST_BOTS, *_STAND_INS) if (in_all or len(rules)) <= _MOST_TRAINED else _UNTRAINED
    for spec in usual if bots is None else (bots,):
        lineups = [Lineup.parse(spec, game) for game in rules]
        if games is not None:
            return lineups, games
        priced = {i * (len(rules) - 1) // (_PRICED - 1) for i in range(_PRICED)}
        costs = [cost_of_game(rules[i], lineups[i]) for i in priced]
        if max(costs) < HALF_MINUTE // FEWEST:
            break
    return lineups, affordable(sum(costs) / len(costs) * len(rules), lineups[0], budget)


def cost_of_game(game: Game, lineup: Lineup) -> int:
    """The instructions in an average game, from the first few."""
    chooser = driver.BY_CHANCE if lineup.is_python else lineup.chooser
    allowance = 4 * _PILOT  # A game may run over a little.
    engine = Instance(module_for(game, chooser, lineup.bots), allowance)
    pilots = [
        evolve(bot, effort=bot.effort * _PILOT_EFFORT // max(bot.cost, _PILOT_EFFORT))
        for bot in lineup.bots
    ]
    efforts = [bot.cost for bot in pilots]
    engine.write("bots", [bot.code for bot in pilots])
    games = decisions = 0
    while games < _PILOT_GAMES and allowance - engine.fuel < _PILOT:
        games += 1
        try:
            engine.call("play", games, 1, 0)
            decisions += engine.read("made")[0]
        except Stopped:
            if games == 1:
                return HALF_MINUTE
    if lineup.is_python:
        return max(1, decisions) * _PYTHON_DECISION // games
    cost = (allowance - engine.fuel) // games
    return max(1, cost * sum(lineup.efforts) // sum(efforts) if any(efforts) else cost)


def affordable(cost: float, lineup: Lineup, budget: int) -> int:
    """How many times the cost fits, as a round number."""
    most = MOST_RANDOM if lineup.is_random else MOST
    fits = max(FEWEST, min(most, int(budget / cost)))
    unit = 10 ** (len(str(fits)) - 2)
    return int(
        max(step for step in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80) if step * unit <= fits) * unit
    )
