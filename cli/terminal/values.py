"""Counters, markers, flags, goods and dice, as a seat's table shows them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from string import ascii_lowercase

from ...grammar.base.words import belonging_to, capital, width
from ...grammar.model.components import Face
from ...grammar.model.rules import Rules
from ...interpreter.api.game import Game
from ..text.board import each_board, on_board
from ..text.output import Line, Styled
from .cards import MOST_NAMES, View

Fact = list[Line]  # its words


class ValueLister:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._dice = {variable.name for variable in game.rules.variables if variable.dice}
        self._faces = {face.unique: face for face in game.rules.faces}

    def facts(self, values: Sequence[View]) -> list[Fact]:
        """Of one owner. All that it has for a list of things makes one fact."""
        found: list[Fact] = []
        for name, run in groupby(values, key=lambda value: value["name"]):
            alike = list(run)
            if "second_per" not in alike[0]:
                found += (_value(self._game.rules, each) for each in alike)
            elif alike[0]["second_per"] != "cell" and (words := self._list(alike, "second_owner")):
                found.append([[Styled(f"{self._game.rules.label(name)}:", "dim")], *words])
        return found

    def _list(self, values: Sequence[View], key: str) -> Fact:
        """Such as `wood 2, clay 1`, or for dice `2 2 5`. Nothing is said of a nought."""
        if values[0]["name"] in self._dice:
            return [[value[key]] for value in values for _ in range(value["value"])]
        if not any(value["known"] for value in values):
            return [["hidden"]]
        shown = [value for value in values if value["value"] or not value["known"]]
        times = " ×" if any(x[key].isdecimal() for x in values) else " "
        items = [x[key] if x["value"] is True else f"{x[key]}{times}{_text(x)}" for x in shown]
        return [[item + "," * (at < len(items))] for at, item in enumerate(items, 1)]

    def rows(self, view: View) -> Iterator[tuple[str, list[Fact]]]:
        """One for each counter that cards or named values carry, and for each owner of those."""
        rows: dict[str, list[View]] = {}
        cells = {x["tile"]: cell for cell, x in (view["board"] or {}).get("tiles", {}).items()}
        for value in view["values"]:
            is_on_cell = value["per"] == "cell" and "second_per" in value
            if value["per"] in ("card", "value") or is_on_cell:
                label, thing = capital(self._game.rules.label(value["name"])), value["owner"]
                face = self._faces.get(thing) if value["per"] == "card" else None
                if face and face.owner is not None:
                    label, thing = f"{label} ({self._game.seat_names[face.owner]})", face.shown
                if face and (cell := cells.get(self._tile_of(face))):
                    thing = f"{face.shown} of {cell}"
                rows.setdefault(label, []).append({**value, "owner": thing})
        for label, values in rows.items():
            if values[0]["name"] in self._dice and "second_per" not in values[0]:
                yield label, [self._list(values, "owner")]
            elif "second_per" in values[0]:
                by_owner = groupby(values, key=lambda value: value["owner"])
                lists = ((owner, self._list(list(run), "second_owner")) for owner, run in by_owner)
                yield label, [[[Styled(f"{x}:", "dim")], *words] for x, words in lists if words]
            else:
                if len(values) > MOST_NAMES:
                    values = [value for value in values if value["value"] or not value["known"]]
                yield (
                    label,
                    [
                        _value(self._game.rules, {**x, "name": x["owner"], "owner": None})
                        for x in values
                    ],
                )

    def _tile_of(self, feature: Face) -> str:
        rules = self._game.rules
        tiles = feature.attributes.get("tile", ()) if rules.tiling else ()
        return rules.faces[tiles[0]].unique if tiles else ""

    def grids(self, view: View) -> Iterator[list[Line]]:
        """For each counter, marker or flag that cells carry, the board with its values."""
        grids: dict[str, dict[str, str]] = {}
        for value in view["values"]:
            title = capital(self._game.rules.label(value["name"]))
            if value["per"] == "cell" and "second_per" not in value:
                grids.setdefault(title, {})[value["owner"]] = _text(value)
            elif value.get("second_per") == "cell":
                title += f" ({self._owner(value)})"
                grids.setdefault(title, {})[value["second_owner"]] = _text(value)
        for title, cells in grids.items():
            if set(cells.values()) == {"?"}:
                continue
            for board in each_board(view["board"]):
                own = {short: cells[cell] for short, cell in on_board(board, cells).items()}
                heading = f"{title}, {board['name']}" if "name" in board else title
                yield [[Styled(f"  {heading}", "dim")], *_grid(board, own)]

    def _owner(self, place: View) -> str:
        if place["per"] == "player":
            return self._game.seat_names[place["owner"]]
        return f"team {place['owner'] + 1}" if place["per"] == "team" else str(place["owner"])


def _text(value: View) -> str:
    held = value["value"]
    text = "·" if held is None or held is False else "yes" if held is True else str(held)
    return text if value["known"] else "?"


def _grid(board: View, cells: dict[str, str]) -> Iterable[Line]:
    letters = ascii_lowercase[: board["columns"]]
    room = max(map(width, cells.values())) // 2 * 2 + 2
    shift = room // 2 * (board["shape"] == "hexagonal")
    for row in range(board["rows"], 0, -1):
        texts = "".join(cells.get(f"{letter}{row}", "").rjust(room) for letter in letters)
        yield [Styled(f"{row:>{4 + shift * (row - 1)}}", "dim"), texts]
    yield [Styled("    " + "".join(each.rjust(room) for each in letters), "dim")]


def fact(name: str, text: str) -> Fact:
    return [[Styled(f"{name}:", "dim")], [text]]


def _value(rules: Rules, value: View) -> Fact:
    if not value["known"]:
        return fact(place_name(rules, value), "hidden")
    if value["value"] is None or isinstance(value["value"], bool):
        return fact(place_name(rules, value), "yes") if value["value"] else []
    return fact(place_name(rules, value), str(value["value"]))


def place_name(rules: Rules, place: View) -> str:
    """Without its player or team."""
    owners = (place.get("second_owner"), place["owner"])
    return rules.label(place["name"]) + "".join(
        belonging_to(x) for x in owners if isinstance(x, str)
    )
