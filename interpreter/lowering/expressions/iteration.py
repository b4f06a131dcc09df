"""A loop over the items of any collection, in order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import assert_never

from attrs import evolve

from ....grammar.base.source import Span
from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ....grammar.model.bounds import most_items
from ....grammar.model.simplifying import Shorthand
from ....grammar.model.simplifying import size as size_of
from ...core import nodes as core
from ...core import ops
from ...core.nodes import NONE, ONE, Const, Expr
from . import bitsets, filters, groups, lists, melds, places, tallies
from .bitsets import has_bits
from .frame import AlwaysOne, Frame, Item, Visit


def unfiltered(items: e.Expr) -> e.Expr:
    while isinstance(items, e.Filter):
        items = items.items
    return items


def filters_in(items: e.Expr) -> list[e.Filter]:
    """The filters that are lazy: they test items only until the loop over them stops."""
    match items:
        case e.Filter(_, inner):
            return [items, *filters_in(inner)]
        case e.Conditional(_, then, otherwise):
            return [*filters_in(then), *filters_in(otherwise)]
    return []


def has_quick_bits(f: Frame, items: e.Expr) -> bool:
    """Whether a collection's bits can be had without a loop over its items."""
    are_wide = (filters.is_wide(f, each.var, each.each) for each in filters_in(items))
    return has_bits(items.type) and has_bits(unfiltered(items).type) and all(are_wide)


def is_in_zone(items: e.Expr) -> bool:
    """Whether these are all of one zone's copies of some faces, as it holds them now."""
    match items := unfiltered(items):
        case e.Conditional(_, then, otherwise) if isinstance(items.type, t.PartOf):
            return is_in_zone(then) and is_in_zone(otherwise)
    return isinstance(items.type, t.WholeZone)


def has_no_repeats(f: Frame, items: e.Expr) -> bool:
    if isinstance(items.type, t.WholeZone | t.PartOf):
        return not f.places.has_copies(places.declaration(items))
    match items := unfiltered(items):
        case e.Fixed(values):
            return len(set(values)) == len(values)
        case e.Range() | e.CardAttribute():
            return True
    return isinstance(items.type, t.SetOf)


def copies(f: Frame, items: e.Expr) -> Callable[[Expr], Expr] | None:
    """How many times a collection holds each thing that it has, if that can be looked up."""
    if has_no_repeats(f, items):
        return lambda _: ONE
    if is_in_zone(items):
        declared, at = places.declaration(items), f.pin(places.zone_address(f, items))
        return lambda face: places.copies_at(f, declared, at, face)
    if not isinstance(cards := unfiltered(items), e.CardsOf):
        return None
    reading, faces = f.scalar(cards.meld), range(f.places.faces)
    if isinstance(reading, Const):
        own = f.tables.readings_of(cards.meld.type)[reading.value].faces
        return lambda face: f.tables.lookup([own.count(each) for each in faces], face)
    row = f.pin(ops.op("*", reading, len(faces)))
    return lambda face: core.Load(f.tables.meld_copies(cards.meld.type), ops.add(row, face))


def each_of_bits(f: Frame, items: e.Expr, visit: Visit) -> None:
    """For a set, or cards that are in a zone. Which things they are is worked out first."""
    words, most = f.bits(items), f.tables.universe(items.type)
    if not is_in_zone(items):
        bitsets.each_bit(f, items.span, words, most, lambda thing: visit(Item(thing)))
        return
    declared, zone = places.declaration(items), f.pin(places.zone_of(f, items))
    at = f.pin(places.zone_address(f, items, zone))

    def visit_face(face: Expr) -> None:
        visit(Item(face, zone, NONE, copies=places.copies_at(f, declared, at, face)))

    bitsets.each_bit(f, items.span, words, len(f.places.faces_of[declared]), visit_face)


def is_told_by_bits(f: Frame, items: e.Expr) -> bool:
    """Whether `each_of_bits` can go through a collection."""
    root = unfiltered(items)
    if isinstance(root, e.Local) and not isinstance(root.type, t.WholeZone):
        return not f.plan.is_kept_list(root.var)
    return is_in_zone(root) or (isinstance(root.type, t.SetOf) and has_bits(root.type))


