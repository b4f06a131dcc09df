"""`move` and `deal`."""

from __future__ import annotations

from ....grammar.model import expressions as e
from ....grammar.model import statements as s
from ....grammar.model import types as t
from ....grammar.model.bounds import bounds
from ....grammar.model.places import Zone
from ....grammar.model.simplifying import is_plain
from ...core import nodes as core
from ...core import ops
from ...core.layout import BOX
from ...core.nodes import NONE, ONE, Const, Expr
from ...core.program import EventKind, Slot, Template
from ...kernel import cards, chance, events, kept, zones
from ..expressions import bitsets, iteration, lists, melds, places, summaries
from ..expressions.frame import Bits, Frame, Item
from ..wording import agreeing
from ..writer import Part, named, number

ZONE, CARDS, COUNT = Slot("name", "zone"), Slot("list", "card"), Slot("count")
_LONG_LIST = 6
_IF_ABLE = "If that is allowed to happen, add `if able`."


def audience_of(f: Frame, zone: Expr) -> Expr:
    return f.tables.lookup(f.places.zone_audience, zone)


class _Delivery:
    """Cards on their way to one zone."""

    def __init__(self, f: Frame, placing: s.Placing, goal: Zone, target: Expr) -> None:
        self.f, self.placing, self.goal, self.target = f, placing, goal, f.pin(target)
        self.under = int(placing.under)
        self.shown = f.places.everyone if placing.manner == "openly" else 0

    def move(self, card: Item) -> None:
        """Move a card that is known to be in its zone."""
        source = card.value, card.zone, card.position
        self.f.call(cards.move_card, *source, self.target, self.under, self.shown, card.handle)

    def move_if_there(self, what: e.Expr, card: Item) -> None:
        f, zone = self.f, named("zone", card.zone)
        is_card = ops.op("<=", 0, card.value) if isinstance(what.type, t.Optional) else ONE
        with f.aside() as moving:
            self.move(card)
        with f.aside() as missing, f.when(ops.expr(not self.placing.if_able)):
            with f.when(ops.negate(is_card)):
                words: list[Part] = ["There is no such card in ", zone, " to move."]
                f.fail("too-few", what.span, words, _IF_ABLE)
            words = ["There is no ", named("card", card.value), " in ", zone, " to move."]
            f.fail("too-few", what.span, words, _IF_ABLE)
        f.branch(ops.select(is_card, places.holds(f, card.zone, card.value), 0), moving, missing)

    def tell(self, what: e.Node, source: Expr) -> None:
        """Narrate the cards that have moved since this was last done."""
        f, goal, target = self.f, self.goal, self.target
        is_setting_up = source == Const(BOX) and goal.visibility.startswith("face")
        kind: EventKind = "note" if is_setting_up or self.placing.manner == "quietly" else "detail"
        end = ", at the bottom." if self.placing.under else "."
        gets = agreeing(f.plan.rules.label(goal.name), " get")

        def templates(kind: EventKind) -> Expr:
            listing, counting = (
                Template(
                    kind,
                    (ZONE, gets, slot, " from ", ZONE, end),
                    f.rule,
                    what.span,
                    name="moved",
                    form="transfer",
                )
                for slot in (CARDS, COUNT)
            )
            return Const(f.plan.wording.template(listing, counting))

        seen = ops.union([audience_of(f, source), audience_of(f, target), self.shown])
        with f.when(core.InMode("narrating")):
            template = templates("unspoken" if what in f.plan.rules.secrecy.said else kind)
            whole = what.type if isinstance(what, e.Value) else None
            if isinstance(whole, t.WholeZone) and not whole.zone.is_secret:
                # Everyone saw what was there, so a long list would add nothing.
                moved = core.Load("moved", Const(0))
                is_long = f.pin(ops.op("<", _LONG_LIST, moved))
                template = ops.select(is_long, templates("unspoken"), template)
                with f.when(is_long):
                    words = [named("zone", target), gets, (COUNT, moved), " from "]
                    words += [named("zone", source), end]
                    f.emit(kind, what.span, words, f.places.everyone, form="transfer")
            f.call(events.tell_cards, template, seen, target, source)


