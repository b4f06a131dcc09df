"""Maps. A link is a card with a place at each end, and any other card leads nowhere."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...grammar.model import expressions as e
from ...grammar.model import types as t
from .scope import Failure, Scope, Value
from .table import Card


class _Link(NamedTuple):
    ends: frozenset[int]
    length: int


def _ends(scope: Scope, card: Card) -> frozenset[int]:
    attributes = scope.table.rules.faces[card.face].attributes
    return frozenset((*attributes.get("from", ()), *attributes.get("to", ())))


def value(scope: Scope, node: e.MapExpr) -> Value:
    if isinstance(node, e.Linked):
        reached = {scope.value(node.place)}
        links = [_ends(scope, x) for x in scope.items(node.links)]
        while onward := [ends for ends in links if ends & reached and not ends <= reached]:
            reached = reached.union(*onward)
        return sorted(reached)
    measured = [
        _Link(_ends(scope, card), scope.naming(node.var, card).value(node.each))
        for card in scope.items(node.items)
    ]
    starts = {place for link in measured for place in link.ends}
    longest = max((_longest_from(scope, place, measured) for place in starts), default=0)
    if longest > t.NUMBER_LIMIT:
        raise Failure("out-of-range", node.span)
    return longest


def _longest_from(scope: Scope, place: int, links: Sequence[_Link]) -> int:
    scope.effort.step()
    lengths = [0]
    for index, link in enumerate(links):
        if place in link.ends:
            (far_end,) = link.ends - {place} or {place}
            rest = [*links[:index], *links[index + 1 :]]
            lengths.append(link.length + _longest_from(scope, far_end, rest))
    return max(lengths)
