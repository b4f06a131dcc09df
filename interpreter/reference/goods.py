"""Goods and dice.

A counter for each of some values is also a collection, which holds each value that many times. Dice
are goods too, with a counter for each face.
"""

from __future__ import annotations

from collections import Counter as Tally

from ...grammar.model import expressions as e
from ...grammar.model import statements as s
from ...grammar.model import types as t
from .counters import owners_of
from .scope import Failure, Scope
from .table import Counter


def _counters(scope: Scope, node: e.Goods) -> dict[int, Counter]:
    """By good."""
    owners, goods = owners_of(scope, node.variable, node), node.variable.axes[-1].owners
    return {good: scope.table.counters[node.variable, (*owners, good)] for good in goods}


def copies(node: e.Expr, good: int, times: int) -> list[int]:
    if times > t.COPIES_LIMIT:
        raise Failure("out-of-range", node.span)
    return [good] * times


def held(scope: Scope, node: e.Goods) -> list[int]:
    counters = _counters(scope, node).items()
    return [each for good, counter in counters for each in copies(node, good, counter.value)]


def _tally(scope: Scope, goods: e.Expr, place: e.Goods) -> Tally[int]:
    found = Tally(scope.items(goods))
    if not found.keys() <= set(place.variable.axes[-1].owners):
        raise Failure("nothing-there", goods.span)
    return found


def _take(node: e.Node, counters: dict[int, Counter], goods: Tally[int]) -> None:
    if any(counters[good].value < number for good, number in goods.items()):
        raise Failure("too-few", node.span)
    _add(node, counters, {good: -number for good, number in goods.items()})


def _add(node: e.Node, counters: dict[int, Counter], changes: dict[int, int]) -> None:
    for good, change in changes.items():
        counters[good].value += change
        if counters[good].value not in counters[good].declared.allowed:
            raise Failure("out-of-range", node.span)


def _name(counters: dict[int, Counter]) -> Counter:
    """A notice names some goods' counters by the first."""
    return next(iter(counters.values()))


def move(scope: Scope, node: s.MoveGoods) -> None:
    """The box has any number of everything, and room for it."""
    place = node.source or node.target
    assert place is not None
    goods = _tally(scope, node.goods, place)
    source, target = (end and _counters(scope, end) for end in (node.source, node.target))
    if source:
        if node.if_able:
            goods &= Tally({good: counter.value for good, counter in source.items()})
        _take(node, source, goods)
    if target:
        _add(node, target, goods)
    if goods:
        to, out_of = ([_name(end)] if end else [] for end in (target, source))
        scope.table.tell("goods", *to, list(goods.elements()), *out_of)


def roll(scope: Scope, node: s.RollDice) -> None:
    dice, pool = node.pool.variable.dice, _counters(scope, node.pool)
    assert dice is not None
    if node.again:
        picked_up = _tally(scope, node.again, node.pool)
        count = picked_up.total()
    else:
        picked_up = Tally({face: counter.value for face, counter in pool.items()})
        count = scope.value(node.count) if node.count else 0
        if not 0 <= count <= dice.count:
            raise Failure("out-of-range", node.span)
    _take(node, pool, picked_up)
    die = scope.table.counters[dice.die, ()]
    faces = [scope.chance.roll(die, dice.die.allowed) for _ in range(count)]
    _add(node, pool, Tally(faces))
    if faces:
        scope.table.tell("dice", _name(pool), faces)
