"""Pairs, runs and the like: every way in which some cards can be read as a combination."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, product

from ...grammar.model import expressions as e
from ...grammar.model.components import Combination, Group, Rank, Reading
from .scope import Scope
from .table import Meld, Zone

# The value that each card of a group must have. None is any value.
Needs = tuple[int | None, ...]


def melds_in(scope: Scope, combination: Combination, zone: Zone) -> list[Meld]:
    return [
        Meld(reading, [scope.table.pick_out(face, zone) for face in reading.faces])
        for reading in readings(scope, combination, zone.faces)
    ]


def every_reading(scope: Scope, combination: Combination) -> list[Reading]:
    all_cards = [face for zone in scope.table.zones.values() for face in zone.faces]
    return readings(scope, combination, all_cards)


def extended(scope: Scope, node: e.Extended) -> Reading | None:
    """The old cards keep their values. The lowest value for the new one wins, then the top rank."""
    combination, old = node.combination, scope.value(node.meld).reading
    face = scope.value(node.card).face
    values: list[int] = sorted(scope.table.rules.faces[face].attributes.get(combination.by, ()))
    if node.value is not None:
        wanted = scope.value(node.value)
        values = [value for value in values if value == wanted]
    kept, hand = _needs_of(combination, old), [*old.faces, face]
    highest_first = readings(scope, combination, hand)[::-1]
    for value, new in product(values, highest_first):
        needs = _needs_of(combination, new)
        if kept and needs in (kept + Counter([value]), kept + Counter([None])):
            return new
    return None


def _needs_of(combination: Combination, reading: Reading) -> Counter[int | None]:
    """Nothing for a rank of several groups, which is neither extended nor made by extending."""
    group, *others = combination.ranks[reading.rank - 1].groups
    ways = () if others else _ways(group, {reading.number}, len(reading.faces))
    return Counter(next((needs for needs in ways if len(needs) == len(reading.faces)), ()))


def readings(scope: Scope, combination: Combination, hand: Sequence[int]) -> list[Reading]:
    """A card with several values is wild among them, and one with none is in no combination."""
    faces = scope.table.rules.faces
    values = {face: set(faces[face].attributes.get(combination.by, ())) for face in hand}
    in_hand = set[int]().union(*values.values())
    # A list of names may hold more copies than the game has, but no combination does.
    held = Counter({face: min(hand.count(face), faces[face].copies) for face in hand})
    found = set()
    for rank_number, rank in enumerate(combination.ranks, 1):
        for groups in product(*(_ways(group, in_hand, len(hand)) for group in rank.groups)):
            used = [value for needs in groups for value in set(needs) - {None}]
            if len(set(used)) < len(used):  # A full house is not five alike.
                continue
            for cards in _handfuls(scope, tuple(chain(*groups)), held, values):
                number = groups[0][0]
                if number is None:
                    number = min(min(values[face]) for face in cards)
                if _are_same(scope, rank, cards):
                    found.add(Reading(rank_number, number, cards))
    return sorted(found)


def _ways(group: Group, values: set[int], most: int) -> Iterator[Needs]:
    for size in range(group.sizes.start, min(group.sizes.stop, most + 1)):
        match group.shape:
            case "cards":
                yield (None,) * size
            case "alike":
                yield from ((value,) * size for value in values)
            case "in a row":
                yield from (
                    tuple(sorted(group.width * [*range(low, low + size)])) for low in values
                )


def _handfuls(
    scope: Scope, needs: Needs, hand: Counter[int], values: dict[int, set[int]]
) -> set[tuple[int, ...]]:
    handfuls: set[tuple[int, ...]] = {()}
    for need in needs:
        scope.effort.step()
        fitting = [face for face in hand if values[face] and need in {None, *values[face]}]
        handfuls = {
            tuple(sorted((*cards, face)))
            for cards, face in product(handfuls, fitting)
            if cards.count(face) < hand[face]
        }
    return handfuls


def _are_same(scope: Scope, rank: Rank, cards: Sequence[int]) -> bool:
    """`same suit`: there is one suit that all of the cards can count as."""
    if rank.same is None:
        return True
    faces = scope.table.rules.faces
    return bool(set.intersection(*(set(faces[x].attributes.get(rank.same, ())) for x in cards)))
