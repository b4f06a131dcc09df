"""`repeat` and `for each`."""

from __future__ import annotations

from ....grammar.model import expressions as e
from ....grammar.model import statements as s
from ....grammar.model import types as t
from ....grammar.model.bounds import bounds
from ....grammar.model.simplifying import size
from ....grammar.model.walking import operands, statements
from ...core import ops
from ...core.nodes import Const
from ..expressions import iteration, lists, names, places
from ..expressions.frame import UNROLL_SIZE, Item
from .scopes import RoutineFrame


def repeat_times(f: RoutineFrame, node: s.RepeatTimes) -> None:
    most = bounds(f.plan.rules, f.simple(node.count)).high
    count = f.local(f.scalar(node.count))
    with f.counting(node.span, 0, count, most) as index:
        choices = [each for each in node.body if isinstance(each, s.Choose)]
        if len(choices) == 1:
            f.repeats[choices[0]] = index, count
        f.run(node.body)


def repeat_until(f: RoutineFrame, node: s.RepeatUntil) -> None:
    with f.loop(node.span, None) as label:
        f.leave(label, f.scalar(node.until))
        f.run(node.body)


def for_each(f: RoutineFrame, node: s.ForEach) -> None:
    """The items are those that were there at the start, whatever the body does."""
    var, items = node.var, f.simple(node.items)

    def visit(item: Item) -> None:
        with lists.keeping(f):
            if t.is_collection(var.type):
                f.name_item(var, item)
            else:
                is_located = var in f.plan.tracking.located
                names.bind(
                    f, var, (lists.detached(f, item) if is_located else item).parts, node.span
                )
            f.run(node.body)

    if node.start is not None:
        seats = f.plan.seats
        first, chosen = f.local(f.scalar(node.start)), f.local(f.bits(items)[0])
        with f.counting(node.span, 0, Const(seats), seats) as offset:
            seat = f.local(ops.op("%", ops.add(first, offset), seats))
            with f.when(ops.bit(chosen, seat)):
                visit(Item(seat))
    elif isinstance(items, e.Fixed | e.Range | e.Lines):
        f.each(items, visit, _size(f, node))
    elif iteration.is_told_by_bits(f, items) and not _may_go_astray(f, node, items):
        iteration.each_of_bits(f, items, lambda item: lists.each_copy(f, node.span, item, visit))
    else:
        with lists.keeping(f):
            lists.each_kept(f, items, *lists.keep(f, items), visit)


def _size(f: RoutineFrame, node: s.ForEach) -> int:
    """Only a loop over directions gains by being written out, as each becomes a fixed shift."""
    board = f.plan.rules.board
    if board is None or node.var.type != t.Named(board.ways):
        return UNROLL_SIZE
    inside = list(statements(node.body))
    return sum(2 + sum(size(f.simple(value)) for value in operands(each)) for each in inside)


def _may_go_astray(f: RoutineFrame, node: s.ForEach, items: e.Expr) -> bool:
    """Whether a zone's bits might not say enough about its cards, once the body has run."""
    if not iteration.is_in_zone(items) or not f.plan.tracking.disturbance.during(node):
        return False
    return node.var in f.plan.tracking.located or f.places.has_copies(places.declaration(items))
