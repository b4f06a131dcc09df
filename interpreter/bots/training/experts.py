"""Getting a game's expert: from memory, from the cache, or by training one."""

from __future__ import annotations

import hashlib
import struct
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from attrs import field, frozen

from ....grammar.base.diagnostics import UsageError
from ....grammar.base.words import counted
from ...api.progress import TrainingWatcher, training_watcher
from ...wasm import Driver, Export, Fields, Instance, Module, compile_module
from ...wasm.memory import WORD
from ..expert.features import Features
from ..expert.learnt import IS_HASTY
from ..search_state import bot_fields
from ..spec import DEFAULT_SIMULATIONS, EXPERT_EFFORT, BotSpec
from . import cache, learning
from .duels import Duel, duel
from .fields import learning_fields, playing_fields, weights_size
from .teamwork import HANDS, team_for

if TYPE_CHECKING:
    from ...api.game import Game
    from ...core.nodes import Mode

# Both are for the usual length of training, and for each thread.
WORK = 1_200_000_000  # in the units of `learning`
_TRIAL_FUEL = 10**11  # instructions
_TRIAL_GAMES = 400
_ROUND_WORK = 8_000_000  # between one averaging of the learners' weights and the next
_TRIAL_SHARE = 0.15  # of the time
_TRIAL = struct.Struct("<qdqd")

_known: WeakKeyDictionary[Game, dict[float, Expert]] = WeakKeyDictionary()


@frozen(eq=False)
class Expert:
    learnt: Fields = field(repr=False)
    trial: Duel  # against plain search

    @property
    def fields(self) -> Fields:
        """For a module. Without any, its expert is plain search."""
        return {} if self.trial.is_lost else self.learnt


def expert_among(game: Game, bots: Iterable[BotSpec]) -> Expert | None:
    lengths = {bot.length for bot in bots if bot.kind == "expert"}
    if len(lengths) > 1:
        raise UsageError("The experts at one table must all have been trained for as long.")
    return expert_for(game, lengths.pop()) if lengths else None


def expert_for(game: Game, length: float = 1) -> Expert:
    """It depends on nothing but the compiled rules and `length`."""
    known = _known.setdefault(game, {})
    if length not in known:
        watcher = training_watcher.get() or TrainingWatcher()
        known[length] = _cached(game, length, watcher)
        if (trial := known[length].trial).is_lost:
            watcher.notice(
                f"What the expert learnt of {game.title} did not beat plain search: it won"
                f" {trial.wins / trial.games:.0%} of {counted(trial.games, 'trial game')}, where"
                f" {trial.fair_share:.0%} is even. So `search` plays in its place."
            )
    return known[length]


def _cached(game: Game, length: float, watcher: TrainingWatcher) -> Expert:
    program, features = game.program, Features(game)
    fields = learning_fields(program, features)
    functions = learning.begin, learning.merge, learning.practise
    modes: list[Mode] = ["tracking"] if fields["has_clues"] else []
    exports = {function.__name__: Export(function, modes) for function in functions}
    module = compile_module(program, Driver(exports, {**bot_fields(program, 1), **fields}))
    size, work = weights_size(features), round(WORK * length)
    key = hashlib.sha256(
        module.wasm + repr((work, _TRIAL_FUEL, EXPERT_EFFORT)).encode()
    ).hexdigest()
    if data := cache.fetch(key, _TRIAL.size + size * WORD):
        trial = Duel(*_TRIAL.unpack(data[: _TRIAL.size]))
        return Expert(playing_fields(program, features, data[_TRIAL.size :]), trial)

    watcher.begin(f"Training the expert at {game.title}, for {counted(game.players, 'player')}")
    try:
        spare_at = fields["spare_at"]
        assert isinstance(spare_at, int)
        weights = _train(module, size, spare_at, work, watcher.reach)
        learnt, fuel = playing_fields(program, features, weights), round(_TRIAL_FUEL * length)
        usual = BotSpec("expert", EXPERT_EFFORT)
        # Made-up worlds can mislead, as when they take every claim for a likely bluff.
        if duel(game, learnt, usual, BotSpec("expert", 1), 4 * _TRIAL_GAMES, fuel // 2).is_lost:
            weights = _made_hasty(weights)
            learnt = playing_fields(program, features, weights)
        trial = duel(game, learnt, usual, BotSpec.search(DEFAULT_SIMULATIONS), _TRIAL_GAMES, fuel)
    finally:
        watcher.reach(1)
    results = _TRIAL.pack(trial.games, trial.wins, trial.sides, trial.mean_score)
    if not cache.keep(key, results + weights):
        watcher.notice("The expert could not be kept, and so will be trained again next time.")
    return Expert(learnt, trial)


def _made_hasty(weights: bytes) -> bytes:
    changed = bytearray(weights)
    struct.pack_into("<q", changed, IS_HASTY * WORD, 1)
    return bytes(changed)


def _train(
    module: Module, size: int, spare_at: int, work: int, reach: Callable[[float], None]
) -> bytes:
    """The learners play games of their own, and average their weights after each round."""

    def practise(done: int, pace: int, hand: int, learner: Instance) -> None:
        learner.call("practise", hand << 48, done, pace)

    rounds = max(8, work // _ROUND_WORK)
    with team_for(module) as team:
        assert HANDS == 2
        first, second = team.members
        team.each(lambda _, learner: learner.call("begin", 1))
        for number in range(rounds):
            # The strides stay long for the first third, and then shrink.
            pace = learning.FULL_PACE * 3 * (rounds - number) // (2 * rounds)
            pace = max(learning.FULL_PACE // 16, min(learning.FULL_PACE, pace))
            team.each(partial(practise, work * (number + 1) // rounds, pace))
            first.words("net", size, spare_at)[:] = second.words("net", size)
            first.call("merge")
            second.words("net", size)[:] = first.words("net", size)
            reach((1 - _TRIAL_SHARE) * (number + 1) / rounds)
        return first.words("net", size).tobytes()
