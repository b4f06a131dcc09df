"""Which rows of weights stand for each value that a thing can have.

A *slot* is a place that holds one thing: a counter, a move's argument, a zone's size. Its value
gives a few *terms*, each a row with a factor: a card gives its name and its attributes, and a
number gives itself, a coarser band and its size.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from attrs import define, evolve, field

from ....grammar.model import types as t
from ...core.program import Place
from ...wasm.lanes import ROW, term
from .tables import CLUE_STATES, INPUT_ROW, WHOLE, Tables

if TYPE_CHECKING:
    from ...api.game import Game

ANY_NUMBER = range(-64, 256)
_MOST_ROWS = 1 << 14  # A larger game's features share rows.
_MOST_LABELS = 16  # An attribute with more values than this says no more than the card's name.

Terms = Sequence[tuple[Hashable, int]]


def _band(number: int) -> int:
    """Numbers are exact up to 31, and then keep five leading bits."""
    shift = max(0, abs(number).bit_length() - 5)
    return (shift * 16 + (abs(number) >> shift)) * (1 if number > 0 else -1)


def _number_terms(number: int, span: range) -> Terms:
    if len(span) <= 3:
        return [(number, WHOLE)]
    unit = min(32, max(abs(span[0]), abs(span[-1])))
    size = max(-3 * WHOLE, min(3 * WHOLE, number * WHOLE // unit))
    coarse = [(("about", _band(number) >> 2), WHOLE)] if len(span) > 12 else []
    return [(_band(number), WHOLE), *coarse, ("size", size)]


@define
class Rows:
    """Hands out rows of one width."""

    width: int
    count: int = 0
    reused: int = 0
    # Where each row starts, by its slot's key and its own name
    named: dict[tuple[Hashable, Hashable], int] = field(factory=dict)

    def take(self, key: Hashable, names: Sequence[Hashable]) -> int:
        """A row for each name. Returns where the first starts, in words."""
        if self.count + len(names) > _MOST_ROWS:
            self.reused += len(names)
            first = self.reused % (self.count - len(names))
        else:
            first, self.count = self.count, self.count + len(names)
        self.named |= {(key, name): row * self.width for row, name in enumerate(names, first)}
        return first * self.width


class Slots:
    """Each method gives the number of the slot with a key, and makes it if it is new."""

    def __init__(self, game: Game, tables: Tables) -> None:
        self._rules, self._program, self._tables = game.rules, game.program, tables
        self.inputs, self.outputs = Rows(INPUT_ROW), Rows(ROW)
        self._listed: dict[Hashable, tuple[int, list[Hashable]]] = {}
        self._slots: dict[Hashable, int] = {}

    def slot(
        self, key: Hashable, kind: Hashable, span: range, terms: Iterable[Terms], rows: Rows
    ) -> int:
        """Slots of one `kind` share their lists of terms, which are then not asked for again."""
        tables = self._tables
        if key not in self._slots:
            if (kind, span, rows.width) not in self._listed:
                first, numbers = len(tables.starts), dict[Hashable, int]()
                for own in terms:
                    tables.starts.append(len(tables.terms))
                    for name, factor in (each for each in own if each[1]):
                        row = numbers.setdefault(name, len(numbers)) % (_MOST_ROWS // 4)
                        tables.terms.append(term(row * rows.width, factor))
                tables.starts.append(len(tables.terms))
                self._listed[kind, span, rows.width] = first, list(numbers)[: _MOST_ROWS // 4]
            first, names = self._listed[kind, span, rows.width]
            self._slots[key] = len(self._slots)
            tables.slots += (
                first,
                span.start,
                len(span),
                rows.take(key, names) << 32,
                kind == "player",
            )
        return self._slots[key]

    def number(self, key: Hashable, span: range, rows: Rows | None = None) -> int:
        low = max(span.start, min(ANY_NUMBER.start, span.stop - len(ANY_NUMBER)))
        low = ANY_NUMBER.start if span.start < ANY_NUMBER.start < span.stop else low
        span = range(low, min(span.stop, low + len(ANY_NUMBER)))
        return self.slot(key, "", span, (_number_terms(x, span) for x in span), rows or self.inputs)

    def thing(self, key: Hashable, names: str, span: range, rows: Rows | None = None) -> int:
        """`names` is a key of `Program.names`. The span's -1 is `none`."""
        kind, _, name = names.partition(":")
        if not kind or names.endswith(" or numbers"):
            return self.number(key, span, rows)
        terms: Iterable[Terms] = ([(x, WHOLE)] for x in span)
        if kind == "card":
            terms = (self._card_terms(x) if x >= 0 else [(None, WHOLE)] for x in span)
        elif kind in ("move", "shape", "cards"):
            terms = (self._meld_terms(name, x) if x >= 0 else [(None, WHOLE)] for x in span)
        return self.slot(key, names, span, terms, rows or self.inputs)

    def plain(self, key: Hashable, count: int) -> int:
        return self.thing(key, "plain", range(-1, count))

    @cached_property
    def columns(self) -> dict[str, int]:
        """Those that tell something of a card, with the largest number in each; 0 for a word."""
        found = {}
        for column, type_ in self._rules.attributes.items():
            values = {x for face in self._rules.faces for x in face.attributes.get(column, ())}
            if t.kind_of(type_) == "number" and any(values):
                found[column] = max(map(abs, values))
            elif t.kind_of(type_) in ("name", "flag") and 1 < len(values) <= _MOST_LABELS:
                found[column] = 0
        return found

    def _card_terms(self, index: int) -> Terms:
        face = self._rules.faces[index]
        terms: list[tuple[Hashable, int]] = [(face.name, WHOLE)]
        for column, largest in self.columns.items():
            values = face.attributes.get(column, ())
            if len(values) == 1 and largest:
                terms += [(column, values[0] * WHOLE // largest)]
            elif len(values) <= 2:
                terms += [((column, value), WHOLE) for value in values]
        return terms

    def _meld_terms(self, combination: str, index: int) -> Terms:
        reading = self._program.readings[f"move:{combination}"][index]
        names = [self._rules.faces[face].name for face in reading.faces]
        facts = ("rank", reading.rank), ("number", reading.number), ("size", len(names))
        cards = [(name, min(4, names.count(name)) * WHOLE // 2) for name in dict.fromkeys(names)]
        return [*((fact, WHOLE) for fact in facts), ("many", 2 * len(names)), *cards]

    def value(self, key: Hashable, index: int, rows: Rows | None = None) -> int:
        """For a counter, marker or flag."""
        g, names = self._program.layout, self._program.values[index].names
        span = range(g.value_low[index] - bool(names), g.value_high[index] + 1)
        span = range(-1, span.stop) if names and span.start >= -1 else span
        return self.thing(key, names, span, rows)

    def clues(self, key: Hashable, rows: Rows | None = None) -> int:
        """For what `inputs.clue_state` gives: the whole of it, and its parts."""
        span = range(CLUE_STATES)
        terms = (
            [(x, WHOLE), (("known", x // 15, x % 3), WHOLE), (("chance", x // 3 % 5), WHOLE)]
            for x in span
        )
        return self.slot(key, "clues", span, terms, rows or self.inputs)

    def seen_by(self, viewer: int, place: Place) -> Place:
        """With its owner counted from the viewer, so that all seats share what is learnt."""
        teams, owner = self._program.teams, place.owner
        if place.per == "player" and owner is not None:
            owner = (owner - viewer) % len(teams)
        elif place.per == "team" and owner is not None:
            owner = (owner - teams[viewer]) % len(set(teams))
        return evolve(
            place, owner=owner, second=place.second and self.seen_by(viewer, place.second)
        )
