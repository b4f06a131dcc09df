"""Laying tiles, and keeping up what rules ask about them. See `grammar.model.tiling`.

From `tiles_at` the block holds, in turn:

- a word for each cell. With a tile there it is below zero. Otherwise it has four bits for each
  port: the terrain that faces the port, from 1, or 0 if no tile does;
- a bit for each cell that is empty and shares a side with a tile;
- a row for each feature. Those of one region are linked in a ring, and have one label.
"""

from ..core.bits import shift_left
from .machine import Machine, clear_words

# A feature's row. The first two are held as differences from the feature, so they start as 0.
_NEXT = 0
_LABEL = 1
_FACED = 2  # how many of its ports face a tile
ROW = 3


def _row(g: Machine, feature: int) -> int:
    return g.tiles_at + g.cells + g.cell_words + feature * ROW


def _read(g: Machine, feature: int, field: int) -> int:
    return feature + g.state[_row(g, feature) + field]


def _write(g: Machine, feature: int, field: int, value: int) -> None:
    g.state[_row(g, feature) + field] = value - feature


def _join(g: Machine, ours: int, theirs: int) -> None:
    label = _read(g, theirs, _LABEL)
    if _read(g, ours, _LABEL) == label:
        return
    each = ours
    while _read(g, each, _LABEL) != label:
        _write(g, each, _LABEL, label)
        each = _read(g, each, _NEXT)
    after_ours = _read(g, ours, _NEXT)
    _write(g, ours, _NEXT, _read(g, theirs, _NEXT))
    _write(g, theirs, _NEXT, after_ours)


def _feature_at(g: Machine, lying: int, port: int) -> int:
    """`lying` is four times a tile's number, plus its quarter turns."""
    return g.tile_rims[(lying >> 2) * 12 + (port + 12 - 3 * (lying & 3)) % 12]


def lay(g: Machine, face: int, cell: int, quarter_turns: int) -> None:
    """The cell is empty, and not one of the outermost."""
    lying = (face - g.first_tile) * 4 + quarter_turns
    spots = g.tiles_at + g.cells
    g.state[g.tiles_at + cell] = -1 - lying
    g.state[g.board_at + (cell >> 6)] |= shift_left(1, cell)
    g.state[spots + (cell >> 6)] &= ~shift_left(1, cell)
    for side in range(4):
        step = 1 if side & 1 else g.table_size
        other = cell - step if side & 2 else cell + step
        word = g.state[g.tiles_at + other]
        if word >= 0:
            g.state[spots + (other >> 6)] |= shift_left(1, other)
        for along in range(3):
            ours = _feature_at(g, lying, side * 3 + along)
            facing = (side ^ 2) * 3 + 2 - along
            if word >= 0:
                g.state[g.tiles_at + other] |= shift_left(g.terrains[ours], 4 * facing)
                continue
            theirs = _feature_at(g, -1 - word, facing)
            g.state[_row(g, ours) + _FACED] += 1
            g.state[_row(g, theirs) + _FACED] += 1
            if g.terrains[ours] == g.terrains[theirs]:
                _join(g, ours, theirs)


def faced(g: Machine, face: int) -> int:
    feature = face - g.first_feature
    return g.state[_row(g, feature) + _FACED] if 0 <= feature < g.features else 0


def mark_region(g: Machine, face: int, start: int) -> None:
    """Its faces, as bits in the scratch array."""
    clear_words(g.scratch, start, g.face_words)
    each = face - g.first_feature
    while 0 <= each < g.features:
        found = each + g.first_feature
        g.scratch[start + (found >> 6)] |= shift_left(1, found)
        each = _read(g, each, _NEXT)
        if each + g.first_feature == face:
            return
