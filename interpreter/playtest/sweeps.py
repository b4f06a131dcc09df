"""Trying every setting of some options, and ranking them by an aim.

The best of many noisy figures is usually too good, so the leaders are played again on seeds that
had no part in choosing them.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from attrs import frozen

from ...grammar.base.diagnostics import Diagnostic, FileError, UsageError
from ...grammar.loading.loader import Rulebook
from ..api.game import Game
from . import budget, measures
from .batches import lead_sign
from .estimates import Estimate
from .measures import Measure
from .sampling import MOST_GAMES, Sample, Session, first_seed
from .settings import GAP, PLAYERS, Aim, combinations, game_with, parse_aim

_BUDGET = budget.HALF_MINUTE * 2
_REPLAYED = 2

# On fresh seeds the best setting beat the runner-up, could not be told from it, or lost to it.
Verdict: TypeAlias = Literal["confirmed", "close", "overturned"]


@frozen
class Trial:
    values: Mapping[str, str]
    sample: Sample
    estimates: Mapping[str, Estimate]  # by measure
    miss: Estimate | None  # None if there was nothing to measure

    @property
    def is_sound(self) -> bool:
        return self.miss is not None and not self.sample.failed


@frozen
class Refused:
    """A setting under which the rules do not pass the checker."""

    values: Mapping[str, str]
    diagnostic: Diagnostic


@frozen
class Sweep:
    seed: int
    varied: Mapping[str, Sequence[str]]
    aim: Aim
    measures: Mapping[str, Measure]
    ranked: Sequence[Trial]  # the best first, and last any in which a game failed
    refused: Sequence[Refused]
    unplayed: int  # settings that a stop left out
    fresh: Sequence[Trial]  # the leaders again

    @property
    def verdict(self) -> Verdict | None:
        if not self.fresh:
            return None
        best, *others = self.fresh
        if not best.is_sound or any(is_ahead(other, best) for other in others):
            return "overturned"
        return "confirmed" if all(is_ahead(best, other) for other in others) else "close"

    @property
    def samples(self) -> list[Sample]:
        return [trial.sample for trial in (*self.ranked, *self.fresh)]


def is_ahead(trial: Trial, other: Trial) -> bool:
    """Whether it is known to be nearer the aim: their intervals do not meet."""
    if not trial.is_sound or not other.is_sound:
        return trial.is_sound
    assert trial.miss and other.miss
    return trial.miss.high < other.miss.low


def sweep(
    session: Session,
    rulebook: Rulebook,
    varied: Mapping[str, Sequence[str]],
    aim: str = "fair",
    *,
    players: int | None = None,
    options: Mapping[str, str] | None = None,
    games: int | None = None,
    bots: str | None = None,
    seed: int = 0,
) -> Sweep:
    loaded, refused = _load(rulebook, varied, players, options or {})
    offered = {name: each for _, game in loaded for name, each in _offered(game).items()}
    wanted = parse_aim(aim, {name: each.unit for name, each in offered.items()})
    allowed = _BUDGET * len(loaded) // (len(loaded) + _REPLAYED)
    lineups, games = budget.plan([game for _, game in loaded], bots, games, allowed)
    first = first_seed(seed)
    samples = [
        (values, Sample(game, lineup, first, games))
        for (values, game), lineup in zip(loaded, lineups, strict=True)
    ]
    session.play(*([sample] for _, sample in samples), together=False)
    session.need(samples[0][1])
    ranked = sorted((_trial(*each, wanted) for each in samples if each[1].games), key=_standing)

    again = [
        (trial.values, Sample(trial.sample.game, trial.sample.lineup, first + MOST_GAMES, games))
        for trial in ranked[:_REPLAYED]
        if trial.is_sound
    ]
    if again:
        session.play([sample for _, sample in again])
    fresh = [_trial(*each, wanted) for each in again if each[1].games]
    return Sweep(seed, varied, wanted, offered, ranked, refused, len(loaded) - len(ranked), fresh)


def _load(
    rulebook: Rulebook,
    varied: Mapping[str, Sequence[str]],
    players: int | None,
    options: Mapping[str, str],
) -> tuple[list[tuple[dict[str, str], Game]], list[Refused]]:
    for name in varied:
        if name in options or (name == PLAYERS and players is not None):
            raise UsageError(f"`{name}` cannot be both set and varied.")
    loaded, refused, errors = [], [], []
    for values in combinations(varied):
        try:
            loaded.append((values, game_with(rulebook, players, options, values)))
        except FileError as error:
            refused.append(Refused(values, error.diagnostics[0]))
            errors.append(error)
    if not loaded:
        raise errors[0]
    return loaded, refused


def _offered(game: Game) -> dict[str, Measure]:
    sides = measures.sides(game)
    found = [measures.GAP] if len(sides) > 1 else []
    found += [measures.wins(game, seat) for seat in sides]
    found += [measures.DRAWS, measures.DECISIONS, measures.ROUNDS, measures.CHOICES]
    if game.program.has_score:
        found += [measures.mean_score(game), *[measures.SPREAD] * (len(sides) > 1)]
    if lead_sign(game.program):
        found.append(measures.LEADER)
    found += [measures.ending(game, name) for name in measures.ending_names(game)]
    return {measure.name: measure for measure in found}


def _trial(values: Mapping[str, str], sample: Sample, aim: Aim) -> Trial:
    estimates = {}
    for name, measure in _offered(sample.game).items():
        estimate = measures.seat_gap(sample) if name == GAP else measure.estimate(sample)
        if estimate and (measure is not measures.ROUNDS or estimate.value):
            estimates[name] = estimate
    aimed = estimates.get(aim.measure)
    return Trial(values, sample, estimates, aim.miss(aimed) if aimed else None)


def _standing(trial: Trial) -> tuple[bool, float]:
    return not trial.is_sound, trial.miss.value if trial.miss else math.inf
