"""The board and its pieces."""

from __future__ import annotations

from attrs import evolve

from ..base.diagnostics import mistake
from ..model.rules import Board, Pieces
from ..model.terms import CELL, CELLS, PLAYER, Op, Term
from ..syntax import nodes as s
from . import builtins, coercion, expressions, making, settings
from .context import BUILT_IN, Context, Entry, Scope, Use
from .making import make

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


def declare_board(c: Context, node: s.Board) -> None:
    columns = coercion.fixed(expressions.check(c, node.columns, Scope()), 1, COLUMN_LIMIT)
    rows = coercion.fixed(expressions.check(c, node.rows, Scope()), 1, ROW_LIMIT)
    if node.shape and node.shape.text.lower() != "hexagonal":
        raise c.unknown(node.shape, "shape of board", ["hexagonal"])
    cells = tuple(range(columns * rows))
    ways = _HEXAGONAL if node.shape else _SQUARE
    c.board = Board(
        node.name.text, columns, rows, "hexagonal" if node.shape else "square", cells, ways
    )
    holes = {
        cell
        for hole in node.without
        for cell in expressions.written_out(
            coercion.several(c, expressions.check(c, hole, Scope()), CELL)
        )
    }
    c.board = evolve(c.board, cells=tuple(cell for cell in cells if cell not in holes))
    everywhere = making.const_set(CELLS, node.span, c.board.cells)
    c.declare(settings.constant_entry("board", node.name, everywhere))
    settings.declare_list(c, "directions", s.Name("directions", span=BUILT_IN))
    c.names["directions"] = {}
    for index, way in enumerate(ways):
        settings.add_value(c, "directions", s.Name(way, span=BUILT_IN), index)


def declare_pieces(c: Context, node: s.Pieces) -> None:
    builtins.board(c, node.span)
    if node.per and node.per.text.lower() != "player":
        raise mistake("syntax", node.per.span, "Pieces can only be `per player`.")
    count = (
        coercion.fixed(expressions.check(c, node.count, Scope()), 0, 10_000) if node.count else None
    )
    pieces = Pieces(node.name.text, count, bool(node.per), c.layers)
    c.pieces.append(pieces)

    def resolve(use: Use) -> Term:
        owner = [coercion.one(c, use.owner or use.player, PLAYER)] if pieces.per_player else []
        return make(Op.PIECES, CELLS, use.span, *owner, data=(pieces.layer,))

    c.declare(Entry("piece", node.name, node, resolve, pieces.per_player))
