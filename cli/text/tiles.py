"""Drawing a table of tiles as lines of text, with a sign for the terrain at each part of a rim."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

from ...grammar.base.words import printable, spaced, width
from ...grammar.model import types as t
from ...grammar.model.rules import Rules
from ...grammar.model.tiling import PORTS, Tiling, port_at
from .output import Line, Styled, can_show

# Where each port is drawn. The ends of the east and west sides are left out. `*` is the middle.
_PICTURE = ((None, 0, 1, 2, None), (10, None, "*", None, 4), (None, 8, 7, 6, None))
_WIDTH = len(_PICTURE[0])


class TileArtist:
    def __init__(self, rules: Rules, tiling: Tiling) -> None:
        self._rules, self._tiling = rules, tiling
        self._faces = {rules.faces[face].unique: face for face in tiling.rims}
        self._ways = {spaced(label): way for way, label in tiling.board.ways.labels.items()}
        terrain = t.thing_of(rules.attributes["terrain"])
        assert isinstance(terrain, t.Named)
        self._terrains = terrain.values.labels

    def _sign(self, terrain: str) -> str:
        symbol = printable(self._rules.look(terrain).get("symbol", ""))
        return symbol if width(symbol) == 1 and can_show(symbol) else terrain[0]

    def _terrain(self, feature: int) -> str:
        return self._terrains[self._rules.faces[feature].attributes["terrain"][0]]

    def _rim(self, tile: int, turned: str) -> list[int]:
        shift = 3 * (self._ways[turned] // 2)
        return [self._tiling.rims[tile][port - shift] for port in range(PORTS)]

    def picture(self, name: str, turned: str = "north") -> list[str]:
        """In the middle is any feature that does not reach the rim."""
        tile = self._faces[name]
        rim = self._rim(tile, turned)
        inner = [x for x in self._rules.faces[tile].attributes["features"] if x not in rim]
        features: dict[object, int] = {"*": inner[0]} if inner else {}
        features.update(enumerate(rim))
        signs: dict[object, str] = {
            x: self._sign(self._terrain(own)) for x, own in features.items()
        }
        return ["".join(signs.get(place, " ") for place in row) for row in _PICTURE]

    def is_tile(self, name: str) -> bool:
        return name in self._faces

    def features(self, name: str, turned: str) -> str:
        """Where each lies, as in `road at 6, 9`."""
        tile = self._faces[name]
        rim, parts = self._rim(tile, turned), []
        for feature in self._rules.faces[tile].attributes["features"]:
            hours = [str(hour) for hour in range(1, PORTS + 1) if rim[port_at(hour)] == feature]
            parts.append(self._rules.faces[feature].shown + f" at {' '.join(hours)}" * bool(hours))
        return ", ".join(parts)

    def draw(self, tiles: Mapping[str, Any], marked: Collection[str]) -> list[Line]:
        """Only the part of the table that is in use. An empty cell beside a tile shows its name."""
        board = self._tiling.board
        laid = {cell for cell in board.cells if board.cell_name(cell) in tiles}
        beside = {way[cell] for way in board.neighbours[::2] for cell in laid}
        rows, columns = zip(
            *(divmod(x, board.columns) for x in beside or [self._tiling.middle]), strict=True
        )
        lines: list[Line] = []
        for row in range(max(rows), min(rows) - 1, -1):
            strips: list[Line] = [[] for _ in _PICTURE]
            for cell in (row * board.columns + x for x in range(min(columns), max(columns) + 1)):
                name = board.cell_name(cell)
                texts, style = ["", name * (cell in beside or not laid), ""], "dim"
                if cell in laid:
                    texts = self.picture(tiles[name]["tile"], tiles[name]["turned"])
                    style = "bold yellow" if name in marked else ""
                for strip, text in zip(strips, texts, strict=True):
                    strip.append(Styled(text.center(_WIDTH) + " ", style))
            lines += strips
        return lines

    def legend(self) -> Line:
        words = (f"{self._sign(name)} {spaced(name)}" for name in self._terrains.values())
        return [Styled("   ".join(words), "dim")]