def move(f: Frame, node: s.Move) -> None:
    delivery = _Delivery(
        f, node.placing, places.declaration(node.target), places.zone_of(f, node.target)
    )
    # Moving one card may change which zone `from` means for the next.
    may_change = node.is_one_lot and node.source and not is_plain(f.simple(node.source))
    lots = _Lots(delivery, node.items[-1]) if may_change else None
    for written in node.items:
        what = f.simple(written)
        if isinstance(what.type, t.WholeZone):
            source = f.pin(places.zone_of(f, what))
            f.call(cards.move_zone, source, delivery.target, delivery.under, delivery.shown)
        elif iteration.is_in_zone(what):
            source = f.pin(places.zone_of(f, what))
            iteration.each_of_bits(
                f, what, lambda x: lists.each_copy(f, node.span, x, delivery.move)
            )
        elif t.is_collection(what.type):
            _move_list(f, delivery, written)
            continue
        elif t.kind_of(what.type) == "combination":
            _move_meld(f, delivery, written)
            continue
        else:
            card = _from(f, lists.located(f, f.pin_item(f.placed(what))), node.source)
            delivery.move_if_there(written, lots.begin(card) if lots else card)
            source = card.zone
        if not node.is_one_lot or written is node.items[-1]:
            delivery.tell(written, source)


def _from(f: Frame, card: Item, source: e.Expr | None) -> Item:
    """A card that lies elsewhere only says which face is meant, and stays where it is."""
    if source is None:
        return card
    zone = f.pin(places.zone_of(f, source))
    is_unplaced = lists.is_unplaced(card)
    is_there = ops.op("&", ops.negate(is_unplaced), ops.op("==", card.zone, zone))
    handle = ops.select(ops.op("|", is_there, is_unplaced), card.handle, 0)
    return f.pin_item(Item(card.value, zone, ops.select(is_there, card.position, -1), handle))


class _Lots:
    """Cards from several zones are narrated one zone at a time."""

    def __init__(self, delivery: _Delivery, what: e.Expr) -> None:
        self.f, self.delivery, self.what = delivery.f, delivery, what
        self.source = self.f.local(BOX)

    def begin(self, card: Item) -> Item:
        f = self.f
        card = lists.located(f, card)
        with f.when(ops.op("!=", card.zone, self.source)):
            self.finish()
            f.set(self.source, card.zone)
        return card

    def finish(self) -> None:
        self.delivery.tell(self.what, self.source)


def _move_meld(f: Frame, delivery: _Delivery, what: e.Expr) -> None:
    meld = f.pin_item(f.placed(what))
    if meld.handle == Const(0):
        melds.each_card(f, what.type, what.span, meld, lambda x: delivery.move_if_there(what, x))
        delivery.tell(what, meld.zone)
        return
    lots = _Lots(delivery, what)
    melds.each_card(
        f, what.type, what.span, meld, lambda x: delivery.move_if_there(what, lots.begin(x))
    )
    lots.finish()


def _move_list(f: Frame, delivery: _Delivery, what: e.Expr) -> None:
    """Zone by zone. A card that is only named stands for every copy in the box."""
    room, lots = lists.room_for(f, f.simple(what)), _Lots(delivery, what)
    with lists.keeping(f):
        first, count = lists.keep(f, f.simple(what))
        with lists.scratch(f, room) as start:
            f.call(kept.sort_by_zone, first, count, start)
            with f.counting(what.span, start, ops.add(count, start), room) as index:
                card = lists.located(f, lists.kept_item(f, what.type, core.Load("scratch", index)))
                is_named = f.pin(lists.is_unplaced(card))
                with f.when(is_named):
                    copies = f.result_of(zones.copies_in, BOX, card.value)
                    named_card = Item(card.value, position=NONE, copies=copies)
                    lists.each_copy(
                        f, what.span, named_card, lambda x: delivery.move(lots.begin(x))
                    )
                with f.when(ops.negate(is_named)):
                    delivery.move_if_there(what, lots.begin(card))
    lots.finish()


