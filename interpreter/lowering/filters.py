"""Testing a whole collection at once, with a bit for each thing.

`card in hand where suit of card is led` becomes one table lookup and one `&`. What cannot be done
that way is tested item by item. Either way, a part of the test is only worked out if some item gets
as far as needing it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from attrs import evolve

from ...grammar.model.terms import Op, Term, Var
from ..core import nodes as core
from ..core.nodes import Const, Expr
from . import ir, sets, values
from .writer import Writer

_WIDEST_TABLE = 2000


def fixed_values(f: Writer, var: Var, term: Term) -> list[int] | None:
    """A term's value for each thing that the variable can be, if nothing else matters to it."""
    if term.free != {var} or term.reads_state:
        return None
    if _is_var(term, var):
        return list(range(f.plan.universe(var.type)))
    if term.op is Op.TABLE and _is_var(term.args[0], var):
        return list(term.data) if term.high - term.low <= _WIDEST_TABLE else None
    if term.op is Op.MEMBER and _is_var(term.args[0], var) and term.args[1].op is Op.CONST:
        members = set(term.args[1].data)
        return [int(item in members) for item in range(f.plan.universe(var.type))]
    if (var, term) not in f.plan.cache:
        found = _tabulated(f, var, term) or _tried(f, var, term)
        if found and max(found) - min(found) > _WIDEST_TABLE:
            found = None
        f.plan.cache[var, term] = found
    return cast("list[int] | None", f.plan.cache[var, term])


def _tabulated(f: Writer, var: Var, term: Term) -> list[int] | None:
    """The commonest cases, without lowering the term again for each of a thousand readings."""
    count = f.plan.universe(var.type)
    if term.op is Op.CONST:
        return [term.data] * count
    if term.op is Op.TABLE and _is_var(term.args[0], var) and len(term.data) >= count:
        return list(term.data[:count])
    if term.op in (Op.COMPARE, Op.AND, Op.OR):
        left, right = (_tabulated(f, var, arg) for arg in term.args)
        op = term.data if term.op is Op.COMPARE else "&" if term.op is Op.AND else "|"
        return left and right and list(map(core.BINARY[op], left, right))
    return None


def _tried(f: Writer, var: Var, term: Term) -> list[int] | None:
    trial, found = Writer(f.plan, "", 0), []
    for item in range(f.plan.universe(var.type)):
        trial.bound[var] = (Const(item), ir.ZERO, ir.NONE)
        with trial.aside() as steps:
            value = values.scalar(trial, term)
        if steps or not isinstance(value, Const):
            return None
        found.append(value.value)
    return found


def _is_var(term: Term, var: Var) -> bool:
    return term.op is Op.VAR and term.data is var


def spelt_out(var: Var, test: Term) -> Term | None:
    """The same test as two comparisons: for a range, or a comparison with an `if` on one side."""
    if test.op is Op.MEMBER and test.args[1].op is Op.RANGE and var not in test.args[1].free:
        thing, (low, high) = test.args[0], test.args[1].args
        ends = (
            evolve(test, op=Op.COMPARE, data="<=", args=a) for a in ((low, thing), (thing, high))
        )
        return evolve(test, op=Op.AND, args=tuple(ends))
    for side, arg in enumerate(test.args if test.op is Op.COMPARE else ()):
        if arg.op is Op.IF and var in arg.free and var not in test.args[1 - side].free:
            other = test.args[1 - side]
            compared = [
                evolve(
                    test,
                    args=(other, branch) if side else (branch, other),
                    free=branch.free | other.free,
                    reads_state=branch.reads_state or other.reads_state,
                )
                for branch in arg.args[1:]
            ]
            return evolve(test, op=Op.IF, args=(arg.args[0], *compared))
    return None


def _short_search(f: Writer, test: Term) -> tuple[Var, Sequence[int], Term] | None:
    """`any x in a_short_fixed_list where ...`, which is an `or` of a few tests."""
    if test.op is Op.ANY and test.args[0].op is Op.FILTER:
        search = test.args[0]
        items = sets.fixed_items(search.args[0])
        if items is not None and sets.can_unroll(f, items, search.size):
            return search.data, items, search.args[1]
    return None


def is_wide(f: Writer, var: Var, test: Term) -> bool:
    """Whether a test needs no loop over the items."""
    if var.type.kind in ("number", "combination"):
        return False
    if var not in test.free or fixed_values(f, var, test) is not None:
        return True
    if test.op in (Op.AND, Op.OR, Op.NOT, Op.IF):
        return all(is_wide(f, var, arg) for arg in test.args)
    if plainer := spelt_out(var, test):
        return is_wide(f, var, plainer)
    if search := _short_search(f, test):
        return is_wide(f, var, search[2])
    return _is_membership(var, test) or comparison(f, var, test) is not None


