"""Checking the statements that move goods and roll dice."""

from __future__ import annotations

from ..base.diagnostics import mistake
from ..model import expressions as e
from ..model import statements as st
from ..model import types as t
from ..model.simplifying import constant
from ..syntax import nodes as s
from . import coercion, expressions
from .context import Context, Scope


def _holder(c: Context, node: s.Expr | None, scope: Scope) -> e.Expr | None:
    """One end of a `move`. None stands for the box, which is also what an unsaid end means."""
    found = expressions.check(c, node, scope, "zone") if node else None
    return None if isinstance(found, e.ZoneOf) and found.zone is c.parts.zones[0] else found


def _as_goods(c: Context, nodes: tuple[s.Expr, ...], type_: t.Type, scope: Scope) -> e.Expr:
    written = (expressions.check(c, node, scope, "name") for node in nodes)
    items = [coercion.collection(x) if isinstance(x, e.Member) else x for x in written]
    items = [coercion.toward(c, item, type_) for item in items]
    for item in items:
        if not coercion.alike(c, item, type_):
            raise coercion.wrong(item, coercion.describe(t.item_of(type_)) + ", or several,")
    thing = t.thing_of(type_)
    is_listed = all(t.thing_of(item.type) == thing for item in items)
    span = nodes[0].span.through(nodes[-1].span)
    return e.Listing(tuple(items), type=type_ if is_listed else t.ListOf(t.NUMBER), span=span)


def _open_goods(place: e.Expr | None, type_: t.Type) -> e.Goods | None:
    if place is None:
        return None
    if not isinstance(place, e.Goods) or place.type != type_:
        noun = coercion.describe(type_).removeprefix("several of ")
        raise coercion.wrong(place, f"`box`, or a counter for each of {noun},")
    if place.variable.is_secret:
        message = f"`{place.variable.name}` is secret, but goods are moved for all to see."
        raise mistake("leak", place.span, message, "Goods that are held in secret are cards.")
    return place


def check_move(c: Context, node: s.Move, scope: Scope) -> st.MoveGoods | None:
    """None if it is cards or pieces that are moved."""
    if not any(variable.axes and variable.axes[-1].values for variable in c.parts.variables):
        return None
    is_end_of_pile = isinstance(node.target, s.Of) and s.is_word(node.target.name, "top", "bottom")
    ends = [] if is_end_of_pile else [_holder(c, x, scope) for x in (node.source, node.target)]
    type_ = next((end.type for end in ends if isinstance(end, e.Goods)), None)
    if type_ is None and ends != [None, None]:
        return None
    source, target = ends
    if source is None and len(node.items) == 1:  # `move gems to bank`
        whole = expressions.check(c, node.items[0], scope, "zone")
        if isinstance(whole, e.Goods) and node.source is None:
            source, type_ = whole, type_ or whole.type
    if type_ is None:
        several = [expressions.check(c, item, scope, "zone") for item in node.items]
        if any(isinstance(item, e.Goods) for item in several):
            message = "Goods come from one place at a time."
            raise mistake("wrong-type", node.span, message, "Write a `move ... from ...` for each.")
        return None
    goods = _as_goods(c, node.items, type_, scope)
    holders = _open_goods(source, type_), _open_goods(target, type_)
    return st.MoveGoods(goods, *holders, node.if_able, node.manner == "quietly", span=node.span)


def _dice(value: e.Expr) -> e.Goods | None:
    return value if isinstance(value, e.Goods) and value.variable.dice else None


def _names_dice(c: Context, node: s.Expr) -> bool:
    name = node.name if isinstance(node, s.Of) else node
    return isinstance(name, s.Name) and bool(c.candidates(name, lambda x: x.kind == "dice"))


def check_roll(c: Context, node: s.Roll, scope: Scope) -> st.RollDice | None:
    """None if it is a counter, marker or flag that is rolled."""
    span, target = node.span, node.target
    if node.pool is not None:
        written = expressions.check(c, node.pool, scope)
        if not (pool := _dice(written)):
            raise coercion.wrong(written, "the name of some `dice`")
        return st.RollDice(pool, None, _as_goods(c, (target,), pool.type, scope), span=span)
    if isinstance(target, s.Of | s.ValueOf) and _names_dice(c, target.owner):
        count = target.name if isinstance(target, s.Of) else target.value
        if pool := _dice(expressions.check(c, target.owner, scope)):
            return st.RollDice(pool, expressions.number(c, count, scope), None, span=span)
    if pool := _dice(expressions.check(c, target, scope)):
        assert pool.variable.dice is not None
        return st.RollDice(
            pool, constant(t.NUMBER, span, pool.variable.dice.count), None, span=span
        )
    return None
