"""The words that hosts put to a game's integers: names, sentences with gaps, and counted sites."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from ...grammar.base.source import Span
from ...grammar.base.words import belonging_to, is_plural, spaced
from ...grammar.model import places as model
from ...grammar.model import types as t
from ...grammar.model.components import UNMATCHED, Combination, Reading
from ...grammar.model.rules import Rules, SiteKind
from ..core.program import NAMED_IN, Place, Site, Slot, Template
from .allocation import Allocation

Names = dict[str, dict[int, str]]
Readings = Mapping[Combination, Sequence[Reading]]

_MOST_SITES = 10_000


class Wording:
    def __init__(self, rules: Rules, places: Allocation, readings: Readings) -> None:
        self.zones = tuple(_place(zone, owners) for zone, owners in places.zones)
        self.values = tuple(
            _place(variable, owners, table_for(variable.type, brief=True), variable.is_listed)
            for variable, owners in places.values
        )
        self.layers = tuple(
            Place(kind.name, "player" if kind.per_player else "game", owner)
            for kind, owner in places.layers
        )
        self.names = _thing_names(rules)
        for combination, found in readings.items():
            self.names |= _combination(rules, combination, found)
        for key, described in (("zone", self.zones), ("value", self.values)):
            self.names |= _places(rules, self.names, key, described)
        self.names |= _goods(rules, self.names, places)
        self.names["zone_use"] = _zone_uses(rules, places)

        self.templates: list[Template] = [
            Template("chance", (Slot("name", "zone_key"), ": ", Slot("list", "card_key"))),
            Template("chance", (Slot("name", "value_key"), ": ", Slot("number"))),
            Template("chance", (Slot("name", "zone_key"), ": ", Slot("name", "card_key"))),
        ]
        self._template_numbers: dict[tuple[Template, ...], int] = {}
        self.sites: dict[Site, int] = {}
        for kind, name, span in rules.declared:
            self.site(kind, name, span)
        self._faces = rules.faces
        self.card_spans = {face.name: face.span for face in reversed(rules.faces)}
        self.face_sites = tuple(self.site("card", face.name, face.span) for face in rules.faces)

    def template(self, *templates: Template) -> int:
        """Number some templates consecutively, and return the number of the first."""
        if templates not in self._template_numbers:
            self._template_numbers[templates] = len(self.templates)
            self.templates += templates
        return self._template_numbers[templates]

    def site(self, kind: SiteKind, name: str, span: Span, how: str = "") -> int:
        return self.sites.setdefault(Site(kind, name, span, how), len(self.sites))

    def use_sites(self, how: str, is_named: bool, faces: Collection[int]) -> list[int]:
        """The site that counts this use of each face. In a huge game, later actions share sites."""
        how = NAMED_IN * is_named + (how if len(self.sites) < _MOST_SITES else "other moves")
        return [
            self.site("use", face.name, face.span, how) if index in faces else card
            for index, (face, card) in enumerate(zip(self._faces, self.face_sites, strict=True))
        ]


def table_for(type_: t.Type, *, brief: bool = False) -> str:
    """Which names show a thing of this type. Numbers need none."""
    match thing := t.thing_of(type_):
        case t.Named(values, is_loose):
            may_be_minus_one = is_loose and not isinstance(type_, t.Optional)
            return f"values:{values.key}{' or numbers' * may_be_minus_one}"
        case t.Meld(combination):
            return f"{'shape' if brief else 'cards'}:{combination.name}"
        case t.Number():
            return ""
    return t.kind_of(thing)


def agreeing(subject: str, verb: str, ending: str = "s") -> str:
    """A verb in the form that its subject needs, with a space after it."""
    return f"{verb}{'' if is_plural(subject) else ending} "


def slot_for(type_: t.Type, *, brief: bool = False) -> Slot:
    names = table_for(type_, brief=brief)
    return Slot("list" if t.is_collection(type_) else "name" if names else "number", names)


def _place(
    declared: model.Place, owners: model.Owners, names: str = "", is_listed: bool = True
) -> Place:
    place = None
    for axis, owner in reversed(list(zip(declared.axes, owners, strict=True))):
        owner_names = {"card": "card_key", "cell": "cell"}.get(axis.per, "")
        if axis.values is not None:
            owner_names = table_for(t.Named(axis.values))
        place = Place(declared.name, axis.per, owner, names, owner_names, is_listed, place)
    return place or Place(declared.name, "game", None, names, "", is_listed)


def _owner(rules: Rules, names: Names, place: Place) -> str:
    if place.owner is None:
        return ""
    if place.owner_names:
        return names[place.owner_names][place.owner]
    is_team = place.per == "team" and len(set(rules.teams)) < rules.seats
    return f"Team {place.owner + 1}" if is_team else rules.seat_names[place.owner]


def _spoken(place: Place, name: str, owner: str) -> str:
    if place.per in ("cell", "value"):  # These keep their small letter at a sentence's start.
        return f"{'' if owner.isdecimal() else 'the '}{name}{belonging_to(owner)}"
    return (f"{owner}'s " if owner else "the ") + name


def _places(rules: Rules, names: Names, key: str, places: Sequence[Place]) -> Names:
    """Each place as narration says it, and as a record spells it. See also `api.phrasing`."""
    spoken, spelt, owners, own = {}, {}, {}, {}
    for index, place in enumerate(places):
        owner = _owner(rules, names, place)
        second = _owner(rules, names, place.second) if place.second else ""
        is_ring = place.name in rules.layout.rings
        label = rules.label(place.name) + (f" on {second}" if is_ring else belonging_to(second))
        spoken[index] = _spoken(place, label, owner)
        if place.per == "player" and key != "value":
            owners[index], own[index] = owner, f"their {label}"
        spelt[index] = " of ".join(filter(None, (place.name, second, owner)))
    return {key: spoken, f"{key}_key": spelt, f"{key}_owner": owners, f"{key}_own": own}


def _zone_uses(rules: Rules, places: Allocation) -> dict[int, str]:
    """Cards are drawn from a `deck`, and a player's `hand` goes without saying."""
    held = [x for x in rules.zones if x.per == "player" and x.is_secret and not x.is_pile]
    hands = held if len(held) == 1 else [x for x in held if rules.label(x.name) == "hand"]
    return {
        index: "hand" if zone in hands else "deck"
        for index, (zone, _) in enumerate(places.zones)
        if zone in hands or zone.is_pile
    }


