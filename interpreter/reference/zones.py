"""Moving, dealing, shuffling and revealing cards.

A rule may have hold of a card, as `card` in `action play(card in hand)`. It keeps hold of it for
as long as someone watching the table could say where that very card has gone:

- when it is moved by that name, or by one that was given it, such as `this_card`;
- when its whole zone moves;
- when it is taken from a known position in a pile;
- when everyone sees the last copy leave its zone.

Otherwise it goes on meaning a copy in the zone where it was last known to be.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from attrs import define, field

from ...grammar.base.source import Span
from ...grammar.model import places
from ...grammar.model import statements as s
from .notices import ONLOOKER, Viewers
from .scope import Failure, Scope, Value
from .table import Card, Meld, Table, Zone


@define
class Delivery:
    """Cards on their way to one zone. Those from one source are told of together."""

    table: Table
    target: Zone
    placing: s.Placing
    source: Zone | None = None
    untold: list[int] = field(factory=list)  # the faces that nobody has been told of yet

    def _witnesses(self, source: Zone) -> Viewers:
        """A card is seen by all who can see where it was, or where it goes."""
        if self.placing.manner == "openly":
            return self.table.everyone
        return source.viewers | self.target.viewers

    def tell(self) -> None:
        """The others learn only how many."""
        if self.source and self.untold:
            things = self.target, self.untold, self.source
            gist = self.target, len(self.untold), self.source
            self.table.tell_only(self._witnesses(self.source), "moved", *things, gist=gist)
        self.untold = []

    def _switch_source(self, source: Zone) -> None:
        if source is not self.source:
            self.tell()
            self.source = source

    def carry(self, card: Card | None, span: Span) -> None:
        """Move one card, and with it every other name that is known to mean the same one."""
        source = (card and card.zone) or self.table.box
        if card:
            self._switch_source(source)
        if card is None or card.face not in source.faces:
            if self.placing.if_able:
                return
            raise Failure("too-few", span)
        is_last_seen = source.faces.count(card.face) == 1 and ONLOOKER in self._witnesses(source)
        position = _position_of(self.table, card, source)
        aliases = [
            other
            for other in self.table.held_in(source)
            if other.position == position or (is_last_seen and other == card)
        ]
        del source.faces[position]
        for other in self.table.held_in(source):
            if other.position is not None and other.position > position:
                other.position -= 1
        landing = self._put([card.face])
        for each in (self.table.track(card), *aliases):
            each.zone, each.position = self.target, landing

    def carry_all(self, source: Zone) -> None:
        """A pile keeps its order. Other cards go in the order of the tables, the last on top."""
        if source is self.target or not source.faces:
            return
        self._switch_source(source)
        landing = self._put(source.faces if source.declared.is_pile else sorted(source.faces))
        source.faces = []
        for card in self.table.held_in(source):
            card.zone = self.target
            card.position = (
                None if landing is None or card.position is None else landing + card.position
            )

    def _put(self, faces: list[int]) -> int | None:
        """Returns the position of the lowest, if the target is a pile."""
        at = 0 if self.placing.under else len(self.target.faces)
        self.target.faces[at:at] = faces
        self.untold += faces
        for card in self.table.held_in(self.target):
            if card.position is not None and card.position >= at:
                card.position += len(faces)
        return at if self.target.declared.is_pile else None


def _position_of(table: Table, card: Card, zone: Zone) -> int:
    """Where a card is taken from: its own position if that is known, or else the topmost copy's."""
    if card.position is not None:
        return card.position
    if zone.declared.is_secret:  # Nobody sees where the gap is.
        _forget_positions(table, zone)
    return max(at for at, face in enumerate(zone.faces) if face == card.face)


def _forget_positions(table: Table, pile: Zone) -> None:
    for card in table.held_in(pile):
        card.position = None


def _zone_by_zone(table: Table, cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: (card.zone or table.box).number)


