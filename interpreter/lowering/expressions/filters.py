"""Testing a whole collection at once, with a bit for each thing.

`card in hand where suit of card is led` becomes one table lookup and one `&`. What cannot be done
that way is tested item by item. Either way, a part of the test is only worked out if some item gets
as far as needing it.
"""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve, frozen

from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ....grammar.model.bounds import Bounds, bounds
from ....grammar.model.lookups import Lookup
from ....grammar.model.simplifying import size
from ....grammar.model.walking import mentioned
from ...core import nodes as core
from ...core import ops
from ...core.nodes import ZERO, Const, Expr
from . import bitsets
from .bitsets import difference, has_bits, intersect, joined
from .frame import Bits, Frame, Item

_WIDEST_TABLE = 2000
COMPARISONS = {"is": "==", "<": "<", "<=": "<="}


def fixed_values(f: Frame, var: e.Var, node: e.Expr) -> list[int] | None:
    """A node's value for each thing that the name can be, if nothing else matters to it."""
    if mentioned(node) != {var}:
        return None
    if fixed_values not in node.notes:
        found = _tabulated(f, var, node) or _tried(f, var, node)
        is_narrow = found and (_is_name(node, var) or max(found) - min(found) <= _WIDEST_TABLE)
        node.notes[fixed_values] = found if is_narrow else None
    values: list[int] | None = node.notes[fixed_values]
    return values


def _tabulated(f: Frame, var: e.Var, node: e.Expr) -> list[int] | None:
    """The commonest cases, without lowering the node again for each of a thousand readings."""
    things = range(f.tables.universe(var.type))
    if isinstance(node, Lookup | e.MeldAttribute):
        key, table = f.tables.single_entries(node)
        return list(table) if _is_name(key, var) else None
    match node:
        case e.Local():
            return list(things)
        case e.Constant(value):
            return [-1 if value is None else value] * len(things)
        case e.Member(thing, e.Fixed(items)) if _is_name(thing, var):
            members = set(items)
            return [int(each in members) for each in things]
        case e.Compare(_, left, right) | e.And(left, right) | e.Or(left, right):
            lefts, rights = _tabulated(f, var, left), _tabulated(f, var, right)
            logic = "&" if isinstance(node, e.And) else "|"
            op = COMPARISONS[node.op] if isinstance(node, e.Compare) else logic
            return lefts and rights and list(map(core.BINARY[op], lefts, rights))
    return None


def _tried(f: Frame, var: e.Var, node: e.Expr) -> list[int] | None:
    trial, found = type(f)(f.plan, "", 0), []
    for thing in range(f.tables.universe(var.type)):
        trial.bound[var] = (Const(thing),)
        with trial.aside() as steps:
            value = trial.scalar(node)
        if steps or not isinstance(value, Const):
            return None
        found.append(value.value)
    return found


def _is_name(node: e.Expr, var: e.Var) -> bool:
    return isinstance(node, e.Local) and node.var is var


def distributed(var: e.Var, test: e.Expr) -> e.Expr:
    """A comparison with an `if` on one side, as an `if` of two comparisons."""
    if (distributed, var) not in test.notes:
        test.notes[distributed, var] = _distributed(var, test)
    found: e.Expr | None = test.notes[distributed, var]
    return found or test


def _distributed(var: e.Var, test: e.Expr) -> e.Expr | None:
    match test:
        case e.Compare(_, e.Conditional() as choice, other) if var not in mentioned(other):
            sides = [evolve(test, left=side) for side in (choice.then, choice.otherwise)]
        case e.Compare(_, other, e.Conditional() as choice) if var not in mentioned(other):
            sides = [evolve(test, right=side) for side in (choice.then, choice.otherwise)]
        case _:
            return None
    return e.Conditional(choice.test, *sides, type=t.FLAG, span=test.span)


def fixed_items(items: e.Expr) -> Sequence[int] | None:
    match items:
        case e.Range(e.Constant(int(low)), e.Constant(int(high))):
            return range(low, high + 1)
        case e.Fixed(values):
            return values
    return None


def _short_search(f: Frame, test: e.Expr) -> tuple[e.Filter, Sequence[int]] | None:
    """`any x in a_short_fixed_list where ...`, which is an `or` of a few tests."""
    if isinstance(test, e.HasAny) and isinstance(search := test.items, e.Filter):
        items = fixed_items(search.items)
        if items is not None and f.can_unroll(items, size(search)):
            return search, items
    return None


def is_wide(f: Frame, var: e.Var, test: e.Expr) -> bool:
    """Whether a test is *wide*: it can be made of all the items at once, with no loop."""
    if f.is_careful or not has_bits(var.type) or t.is_collection(var.type):
        return False
    if var not in mentioned(test) or fixed_values(f, var, test) is not None:
        return True
    match test := distributed(var, test):
        case e.Not(inner):
            return is_wide(f, var, inner)
        case e.And(left, right) | e.Or(left, right):
            return is_wide(f, var, left) and is_wide(f, var, right)
        case e.Conditional(first, then, otherwise):
            return all(is_wide(f, var, part) for part in (first, then, otherwise))
    if search := _short_search(f, test):
        return is_wide(f, var, search[0].each)
    return _members(var, test) is not None or comparison(f, var, test) is not None


