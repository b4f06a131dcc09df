"""The board and its pieces."""

from __future__ import annotations

from typing import Literal

from attrs import evolve

from ..base.diagnostics import mistake
from ..model import expressions as e
from ..model import types as t
from ..model.components import Board, Pieces
from ..model.simplifying import fixed
from ..syntax import nodes as s
from . import builtins, coercion, expressions, settings
from .context import BUILT_IN, Context, Entry, Scope, Use

COLUMN_LIMIT = 26  # Columns are named by one letter.
ROW_LIMIT = 40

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


def declare_board(c: Context, node: s.Board) -> None:
    columns = expressions.known_number(c, node.columns, range(1, COLUMN_LIMIT + 1))
    rows = expressions.known_number(c, node.rows, range(1, ROW_LIMIT + 1))
    if node.shape and node.shape.text.lower() != "hexagonal":
        raise c.unknown(node.shape, "shape of board", ["hexagonal"])
    whole = whole_board(c, node.name.text, columns, rows, is_hexagonal=bool(node.shape))
    c.parts.board = whole  # so that its holes can be named
    holes = {
        cell
        for hole in node.without
        for cell in coercion.known_values(
            c, coercion.several(c, expressions.check(c, hole, Scope()), t.Cell(whole))
        )
    }
    board = c.parts.board = evolve(
        whole, cells=tuple(cell for cell in whole.cells if cell not in holes)
    )
    everywhere = fixed(t.SetOf(t.Cell(board)), node.span, board.cells)
    c.declare(settings.constant_entry("board", node.name, everywhere))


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
