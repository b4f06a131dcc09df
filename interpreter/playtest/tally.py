"""What some games added up to. Tallies are plain data, and are merged in the order of play."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from operator import add

from attrs import Factory, astuple, define, frozen

from . import driver


@frozen
class Extreme:
    value: int
    seed: int  # of the first game to reach it


@define
class Series:
    """A histogram, exact up to 1,023 and within 0.2% beyond. The rest is always exact."""

    total: int = 0
    counts: Counter[int] = Factory(Counter)
    least: Extreme | None = None
    most: Extreme | None = None

    def add(self, later: Series) -> None:
        self.total += later.total
        self.counts.update(later.counts)
        if later.least and (not self.least or later.least.value < self.least.value):
            self.least = later.least
        if later.most and (not self.most or later.most.value > self.most.value):
            self.most = later.most

    def percentile(self, percent: int) -> int:
        """The least value that this share of them do not pass."""
        wanted, passed = self.counts.total() * percent, 0
        for value, count in sorted(self.counts.items()):
            passed += count * 100
            if passed >= wanted:
                return value
        raise ValueError("The series is empty.")

    @property
    def deviation(self) -> float:
        size = self.counts.total()
        total = sum(value * count for value, count in self.counts.items())
        squares = sum(value * value * count for value, count in self.counts.items())
        return math.sqrt((size * squares - total * total) / (size * max(1, size - 1)))


def bucket_value(bucket: int) -> int:
    """The value nearest to 0 of those that `driver.bucket` puts there."""
    step = abs(bucket - driver.ZERO_BUCKET)
    shift = max(0, step // driver.HALF - 1)
    size = (step - shift * driver.HALF) << shift
    return size if bucket >= driver.ZERO_BUCKET else -size


@frozen
class Counts:
    """The sums from which every measure is worked out."""

    totals: Sequence[int]  # as laid out in `driver`
    sums: Sequence[int]  # by series
    wins: Sequence[int]  # by seat
    scores: Sequence[int]
    endings: Sequence[int]
    hits: Sequence[int]  # by site
    came_up: Sequence[int]  # by named site
    measured: Sequence[int]  # as laid out in `watching`, as is the next
    course: Sequence[int]

    def __add__(self, other: Counts) -> Counts:
        pairs = zip(astuple(self, recurse=False), astuple(other, recurse=False), strict=True)
        return Counts(*(list(map(add, ours, theirs)) for ours, theirs in pairs))

    @property
    def games(self) -> int:
        return self.totals[driver.GAMES]

    @property
    def finished(self) -> int:
        return self.totals[driver.FINISHED]


@frozen
class Failed:
    """The games that failed in one way, and the shortest of them."""

    games: int
    decisions: int
    seed: int
    event: Sequence[int]

    def __add__(self, later: Failed) -> Failed:
        best = later if later.decisions < self.decisions else self
        return Failed(self.games + later.games, best.decisions, best.seed, best.event)


@define
class Tally:
    counts: Counts
    series: Sequence[Series]
    first_seeds: list[int | None]  # by named site: the first game in which it came up
    failures: dict[int, Failed]  # by the failure's template

    def add(self, later: Tally) -> None:
        self.counts += later.counts
        for ours, theirs in zip(self.series, later.series, strict=True):
            ours.add(theirs)
        self.first_seeds = [
            new if old is None else old
            for old, new in zip(self.first_seeds, later.first_seeds, strict=True)
        ]
        for failed in later.failures.values():
            note_failure(self.failures, failed)


def note_failure(failures: dict[int, Failed], failed: Failed) -> None:
    template = failed.event[0]
    failures[template] = failures[template] + failed if template in failures else failed