def each(f: Frame, items: e.Expr, visit: Visit, size: int) -> None:
    span = items.span
    if (values := filters.fixed_items(items)) is not None:
        _each_fixed(f, span, values, visit, size)
        return
    if is_told_by_bits(f, items) and has_quick_bits(f, items):
        each_of_bits(f, items, visit)
        return
    if isinstance(items, AlwaysOne | Shorthand):
        raise AssertionError("This is not a simplified collection.")
    if goods := tallies.kinds_of(items):
        tallies.each_good(f, items, goods, visit, size)
        return
    if tallies.is_arithmetic(f, items):
        tallies.each_counted(f, items, visit)
        return
    match items:
        case e.Filter():
            _each_passing(f, items, visit, size)
        case e.Conditional(test, then, otherwise):
            holds = f.pin(f.scalar(test))
            for is_taken, side in ((holds, then), (ops.negate(holds), otherwise)):
                with f.when(is_taken):
                    each(f, side, visit, 2 * size)
        case e.Listing() | e.Mapped():
            lists.each_listed(f, items, visit)
        case e.Goods():
            raise AssertionError("Goods are always gone through by arithmetic.")
        case e.Groups():
            groups.each_number(f, items, visit)
        case e.Without():
            lists.each_left(f, items, visit, size)
        case e.Copies(_, thing):
            item = Item(f.pin(f.scalar(thing)), copies=tallies.times(f, items))
            with f.when(item.copies):
                visit(item)
        case e.Local(var):
            lists.each_kept(f, items, f.bound[var][1], f.bound[var][2], visit)
        case e.Range(low, high):
            first, last = f.pin(f.scalar(low)), f.scalar(high)
            with f.counting(span, first, ops.add(last, 1), most_items(f.plan.rules, items)) as at:
                visit(Item(at))
        case e.Lines(board, length):
            _each_fixed(f, span, f.tables.line_numbers(board, length), visit, size)
        case e.CardAttribute():
            _each_entry(f, items, visit)
        case e.Melds():
            melds.each_held(f, items, visit)
        case e.CardsOf(meld):
            pinned = f.pin_item(f.placed(meld))
            melds.each_card(f, meld.type, span, pinned, visit)
        case e.Fixed() | e.ZoneOf() | e.ActivePlayers() | e.Relative() | e.OwnCards() | e.Linked():
            raise AssertionError("A set is gone through by its bits.")
        case e.OpenSpots() | e.Region():
            raise AssertionError("A set is gone through by its bits.")
        case e.CellsHolding() | e.Neighbours() | e.Step() | e.Reach() | e.First() | e.Best():
            raise AssertionError("A set is gone through by its bits.")
        case _:
            assert_never(items)


def each_different(f: Frame, items: e.Expr, visit: Visit, size: int) -> None:
    """Like `each`, but of equal items only the first is visited."""
    if has_no_repeats(f, items):
        each(f, items, visit, size)
        return
    last = f.local(t.NUMBER_LIMIT + 1)

    def visit_new(item: Item) -> None:
        with f.when(ops.op("!=", item.value, last)):
            f.set(last, item.value)
            visit(item)

    each(f, items, visit_new, size)


def _each_fixed(f: Frame, span: Span, values: Sequence[int], visit: Visit, size: int) -> None:
    if f.can_unroll(values, size):
        f.unroll(values, visit)
    elif values:
        with f.counting(span, 0, Const(len(values)), len(values)) as index:
            if isinstance(values, range):
                visit(Item(f.local(ops.add(index, values.start))))
            else:
                visit(Item(f.local(f.tables.lookup(values, index))))


def _each_passing(f: Frame, items: e.Filter, visit: Visit, size: int) -> None:
    var, test = items.var, items.each
    can_split = isinstance(items.items, e.Fixed) and has_bits(var.type)
    if can_split and isinstance(test, e.And) and filters.fixed_values(f, var, test.left):
        # What never changes for an item is settled now, so that the loop is over fewer.
        items = evolve(items, items=evolve(items, each=test.left), each=test.right)

    def sift(item: Item) -> None:
        f.name_item(items.var, item)
        with f.when(f.scalar(items.each)):
            visit(item)

    each(f, items.items, sift, size + size_of(items.each))


def _each_entry(f: Frame, attribute: e.CardAttribute, visit: Visit) -> None:
    card, entries = f.tables.entries(attribute)
    starts, row = [0, *accumulate(map(len, entries))], f.pin(f.scalar(card))
    start, stop = f.tables.lookup(starts, row), f.tables.lookup(starts[1:], row)
    with f.counting(attribute.span, start, stop, max(map(len, entries))) as index:
        visit(Item(f.local(f.tables.lookup([n for row in entries for n in row], index))))
