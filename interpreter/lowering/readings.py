"""Listing, once, every way that a game's cards can make each combination.

A move holds an index into this list, so its code is the same in every state.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

from ...grammar.base.diagnostics import mistake
from ...grammar.model.components import Combination, Group, Rank, Reading
from ...grammar.model.rules import Rules

# Every reading has a move's code, and a row in the module's tables.
READING_LIMIT = 30_000
TABLE_LIMIT = 2_000_000  # readings times faces
WORK_LIMIT = 500_000  # handfuls tried, for all of a game's combinations

T = TypeVar("T")
Places = tuple[tuple[int | None, int], ...]  # each value needed (None for any), and how many times


def list_readings(rules: Rules) -> dict[Combination, tuple[Reading, ...]]:
    """The first of each has no cards, and stands for no combination."""
    found, tried = {}, 0
    for combination in rules.combinations.values():
        lister = _Lister(rules, combination, tried)
        for index, rank in enumerate(combination.ranks, 1):
            lister.add(index, rank)
        lister.spend()
        number = next((reading.number for reading in lister.readings), 0)
        found[combination], tried = (Reading(1, number, ()), *lister.readings), lister.tried
    return found


class Extension(NamedTuple):
    """With this card added, counting as this value, a reading becomes that one."""

    face: int
    value: int
    reading: int


def extensions(
    rules: Rules, combination: Combination, readings: Sequence[Reading]
) -> list[list[Extension]]:
    """For each reading, with the lowest values first and then the highest ranks."""
    simple: dict[tuple[tuple[int, ...], tuple[int | None, ...]], list[int]] = {}
    for index, reading in enumerate(readings[1:], 1):
        if values := _values_in(combination, reading):
            simple.setdefault((reading.faces, values), []).append(index)
    found: list[list[Extension]] = [[] for _ in readings]
    for (faces, values), longer in simple.items():
        for face, value in product(set(faces), set(values)):
            own = rules.faces[face].attributes[combination.by]
            for old in simple.get((_less(faces, face), _less(values, value)), ()):
                found[old] += [Extension(face, x, max(longer)) for x in own if value in (None, x)]
    return [sorted(rows, key=lambda x: (x.value, -x.reading, x.face)) for rows in found]


def _values_in(combination: Combination, reading: Reading) -> tuple[int | None, ...]:
    """What its cards count as, where None is anything. That is only known of a single group."""
    groups, size = combination.ranks[reading.rank - 1].groups, len(reading.faces)
    if len(groups) > 1:
        return ()
    if groups[0].shape == "in a row":
        return tuple(reading.number + place // groups[0].width for place in range(size))
    return (reading.number if groups[0].shape == "alike" else None,) * size


def _less(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    place = items.index(item)
    return items[:place] + items[place + 1 :]


class _Lister:
    def __init__(self, rules: Rules, combination: Combination, tried: int) -> None:
        self.faces, self.combination, self.by = rules.faces, combination, combination.by
        self.tried = tried
        self.readings: dict[Reading, None] = {}
        self.with_value: dict[int | None, list[int]] = {None: []}  # None stands for any value
        for index, face in enumerate(self.faces):
            own = face.attributes.get(self.by, ())
            for value in (None, *own) if own else ():
                self.with_value.setdefault(value, []).append(index)

    def shapes(self, group: Group) -> list[Places]:
        values = sorted(value for value in self.with_value if value is not None)
        if group.shape == "cards":
            return [((None, size),) for size in group.sizes]
        if group.shape == "alike":
            return [
                ((value, size),)
                for size in group.sizes
                for value in values
                if size <= sum(self.faces[face].copies for face in self.with_value[value])
            ]
        return [
            tuple((low + i, group.width) for i in range(size))
            for size in group.sizes
            for low in values
            if all(low + i in self.with_value for i in range(size))
        ]

    def spend(self) -> None:
        self.tried += 1
        most = min(READING_LIMIT, TABLE_LIMIT // max(1, len(self.faces)))
        if self.tried > WORK_LIMIT or len(self.readings) > most:
            raise mistake(
                "too-large",
                self.combination.span,
                f"`{self.combination.name}` can be made in too many ways: the limit is {most:,},"
                " counting those that its rules refuse.",
                "Allow fewer sizes, or let players pick any cards and give the action a rule:\n"
                "`action take(some: 1 or more from table)`.",
            )

    def fillings(self, places: Places, faces: set[int]) -> set[tuple[int, ...]]:
        """Each different handful of cards that can fill the places."""
        partial: set[tuple[int, ...]] = {()}
        for value, times in places:
            fits = [face for face in self.with_value[value] if face in faces]
            for _ in range(times):
                longer = set()
                for cards, face in product(partial, fits):
                    self.spend()
                    if cards.count(face) < self.faces[face].copies:
                        longer.add(tuple(sorted((*cards, face))))
                partial = longer
        return partial

    def pools(self, rank: Rank) -> Iterator[set[int]]:
        """The faces that may be used together."""
        faces = self.faces
        if rank.same is None:
            yield set(range(len(faces)))
            return
        same = rank.same
        for value in sorted({v for face in faces for v in face.attributes.get(same, ())}):
            yield {i for i, face in enumerate(faces) if value in face.attributes.get(same, ())}

    def add(self, index: int, rank: Rank) -> None:
        pools = list(self.pools(rank))
        for groups in product(*map(self.shapes, rank.groups)):
            self.spend()
            places = tuple(place for group in groups for place in group)
            needed = Counter(value for value, _ in places if value is not None)
            if any(times > 1 for times in needed.values()):
                continue  # The groups of one combination use different values.
            for pool in pools:
                for cards in sorted(self.fillings(places, pool)):
                    number = places[0][0]
                    if number is None:
                        number = min(min(self.faces[face].attributes[self.by]) for face in cards)
                    self.readings[Reading(index, number, cards)] = None
