"""Each study as CSV: a row for each game, difference, setting or card."""

from __future__ import annotations

import csv
import io
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from ...grammar.base.words import printable
from ...interpreter.api.game import Game
from ...interpreter.playtest import watching
from ...interpreter.playtest.balance.study import Balance
from ...interpreter.playtest.batches import row_words
from ...interpreter.playtest.comparison import Comparison
from ...interpreter.playtest.estimates import Estimate
from ...interpreter.playtest.sweeps import Sweep

_PIECE = 1 << 16
_MARK = "\ufeff"  # Without it, Excel reads the file in the machine's own code page.
_GAME_COLUMNS = ("seed", "failed", "ending", "decisions", "rounds")
_DIFFERENCE_COLUMNS = ("variant", "measure", "label", "base", "value", "change", "low", "high")
_RATE_COLUMNS = ("base per decision", "value per decision")
_SETTING_COLUMNS = ("rank", "fresh")
_THING_COLUMNS = ("kind", "name", "verdict", "trap", "taken_by", "offers", "first_taken")


def starts_as_sheet(start: bytes) -> bool:
    """Whether a file has the headings that one of these starts with."""
    headings = (_GAME_COLUMNS, _DIFFERENCE_COLUMNS, _THING_COLUMNS, (*_SETTING_COLUMNS, "set "))
    return start.removeprefix(_MARK.encode()).startswith(
        tuple(",".join(each).encode() for each in headings)
    )


def text_cell(text: str) -> str:
    """A spreadsheet would run text that starts like a formula, unless a quote comes first."""
    text = printable(text)
    return f"'{text}" if text.lstrip()[:1] in set("=+-@＝＋－＠") else text


def _encoded(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def _cell(value: object) -> object:
    if isinstance(value, str):
        return text_cell(value)
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".") if math.isfinite(value) else ""
    return str(value).lower() if isinstance(value, bool) else value


def _sheet(rows: Iterable[Sequence[object]]) -> list[bytes]:
    data = _encoded([_cell(value) for value in row] for row in rows)
    return [data if data.isascii() else _MARK.encode() + data]


class GameRows:
    """Keeps the rows in a file as they come, so that memory does not grow with the games."""

    def __init__(self, game: Game, spool: IO[bytes]) -> None:
        self._seats = game.players
        self._has_score = game.program.has_score
        self._endings = [text_cell(end.name) for end in game.program.endings]
        self._spool, self._width = spool, row_words(game)
        columns = list(_GAME_COLUMNS)
        columns += [f"{name} won" for name in game.seat_names]
        columns += [f"{name} score" for name in game.seat_names if self._has_score]
        columns += [
            f"{name} measure:{x.name}" for x in game.rules.measures for name in game.seat_names
        ]
        mark = "" if "".join(columns + self._endings).isascii() else _MARK
        spool.write(mark.encode() + _encoded([list(map(text_cell, columns))]))

    def add(self, words: Sequence[int]) -> None:
        width = self._width
        rows = (self._row(words[at : at + width]) for at in range(0, len(words), width))
        self._spool.write(_encoded(rows))

    def _row(self, words: Sequence[int]) -> list[object]:
        seed, ending, winners, decisions, rounds, *rest = words
        scores = [
            x if x < watching.FAR else "" for x in rest[self._seats * (not self._has_score) :]
        ]
        if not ending:
            return [seed, 1, "", decisions, rounds, *[0] * self._seats, *[""] * len(scores)]
        won = [winners >> seat & 1 for seat in range(self._seats)]
        return [seed, 0, self._endings[ending - 1], decisions, rounds, *won, *scores]

    def pieces(self) -> Iterator[bytes]:
        self._spool.seek(0)
        while piece := self._spool.read(_PIECE):
            yield piece


def comparison_sheet(result: Comparison, names: Sequence[str]) -> list[bytes]:
    rows: list[Sequence[object]] = [[*_DIFFERENCE_COLUMNS, "detectable", "found", *_RATE_COLUMNS]]
    for name, variant in zip(names[1:], result.variants, strict=True):
        for each in (*variant.main, *variant.uses):
            measure, change = each.measure, each.change
            values = each.before, each.after, change.value, change.low, change.high
            rates = (rate.before, rate.after) if (rate := each.per_decision) else ("", "")
            rows.append(
                [
                    name,
                    measure.name,
                    measure.label,
                    *values,
                    change.detectable,
                    each.is_found,
                    *rates,
                ]
            )
    return _sheet(rows)


def sweep_sheet(result: Sweep) -> list[bytes]:
    known = dict.fromkeys([*result.measures, *(aim.measure for aim in result.aims)])
    names = [n for n in known if any(n in trial.estimates for trial in result.ranked)]
    columns = _with_bounds(names)
    varied = [f"set {name}" for name in result.varied]  # An option may be called `rounds` too.
    rows: list[Sequence[object]] = [[*_SETTING_COLUMNS, *varied, "games", "failed", *columns]]
    for is_fresh, trials in ((False, result.ranked), (True, result.fresh)):
        for rank, trial in enumerate(trials, 1):
            row: list[object] = [rank, is_fresh, *map(_setting, trial.values.values())]
            row += [trial.sample.games, trial.sample.failed]
            rows.append([*row, *_bounded(map(trial.estimates.get, names))])
    return _sheet(rows)


def balance_sheet(result: Balance) -> list[bytes]:
    names = "taken", "takers", "leavers", "never", "once", "always", "worth"
    rows: list[Sequence[object]] = [[*_THING_COLUMNS, *_with_bounds(names), "deals"]]
    for each in result.things:
        thing, habit = each.thing, each.habit
        row = [thing.kind, thing.name, each.verdict, each.is_trap, thing.how]
        seen = (habit.offers, habit.first_taken) if habit else (0, None)
        habits = (habit.taken, habit.takers, habit.leavers) if habit else (None,) * 3
        estimates = _bounded([*habits, each.never, each.once, each.always, each.worth])
        rows.append([*row, *seen, *estimates, each.deals])
    return _sheet(rows)


def _with_bounds(names: Iterable[str]) -> list[str]:
    return [f"{name}{end}" for name in names for end in ("", " low", " high")]


def _bounded(estimates: Iterable[Estimate | None]) -> Iterator[object]:
    for each in estimates:
        yield from (each.value, each.low, each.high) if each else [""] * 3


def _setting(text: str) -> object:
    return int(text) if text.removeprefix("-").isdecimal() else text
