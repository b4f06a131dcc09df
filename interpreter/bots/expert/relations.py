"""What a move's arguments point at: the pieces round a cell, a rival's coins, a card's copies.

With these the expert learns "fire beside a hit" once, and not again for every cell.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, TypeAlias

from attrs import evolve

from ...core import ops
from ...core.program import Parameter, Place, Program
from ...lowering.wording import table_for
from .slots import Slots
from .tables import BIT_PROBE, CLUE_PROBE, MATCH_PROBE, WORD_PROBE, Tables

if TYPE_CHECKING:
    from ...api.game import Game

_MOST_PROBES = 24  # for one argument of one move
_MOST_VALUES = 2048  # An argument that can have more has no probes.
_MOST_WORDS = 1 << 19  # of all probes
_ANYONE = -1

Probe: TypeAlias = tuple[int, int, int, int, int]  # as `tables` lays it out


class Relations:
    def __init__(self, game: Game, slots: Slots, tables: Tables) -> None:
        self._rules, self._program, self._layout = game.rules, game.program, game.program.layout
        self._slots, self._tables = slots, tables
        self._values = _by_owner(self._program.values)
        self._zones = _by_owner(self._program.zones)
        self._masks: dict[Hashable, int] = {}

    def add_arguments(self) -> None:
        tables, slots = self._tables, self._slots
        for name, action in zip(action_keys(self._program), self._program.actions, strict=True):
            tables.argument_starts.append(len(tables.arguments))
            for x in action.parameters:
                key, span = (name, x.name), range(x.low, x.high + 1)
                first_cue = len(tables.argument_cues)
                for number, cue in enumerate(self._program.cues):
                    is_of_seat = x.kind == "player" and not cue.subject and cue.is_personal
                    if (is_of_seat and not cue.is_private) or (cue.subject == x.names != ""):
                        slot = slots.number((key, number), cue.results, slots.outputs)
                        tables.argument_cues += number, is_of_seat, slot
                tables.arguments += x.shift, (1 << x.bits) - 1, x.low
                tables.arguments += (
                    slots.thing(key, x.names, span, slots.outputs),
                    self._add(key, x),
                )
                tables.arguments += first_cue, len(tables.argument_cues)
        tables.argument_starts.append(len(tables.arguments))

    def _add(self, key: Hashable, x: Parameter) -> int:
        """Add an argument's probes. Returns where they start in `probe_starts`, or -1 if none."""
        tables, first = self._tables, len(self._tables.probe_starts)
        if x.kind in ("number", "combination") or x.high - x.low >= _MOST_VALUES:
            return -1
        for value in range(x.low, x.high + 1):
            for viewer in range(self._layout.seats):
                tables.probe_starts.append(len(tables.probes))
                if len(tables.probes) < _MOST_WORDS:
                    for probe in list(self._probes(key, x, value, viewer))[:_MOST_PROBES]:
                        tables.probes += probe
        tables.probe_starts.append(len(tables.probes))
        return first

    def _probes(self, key: Hashable, x: Parameter, value: int, viewer: int) -> Iterator[Probe]:
        names = "card_key" if x.kind == "card" else x.names
        yield from self._belongings(key, names, value, viewer)
        if x.kind == "cell":
            yield from self._surroundings(key, value, viewer)
        elif x.kind == "card" and self._layout.copies[value] > 1:
            yield from self._copies(key, value, viewer)
        elif x.kind == "name":
            yield from self._matches(key, x.names, value, viewer)

    def _unowned(self, viewer: int, place: Place, names: str) -> Place:
        """As the viewer has it, but for the owner that the argument gives."""
        place = self._slots.seen_by(viewer, place)
        if _owners(place) == names:
            return evolve(place, owner=None)
        return evolve(place, second=None)

    def _belongings(self, key: Hashable, names: str, owner: int, viewer: int) -> Iterator[Probe]:
        """The counters and zones that are `per` this thing."""
        g, slots = self._layout, self._slots
        for value in self._values.get((names, owner), ()):
            if g.value_audience[value] >> viewer & 1:
                place, at = self._program.values[value], g.value_at[value]
                slot = slots.value((key, self._unowned(viewer, place, names)), value, slots.outputs)
                yield WORD_PROBE, at, self._program.initial[at], _seat_of(place), slot
        for zone in self._zones.get((names, owner), ()):
            place = self._program.zones[zone]
            label = key, self._unowned(viewer, place, names)
            if not g.zone_is_clued[zone]:
                slot = slots.number(label, range(g.cards + 1), slots.outputs)
                yield WORD_PROBE, g.zone_at[zone], 0, _seat_of(place), slot
            elif names != "player" or place.second is None:
                yield CLUE_PROBE, zone, 0, _seat_of(place), slots.clues(label, slots.outputs)

    def _surroundings(self, key: Hashable, cell: int, viewer: int) -> Iterator[Probe]:
        g, slots, board = self._layout, self._slots, self._rules.board
        assert board is not None
        around = [(way, x[cell]) for way, x in enumerate(board.neighbours) if cell in x]
        for way, near in [(-1, cell), *around]:
            for layer, place in enumerate(self._program.layers):
                label = key, way, slots.seen_by(viewer, place)
                slot = slots.thing(label, "plain", range(1), slots.outputs)
                at = g.board_at + layer * g.cell_words + (near >> 6)
                yield BIT_PROBE, at, near & 63, _ANYONE, slot
        for way, near in around:
            is_straight = 0 in board.directions[way] or board.shape == "hexagonal"
            if is_straight:
                yield from self._belongings((key, "beside"), "cell", near, viewer)

    def _in_sight(self, viewer: int) -> Iterator[tuple[int, Place]]:
        """The viewer's own zones first."""
        seen = [
            (zone, place)
            for zone, place in list(enumerate(self._program.zones))[1:]
            if self._layout.zone_audience[zone] >> viewer & 1
        ]
        yield from sorted(seen, key=lambda each: _seat_of(each[1]) != viewer)

    def _copies(self, key: Hashable, face: int, viewer: int) -> Iterator[Probe]:
        g, slots = self._layout, self._slots
        for zone, place in self._in_sight(viewer):
            if g.first_face[zone] <= face < g.last_face[zone]:
                label = key, "copies", slots.seen_by(viewer, place)
                slot = slots.number(label, range(g.cards + 1), slots.outputs)
                yield WORD_PROBE, g.zone_at[zone] + g.counts_offset[zone] + face, 0, _ANYONE, slot

    def _matches(self, key: Hashable, names: str, value: int, viewer: int) -> Iterator[Probe]:
        """The cards in players' zones that have this value, as a suit that is named."""
        g, slots = self._layout, self._slots
        columns = [x for x, type_ in self._rules.attributes.items() if table_for(type_) == names]
        for zone, place in self._in_sight(viewer) if columns else ():
            if place.per == "player":
                label = key, "matches", place.name, slots.seen_by(viewer, place).owner
                if g.zone_is_clued[zone]:
                    slot = slots.clues(label, slots.outputs)
                else:
                    slot = slots.number(label, range(g.faces + 1), slots.outputs)
                yield MATCH_PROBE, zone, self._mask(columns[0], value), _seat_of(place), slot

    def _mask(self, column: str, value: int) -> int:
        if (column, value) not in self._masks:
            self._masks[column, value] = len(self._tables.masks)
            faces = enumerate(self._rules.faces)
            having = (i for i, face in faces if value in face.attributes.get(column, ()))
            self._tables.masks += ops.mask(having, self._layout.face_words)
        return self._masks[column, value]


def action_keys(program: Program) -> list[Hashable]:
    """A name for each action that a variant is likely to share."""
    names = [action.name for action in program.actions]
    return [(name, names[:index].count(name)) for index, name in enumerate(names)]


def _owners(place: Place) -> str:
    return "player" if place.per == "player" else place.owner_names


def _seat_of(place: Place) -> int:
    return place.owner if place.per == "player" and place.owner is not None else _ANYONE


def _by_owner(places: tuple[Place, ...]) -> dict[tuple[str, int | None], list[int]]:
    found = defaultdict(list)
    for index, place in enumerate(places):
        for part in filter(None, (place, place.second)):
            found[_owners(part), part.owner].append(index)
    return found
