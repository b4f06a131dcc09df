"""An expression with each `let` written out, constants folded, and shorthand spelt in full.

The checker asks for this where a value must be known before play, and lowering works on nothing
else. What leaves holds no `Shorthand`.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias, assert_never

from attrs import evolve

from ..base.diagnostics import mistake
from ..base.source import Span
from . import expressions as e
from . import types as t
from .components import Board
from .lookups import Lookup, lookup_of
from .rules import Components
from .walking import children, descendants, rebuilt, rules_by_stage

# Each use of a `let` is written out, so a few lines could otherwise make an enormous rule.
SIZE_LIMIT = 50_000
DEPTH_LIMIT = 100

Shorthand: TypeAlias = e.Use | e.Can | e.Among | e.Supply | e.IsEmpty | e.CellAt
Bindings: TypeAlias = Mapping[e.Var, e.Expr]

ARITHMETIC: Mapping[e.Operator, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "mod": operator.mod,
    "highest": max,
    "lowest": min,
    "distance": lambda left, right: abs(left - right),
}
_ORDERS: Mapping[str, Callable[[int, int], bool]] = {"<": operator.lt, "<=": operator.le}


def simplified(parts: Components, node: e.Expr) -> e.Expr:
    """Raises `FileError` if it is too large, or holds a constant that is."""
    return _simplify(parts, node, {})


def written_out(parts: Components, node: e.Expr, names: Bindings) -> e.Expr:
    """The same, with simplified values in place of some names."""
    return _simplify(parts, simplified(parts, node), names)


def size(node: e.Node) -> int:
    """How many parts an expression has."""
    return _measure(node)[0]


def _measure(node: e.Node) -> tuple[int, int]:
    if _measure not in node.notes:
        inner = [_measure(child) for child in children(node)]
        depth = max((depth for _, depth in inner), default=0)
        node.notes[_measure] = 1 + sum(size for size, _ in inner), 1 + depth
    measures: tuple[int, int] = node.notes[_measure]
    return measures


def _simplify(parts: Components, node: e.Expr, bound: Bindings) -> e.Expr:
    """`bound` gives what each name stands for, inside a definition that is being written out."""
    if isinstance(node, e.Local) and node.var in bound:
        value = bound[node.var]
        return evolve(value, span=node.span) if isinstance(value, e.Local) else value
    if not bound and simplified in node.notes:
        known: e.Expr = node.notes[simplified] or node
        return known
    if isinstance(node, e.Use):
        args = [_simplify(parts, arg, bound) for arg in node.args]
        inside = dict(zip(node.definition.params, args, strict=True))
        found = _simplify(parts, node.definition.value, inside)
    elif isinstance(node, e.Binding) and bound:  # Each copy of a definition has names of its own.
        items = _simplify(parts, node.items, bound)
        var = evolve(node.var, source=items)
        each = _simplify(parts, node.each, {**bound, node.var: local(var, node.span)})
        found = evolve(node, var=var, items=items, each=each)
        if isinstance(found, e.CanPick):
            low, high = (_simplify(parts, end, bound) for end in (found.low, found.high))
            found = evolve(found, low=low, high=high)
    else:
        found = rebuilt(node, lambda operand: _simplify(parts, operand, bound))
        if isinstance(found, Shorthand):
            found = simplified(parts, _spelt_out(parts, found))
        else:
            found = _folded(parts, found)
    count, depth = _measure(found)
    if count > SIZE_LIMIT or depth > DEPTH_LIMIT:
        raise mistake(
            "too-large",
            node.span,
            "This is too large once every `let` in it is written out.",
            "Work a part of it out first, with a `let` statement or a counter.",
        )
    found.notes[simplified] = None  # It is as simple as it can be.
    if not bound and found is not node:
        node.notes[simplified] = found
    return found


def local(var: e.Var, span: Span) -> e.Local:
    return e.Local(var, type=var.type, span=span)


def constant(type_: t.Type, span: Span, value: int | None) -> e.Constant:
    if value is not None and abs(value) > t.NUMBER_LIMIT:
        message = f"Numbers go no further than {t.NUMBER_LIMIT:,} either way."
        raise mistake("too-large", span, message)
    return e.Constant(value if value is None else int(value), type=type_, span=span)


def fixed(type_: t.Type, span: Span, items: Iterable[int]) -> e.Fixed:
    """A collection of this type. A set holds each item once."""
    items = set(items) if isinstance(type_, t.SetOf) else items
    return e.Fixed(tuple(sorted(items)), type=type_, span=span)


def where(items: e.Expr, span: Span, test: Callable[[e.Expr], e.Expr]) -> e.Filter:
    var = e.Var("item", t.item_of(items.type), items)
    return e.Filter(var, items, test(local(var, span)), type=part_of(items.type), span=span)


def cell_among(board: Board, cells: e.Expr, column: e.Expr, row: e.Expr, span: Span) -> e.Expr:
    """The first of some cells that has these coordinates, or none."""

    def is_there(cell: e.Expr) -> e.Expr:
        across = e.Compare("is", e.Coordinate("column", board, cell, span=span), column, span=span)
        up = e.Compare("is", e.Coordinate("row", board, cell, span=span), row, span=span)
        return e.And(across, up, span=span)

    return e.First(where(cells, span, is_there), type=t.Optional(t.Cell(board)), span=span)


def part_of(type_: t.Type) -> t.Type:
    """The type of some of a collection's items."""
    return t.PartOf(type_.zone) if isinstance(type_, t.WholeZone) else type_


