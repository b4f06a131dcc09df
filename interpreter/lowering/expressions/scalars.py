"""Expressions that stand for one thing."""

from __future__ import annotations

from typing import assert_never

from ....grammar.model import expressions as e
from ....grammar.model.bounds import ANY_NUMBER, bounds, unchecked_bounds
from ....grammar.model.lookups import Lookup
from ....grammar.model.simplifying import Shorthand
from ...core import layout, ops
from ...core.nodes import Const, Expr
from ...kernel import turns
from . import boards, cards, maps, melds, picks, places, summaries, tiles
from .filters import COMPARISONS
from .frame import AlwaysSeveral, Frame


def scalar(f: Frame, node: e.Expr) -> Expr:
    f.plan.spend(1)
    if isinstance(node, AlwaysSeveral | Shorthand):
        raise AssertionError("This is not one simplified thing.")
    if isinstance(node, Lookup | e.MeldAttribute):
        key, table = f.tables.single_entries(node)
        return f.tables.lookup(table, scalar(f, key))
    match node:
        case e.Constant(value):
            return Const(-1 if value is None else value)
        case e.Local(var):
            return f.bound[var][0]
        case e.Read(variable):
            return ops.state(places.address(f, variable, places.slot_of(f, variable, node)))
        case e.Required(inner):
            return cards.required(f, node, scalar(f, inner))
        case e.Conditional():
            return f.choose(node, lambda side: [scalar(f, side)])[0]
        case e.Arithmetic():
            return _in_range(f, node, _arithmetic(f, node))
        case e.Compare(op, left, right):
            return ops.op(COMPARISONS[op], scalar(f, left), scalar(f, right))
        case e.Not(test):
            return ops.negate(scalar(f, test))
        case e.And() | e.Or():
            return _logic(f, node)
        case e.Round():
            return ops.state(layout.ROUND)
        case e.TurnPlayer():
            return ops.state(layout.TURN)
        case e.NextPlayer(player, step):
            return beside(f, scalar(f, player), step)
        case e.Seat(number):
            return ops.op("%", ops.add(scalar(f, number), -1), f.plan.seats)
        case e.CardAt():
            return cards.card_at(f, node).value
        case e.Extended():
            return melds.extended(f, node)
        case e.Best():
            return summaries.best(f, node)
        case e.Summary():
            return _in_range(f, node, summaries.summary(f, node))
        case e.Count(items):
            return _in_range(f, node, summaries.count(f, items))
        case e.HasAny(items):
            return summaries.has_any(f, items)
        case e.First():
            return summaries.first(f, node)
        case e.Member(thing, items):
            return summaries.contains(f, items, scalar(f, thing), thing.type)
        case e.CanPick():
            return picks.can_pick(f, node)
        case e.LongestPath():
            return maps.longest_path(f, node)
        case e.Fits():
            return tiles.fits(f, node)
        case e.LooseEnds():
            return tiles.loose_ends(f, node)
        case e.OwnerOf(cell):
            return boards.owner_of(f, scalar(f, cell))
        case e.HasLine():
            return boards.has_line(f, node)
        case _:
            assert_never(node)


def _in_range(f: Frame, node: e.Expr, value: Expr) -> Expr:
    """Fail if a number is beyond the limit. No test is written if it is known not to be."""
    if unchecked_bounds(f.plan.rules, node).within(*ANY_NUMBER):
        return value
    value = f.pin(value)
    with f.when(ops.negate(ops.within(value, *ANY_NUMBER))):
        f.fail_for_overflow(node.span)
    return value


def _arithmetic(f: Frame, node: e.Arithmetic) -> Expr:
    op, left, right = node.op, scalar(f, node.left), scalar(f, node.right)
    match op:
        case "+" | "-" | "*":
            return ops.op(op, left, right)
        case "/" | "mod":
            right = f.pin(right)
            if bounds(f.plan.rules, node.right).low <= 0:
                with f.when(ops.op("<=", right, 0)):
                    message = "You can only divide by a number above zero."
                    f.fail("out-of-range", node.span, [message])
            return ops.op("//" if op == "/" else "%", left, right)
        case "highest" | "lowest" | "distance":
            left, right = f.pin(left), f.pin(right)
            is_rising = ops.op("<", left, right)
            if op == "distance":
                return ops.select(is_rising, ops.op("-", right, left), ops.op("-", left, right))
            return ops.select(is_rising, *((right, left) if op == "highest" else (left, right)))
        case _:
            assert_never(op)


def _logic(f: Frame, node: e.And | e.Or) -> Expr:
    is_and, left = isinstance(node, e.And), scalar(f, node.left)
    if isinstance(left, Const):
        return scalar(f, node.right) if bool(left.value) == is_and else left
    with f.aside() as steps:
        right = scalar(f, node.right)
    if not steps:
        return ops.select(left, right, 0) if is_and else ops.select(left, 1, right)
    result = f.local(left)
    with f.when(result if is_and else ops.negate(result)):
        f.add(*steps)
        f.set(result, right)
    return result


def beside(f: Frame, seat: Expr, step: int) -> Expr:
    """The next seat in the order of play, or with a step of -1 the one before."""
    if f.plan.changes_order:
        return f.result_of(turns.beside, seat, ops.op("*", ops.state(layout.DIRECTION), step))
    return f.tables.lookup([(other + step) % f.plan.seats for other in range(f.plan.seats)], seat)
