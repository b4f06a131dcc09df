"""Picking several things, as in `spent: 1 to 3 from hand`.

It is one move, made a thing at a time and in any order. A thing is offered only if the move can
still be finished with it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from ...grammar.model import expressions as e
from .scope import Scope, Value


class Pick:
    """What there is to pick from just now. A *way* says how many of each thing are taken."""

    def __init__(self, scope: Scope, param: e.Parameter, tests: Sequence[e.Expr]) -> None:
        assert param.amount is not None
        self._scope, self._var, self._tests = scope, param.var, tests
        self._copies: dict[Value, list[Value]] = {}
        for item in scope.items(param.choices):
            if item not in self._copies or not param.amount.is_different:
                self._copies.setdefault(item, []).append(item)
        self._fewest: int = scope.value(param.amount.low)
        self._most: int = max(0, scope.value(param.amount.high))

    def things(self, way: Counter[Value]) -> list[Value]:
        """Of equal things, the first are taken."""
        return [item for thing, copies in self._copies.items() for item in copies[: way[thing]]]

    def is_legal(self, way: Counter[Value]) -> bool:
        named = self._scope.naming(self._var, self.things(way))
        return self._fewest <= way.total() <= self._most and all(map(named.value, self._tests))

    def can_finish(self) -> bool:
        if not self._tests:
            return self._fewest <= min(self._most, sum(map(len, self._copies.values())))
        return any(map(self.is_legal, self._ways(Counter(), list(self._copies))))

    def next_things(self, so_far: Counter[Value]) -> list[Value]:
        """What may be picked next. Ways are tried only until each thing has been in a legal one."""
        spare = [thing for thing, copies in self._copies.items() if so_far[thing] < len(copies)]
        if so_far.total() >= self._most:
            return []
        if not self._tests:
            return spare if self.can_finish() else []
        found: set[Value] = set()
        for way in filter(self.is_legal, self._ways(so_far, spare)):
            found.update(way - so_far)
            if len(found) == len(spare):
                break
        return [thing for thing in spare if thing in found]

    def _ways(self, way: Counter[Value], things: Sequence[Value]) -> Iterator[Counter[Value]]:
        """Every way of adding some of these things to a way, without taking too many."""
        self._scope.effort.step()
        yield way
        for index, thing in enumerate(things):
            larger = way.copy()
            while larger[thing] < len(self._copies[thing]) and larger.total() < self._most:
                larger = larger + Counter([thing])
                yield from self._ways(larger, things[:index])