def move(scope: Scope, node: s.Move) -> None:
    table = scope.table
    delivery = Delivery(table, scope.value(node.target), node.placing)
    for item in node.items:
        match what := scope.value(item):
            case Zone():
                delivery.carry_all(what)
            case Card() | None:
                delivery.carry(
                    _locate_in(what, scope.value(node.source)) if node.source else what, item.span
                )
            case Meld():
                for card in what.cards:
                    delivery.carry(card, item.span)
            case _:
                for card in _zone_by_zone(table, scope.items_of(what)):
                    # In a collection, a card that is only named stands for every copy in the box.
                    for _ in range(1 if card.zone else table.box.faces.count(card.face)):
                        delivery.carry(card.fresh_if_only_named(), item.span)
        if not node.is_one_lot:
            delivery.tell()
    delivery.tell()


def _locate_in(card: Card | None, zone: Zone) -> Card | None:
    """`move card from zone`. A card that was only named becomes a copy in that zone.

    One that lies somewhere else stays there, and only says which face is meant.
    """
    if card is None or card.zone is zone:
        return card
    if card.zone is None and card.face in zone.faces:
        card.zone = zone
        return card
    return Card(card.face, zone)


def deal(scope: Scope, node: s.Deal) -> None:
    """With `each`, the first zone gets all of its cards, then the second, and so on."""
    table, count, stock = scope.table, scope.value(node.count), scope.snapshot(node.source)
    source = _zone_of(table, stock)

    def available() -> list[int]:
        """If only some of the zone's cards may be dealt, that is worked out afresh each time."""
        if isinstance(stock, Zone):
            return list(source.faces)
        allowed = {card.face for card in scope.items(node.source)} if stock else set()
        return [face for face in source.faces if face in allowed]

    hands = len(node.target.instances) if isinstance(node.target, places.Zone) else 1
    if not node.placing.if_able and len(available()) < count * hands:
        raise Failure("too-few", node.span)
    for target in _targets(scope, node):
        delivery = Delivery(table, target, node.placing)
        for _ in range(min(count, len(available())) if node.placing.if_able else count):
            delivery.carry(_next_card(scope, node, source, available()), node.span)
        delivery.tell()


def _zone_of(table: Table, stock: Zone | list[Card]) -> Zone:
    """A zone, or the zone that some cards were picked out of. For no cards, any will do."""
    if isinstance(stock, Zone):
        return stock
    return next((card.found_in for card in stock if card.found_in), table.box)


def _targets(scope: Scope, node: s.Deal) -> list[Zone]:
    if isinstance(node.target, places.Zone):
        return [zone for zone in scope.table.zones.values() if zone.declared is node.target]
    return [scope.value(node.target)]


def _next_card(scope: Scope, node: s.Deal, source: Zone, faces: list[int]) -> Card:
    if not faces:
        raise Failure("too-few", node.source.span)
    match node.pick:
        case "top":
            return Card(faces[-1], source, position=len(faces) - 1)
        case "named":
            return Card(faces[0], source)
        case "random":
            return Card(scope.chance.draw(source, faces), source)


def shuffle(scope: Scope, node: s.Shuffle) -> None:
    pile = scope.value(node.pile)
    pile.faces = scope.chance.shuffle(pile)
    _forget_positions(scope.table, pile)
    scope.table.tell("shuffled", pile)


def gather(table: Table) -> None:
    for zone in table.zones.values():
        if zone is not table.box:
            table.box.faces += zone.faces
            zone.faces = []
            for card in table.held_in(zone):
                card.zone, card.position = table.box, None
    table.tell("gathered")


def audience(scope: Scope, node: s.RevealCards | s.RevealValue | s.Clue) -> Viewers:
    return frozenset(scope.items(node.audience)) if node.audience else scope.table.everyone


def reveal(scope: Scope, node: s.RevealCards) -> None:
    """The cards stay where they are. Whoever can see their zone sees which are shown."""
    table, viewers = scope.table, audience(scope, node)
    cards = _zone_by_zone(table, _cards_in(scope, scope.value(node.cards)))
    for zone, lot in groupby(cards, key=lambda card: card.zone or table.box):
        if shown := list((Counter(card.face for card in lot) & Counter(zone.faces)).elements()):
            table.tell_only(viewers | zone.viewers, "shown", zone, shown, gist=(zone, len(shown)))


def _cards_in(scope: Scope, what: Value) -> Iterable[Card]:
    match what:
        case None:
            return []
        case Card():
            return [what]
        case Meld():
            return what.cards
    return scope.items_of(what)
