"""Cutting a playtest into batches, and putting their results together.

The batches depend only on the games asked for and the bots, and results are taken in order. So a
sample is the same with any workers, and one that is stopped is a fair sample of fewer games, where
taking whatever had finished would favour the short ones.
"""

from __future__ import annotations

import heapq
import itertools
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from attrs import Factory, define, field, frozen

from ...grammar.base.diagnostics import UsageError
from ..api.game import Game
from ..api.seeds import SEED_LIMIT
from .batches import Batch, BatchRunner, Result, module_for
from .lineups import Lineup, scripts
from .tally import Counts, Tally
from .workers import Workers, WorkersLost

# Batches are dealt round this many blocks, and the spread between blocks gives every interval.
BLOCKS = 128
# Each playtest's seed has this many games' seeds to itself, and shares no game with the next.
SEED_SPAN = 10**9
MOST_GAMES = SEED_SPAN // 2  # The other half is for confirming a sweep.

# A batch is long enough to be worth a call from Python, and short enough for a progress bar.
_RANDOM_GAMES = 8192
_SIMULATIONS = 2000
_MOST_GROWTH = 16  # Later batches are longer, which spares a cluster's scheduler.
_AHEAD = 4  # batches waiting for each worker


def first_seed(seed: int) -> int:
    return seed % (SEED_LIMIT // SEED_SPAN) * SEED_SPAN


def check_games(games: int | None) -> None:
    if games is not None and not 1 <= games <= MOST_GAMES:
        raise UsageError(f"The number of games runs from 1 to {MOST_GAMES:,}, not {games}.")


@define(eq=False)
class Sample:
    """Games of one kind, with seeds counting up from `first`. It fills as they are played."""

    game: Game
    lineup: Lineup
    first: int
    wanted: int
    on_rows: Callable[[Sequence[int]], None] | None = None
    blocks: list[Counts] = field(factory=list, init=False)
    _tally: Tally | None = field(default=None, init=False)
    _batches: int = field(default=0, init=False)

    @property
    def games(self) -> int:
        return self._tally.counts.games if self._tally else 0

    @property
    def tally(self) -> Tally:
        assert self._tally is not None, "no game has been played"
        return self._tally

    @property
    def counts(self) -> Counts:
        return self.tally.counts

    @property
    def failed(self) -> int:
        return self.games - self.counts.finished if self.games else 0

    def add(self, result: Result) -> None:
        if self._batches < BLOCKS:
            self.blocks.append(result.tally.counts)
        else:
            self.blocks[self._batches % BLOCKS] += result.tally.counts
        self._batches += 1
        if self._tally is None:
            self._tally = result.tally
        else:
            self._tally.add(result.tally)
        if self.on_rows:
            self.on_rows(result.rows)


class Watcher:
    """Hears how a playtest is going. This one does nothing about it."""

    def expect(self, work: int) -> None:
        """This much more is to be done."""

    def advance(self, work: int, games: int) -> None:
        pass

    def holding(self, is_held: bool) -> None:
        """While held, Ctrl-C must wait: a result is half added."""


@frozen
class _Step:
    """The same seeds for every sample of a group."""

    group: Sequence[Sample]
    offset: int
    games: int


@define
class Session:
    """Plays samples until they are full, or until it is stopped."""

    workers: Workers
    watcher: Watcher = Factory(Watcher)
    stopped: KeyboardInterrupt | WorkersLost | None = field(default=None, init=False)
    _python: BatchRunner = field(factory=BatchRunner, init=False)

    def play(self, *groups: Sequence[Sample], together: bool = True) -> None:
        """A group's samples stay level, block for block, so that they can be compared in pairs.

        The groups fill side by side if `together`, and otherwise one after another.
        """
        if self.stopped:
            return
        self.watcher.expect(sum(_work(each, each.wanted) for group in groups for each in group))
        runs = [_steps(group) for group in groups]
        steps = heapq.merge(*runs, key=_how_far) if together else itertools.chain(*runs)
        waiting: deque[tuple[_Step, list[Callable[[], Result]]]] = deque()
        try:
            for step in steps:
                waiting.append((step, [self._submit(each, step) for each in step.group]))
                while len(waiting) > _AHEAD * self.workers.width:
                    self._take(*waiting.popleft())
            while waiting:
                self._take(*waiting.popleft())
        except (KeyboardInterrupt, WorkersLost) as reason:
            self.stopped = reason

    def need(self, sample: Sample) -> None:
        """With nothing to report, a stop is passed on."""
        if not sample.games:
            assert self.stopped is not None
            raise self.stopped

    def _submit(self, sample: Sample, step: _Step) -> Callable[[], Result]:
        lineup, first = sample.lineup, sample.first + step.offset
        module = module_for(sample.game, lineup.chooser, lineup.bots)
        batch = Batch(module, lineup.codes, first, step.games, sample.on_rows is not None)
        if not lineup.is_python:
            return self.workers.submit(batch)
        # Here and in turn: threads would not speed Python up, and users' code need not suit them.
        moves = scripts(sample.game, lineup, range(first, first + step.games))
        return partial(self._python.play, batch, moves)

    def _take(self, step: _Step, waits: Sequence[Callable[[], Result]]) -> None:
        results = [wait() for wait in waits]
        self.watcher.holding(True)
        for sample, result in zip(step.group, results, strict=True):
            sample.add(result)
            self.watcher.advance(_work(sample, step.games), step.games)
        self.watcher.holding(False)


def _how_far(step: _Step) -> float:
    return step.offset / step.group[0].wanted


def _work(sample: Sample, games: int) -> int:
    return games * (1 + sum(sample.lineup.efforts) // sample.game.players)


def _steps(group: Sequence[Sample]) -> Iterator[_Step]:
    wanted = group[0].wanted
    effort = max(max(each.lineup.efforts) for each in group)
    longest = max(1, _SIMULATIONS // effort) if effort else _RANDOM_GAMES
    if any(each.lineup.is_python for each in group):
        longest = 1
    offset = 0
    for lap in itertools.count(1):
        # Each lap gives the blocks equal shares, to within a game.
        games = min(wanted - offset, BLOCKS * longest * min(lap, _MOST_GROWTH))
        if not games:
            return
        for block in range(min(BLOCKS, games)):
            size = games // BLOCKS + (block < games % BLOCKS)
            yield _Step(group, offset, size)
            offset += size
