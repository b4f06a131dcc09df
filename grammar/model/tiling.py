"""Square tiles, and the table on which they are laid.

A tile's rim is twelve *ports*, clockwise from the west end of its north side, so three to a side.
Each belongs to one of the tile's *features*, such as a road or a field. Tiles and features are both
cards, and every copy of either is a face of its own.
"""

from __future__ import annotations

from collections.abc import Mapping

from attrs import frozen

from .components import Board, Pieces
from .expressions import Variable
from .places import Zone

PORTS = 12


def port_at(hour: int) -> int:
    """Designers number them like a clock's face."""
    return (hour + 1) % PORTS


@frozen(eq=False)
class Tiling:
    board: Board
    piece: Pieces  # One lies on each cell that has a tile.
    laid: Zone
    rims: Mapping[int, tuple[int, ...]]  # by tile, the feature at each port
    features: range
    cell: Variable  # for each tile
    turned: Variable  # likewise: the direction in which its top points

    @property
    def middle(self) -> int:
        return len(self.board.cells) // 2
