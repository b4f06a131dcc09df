"""What the expert is shown of a game, worked out from its declarations."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from ...core.program import Place
from ...wasm.lanes import term
from .relations import Relations, action_keys
from .slots import ANY_NUMBER, Slots
from .tables import BASE, MOST_ALIKE, OF_CARDS, OF_CLUES, OF_SEAT, SLOT_WORDS, WHOLE, Tables

if TYPE_CHECKING:
    from ...api.game import Game

_MOST_TRAITS = 63


class Features:
    def __init__(self, game: Game) -> None:
        self._rules, self._program, self._layout = game.rules, game.program, game.program.layout
        self.tables = Tables()
        self._slots = Slots(game, self.tables)
        self.inputs, self.outputs = self._slots.inputs, self._slots.outputs
        self.inputs.take("always on", [0])
        self.outputs.take("worth", range(self._layout.seats))
        self.outputs.take("action", action_keys(self._program))
        self._add_registers()
        self._add_traits()
        for viewer in range(self._layout.seats):
            self._add_view(viewer)
            self._add_readings(viewer)
        self.tables.reading_starts.append(len(self.tables.readings))
        self.tables.cue_sizes += (cue.size for cue in self._program.cues)
        self._add_captures()
        Relations(game, self._slots, self.tables).add_arguments()

    def _add_registers(self) -> None:
        seats = self._layout.seats
        self._slots.plain("choice", len(self._program.choices))
        self._slots.number("round", range(64))
        self._slots.plain("seat", seats)
        self._slots.thing("turn", "player", range(-1, seats))
        self._slots.plain("direction", 2)
        self._slots.number("lead", ANY_NUMBER)
        self._slots.plain("picked", self._layout.picks_size)
        self._slots.plain("stand-ins", 0)
        for seat in range(seats):
            self._slots.number(("score", seat), ANY_NUMBER if self._program.has_score else range(1))
            self._slots.plain(("out", seat), 1)

    def _add_traits(self) -> None:
        """A trait is summed over a zone: how many hearts it has, or all its coins."""
        tables, numbers = self.tables, dict[Hashable, int]()
        for face in self._rules.faces:
            tables.count_at.append(sum(x.copies for x in self._rules.faces[: len(tables.count_at)]))
            tables.trait_starts.append(len(tables.traits))
            for column, largest in self._slots.columns.items():
                values = face.attributes.get(column, ())
                for value in values if len(values) <= (1 if largest else 2) else ():
                    trait = column if largest else (column, value)
                    if trait not in numbers and len(numbers) < _MOST_TRAITS:
                        numbers[trait] = len(numbers)
                        tables.trait_units.append(largest)
                    if trait in numbers and (value or not largest):
                        tables.traits.append(term(numbers[trait], value if largest else 1))
        tables.trait_starts.append(len(tables.traits))

    def _add_view(self, viewer: int) -> None:
        g, tables = self._layout, self.tables
        declared = [zone for zone in self._rules.zones for _ in zone.instances]
        is_blind = [zone.visibility == "face down" for zone in declared]
        cycles = any(zone.visibility == "face down" and zone.per == "player" for zone in declared)
        for is_hidden in (False, True):
            tables.zone_starts.append(len(tables.zones))
            for zone, place in list(enumerate(self._program.zones))[1:]:
                place = self._slots.seen_by(viewer, place)
                # People remember what is in a deck of their own.
                is_own = is_blind[zone] and (place.per, place.owner) == ("player", 0)
                sees = bool(g.zone_audience[zone] >> viewer & 1)
                has_faces = is_hidden != (sees or is_own) and (place.per != "game" or sees)
                if has_faces or not is_hidden:
                    size = (
                        -1 if is_hidden else self._slots.number((place, "size"), range(g.cards + 1))
                    )
                    faces = self._face_slots(zone, place, cycles, sees) if has_faces else [-1] * 4
                    tables.zones += zone, size, *faces
            tables.value_starts.append(len(tables.values))
            for value, place in enumerate(self._program.values):
                if is_hidden != bool(g.value_audience[value] >> viewer & 1):
                    slot = self._slots.value(self._slots.seen_by(viewer, place), value)
                    tables.values += (
                        g.value_at[value],
                        self._program.initial[g.value_at[value]],
                        slot,
                    )
        for layer in self._program.layers:
            place = self._slots.seen_by(viewer, layer)
            tables.layers += (
                self._slots.plain(place, g.cells),
                self._slots.number((place, 0), range(g.cells + 1)),
            )
        if viewer == g.seats - 1:
            tables.zone_starts.append(len(tables.zones))
            tables.value_starts.append(len(tables.values))

    def _add_readings(self, viewer: int) -> None:
        g, slots, tables = self._layout, self._slots, self.tables
        tables.reading_starts.append(len(tables.readings))
        for number, cue in enumerate(self._program.cues):
            for seat in () if cue.subject else range(g.seats):
                if seat == viewer or (cue.is_personal and not cue.is_private):
                    slot = slots.number(("cue", number, (seat - viewer) % g.seats), cue.results)
                    tables.readings += number, seat, OF_SEAT, slot
            for zone, place in enumerate(self._program.zones):
                if place.name in cue.zones and g.zone_audience[zone] >> viewer & 1:
                    key = "cue", number, place.name, slots.seen_by(viewer, place).owner
                    tables.readings += number, zone, OF_CARDS, slots.number(key, cue.results)
        for zone, place in enumerate(self._program.zones):
            if g.zone_is_clued[zone]:
                tests = (i for i, cue in enumerate(self._program.cues) if place.name in cue.zones)
                key = "clues", -1, place.name, slots.seen_by(viewer, place).owner
                tables.readings += next(tests, -1), zone, OF_CLUES, slots.clues(key)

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
        counts = self._slots.slot(
            (place, "faces"), "faces", range(first, first + len(held)), terms, self.inputs
        )
        owned = top = -1
        if cycles and place.per == "player":  # Wherever they are just now, they will come round.
            every = [(x, copies) for x in faces for copies in range(1, x.copies + 1)]
            sizes = ([(x.name, min(4 * WHOLE, n * WHOLE // 2))] for x, n in every)
            span = range(1, len(every) + 1)
            owned = self._slots.slot((place.owner, "owned"), "owned", span, sizes, self.inputs)
        if sees and g.zone_is_pile[zone] and room:
            top = self._slots.thing((place, "top"), "card", room)
        traits = len(self.tables.trait_units) * (MOST_ALIKE + 1)
        plain = ([(x, WHOLE)] for x in range(traits))
        slot = self._slots.slot((place, "traits"), "traits", range(traits), plain, self.inputs)
        return [counts, owned, top, self.tables.slots[slot * SLOT_WORDS + BASE]]

    def _add_captures(self) -> None:
        program, tables, keys = self._program, self.tables, action_keys(self._program)
        for offered in program.choices:
            tables.capture_starts.append(len(tables.captures))
            for index in offered:
                for i, (at, names) in enumerate(program.actions[index].captured):
                    known = program.names.get(names)
                    span = range(-1, max(known, default=0) + 1) if known else ANY_NUMBER
                    tables.captures += (
                        at,
                        self._slots.thing(
                            ("captured", keys[index], i), names if known else "", span
                        ),
                    )
        tables.capture_starts.append(len(tables.captures))


def _size(copies: int, held: int) -> int:
    """The factor for some of a card that has many copies."""
    return held * WHOLE // max(2, min(copies, 48) // 3)
