"""Where everything goes in the block, and the tables, names and templates that lowering gathers."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from itertools import pairwise

from ...grammar.base.diagnostics import mistake
from ...grammar.base.source import Span
from ...grammar.model.rules import Choice, Face, Routine, Rules, SiteKind, Variable, Zone
from ...grammar.model.terms import Op, Type
from ..core import nodes as core
from ..core.layout import REGISTERS
from ..core.program import Place, Site, Slot, Template
from . import ir, wording

# Statements and values lowered. The largest bundled game takes a thirtieth of this.
WORK_LIMIT = 200_000


class Plan:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.seats = rules.seats
        self.everyone = (4 << self.seats) - 1
        self.narrator = 2 << self.seats
        self.size = REGISTERS
        self._work = 0
        self.functions: dict[str, core.Function] = {}
        self.tables: dict[str, tuple[int, ...]] = {}
        self.choices: dict[Choice, int] = {}
        self.cache: dict[Hashable, object] = {}
        self.routine_names = {
            routine: f"{routine.name}#{i}" for i, routine in enumerate(rules.routines)
        }
        self.flat: set[Routine] = set()
        self._table_names: dict[tuple[int, ...], str] = {}

        used = [term for routine in rules.routines for term in routine.body.walk()]
        self.changes_order = any(term.op is Op.ORDER for term in used)
        self.has_private_choice = any(
            term.op is Op.CHOOSE and term.data.is_private and (term.data.may or term.data.if_able)
            for term in used
        )
        # Writing `none` itself empties a marker openly. Anything else may do so in secret.
        self.maybe_none = {
            term.args[0].data
            for term in used
            if term.op is Op.ASSIGN
            and term.args[1].type.optional
            and term.args[1].op is not Op.CONST
        }
        self._lay_out_values()
        self._lay_out_board()
        self._lay_out_zones()
        self.busy = {
            name: self.allocate(1)
            for name in dict.fromkeys(t.data for t in used if t.op is Op.INSTEAD)
        }

        self.names = wording.name_tables(rules, self.zone_places, self.value_places)
        self.templates: list[Template] = [
            Template("chance", (Slot("name", "zone_key"), ": ", Slot("list", "card_key"))),
            Template("chance", (Slot("name", "value_key"), ": ", Slot("number"))),
            Template("chance", (Slot("name", "zone_key"), ": ", Slot("name", "card_key"))),
        ]
        self._template_ids: dict[tuple[Template, ...], int] = {}
        self.sites: dict[Site, int] = {}
        for kind, name, span in rules.declared:
            self.site(kind, name, span)
        self.face_sites = tuple(self._card_site(face) for face in rules.faces)

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > WORK_LIMIT:
            message = "These rules are too large, once they are written out for the components."
            hint = "Work out what is used often only once, in an effect or a counter."
            raise mistake("too-large", self.rules.play.span, message, hint)

    def allocate(self, size: int) -> int:
        self.size += size
        return self.size - size

    def _lay_out_values(self) -> None:
        self.first_value: dict[Variable, int] = {}
        self.value_at: list[int] = []
        self.value_of: list[Variable] = []
        self.value_places: list[Place] = []
        for variable in self.rules.variables:
            self.first_value[variable] = len(self.value_at)
            for owner in variable.owners:
                self.value_at.append(self.allocate(value_width(variable)))
                self.value_of.append(variable)
                whose = None if variable.per == "game" else owner
                names = wording.table_for(variable.type, brief=True)
                self.value_places.append(
                    Place(
                        variable.name,
                        variable.per,
                        whose,
                        names,
                        _owner_names(variable),
                        variable.is_listed,
                    )
                )

    def _lay_out_board(self) -> None:
        board = self.rules.board
        self.cells = board.columns * board.rows if board else 0
        self.cell_words = ir.words_for(self.cells)
        self.layers = [
            Place(pieces.name, "player" if pieces.per_player else "game", owner)
            for pieces in self.rules.pieces
            for owner in (range(self.seats) if pieces.per_player else [None])
        ]
        self.board_at = self.allocate(len(self.layers) * self.cell_words)

    def _lay_out_zones(self) -> None:
        self.faces = len(self.rules.faces)
        self.cards = sum(face.copies for face in self.rules.faces)
        self.face_words = ir.words_for(self.faces)
        self.counts_offset = 1 + self.face_words
        self.order_offset = self.counts_offset + self.faces
        self.first_zone: dict[Zone, int] = {}
        self.zone_at: list[int] = []
        self.zone_of: list[Zone] = []
        self.zone_places: list[Place] = []
        for zone in self.rules.zones:
            self.first_zone[zone] = len(self.zone_at)
            for owner in range(zone.count):
                self.zone_at.append(self.allocate(self.zone_width(zone)))
                self.zone_of.append(zone)
                self.zone_places.append(
                    Place(zone.name, zone.per, None if zone.per == "game" else owner)
                )
        self.zone_audience = tuple(
            self.audience(zone, place.owner or 0)
            for zone, place in zip(self.zone_of, self.zone_places, strict=True)
        )

    def zone_width(self, zone: Zone) -> int:
        return self.order_offset + (self.cards if zone.is_pile else 0)

    def audience(self, thing: Zone | Variable, owner: int) -> int:
        """Who sees one zone or value."""
        teams = self.rules.teams
        seats = range(self.seats)
        owners = [s for s in seats if (teams[s] if thing.per == "team" else s) == owner]
        viewers = {
            "face up": [*seats, self.seats],
            "face down": [],
            "seen by owner": owners,
            "seen by others": [seat for seat in seats if seat not in owners],
            "seen by team": [s for s in seats if any(teams[s] == teams[o] for o in owners)],
        }[thing.visibility]
        return self.narrator | sum(1 << viewer for viewer in viewers)

    def universe(self, type_: Type) -> int:
        """How many things of a type there are, so how many bits a set of them needs."""
        if type_.kind == "name":
            return max(self.rules.names[type_.names], default=0) + 1
        if type_.kind == "combination":
            return len(self.rules.combinations[type_.names].readings)
        if type_.kind == "line":
            return self.rules.line_counts[type_.names]
        return {"player": self.seats, "cell": self.cells, "card": self.faces}[type_.kind]

    def words(self, type_: Type) -> int:
        return ir.words_for(self.universe(type_))

    def lookup(self, entries: Sequence[int], index: core.Expr) -> core.Expr:
        if isinstance(index, core.Const):
            return core.Const(entries[index.value] if 0 <= index.value < len(entries) else 0)
        steps = {after - before for before, after in pairwise(entries)} or {0}
        if len(steps) == 1 and max(map(abs, entries), default=0) < 1 << 40:
            return ir.add(ir.op("*", index, steps.pop()), entries[0] if entries else 0)
        return core.Load(self.table(tuple(entries)), index)

    def table(self, entries: tuple[int, ...]) -> str:
        if entries not in self._table_names:
            name = self._table_names[entries] = f"table{len(self.tables)}"
            self.tables[name] = entries
        return self._table_names[entries]

    def template(self, *templates: Template) -> int:
        """The number of the first. Any others follow it."""
        if templates not in self._template_ids:
            self._template_ids[templates] = len(self.templates)
            self.templates += templates
        return self._template_ids[templates]

    def site(self, kind: SiteKind, name: str, span: Span) -> int:
        return self.sites.setdefault(Site(kind, name, span), len(self.sites))

    def _card_site(self, face: Face) -> int:
        return self.site("card", face.name, face.span)


def _owner_names(variable: Variable) -> str:
    if variable.per in ("cell", "value"):
        return wording.table_for(variable.owner_type)
    return "card_key" if variable.per == "card" else ""


def value_width(variable: Variable) -> int:
    return 2 if variable.is_secret else 1
