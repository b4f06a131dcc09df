"""Going through the `subsets` or the `leftovers` of some things. Each group is a kept list."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import accumulate

from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ....grammar.model.components import Combination
from ...core import nodes as core
from ...core import ops
from ...core.layout import BOX, KEPT_TOP, UNPLACED
from ...core.nodes import ZERO, Expr
from ...kernel import kept
from . import lists
from .frame import Frame, Item, Visit

_MANY = 1_000_000  # passes of a loop, so that it counts its steps


def _at(index: Expr, start: int = 0) -> Expr:
    return core.Load("scratch", ops.add(index, start))


class _Things:
    """They lie in order in the scratch array, with a flag for each that is in the group."""

    def __init__(self, f: Frame, node: e.Groups, start: int, room: int) -> None:
        self.f, self.node, self.start, self.room, self.flags = f, node, start, room, start + room
        self.count = f.local(0)

        def add(item: Item) -> None:
            with f.when(ops.op("<", self.count, room)):
                f.store(ops.add(self.count, start), item.value, "scratch")
                f.store(ops.add(self.count, self.flags), 0, "scratch")
            f.set(self.count, ops.add(self.count, 1))

        f.each(node.items, lambda item: lists.each_copy(f, node.span, item, add))
        with f.when(ops.op("<", room, self.count)):
            message = f"Only {t.GROUPED_LIMIT} things can be put into groups."
            f.fail("out-of-range", node.span, [message])

    @contextmanager
    def each(self) -> Iterator[Expr]:
        with self.f.counting(self.node.span, 0, self.count, 1) as index:
            yield index

    def visit_group(self, visit: Visit, is_in: Callable[[Expr], Expr]) -> None:
        f, var = self.f, self.node.var
        f.plan.rooms_for_ways[var] = self.room
        first = f.local(ops.state(KEPT_TOP))
        with self.each() as index, f.when(is_in(index)):
            word = _at(index, self.start)
            if lists.is_cards(var.type):
                word = f.result_of(kept.entry, word, BOX, UNPLACED, 0)
            lists.push(f, self.node.span, word)
        f.bound[var] = ZERO, first, f.local(ops.op("-", ops.state(KEPT_TOP), first))
        f.each(self.node.each, visit)
        f.call(kept.release, first)


def each_number(f: Frame, node: e.Groups, visit: Visit) -> None:
    room = max(1, min(t.GROUPED_LIMIT, lists.room_for(f, node.items)))
    with lists.scratch(f, 2 * room) as start:
        things = _Things(f, node, start, room)
        if node.combination is None:
            _each_subset(f, things, visit)
        else:
            _each_leftover(f, things, node.combination, visit)


def _each_subset(f: Frame, things: _Things, visit: Visit) -> None:
    """The flags count up in binary."""
    with f.loop(things.node.span, _MANY) as label:
        things.visit_group(visit, lambda index: _at(index, things.flags))
        with f.block() as counted:
            with things.each() as index:
                is_up = f.local(ops.negate(_at(index, things.flags)))
                f.store(ops.add(index, things.flags), is_up, "scratch")
                f.leave(counted, is_up)
            f.leave(label)


def _each_leftover(f: Frame, things: _Things, combination: Combination, visit: Visit) -> None:
    """A depth-first search, which lays down readings in the order of their lowest cards."""
    span, faces = things.node.span, f.places.faces
    melds = sorted(reading.faces for reading in f.tables.readings[combination][1:])
    starts, cards = [0, *accumulate(map(len, melds))], [face for meld in melds for face in meld]
    lowest = [meld[0] for meld in melds]
    firsts = [bisect_left(lowest, face) for face in range(faces + 1)]

    with lists.scratch(f, faces + len(melds) + things.room) as left:
        held, stack = left + faces, left + faces + len(melds)

        def change(meld: Expr, by: int) -> Expr:
            """Take a meld's cards out of those that are left, or put them back. Were they there?"""
            fits, stop = f.local(1), f.tables.lookup(starts[1:], meld)
            with f.counting(span, f.tables.lookup(starts, meld), stop, 1) as index:
                at = f.pin(ops.add(f.tables.lookup(cards, index), left))
                f.store(at, ops.add(_at(at), by), "scratch")
                f.set(fits, ops.op("&", fits, ops.op("<=", 0, _at(at))))
            return fits

        f.call(kept.clear_scratch, left, faces)
        with things.each() as index:
            at = f.pin(ops.add(_at(index, things.start), left))
            f.store(ops.add(index, things.flags), _at(at), "scratch")  # which copy it is, from 0
            f.store(at, ops.add(_at(at), 1), "scratch")

        found = f.local(0)
        with things.each() as index, f.when(ops.negate(_at(index, things.flags))):
            face = f.local(_at(index, things.start))
            stop = f.tables.lookup(firsts[1:], face)
            with (
                f.counting(span, f.tables.lookup(firsts, face), stop, 1) as meld,
                f.block() as lacks,
            ):
                last = f.tables.lookup(starts[1:], meld)
                with f.counting(span, f.tables.lookup(starts, meld), last, 1) as card:
                    f.leave(lacks, ops.negate(_at(f.tables.lookup(cards, card), left)))
                f.store(ops.add(found, held), meld, "scratch")
                f.set(found, ops.add(found, 1))

        def is_left(index: Expr) -> Expr:
            return ops.op("<", _at(index, things.flags), _at(_at(index, things.start), left))

        depth, next_ = f.local(0), f.local(0)
        with f.loop(span, _MANY) as done:
            things.visit_group(visit, is_left)
            with f.loop(span, 1) as laid:
                with f.when(ops.op("<", next_, found)), f.when(change(f.pin(_at(next_, held)), -1)):
                    f.store(ops.add(depth, stack), next_, "scratch")
                    f.set(depth, ops.add(depth, 1))
                    f.leave(laid)
                with f.when(ops.op("<=", found, next_)):
                    f.leave(done, ops.negate(depth))
                    f.set(depth, ops.add(depth, -1))
                    f.set(next_, _at(depth, stack))
                change(f.pin(_at(next_, held)), 1)
                f.set(next_, ops.add(next_, 1))
