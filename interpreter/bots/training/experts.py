"""Getting a game's expert: from memory, from the cache, or by training one."""

from __future__ import annotations

import hashlib
import struct
from collections.abc import Iterable
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from attrs import astuple, field, frozen

from ....grammar.base.diagnostics import Error, UsageError
from ....grammar.base.words import counted
from ...api.game import Game
from ...api.progress import TrainingWatcher, training_watcher
from ...wasm.memory import WORD
from ..spec import EXPERT_EFFORT, BotSpec
from . import cache, trials
from .duels import Duel
from .fields import playing_fields
from .practice import Practice, Weights
from .trials import Verdict

if TYPE_CHECKING:
    from ...wasm import Fields

_RETRAINING = 0.25  # of the usual work, for rules that start from their base's expert
_TRIAL_SHARE = 0.2  # of the time
_VERDICT = struct.Struct("<q?qdqd")
_METHOD = 1  # Raise this if the same module and work would now give another expert.

_known: WeakKeyDictionary[Game, dict[float, Expert]] = WeakKeyDictionary()


@frozen(eq=False)
class Expert:
    key: str  # in the cache
    weights: Weights = field(repr=False)
    verdict: Verdict
    learnt: Fields = field(repr=False)

    @property
    def falls_back(self) -> bool:
        return self.verdict.trial.is_lost

    @property
    def fields(self) -> Fields:
        """For a module. Without any, its expert is plain search."""
        return {} if self.falls_back else self.learnt


def expert_among(game: Game, bots: Iterable[BotSpec]) -> Expert | None:
    lengths = {bot.length for bot in bots if bot.kind == "expert"}
    if len(lengths) > 1:
        raise UsageError("The experts at one table must all have been trained for as long.")
    return expert_for(game, lengths.pop()) if lengths else None


def expert_for(game: Game, length: float = 1) -> Expert:
    """It depends on nothing but `length`, and the compiled rules of the game and of its base."""
    known = _known.setdefault(game, {})
    if length not in known:
        watcher = training_watcher.get() or TrainingWatcher()
        known[length] = expert = _with_base(game, length, watcher)
        if expert.falls_back:
            trial = expert.verdict.trial
            watcher.notice(
                f"What the expert learnt of {(game.rulebook.base or game).title} did not beat plain"
                f" search: it won {trial.wins / trial.games:.0%} of"
                f" {counted(trial.games, 'trial game')}, where {trial.fair_share:.0%} is even."
                " So `search` plays in its place."
            )
    return known[length]


def _with_base(game: Game, length: float, watcher: TrainingWatcher) -> Expert:
    practice, base = Practice(game), _base_of(game)
    if base is None:
        return _cached(game, practice, None, length, watcher)
    of_base = Practice(base)
    parent = _cached(base, of_base, None, length, watcher)
    if of_base.module.wasm == practice.module.wasm:
        return parent
    return _cached(game, practice, parent, length, watcher)


def _base_of(game: Game) -> Game | None:
    """The game without its variants and options, if it has any, and if that can be played."""
    if not (game.rulebook.base or game.options):
        return None
    try:
        return Game(game.rulebook.base or game.rulebook, game.players)
    except Error:
        return None


def _cached(
    game: Game, practice: Practice, parent: Expert | None, length: float, watcher: TrainingWatcher
) -> Expert:
    """One with a parent plays in the same manner, so that the two can be compared."""
    share = 1 if parent is None else 0 if parent.falls_back else _RETRAINING
    work = round(practice.usual_work * length * share)
    terms = _METHOD, work, length, trials.FUEL, EXPERT_EFFORT, parent and parent.key
    key = hashlib.sha256(practice.module.wasm + repr(terms).encode()).hexdigest()
    if data := cache.fetch(key, _VERDICT.size + practice.size * WORD):
        reach, is_hasty, *trial = _VERDICT.unpack(data[: _VERDICT.size])
        weights = Weights(practice.features, data[_VERDICT.size :])
        verdict = Verdict(reach, is_hasty, Duel(*trial))
    elif parent and parent.falls_back:
        weights, verdict = practice.run(0, parent.weights, lambda _: None), parent.verdict
    else:
        weights, verdict = _train(game, practice, parent, work, length, watcher)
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
    length: float,
    watcher: TrainingWatcher,
) -> tuple[Weights, Verdict]:
    settings = "".join(f", {name} = {value}" for name, value in game.options.items())
    what = f"{game.title}, for {counted(game.players, 'player')}{settings}"
    watcher.begin(f"{'Retraining' if parent else 'Training'} the expert at {what}")
    try:
        part = 0.99 if parent else 1 - _TRIAL_SHARE
        weights = practice.run(
            work, parent.weights if parent else None, lambda x: watcher.reach(part * x)
        )
        return weights, parent.verdict if parent else trials.try_out(game, weights, length)
    finally:
        watcher.reach(1)
