"""Listing, once, every way that a game's cards can make each declared combination."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import product

from attrs import define, evolve, field

from ..base.diagnostics import mistake
from ..model.rules import Combination, Reading
from ..model.terms import NUMBER, Op
from ..syntax import nodes as s
from . import coercion, expressions, making, settings
from .context import Context, Entry, Scope

# Every reading has a move's code, and a row in each engine's tables.
READING_LIMIT = 30_000
TABLE_LIMIT = 2_000_000  # readings times faces
WORK_LIMIT = 500_000  # handfuls tried, for all of a game's combinations
GROUP_LIMIT = 30  # cards in one group

Places = tuple[tuple[int | None, int], ...]  # each value needed (None for any), and how many times


def declare_ranks(c: Context, node: s.Combination) -> None:
    c.declare(Entry("combination", node.name, node))
    for index, rank in enumerate(node.ranks, 1):
        settings.add_value(c, f"rank:{node.name.text}", rank.name, index)


def _attribute(c: Context, name: s.Name) -> str:
    if name.text.lower() not in c.attributes:
        raise c.unknown(name, "column of cards", list(c.attributes))
    return name.text.lower()


@define
class _Lister:
    c: Context
    node: s.Combination
    by: str
    readings: dict[Reading, None] = field(factory=dict)
    with_value: dict[int | None, list[int]] = field(init=False)  # None stands for any value

    def __attrs_post_init__(self) -> None:
        self.with_value = {None: []}
        for index, face in enumerate(self.c.faces):
            own = face.attributes.get(self.by, ())
            for value in (None, *own) if own else ():
                self.with_value.setdefault(value, []).append(index)

    def sizes(self, group: s.Group) -> tuple[int, ...]:
        term = expressions.check(self.c, group.size, Scope())
        if term.op is Op.RANGE:
            low, high = (coercion.fixed(end, 1, GROUP_LIMIT) for end in term.args)
        else:
            low = high = coercion.fixed(term, 1, GROUP_LIMIT)
        return tuple(range(low, (GROUP_LIMIT if group.or_more else high) + 1))

    def shapes(self, group: s.Group) -> list[Places]:
        values = sorted(value for value in self.with_value if value is not None)
        if group.shape == "cards":
            return [((None, size),) for size in self.sizes(group)]
        if group.shape == "alike":
            return [
                ((value, size),)
                for size in self.sizes(group)
                for value in values
                if size <= sum(self.c.faces[face].copies for face in self.with_value[value])
            ]
        return [
            tuple((low + i, 1) for i in range(size))
            for size in self.sizes(group)
            for low in values
            if all(low + i in self.with_value for i in range(size))
        ]

    def spend(self) -> None:
        self.c.combinations_tried += 1
        most = min(READING_LIMIT, TABLE_LIMIT // max(1, len(self.c.faces)))
        if self.c.combinations_tried > WORK_LIMIT or len(self.readings) > most:
            raise mistake(
                "too-large",
                self.node.name.span,
                f"`{self.node.name.text}` can be made in too many ways: the limit is {most:,}.",
                "Allow fewer sizes, or let players pick the cards one at a time.",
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
                    if cards.count(face) < self.c.faces[face].copies:
                        longer.add(tuple(sorted((*cards, face))))
                partial = longer
        return partial

    def pools(self, rank: s.Rank) -> Iterator[set[int]]:
        """The faces that may be used together."""
        faces = self.c.faces
        if rank.same is None:
            yield set(range(len(faces)))
            return
        same = _attribute(self.c, rank.same)
        for value in sorted({v for face in faces for v in face.attributes.get(same, ())}):
            yield {i for i, face in enumerate(faces) if value in face.attributes.get(same, ())}

    def add(self, index: int, rank: s.Rank) -> None:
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
                        number = min(min(self.c.faces[face].attributes[self.by]) for face in cards)
                    self.readings[Reading(index, number, cards)] = None


def list_combination(c: Context, node: s.Combination) -> None:
    lister = _Lister(c, node, _attribute(c, node.by))
    type_ = evolve(making.item_type(c.attributes[lister.by]), optional=False)
    if type_.kind not in (NUMBER.kind, "name"):
        raise mistake("wrong-type", node.by.span, f"`{node.by.text}` is not a number or a word.")
    for index, rank in enumerate(node.ranks, 1):
        lister.add(index, rank)
    lister.spend()
    readings = (
        Reading(1, next(iter(lister.readings), Reading(1, 0, ())).number, ()),
        *lister.readings,
    )
    c.combinations[node.name.text] = Combination(
        node.name.text, lister.by, type_, node.ranks, readings
    )