def _spelt_out(parts: Components, node: Shorthand) -> e.Expr:
    span = node.span
    match node:
        case e.Use():
            raise AssertionError("A definition is written out before its operands are.")
        case e.Can():
            return _has_move(parts, node)
        case e.Among(things, items):
            return where(items, span, lambda item: e.Member(item, things, span=span))
        case e.Supply(kind, placed):
            count = constant(t.NUMBER, span, kind.count)
            return e.Arithmetic("-", count, e.Count(placed, span=span), span=span)
        case e.IsEmpty(cell):
            cells = t.SetOf(t.thing_of(cell.type))
            taken = e.CellsHolding(tuple(parts.pieces), None, type=cells, span=span)
            is_free = e.Not(e.Member(cell, taken, span=span), span=span)
            if not isinstance(cell.type, t.Optional):
                return is_free
            is_none = e.Compare("is", cell, constant(cell.type, span, None), span=span)
            return e.And(e.Not(is_none, span=span), is_free, span=span)
        case e.CellAt(board, column, row):
            everywhere = fixed(t.SetOf(t.Cell(board)), span, board.cells)
            return cell_among(board, everywhere, column, row, span)
        case _:
            assert_never(node)


def _has_move(parts: Components, node: e.Can) -> e.Expr:
    """`can ACTION`, as a search through its parameters for some that pass its rules."""
    legality, span = node.legality, node.span
    # An argument may mention the action's own parameters, as in a trigger, so it goes in last.
    given = {e.Var("argument", arg.type): arg for arg in node.args}
    stand_ins = [local(var, arg.span) for var, arg in given.items()]
    test: e.Expr | None = None
    for index, rules in reversed(list(enumerate(rules_by_stage(legality)))):
        tests = [*(rule.test for rule in rules), *([test] if test else [])]
        if 0 < index <= len(node.args):
            chosen = local(legality.params[index - 1].var, span)
            tests.insert(0, e.Compare("is", chosen, stand_ins[index - 1], span=span))
        test = _all(tests, span)
        if index:
            test = _can_choose(legality.params[index - 1], test, span)
    assert test is not None
    return _simplify(parts, test, {legality.player: node.player, **given})


def _can_choose(param: e.Parameter, test: e.Expr, span: Span) -> e.Expr:
    """Whether there is something for a parameter to be that passes a test."""
    var, choices = param.var, param.choices
    if amount := param.amount:
        ends = amount.low, amount.high, amount.is_different
        return e.CanPick(var, choices, test, *ends, type=t.FLAG, span=span)
    return e.HasAny(e.Filter(var, choices, test, type=part_of(choices.type), span=span), span=span)


def _all(tests: list[e.Expr], span: Span) -> e.Expr:
    if len(tests) <= 1:
        return tests[0] if tests else constant(t.FLAG, span, True)
    half = len(tests) // 2
    return e.And(_all(tests[:half], span), _all(tests[half:], span), span=span)


