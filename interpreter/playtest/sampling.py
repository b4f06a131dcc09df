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
from contextlib import contextmanager
from functools import partial
from typing import Any, Protocol

from attrs import Factory, define, field, frozen

from ...grammar.base.diagnostics import UsageError
from ..api.game import Game
from ..api.seeds import SEED_LIMIT
from .batches import Batch, Result, module_for, row_words
from .jobs import Job, JobRunner, Seating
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


class Fillable(Protocol):
    """What a session can play games for."""

    @property
    def lineup(self) -> Lineup: ...

    @property
    def wanted(self) -> int: ...

    def job(self, step: Step) -> Job[Any]: ...

    def add(self, step: Step, result: Any) -> None: ...


@frozen
class Step:
    """The same seeds for every sample of a group."""

    group: Sequence[Fillable]
    offset: int
    games: int
    block: int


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
    _group: Sequence[Fillable] = field(default=(), init=False)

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

    def lineup_at(self, seed: int) -> Lineup:
        """The very bots that played one of its games."""
        if self.lineup.panel == 1:
            return self.lineup
        step = next(x for x in _steps(self._group) if self.first + x.offset + x.games > seed)
        return self.lineup.for_block(step.block)

    def job(self, step: Step) -> Batch:
        game, lineup, first = self.game, self.lineup, self.first + step.offset
        return Batch(
            module_for(game, lineup.chooser, lineup.bots),
            Seating(lineup.codes, lineup.net_for(game, step.block)),
            first,
            step.games,
            row_words(game) if self.on_rows else 0,
            scripts(game, lineup, range(first, first + step.games)) if lineup.is_python else None,
        )

    def add(self, step: Step, result: Result) -> None:
        self._group = step.group
        if step.block == len(self.blocks):
            self.blocks.append(result.tally.counts)
        else:
            self.blocks[step.block] += result.tally.counts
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


@define
class Session:
    """Plays samples until they are full, or until it is stopped."""

    workers: Workers
    watcher: Watcher = Factory(Watcher)
    stopped: KeyboardInterrupt | WorkersLost | None = field(default=None, init=False)
    _python: JobRunner = field(factory=JobRunner, init=False)

    def play(self, *groups: Sequence[Fillable]) -> None:
        """A group's samples stay level, block for block, so that they can be compared in pairs.

        The groups fill side by side.
        """
        if self.stopped:
            return
        self.watcher.expect(sum(_work(each, each.wanted) for group in groups for each in group))
        steps = heapq.merge(*map(_steps, groups), key=_how_far)
        waiting: deque[tuple[Step, list[Callable[[], Any]]]] = deque()
        with self.stoppable():
            for step in steps:
                waiting.append((step, [self._submit(each, step) for each in step.group]))
                while len(waiting) > _AHEAD * self.workers.width:
                    self._take(*waiting.popleft())
            while waiting:
                self._take(*waiting.popleft())

    @contextmanager
    def stoppable(self) -> Iterator[None]:
        """A stop ends the work inside, and leaves what has been played to be reported."""
        try:
            yield
        except (KeyboardInterrupt, WorkersLost) as reason:
            self.stopped = reason

    def need(self, sample: Sample) -> None:
        """With nothing to report, a stop is passed on."""
        if not sample.games:
            assert self.stopped is not None
            raise self.stopped

    def _submit(self, sample: Fillable, step: Step) -> Callable[[], Any]:
        if not sample.lineup.is_python:
            return self.workers.submit(sample.job(step))
        # Here and in turn: threads would not speed Python up, and users' code need not suit them.
        return partial(self._python.run, sample.job(step))

    def _take(self, step: Step, waits: Sequence[Callable[[], Any]]) -> None:
        results = [wait() for wait in waits]
        self.watcher.holding(True)
        for sample, result in zip(step.group, results, strict=True):
            sample.add(step, result)
            self.watcher.advance(_work(sample, step.games), step.games)
        self.watcher.holding(False)


def _how_far(step: Step) -> float:
    return step.offset / step.group[0].wanted


def _work(sample: Fillable, games: int) -> int:
    efforts = sample.lineup.efforts
    return games * (1 + sum(efforts) // len(efforts))


def _steps(group: Sequence[Fillable]) -> Iterator[Step]:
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
            yield Step(group, offset, size, block)
            offset += size
