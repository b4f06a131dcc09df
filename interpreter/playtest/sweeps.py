"""Trying settings of some options and cards, and ranking them by some aims.

The best of many noisy figures is usually too good, so the leaders are played again on seeds that
had no part in choosing them. Until then an expert plays alone, without the rest of its panel.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Literal, TypeAlias

from attrs import frozen

from ...grammar.base.diagnostics import Diagnostic, FileError, UsageError
from ...grammar.loading.loader import Rulebook
from ..api.game import Game
from . import budget, measures, settings
from .aims import GAP, Aim, offered, parse_aim, total_miss
from .balance.study import one_bot
from .balance.weighing import Arm, Scales
from .estimates import Estimate, contrast
from .lineups import Lineup
from .measures import Measure
from .optimiser import Optimiser
from .sampling import MOST_GAMES, Sample, Session, first_seed
from .settings import PLAYERS, combinations, game_with
from .trust import Challengers, Trust

MOST_SETTINGS = 200  # Each is checked and compiled, which takes about a second.
USUAL_TRIES = 40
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
    aims: Sequence[Aim]
    measures: Mapping[str, Measure]
    lineup: Lineup  # as it was asked for
    tries: int | None  # if the settings were searched, and not all played
    ranked: Sequence[Trial]  # the best first, and last any in which a game failed
    refused: Sequence[Refused]
    unplayed: int  # settings that a stop left out
    fresh: Sequence[Trial]  # the leaders again
    trust: Trust

    @property
    def chosen(self) -> Trial | None:
        """The best, going by the fresh seeds if those overturned the first."""
        leaders = self.fresh or self.ranked
        best = min(leaders, key=_standing) if self.verdict == "overturned" else leaders[0]
        return best if best.is_sound else None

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
        return [*(trial.sample for trial in (*self.ranked, *self.fresh)), *self.trust.samples]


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
    aims: Sequence[str] = ("fair",),
    *,
    players: int | None = None,
    options: Mapping[str, str] | None = None,
    games: int | None = None,
    bots: str | None = None,
    seed: int = 0,
    tries: int | None = None,
) -> Sweep:
    if tries is not None and not 2 <= tries <= MOST_SETTINGS:
        raise UsageError(f"--tries runs from 2 to {MOST_SETTINGS}, not {tries}.")
    is_searched = settings.count(varied) > (tries or MOST_SETTINGS)
    tries = (tries or USUAL_TRIES) if is_searched else None
    optimiser = Optimiser(varied, tries, seed) if tries else None
    shelf = _Shelf(rulebook, varied, players, options or {})
    loaded = shelf.load_all(_spread(varied) if optimiser else combinations(varied))
    known = {name: each for _, game in loaded for name, each in offered(game).items()}
    wanted = [parse_aim(text, known, loaded[0][1]) for text in dict.fromkeys(aims)]
    count = tries or len(loaded)
    plays = 1 + sum(1 + len(aim.restrictions) for aim in wanted if aim.thing)
    allowed = _BUDGET * len(loaded) // (count + _REPLAYED) // plays
    rules = [game for _, game in loaded]
    lineups, games = budget.plan(rules, bots, games, allowed, count)
    if any(aim.thing for aim in wanted):
        one_bot(rules[0], lineups[0].spec)
    first, spec = first_seed(seed), bots or lineups[0].spec
    trials: list[Trial] = []

    def miss_of(values: dict[str, str], game: Game | None) -> float | None:
        """Plays a setting. None if that was stopped."""
        if game is None:
            return math.inf
        sample = Sample(game, Lineup.parse(spec, game).with_member(1), first, games)
        trials.extend(_play(session, [(values, sample)], wanted))
        if session.stopped:
            return None
        return _standing(trials[-1])[1] if trials[-1].is_sound else math.inf

    with session.stoppable():
        if optimiser:
            shelf.refused.clear()
            optimiser.search(lambda values: miss_of(values, shelf.load(values)))
        if not trials:  # There was no search, or the checker refused all that it tried.
            for values, game in loaded:
                miss_of(values, game)
    if not trials:
        assert session.stopped is not None
        raise session.stopped
    ranked = sorted(trials, key=_standing)

    fresh: list[Trial] = []
    trust = Trust((), "")
    with session.stoppable():
        leaders = [(x.values, x.sample.game) for x in ranked[:_REPLAYED] if x.is_sound]
        again = [
            (values, Sample(game, Lineup.parse(spec, game), first + MOST_GAMES, games))
            for values, game in leaders
        ]
        fresh = _play(session, again, wanted) if again else []
        best = (fresh or ranked)[0].sample
        challengers = Challengers(best.game, best.lineup, first, games)
        session.play(*challengers.groups)
        trust = challengers.verdict(best)
    tried = len(ranked) + (len(shelf.refused) if tries else 0)
    unplayed = max(0, count - tried) if session.stopped else 0
    return Sweep(
        seed,
        varied,
        wanted,
        known,
        lineups[0],
        tries,
        ranked,
        shelf.refused,
        unplayed,
        fresh,
        trust,
    )


class _Shelf:
    """Loads the game under each setting, and keeps a list of those that the checker refuses."""

    def __init__(
        self,
        rulebook: Rulebook,
        varied: Mapping[str, Sequence[str]],
        players: int | None,
        options: Mapping[str, str],
    ) -> None:
        for name in varied:
            if name in options or (name == PLAYERS and players is not None):
                raise UsageError(f"`{name}` cannot be both set and varied.")
        self._load = partial(game_with, rulebook, players, options)
        self._errors: list[FileError] = []
        self.refused: list[Refused] = []

    def load(self, values: dict[str, str]) -> Game | None:
        try:
            return self._load(values)
        except FileError as error:
            self.refused.append(Refused(values, error.diagnostics[0]))
            self._errors.append(error)
            return None

    def load_all(self, every: Sequence[dict[str, str]]) -> list[tuple[dict[str, str], Game]]:
        loaded = [(values, game) for values in every if (game := self.load(values))]
        if not loaded:
            raise self._errors[0]
        return loaded


def _spread(varied: Mapping[str, Sequence[str]]) -> list[dict[str, str]]:
    """The first values, the middle ones and the last, from which to tell what a game costs."""
    return [{name: x[(len(x) - 1) * half // 2] for name, x in varied.items()} for half in range(3)]


def _play(
    session: Session, samples: Sequence[tuple[Mapping[str, str], Sample]], aims: Sequence[Aim]
) -> list[Trial]:
    session.play([sample for _, sample in samples])
    trials = []
    for values, sample in samples:
        if sample.games:
            estimates = {**_estimates(sample), **_of_things(session, sample, aims)}
            trials.append(Trial(values, sample, estimates, total_miss(aims, estimates)))
    return trials


def _estimates(sample: Sample) -> dict[str, Estimate]:
    estimates = {}
    for name, measure in offered(sample.game).items():
        estimate = measures.seat_gap(sample) if name == GAP else measure.estimate(sample)
        if estimate and (measure is not measures.ROUNDS or estimate.value):
            estimates[name] = estimate
    return estimates


def _of_things(session: Session, sample: Sample, aims: Sequence[Aim]) -> dict[str, Estimate]:
    if session.stopped or not any(aim.thing for aim in aims):
        return {}
    scales = Scales(sample.game, sample.lineup, sample.first)
    numbers = {thing.name: n for n, thing in reversed(list(enumerate(scales.things)))}
    aimed = [aim for aim in aims if aim.thing in numbers]  # A setting may leave a card no copies.
    arms = {aim: [Arm.of(numbers[aim.thing], how) for how in aim.restrictions] for aim in aimed}
    scales.weigh(session, sorted({arm for each in arms.values() for arm in each}), sample.wanted)
    estimates = {}
    for aim, own in arms.items():
        changes = [change for arm in own if (change := scales.change(arm))]
        if (habit := scales.habit(numbers[aim.thing])) and len(changes) == len(own):
            estimates[aim.measure] = contrast(changes[:1], changes[1:]) if own else habit.taken
    return estimates


def _standing(trial: Trial) -> tuple[bool, float]:
    return not trial.is_sound, trial.miss.value if trial.miss else math.inf
