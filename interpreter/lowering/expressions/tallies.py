"""Goods as a *tally*: how many there are of each. Adding and taking away is then arithmetic."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ....grammar.model.bounds import bounds
from ...core import nodes as core
from ...core import ops
from ...core.nodes import ONE, ZERO, Const, Expr
from . import bitsets, filters, lists, places
from .frame import Frame, Item, Visit

_MOST_GOODS = 16  # With more kinds than this, goods are a list like any other.

Tally: TypeAlias = list[Expr]


def kinds_of(items: e.Expr) -> list[int]:
    """The goods that a collection may hold, if it is best worked out as a tally."""
    thing = t.item_of(items.type)
    if not isinstance(thing, t.Named) or thing.is_loose or len(thing.values.labels) > _MOST_GOODS:
        return []
    if isinstance(items, e.Listing):
        is_worth_it = any(map(kinds_of, items.items))
    else:
        is_worth_it = isinstance(items, e.Copies | e.Without | e.Mapped)
    return sorted(thing.values.labels) if is_worth_it else []


def times(f: Frame, node: e.Copies) -> Expr:
    number, (low, high) = f.pin(f.scalar(node.times)), bounds(f.plan.rules, node.times)
    if high > t.COPIES_LIMIT:
        with f.when(ops.op("<", t.COPIES_LIMIT, number)):
            message = f"A collection can hold no more than {t.COPIES_LIMIT:,} of one thing."
            f.fail("out-of-range", node.span, [message], "For larger amounts, use a plain counter.")
    return at_least_zero(f, number) if low < 0 else number


def at_least_zero(f: Frame, number: Expr) -> Expr:
    number = f.pin(number)
    return f.pin(ops.select(ops.op("<", number, 0), 0, number))


def _just(thing: Expr, copies: Expr, goods: Sequence[int]) -> Tally:
    return [ops.select(ops.op("==", thing, good), copies, 0) for good in goods]


def tally(f: Frame, items: e.Expr, goods: Sequence[int]) -> Tally:
    """Anything that is not among `goods` is left out."""
    if not t.is_collection(items.type):
        return _just(f.pin(f.scalar(items)), ONE, goods)
    match items:
        case e.Copies(_, thing):
            return _just(f.pin(f.scalar(thing)), times(f, items), goods)
        case e.Listing(parts) if isinstance(items.type, t.ListOf):
            tallies = [[f.pin(x) for x in tally(f, part, goods)] for part in parts]
            return [f.pin(ops.add(*column)) for column in zip(*tallies, strict=True)]
        case e.Without(whole, taken):
            pairs = zip(tally(f, whole, goods), tally(f, taken, goods), strict=True)
            return [a if b == ZERO else at_least_zero(f, ops.op("-", a, b)) for a, b in pairs]
        case e.Conditional():
            return list(f.choose(items, lambda side: tally(f, side, goods)))
        case e.Mapped():
            return _of_zone(f, items, goods) or _by_visiting(f, items, goods)
    return _by_visiting(f, items, goods)


def _of_zone(f: Frame, node: e.Mapped, goods: Sequence[int]) -> Tally | None:
    """An attribute of each card in a zone that has no two alike: count bits."""
    zone = node.items.type
    if not isinstance(zone, t.WholeZone) or f.places.has_copies(zone.zone):
        return None
    own = None if t.is_collection(node.each.type) else filters.fixed_values(f, node.var, node.each)
    if own is None:
        return None
    held = places.present(f, zone.zone, places.zone_address(f, node.items))
    faces = ([face for face, its in enumerate(own) if its == good] for good in goods)
    masks = (bitsets.constant(each, len(held)) for each in faces)
    return [f.pin(bitsets.popcount(bitsets.intersect(held, mask))) for mask in masks]


def _by_visiting(f: Frame, items: e.Expr, goods: Sequence[int]) -> Tally:
    totals = [f.local(0) for _ in goods]

    def add(numbers: Tally, copies: Expr = ONE) -> None:
        for total, number in zip(totals, numbers, strict=True):
            f.set(total, ops.add(total, ops.op("*", number, copies)))

    if isinstance(items, e.Mapped):
        var, each = items.var, items.each

        def add_for(item: Item) -> None:
            f.name_item(var, item)
            add(tally(f, each, goods), item.copies)

        f.each(items.items, add_for)
    else:
        f.each(items, lambda item: add(_just(item.value, item.copies, goods)))
    return list(totals)


def each_good(f: Frame, items: e.Expr, goods: Sequence[int], visit: Visit, size: int) -> None:
    numbers = dict(zip(goods, map(f.pin, tally(f, items, goods)), strict=True))

    def visit_if_any(good: Expr, number: Expr) -> None:
        with f.when(number):
            visit(Item(good, copies=number))

    if f.can_unroll(goods, size):
        with f.unrolling(goods):
            for good, number in numbers.items():
                visit_if_any(Const(good), number)
        return
    with lists.scratch(f, len(goods)) as start:
        for at, number in enumerate(numbers.values(), start):
            f.store(at, number, "scratch")
        with f.counting(items.span, 0, Const(len(goods)), len(goods)) as index:
            number = f.local(core.Load("scratch", ops.add(index, start)))
            visit_if_any(f.local(f.tables.lookup(goods, index)), number)
