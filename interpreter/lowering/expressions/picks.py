"""Searching the ways of picking several things. `kernel.picks` has the rows that this works on.

A *way* is one selection of the things. The way *in hand* is the one that the rows mark as taken.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from attrs import frozen

from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ....grammar.model.bounds import bounds
from ...core import nodes as core
from ...core import ops, walking
from ...core.layout import BOX, KEPT_TOP, UNPLACED
from ...core.nodes import ONE, ZERO, Expr
from ...kernel import kept, picks
from . import bitsets, lists, places
from .frame import Frame, Item

# The most ways to test at one step. Eighteen different things have more subsets than this.
WAYS_LIMIT = 200_000


@frozen
class Options:
    """The things on offer, and how many are to be picked."""

    f: Frame
    param: e.Parameter
    start: int
    end: Expr
    fewest: Expr
    most: Expr

    def call(self, function: Callable[..., int], *args: ops.Operand) -> core.Local:
        return self.f.result_of(function, self.start, self.end, *args)

    def has_enough(self) -> Expr:
        is_enough = ops.op("<=", self.fewest, self.call(picks.on_offer))
        return ops.op("&", is_enough, ops.op("<=", self.fewest, self.most))

    def each_row(self, visit: Callable[[Callable[[int], Expr]], None]) -> None:
        """`visit` is given a way to read the row's fields."""
        f, row = self.f, self.f.local(self.start)
        with f.loop(self.param.choices.span, 1) as label:
            f.leave(label, ops.op("<=", self.end, row))
            visit(lambda field: core.Load("scratch", ops.add(row, field)))
            f.set(row, ops.add(row, picks.ROW))

    def name_way(self) -> None:
        """Make the parameter stand for the way in hand. This goes inside `lists.keeping`."""
        f, var, span = self.f, self.param.var, self.param.choices.span
        choices = f.simple(self.param.choices)
        zone = [f.pin(places.zone_of(f, choices))] if isinstance(var.type, t.PartOf) else []
        if not f.plan.is_kept_list(var):
            words = [f.local(0) for _ in range(f.tables.words(var.type))]

            def add_bit(field: Callable[[int], Expr]) -> None:
                with f.when(field(picks.TAKEN)):
                    bits = bitsets.single(f, field(picks.THING), len(words))
                    for word, bit in zip(words, bits, strict=True):
                        f.set(word, ops.op("|", word, bit))

            self.each_row(add_bit)
            f.bound[var] = (*zone, *words)
            return
        assert self.param.amount is not None
        most = bounds(f.plan.rules, f.simple(self.param.amount.high)).high
        room = max(1, min(most, lists.room_for(f, choices)))
        f.kept_words += room
        f.plan.rooms_for_ways[var] = room
        first = f.local(ops.state(KEPT_TOP))

        def push(field: Callable[[int], Expr]) -> None:
            with f.counting(span, 0, f.local(field(picks.TAKEN)), 1):
                word = field(picks.THING)
                if lists.is_cards(var.type):
                    word = f.result_of(kept.entry, word, BOX, UNPLACED, 0)
                lists.push(f, span, word)

        self.each_row(push)
        f.bound[var] = (*(zone or [ZERO]), first, f.local(ops.op("-", ops.state(KEPT_TOP), first)))

    def passes(self, size: Expr, test: Callable[[], Expr]) -> Expr:
        """Whether the way in hand is legal. It is known not to be too large."""
        f, result = self.f, self.f.local(0)
        with f.when(ops.op("<=", self.fewest, size)), lists.keeping(f):
            self.name_way()
            f.set(result, test())
        return result

    def search(self, size: Expr, test: Callable[[], Expr], is_last: Callable[[], Expr]) -> Expr:
        """Go through the legal ways until `is_last` holds after one. Returns whether it did."""
        f, span = self.f, self.param.choices.span
        size, tried, found = f.local(size), f.local(0), f.local(0)
        with f.loop(span, 1) as label:
            with f.when(self.passes(size, test)):
                f.set(found, is_last())
                f.leave(label, found)
            f.set(size, self.call(picks.next_way, size, self.most))
            f.leave(label, ops.op("<", size, 0))
            f.set(tried, ops.add(tried, 1))
            with f.when(ops.op("<", WAYS_LIMIT, tried)):
                message = f"Over {WAYS_LIMIT:,} ways of picking these had to be tried."
                hint = "Give the most that can be picked, or narrow the things with `where`."
                f.fail("too-many-moves", span, [message], hint)
        return found

    def can_finish(self, test: Callable[[], Expr] | None) -> Expr:
        return self.search(ZERO, test, lambda: ONE) if test else self.has_enough()


@contextmanager
def options(f: Frame, param: e.Parameter) -> Iterator[Options]:
    assert param.amount is not None
    choices = f.simple(param.choices)
    if t.is_any_number(t.item_of(choices.type)):
        low, high = bounds(f.plan.rules, choices)
        rows = high - low + 1
    else:
        rows = f.tables.universe(choices.type)
    cap = 1 if param.amount.is_different else t.NUMBER_LIMIT
    with lists.scratch(f, picks.ROW * rows) as start:
        end = f.local(start)

        def add(item: Item) -> None:
            f.set(end, f.result_of(picks.add_option, start, end, item.value, item.copies, cap))

        with f.aside() as listing:
            f.each(choices, add)
        fewest, most = (f.pin(f.scalar(each)) for each in (param.amount.low, param.amount.high))
        can_fail = f.excuse is not None or core.Halt() in walking.statements(tuple(listing))
        f.branch(ONE if can_fail else ops.op("<", 0, most), listing)
        yield Options(
            f, param, start, end, fewest, f.pin(ops.select(ops.op("<", most, 0), 0, most))
        )


def can_pick(f: Frame, node: e.CanPick) -> Expr:
    param = e.Parameter(node.var, node.items, e.Amount(node.low, node.high, node.is_different))
    has_no_rules = isinstance(node.each, e.Constant) and node.each.value
    with options(f, param) as offered:
        return f.pin(offered.can_finish(None if has_no_rules else lambda: f.scalar(node.each)))
