"""Tiles on a growing table. `grammar.model.tiling` says what ports and features are."""

from __future__ import annotations

from collections.abc import Iterator
from typing import assert_never

from ...grammar.model import expressions as e
from ...grammar.model import statements as s
from ...grammar.model.tiling import PORTS, Tiling
from . import zones
from .scope import Failure, Scope, Value
from .table import Card, Piece, Table

Rim = tuple[int, ...]  # the feature at each port


class _Land:
    """The tiles that have been laid."""

    def __init__(self, table: Table) -> None:
        assert table.rules.tiling is not None
        self.table, self.tiling = table, table.rules.tiling
        self.rims: dict[int, Rim] = {}  # by cell, as they lie
        for tile in self.tiling.rims:
            cell, way = (
                table.counters[x, (tile,)].value for x in (self.tiling.cell, self.tiling.turned)
            )
            if cell is not None:
                self.rims[cell] = _turned(self.tiling, tile, way)

    def beside(self, cell: int, side: int) -> int | None:
        return self.tiling.board.neighbours[2 * side].get(cell)

    def facing(self, cell: int, port: int) -> int | None:
        """The feature on the other side of the edge, if there is a tile there."""
        side, along = divmod(port, 3)
        other = self.beside(cell, side)
        return self.rims[other][(side + 2) % 4 * 3 + 2 - along] if other in self.rims else None

    def across(self, feature: int) -> Iterator[int | None]:
        """What each of a feature's ports faces."""
        for cell, rim in self.rims.items():
            yield from (self.facing(cell, port) for port in range(PORTS) if rim[port] == feature)

    def match(self, feature: int, other: int) -> bool:
        faces = self.table.rules.faces
        return faces[feature].attributes["terrain"] == faces[other].attributes["terrain"]

    def region(self, feature: int) -> list[int]:
        found = [feature]
        for each in found:
            joined = {x for x in self.across(each) if x is not None and self.match(each, x)}
            found += joined.difference(found)
        return sorted(found)


def _turned(tiling: Tiling, tile: int, way: int) -> Rim:
    """Directions go round in eighths, and each quarter turn moves a rim three ports on."""
    return tuple(tiling.rims[tile][(port - 3 * (way // 2)) % PORTS] for port in range(PORTS))


def _placing(scope: Scope, tiling: Tiling, node: e.Fits | s.PutTile) -> tuple[int, int, int]:
    tile, cell, way = scope.value(node.tile).face, scope.value(node.cell), scope.value(node.way)
    if tile not in tiling.rims or way not in range(0, 8, 2):
        raise Failure("out-of-range", node.span)
    return tile, cell, way


def value(scope: Scope, node: e.TileExpr) -> Value:
    land = _Land(scope.table)
    match node:
        case e.OpenSpots():
            near = {land.beside(cell, side) for cell in land.rims for side in range(4)}
            spots = sorted(x for x in near if x is not None and x not in land.rims)
            return spots or [land.tiling.middle]
        case e.Fits():
            tile, cell, way = _placing(scope, land.tiling, node)
            rim = _turned(land.tiling, tile, way)
            meetings = ((rim[port], land.facing(cell, port)) for port in range(PORTS))
            return cell not in land.rims and all(b is None or land.match(a, b) for a, b in meetings)
        case e.Region(feature):
            face = scope.value(feature).face
            return [Card(each) for each in land.region(face) if face in land.tiling.features]
        case e.LooseEnds(feature):
            face = scope.value(feature).face
            ports = sum(rim.count(face) for rim in land.tiling.rims.values())
            return ports - sum(other is not None for other in land.across(face))
        case _:
            assert_never(node)


def put(scope: Scope, node: s.PutTile) -> None:
    """It need not fit. Features are only joined where their terrains match."""
    table, land = scope.table, _Land(scope.table)
    tile, cell, way = _placing(scope, land.tiling, node)
    where, turned = (table.counters[x, (tile,)] for x in (land.tiling.cell, land.tiling.turned))
    is_outermost = any(land.beside(cell, side) is None for side in range(4))
    if is_outermost or cell in land.rims or where.value is not None:
        raise Failure("out-of-range", node.span)
    where.value, turned.value = cell, way
    table.pieces[cell] = Piece(land.tiling.piece, None)
    table.tell("laid", tile, cell, way)
    zones.move(scope, node.move)
