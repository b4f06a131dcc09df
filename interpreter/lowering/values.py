"""Lowering expressions that stand for one thing.

In a variable, a thing is one integer. A card or combination is three: itself, its zone, and its
position in a pile or -1. A whole zone is its index. Other collections are a bit for each thing,
and cards have their zone and their combination (or -1 each) before the bits.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...grammar.model.terms import NUMBER_LIMIT, Op, Term, Type
from ..core import layout
from ..core.nodes import Const, Expr
from ..kernel import turns
from . import boards, ir, sets, wording
from .plan import Plan, value_width
from .writer import Part, Writer

Parts = tuple[Expr, ...]

_REGISTERS = {"round": layout.ROUND, "turn": layout.TURN}
_OPERATIONS = {"/": "//", "mod": "%"}


def is_placed(type_: Type) -> bool:
    return type_.kind in ("card", "combination") and not type_.many


def width(plan: Plan, type_: Type) -> int:
    if not type_.many or type_.whole:
        return 3 if is_placed(type_) else 1
    return plan.words(type_) + (2 if type_.kind == "card" else 0)


def parts(f: Writer, term: Term) -> Parts:
    if term.type.whole:
        return (sets.zone_of(f, term),)
    if not term.type.many:
        return placed(f, term) if is_placed(term.type) else (scalar(f, term),)
    if term.type.kind != "card":
        return tuple(sets.bits(f, term))
    return (sets.zone_of(f, term), sets.reading_of(f, term), *sets.bits(f, term))


def choose(f: Writer, term: Term, lower: Callable[[Writer, Term], Sequence[Expr]]) -> Parts:
    """Lower an `if`, so that only the side that is taken can fail."""
    test = scalar(f, term.args[0])
    if isinstance(test, Const):
        return tuple(lower(f, term.args[1 if test.value else 2]))
    with f.aside() as then:
        yes = lower(f, term.args[1])
    with f.aside() as otherwise:
        no = lower(f, term.args[2])
    if not then and not otherwise:
        test = f.pin(test) if len(yes) > 1 else test
        return tuple(ir.select(test, a, b) for a, b in zip(yes, no, strict=True))
    results = [f.local() for _ in yes]
    for body, side in ((then, yes), (otherwise, no)):
        with f.aside() as last:
            for result, value in zip(results, side, strict=True):
                f.set(result, value)
        body += last
    f.branch(test, then, otherwise)
    return tuple(results)


def placed(f: Writer, term: Term) -> Parts:
    """A card or combination. One that is not known to be anywhere is taken to be in the box."""
    match term.op:
        case Op.VAR:
            return f.bound[term.data]
        case Op.SURE:
            found = placed(f, term.args[0])
            return (_sure(f, term, found[0]), *found[1:])
        case Op.IF:
            return choose(f, term, placed)
        case Op.AT:
            zone = f.pin(sets.zone_of(f, term.args[0]))
            at = f.pin(sets.address(f, term.args[0], zone))
            depth = f.pin(scalar(f, term.args[1]))
            position = f.pin(ir.op("-", ir.state(at), depth))
            is_there = ir.op("&", ir.op("<=", 1, depth), ir.op("<=", 0, position))
            face = ir.select(is_there, ir.state(at, position, f.plan.order_offset), -1)
            return f.pin(face), zone, position
        case Op.FIRST | Op.BEST:
            return scalar(f, term), sets.zone_of(f, term.args[0]), ir.NONE
    return scalar(f, term), Const(layout.BOX), ir.NONE


def _sure(f: Writer, term: Term, value: Expr) -> Expr:
    value = f.pin(value)
    with f.when(ir.op("<", value, 0)):
        f.fail(
            "nothing-there", term.span, [term.data], "Test for that first, with `is none` or `any`."
        )
    return value


def in_range(f: Writer, term: Term, value: Expr) -> Expr:
    """Keep a number within the limit, unless it is known to be."""
    if term.low > -NUMBER_LIMIT and term.high < NUMBER_LIMIT:
        return value
    value = f.pin(value)
    with f.when(ir.negate(ir.within(value, -NUMBER_LIMIT, NUMBER_LIMIT))):
        f.fail("out-of-range", term.span, [f"This number has gone beyond {NUMBER_LIMIT:,}."])
    return value


def value_address(f: Writer, term: Term, index: Expr) -> Expr:
    first = f.plan.first_value[term.data]
    start = f.plan.value_at[first] if term.data.owners else 0
    return ir.add(ir.op("*", index, value_width(term.data)), start)


def _arithmetic(f: Writer, term: Term) -> Expr:
    left, right = (scalar(f, arg) for arg in term.args)
    if term.data in ("min", "max"):
        left, right = f.pin(left), f.pin(right)
        smaller = ir.op("<", left, right)
        return (
            ir.select(smaller, left, right)
            if term.data == "min"
            else ir.select(smaller, right, left)
        )
    if term.data in _OPERATIONS:
        right = f.pin(right)
        if term.args[1].low <= 0:
            with f.when(ir.op("<=", right, 0)):
                f.fail(
                    "out-of-range",
                    term.args[1].span,
                    ["You can only divide by a number above zero."],
                )
            if isinstance(right, Const) and right.value <= 0:
                return ir.ZERO
        return ir.op(_OPERATIONS[term.data], left, right)
    return in_range(f, term, ir.op(term.data, left, right))


def _logic(f: Writer, term: Term) -> Expr:
    is_and = term.op is Op.AND
    left = scalar(f, term.args[0])
    if isinstance(left, Const):
        return scalar(f, term.args[1]) if bool(left.value) == is_and else left
    with f.aside() as steps:
        right = scalar(f, term.args[1])
    if not steps:
        return ir.select(left, right, 0) if is_and else ir.select(left, 1, right)
    result = f.local(left)
    with f.when(result if is_and else ir.negate(result)):
        f.add(*steps)
        f.set(result, right)
    return result


def scalar(f: Writer, term: Term) -> Expr:
    """Conditions come out as exactly 0 or 1."""
    f.plan.spend(1)
    args = term.args
    match term.op:
        case Op.CONST:
            return Const(term.data)
        case Op.VAR:
            return f.bound[term.data][0]
        case Op.VALUE:
            return ir.state(value_address(f, term, scalar(f, args[0])))
        case Op.REGISTER:
            return ir.state(_REGISTERS[term.data])
        case Op.TABLE:
            return f.plan.lookup(term.data, scalar(f, args[0]))
        case Op.SURE:
            return _sure(f, term, scalar(f, args[0]))
        case Op.ARITHMETIC:
            return _arithmetic(f, term)
        case Op.COMPARE:
            return ir.op(term.data, scalar(f, args[0]), scalar(f, args[1]))
        case Op.NOT:
            return ir.negate(scalar(f, args[0]))
        case Op.AND | Op.OR:
            return _logic(f, term)
        case Op.IF:
            return choose(f, term, lambda f, side: [scalar(f, side)])[0]
        case Op.BESIDE:
            return beside(f, scalar(f, args[0]), term.data)
        case Op.AT:
            return placed(f, term)[0]
        case Op.BEST:
            return sets.best(f, term)
        case Op.FOLD:
            return in_range(f, term, sets.fold(f, term))
        case Op.COUNT:
            return in_range(f, term, sets.count(f, args[0]))
        case Op.ANY:
            return sets.has_any(f, args[0])
        case Op.FIRST:
            return sets.first(f, args[0])
        case Op.MEMBER:
            return sets.contains(f, args[1], scalar(f, args[0]), args[0].type)
        case Op.OWNER:
            return boards.owner(f, scalar(f, args[0]))
        case Op.LINE:
            return boards.has_line(f, term.data, sets.bits(f, args[0]))
    raise AssertionError(f"The checker never makes one thing with {term.op}.")


def beside(f: Writer, seat: Expr, way: int) -> Expr:
    plan = f.plan
    if plan.changes_order:
        return f.result_of(turns.beside, seat, ir.op("*", ir.state(layout.DIRECTION), way))
    return plan.lookup([(other + way) % plan.seats for other in range(plan.seats)], seat)


def gap(f: Writer, term: Term) -> Part:
    """Work a value out now, to fill a gap in a sentence later."""
    slot = wording.slot_for(term.type, brief=term.op is Op.VALUE)
    return slot, sets.emitter(f, term) if term.type.many else f.pin(scalar(f, term))


def sentence(f: Writer, text: Term) -> list[Part]:
    gaps = iter(text.args)
    return [gap(f, next(gaps)) if words is None else words for words in text.data]
