"""Getting a game's expert: from memory, from the cache, or by training one."""

from __future__ import annotations

import hashlib
import struct
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from attrs import astuple, field, frozen

from ....grammar.base.diagnostics import Error, UsageError
from ....grammar.base.words import counted
from ...api.game import Game
from ...api.progress import TrainingWatcher, training_watcher
from ...wasm.memory import WORD
from ..spec import EXPERT_EFFORT, PANEL, BotSpec
from . import cache, trials
from .duels import Duel
from .fields import playing_fields
from .practice import Practice, Weights
from .trials import Verdict

if TYPE_CHECKING:
    from ...wasm import Fields

_RETRAINING = 0.25  # of the usual work, for rules that start from their base's expert
_LATER_MEMBER = 0.5  # likewise, for all of a panel but the first
_TRIAL_SHARE = 0.2  # of the time
_VERDICT = struct.Struct("<q?qdqd")
_METHOD = 1  # Raise this if the same module and work would now give another expert.

_known: WeakKeyDictionary[Game, dict[tuple[float, int], Expert]] = WeakKeyDictionary()


@frozen(eq=False)
class Expert:
    key: str  # in the cache
    weights: Weights = field(repr=False)
    verdict: Verdict
    learnt: Fields = field(repr=False)

    @cached_property
    def net(self) -> bytes:
        """Its weights, to be written over those of a module that was made for another expert."""
        return self.verdict.applied_to(self.weights)

    @property
    def falls_back(self) -> bool:
        return self.verdict.trial.is_lost

    @property
    def fields(self) -> Fields:
        """What it adds to a module. If it falls back that is nothing, and plain search plays."""
        return {} if self.falls_back else self.learnt


@frozen
class _Course:
    length: float
    member: int
    verdict: Verdict | None  # the first member's, which the others abide by


def expert_among(game: Game, bots: Iterable[BotSpec]) -> Expert | None:
    kinds = {(bot.length, bot.member or 1) for bot in bots if bot.kind == "expert"}
    if len({length for length, _ in kinds}) > 1:
        raise UsageError("The experts at one table must all have been trained for as long.")
    if len(kinds) > 1:
        raise UsageError("The experts at one table must all have the same number after `/`.")
    return expert_for(game, *kinds.pop()) if kinds else None


def expert_for(game: Game, length: float = 1, member: int = 1) -> Expert:
    """It depends only on these numbers, and on the compiled rules of the game and of its base."""
    first = expert_for(game, length) if member > 1 else None
    if first and first.falls_back:
        return first
    known = _known.setdefault(game, {})
    if (length, member) not in known:
        watcher = training_watcher.get() or TrainingWatcher()
        course = _Course(length, member, first.verdict if first else None)
        known[length, member] = expert = _with_base(game, course, watcher)
        if expert.falls_back:
            trial = expert.verdict.trial
            watcher.notice(
                f"What the expert learnt of {(game.rulebook.base or game).title} did not beat plain"
                f" search: it won {trial.wins / trial.games:.0%} of"
                f" {counted(trial.games, 'trial game')}, where {trial.fair_share:.0%} is even."
                " So `search` plays in its place."
            )
    return known[length, member]


def _with_base(game: Game, course: _Course, watcher: TrainingWatcher) -> Expert:
    practice, base = Practice(game), _base_of(game)
    if base is None:
        return _cached(game, practice, None, course, watcher)
    of_base = Practice(base)
    parent = _cached(base, of_base, None, course, watcher)
    if of_base.module.wasm == practice.module.wasm:
        return parent
    return _cached(game, practice, parent, course, watcher)


def _base_of(game: Game) -> Game | None:
    """The game without its variants and options, if it has any, and if that can be played."""
    if not (game.rulebook.base or game.options):
        return None
    try:
        return Game(game.rulebook.base or game.rulebook, game.players)
    except Error:
        return None


def _cached(
    game: Game, practice: Practice, parent: Expert | None, course: _Course, watcher: TrainingWatcher
) -> Expert:
    """`parent` is the base game's expert. Its verdict is kept, so the two can be compared."""
    share = 1 if parent is None else 0 if parent.falls_back else _RETRAINING
    member_share = _LATER_MEMBER if course.verdict else 1
    work = round(practice.usual_work * course.length * share * member_share)
    lineage = parent and (parent.key, practice.changed_since(parent.weights))
    terms = _METHOD, work, course, trials.FUEL, EXPERT_EFFORT, lineage
    key = hashlib.sha256(practice.module.wasm + repr(terms).encode()).hexdigest()
    if data := cache.fetch(key, _VERDICT.size + practice.size * WORD):
        reach, is_hasty, *trial = _VERDICT.unpack(data[: _VERDICT.size])
        weights = Weights(practice.features, data[_VERDICT.size :], practice.cards)
        verdict = Verdict(reach, is_hasty, Duel(*trial))
    elif parent and parent.falls_back:
        weights, verdict = practice.run(0, parent.weights, lambda _: None), parent.verdict
    else:
        weights, verdict = _train(game, practice, parent, work, course, watcher)
        packed = _VERDICT.pack(verdict.reach, verdict.is_hasty, *astuple(verdict.trial))
        if not cache.keep(key, packed + weights.data):
            watcher.notice("The expert could not be kept, and so will be trained again next time.")
    learnt = playing_fields(game.program, practice.features, verdict.applied_to(weights))
    return Expert(key, weights, verdict, learnt)


def _train(
    game: Game,
    practice: Practice,
    parent: Expert | None,
    work: int,
    course: _Course,
    watcher: TrainingWatcher,
) -> tuple[Weights, Verdict]:
    settings = "".join(f", {name} = {value}" for name, value in game.options.items())
    what = f"{game.title}, for {counted(game.players, 'player')}{settings}"
    who = f"expert {course.member} of {PANEL}" if course.verdict else "the expert"
    watcher.begin(f"{'Retraining' if parent else 'Training'} {who} at {what}")
    try:
        verdict, start = (parent.verdict, parent.weights) if parent else (course.verdict, None)
        part = 0.99 if verdict else 1 - _TRIAL_SHARE
        weights = practice.run(work, start, lambda x: watcher.reach(part * x), course.member)
        return weights, verdict or trials.try_out(game, weights, course.length)
    finally:
        watcher.reach(1)
