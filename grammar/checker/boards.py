"""Boards and their pieces."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import Literal

from attrs import evolve

from ..base.diagnostics import mistake
from ..base.words import spaced
from ..model import expressions as e
from ..model import types as t
from ..model.components import Board, Panel, Pieces
from ..model.simplifying import constant, fixed
from ..syntax import nodes as s
from . import builtins, coercion, expressions, settings
from .context import BUILT_IN, Context, Entry, Scope, Use

COLUMN_LIMIT = 26  # Columns are named by one letter.
ROW_LIMIT = 40
CELL_LIMIT = 2_000

_SQUARE = {
    "north": (0, 1),
    "north_east": (1, 1),
    "east": (1, 0),
    "south_east": (1, -1),
    "south": (0, -1),
    "south_west": (-1, -1),
    "west": (-1, 0),
    "north_west": (-1, 1),
}
_HEXAGONAL = {
    "north_east": (0, 1),
    "east": (1, 0),
    "south_east": (1, -1),
    "south_west": (0, -1),
    "west": (-1, 0),
    "north_west": (-1, 1),
}


def whole_board(c: Context, name: str, columns: int, rows: int, *, is_hexagonal: bool) -> Board:
    directions = _HEXAGONAL if is_hexagonal else _SQUARE
    ways = settings.declare_list(c, s.Name("directions", span=BUILT_IN))
    for index, way in enumerate(directions):
        settings.add_value(c, ways, s.Name(way, span=BUILT_IN), index)
    shape: Literal["square", "hexagonal"] = "hexagonal" if is_hexagonal else "square"
    cells = tuple(range(columns * rows))
    return Board(name, columns, rows, shape, cells, tuple(directions.values()), ways)


def _one_board(c: Context, node: s.Board, whole: Board | None) -> Board:
    """A board as if it were the only one. It shares the directions of `whole`, an earlier one."""
    columns = expressions.known_number(c, node.columns, range(1, COLUMN_LIMIT + 1))
    rows = expressions.known_number(c, node.rows, range(1, ROW_LIMIT + 1))
    if node.shape and node.shape.text.lower() != "hexagonal":
        raise c.unknown(node.shape, "shape of board", ["hexagonal"])
    if node.per and not s.is_word(node.per, "player"):
        raise mistake("syntax", node.per.span, "A board can only be `per player`.")
    whole = whole or whole_board(c, node.name.text, columns, rows, is_hexagonal=bool(node.shape))
    if (whole.shape == "hexagonal") != bool(node.shape):
        raise mistake("wrong-type", node.name.span, "A game's boards must all have one shape.")
    cells = range(columns * rows)
    board = c.parts.board = evolve(whole, columns=columns, rows=rows, cells=tuple(cells))
    written = (expressions.check(c, hole, Scope()) for hole in node.without)
    holes = {
        x
        for hole in written
        for x in coercion.known_values(c, coercion.several(c, hole, t.Cell(board)))
    }
    return evolve(board, cells=tuple(cell for cell in cells if cell not in holes))


def declare_boards(c: Context, nodes: Sequence[s.Board]) -> None:
    """A library's board gives way to the game's."""
    nodes = [node for node in nodes if not node.span.source.is_library] or nodes[:1]
    parts: list[tuple[s.Board, str, Board]] = []
    for node in nodes:
        own, name = _one_board(c, node, c.parts.board), spaced(node.name.text)
        labels = [f"{name} {seat + 1}" for seat in range(c.parts.seats)] if node.per else [name]
        parts += [(node, label, own) for label in labels]
    board = c.parts.board = _side_by_side(parts) if parts[1:] else parts[0][2]
    type_ = t.SetOf(t.Cell(board))
    for node in nodes:
        labels = [label for own, label, _ in parts if own is node]
        cells = [[x for x in board.cells if board.panel_of(x).label in (own, "")] for own in labels]
        resolve = partial(_cells_of, c, [fixed(type_, node.span, own) for own in cells])
        c.declare(Entry("board", node.name, node, resolve, bool(node.per), used=True))


def _side_by_side(parts: Sequence[tuple[s.Board, str, Board]]) -> Board:
    *lefts, end = accumulate((own.columns + 1 for _, _, own in parts), initial=0)
    columns, rows = end - 1, max(own.rows for _, _, own in parts)
    if columns * rows > CELL_LIMIT:
        message = f"Side by side, a game's boards can take up {CELL_LIMIT:,} cells."
        raise mistake("too-large", parts[-1][0].name.span, message)
    panels, cells = [], list[int]()
    for (_, label, own), left in zip(parts, lefts, strict=True):
        panels.append(Panel(label, left, own.columns, own.rows))
        cells += (x // own.columns * columns + left + x % own.columns for x in own.cells)
    return evolve(
        parts[0][2], columns=columns, rows=rows, cells=tuple(sorted(cells)), panels=tuple(panels)
    )


def _cells_of(c: Context, by_seat: Sequence[e.Expr], use: Use) -> e.Expr:
    found, span = by_seat[-1], use.span
    for seat, cells in enumerate(by_seat[:-1]):
        owner = coercion.one(c, use.owner or use.player, t.PLAYER)
        is_theirs = e.Compare("is", owner, constant(t.PLAYER, span, seat), span=span)
        found = e.Conditional(is_theirs, cells, found, type=cells.type, span=span)
    return found


def declare_pieces(c: Context, node: s.Pieces) -> None:
    cells = builtins.cells_type(c, node.span)
    if node.per and node.per.text.lower() != "player":
        raise mistake("syntax", node.per.span, "Pieces can only be `per player`.")
    count = expressions.known_number(c, node.count, range(10_001)) if node.count else None
    kind = Pieces(node.name.text, count, bool(node.per))
    c.parts.pieces.append(kind)

    def resolve(use: Use) -> e.Expr:
        owner = coercion.one(c, use.owner or use.player, t.PLAYER) if kind.per_player else None
        return e.CellsHolding((kind,), owner, type=cells, span=use.span)

    c.declare(Entry("piece", node.name, node, resolve, kind.per_player))
