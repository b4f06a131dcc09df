"""What can be asked of a whole collection: how many, whether any, which first, and which best."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ....grammar.model.simplifying import size
from ...core import nodes as core
from ...core import ops
from ...core.nodes import ONE, Const, Expr
from . import bitsets, filters, iteration, places, tallies
from .bitsets import has_bits
from .frame import UNROLL_ITEMS, Bits, Frame, Item, Parts

_SMALL_VISIT = 3

# What is wanted of the item that is found.
Wanted = Callable[[Item], Sequence[Expr]]


def count(f: Frame, items: e.Expr) -> Expr:
    if isinstance(items.type, t.WholeZone):
        return ops.state(places.zone_address(f, items))
    if goods := tallies.kinds_of(items):
        return ops.add(*tallies.tally(f, items, goods))
    match items:
        case e.Range(low, high):
            length = f.pin(ops.add(ops.op("-", f.scalar(high), f.scalar(low)), 1))
            return ops.select(ops.op("<", length, 0), 0, length)
        case e.Listing(listed) if isinstance(items.type, t.ListOf):
            return ops.add(*(f.pin(_count_listed(f, item)) for item in listed))
        case e.Local(var) if f.plan.is_kept_list(var):
            return f.bound[var][2]
    if iteration.has_quick_bits(f, items) and (copies := iteration.copies(f, items)):
        return count_copies(f, items, f.bits(items), copies)
    return count_by_visiting(f, items)


def _count_listed(f: Frame, item: e.Expr) -> Expr:
    if t.is_collection(item.type):
        return count(f, item)
    value = f.scalar(item)
    return ops.op("!=", value, -1) if isinstance(item.type, t.Optional) else ONE


def count_copies(f: Frame, items: e.Expr, words: Bits, copies: Callable[[Expr], Expr]) -> Expr:
    if iteration.has_no_repeats(f, items):
        return bitsets.popcount(words)
    known = [word.value for word in words if isinstance(word, Const)]
    if len(known) == len(words) and len(faces := list(ops.items(known))) <= UNROLL_ITEMS:
        return ops.add(*(copies(Const(face)) for face in faces))
    total = f.local(0)
    bitsets.each_bit(
        f,
        items.span,
        words,
        f.places.faces,
        lambda face: f.set(total, ops.add(total, copies(face))),
    )
    return total


def count_by_visiting(f: Frame, items: e.Expr) -> Expr:
    total = f.local(0)
    f.each(items, lambda item: f.set(total, ops.add(total, item.copies)), _SMALL_VISIT)
    return total


def _stopping_early(f: Frame, items: e.Expr, lower: Callable[[], Sequence[Expr]]) -> Parts:
    """A search stops at the item that it finds, so later items must not make it fail."""
    are_wide = (filters.is_wide(f, each.var, each.each) for each in iteration.filters_in(items))
    return f.speculate(lower) if any(are_wide) else tuple(lower())


def _search(f: Frame, items: e.Expr, missing: Sequence[Expr], wanted: Wanted) -> Parts:
    results = [f.local(part) for part in missing]
    with f.block() as label:

        def found(item: Item) -> None:
            f.add(*map(core.Assign, results, wanted(item)))
            f.leave(label)

        f.each(items, found, _SMALL_VISIT)
    return tuple(results)


def find(f: Frame, items: e.Expr, missing: Sequence[Expr], wanted: Wanted) -> Parts:
    """What is wanted of the first item."""
    return _stopping_early(f, items, lambda: _search(f, items, missing, wanted))


def has_any(f: Frame, items: e.Expr) -> Expr:
    def lower() -> Sequence[Expr]:
        if isinstance(items.type, t.WholeZone) or tallies.kinds_of(items):
            return [ops.op("!=", count(f, items), 0)]
        if iteration.has_quick_bits(f, items):
            return [bitsets.nonzero(f.bits(items))]
        return _search(f, items, [Const(0)], lambda _: [ONE])

    return _stopping_early(f, items, lower)[0]


def _missing(node: e.First | e.Best) -> int:
    return 0 if node.type == t.NUMBER else -1


def first(f: Frame, node: e.First) -> Expr:
    items = node.items

    def lower() -> Sequence[Expr]:
        if iteration.has_quick_bits(f, items):
            return [bitsets.lowest(f, f.bits(items), _missing(node))]
        return _search(f, items, [Const(_missing(node))], lambda item: [item.value])

    return _stopping_early(f, items, lower)[0]


def _each_value(f: Frame, node: e.Binding, visit: Callable[[Item, Expr], None]) -> None:
    def evaluate(item: Item) -> None:
        f.name_item(node.var, item)
        visit(item, f.pin(f.scalar(node.each)))

    f.each(node.items, evaluate, size(node.each) + 5)


def find_best(f: Frame, node: e.Best, missing: Sequence[Expr], wanted: Wanted) -> Parts:
    results, record = [f.local(part) for part in missing], f.local(-(1 << 62))

    def visit(item: Item, value: Expr) -> None:
        value = value if node.extreme == "highest" else f.pin(ops.op("-", 0, value))
        is_better = f.pin(ops.op("<", record, value))
        for result, part in zip((*results, record), (*wanted(item), value), strict=True):
            f.set(result, ops.select(is_better, part, result))

    _each_value(f, node, visit)
    return tuple(results)


def best(f: Frame, node: e.Best) -> Expr:
    return find_best(f, node, [Const(_missing(node))], lambda item: [item.value])[0]


def summary(f: Frame, node: e.Summary) -> Expr:
    result, seen = f.local(0), f.local(0)

    def visit(item: Item, value: Expr) -> None:
        if node.how == "total":
            f.set(result, ops.add(result, ops.op("*", value, item.copies)))
            return
        beaten = ops.op("<", result, value) if node.how == "highest" else ops.op("<", value, result)
        f.set(result, ops.select(ops.op("|", beaten, ops.negate(seen)), value, result))
        f.set(seen, 1)

    _each_value(f, node, visit)
    return result


def contains(f: Frame, items: e.Expr, thing: Expr, type_: t.Type) -> Expr:
    """Whether a thing of a type is among some."""
    thing = f.pin(thing)
    if isinstance(thing, Const) and isinstance(items, e.Fixed):
        is_none = isinstance(type_, t.Optional) and thing.value == -1
        return Const(int(thing.value in items.items and not is_none))
    if tallies.is_arithmetic(f, items):
        found = ops.op("!=", tallies.counter(f, items)(thing), 0)
        is_optional = isinstance(type_, t.Optional)
        return ops.op("&", found, ops.op("!=", thing, -1)) if is_optional else found
    if has_bits(items.type):
        found = bitsets.has_bit(f, f.bits(items), thing)
        if isinstance(type_, t.Optional) or not has_bits(type_):
            return ops.op("&", found, ops.within(thing, 0, f.tables.universe(items.type) - 1))
        return found
    found = _has_number(f, items, thing)
    return ops.op("&", found, ops.op("!=", thing, -1)) if isinstance(type_, t.Optional) else found


def _has_number(f: Frame, items: e.Expr, number: Expr) -> Expr:
    if not t.is_collection(items.type):
        value = f.pin(f.scalar(items))
        is_there = ops.op("!=", value, -1) if isinstance(items.type, t.Optional) else ONE
        return ops.op("&", ops.op("==", value, number), is_there)
    match items:
        case e.Range(low, high):
            least, most = f.pin(f.scalar(low)), f.scalar(high)
            return ops.op("&", ops.op("<=", least, number), ops.op("<=", number, most))
        case e.Listing(listed):
            return ops.union(f.pin(_has_number(f, item, number)) for item in listed)
        case e.Conditional():
            return f.choose(items, lambda side: [_has_number(f, side, number)])[0]
    found = f.local(0)

    def compare(item: Item) -> None:
        f.set(found, ops.op("|", found, ops.op("==", item.value, number)))

    f.each(items, compare, _SMALL_VISIT)
    return found
