"""Each study as CSV: a row for each game, each difference or each setting."""

from __future__ import annotations

import csv
import io
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from ...grammar.base.words import printable
from ...interpreter.api.game import Game
from ...interpreter.playtest import driver
from ...interpreter.playtest.comparison import Comparison
from ...interpreter.playtest.sweeps import Sweep

_PIECE = 1 << 16
_MARK = "\ufeff"  # Without it, Excel reads the file in the machine's own code page.
_GAME_COLUMNS = ("seed", "failed", "ending", "decisions", "rounds")
_DIFFERENCE_COLUMNS = ("variant", "measure", "label", "base", "value", "change", "low", "high")
_SETTING_COLUMNS = ("rank", "fresh")


def starts_as_sheet(start: bytes) -> bool:
    """Whether a file has the headings that one of these starts with."""
    headings = (_GAME_COLUMNS, _DIFFERENCE_COLUMNS, (*_SETTING_COLUMNS, "set "))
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
        self._spool = spool
        columns = list(_GAME_COLUMNS)
        columns += [f"{name} won" for name in game.seat_names]
        columns += [f"{name} score" for name in game.seat_names if self._has_score]
        mark = "" if "".join(columns + self._endings).isascii() else _MARK
        spool.write(mark.encode() + _encoded([list(map(text_cell, columns))]))

    def add(self, words: Sequence[int]) -> None:
        width = driver.ROW_WORDS + self._seats
        rows = (self._row(words[at : at + width]) for at in range(0, len(words), width))
        self._spool.write(_encoded(rows))

    def _row(self, words: Sequence[int]) -> list[object]:
        seed, ending, winners, decisions, rounds, *scores = words
        scores = scores if self._has_score else []
        if not ending:
            return [seed, 1, "", decisions, rounds, *[0] * self._seats, *[""] * len(scores)]
        won = [winners >> seat & 1 for seat in range(self._seats)]
        return [seed, 0, self._endings[ending - 1], decisions, rounds, *won, *scores]

    def pieces(self) -> Iterator[bytes]:
        self._spool.seek(0)
        while piece := self._spool.read(_PIECE):
            yield piece


def comparison_sheet(result: Comparison, names: Sequence[str]) -> list[bytes]:
    rows: list[Sequence[object]] = [[*_DIFFERENCE_COLUMNS, "detectable", "found"]]
    for name, variant in zip(names[1:], result.variants, strict=True):
        for each in (*variant.main, *variant.uses):
            measure, change = each.measure, each.change
            values = each.before, each.after, change.value, change.low, change.high
            rows.append(
                [name, measure.name, measure.label, *values, change.detectable, change.is_found]
            )
    return _sheet(rows)


def sweep_sheet(result: Sweep) -> list[bytes]:
    names = [n for n in result.measures if any(n in trial.estimates for trial in result.ranked)]
    columns = [f"{name}{end}" for name in names for end in ("", " low", " high")]
    varied = [f"set {name}" for name in result.varied]  # An option may be called `rounds` too.
    rows: list[Sequence[object]] = [[*_SETTING_COLUMNS, *varied, "games", "failed", *columns]]
    for is_fresh, trials in ((False, result.ranked), (True, result.fresh)):
        for rank, trial in enumerate(trials, 1):
            row: list[object] = [rank, is_fresh, *map(_setting, trial.values.values())]
            row += [trial.sample.games, trial.sample.failed]
            for name in names:
                found = trial.estimates.get(name)
                row += [found.value, found.low, found.high] if found else [""] * 3
            rows.append(row)
    return _sheet(rows)


def _setting(text: str) -> object:
    return int(text) if text.removeprefix("-").isdecimal() else text
