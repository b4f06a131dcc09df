"""Cells and pieces. A collection of cells is a sorted list."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, takewhile
from typing import assert_never

from ...grammar.model import expressions as e
from ...grammar.model import statements as s
from ...grammar.model.components import Board
from .scope import Failure, Scope, Value
from .table import Piece

Way = tuple[int, int]  # a change of column, and of row


@lru_cache(maxsize=10_000)
def cell_at(board: Board, column: int, row: int) -> int | None:
    """Both count from 1."""
    cell = (row - 1) * board.columns + column - 1
    return cell if 1 <= column <= board.columns and cell in board.cells else None


def onward(board: Board, cell: int, way: Way) -> Iterator[int]:
    """The cells that lie in a straight line from one, as far as the edge or a hole."""
    row, column = divmod(cell, board.columns)
    while True:
        column, row = column + way[0], row + way[1]
        if (reached := cell_at(board, column + 1, row + 1)) is None:
            return
        yield reached


def stepped(board: Board, cells: Iterable[int], ways: Iterable[Way]) -> set[int]:
    return {x for cell in cells for way in ways for x in islice(onward(board, cell, way), 1)}


@lru_cache(maxsize=10)
def lines(board: Board, length: int) -> list[list[int]]:
    runs = (
        sorted([cell, *islice(onward(board, cell, way), length - 1)])
        for cell in board.cells
        for way in board.directions
    )
    return [list(line) for line in sorted({tuple(run) for run in runs if len(run) == length})]


def _way(scope: Scope, board: Board, direction: e.Expr) -> Way:
    """A number can stand for a direction, and goes round the compass if need be."""
    index: int = scope.value(direction)
    return board.directions[index % len(board.directions)]


def _reach(scope: Scope, node: e.Reach) -> set[int]:
    board, start, through = node.board, set(scope.value(node.start)), set(scope.value(node.through))
    if node.direction is not None:
        way = _way(scope, board, node.direction)
        rays = (takewhile(through.__contains__, onward(board, cell, way)) for cell in start)
        return {cell for ray in rays for cell in ray}
    reached: set[int] = set()
    frontier = start
    while frontier:
        frontier = (stepped(board, frontier, board.directions) & through) - reached
        reached |= frontier
    return reached


def value(scope: Scope, node: e.BoardExpr) -> Value:
    pieces = scope.table.pieces
    match node:
        case e.CellsHolding(kinds, owner):
            seat = scope.value(owner) if owner else None
            found = (c for c, piece in pieces.items() if piece.kind in kinds)
            return sorted(cell for cell in found if seat in (None, pieces[cell].owner))
        case e.Supply(kind, placed):
            assert kind.count is not None
            return kind.count - len(scope.snapshot(placed))
        case e.IsEmpty(cell):
            return scope.value(cell) not in (None, *pieces)
        case e.OwnerOf(cell):
            piece = pieces.get(scope.value(cell))
            return piece and piece.owner
        case e.Coordinate(name, board, cell):
            column, row = board.coordinates(scope.value(cell))
            return row if name == "row" else column
        case e.CellAt(board, column, row):
            return _cell_at(scope, board, column, row)
        case e.Neighbours(board, cells):
            return sorted(stepped(board, scope.items(cells), board.directions))
        case e.Step(board, cells, direction):
            return sorted(stepped(board, scope.snapshot(cells), [_way(scope, board, direction)]))
        case e.Reach():
            return sorted(_reach(scope, node))
        case e.HasLine(board, length, cells):
            among = set(scope.items(cells))
            return any(among.issuperset(line) for line in lines(board, length))
        case e.Lines(board, length):
            return lines(board, length)
        case _:
            assert_never(node)


def _cell_at(scope: Scope, board: Board, column: e.Expr, row: e.Expr) -> int | None:
    """The row is only worked out if there is such a column."""
    across = scope.value(column)
    if all(cell % board.columns + 1 != across for cell in board.cells):
        return None
    return cell_at(board, across, scope.value(row))


def put(scope: Scope, node: s.Put) -> None:
    """If there are too few pieces for all the cells, none is placed."""
    table, piece = scope.table, Piece(node.kind, scope.value(node.owner) if node.owner else None)
    cells = list(scope.items(node.cells))
    after = table.pieces | dict.fromkeys(cells, piece)
    if node.kind.count is not None and list(after.values()).count(piece) > node.kind.count:
        if node.if_able:
            return
        raise Failure("too-few", node.span)
    table.pieces = after
    if cells:
        table.tell("put", *([piece.owner] if node.kind.per_player else []), cells)


def slide(scope: Scope, node: s.Slide) -> None:
    table, start, goal = scope.table, scope.value(node.start), scope.value(node.goal)
    if start not in table.pieces:
        raise Failure("nothing-there", node.span)
    table.pieces[goal] = table.pieces.pop(start)
    table.tell("slid", start, goal)


def clear(scope: Scope, node: s.Clear) -> None:
    table, cells = scope.table, list(scope.items(node.cells))
    table.pieces = {cell: piece for cell, piece in table.pieces.items() if cell not in cells}
    if cells:
        table.tell("cleared", cells)