class _Stock:
    """What a deal takes from: the cards of one zone, or those of them that have certain faces."""

    def __init__(self, f: Frame, node: s.Deal) -> None:
        self.f, self.node, self.source = f, node, f.simple(node.source)
        self.declared = places.declaration(self.source)
        self.zone = f.pin(places.zone_of(f, self.source))
        self.at = f.pin(places.zone_address(f, self.source, self.zone))
        self.is_whole = isinstance(self.source.type, t.WholeZone)

    def _faces(self) -> Bits:
        f, present = self.f, places.present(self.f, self.declared, self.at)
        return bitsets.joined(
            f, present if self.is_whole else bitsets.intersect(present, f.bits(self.source))
        )

    def _copies(self, face: Expr) -> Expr:
        return places.copies_at(self.f, self.declared, self.at, face)

    def count(self) -> Expr:
        if self.is_whole:
            return self.f.local(ops.state(self.at))
        return self.f.pin(summaries.count_copies(self.f, self.source, self._faces(), self._copies))

    def take(self) -> Item:
        f, span = self.f, self.node.source.span
        if self.node.pick == "top":
            position = f.local(ops.add(ops.state(self.at), -1))
            order = f.places.order_offset(self.declared)
            return Item(f.local(ops.state(self.at, position, order)), self.zone, position)
        faces = self._faces()
        with f.when(ops.negate(ops.union(faces))):
            f.fail("too-few", span, ["The cards to deal from ran out while they were being dealt."])
        if self.node.pick == "named":
            return Item(f.pin(bitsets.lowest(f, faces, -1)), self.zone, NONE)
        f.store(0, 0, "candidates")
        bitsets.each_bit(
            f, span, faces, 1, lambda face: f.call(chance.add_candidate, face, self._copies(face))
        )
        return Item(f.result_of(chance.draw, self.zone), self.zone, NONE)

    def insist_on(self, needed: Expr) -> None:
        f, span, zone, there = self.f, self.node.span, named("zone", self.zone), self.count()
        with f.when(ops.op("<", there, needed)):
            if self.declared is not f.plan.rules.zones[BOX]:
                with f.when(ops.op("==", ops.state(f.places.zone_at[BOX]), f.places.cards)):
                    hint = "Every card starts in the box. `move` them here first."
                    f.fail("too-few", span, ["There are no cards in ", zone, " yet."], hint)
            with f.when(ops.op("==", needed, 1)):
                f.fail("too-few", span, ["There is no card to deal from ", zone, "."], _IF_ABLE)
            words: list[Part] = ["There are too few cards to deal: ", (COUNT, needed)]
            words += [" are needed, and ", number(there), " exist in ", zone, "."]
            f.fail("too-few", span, words, "Deal fewer, add cards, or write `if able`.")


def deal(f: Frame, node: s.Deal) -> None:
    wanted, stock = f.pin(f.scalar(node.count)), _Stock(f, node)
    goal = node.target if isinstance(node.target, Zone) else places.declaration(node.target)
    hands = len(goal.instances) if isinstance(node.target, Zone) else 1
    if not node.placing.if_able:
        stock.insist_on(f.pin(ops.op("*", wanted, hands)))

    def deal_to(target: Expr) -> None:
        delivery, count = _Delivery(f, node.placing, goal, target), wanted
        if node.placing.if_able:
            left = stock.count()
            count = f.pin(ops.select(ops.op("<", left, wanted), left, wanted))
        if count == ONE:
            delivery.move(stock.take())
        else:
            most = min(f.places.cards, bounds(f.plan.rules, f.simple(node.count)).high)
            with f.counting(node.span, 0, count, most):
                delivery.move(stock.take())
        delivery.tell(node, stock.zone)

    if isinstance(node.target, Zone):
        first = f.places.first[goal]
        with f.counting(node.span, first, Const(first + hands), hands) as target:
            deal_to(target)
    else:
        deal_to(places.zone_of(f, node.target))
