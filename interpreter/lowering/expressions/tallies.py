"""Goods as a *tally*: how many there are of each. Adding and taking away is then arithmetic."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ....grammar.model.bounds import bounds
from ...core import nodes as core
from ...core import ops
from ...core.nodes import ONE, ZERO, Const, Expr
from . import bitsets, filters, lists, places
from .frame import Frame, Item, Visit

_MOST_GOODS = 16  # With more kinds than this, each is only counted when it is asked about.
_WIDEST = 300  # of the numbers that a list can hold, if each of them is to be asked about

Tally: TypeAlias = list[Expr]
Counter: TypeAlias = Callable[[Expr], Expr]  # from a thing to how many there are of it


def kinds_of(items: e.Expr) -> list[int]:
    """The goods that a collection may hold, if it is best worked out as a tally."""
    thing = t.item_of(items.type)
    if not isinstance(thing, t.Named) or thing.is_loose or len(thing.values.labels) > _MOST_GOODS:
        return []
    if isinstance(items, e.Listing):
        is_worth_it = any(map(kinds_of, items.items))
    else:
        is_worth_it = isinstance(items, e.Goods | e.Copies | e.Without | e.Mapped)
    return sorted(thing.values.labels) if is_worth_it else []


def times(f: Frame, node: e.Copies) -> Expr:
    number, (low, high) = f.pin(f.scalar(node.times)), bounds(f.plan.rules, node.times)
    if high > t.COPIES_LIMIT:
        _check_limit(f, node, number)
    return at_least_zero(f, number) if low < 0 else number


def _check_limit(f: Frame, node: e.Expr, number: Expr) -> None:
    with f.when(ops.op("<", t.COPIES_LIMIT, number)):
        message = f"A collection can hold no more than {t.COPIES_LIMIT:,} of one thing."
        f.fail("out-of-range", node.span, [message], "For larger amounts, use a plain counter.")


def _held(f: Frame, node: e.Goods, hold: Callable[[Expr], Expr]) -> Counter:
    variable, goods = node.variable, node.variable.axes[-1].owners
    at = hold(places.address(f, variable, places.slot_of(f, variable, node)))
    if variable.allowed[-1] > t.COPIES_LIMIT:
        with f.counting(node.span, 0, Const(len(goods)), len(goods)) as offset:
            _check_limit(f, node, ops.state(at, offset))
    offsets = {good: offset for offset, good in enumerate(goods)}
    table = [offsets.get(each, -1) for each in range(goods[0], goods[-1] + 1)]

    def how_many(thing: Expr) -> Expr:
        is_inside = f.pin(ops.within(thing, goods[0], goods[-1]))
        row = f.pin(ops.select(is_inside, ops.op("-", thing, goods[0]), 0))
        offset = f.pin(f.tables.lookup(table, row))
        is_good = ops.op("&", is_inside, ops.op("<=", 0, offset)) if -1 in table else is_inside
        number = ops.select(is_good, ops.state(at, offset), 0)
        return at_least_zero(f, number) if variable.allowed[0] < 0 else f.pin(number)

    return how_many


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
        case e.Goods():
            how_many = _held(f, items, f.pin)
            return [how_many(Const(good)) for good in goods]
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


# Goods of many kinds


def _parts(items: e.Expr) -> list[e.Expr]:
    """What a list is put together from, by joining, taking away and choosing."""
    match items:
        case e.Listing(listed) if isinstance(items.type, t.ListOf):
            return [part for item in listed for part in _parts(item)]
        case e.Without(first, second) | e.Conditional(_, first, second) if t.is_collection(
            items.type
        ):
            return [*_parts(first), *_parts(second)]
    return [items]


def is_arithmetic(f: Frame, items: e.Expr) -> bool:
    """Whether it is made from goods in such a way that `counter` needs no loop."""
    parts = _parts(items)
    if not any(isinstance(part, e.Goods) for part in parts):
        return False
    low, high = bounds(f.plan.rules, items)
    several = (part for part in parts if t.is_collection(part.type))
    return high - low < _WIDEST and all(isinstance(x, e.Goods | e.Copies) for x in several)


def counter(f: Frame, items: e.Expr) -> Counter:
    """A way to count any one thing in the list. What is the same for all is worked out now."""
    held: list[core.Local] = []  # to be zeroed first, as a branch may skip their assignment

    def hold(value: Expr) -> Expr:
        if isinstance(value, Const):
            return value
        held.append(f.local(value))
        return held[-1]

    def of(part: e.Expr) -> Counter:
        match part:
            case e.Goods():
                return _held(f, part, hold)
            case e.Copies(_, thing):
                value, number = hold(f.scalar(thing)), hold(times(f, part))
                return lambda x: ops.select(ops.op("==", x, value), number, 0)
            case e.Listing(listed):
                each = [of(item) for item in listed]
                return lambda x: ops.add(*(one(x) for one in each))
            case e.Without(whole, taken):
                plus, minus = of(whole), of(taken)
                return lambda x: at_least_zero(f, ops.op("-", plus(x), minus(x)))
            case e.Conditional(test, then, otherwise) if t.is_collection(part.type):
                holds = hold(f.scalar(test))
                with f.when(holds):
                    yes = of(then)
                with f.when(ops.negate(holds)):
                    no = of(otherwise)
                return lambda x: ops.select(holds, yes(x), no(x))
        value = hold(f.scalar(part))
        there = ops.op("!=", value, -1) if isinstance(part.type, t.Optional) else ONE
        return lambda x: ops.op("&", ops.op("==", x, value), there)

    with f.aside() as steps:
        found = of(items)
    f.add(*(core.Assign(local, ZERO) for local in held), *steps)
    return found


def each_counted(f: Frame, items: e.Expr, visit: Visit) -> None:
    how_many, (low, high) = counter(f, items), bounds(f.plan.rules, items)
    with f.counting(items.span, low, Const(high + 1), high - low + 1) as thing:
        number = f.local(how_many(thing))
        with f.when(number):
            visit(Item(thing, copies=number))
