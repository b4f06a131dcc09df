"""`shuffle`, `gather cards`, and `reveal` of cards."""

from __future__ import annotations

from collections.abc import Callable

from ....grammar.base.words import is_plural
from ....grammar.model import expressions as e
from ....grammar.model import statements as s
from ....grammar.model import types as t
from ....grammar.model.simplifying import only_item
from ...core import nodes as core
from ...core import ops
from ...core.layout import UNPLACED
from ...core.nodes import NONE, ONE, ZERO, Const, Expr
from ...core.program import Slot, Template
from ...kernel import cards, chance, events, kept, knowledge, zones
from ..expressions import bitsets, iteration, lists, places
from ..expressions.frame import Frame, Item
from ..writer import named
from .moving import CARDS, COUNT, ZONE, audience_of

_FIELD = 20  # the bits for a face, and for a position, in a word that sorts cards by zone


def shuffle(f: Frame, node: s.Shuffle) -> None:
    pile = f.pin(places.zone_of(f, node.pile))
    f.call(chance.shuffle, pile)
    label = f.plan.rules.label(places.declaration(node.pile).name)
    words = [named("zone", pile), f" {'are' if is_plural(label) else 'is'} shuffled."]
    f.tell("detail", "shuffled", node.span, words)


def gather(f: Frame, node: s.Gather) -> None:
    f.call(cards.gather)
    f.tell("note", "gathered", node.span, ["Every card goes back in the box."])


def reveal(f: Frame, node: s.RevealCards) -> None:
    viewers: Expr = Const(f.places.everyone)
    ending: tuple[str | Slot, ...] = ("", Slot("skip"))
    viewer: Expr = ZERO
    if node.audience is not None:
        viewers = f.pin(f.bits(node.audience)[0])
        ending = (" to some of the players", Slot("skip"))
        if only_item(f.simple(node.audience)):
            ending, viewer = (
                (" to ", Slot("name", "player")),
                bitsets.lowest(f, [viewers], -1),
            )
    listing, counting = (
        Template("detail", (ZONE, x, *ending), f.rule, node.span, name="shown", form="showing")
        for x in (CARDS, COUNT)
    )
    Showing(f, node, viewers, f.plan.wording.template(listing, counting), viewer).show(node.cards)


class Showing:
    """Cards being shown where they lie. With a template of -1 there is no narration."""

    def __init__(
        self, f: Frame, node: e.Node, viewers: Expr, template: int = -1, viewer: Expr = ZERO
    ) -> None:
        self.f, self.span = f, node.span
        self.viewers, self.template, self.viewer = viewers, template, viewer

    def _audience(self, zone: Expr) -> Expr:
        """Whoever sees the zone sees which cards are shown."""
        return self.f.pin(ops.op("|", self.viewers, audience_of(self.f, zone)))

    def _show_copy(self, card: Item, nth: Expr) -> None:
        f = self.f
        with f.when(ops.op("<=", nth, f.result_of(zones.copies_in, card.zone, card.value))):
            audience = self._audience(card.zone)
            f.call(knowledge.show_copies, card.value, nth, card.zone, card.position, audience)
            with f.when(core.InMode("narrating")):
                f.call(events.note_card, card.value)

    def _tell(self, zone: Expr) -> None:
        with self.f.when(core.InMode("narrating")):
            self.f.call(events.tell_cards, self.template, self._audience(zone), zone, self.viewer)

    def show(self, written: e.Expr) -> None:
        """The cards are worked out even where nobody is watching, since that can fail."""
        f, what = self.f, self.f.simple(written)
        if iteration.is_in_zone(what):
            self._show_in_zone(what)
        elif t.kind_of(what.type) == "combination":
            meld = f.pin_item(f.placed(what))
            with f.when(core.InMode("tracking")), f.when(ops.op("<=", 0, meld.value)):
                var = e.Var("shown", t.thing_of(what.type))
                f.bound[var] = meld.parts
                name = e.Local(var, type=var.type, span=what.span)
                self._show_list(e.CardsOf(name, type=t.ListOf(t.CARD), span=what.span))
        elif t.is_collection(what.type):
            self._show_list(what)
        else:
            card = f.pin_item(f.placed(what))
            with f.when(core.InMode("tracking")), f.when(ops.op("<=", 0, card.value)):
                card = lists.located(f, card)
                self._show_copy(card, ONE)
                self._tell(card.zone)

    def _show_in_zone(self, what: e.Expr) -> None:
        f = self.f
        zone, words = f.pin(places.zone_of(f, what)), bitsets.joined(f, f.bits(what))

        def show_face(face: Expr) -> None:
            with f.counting(
                self.span, 1, ops.add(f.result_of(zones.copies_in, zone, face), 1), 1
            ) as nth:
                self._show_copy(Item(face, zone, NONE), nth)

        with f.when(core.InMode("tracking")):
            if isinstance(what.type, t.WholeZone):
                f.call(knowledge.show_zone, zone, self._audience(zone))
            bitsets.each_bit(f, self.span, words, 1, show_face)
            self._tell(zone)

    def _show_list(self, what: e.Expr) -> None:
        """Zone by zone."""
        f = self.f
        with lists.scratch(f, lists.room_for(f, what)) as start:
            count = lists.fill(f, what, start, lambda card: _packed(lists.located(f, card)))
            with f.when(core.InMode("tracking")):
                f.call(kept.sort, start, count, _FIELD)
                last, zone, nth = f.local(-1), f.local(0), f.local(0)
                with f.counting(self.span, start, ops.add(count, start), 1) as index:
                    word = f.local(core.Load("scratch", index))
                    card, key = _unpacked(f.pin, word), f.pin(ops.op(">>", word, _FIELD))
                    with f.when(ops.op("!=", card.zone, zone)):
                        self._tell(zone)
                    f.set(nth, ops.select(ops.op("==", key, last), ops.add(nth, 1), 1))
                    f.set(last, key)
                    f.set(zone, card.zone)
                    self._show_copy(card, nth)
                self._tell(zone)


def _packed(card: Item) -> Expr:
    place = ops.op("|", ops.op("<<", card.zone, _FIELD), card.value)
    return ops.op("|", ops.op("<<", place, _FIELD), ops.op("-", card.position, UNPLACED))


def _unpacked(pin: Callable[[Expr], Expr], word: Expr) -> Item:
    position, face, zone = (
        ops.op("&", ops.op(">>", word, _FIELD * index), (1 << _FIELD) - 1) for index in range(3)
    )
    return Item(pin(face), pin(zone), pin(ops.add(position, UNPLACED)))