def _is_membership(var: Var, test: Term) -> bool:
    if test.op is not Op.MEMBER:
        return False
    thing, items = test.args
    return _is_var(thing, var) and var not in items.free and items.type.kind == var.type.kind


def comparison(f: Writer, var: Var, test: Term) -> tuple[list[int], Term, bool] | None:
    """Each item's own value, what it is compared with, and whether that stands on the left."""
    for side, arg in enumerate(test.args if test.op is Op.COMPARE else ()):
        other = test.args[1 - side]
        if var not in other.free and (own := fixed_values(f, var, arg)):
            return own, other, bool(side)
    return None


def passing_by_value(
    f: Writer, op: str, own: list[int], other: Term, flipped: bool
) -> tuple[list[list[int]], Expr]:
    """The items that pass for each value that they may be compared with, and which it is now."""
    low, high = max(min(own) - 1, other.low), min(max(own) + 1, other.high)
    if low > high:
        low = high = other.low
    value = f.pin(values.scalar(f, other))
    if other.low < low:
        value = f.pin(ir.select(ir.op("<", value, low), low, value))
    if other.high > high:
        value = f.pin(ir.select(ir.op("<", high, value), high, value))
    holds = core.BINARY[op]
    passing = [
        [item for item, mine in enumerate(own) if (holds(v, mine) if flipped else holds(mine, v))]
        for v in range(low, high + 1)
    ]
    return passing, ir.op("-", value, low)


def narrow(f: Writer, words: sets.Bits, var: Var, items: Term, test: Term) -> sets.Bits:
    """The bits that pass a test. `items` is the collection that they came from."""
    words = [f.pin(word) for word in words]
    if all(word == ir.ZERO for word in words):
        return words
    with f.aside() as steps:
        passed = _narrow(f, words, var, items, test)
    if all(isinstance(step, core.Assign) for step in steps):
        f.add(*steps)
        return passed
    results = [f.local(0) for _ in words]
    with f.when(sets.nonzero(words)):
        f.add(*steps)
        for result, word in zip(results, passed, strict=True):
            f.set(result, word)
    return list(results)


def _minus(words: sets.Bits, removed: sets.Bits) -> sets.Bits:
    return [ir.op("^", a, b) for a, b in zip(words, removed, strict=True)]


def _narrow(f: Writer, words: sets.Bits, var: Var, items: Term, test: Term) -> sets.Bits:
    def sift(some: sets.Bits, part: Term) -> sets.Bits:
        return [f.pin(word) for word in narrow(f, some, var, items, part)]

    if var not in test.free:
        holds = f.pin(values.scalar(f, test))
        return [ir.op("&", word, ir.op("-", 0, holds)) for word in words]
    if (own := fixed_values(f, var, test)) is not None:
        passing = ir.mask((item for item, passes in enumerate(own) if passes), len(words))
        return sets.intersect(words, [Const(word) for word in passing])
    test = spelt_out(var, test) or test
    match test.op:
        case Op.AND:
            return sift(sift(words, test.args[0]), test.args[1])
        case Op.NOT:
            return _minus(words, sift(words, test.args[0]))
        case Op.OR | Op.IF:
            first = sift(words, test.args[0])
            rest = sift(_minus(words, first), test.args[-1])
            return _minus(first if test.op is Op.OR else sift(first, test.args[1]), rest)
    if _is_membership(var, test):
        return sets.intersect(words, sets.bits(f, test.args[1]))
    if compared := comparison(f, var, test):
        by_value, index = passing_by_value(f, test.data, *compared)
        return sets.intersect(words, sets.looked_up(f, by_value, index, len(words)))
    if (search := _short_search(f, test)) and is_wide(f, var, search[2]):
        inner, choices, inner_test = search
        bind = sets.binder(f, inner, test.args[0].args[0])
        failing = list(words)

        def try_one(choice: Expr) -> None:
            bind(choice)
            failing[:] = map(f.pin, _minus(failing, sift(failing, inner_test)))

        sets.unroll(f, choices, try_one)
        return _minus(words, failing)
    return _one_by_one(f, words, var, items, test)


def _one_by_one(f: Writer, words: sets.Bits, var: Var, items: Term, test: Term) -> sets.Bits:
    results = [f.local(0) for _ in words]
    bind = sets.binder(f, var, items)

    def visit(item: Expr) -> None:
        bind(item)
        passes = f.pin(values.scalar(f, test))
        for result, bit in zip(results, sets.single(f, item, len(words)), strict=True):
            f.set(result, ir.op("|", result, ir.op("&", bit, ir.op("-", 0, passes))))

    sets.each_bit(f, test.span, words, f.plan.universe(var.type), visit)
    return list(results)
