"""Compiling the driver for a game, and playing one batch of games with it."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from attrs import frozen

from ..bots import BotSpec
from ..bots.search_state import bot_fields
from ..bots.training.experts import Expert, expert_among
from ..core.program import DECISION_LIMIT, Program
from ..wasm import Array, Driver, Export, Fields, Instance, Module
from . import driver, watching
from .jobs import Seating
from .tally import Counts, Extreme, Failed, Series, Tally, bucket_value, note_failure

if TYPE_CHECKING:
    from ..api.game import Game
    from ..core.nodes import Mode


@frozen
class Batch:
    module: Module
    seating: Seating
    first: int  # the first game's seed; the others follow it
    games: int
    row_words: int = 0  # if a row is wanted for each game
    scripts: Iterator[Sequence[int]] | None = None  # each game's moves, for bots in Python

    def run(self, engine: Instance) -> Result:
        engine.call("reset")
        self.seating.take(engine)
        failures: dict[int, Failed] = {}
        rows = array("q")
        done = 0
        while done < self.games:
            if self.scripts is not None:
                engine.write("script", next(self.scripts))
            wanted = self.games - done if self.scripts is None else 1
            played = engine.call("play", self.first + done, wanted, self.row_words)
            done += played
            for failed in _failures(engine):
                note_failure(failures, failed)
            rows.extend(engine.read("rows", played * self.row_words))
        return Result(_tally(engine, self, failures), rows)


@frozen
class Result:
    tally: Tally
    rows: Sequence[int]  # as `driver` lays them out, one game after another


def named_sites(program: Program) -> tuple[int, ...]:
    """Those for which it is also counted in how many games they come up."""
    return tuple(i for i, x in enumerate(program.sites) if x.kind not in ("line", "use", "points"))


def row_words(game: Game) -> int:
    return driver.ROW_WORDS + game.players * (1 + len(game.rules.measures))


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
    has_when: tuple[int, ...]  # for each of the designer's measures
    is_dictated: bool

    def __call__(self, program: Program) -> Driver:
        seats, named, own = program.layout.seats, named_sites(program), len(self.has_when)
        fields = {
            **seating_fields(program, self.chooser, self.expert),
            "lead_sign": lead_sign(program),
            "named": named,
            "named_count": len(named),
            "own_measures": own,
            "has_when": self.has_when or (0,),
            "score_terms": len(program.score_terms),
            **dict.fromkeys(("wins", "scores", "finals"), Array(seats)),
            **dict.fromkeys(("came_up", "waited", "hits_before"), Array(len(named))),
            **dict.fromkeys(("checked_at", "leaders"), Array(watching.CHECKPOINTS)),
            **dict.fromkeys(("made", "failure_count"), Array(1)),
            "standings": Array(watching.CHECKPOINTS * seats),
            "course": Array(watching.COURSE_WORDS),
            "taken": Array(own * seats),
            "measured": Array(own * watching.MEASURE_WORDS + len(program.score_terms)),
            "script": Array(DECISION_LIMIT + 1),
            "totals": Array(driver.TOTALS),
            "endings": Array(len(program.endings)),
            "series": Array(driver.SERIES * driver.SERIES_WORDS),
            "buckets": Array(driver.SERIES * driver.BUCKETS),
            "failures": Array(driver.ROOM * driver.FAILURE_WORDS),
            "rows": Array(driver.ROOM * (driver.ROW_WORDS + seats * (1 + own))),
        }
        modes: list[Mode] = (
            ["counting", "tracking"] if self.chooser == driver.BY_SEARCH else ["counting"]
        )
        exports = {
            "reset": Export(driver.reset, is_brief=True),
            "play": Export(driver.play, modes, is_brief=self.chooser == driver.BY_SCRIPT),
        }
        return Driver(exports, fields, _ask_for_chance if self.is_dictated else None)


def _ask_for_chance(g: driver.Bench, template: int, subject: int, value: int) -> int:
    return g.ask_host(template, subject, value)


def seating_fields(program: Program, chooser: int, expert: Expert | None) -> Fields:
    """What a module needs for a `Seating`."""
    return {
        **(bot_fields(program) if chooser == driver.BY_SEARCH else bot_fields(program, 1)),
        **(expert.fields if expert else {}),
        "chooser": chooser,
        "has_score": program.has_score,
        "bots": Array(program.layout.seats),
    }


def module_for(
    game: Game, chooser: int, bots: Iterable[BotSpec] = (), *, is_dictated: bool = False
) -> Module:
    """An expert among the bots is trained first, if it must be.

    If it `is_dictated`, the instance's `host` has the last word on chance.
    """
    has_when = tuple(int(each.when is not None) for each in game.rules.measures)
    return game.engine.module(_Recipe(chooser, expert_among(game, bots), has_when, is_dictated))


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
    arrays = map(
        engine.read, ("wins", "scores", "endings", "hits", "came_up", "measured", "course")
    )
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
