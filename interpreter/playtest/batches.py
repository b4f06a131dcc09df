"""Compiling the driver for a game, and playing one batch of games with it.

A `Batch` is all that a worker needs: it holds the compiled rules, and refers to no file.
"""

from __future__ import annotations

import threading
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from attrs import frozen

from ..bots import BotSpec
from ..bots.search_state import bot_fields
from ..bots.training.experts import Expert, expert_among
from ..core.program import DECISION_LIMIT, Program
from ..wasm import Array, Driver, Export, Fields, Instance, Module, Stopped
from . import driver
from .tally import Counts, Extreme, Failed, Series, Tally, bucket_value, note_failure

if TYPE_CHECKING:
    from ..api.game import Game
    from ..core.nodes import Mode

_KEPT_INSTANCES = 4  # in each thread. Another is made in a moment, from machine code that is kept.


@frozen
class Batch:
    module: Module
    bots: tuple[int, ...]  # each seat's `BotSpec.code`
    first: int  # the first game's seed; the others follow it
    games: int
    keeps_rows: bool = False


@frozen
class Result:
    tally: Tally
    rows: Sequence[int]  # as `driver` lays them out, one game after another


def named_sites(program: Program) -> tuple[int, ...]:
    return tuple(index for index, site in enumerate(program.sites) if site.kind != "line")


def lead_sign(program: Program) -> int:
    """1 if the highest score or hint is ahead, -1 if the lowest is, and 0 if nobody can be."""
    if len(set(program.sides)) == 1:
        return 0
    if program.has_score:
        return program.score_sign
    return int(program.has_hint)


@frozen
class _Recipe:
    chooser: int
    expert: Expert | None

    def __call__(self, program: Program) -> Driver:
        return _driver(self.chooser, self.expert.fields if self.expert else {}, program)


def module_for(game: Game, chooser: int, bots: Iterable[BotSpec] = ()) -> Module:
    """An expert among the bots is trained first, if it must be."""
    return game.engine.module(_Recipe(chooser, expert_among(game, bots)))


def _driver(chooser: int, learnt: Fields, program: Program) -> Driver:
    seats, named = program.layout.seats, named_sites(program)
    fields = {
        **(bot_fields(program) if chooser == driver.BY_SEARCH else bot_fields(program, 1)),
        **learnt,
        "chooser": chooser,
        "has_score": program.has_score,
        "lead_sign": lead_sign(program),
        "named": named,
        "named_count": len(named),
        **dict.fromkeys(("bots", "wins", "scores", "finals"), Array(seats)),
        **dict.fromkeys(("came_up", "waited", "hits_before"), Array(len(named))),
        **dict.fromkeys(("checked_at", "leaders"), Array(driver.CHECKPOINTS)),
        **dict.fromkeys(("made", "failure_count"), Array(1)),
        "script": Array(DECISION_LIMIT + 1),
        "totals": Array(driver.TOTALS),
        "endings": Array(len(program.endings)),
        "series": Array(driver.SERIES * driver.SERIES_WORDS),
        "buckets": Array(driver.SERIES * driver.BUCKETS),
        "failures": Array(driver.ROOM * driver.FAILURE_WORDS),
        "rows": Array(driver.ROOM * (driver.ROW_WORDS + seats)),
    }
    modes: list[Mode] = ["counting", "tracking"] if chooser == driver.BY_SEARCH else ["counting"]
    exports = {
        "reset": Export(driver.reset, is_brief=True),
        "play": Export(driver.play, modes, is_brief=chooser == driver.BY_SCRIPT),
    }
    return Driver(exports, fields)


class BatchRunner:
    """Plays batches on any number of threads, each with instances of its own."""

    def __init__(self) -> None:
        self._own = threading.local()
        self._busy: dict[int, Instance] = {}
        self._is_stopped = False

    def play(self, batch: Batch, scripts: Iterable[Sequence[int]] | None = None) -> Result:
        """`scripts` gives each game's moves, for a module that has no bots of its own."""
        engine = self._busy[threading.get_ident()] = self._instance(batch.module)
        if self._is_stopped:
            raise Stopped("The playtest has been stopped.")
        engine.call("reset")
        engine.write("bots", batch.bots)
        failures: dict[int, Failed] = {}
        rows = array("q")
        moves = None if scripts is None else iter(scripts)
        done = 0
        while done < batch.games:
            if moves is not None:
                engine.write("script", next(moves))
            wanted = batch.games - done if moves is None else 1
            played = engine.call("play", batch.first + done, wanted, int(batch.keeps_rows))
            done += played
            for failed in _failures(engine):
                note_failure(failures, failed)
            if batch.keeps_rows:
                rows.extend(engine.read("rows", played * (driver.ROW_WORDS + len(batch.bots))))
        return Result(_tally(engine, batch, failures), rows)

    def stop(self) -> None:
        """Make the batches that are under way, and any later ones, raise `Stopped`."""
        self._is_stopped = True
        for engine in list(self._busy.values()):
            engine.stop()

    def _instance(self, module: Module) -> Instance:
        kept: dict[bytes, Instance] = vars(self._own).setdefault("instances", {})
        # Put back at the end, so that the first is the one that has waited longest.
        engine = kept.pop(module.wasm) if module.wasm in kept else Instance(module)
        kept[module.wasm] = engine
        if len(kept) > _KEPT_INSTANCES:
            del kept[next(iter(kept))]
        return engine


def _failures(engine: Instance) -> Iterator[Failed]:
    [count] = engine.read("failure_count")
    if not count:
        return
    events, words = engine.take_events(), engine.read("failures", count * driver.FAILURE_WORDS)
    start = 0
    for at in range(0, len(words), driver.FAILURE_WORDS):
        seed, decisions, end = words[at : at + driver.FAILURE_WORDS]
        yield Failed(1, decisions, seed, events[start:end])
        start = end


def _tally(engine: Instance, batch: Batch, failures: dict[int, Failed]) -> Tally:
    series = [_series(engine, index) for index in range(driver.SERIES)]
    sums = [each.total for each in series]
    arrays = map(engine.read, ("wins", "scores", "endings", "hits", "came_up"))
    first_seeds = [
        batch.first + waited if waited < batch.games else None for waited in engine.read("waited")
    ]
    return Tally(Counts(engine.read("totals"), sums, *arrays), series, first_seeds, failures)


def _series(engine: Instance, index: int) -> Series:
    words = engine.read("series", driver.SERIES_WORDS, index * driver.SERIES_WORDS)
    least = Extreme(words[driver.LEAST], words[driver.LEAST_SEED])
    most = Extreme(words[driver.MOST], words[driver.MOST_SEED])
    if least.value > most.value:
        return Series()
    low, high = driver.bucket(least.value), driver.bucket(most.value)
    found = engine.read("buckets", high - low + 1, index * driver.BUCKETS + low)
    counts = Counter({bucket_value(at): count for at, count in enumerate(found, low) if count})
    return Series(words[driver.SUM], counts, least, most)
