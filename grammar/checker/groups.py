"""`subsets` and `leftovers`. Their groups can be counted and summed up, but are never kept."""

from __future__ import annotations

from collections.abc import Callable

from ..base.diagnostics import mistake
from ..model import expressions as e
from ..model import types as t
from ..model.components import Combination
from ..model.simplifying import constant, fixed, local
from ..syntax import nodes as s
from . import builtins, coercion
from .context import Context, Scope

# Checks an inner expression, as `expressions.check` does.
Check = Callable[[Context, s.Expr, Scope, str], e.Expr]

SHAPES = {"subsets": "subsets(things)", "leftovers": "leftovers(combination, cards)"}


def binder_in(c: Context, node: s.Expr) -> s.Binder | None:
    """If it is `group in subsets(...)` or the like."""
    match node:
        case s.Brackets(inner):
            return binder_in(c, inner)
        case s.Operation("in", s.Name() as name, things):
            return binder_in(c, s.Binder(name, things, None, span=node.span))
        case s.Binder(_, s.Call(name)) if s.is_word(name, *SHAPES):
            return None if c.candidates(name, lambda x: x.kind == "let" and x.params > 0) else node
    return None


def _combination(c: Context, node: s.Expr) -> Combination:
    if not isinstance(node, s.Name):
        raise mistake("wrong-type", node.span, "The name of a combination is needed here.")
    entry = c.find(node, "combination")
    return builtins.without_rules(c, c.parts.combinations[entry.label], node.span)


def numbers(
    c: Context, over: s.Binder, scope: Scope, check: Check, each: s.Expr | None = None
) -> e.Expr:
    """A number for each group that passes the `where`: the value of `each`, or else 1."""
    call, span, type_ = over.collection, over.span, t.ListOf(t.NUMBER)
    assert isinstance(call, s.Call)
    word = call.name.text.lower()
    if len(call.args) != 1 + (word == "leftovers"):
        raise mistake("wrong-arguments", call.span, f"This is written `{SHAPES[word]}`.")
    combination = _combination(c, call.args[0]) if word == "leftovers" else None
    items = coercion.collection(check(c, call.args[-1], scope, "zone"))
    kind = t.kind_of(items.type)
    if kind == "line" or (combination and kind != "card"):
        raise mistake("wrong-type", items.span, f"These cannot be put into `{word}`.")
    item = t.CARD if kind == "card" else t.item_of(items.type)
    var = e.Var(over.name.text, t.ListOf(item), items)
    inner = scope.bind(over.name, local(var, over.name.span))
    value = (
        coercion.number(c, check(c, each, inner, "number")) if each else constant(t.NUMBER, span, 1)
    )
    listed: e.Expr = e.Listing((value,), type=type_, span=span)
    if over.test is not None:
        test = coercion.condition(c, check(c, over.test, inner, "flag"))
        listed = e.Conditional(test, listed, fixed(type_, span, ()), type=type_, span=span)
    return e.Groups(var, items, listed, combination, type=type_, span=span)
