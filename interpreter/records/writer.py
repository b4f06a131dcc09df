"""Records: a game as text that stands alone. docs/records.md describes the format.

A record is a header, which is the same for every game of one set of rules, and then a line for
each thing that happened. So the browser's page is given the header, and writes only lines.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from typing import TypeAlias

from attrs import field, frozen

from ...grammar.base.source import Span
from ...grammar.loading.files import RECORD_WORDS
from ...grammar.loading.loader import Bundle
from ..api.events import Chance
from ..api.files import write_atomically
from ..api.game import Game
from ..api.state import Outcome, Played, State
from ..core.layout import RANDOM

VERSION = 1
LAST_LINE = "end of record"
SUFFIX = ".record"

Step: TypeAlias = Played | Chance

_NEEDS_QUOTES = re.compile(r'^$|^\s|\s$|[",:\x00-\x1f]')


@frozen(kw_only=True)
class Record:
    title: str
    bundle: Bundle = field(repr=False)
    players: int
    options: Mapping[str, str] = field(factory=dict)
    seed: int = 0
    example: str | None = None  # If so, the steps begin at this example's end.
    bots: str | None = None  # as given to --bots, if bots alone played
    table: Mapping[str, str] = field(factory=dict)  # a table's own settings, such as who sits where
    steps: tuple[Step, ...] = field(default=(), repr=False)
    result: Outcome | None = None  # None while the game is unfinished
    generator: int | None = None  # Only in a save.
    # If it was read from text: where each step is, and then where the result or the last line is.
    spans: tuple[Span, ...] = field(default=(), eq=False, repr=False)

    @property
    def moves(self) -> int:
        return sum(isinstance(step, Played) for step in self.steps)


def record_of(
    state: State,
    *,
    bots: str | None = None,
    example: str | None = None,
    table: Mapping[str, str] | None = None,
    save: bool = False,
) -> Record:
    """The game so far. Name the `example` if play began at its end. A `save` can be played on."""
    game = state.game
    return Record(
        title=game.title,
        bundle=game.rulebook.bundle,
        players=game.players,
        options=dict(game.options),
        seed=state.seed,
        example=example,
        bots=bots,
        table=dict(table or {}),
        steps=tuple(state.history),
        result=state.outcome,
        generator=state.block[RANDOM] % 2**64 if save else None,
    )


def write_record(path: str | os.PathLike[str], record: Record) -> None:
    write_atomically(path, record_text(record))


def header_text(game: Game) -> str:
    """How every record of this game begins, up to and including a line end."""
    return _header(game.title, game.players, game.options, game.rulebook.bundle)


def record_text(record: Record) -> str:
    lines = [f"seed: {record.seed}"]
    if record.example is not None:
        lines.append(f"example: {quoted(record.example)}")
    if record.bots is not None:
        lines.append(f"bots: {record.bots}")
    lines += [f"table {quoted(name)}: {quoted(value)}" for name, value in record.table.items()]
    lines += map(step_text, record.steps)
    if result := record.result:
        lines.append(f"ending: {quoted(result.ending)}")
        lines.append(f"winners: {', '.join(str(seat + 1) for seat in result.winners)}".rstrip())
        lines.append(f"scores: {', '.join(map(str, result.scores))}".rstrip())
    if record.generator is not None:
        lines.append(f"generator: {record.generator}")
    header = _header(record.title, record.players, record.options, record.bundle)
    return header + "\n".join([*lines, LAST_LINE, ""])


def step_text(step: Step) -> str:
    if isinstance(step, Played):
        return f"seat {step.seat + 1}: {step.text}"
    return f"{step.kind} {quoted(step.subject)}: {', '.join(map(quoted, step.values))}".rstrip()


def quoted(name: str) -> str:
    """A name as it is, or as a JSON string if it could be taken for the line's punctuation."""
    return json.dumps(name, ensure_ascii=False) if _NEEDS_QUOTES.search(name) else name


def _header(title: str, players: int, options: Mapping[str, str], bundle: Bundle) -> str:
    lines = [f"{RECORD_WORDS} {VERSION}", f"game: {quoted(title)}", f"players: {players}"]
    lines += [f"set {quoted(name)}: {quoted(value)}" for name, value in options.items()]
    lines.append(f"rules: {quoted(bundle.main)}")
    lines += [f"with: {quoted(name)}" for name in bundle.variants]
    for name, text in bundle.files:
        lines += ["", f"file: {quoted(name)}"]
        # Split at every line end, so that a last empty line stands for a final one.
        lines += [f"| {line}" if line else "|" for line in text.split("\n")]
    return "\n".join([*lines, "", ""])