def _folded(parts: Components, node: e.Expr) -> e.Expr:
    """A node whose operands are simple already. Nothing that could fail is folded away."""
    type_, span = node.type, node.span
    if isinstance(node, Lookup):
        return _looked_up(parts, node)
    match node:
        case e.Required(e.Constant(int(value))) if value >= 0:
            return constant(type_, span, value)
        case e.Conditional(e.Constant(holds), then, otherwise):
            return then if holds else otherwise
        case e.Arithmetic(op, e.Constant(int(left)), e.Constant(int(right))):
            if right > 0 or op not in ("/", "mod"):
                return constant(type_, span, ARITHMETIC[op](left, right))
        case e.Compare():
            return _compared(parts, node)
        case e.Not(e.Constant(holds)):
            return constant(type_, span, not holds)
        case e.Not(e.Not(test)):
            return test
        case e.And(e.Constant(holds) as first, second):
            return second if holds else first
        case e.Or(e.Constant(holds) as first, second):
            return first if holds else second
        case e.Seat(e.Constant(int(number))):
            return constant(type_, span, (number - 1) % parts.seats)
        case e.Listing(items) if all(isinstance(item, e.Constant | e.Fixed) for item in items):
            return fixed(type_, span, (value for item in items for value in values_in(item)))
        case e.Count(e.Fixed(values)):
            return constant(type_, span, len(values))
        case e.HasAny(e.Fixed(values)):
            return constant(type_, span, bool(values))
        case e.Member(e.Constant(value), e.Fixed(values)):
            return constant(type_, span, value in values)
        case e.HasAny(e.Filter(var, items, e.Member(e.Local(item), things))) if item is var:
            # `card in hand` needs no search.
            if (only := only_item(things)) and is_plain(only) and is_plain(items):
                return _folded(parts, e.Member(only, items, span=span))
    return node


def _looked_up(parts: Components, node: Lookup) -> e.Expr:
    key, entry = lookup_of(parts, node)
    if not isinstance(key, e.Constant) or key.value is None:
        return node
    found = entry(key.value)
    if isinstance(found, tuple):
        return fixed(node.type, node.span, found)
    return constant(node.type, node.span, found)


def _compared(parts: Components, node: e.Compare) -> e.Expr:
    """Only `is`, `<` and `<=` are left."""
    op, left, right, span = node.op, node.left, node.right, node.span
    if op in (">", ">="):
        return _compared(parts, e.Compare("<" if op == ">" else "<=", right, left, span=span))
    if isinstance(left, e.Constant) and isinstance(right, e.Constant):
        if op == "is":
            return constant(t.FLAG, span, left.value == right.value)
        return constant(t.FLAG, span, _ORDERS[op](left.value or 0, right.value or 0))
    if isinstance(left, e.OwnerOf) and right.type == t.PLAYER:
        kinds = tuple(kind for kind in parts.pieces if kind.per_player)
        theirs = e.CellsHolding(kinds, right, type=t.SetOf(t.thing_of(left.cell.type)), span=span)
        return e.Member(left.cell, theirs, span=span)
    return node


def values_in(node: e.Expr) -> tuple[int, ...]:
    """What a constant adds to a list. `none` adds nothing."""
    if isinstance(node, e.Fixed):
        return node.items
    assert isinstance(node, e.Constant)
    return () if node.value is None else (node.value,)


def only_item(things: e.Expr) -> e.Expr | None:
    """The one thing in a collection that is written so that it holds one thing at most."""
    match things:
        case e.Listing([item]) if not t.is_collection(item.type):
            return item
        case e.Fixed([value]):
            return constant(t.item_of(things.type), things.span, value)
    return None


def is_plain(node: e.Expr) -> bool:
    """Whether it is only names and zones, so that it cannot fail and costs next to nothing."""
    return all(
        isinstance(part, e.Constant | e.Fixed | e.Local | e.Relative)
        or (isinstance(part, e.ZoneOf) and all(x.type == t.PLAYER for x in part.owners))
        for part in descendants(node)
    )
