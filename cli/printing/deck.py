"""The cards and tiles that there are to print, and those that differ from another version's."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from attrs import evolve, frozen

from ...grammar.model.statements import Deal, Move
from ...grammar.model.walking import contents, statements
from ...interpreter.api.game import Game
from ..looks.faces import CardFace, card_faces
from ..looks.icons import icons_of, terrain_of
from ..looks.pictures import read_pictures


@frozen
class Card:
    face: int
    name: str
    copies: int
    is_tile: bool


class Deck:
    """A map's links are on the map, a tile's features on the tile, and pits on a board."""

    def __init__(self, game: Game) -> None:
        self.game, self.rules = game, game.rules
        self.faces: list[CardFace] = card_faces(game.rules)
        self.pictures = read_pictures(game.rulebook, game.rules, for_print=True)
        self.icons = icons_of(game.rules, self.pictures)

    @cached_property
    def pits(self) -> list[int]:
        """Cards that only carry counters, in a game that never moves one."""
        rules = self.rules
        nodes = (node for each in rules.flow.routines for node in statements(contents(each)))
        if rules.tiling or any(isinstance(node, Deal | Move) for node in nodes):
            return []
        carried = (x.axes[0].owners for x in rules.variables if x.per == "card")
        return sorted({face for owners in carried for face in owners})

    @cached_property
    def cards(self) -> list[Card]:
        rules, tiling = self.rules, self.rules.tiling
        gone = {*self.pits, *(tiling.features if tiling else ())}
        return [
            Card(index, face.unique, face.copies, bool(tiling and index in tiling.rims))
            for index, face in enumerate(rules.faces)
            if face.copies and face.kind != rules.map and index not in gone
        ]

    def picture_of(self, card: Card) -> int | None:
        return self.pictures.of_cards.get(self.rules.faces[card.face].name)

    def _appearance(self, card: Card) -> object:
        """Not its usual colour, which goes by its place in the table and means nothing."""
        face, picture = self.faces[card.face], self.picture_of(card)
        image = picture is not None and self.pictures.images[picture]
        rim = self.rules.tiling.rims.get(card.face, ()) if self.rules.tiling else ()
        features = self.rules.faces[card.face].attributes.get("features", ()) if rim else ()
        parts = [
            (terrain_of(self.rules, x), self.faces[x].marks, [x == y for y in rim])
            for x in features
        ]
        icons = [
            look
            for name, look in self.icons.items()
            if f"[{name}]" in face.text or any(name == x.icon for x in face.marks)
        ]
        return evolve(face, family=0, order=0), image, parts, [(x.symbol, x.fill) for x in icons]

    def changed_from(self, old: Deck) -> tuple[list[Card], list[Card]]:
        """What to print, and what to take out of the old deck."""
        return list(self._lacking_in(old)), list(old._lacking_in(self))

    def _lacking_in(self, other: Deck) -> Iterator[Card]:
        others = {card.name: card for card in other.cards}
        for card in self.cards:
            twin = others.get(card.name)
            there = twin.copies if twin and other._appearance(twin) == self._appearance(card) else 0
            if card.copies > there:
                yield evolve(card, copies=card.copies - there)
