"""What the compiled engine and the reference interpreter each say of a game, in the same terms."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ...grammar.model.rules import Rules
from ..api.events import Emitted
from ..api.moves import arguments
from ..core import layout, ops
from ..core.program import Program, Slot, action_index
from ..reference import table as reference
from ..reference.counters import to_stored
from ..reference.game import ReferenceGame
from ..reference.notices import ONLOOKER, Notice
from ..reference.scope import Move

# Where a sentence names only some of a notice's things, or more than them, how many are compared.
_COMPARED = {"shown": 2}


class Pair(NamedTuple):
    what: str
    compiled: Any
    reference: Any


class Accounts:
    def __init__(self, rules: Rules, program: Program) -> None:
        self.rules, self.program, self.seats = rules, program, rules.seats
        places = [
            (variable, owners) for variable in rules.variables for owners in variable.instances
        ]
        self._counter_numbers = {place: number for number, place in enumerate(places)}

    def from_engine(self, names: str, value: int) -> Any:
        """A combination is a number to the engine, and a `Reading` to the reference."""
        kind, _, combination = names.partition(":")
        if kind in ("move", "shape", "cards") and value >= 0:
            return self.program.readings[f"move:{combination}"][value]
        return value

    def from_reference(self, thing: Any) -> Any:
        match thing:
            case None:
                return layout.NONE
            case reference.Zone():
                return thing.number
            case reference.Counter():
                return self._counter_numbers[thing.declared, thing.owners]
            case list():
                return tuple(sorted(map(self.from_reference, thing)))
        return to_stored(thing)

    def _viewers(self, audience: int) -> set[int]:
        viewers = {seat for seat in range(self.seats) if audience >> seat & 1}
        return viewers | {ONLOOKER} if audience >> self.seats & 1 else viewers

    def position(self, block: Sequence[int], game: ReferenceGame) -> Iterator[Pair]:
        table, order = game.table, game.table.order
        g, names = self.program.layout, self.program.names
        ending = (
            self.program.endings[block[layout.ENDING] - 1].name if block[layout.ENDING] else None
        )
        yield Pair("the ending", ending, game.result and game.result.ending.name)
        yield Pair(
            "who is to move", block[layout.TO_MOVE], game.decision.player if game.decision else -1
        )
        for what, register, number in (
            ("the round", layout.ROUND, table.round),
            ("whose turn it is", layout.TURN, order.turn_player),
            ("the direction of play", layout.DIRECTION, order.direction),
            (
                "who has been given the next turn",
                layout.NEXT,
                self.from_reference(order.plays_next),
            ),
        ):
            yield Pair(what, block[register], number)
        for what, register, seats in (
            ("the winners", layout.WINNERS, game.result.winners if game.result else set()),
            ("who is out", layout.OUT, order.out),
            ("who is eliminated", layout.ELIMINATED, order.eliminated),
            ("who will miss a turn", layout.SKIPPED, order.skipping),
        ):
            yield Pair(what, self._viewers(block[register]), seats)
        for number, zone in enumerate(table.zones.values()):
            name, is_pile = names["zone"][number], zone.declared.is_pile
            yield Pair(
                name, _faces_in(g, block, number), zone.faces if is_pile else sorted(zone.faces)
            )
            yield Pair(f"the size of {name}", block[g.zone_at[number]], len(zone.faces))
            yield Pair(f"who sees {name}", self._viewers(g.zone_audience[number]), zone.viewers)
        for number, counter in enumerate(table.counters.values()):
            name, at = names["value"][number], g.value_at[number]
            value = self.from_engine(self.program.values[number].names, block[at])
            yield Pair(name, value, self.from_reference(counter.value))
            if counter.declared.is_secret:
                yield Pair(f"who knows {name}", self._viewers(block[at + 1]), counter.known_to)
        yield Pair(
            "the board",
            {
                cell: (layer.name, layer.owner)
                for index, layer in enumerate(self.program.layers)
                for at in [g.board_at + index * g.cell_words]
                for cell in ops.items(block[at : at + g.cell_words])
            },
            {cell: (piece.kind.name, piece.owner) for cell, piece in table.pieces.items()},
        )

    def engine_move(self, code: int) -> tuple[Any, ...]:
        values = (self.from_engine(x.names, value) for x, value in arguments(self.program, code))
        return action_index(code), *values

    def reference_move(self, move: Move) -> tuple[Any, ...]:
        index = self.rules.actions.index(move.action) + 1 if move.action else 0
        if move.step:
            index = self.program.actions[index].steps + (move.step == "done")
        return index, *map(self.from_reference, move.arguments)

    def moves(self, codes: Iterable[int], moves: Iterable[Move]) -> Pair:
        """The moves that each engine offers and the other does not. Both should be empty."""
        ours = Counter(map(self.engine_move, codes))
        theirs = Counter(map(self.reference_move, moves))
        return Pair("the legal moves", list(ours - theirs), list(theirs - ours))

    def _heard(self, event: Emitted) -> tuple[Any, ...]:
        slots = [part for part in event.template.parts if isinstance(part, Slot)]
        things = [
            tuple(sorted(values))
            if slot.kind == "list"
            else self.from_engine(slot.names, values[0])
            for slot, values in zip(slots, event.slots, strict=True)
        ]
        return event.template.name, *things[: _COMPARED.get(event.template.name)]

    def tellings(self, events: Sequence[Emitted], notices: Sequence[Notice]) -> Iterator[Pair]:
        """What each seat is told, and the onlooker, and the narrator, who is told everything."""
        told = [
            (x.audience, self._heard(x))
            for x in events
            if x.template.name and x.template.kind != "failure"
        ]
        viewers = [*self.rules.seat_names, "an onlooker", "the narrator"]
        for bit, name in enumerate(viewers):
            viewer = bit if bit < self.seats else ONLOOKER
            heard = (
                (x.topic, x.things if bit > self.seats else x.heard_by(viewer)) for x in notices
            )
            yield Pair(
                f"what {name} is told",
                [fact for audience, fact in told if audience >> bit & 1],
                [
                    (topic, *map(self.from_reference, things))
                    for topic, things in heard
                    if things is not None
                ],
            )


def _faces_in(g: layout.Layout, block: Sequence[int], zone: int) -> list[int]:
    """If a pile's order and its counts disagree, this gives both, so that the comparison fails."""
    at = g.zone_at[zone]
    order, counts = at + g.order_offset[zone], at + g.counts_offset[zone]
    present = ops.items(block[at + 1 : at + 1 + g.face_words])
    faces = [face for face in present for _ in range(max(1, block[counts + face]))]
    in_order = list(block[order : order + block[at]]) if g.zone_is_pile[zone] else faces
    return in_order if sorted(in_order) == faces else [*in_order, layout.NONE, *faces]
