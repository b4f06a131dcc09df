"""Boards, maps, rings and pits, large enough for the tokens, over as many pages as they need."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

from ...grammar.base.words import capital, spaced
from ..looks.icons import link_fill, seat_look
from ..looks.maps import links_of, positions
from ..looks.roles import Roles
from .canvas import BLACK, GREY, PALE, WHITE, Point
from .deck import Deck
from .paper import Box, Size, around
from .typesetting import Typesetter

_EDGE = 12.0  # of the page, which has the caption
_CELL, _SMALLEST_CELL, _LARGEST_CELL = 22.0, 19.0, 40.0
_RIM = 8.0
_WOOD, _DARK_WOOD = "#f3e3c3", "#dcbd8c"
_LINK, _PLACE = 7.0, 5.0  # a link's width, and a place's radius
_OUTWARDS = {"top": (0, 1), "bottom": (0, -1), "left": (-1, 0), "right": (1, 0)}


@frozen
class Poster:
    """`draw` is given where its top left corner is, which may be off the page."""

    name: str
    size: Size
    draw: Callable[[Point], None]


def print_poster(setter: Typesetter, poster: Poster, after_each: Callable[[], None]) -> None:
    canvas = setter.canvas
    room = Size(canvas.size.width - 2 * _EDGE, canvas.size.height - 2 * _EDGE)
    columns, rows = (
        math.ceil(own / page - 1e-6) for own, page in zip(poster.size, room, strict=True)
    )
    part = Size(poster.size.width / columns, poster.size.height / rows)
    window = around(canvas.size.width / 2, canvas.size.height / 2, *part)
    for row in range(rows):
        for column in range(columns):
            canvas.new_page("" if row or column else poster.name)
            with canvas.clipped(window):
                poster.draw((window.x - column * part.width, window.y - row * part.height))
            canvas.box(window, edge=PALE, thickness=0.1)
            where = f": row {row + 1} of {rows}, column {column + 1} of {columns}. Cut and join."
            caption = Box(_EDGE, window.y - 5.5, room.width, 5)
            setter.fill(poster.name + where * (rows * columns > 1), caption, 3, GREY)
            after_each()


def posters(setter: Typesetter, deck: Deck) -> Iterator[Poster]:
    rules = deck.rules
    if (board := rules.board) and not rules.tiling and (rules.pieces or not own_boards(deck)):
        for panel in dict.fromkeys(map(board.panel_of, board.cells)):
            cells = [cell for cell in board.cells if board.panel_of(cell) == panel]
            yield board_poster(setter, deck, cells, capital(panel.label or rules.label(board.name)))
    if rules.places:
        yield _map(setter, deck)
    for variable in (x for x in rules.variables if x.name in rules.layout.rings):
        values, ring = variable.axes[-1].values, rules.layout.rings[variable.name]
        names = [spaced(values.labels[space]) if values else "" for space in ring.spaces]
        if ring.is_opposed:
            names = [f"{one} ({other})" for one, other in zip(names, reversed(names), strict=True)]
        half = math.ceil(len(names) / 2)
        yield _spaces(
            setter,
            capital(rules.label(variable.name)),
            [names[half:], names[:half][::-1]],
            Size(22, 100),
        )
    if deck.pits:
        rows = defaultdict(list)
        for face in deck.pits:
            rows[rules.faces[face].owner].append(rules.faces[face].unique)
        near, *far = rows.values()
        yield _spaces(setter, "Board", [*(row[::-1] for row in far), near], Size(30, 45))


def own_boards(deck: Deck) -> list[str]:
    """The labels of the boards that each seat has to itself, as for ships or shots."""
    rules, roles = deck.rules, Roles(deck.rules)
    doubled = (x for x in rules.variables if x.per == "player" and len(x.axes) > 1)
    own = (x for x in doubled if x.axes[1].per == "cell" or roles.of_value(x) == "cell")
    return [rules.label(x.name) for x in own if rules.board and rules.is_shown(x)]


def board_poster(
    setter: Typesetter, deck: Deck, cells: Sequence[int], name: str, cell_size: float = 0
) -> Poster:
    """With a `cell_size` it is a plain grid to write on. Otherwise its cells suit the page."""
    rules, canvas = deck.rules, setter.canvas
    board = rules.board
    assert board is not None
    slant, rise = (0.5, math.sqrt(3) / 2) if board.shape == "hexagonal" else (0, 1)
    places = {cell: board.coordinates(cell) for cell in cells}
    centres = {cell: (column + row * slant, -row * rise) for cell, (column, row) in places.items()}
    (left, right), (top, bottom) = ((min(x), max(x)) for x in zip(*centres.values(), strict=True))
    span = Size(right - left + 1, bottom - top + 1 / rise)
    fitting = min(
        (page - 2 * (_EDGE + _RIM)) / own for page, own in zip(canvas.size, span, strict=True)
    )
    side = cell_size or (min(fitting, _LARGEST_CELL) if fitting >= _SMALLEST_CELL else _CELL)
    size = Size(span.width * side + 2 * _RIM, span.height * side + 2 * _RIM)
    picture = None if canvas.saves_ink else deck.pictures.of_names.get(spaced(board.name))
    is_plain = canvas.saves_ink or bool(cell_size) or picture is not None
    is_chequered = Roles(rules).pieces_slide and not slant

    def draw(corner: Point) -> None:
        if picture is not None:
            canvas.picture(picture, Box(*corner, *size), is_stretched=True)
        for cell, (column, row) in places.items():
            x = corner[0] + _RIM + (centres[cell][0] - left + 0.5) * side
            y = corner[1] + _RIM + (centres[cell][1] - top + 0.5 / rise) * side
            is_dark = is_chequered and (column + row) % 2 == 0
            fill = "" if is_plain else _DARK_WOOD if is_dark else _WOOD
            for edge, seat in rules.layout.sides.items():
                east, north = _OUTWARDS[edge]
                if board.shifted(cell, east, north) is None:
                    stud = around(
                        x + east * (side / 2 + 2.5), y - north * (side / 2 / rise + 2.5), 4, 4
                    )
                    canvas.box(stud, seat_look(rules, seat, deck.pictures).fill, GREY, radius=2)
            if slant:
                angles = (math.radians(30 + 60 * n) for n in range(6))
                reach = side / math.sqrt(3)
                canvas.polygon(
                    [(x + reach * math.cos(a), y + reach * math.sin(a)) for a in angles], fill, GREY
                )
            else:
                canvas.box(around(x, y, side, side), fill, GREY)
            setter.fill(
                board.cell_name(cell).split()[-1],
                around(x, y, side, side),
                min(3, side / 3.5),
                PALE if is_plain else "#9c8358",
            )

    return Poster(name, size, draw)


def _spaces(setter: Typesetter, name: str, rows: Sequence[Sequence[str]], space: Size) -> Poster:
    canvas = setter.canvas

    def draw(corner: Point) -> None:
        for down, row in enumerate(rows):
            for across, label in enumerate(row):
                box = Box(corner[0] + across * space.width, corner[1] + down * space.height, *space)
                canvas.box(
                    box, "" if canvas.saves_ink else (_WOOD, _DARK_WOOD)[(across + down) % 2], GREY
                )
                y = box.y + box.height - 9 if down else box.y + 1
                setter.fill(label, Box(box.x + 1, y, box.width - 2, 8), 3.5)

    return Poster(name, Size(max(map(len, rows)) * space.width, len(rows) * space.height), draw)


def _map(setter: Typesetter, deck: Deck) -> Poster:
    """A link is drawn as a row of spaces, as many as its length."""
    rules, canvas, links = deck.rules, setter.canvas, links_of(deck.rules)
    assert rules.places is not None
    labels, picture = rules.places.labels, deck.pictures.of_names.get(spaced(rules.map))
    columns, rows = (4, 2) if len(links) > 60 else (2, 1) if len(links) > 12 else (1, 0.5)
    size = Size(columns * (canvas.size.width - 2 * _EDGE), rows * (canvas.size.height - 2 * _EDGE))
    twins = defaultdict(list)
    for link in links:
        twins[tuple(sorted(link.ends))].append(link)
    where = positions(rules)

    def draw(corner: Point) -> None:
        area = Box(*corner, *size).inset(20)
        if picture is not None and not canvas.saves_ink:
            canvas.picture(picture, Box(*corner, *size), is_stretched=True)
        points = {
            place: (area.x + x * area.width / 100, area.y + y * area.height / 100)
            for place, (x, y) in where.items()
        }
        for (start, end), own in twins.items():
            for at, link in enumerate(own):
                face = deck.faces[link.face]
                words = " ".join(x.text for x in face.marks if not x.is_labelled)
                lane, spaces = at - (len(own) - 1) / 2, min(max(link.length, 1), 20)
                _link(setter, points[start], points[end], lane, spaces, link_fill(face), words)
        for place, (x, y) in points.items():
            canvas.box(
                around(x, y, 2 * _PLACE, 2 * _PLACE), WHITE, BLACK, radius=_PLACE, thickness=0.8
            )
            name = setter.pieces(spaced(labels[place]), is_bold=True)
            plate = around(x, y, *(each + 1.5 for each in setter.measure(name, 38, 10, 3.6)))
            canvas.box(plate, WHITE, BLACK, radius=2)
            setter.fill(name, plate, 3.6)

    return Poster(capital(rules.label(rules.map)), size, draw)


def _link(
    setter: Typesetter, start: Point, end: Point, lane: float, spaces: int, fill: str, words: str
) -> None:
    (x, y), (end_x, end_y) = sorted((start, end))
    each = max(math.dist(start, end) - 4 * _PLACE, spaces * 3) / spaces
    with setter.canvas.pdf.rotation(math.degrees(math.atan2(y - end_y, end_x - x)), x, y):
        for at in range(spaces):
            box = Box(
                x + 2 * _PLACE + at * each + 0.4,
                y + (lane - 0.5) * (_LINK + 0.6),
                each - 0.8,
                _LINK,
            )
            setter.canvas.box(box, fill, BLACK, radius=1)
            setter.fill(words, box.inset(0.5), 2.4, setter.canvas.ink_on(fill))
