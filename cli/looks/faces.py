"""What is printed on each card, and where. A `layout` decides, or else the card's attributes do."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from attrs import frozen

from ...grammar.base.words import capital, listed, spaced
from ...grammar.checker.tables import LOOK_COLUMNS
from ...grammar.model import types as t
from ...grammar.model.components import Face
from ...grammar.model.rules import Rules
from .colours import COLOUR_WORDS

_UNPRINTED = ("name", "owner", *LOOK_COLUMNS)
_LONGEST_INDEX = 2  # letters of a named value, such as the Q of queen
# Where players have come to expect these.
_USUAL_SPOTS = {
    **dict.fromkeys(("cost", "price"), "top left"),
    **dict.fromkeys(("points", "value", "worth"), "top right"),
}
_LONGEST_FIGURE = 16
_FILE = re.compile(r"https?://\S+|.*\.(?:png|jpe?g|webp|gif|svg|psd|tiff?|bmp)", re.IGNORECASE)
_ICON = re.compile(r"\[([^\[\]]+)\]")


@frozen
class Mark:
    """One figure on a card. `icon` is the name of a look that stands for its `label`, if any."""

    spot: str
    column: str
    text: str
    label: str
    icon: str
    is_labelled: bool = True  # A named value speaks for itself.


@frozen
class CardFace:
    kind: str
    owner: int | None
    title: str  # empty if the index and the symbol say it all
    index: str  # the large number or letter, which needs no label
    symbol: str
    text: str
    colour: str
    family: int  # Cards of one family share a colour, if they are given none.
    order: int  # in a hand
    marks: tuple[Mark, ...]
    notes: tuple[str, ...]  # the marks, in words


def card_faces(rules: Rules) -> list[CardFace]:
    designer = _Designer(rules)
    ranked = sorted(range(len(rules.faces)), key=designer.sort_key)
    orders = {number: place for place, number in enumerate(ranked)}
    return [designer.face(face, orders[number]) for number, face in enumerate(rules.faces)]


def has_icon(rules: Rules, name: str) -> bool:
    return spaced(name) in rules.pictures or bool({"symbol", "colour"} & set(rules.look(name)))


def without_icons(rules: Rules, text: str) -> str:
    """Each `[name]` that a page would draw as an icon, as that name."""
    return _ICON.sub(lambda x: rules.label(x[1]) if has_icon(rules, x[1]) else x[0], text)


def _span(values: Sequence[int], labels: Mapping[int, str]) -> str:
    words = [spaced(labels.get(value, str(value))) for value in sorted(values)]
    if len(words) > 2 and max(values) - min(values) == len(words) - 1:
        return f"{words[0]}–{words[-1]}"
    return "/".join(words)


class _Designer:
    """The cards of one kind all have their figures in the same places."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._combined_by = [each.by for each in rules.combinations.values()]
        self._kinds: dict[str, list[Face]] = {}
        for face in rules.faces:
            self._kinds.setdefault(face.kind, []).append(face)
        self._numbered = {
            kind
            for kind, faces in self._kinds.items()
            if all(face.name.removeprefix("-").isdecimal() for face in faces)
        }
        made_up = (column for column in rules.attributes if "(" in column)  # from a `let`
        of_tiles = ("rim", "tile", "features", "borders") if rules.tiling else ()
        self._unprinted = {*_UNPRINTED, *made_up, *of_tiles}
        self._families: dict[object, int] = {}
        self._plan = cache(self._plan_for)
        self._is_short = cache(self._has_only_figures)
        self._in_names = cache(self._is_in_every_name)

    def face(self, face: Face, order: int) -> CardFace:
        suit, index, spots = self._plan(face.kind)
        told = {self._words(face, column) for column in (suit, index) if column}
        corner, symbol = self._corner(face, index) if index else "", face.looks.get("symbol", "")
        is_plain = face.shown == corner or bool(
            symbol and suit and index and set(face.shown.split()) - {"of"} == told
        )
        family = (suit, face.attributes.get(suit)) if suit else face.name
        marks = [mark for column, spot in spots.items() for mark in self._marks(face, column, spot)]
        figures, sentences = self._details(face)
        marks += figures
        named_for = (word for word in face.name.lower().split() if word in COLOUR_WORDS)
        return CardFace(
            kind=face.kind,
            owner=face.owner,
            title="" if is_plain else spaced(face.shown),
            index=corner,
            symbol=symbol,
            text=" ".join(filter(None, (face.looks.get("text"), *sentences))),
            colour=face.looks.get("colour") or next(named_for, ""),
            family=self._families.setdefault(family, len(self._families)),
            order=order,
            marks=tuple(marks),
            notes=tuple(self._notes(marks)),
        )

    def _details(self, face: Face) -> tuple[list[Mark], list[str]]:
        """A sheet's columns that no rule reads: short ones as figures, and long ones as text."""
        rules, figures, sentences = self._rules, [], []
        chosen = rules.layout.faces.get(face.kind)
        for column, text in face.details.items():
            label, is_short = rules.label(column), self._is_short(face.kind, column)
            spot = chosen.get(column, "nowhere") if chosen else _USUAL_SPOTS.get(column, "bottom")
            is_elsewhere = not chosen and (
                _FILE.fullmatch(text) or self._in_names(face.kind, column)
            )
            if spot == "nowhere" or is_elsewhere or not text.strip("-–—"):
                continue
            if is_short:
                figures.append(
                    Mark(spot, column, text, label, spaced(column) * has_icon(rules, column))
                )
            else:
                sentences.append(f"{capital(label)}: {text}{'.' * text[-1].isalnum()}")
        return figures, sentences

    def _has_only_figures(self, kind: str, column: str) -> bool:
        return all(len(x.details.get(column, "")) <= _LONGEST_FIGURE for x in self._kinds[kind])

    def _is_in_every_name(self, kind: str, column: str) -> bool:
        return all(f" {x.details.get(column)} " in f" {x.name} " for x in self._kinds[kind])

    def sort_key(self, number: int) -> tuple[int, int, int]:
        """The order of the tables, except that a kind whose names are all numbers goes by those."""
        face = self._rules.faces[number]
        is_number = face.kind in self._numbered
        return list(self._kinds).index(face.kind), int(face.name) if is_number else 0, number

    def _plan_for(self, kind: str) -> tuple[str, str, Mapping[str, str]]:
        """The column that a kind has its look from, its index, and where the others go."""
        rules, faces = self._rules, self._kinds[kind]
        columns = [
            column
            for column in dict.fromkeys(column for face in faces for column in face.attributes)
            if column not in self._unprinted
            and t.kind_of(rules.attributes[column]) in ("number", "name", "flag")
        ]
        named = [column for column in columns if self._labels(column)]
        hinted = [x for x in named if any(rules.look(self._words(face, x)) for face in faces)]
        suit = next(iter(hinted), "suit" if "suit" in named else "")
        keys = [x for x in columns if x in self._combined_by or self._names_all(faces, x)]
        # Of a named value there is room only for a letter, which suits a rank and little else.
        short = [x for x in keys if x != suit and (x not in named or self._is_ranked(x))]
        index = min(short, key=lambda column: column not in self._combined_by, default="")
        if chosen := rules.layout.faces.get(kind):
            is_replaced = index in chosen or "middle" in chosen.values()
            shown = {column: spot for column, spot in chosen.items() if spot != "nowhere"}
            shown = {
                x: spot for x, spot in shown.items() if x in rules.attributes or x in rules.bundles
            }
            return suit, "" if is_replaced else index, shown
        bundles = {x: own for x, own in rules.bundles.items() if set(own) & set(columns)}
        in_bundles = {column for own in bundles.values() for column in own}
        spots = {
            column: "bottom" if index else _USUAL_SPOTS.get(column, "bottom")
            for column in columns
            if column not in (*keys, *in_bundles)
        }
        return suit, index, spots | dict.fromkeys(bundles, "bottom left")

    def _names_all(self, faces: Sequence[Face], column: str) -> bool:
        return all(f" {self._words(face, column)} " in f" {spaced(face.name)} " for face in faces)

    def _is_ranked(self, column: str) -> bool:
        is_numbered = any(label.isdecimal() for label in self._labels(column).values())
        return is_numbered or column == "rank" or column in self._combined_by

    def _labels(self, column: str) -> Mapping[int, str]:
        thing = t.thing_of(self._rules.attributes[column])
        return thing.values.labels if isinstance(thing, t.Named) else {}

    def _words(self, face: Face, column: str) -> str:
        return _span(face.attributes.get(column, ()), self._labels(column))

    def _corner(self, face: Face, column: str) -> str:
        labels = self._labels(column)
        for length in range(1, _LONGEST_INDEX + 1):
            short = {
                value: label if label.removeprefix("-").isdecimal() else label[:length].title()
                for value, label in labels.items()
            }
            if len(set(short.values())) == len(short):
                return _span(face.attributes.get(column, ()), short)
        return self._words(face, column)

    def _marks(self, face: Face, column: str, spot: str) -> Iterator[Mark]:
        rules, values = self._rules, face.attributes.get(column, ())
        label, icon = rules.label(column), spaced(column) * has_icon(rules, column)
        if column in rules.bundles:
            for good in rules.bundles[column]:
                if any(face.attributes.get(good, ())):
                    own = spaced(good) * has_icon(rules, good)
                    yield Mark(spot, column, self._words(face, good), spaced(good), own)
        elif t.kind_of(rules.attributes[column]) == "flag":
            if any(values):
                yield Mark(spot, column, "", label, icon)
        elif self._labels(column) and values:
            words = self._words(face, column)
            yield Mark(spot, column, words, label, words * has_icon(rules, words), False)
        elif any(values) or (values and spot == "top left"):
            yield Mark(spot, column, self._words(face, column), label, icon)

    def _notes(self, marks: Sequence[Mark]) -> Iterator[str]:
        for column in dict.fromkeys(mark.column for mark in marks):
            own = [mark for mark in marks if mark.column == column]
            if column in self._rules.bundles:
                goods = listed(f"{mark.text} {mark.label}" for mark in own)
                yield f"{self._rules.label(column)} {goods}"
            else:
                yield f"{own[0].label} {own[0].text}".strip()
