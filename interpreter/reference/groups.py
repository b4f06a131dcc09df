"""The groups that some things can be put into: `subsets` and `leftovers`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations as subsets

from ...grammar.model import expressions as e
from ...grammar.model import types as t
from . import combinations
from .scope import Failure, Scope, Value
from .table import Card


def numbers(scope: Scope, node: e.Groups) -> list[int]:
    items = scope.all_items(node.items)
    if len(items) > t.GROUPED_LIMIT:
        raise Failure("out-of-range", node.span)
    groups: Iterator[Sequence[Value]]
    if node.combination is None:  # Equal things count as different ones.
        groups = (group for size in range(len(items) + 1) for group in subsets(items, size))
    else:
        faces = [card.face for card in items]
        melds = [Counter(x.faces) for x in combinations.readings(scope, node.combination, faces)]
        groups = _leftovers(Counter(faces), melds)
    found: list[int] = []
    for group in groups:
        scope.effort.step()
        found += scope.naming(node.var, list(group)).items(node.each)
    return found


def _leftovers(hand: Counter[int], melds: Sequence[Counter[int]]) -> Iterator[list[Card]]:
    """After each different choice of melds that share no card, including none at all."""
    yield [Card(face) for face in sorted(hand.elements())]
    for index, meld in enumerate(melds):
        if meld <= hand:
            yield from _leftovers(hand - meld, melds[index:])
