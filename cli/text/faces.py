"""What is printed on each card. Display hints come first, and the attributes supply the rest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...grammar.base.words import spaced
from ...grammar.checker.tables import LOOK_COLUMNS
from ...grammar.model import types as t
from ...grammar.model.components import Face
from ...interpreter.api.game import Game

_UNPRINTED = ("name", "owner", *LOOK_COLUMNS)
_LONGEST_INDEX = 2  # letters of a named value, such as the Q of queen


def card_faces(game: Game) -> list[dict[str, Any]]:
    """By face. `index` goes in the corner, and `title` is empty if the rest says it all."""
    printer = _Printer(game)
    faces = game.rules.faces
    drawn = [printer.draw(face) for face in faces]
    for place, number in enumerate(sorted(range(len(faces)), key=printer.sort_key)):
        drawn[number]["order"] = place
    return drawn


class _Printer:
    def __init__(self, game: Game) -> None:
        self._rules = game.rules
        self._combined_by = [each.by for each in game.rules.combinations.values()]
        self._kinds = list(dict.fromkeys(face.kind for face in game.rules.faces))
        made_up = (column for column in game.rules.attributes if "(" in column)  # from a `let`
        self._unprinted = {*_UNPRINTED, *made_up, *["rim"] * bool(game.rules.tiling)}
        self._families: dict[object, int] = {}

    def draw(self, face: Face) -> dict[str, Any]:
        suit, index = self._suit(face), self._index(face)
        told = {self._words(face, column) for column in (suit, index) if column}
        corner = self._corner(face, index) if index else ""
        symbol = face.looks.get("symbol", "")
        is_plain = face.shown == corner or bool(
            symbol and suit and index and set(face.shown.split()) - {"of"} == told
        )
        family = (suit, face.attributes[suit]) if suit else face.name
        return {
            "owner": face.owner,
            "index": corner,
            "title": "" if is_plain else spaced(face.shown),
            "symbol": symbol,
            "text": face.looks.get("text", ""),
            "colour": face.looks.get("colour", ""),
            # Cards of one family share a colour, if they are given none.
            "family": self._families.setdefault(family, len(self._families)),
            "notes": self._notes(face, (suit, index if self._is_key(face, index) else "")),
        }

    def sort_key(self, number: int) -> tuple[int, int, int]:
        """The order of the tables, except that cards which are only a number go by that number."""
        face = self._rules.faces[number]
        is_number = face.name.removeprefix("-").isdecimal()
        return self._kinds.index(face.kind), int(face.name) if is_number else 0, number

    def _columns(self, face: Face, *kinds: str) -> list[str]:
        return [
            column
            for column in face.attributes
            if column not in self._unprinted and t.kind_of(self._rules.attributes[column]) in kinds
        ]

    def _labels(self, column: str) -> Mapping[int, str]:
        thing = t.thing_of(self._rules.attributes[column])
        return thing.values.labels if isinstance(thing, t.Named) else {}

    def _words(self, face: Face, column: str) -> str:
        return self._span(face.attributes[column], self._labels(column))

    def _span(self, values: Sequence[int], labels: Mapping[int, str]) -> str:
        words = [labels.get(value, str(value)) for value in sorted(values)]
        if len(words) > 2 and max(values) - min(values) == len(words) - 1:
            return f"{words[0]}–{words[-1]}"
        return "/".join(words)

    def _suit(self, face: Face) -> str:
        """The attribute that the card has its look from, or else one called `suit`."""
        named = self._columns(face, "name")
        hinted = [column for column in named if self._rules.look(self._words(face, column))]
        return next(iter(hinted), "suit" if "suit" in named else "")

    def _index(self, face: Face) -> str:
        """The attribute that a player looks at first."""
        suit = self._suit(face)
        columns = [column for column in self._columns(face, "number", "name") if column != suit]
        keys = [column for column in columns if self._is_key(face, column)]
        keys.sort(key=lambda column: column not in self._combined_by)
        return next(iter([*keys, *self._columns(face, "number")]), "")

    def _is_key(self, face: Face, column: str) -> bool:
        """Whether an attribute needs no label: cards combine by it, or are named for it."""
        if column not in face.attributes:
            return False
        return column in self._combined_by or self._words(face, column) in face.name.split()

    def _corner(self, face: Face, column: str) -> str:
        labels = self._labels(column)
        for length in range(1, _LONGEST_INDEX + 1):
            short = {
                value: label if label.removeprefix("-").isdecimal() else label[:length].title()
                for value, label in labels.items()
            }
            if len(set(short.values())) == len(short):
                return self._span(face.attributes[column], short)
        return self._words(face, column)

    def _notes(self, face: Face, printed: Sequence[str]) -> list[str]:
        notes = [spaced(c) for c in self._columns(face, "flag") if any(face.attributes[c])]
        notes += (
            spaced(f"{column} {self._words(face, column)}")
            for column in self._columns(face, "number", "name")
            if column not in printed and (any(face.attributes[column]) or self._labels(column))
            if not (self._labels(column) and self._is_key(face, column))
        )
        return notes
