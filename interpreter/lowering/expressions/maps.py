"""Places and the links between them. `kernel.paths` does the searching."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ...core import nodes as core
from ...core import ops
from ...core.nodes import ZERO, Const, Expr
from ...kernel import paths
from . import bitsets, lists
from .frame import Bits, Frame, Item


def _places(f: Frame) -> int:
    assert f.plan.rules.places is not None
    return f.tables.universe(t.Named(f.plan.rules.places))


@contextmanager
def _rows(f: Frame, links: e.Expr, length: Callable[[Item], Expr]) -> Iterator[tuple[int, Expr]]:
    """Write a row for each link in the scratch array, and yield where the rows start and end."""
    faces, room = f.plan.rules.faces, lists.room_for(f, links)
    ends = [[face.attributes.get(end, (-1,))[0] for face in faces] for end in ("from", "to")]
    with lists.scratch(f, room) as listed, lists.scratch(f, paths.ROW * room) as start:
        count, end = lists.fill(f, links, listed, lambda item: item.value), f.local(start)
        with f.counting(links.span, listed, ops.add(count, listed), room) as index:
            face = f.local(core.Load("scratch", index))
            row = *(f.pin(f.tables.lookup(x, face)) for x in ends), f.pin(length(Item(face))), ZERO
            with f.when(ops.op("<=", 0, row[0])):
                for offset, value in enumerate(row):
                    f.store(ops.add(end, offset), value, "scratch")
                f.set(end, ops.add(end, paths.ROW))
        yield start, end


def linked(f: Frame, node: e.Linked, words: int) -> Bits:
    place, places = f.local(f.scalar(node.place)), _places(f)
    found = [f.local(0) for _ in range(words)]
    with _rows(f, node.links, lambda _: ZERO) as rows, lists.scratch(f, places) as marks:
        f.call(paths.mark_linked, *rows, place, marks, places)
        with f.counting(node.span, 0, Const(places), places) as each:
            is_marked = f.pin(core.Load("scratch", ops.add(each, marks)))
            for word, bit in zip(found, bitsets.single(f, each, words), strict=True):
                f.set(word, ops.op("|", word, ops.op("*", bit, is_marked)))
    return list(found)


def longest_path(f: Frame, node: e.LongestPath) -> Expr:
    def length(link: Item) -> Expr:
        f.name_item(node.var, link)
        return f.scalar(node.each)

    with _rows(f, node.items, length) as rows:
        longest = f.result_of(paths.longest_path, *rows, _places(f))
    with f.when(ops.op("<", longest, 0)):
        f.fail("too-large", node.span, ["These links make too many paths to try them all."])
    with f.when(ops.op("<", t.NUMBER_LIMIT, longest)):
        f.fail_for_overflow(node.span)
    return longest
