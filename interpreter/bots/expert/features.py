"""Which rows of weights stand for each thing in a position or a move.

A *slot* is a place that holds one thing: a counter, a move's argument, a zone's size. Its value
gives a few *terms*, each a row with a factor: a card gives its name and its attributes, and a
number gives itself, a coarser band and its size. Seats are counted from the one that is looking, so
all seats share what is learnt.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from attrs import define, evolve, field

from ....grammar.model import types as t
from ...core.program import Place
from ...wasm.lanes import ROW, term

if TYPE_CHECKING:
    from ...api.game import Game

WHOLE = 16  # A factor of one.
INPUT_ROW = 2 * ROW  # the actor's lanes, and then the critic's
MOST_ALIKE = 6  # More cards than this with one attribute look the same.

# A slot, in `Tables.slots`.
STARTS = 0  # where its values' terms are listed, in `Tables.starts`
LOW = 1
SPAN = 2
BASE = 3  # is added to each term
IS_SEAT = 4
SLOT_WORDS = 5

# The slots that every game has, and then for each seat those of its score and its standing.
CHOICE_SLOT, ROUND_SLOT, SEAT_SLOT, TURN_SLOT, DIRECTION_SLOT, LEAD_SLOT, PICKED_SLOT = range(7)
SEAT_SLOTS = 7

# A zone, in `Tables.zones`: these, after its number.
SIZE_SLOT, FACE_SLOT, OWNED_SLOT, TOP_SLOT, TRAITS_BASE, ZONE_WORDS = range(1, 7)

_ANY_NUMBER = range(-64, 256)
_MOST_ROWS = 1 << 14  # A larger game's features share rows.
_MOST_LABELS = 16  # An attribute with more values than this says no more than the card's name.
_MOST_TRAITS = 63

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
class _Rows:
    """Hands out rows of one width."""

    width: int
    count: int = 0
    reused: int = 0

    def take(self, rows: int) -> int:
        """Where the first starts, in words."""
        if self.count + rows > _MOST_ROWS:
            self.reused += rows
            return self.reused % (self.count - rows) * self.width
        self.count += rows
        return (self.count - rows) * self.width


@define
class Tables:
    """Each is a constant field of `g`, under its name with `net_` before it."""

    slots: list[int] = field(factory=list)
    starts: list[int] = field(factory=list)
    terms: list[int] = field(factory=list)
    count_at: list[int] = field(factory=list)  # by face: add its copies, for a zone's face slot
    trait_starts: list[int] = field(factory=list)  # by face
    traits: list[int] = field(factory=list)  # each a term, whose row is a trait's number
    trait_units: list[int] = field(factory=list)  # 0 for a named value, which is only counted
    # For each seat, what it sees and then the rest.
    zone_starts: list[int] = field(factory=list)
    zones: list[int] = field(factory=list)
    value_starts: list[int] = field(factory=list)
    values: list[int] = field(factory=list)  # an address, what it starts as, and a slot
    layers: list[int] = field(factory=list)  # by seat and layer: slots for a cell and for how many
    capture_starts: list[int] = field(factory=list)  # by choice
    captures: list[int] = field(factory=list)  # an address and a slot
    argument_starts: list[int] = field(factory=list)  # by action
    arguments: list[int] = field(factory=list)  # a shift, a mask, the lowest value and a slot


class Features:
    def __init__(self, game: Game) -> None:
        self._rules, self._program, self._layout = game.rules, game.program, game.program.layout
        self.tables, self.inputs, self.outputs = Tables(), _Rows(INPUT_ROW), _Rows(ROW)
        self._listed: dict[Hashable, tuple[int, int]] = {}
        self._slots: dict[Hashable, int] = {}
        self.inputs.take(1)  # The first row is always on.
        self.outputs.take(self._layout.seats + len(self._program.actions))
        self._add_registers()
        self._add_traits()
        for viewer in range(self._layout.seats):
            self._add_view(viewer)
        self._add_moves()

    def _slot(
        self, key: Hashable, kind: Hashable, span: range, terms: Iterable[Terms], rows: _Rows
    ) -> int:
        """Slots of one `kind` share their lists of terms, which are then not asked for again."""
        tables = self.tables
        if key not in self._slots:
            if (kind, span, rows.width) not in self._listed:
                first, numbers = len(tables.starts), dict[Hashable, int]()
                for own in terms:
                    tables.starts.append(len(tables.terms))
                    for name, factor in (each for each in own if each[1]):
                        row = numbers.setdefault(name, len(numbers)) % (_MOST_ROWS // 4)
                        tables.terms.append(term(row * rows.width, factor))
                tables.starts.append(len(tables.terms))
                self._listed[kind, span, rows.width] = first, min(len(numbers), _MOST_ROWS // 4)
            first, count = self._listed[kind, span, rows.width]
            self._slots[key] = len(self._slots)
            tables.slots += first, span.start, len(span), rows.take(count) << 32, kind == "player"
        return self._slots[key]

    def _number(self, key: Hashable, span: range, rows: _Rows | None = None) -> int:
        low = max(span.start, min(_ANY_NUMBER.start, span.stop - len(_ANY_NUMBER)))
        low = _ANY_NUMBER.start if span.start < _ANY_NUMBER.start < span.stop else low
        span = range(low, min(span.stop, low + len(_ANY_NUMBER)))
        return self._slot(
            key, "", span, (_number_terms(x, span) for x in span), rows or self.inputs
        )

    def _thing(self, key: Hashable, names: str, span: range, rows: _Rows | None = None) -> int:
        """`names` is a key of `Program.names`. The span's -1 is `none`."""
        kind, _, name = names.partition(":")
        if not kind or names.endswith(" or numbers"):
            return self._number(key, span, rows)
        terms: Iterable[Terms] = ([(x, WHOLE)] for x in span)
        if kind == "card":
            terms = (self._card_terms(x) if x >= 0 else [(None, WHOLE)] for x in span)
        elif kind in ("move", "shape", "cards"):
            terms = (self._meld_terms(name, x) if x >= 0 else [(None, WHOLE)] for x in span)
        return self._slot(key, names, span, terms, rows or self.inputs)

    def _plain(self, key: Hashable, count: int) -> int:
        return self._thing(key, "plain", range(-1, count))

    @cached_property
    def _columns(self) -> dict[str, int]:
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
        for column, largest in self._columns.items():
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

    def _add_registers(self) -> None:
        seats = self._layout.seats
        self._plain("choice", len(self._program.choices))
        self._number("round", range(64))
        self._plain("seat", seats)
        self._thing("turn", "player", range(-1, seats))
        self._plain("direction", 2)
        self._number("lead", _ANY_NUMBER)
        self._plain("picked", self._layout.picks_size)
        for seat in range(seats):
            self._number(("score", seat), _ANY_NUMBER if self._program.has_score else range(1))
            self._plain(("out", seat), 1)

    def _add_traits(self) -> None:
        """A trait is summed over a zone: how many hearts it has, or all its coins."""
        tables, numbers = self.tables, dict[Hashable, int]()
        for face in self._rules.faces:
            tables.count_at.append(sum(x.copies for x in self._rules.faces[: len(tables.count_at)]))
            tables.trait_starts.append(len(tables.traits))
            for column, largest in self._columns.items():
                values = face.attributes.get(column, ())
                for value in values if len(values) <= (1 if largest else 2) else ():
                    trait = column if largest else (column, value)
                    if trait not in numbers and len(numbers) < _MOST_TRAITS:
                        numbers[trait] = len(numbers)
                        tables.trait_units.append(largest)
                    if trait in numbers and (value or not largest):
                        tables.traits.append(term(numbers[trait], value if largest else 1))
        tables.trait_starts.append(len(tables.traits))

    def _seen_by(self, viewer: int, place: Place) -> Place:
        """With its owner counted from the viewer."""
        teams, owner = self._program.teams, place.owner
        if place.per == "player" and owner is not None:
            owner = (owner - viewer) % len(teams)
        elif place.per == "team" and owner is not None:
            owner = (owner - teams[viewer]) % len(set(teams))
        return evolve(
            place, owner=owner, second=place.second and self._seen_by(viewer, place.second)
        )

    def _add_view(self, viewer: int) -> None:
        g, tables = self._layout, self.tables
        declared = [zone for zone in self._rules.zones for _ in zone.instances]
        is_blind = [zone.visibility == "face down" for zone in declared]
        cycles = any(zone.visibility == "face down" and zone.per == "player" for zone in declared)
        for is_hidden in (False, True):
            tables.zone_starts.append(len(tables.zones))
            for zone, place in list(enumerate(self._program.zones))[1:]:
                place = self._seen_by(viewer, place)
                # People remember what is in a deck of their own.
                is_own = is_blind[zone] and (place.per, place.owner) == ("player", 0)
                sees = bool(g.zone_audience[zone] >> viewer & 1)
                has_faces = is_hidden != (sees or is_own) and (place.per != "game" or sees)
                if has_faces or not is_hidden:
                    size = -1 if is_hidden else self._number((place, "size"), range(g.cards + 1))
                    faces = self._face_slots(zone, place, cycles, sees) if has_faces else [-1] * 4
                    tables.zones += zone, size, *faces
            tables.value_starts.append(len(tables.values))
            for value, place in enumerate(self._program.values):
                if is_hidden != bool(g.value_audience[value] >> viewer & 1):
                    span = range(g.value_low[value] - bool(place.names), g.value_high[value] + 1)
                    span = range(-1, span.stop) if place.names and span.start >= -1 else span
                    slot = self._thing(self._seen_by(viewer, place), place.names, span)
                    tables.values += (
                        g.value_at[value],
                        self._program.initial[g.value_at[value]],
                        slot,
                    )
        for layer in self._program.layers:
            place = self._seen_by(viewer, layer)
            tables.layers += (
                self._plain(place, g.cells),
                self._number((place, 0), range(g.cells + 1)),
            )
        if viewer == g.seats - 1:
            tables.zone_starts.append(len(tables.zones))
            tables.value_starts.append(len(tables.values))

    def _face_slots(self, zone: int, place: Place, cycles: bool, sees: bool) -> list[int]:
        g, faces = self._layout, self._rules.faces
        room = range(g.first_face[zone], g.last_face[zone])
        held = [(faces[x], copies) for x in room for copies in range(1, faces[x].copies + 1)]
        first = self.tables.count_at[room.start] + 1 if room else 0
        terms = (
            [
                ((x.name, min(n, 3)), WHOLE),
                (x.name, (x.copies > 3) * min(3 * WHOLE, _size(x.copies, n))),
            ]
            for x, n in held
        )
        counts = self._slot(
            (place, "faces"), "faces", range(first, first + len(held)), terms, self.inputs
        )
        owned = top = -1
        if cycles and place.per == "player":  # Wherever they are just now, they will come round.
            every = [(x, copies) for x in faces for copies in range(1, x.copies + 1)]
            sizes = ([(x.name, min(4 * WHOLE, n * WHOLE // 2))] for x, n in every)
            span = range(1, len(every) + 1)
            owned = self._slot((place.owner, "owned"), "owned", span, sizes, self.inputs)
        if sees and g.zone_is_pile[zone] and room:
            top = self._thing((place, "top"), "card", room)
        traits = len(self.tables.trait_units) * (MOST_ALIKE + 1)
        plain = ([(x, WHOLE)] for x in range(traits))
        slot = self._slot((place, "traits"), "traits", range(traits), plain, self.inputs)
        return [counts, owned, top, self.tables.slots[slot * SLOT_WORDS + BASE]]

    def _add_moves(self) -> None:
        program, tables = self._program, self.tables
        for index, action in enumerate(program.actions):
            tables.argument_starts.append(len(tables.arguments))
            for x in action.parameters:
                slot = self._thing((index, x), x.names, range(x.low, x.high + 1), self.outputs)
                tables.arguments += x.shift, (1 << x.bits) - 1, x.low, slot
        tables.argument_starts.append(len(tables.arguments))
        for offered in program.choices:
            tables.capture_starts.append(len(tables.captures))
            for at, names in (
                each for index in offered for each in program.actions[index].captured
            ):
                known = program.names.get(names)
                span = range(-1, max(known, default=0) + 1) if known else _ANY_NUMBER
                tables.captures += at, self._thing((at, "captured"), names if known else "", span)
        tables.capture_starts.append(len(tables.captures))


def _size(copies: int, held: int) -> int:
    """The factor for some of a card that has many copies."""
    return held * WHOLE // max(2, min(copies, 48) // 3)
