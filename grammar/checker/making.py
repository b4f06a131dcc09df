"""Building terms: working out what each depends on, and folding what is constant."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from typing import Any, cast

from attrs import evolve

from ..base.diagnostics import mistake
from ..base.source import Span
from ..model.terms import FLAG, NUMBER, NUMBER_LIMIT, STATEMENT, Op, Term, Type, Var

# Each use of a `let` is written out, so a few lines could otherwise make an enormous rule.
SIZE_LIMIT = 50_000
DEPTH_LIMIT = 100

_READS_STATE = {Op.VALUE, Op.ZONE, Op.REGISTER, Op.BESIDE, Op.PIECES, Op.OWNER}
_BINDS = {Op.FILTER, Op.BEST, Op.FOLD}
_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "mod": operator.mod,
    "min": min,
    "max": max,
}
_COMPARE = {"==": operator.eq, "<": operator.lt, "<=": operator.le}


def make(op: Op, type_: Type, span: Span, *args: Term, data: Any = None, **known: Any) -> Term:
    free = frozenset[Var]().union(*(arg.free for arg in args))
    size = 1 + sum(arg.size for arg in args if arg.type is not STATEMENT)
    depth = 1 + max((arg.depth for arg in args if arg.type is not STATEMENT), default=0)
    if size > SIZE_LIMIT or depth > DEPTH_LIMIT:
        raise mistake(
            "too-large",
            span,
            "This is too large once every `let` in it is written out.",
            "Work a part of it out first, with a `let` statement or a counter.",
        )
    known.setdefault("secrets", frozenset().union(*(arg.secrets for arg in args)))
    return Term(
        op,
        type_,
        span,
        args,
        data,
        free=free - {data} if op in _BINDS else free,
        reads_state=op in _READS_STATE or any(arg.reads_state for arg in args),
        size=size,
        depth=depth,
        **known,
    )


def do(op: Op, span: Span, *args: Term, data: Any = None, how: str = "") -> Term:
    return make(op, STATEMENT, span, *args, data=data, how=how)


def block(span: Span, *statements: Term) -> Term:
    return do(Op.BLOCK, span, *statements)


def const(type_: Type, span: Span, value: int) -> Term:
    if abs(value) > NUMBER_LIMIT:
        raise mistake("too-large", span, f"Numbers go no further than {NUMBER_LIMIT:,} either way.")
    return Term(Op.CONST, type_, span, data=value, low=value, high=value)


def const_set(type_: Type, span: Span, items: Iterable[int]) -> Term:
    data = tuple(sorted(set(items)))
    low, high = (data[0], data[-1]) if data else (0, 0)
    return Term(Op.CONST, evolve(type_, many=True), span, data=data, low=low, high=high)


def truth(span: Span, value: bool) -> Term:
    return const(FLAG, span, int(value))


def variable(var: Var, span: Span, like: Term | None = None) -> Term:
    """A use of a variable, which is as secret and as bounded as the term that it was set from."""
    term = Term(Op.VAR, var.type, span, data=var, free=frozenset({var}))
    return evolve(term, secrets=like.secrets, low=like.low, high=like.high) if like else term


def other_than(players: Term) -> Var | None:
    """The player whom `opponent`, `others` and their like are sure not to be."""
    if players.op is Op.VAR:
        return cast("Var", players.data).other_than
    if players.op is Op.FILTER:
        return other_than(players.args[0])
    if players.op is Op.TABLE and players.type.kind == players.args[0].type.kind == "player":
        seats = players.data if players.type.many else [(seat,) for seat in players.data]
        if players.args[0].op is Op.VAR and not any(i in own for i, own in enumerate(seats)):
            return cast("Var", players.args[0].data)
    return None


def item_type(collection: Type) -> Type:
    names = "" if collection.kind == "card" else collection.names
    return Type(collection.kind, names, zone=collection.zone)


def sure(term: Term, complaint: str) -> Term:
    """The same value, which stops the game with an explanation if it turns out to be none."""
    if not term.type.optional:
        return term
    type_ = evolve(term.type, optional=False)
    return make(
        Op.SURE, type_, term.span, term, data=complaint, low=max(0, term.low), high=term.high
    )


def table(type_: Type, span: Span, entries: tuple[Any, ...], index: Term) -> Term:
    if index.op is Op.CONST:
        entry = entries[index.data]
        return const_set(type_, span, entry) if type_.many else const(type_, span, entry)
    flat = [item for entry in entries for item in entry] if type_.many else entries
    low, high = min(flat, default=0), max(flat, default=0)
    return make(Op.TABLE, type_, span, index, data=entries, low=low, high=high)


def arithmetic(op: str, span: Span, left: Term, right: Term) -> Term:
    divides = op in ("/", "mod")
    if divides and right.high <= 0:
        raise mistake("bad-number", right.span, "You can only divide by a number above zero.")
    if left.op is right.op is Op.CONST:
        return const(NUMBER, span, _ARITHMETIC[op](left.data, right.data))
    rights = (max(1, right.low) if divides else right.low, right.high)
    corners = [_ARITHMETIC[op](a, b) for a in (left.low, left.high) for b in rights]
    low, high = (0, right.high - 1) if op == "mod" else (min(corners), max(corners))
    return bounded(make(Op.ARITHMETIC, NUMBER, span, left, right, data=op), low, high)


def bounded(term: Term, low: int, high: int) -> Term:
    """Bounds that touch the limit tell lowering to check the number as the game runs."""
    return evolve(term, low=max(low, -NUMBER_LIMIT), high=min(high, NUMBER_LIMIT))


def compare(op: str, span: Span, left: Term, right: Term) -> Term:
    if left.op is right.op is Op.CONST:
        return truth(span, _COMPARE[op](left.data, right.data))
    return make(Op.COMPARE, FLAG, span, left, right, data=op)


def negate(test: Term) -> Term:
    if test.op is Op.CONST:
        return truth(test.span, not test.data)
    return test.args[0] if test.op is Op.NOT else make(Op.NOT, FLAG, test.span, test)


def both(span: Span, left: Term, right: Term) -> Term:
    if left.op is Op.CONST:
        return right if left.data else left
    return make(Op.AND, FLAG, span, left, right)


def either(span: Span, left: Term, right: Term) -> Term:
    if left.op is Op.CONST:
        return left if left.data else right
    return make(Op.OR, FLAG, span, left, right)


def member(span: Span, thing: Term, collection: Term) -> Term:
    if thing.op is collection.op is Op.CONST:
        return truth(span, thing.data in collection.data)
    if collection.op is Op.RANGE:
        low, high = collection.args
        return both(span, compare("<=", span, low, thing), compare("<=", span, thing, high))
    return make(Op.MEMBER, FLAG, span, thing, collection)


def filtered(span: Span, var: Var, collection: Term, test: Term) -> Term:
    type_ = evolve(collection.type, whole=False)
    low, high = collection.low, collection.high
    return make(Op.FILTER, type_, span, collection, test, data=var, low=low, high=high)


def where(collection: Term, test: Callable[[Term], Term]) -> Term:
    var = Var("item", item_type(collection.type))
    return filtered(collection.span, var, collection, test(variable(var, collection.span)))


def _size_secrets(collection: Term) -> dict[str, Any]:
    """How many cards a zone holds is never a secret."""
    if collection.type.whole:
        return {"secrets": frozenset().union(*(arg.secrets for arg in collection.args))}
    return {}


def any_of(collection: Term) -> Term:
    if collection.op is Op.CONST:
        return truth(collection.span, bool(collection.data))
    if collection.how == "matching" and collection.op is Op.FILTER:
        items, things = collection.args[0], collection.args[1].args[1]
        if things.op is Op.LIST and things.is_one_thing:
            return member(collection.span, things.args[0], items)
    return make(Op.ANY, FLAG, collection.span, collection, **_size_secrets(collection))


def count(span: Span, collection: Term, most: int) -> Term:
    if collection.op is Op.CONST:
        return const(NUMBER, span, len(collection.data))
    return make(Op.COUNT, NUMBER, span, collection, low=0, high=most, **_size_secrets(collection))


def first(span: Span, collection: Term) -> Term:
    type_ = evolve(item_type(collection.type), optional=collection.type.kind != "number")
    return make(Op.FIRST, type_, span, collection, low=collection.low, high=collection.high)


def as_many(term: Term) -> Term:
    """A collection as it is, and one thing as a collection of one. `none` makes an empty one."""
    if term.type.many:
        return term
    type_ = Type(term.type.kind, term.type.names, many=True)
    if term.op is Op.CONST:
        is_none = term.data < 0 and type_.kind != "number"
        return const_set(type_, term.span, [] if is_none else [term.data])
    return make(Op.LIST, type_, term.span, term, low=term.low, high=term.high)
