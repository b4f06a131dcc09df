"""Settling how a newly trained expert is to play, by trying it out."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from ..expert.learnt import IS_HASTY, REACH
from ..spec import EXPERT_EFFORT, BotSpec
from .duels import Arena, Duel
from .fields import playing_fields
from .practice import Weights

if TYPE_CHECKING:
    from ...api.game import Game

FUEL = 8 * 10**10  # instructions, for each thread in a trial after the usual length of training
_MOST_GAMES, _ENOUGH_GAMES = 400, 60
_PILOT_EFFORT, _LEAST_EFFORT = 25, 5
_CLEAR = 2.5  # standard errors
_USUAL_REACH, _LEAST_REACH, _MOST_REACH = 8, 2, 24
# The expert is given this share of the search's instructions, as its own take longer.
_SHARE = 0.85


@frozen
class Verdict:
    reach: int  # how far it looks ahead: see `learnt.REACH`
    is_hasty: bool  # It plays the actor's choice, and does not look ahead.
    trial: Duel  # against plain search

    @property
    def settings(self) -> dict[int, int]:
        """For the first row of the weights."""
        return {REACH: self.reach, IS_HASTY: self.is_hasty}

    def applied_to(self, weights: Weights) -> bytes:
        words = array("q", weights.data)
        for at, value in self.settings.items():
            words[at] = value
        return words.tobytes()


def try_out(game: Game, weights: Weights, length: float) -> Verdict:
    arena = Arena(game, playing_fields(game.program, weights.features, weights.data))
    fuel = round(FUEL * length)
    found = Verdict(_fair_reach(arena, fuel // 8), False, Duel(0, 0, 2, 0))
    arena.settings = found.settings
    pilot, actor = BotSpec("expert", _PILOT_EFFORT), BotSpec("expert", 1)
    over_actor = arena.duel(pilot, actor, 4 * _MOST_GAMES, fuel // 2)
    # In a long game both think less, since a handful of games would show nothing.
    affordable = _PILOT_EFFORT * 2 * over_actor.games // (game.players * _ENOUGH_GAMES)
    expert = BotSpec("expert", max(_LEAST_EFFORT, min(EXPERT_EFFORT, affordable)))

    def against_search(is_hasty: bool) -> Verdict:
        verdict = evolve(found, is_hasty=is_hasty)
        arena.settings = verdict.settings
        trial = arena.duel(expert, expert.untrained, _MOST_GAMES, fuel)
        if trial.is_lost and trial.lead > -_CLEAR and trial.games < _MOST_GAMES:
            trial = arena.duel(expert, expert.untrained, _MOST_GAMES, 3 * fuel)
        return evolve(verdict, trial=trial)

    # Made-up worlds can mislead, as when they take every claim for a likely bluff.
    first = against_search(over_actor.lead < -_CLEAR)
    if first.trial.is_lost and abs(over_actor.lead) <= 2 * _CLEAR and not first.is_hasty:
        hasty = against_search(True)
        return first if hasty.trial.is_lost else hasty
    return first


def _fair_reach(arena: Arena, fuel: int) -> int:
    """As far as the expert can look in the time that plain search takes."""
    arena.settings = {REACH: _USUAL_REACH}
    expert = BotSpec("expert", 2 * _PILOT_EFFORT)
    ours, theirs = arena.cost(expert, fuel), arena.cost(expert.untrained, fuel)
    if not ours or not theirs:
        return _MOST_REACH if ours else _USUAL_REACH
    return max(_LEAST_REACH, min(_MOST_REACH, round(_USUAL_REACH * _SHARE * theirs / ours)))
