"""The names that hosts put to a game's integers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...grammar.base.words import spaced
from ...grammar.model.rules import Combination, Reading, Rules
from ...grammar.model.terms import Type
from ..core.program import Place, Slot

Names = dict[str, dict[int, str]]


def table_for(type_: Type, *, brief: bool = False) -> str:
    """Which names show a thing of this type. Numbers need none."""
    match type_.kind:
        case "name":
            return f"values:{type_.names}"
        case "combination":
            return f"{'shape' if brief else 'cards'}:{type_.names}"
        case "number":
            return ""
    return type_.kind


def slot_for(type_: Type, *, brief: bool = False) -> Slot:
    names = table_for(type_, brief=brief)
    return Slot("list" if type_.many else "name" if names else "number", names)


def _owner(rules: Rules, names: Names, place: Place) -> str:
    if place.owner is None:
        return ""
    if place.owner_names:
        return names[place.owner_names][place.owner]
    is_team = place.per == "team" and len(set(rules.teams)) < rules.seats
    return f"Team {place.owner + 1}" if is_team else rules.seat_names[place.owner]


def _spoken(place: Place, owner: str) -> str:
    if place.per in ("cell", "value"):  # These keep their small letter at a sentence's start.
        return f"the {spaced(place.name)} of {owner}"
    return (f"{owner}'s " if owner else "the ") + spaced(place.name)


def _places(rules: Rules, names: Names, key: str, places: Sequence[Place]) -> Names:
    """Each place as narration says it, and as a record spells it."""
    owners = [_owner(rules, names, place) for place in places]
    pairs = list(enumerate(zip(places, owners, strict=True)))
    return {
        key: {i: _spoken(place, owner) for i, (place, owner) in pairs},
        f"{key}_key": {i: place.name + (f" of {o}" if o else "") for i, (place, o) in pairs},
    }


def _combination(rules: Rules, combination: Combination) -> Names:
    numbers: Mapping[int, str] = rules.names.get(combination.number_type.names, {})

    def label(number: int) -> str:
        return numbers.get(number, str(number))

    def words(reading: Reading) -> tuple[str, str, str]:
        rank = combination.ranks[reading.rank - 1]
        low, size, shape = reading.number, len(reading.faces), rank.groups[0].shape
        names = [rules.faces[face].shown for face in reading.faces]
        cards = (", " if any(" " in name for name in names) else " ").join(names)
        is_run = shape == "in a row"
        move = f"{cards} as {rank.name.text} {'from' if is_run else 'of'} {label(low)}"
        brief = spaced(rank.name.text)
        if is_run and len(rank.groups) == 1:
            brief += f": {label(low)} to {label(low + size - 1)}"
        elif shape == "alike":
            brief += f": {label(low)}{'s' * (size > 1)}"
        if size == 1:
            return move, brief, cards if cards == label(low) else f"{cards} (as {label(low)})"
        return move, brief, f"{cards} ({brief})"

    all_words = {i: words(reading) for i, reading in enumerate(combination.readings) if i}
    return {
        f"{key}:{combination.name}": {i: texts[which] for i, texts in all_words.items()}
        for which, key in enumerate(("move", "shape", "cards"))
    }


def name_tables(rules: Rules, zones: Sequence[Place], values: Sequence[Place]) -> Names:
    names = {
        "player": {-1: "nobody", **dict(enumerate(rules.seat_names))},
        "card": {i: face.shown for i, face in enumerate(rules.faces)},
        "card_key": {i: face.unique for i, face in enumerate(rules.faces)},
        "cell": {cell: rules.board.cell_name(cell) for cell in rules.board.cells}
        if rules.board
        else {},
        "flag": {0: "no", 1: "yes"},
    }
    for key, labels in rules.names.items():
        names[f"values:{key}"] = {value: spaced(label) for value, label in labels.items()}
    for combination in rules.combinations.values():
        names |= _combination(rules, combination)
    return names | _places(rules, names, "zone", zones) | _places(rules, names, "value", values)
