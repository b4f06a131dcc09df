"""Where each zone, value and piece goes in the block."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import accumulate
from typing import TypeVar

from ...grammar.model import expressions as e
from ...grammar.model import types as t
from ...grammar.model.components import Combination, Pieces, Reading
from ...grammar.model.places import Owners, Place, Zone
from ...grammar.model.rules import Rules
from ..core import ops
from ..core.layout import REGISTERS
from ..kernel import tiles

P = TypeVar("P", bound=Place)


class Allocation:
    """The places of one declaration are numbered together, and are evenly spaced in the block."""

    def __init__(
        self,
        rules: Rules,
        faces_by_zone: Mapping[Zone, range],
        readings: Mapping[Combination, tuple[Reading, ...]],
    ) -> None:
        self._rules, self._readings = rules, readings
        self.faces_of = faces_by_zone
        self.size = REGISTERS
        self.everyone = (4 << rules.seats) - 1
        self.narrator = 2 << rules.seats
        self.faces = len(rules.faces)
        self._cards_before = [0, *accumulate(face.copies for face in rules.faces)]
        self.cards = self._cards_before[-1]
        self._copied_before = [0, *accumulate(face.copies > 1 for face in rules.faces)]
        self.most_copies = max((face.copies for face in rules.faces), default=1)
        self.face_words = ops.words_for(self.faces)
        self.first: dict[Place, int] = {}  # the number of each declaration's first place
        self.at: dict[Place, int] = {}  # and its address

        self.values = self._number([(v, owners) for v in rules.variables for owners in v.instances])
        self.value_at = [self._place(variable) for variable, _ in self.values]
        self.value_audience = tuple(self.audience(*value) for value in self.values)

        self.cells = rules.board.columns * rules.board.rows if rules.board else 0
        self.cell_words = ops.words_for(self.cells)
        # A layer is a bit for each cell, for one kind of piece of one owner.
        self.layers: list[tuple[Pieces, int | None]] = []
        self.first_layer: dict[Pieces, int] = {}
        for kind in rules.pieces:
            self.first_layer[kind] = len(self.layers)
            owners = range(rules.seats) if kind.per_player else [None]
            self.layers += [(kind, owner) for owner in owners]
        self.board_at = self.allocate(len(self.layers) * self.cell_words)

        self.tiles_at, self.terrains = 0, tuple[int, ...]()
        if rules.tiling:
            self.terrains = tuple(
                rules.faces[x].attributes["terrain"][0] for x in rules.tiling.features
            )
            self.tiles_at = self.allocate(
                self.cells + self.cell_words + tiles.ROW * len(self.terrains)
            )

        self.zones = self._number([(z, owners) for z in rules.zones for owners in z.instances])
        self.zone_at = tuple(self._place(zone) for zone, _ in self.zones)
        self.zone_audience = tuple(self.audience(*zone) for zone in self.zones)

    def _number(self, places: list[tuple[P, Owners]]) -> list[tuple[P, Owners]]:
        for index, (declared, _) in enumerate(places):
            self.first.setdefault(declared, index)
        return places

    def _place(self, declared: Place) -> int:
        self.at.setdefault(declared, self.size)
        return self.allocate(self.width(declared))

    def allocate(self, size: int) -> int:
        self.size += size
        return self.size - size

    def width(self, declared: Place) -> int:
        if isinstance(declared, Zone):
            return self.order_offset(declared) + self.capacity(declared) * declared.is_pile
        return 2 if declared.is_secret else 1

    def capacity(self, zone: Zone) -> int:
        faces = self.faces_of[zone]
        return self._cards_before[faces.stop] - self._cards_before[faces.start]

    def has_copies(self, zone: Zone) -> bool:
        """Whether it can hold two of one face."""
        faces = self.faces_of[zone]
        return self._copied_before[faces.stop] > self._copied_before[faces.start]

    def counts_offset(self, zone: Zone) -> int:
        return 1 + self.face_words - self.faces_of[zone].start

    def order_offset(self, zone: Zone) -> int:
        return 1 + self.face_words + len(self.faces_of[zone])

    def knowledge_size(self, zone: Zone) -> int:
        """For one viewer. Nobody needs to remember what lies face up."""
        size = 2 * len(self.faces_of[zone]) + self.capacity(zone) * zone.is_pile
        return size if zone.is_secret else 0

    def allowed(self, variable: e.Variable) -> range | tuple[int, ...]:
        meld = t.thing_of(variable.type)
        if isinstance(meld, t.Meld):
            return range(1, len(self._readings[meld.combination]))
        return variable.allowed

    def audience(self, declared: Place, owners: Owners) -> int:
        """Who sees one zone or value."""
        teams, seats = self._rules.teams, range(self._rules.seats)
        owning = [
            seat
            for axis, owner in zip(declared.axes, owners, strict=True)
            for seat in seats
            if owner == {"player": seat, "team": teams[seat]}.get(axis.per)
        ]
        viewers = {
            "face up": [*seats, len(seats)],
            "face down": [],
            "seen by owner": owning,
            "seen by others": [seat for seat in seats if seat not in owning],
            "seen by team": [s for s in seats if any(teams[s] == teams[o] for o in owning)],
        }[declared.visibility]
        return self.narrator | sum(1 << viewer for viewer in viewers)
