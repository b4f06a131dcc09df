"""What rules ask about tiles. `kernel.tiles` keeps the answers up."""

from __future__ import annotations

from ....grammar.model import expressions as e
from ....grammar.model import statements as s
from ....grammar.model.tiling import PORTS, Tiling
from ...core import nodes as core
from ...core import ops
from ...core.nodes import Const, Expr
from ...kernel import tiles
from . import lists
from .frame import Bits, Frame

_LOWEST_BITS = int("1" * PORTS, 16)  # of each port's four


def tiling(f: Frame) -> Tiling:
    assert f.plan.rules.tiling is not None
    return f.plan.rules.tiling


def open_spots(f: Frame) -> Bits:
    first, (word, bit) = f.places.tiles_at + f.places.cells, divmod(tiling(f).middle, 64)
    words = [f.pin(ops.state(first + index)) for index in range(f.places.cell_words)]
    words[word] = ops.op("|", words[word], ops.op("<<", ops.negate(ops.union(words)), bit))
    return words


def placing(f: Frame, node: e.Fits | s.PutTile) -> tuple[Expr, Expr, Expr, Expr]:
    """The tile, the cell, the quarter turns, and the terrains round the tile as it would lie."""
    tile, cell, way = (f.pin(f.scalar(x)) for x in (node.tile, node.cell, node.way))
    rims, terrains, first = tiling(f).rims, f.places.terrains, tiling(f).features.start
    patterns = [
        sum(terrains[rims[face][port - 3 * turns] - first] << 4 * port for port in range(PORTS))
        if face in rims
        else 0
        for face in range(f.places.faces)
        for turns in range(4)
    ]
    with f.when(ops.op("&", way, ~6)):
        f.fail("out-of-range", node.span, ["A tile is turned north, east, south or west."])
    turns = ops.op(">>", way, 1)
    pattern = f.pin(f.tables.lookup(patterns, ops.add(ops.op("*", tile, 4), turns)))
    with f.when(ops.negate(pattern)):
        f.fail("out-of-range", node.span, ["This card is not a tile."])
    return tile, cell, turns, pattern


def fits(f: Frame, node: e.Fits) -> Expr:
    _, cell, _, pattern = placing(f, node)
    wanted = f.pin(ops.state(cell, f.places.tiles_at))
    smeared = f.pin(ops.op("|", wanted, ops.op(">>", wanted, 2)))
    faced = ops.op(
        "*", ops.op("&", ops.op("|", smeared, ops.op(">>", smeared, 1)), _LOWEST_BITS), 15
    )
    return ops.op("==", ops.op("&", pattern, faced), wanted)


def region(f: Frame, node: e.Region) -> Bits:
    feature, words = f.pin(f.scalar(node.feature)), f.places.face_words
    with lists.scratch(f, words) as start:
        f.call(tiles.mark_region, feature, start)
        return [f.local(core.Load("scratch", Const(start + word))) for word in range(words)]


def loose_ends(f: Frame, node: e.LooseEnds) -> Expr:
    feature, ports = f.pin(f.scalar(node.feature)), [0] * f.places.faces
    for rim in tiling(f).rims.values():
        for face in rim:
            ports[face] += 1
    return ops.op("-", f.tables.lookup(ports, feature), f.result_of(tiles.faced, feature))