def _members(var: e.Var, test: e.Expr) -> e.Expr | None:
    """The collection, if the test is only whether the item is in it."""
    match test:
        case e.Member(thing, items) if _is_name(thing, var) and var not in mentioned(items):
            return items if has_bits(items.type) else None
    return None


@frozen
class Comparison:
    """A comparison of a constant for each item (`own`) with one value for them all (`other`)."""

    op: str
    own: list[int]
    other: e.Expr
    is_flipped: bool  # The other stands on the left.

    def passing_by_value(self, f: Frame) -> tuple[list[list[int]], Expr]:
        """The items that pass for each value that the other may have, and which it has now."""
        least, most = self._bounds(f)
        low, high = max(min(self.own) - 1, least), min(max(self.own) + 1, most)
        if low > high:
            low = high = least
        value = f.pin(f.scalar(self.other))
        if least < low:
            value = f.pin(ops.select(ops.op("<", value, low), low, value))
        if most > high:
            value = f.pin(ops.select(ops.op("<", high, value), high, value))
        holds = core.BINARY[self.op]
        passing = [
            [
                item
                for item, own in enumerate(self.own)
                if (holds(other, own) if self.is_flipped else holds(own, other))
            ]
            for other in range(low, high + 1)
        ]
        return passing, f.pin(ops.op("-", value, low))

    def _bounds(self, f: Frame) -> Bounds:
        type_ = self.other.type
        if t.is_numeric(type_):
            low, high = bounds(f.plan.rules, self.other)
        else:
            low, high = 0, f.tables.universe(type_) - 1
        return Bounds(min(low, -1) if isinstance(type_, t.Optional) else low, high)


def comparison(f: Frame, var: e.Var, test: e.Expr) -> Comparison | None:
    if isinstance(test, e.Compare):
        for side, other in ((test.left, test.right), (test.right, test.left)):
            if var not in mentioned(other) and (own := fixed_values(f, var, side)):
                return Comparison(COMPARISONS[test.op], own, other, other is test.left)
    return None


def narrow(f: Frame, words: Bits, var: e.Var, test: e.Expr) -> Bits:
    """The bits that pass a test."""
    words = joined(f, words)
    if all(word == ZERO for word in words):
        return words
    with f.aside() as steps:
        passed = joined(f, _narrow(f, words, var, test))
    if all(isinstance(step, core.Assign) for step in steps):
        f.add(*steps)
        return passed
    results = [f.local(0) for _ in words]
    f.branch(bitsets.nonzero(words), [*steps, *map(core.Assign, results, passed)])
    return list(results)


def _narrow(f: Frame, words: Bits, var: e.Var, test: e.Expr) -> Bits:
    if var not in mentioned(test):
        every_bit = f.pin(ops.op("-", 0, f.scalar(test)))
        return [ops.op("&", word, every_bit) for word in words]
    if (own := fixed_values(f, var, test)) is not None:
        passing = (item for item, passes in enumerate(own) if passes)
        return intersect(words, bitsets.constant(passing, len(words)))
    match test := distributed(var, test):
        case e.Not(inner):
            return difference(words, narrow(f, words, var, inner))
        case e.And(left, right):
            return narrow(f, narrow(f, words, var, left), var, right)
        case e.Or(left, right):
            first = narrow(f, words, var, left)
            return difference(first, narrow(f, difference(words, first), var, right))
        case e.Conditional(choice, then, otherwise):
            first = narrow(f, words, var, choice)
            rest = narrow(f, difference(words, first), var, otherwise)
            return difference(narrow(f, first, var, then), rest)
    if (members := _members(var, test)) is not None:
        return intersect(words, f.bits(members))
    if compared := comparison(f, var, test):
        return intersect(words, f.tables.sets(*compared.passing_by_value(f), len(words)))
    if (search := _short_search(f, test)) and is_wide(f, var, search[0].each):
        return _any_of_few(f, words, var, *search)
    return _one_by_one(f, words, var, test)


def _any_of_few(f: Frame, words: Bits, var: e.Var, search: e.Filter, items: Sequence[int]) -> Bits:
    failing = list(words)

    def try_one(item: Item) -> None:
        f.name_item(search.var, item)
        failing[:] = joined(f, difference(failing, narrow(f, failing, var, search.each)))

    f.unroll(items, try_one)
    return difference(words, failing)


def _one_by_one(f: Frame, words: Bits, var: e.Var, test: e.Expr) -> Bits:
    results = [f.local(0) for _ in words]

    def visit(item: Expr) -> None:
        f.name_item(var, Item(item))
        every_bit = f.pin(ops.op("-", 0, f.scalar(test)))
        for result, bit in zip(results, bitsets.single(f, item, len(words)), strict=True):
            f.set(result, ops.op("|", result, ops.op("&", bit, every_bit)))

    known = [word.value for word in words if isinstance(word, Const)]
    items = list(ops.items(known)) if len(known) == len(words) else None
    if items is not None and f.can_unroll(items, size(test)):
        f.unroll(items, lambda item: visit(item.value))
    else:
        bitsets.each_bit(f, test.span, words, f.tables.universe(var.type), visit)
    return list(results)
