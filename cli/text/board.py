"""Drawing a view's board as lines of text. Shape tells pieces apart, and colour only helps."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from ...grammar.base.words import printable, spaced, width
from .layout import padded
from .output import Line, Styled, can_show, plain
from .tiles import TileArtist

if TYPE_CHECKING:
    from ...interpreter.api.game import Game

Board: TypeAlias = Mapping[str, Any]  # a view's "board"
_Piece: TypeAlias = tuple[str, int | None]  # its name and owner

OPEN = Styled("+", "bold green")  # an empty cell that a move may name
_SHAPES, _PLAIN_SHAPES = "●○▲△■□◆◇", "XOAVHMSZ"
_SEAT_COLOURS = ("cyan", "yellow", "magenta", "green", "red", "blue")
# Black and white are left in the terminal's own colour, since one of them is its background.
_TERMINAL_COLOURS = {
    **{name: name for name in _SEAT_COLOURS},
    **{"blue": "bright_blue", "pink": "bright_magenta", "purple": "magenta", "orange": "yellow"},
    **dict.fromkeys(("black", "white", "grey", "gray"), ""),
}
_CELL = re.compile(r"(\D+)(\d+)")


def terminal_colour(looks: Mapping[str, str]) -> str:
    """A style for `Styled`, or none if a terminal has nothing like the colour that is asked for."""
    return _TERMINAL_COLOURS.get(looks.get("colour", "").lower(), "")


def seat_colour(game: Game, seat: int) -> str:
    """A style for `Styled`: from a display hint, from a name such as Blue, or by position."""
    name = game.seat_names[seat]
    wanted = (game.rules.look(name).get("colour") or name).lower()
    return _TERMINAL_COLOURS.get(wanted, _SEAT_COLOURS[seat % len(_SEAT_COLOURS)])


def on_board(board: Board, cells: Iterable[str]) -> dict[str, str]:
    """The cells that are on this board: from each one's short name (`a1`) to its full name."""
    parts = ((cell, *cell.rpartition(" ")) for cell in cells)
    return {short: cell for cell, name, _, short in parts if name == board.get("name", "")}


def each_board(board: Board) -> list[Board]:
    """Each of a game's boards, in the form that a view has when there is only one."""
    return [
        {
            **own,
            "shape": board["shape"],
            "cells": {x: board["cells"][cell] for x, cell in on_board(own, board["cells"]).items()},
        }
        for own in board.get("boards", ())
    ] or [board]


def changed_cells(before: Board | None, after: Board) -> set[str]:
    cells = after["cells"]
    return {cell for cell in cells if cells[cell] != (before["cells"][cell] if before else None)}


