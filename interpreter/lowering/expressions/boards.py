"""Sets of cells. Each cell is a bit, so a step in any direction is a shift."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import assert_never

from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ....grammar.model.components import Board
from ...core import nodes as core
from ...core import ops
from ...core.nodes import NONE, ZERO, Const, Expr
from . import bitsets
from .bitsets import intersect, joined
from .frame import Bits, Frame

Way = tuple[int, int]


def layer_at(f: Frame, layer: ops.Operand, word: int) -> Expr:
    return ops.add(ops.op("*", layer, f.places.cell_words), f.places.board_at + word)


def in_layers(f: Frame, layers: Sequence[ops.Operand]) -> Bits:
    return [
        ops.union(ops.state(layer_at(f, layer, word)) for layer in layers)
        for word in range(f.places.cell_words)
    ]


def _fixed(f: Frame, cells: Iterable[int]) -> Bits:
    f.plan.spend(f.places.cells // 8)
    return bitsets.constant(cells, f.places.cell_words)


def _shifted(f: Frame, words: Sequence[Expr], by: int) -> Bits:
    """Towards higher cells. Bits that wrap round an edge are the caller's to mask."""
    whole, part = divmod(by, 64)
    pinned = dict(enumerate(joined(f, words)))
    return [
        ops.op(
            "|",
            ops.op("<<", pinned.get(word - whole, ZERO), part),
            ops.op(">>", pinned.get(word - whole - 1, ZERO), 64 - part) if part else 0,
        )
        for word in range(len(words))
    ]


def _stepped(f: Frame, board: Board, words: Sequence[Expr], way: Way, times: int = 1) -> Bits:
    east, north = way[0] * times, way[1] * times
    targets = (cell for cell in board.cells if board.shifted(cell, -east, -north) is not None)
    return intersect(_shifted(f, words, north * board.columns + east), _fixed(f, targets))


def _around(f: Frame, board: Board, words: Sequence[Expr]) -> Bits:
    words = joined(f, words)
    return joined(f, *(_stepped(f, board, words, way) for way in board.directions))


def _neighbours(f: Frame, board: Board, cells: e.Expr) -> Bits:
    match cells:
        case e.Listing([cell]) if not t.is_collection(cell.type):
            places = range(-1, f.places.cells)  # `none` has no neighbours.
            beside = [[way[at] for way in board.neighbours if at in way] for at in places]
            index = f.pin(ops.add(f.scalar(cell), 1))
            return f.tables.sets(beside, index, f.places.cell_words)
    return _around(f, board, f.bits(cells))


def _by_direction(f: Frame, board: Board, direction: e.Expr, lower: Callable[[Way], Bits]) -> Bits:
    index = ops.op("%", f.scalar(direction), len(board.directions))
    if isinstance(index, Const):
        return lower(board.directions[index.value])
    results = [f.local(0) for _ in range(f.places.cell_words)]
    cases = []
    for way in board.directions:
        with f.aside() as case:
            f.add(*map(core.Assign, results, lower(way)))
        cases.append(tuple(case))
    f.add(core.Switch(index, tuple(cases)))
    return list(results)


def _ray(f: Frame, board: Board, start: Bits, through: Bits, way: Way) -> Bits:
    """Each pass doubles the distance covered."""
    reached = joined(f, intersect(_stepped(f, board, start, way), through))
    times = 1
    while times < max(board.columns, board.rows) - 1:
        reached = joined(f, reached, intersect(_stepped(f, board, reached, way, times), through))
        through = joined(f, intersect(_stepped(f, board, through, way, times), through))
        times *= 2
    return reached


def _flood(f: Frame, node: e.Reach, start: Bits, through: Bits) -> Bits:
    reached = [f.local(0) for _ in start]
    with f.loop(node.span, f.places.cells) as label:
        wider = joined(f, intersect(_around(f, node.board, joined(f, start, reached)), through))
        f.leave(label, ops.negate(ops.union(bitsets.difference(wider, reached))))
        f.add(*map(core.Assign, reached, wider))
    return list(reached)


def cells(f: Frame, node: e.CellsHolding | e.Neighbours | e.Step | e.Reach) -> Bits:
    match node:
        case e.CellsHolding(kinds, None):
            return in_layers(f, [i for i, (kind, _) in enumerate(f.places.layers) if kind in kinds])
        case e.CellsHolding(kinds, owner):
            assert owner is not None
            seat = f.pin(f.scalar(owner))
            return in_layers(f, [ops.add(seat, f.places.first_layer[kind]) for kind in kinds])
        case e.Neighbours(board, around):
            return _neighbours(f, board, around)
        case e.Step(board, moved, direction):
            start = joined(f, f.bits(moved))
            return _by_direction(f, board, direction, lambda way: _stepped(f, board, start, way))
        case e.Reach(board):
            start, through = joined(f, f.bits(node.start)), joined(f, f.bits(node.through))
            if node.direction is None:
                return _flood(f, node, start, through)
            return _by_direction(
                f, board, node.direction, lambda way: _ray(f, board, start, through, way)
            )
        case _:
            assert_never(node)


def has_line(f: Frame, node: e.HasLine) -> Expr:
    board, length, words = node.board, node.length, joined(f, f.bits(node.cells))
    found: list[Expr] = []
    for east, north in board.directions:
        if (north, east) < (0, 0):
            continue  # The opposite direction finds the same lines.
        starts, covered = words, 1
        while covered < length:
            more = min(covered, length - covered)
            further = _shifted(f, starts, -more * (north * board.columns + east))
            starts = joined(f, intersect(starts, further))
            covered += more
        last = east * (length - 1), north * (length - 1)
        fits = (cell for cell in board.cells if board.shifted(cell, *last) is not None)
        found += intersect(starts, _fixed(f, fits))
    return bitsets.nonzero(found)


def owner_of(f: Frame, cell: Expr) -> Expr:
    cell = f.pin(cell)
    result: Expr = NONE
    for layer, (_, owner) in enumerate(f.places.layers):
        if owner is not None:
            is_there = bitsets.has_bit(f, in_layers(f, [layer]), cell)
            result = f.pin(ops.select(is_there, owner, result))
    return result
