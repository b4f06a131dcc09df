"""Laying a tile."""

from __future__ import annotations

from ....grammar.model import statements as s
from ....grammar.model import types as t
from ...core import ops
from ...kernel import tiles as kernel
from ..expressions import places, tiles
from ..expressions.frame import Frame
from ..wording import table_for
from ..writer import Part, named
from . import moving


def put(f: Frame, node: s.PutTile) -> None:
    tiling, span, (tile, cell, turns, _) = tiles.tiling(f), node.span, tiles.placing(f, node)
    size, slot = tiling.board.columns, f.pin(ops.op("-", tile, min(tiling.rims, default=0)))
    where, turned = (places.address(f, x, slot) for x in (tiling.cell, tiling.turned))
    inside = (ops.within(f.pin(ops.op(op, cell, size)), 1, size - 2) for op in ("%", "//"))
    with f.when(ops.negate(ops.op("&", *inside))):
        message = (
            f"The table has outgrown its limit, of {size // 2 - 1} tiles each way from the middle."
        )
        f.fail("out-of-range", span, [message])
    with f.when(ops.op("<", ops.state(cell, f.places.tiles_at), 0)):
        f.fail("out-of-range", span, ["There is already a tile on ", named("cell", cell), "."])
    with f.when(ops.op("<=", 0, ops.state(where))):
        f.fail("out-of-range", span, [named("card", tile), " has already been laid."])
    way = ops.op("*", turns, 2)
    f.store(where, cell)
    f.store(turned, way)
    f.call(kernel.lay, tile, cell, turns)
    words: list[Part] = [named("card", tile), " is laid on ", named("cell", cell), ", turned "]
    f.tell("detail", "laid", span, [*words, named(table_for(t.Named(tiling.board.ways)), way), "."])
    moving.move(f, node.move)