class BoardArtist:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.tiles = TileArtist(game.rules, game.rules.tiling) if game.rules.tiling else None
        self._empty = "·" if can_show("·") else "."
        pieces = [(layer.name, layer.owner) for layer in game.program.layers]
        self._symbols = dict(zip(pieces, self._choose_symbols(pieces), strict=True))

    def draw(
        self, board: Board, marked: Collection[str] = (), open_cells: Collection[str] = ()
    ) -> list[Line]:
        """Row 1 is at the bottom. Marked cells are in brackets, and open ones show `OPEN`."""
        if self.tiles:
            return self.tiles.draw(board["tiles"], marked)
        if "boards" in board:
            pictures: list[list[Line]] = [
                [
                    [Styled(own["name"], "dim")],
                    *self.draw(own, *(on_board(own, x) for x in (marked, open_cells))),
                ]
                for own in each_board(board)
            ]
            height = max(map(len, pictures))
            return side_by_side([x + [[]] * (height - len(x)) for x in pictures], 3)
        places = [found.groups() for cell in board["cells"] if (found := _CELL.fullmatch(cell))]
        columns = sorted({column for column, _ in places}, key=lambda name: (len(name), name))
        rows = sorted({int(row) for _, row in places}, reverse=True)
        size = max(map(width, [*columns, *(symbol.text for symbol in self._symbols.values())]))
        is_hexagonal = board["shape"] == "hexagonal"
        if is_hexagonal:
            size = max(3, size | 1)  # With its gap a cell is an even width, so rows shift by half.
        gutter = len(str(rows[0]))

        lines: list[Line] = []
        for row in rows:
            shift = (row - rows[-1]) * (size + 1) // 2 if is_hexagonal else 0
            line: Line = [Styled(f"{row:>{gutter + shift}}", "dim")]
            was_marked = False
            for cell in (f"{column}{row}" for column in columns):
                symbol = OPEN if cell in open_cells else self._symbol(board["cells"], cell)
                line += [_gap(was_marked, cell in marked), _centred(symbol, size)]
                was_marked = cell in marked
            lines.append([*line, _gap(was_marked, False)])
        names = " ".join(_centred(Styled(column, ""), size).text for column in columns)
        return [*lines, [Styled(f"{' ' * gutter} {names}", "dim")]]

    def legend(self) -> Line:
        if self.tiles:
            return self.tiles.legend()
        kinds = {name for name, _ in self._symbols}
        line: Line = []
        for (name, owner), symbol in self._symbols.items():
            words = spaced(name)
            if owner is not None:
                seat = self._game.seat_names[owner]
                words = f"{seat}'s {words}" if len(kinds) > 1 else seat
            if words != symbol.text:
                line += ["   " * bool(line), symbol, Styled(f" {words}", "dim")]
        return line

    def _symbol(self, cells: Mapping[str, Any], cell: str) -> Styled:
        if cell not in cells:
            return Styled(" ", "")
        if cells[cell] is None:
            return Styled(self._empty, "dim")
        return self._symbols[cells[cell]["piece"], cells[cell]["owner"]]

    def _choose_symbols(self, pieces: Sequence[_Piece]) -> list[Styled]:
        """By the first way of naming them that the console can show, and that keeps them apart."""
        game, names = self._game, self._game.seat_names
        shapes = _SHAPES if can_show(_SHAPES) else _PLAIN_SHAPES

        def by_seat(name: str, owner: int | None) -> str:
            if owner is None:
                return game.rules.look(name).get("symbol") or "#"
            own = names[owner] if len(names[owner]) == 1 else shapes[owner % len(shapes)]
            return game.rules.look(names[owner]).get("symbol") or own

        def by_case(name: str, owner: int | None) -> str:
            symbol = game.rules.look(name).get("symbol") or name[0]
            return symbol.lower() if owner else symbol.upper()

        def by_number(name: str, owner: int | None) -> str:
            return (game.rules.look(name).get("symbol") or name[0]) + (
                "" if owner is None else f"{owner + 1}"
            )

        def in_full(name: str, owner: int | None) -> str:
            return name + ("" if owner is None else f"/{owner + 1}")

        for way in (by_seat, by_case, by_number, in_full):
            texts = [printable(way(*piece)) for piece in pieces]
            is_apart = len({*texts, self._empty, " "}) == len(texts) + 2
            if is_apart and can_show("".join(texts)):
                break
        return [
            Styled(text, f"bold {self._colour(*piece)}")
            for text, piece in zip(texts, pieces, strict=True)
        ]

    def _colour(self, name: str, owner: int | None) -> str:
        if owner is not None:
            return seat_colour(self._game, owner)
        return terminal_colour(self._game.rules.look(name))


def side_by_side(pictures: Sequence[Sequence[Line]], gap: int) -> list[Line]:
    """Pictures of one height, in a row."""
    widths = [picture_width(picture) + gap for picture in pictures]
    return [
        [part for line, room in zip(row, widths, strict=True) for part in padded(line, room)]
        for row in zip(*pictures, strict=True)
    ]


def picture_width(picture: Sequence[Line]) -> int:
    return max(width(plain(line)) for line in picture)


def _gap(left_is_marked: bool, right_is_marked: bool) -> str:
    return " " if left_is_marked == right_is_marked else "[" if right_is_marked else "]"


def _centred(symbol: Styled, size: int) -> Styled:
    spare = size - width(symbol.text)
    return Styled(" " * (spare // 2) + symbol.text + " " * (spare - spare // 2), symbol.style)
