"""Everything that a position is made of.

A player is a seat, counted from 0. A cell, a named value and a card's face are numbers too.
"""

from __future__ import annotations

from typing import Any
from weakref import WeakValueDictionary

from attrs import define, field

from ...grammar.base.source import Span
from ...grammar.model import places
from ...grammar.model.components import Pieces, Reading
from ...grammar.model.expressions import Variable
from ...grammar.model.rules import Rules
from .notices import Notice, Viewers, everyone, viewers_of


@define(eq=False)
class Zone:
    declared: places.Zone
    number: int  # Zones are numbered in the order in which they were declared.
    viewers: Viewers
    faces: list[int] = field(factory=list)  # a pile's from the bottom up


@define(order=True, unsafe_hash=True)
class Card:
    """A card as a rule has hold of it: a face, and where that card lies now.

    Copies are interchangeable, so two cards are equal if their faces are. A card that has only been
    named, like `Puck` or what a marker is on, has no zone, and would be fetched from the box.
    """

    face: int
    zone: Zone | None = field(default=None, eq=False)
    position: int | None = field(default=None, eq=False)  # in a pile, if anyone can point to it
    found_in: Zone | None = field(default=None, eq=False)  # the zone that it was picked out of

    def fresh_if_only_named(self) -> Card:
        """Moving a card changes it in place, and must not change the list that named it."""
        return self if self.zone else Card(self.face)


@define(order=True)
class Meld:
    """Some cards, read as a combination."""

    reading: Reading
    cards: list[Card] = field(eq=False)


@define(eq=False)
class Counter:
    """A counter, marker or flag. `value` is a number, a `Reading`, or None."""

    declared: Variable
    owners: places.Owners
    viewers: Viewers
    value: Any
    known_to: Viewers  # Everyone knows what it starts as.


@define(frozen=True)
class Piece:
    kind: Pieces
    owner: int | None


@define
class TurnOrder:
    seats: int
    direction: int = 1  # clockwise; or -1
    out: set[int] = field(factory=set)  # those who take no turns, the eliminated included
    eliminated: set[int] = field(factory=set)
    skipping: set[int] = field(factory=set)  # those who will miss their next turn
    plays_next: int | None = None  # whom `play_next` has named
    was_named_in_turn: bool = False
    turn_player: int = 0
    is_in_turn: bool = False

    @property
    def still_in(self) -> set[int]:
        return set(range(self.seats)) - self.out

    def use_up(self, skipped: set[int]) -> None:
        """The turn has gone past these skips, and to whoever `play_next` named."""
        self.skipping -= skipped
        self.plays_next = None

    def next_to(self, seat: int, step: int = 1) -> int | None:
        """The next player in the order of play, or with -1 the one before. It may be `seat`."""
        distances = range(1, self.seats + 1)
        round_the_table = ((seat + far * step * self.direction) % self.seats for far in distances)
        return next((other for other in round_the_table if other not in self.out), None)


class Table:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.everyone = everyone(rules)
        all_zones = [(zone, owners) for zone in rules.zones for owners in zone.instances]
        self.zones = {
            place: Zone(place[0], number, viewers_of(rules, *place))
            for number, place in enumerate(all_zones)
        }
        self.box = self.zones[all_zones[0]]
        self.box.faces = [i for i, face in enumerate(rules.faces) for _ in range(face.copies)]
        self.counters = {
            (variable, owners): Counter(
                variable,
                owners,
                viewers_of(rules, variable, owners),
                variable.initial,
                self.everyone,
            )
            for variable in rules.variables
            for owners in variable.instances
        }
        self.pieces: dict[int, Piece] = {}  # by cell
        self.order = TurnOrder(rules.seats)
        self.round = 0
        self.replacing: set[Span] = set()  # the `instead of` rules that are running
        self.notices: list[Notice] = []
        self._held: WeakValueDictionary[int, Card] = WeakValueDictionary()

    def pick_out(self, face: int, zone: Zone, position: int | None = None) -> Card:
        return self.track(Card(face, zone, position, found_in=zone))

    def track(self, card: Card) -> Card:
        """Keep this card's whereabouts up to date, for as long as any rule has hold of it."""
        return self._held.setdefault(id(card), card)

    def held_in(self, zone: Zone) -> list[Card]:
        """The cards of a zone that some rule has hold of."""
        return [card for card in self._held.values() if card.zone is zone]

    def tell(self, topic: str, *things: Any) -> None:
        self.tell_only(self.everyone, topic, *things)

    def tell_only(
        self, audience: Viewers, topic: str, *things: Any, gist: tuple[Any, ...] | None = None
    ) -> None:
        self.notices.append(Notice(topic, things, audience, gist))
