"""The colours, symbols and pictures that stand for names, on a screen or on paper."""

from __future__ import annotations

from attrs import frozen

from ...grammar.base.words import spaced
from ...grammar.model.rules import Rules
from ...grammar.model.types import Named, thing_of
from .colours import FAMILY_COLOURS, SEAT_COLOURS, first_colour, ink_on
from .faces import CardFace, has_icon
from .pictures import Pictures


@frozen
class Look:
    """`fill` is empty if it has no colour, and `ink` is what can be read on that."""

    label: str
    symbol: str
    picture: int | None
    fill: str
    ink: str


def look_of(rules: Rules, name: str, pictures: Pictures, *colours: str) -> Look:
    """`colours` are used if it has none of its own."""
    look = rules.look(name)
    fill = first_colour(look.get("colour", ""), *colours)
    picture = pictures.of_names.get(spaced(name))
    return Look(rules.label(name), look.get("symbol", ""), picture, fill, fill and ink_on(fill))


def seat_look(rules: Rules, seat: int, pictures: Pictures) -> Look:
    name = rules.seat_names[seat]
    return look_of(rules, name, pictures, name, SEAT_COLOURS[seat % len(SEAT_COLOURS)])


def icons_of(rules: Rules, pictures: Pictures) -> dict[str, Look]:
    """By name. A value that is named for a colour gets an icon without a `display`."""
    labels = (spaced(x) for values in rules.values.values() for x in values.labels.values())
    names = [x for x in (*rules.looks, *rules.pictures) if has_icon(rules, x)]
    names += [label for label in labels if label.isalpha() and first_colour(label)]
    return {name: look_of(rules, name, pictures, name) for name in names}


def card_fill(face: CardFace) -> str:
    return first_colour(face.colour, FAMILY_COLOURS[face.family % len(FAMILY_COLOURS)])


def link_fill(face: CardFace) -> str:
    return first_colour(face.colour, "#9aa0a8")


def terrain_of(rules: Rules, feature: int) -> tuple[str, str]:
    """Its name, and its colour."""
    terrain = thing_of(rules.attributes["terrain"])
    own = rules.faces[feature].attributes["terrain"][0]
    assert isinstance(terrain, Named)
    name, spare = terrain.values.labels[own], SEAT_COLOURS[own % len(SEAT_COLOURS)]
    return name, first_colour(rules.look(name).get("colour", ""), name, spare)
