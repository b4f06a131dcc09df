"""Drawing a tile, as the table does: a wedge for each port, or a path for one that stands alone."""

from __future__ import annotations

from ...grammar.model.rules import Rules
from ...grammar.model.tiling import PORTS
from ..looks.faces import CardFace
from ..looks.icons import terrain_of
from .canvas import BLACK, GREY, WHITE, Point
from .paper import Box, Size, around
from .typesetting import Icon, Typesetter

TILE = Size(45, 45)
_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))


def _on_rim(box: Box, port: float) -> Point:
    side, along = divmod(port % PORTS / 3, 1)
    (x, y), (next_x, next_y) = _CORNERS[int(side) : int(side) + 2]
    across, down = _towards((x, y), (next_x, next_y), along)
    return box.x + across * box.width, box.y + down * box.height


def _towards(start: Point, end: Point, part: float) -> Point:
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def draw_tile(setter: Typesetter, rules: Rules, faces: list[CardFace], tile: int, box: Box) -> None:
    assert rules.tiling is not None
    canvas, rim = setter.canvas, rules.tiling.rims[tile]
    features = rules.faces[tile].attributes["features"]
    fills = {feature: terrain_of(rules, feature)[1] for feature in features}
    paths = [x for x in range(1, PORTS, 3) if rim[x] not in (rim[x - 1], rim[x + 1])]
    ground = [rim[port - 1] if port in paths else rim[port] for port in range(PORTS)]
    for port, feature in enumerate(ground):
        if not canvas.saves_ink:
            wedge = [box.centre, _on_rim(box, port), _on_rim(box, port + 1)]
            canvas.polygon(wedge, fills[feature], fills[feature])
    for port, feature in enumerate(ground):
        is_alike = fills[feature] == fills[ground[port - 1]]
        # Features that look alike and meet at a corner are told apart by a line.
        is_border = feature != ground[port - 1] and port % 3 == 0
        if is_border if is_alike else canvas.saves_ink:
            canvas.line(box.centre, _on_rim(box, port), BLACK, 0.4)
    for colour, thickness in ((GREY, 0.15), ("", 0.13)):
        for port in paths:
            end = _towards(box.centre, _on_rim(box, port + 0.5), 1 - thickness + 0.001)
            across = Box(
                min(box.centre[0], end[0]),
                min(box.centre[1], end[1]),
                abs(end[0] - box.centre[0]),
                abs(end[1] - box.centre[1]),
            )
            canvas.box(
                across.inset(-thickness * box.width / 2),
                colour or (WHITE if canvas.saves_ink else fills[rim[port]]),
            )
    for feature in features:
        is_across = any(x not in paths and rim[x] == rim[x + 6] == feature for x in (1, 4))
        if feature not in rim or (is_across and len(set(rim)) > 1):
            heart = around(*box.centre, 0.4 * box.width, 0.4 * box.height)
            canvas.box(heart, fills[feature], radius=0.08 * box.width)
            if canvas.saves_ink and feature in rim:
                setter.fill(terrain_of(rules, feature)[0], heart, 2.4)
    if len({rim[port] for port in paths}) > 1:
        canvas.box(around(*box.centre, 0.2 * box.width, 0.2 * box.height), BLACK)
    for feature in features:
        ports = [port for port in range(PORTS) if rim[port] == feature]
        middles = [port for port in ports if port % 3 == 1] or ports
        at = _towards(box.centre, _on_rim(box, middles[0] + 0.5), 0.68) if ports else box.centre
        marks = (x for x in faces[feature].marks if x.icon in setter.icons and x.icon != x.text)
        emblems = tuple(Icon(setter.icons[mark.icon]) for mark in marks)
        words = setter.pieces(f"{terrain_of(rules, feature)[0]} " * canvas.saves_ink)
        setter.fill((*words, *emblems), around(*at, 14, 9), 2.4 if words else 6)