def _goods(rules: Rules, names: Names, places: Allocation) -> Names:
    """The counters for a list of values as one thing, by the number of the first."""
    found = {}
    for index, (variable, owners) in enumerate(places.values):
        if owners and variable.axes[-1].values and owners[-1] == variable.axes[-1].owners[0]:
            whole = model.Place(variable.name, variable.axes[:-1], "face up")
            found[index] = _place(whole, owners[:-1])
    tables, firsts = _places(rules, names, "goods", list(found.values())), list(found)
    return {key: {firsts[at]: x for at, x in table.items()} for key, table in tables.items()}


def _combination(rules: Rules, combination: Combination, readings: Sequence[Reading]) -> Names:
    matched = t.thing_of(rules.attributes[combination.by])
    numbers = matched.values.labels if isinstance(matched, t.Named) else {}

    def label(number: int) -> str:
        return numbers.get(number, str(number))

    def words(reading: Reading) -> tuple[str, str, str]:
        rank = combination.ranks[reading.rank - 1]
        low, size, shape = reading.number, len(reading.faces), rank.groups[0].shape
        names = [rules.faces[face].shown for face in reading.faces]
        cards = (", " if any(" " in name for name in names) else " ").join(names)
        is_run = shape == "in a row"
        move, brief = f"{cards} as {rank.name}", spaced(rank.name)
        if combination.by == UNMATCHED:
            return move, brief, cards if len(combination.ranks) == 1 else f"{cards} ({brief})"
        move += f" {'from' if is_run else 'of'} {label(low)}"
        if is_run and len(rank.groups) == 1:
            brief += f": {label(low)} to {label(low + size // rank.groups[0].width - 1)}"
        elif shape == "alike":
            brief += f": {label(low)}{'s' * (size > 1)}"
        if size == 1:
            return move, brief, cards if cards == label(low) else f"{cards} (as {label(low)})"
        return move, brief, f"{cards} ({brief})"

    all_words = {i: words(reading) for i, reading in enumerate(readings) if i}
    return {
        f"{key}:{combination.name}": {i: texts[which] for i, texts in all_words.items()}
        for which, key in enumerate(("move", "shape", "cards"))
    }


def _thing_names(rules: Rules) -> Names:
    board = rules.board
    names = {
        "player": {-1: "nobody", **dict(enumerate(rules.seat_names))},
        "card": {i: face.shown for i, face in enumerate(rules.faces)},
        "card_key": {i: face.unique for i, face in enumerate(rules.faces)},
        "cell": {cell: board.cell_name(cell) for cell in board.cells} if board else {},
        "flag": {0: "no", 1: "yes"},
    }
    for key, values in rules.values.items():
        names[f"values:{key}"] = {value: spaced(label) for value, label in values.labels.items()}
        names[f"values:{key} or numbers"] = {-1: "-1", **names[f"values:{key}"]}
    return names
