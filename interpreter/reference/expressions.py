"""Every value. Working one out changes nothing, but it can fail."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import assert_never

from attrs import frozen

from ...grammar.model import expressions as e
from ...grammar.model import types as t
from . import actions, board, combinations, counters, goods, groups, maps, tiles
from .counters import from_stored
from .scope import Failure, Scope, Value
from .table import Card

_EVALUATORS: dict[type, Callable[[Scope, Value], Value]] = {}  # remembered, for speed
_OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "mod": operator.mod,
    "highest": max,
    "lowest": min,
    "distance": lambda left, right: abs(left - right),
    "is": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def evaluate(scope: Scope, node: e.Expr) -> Value:
    if type(node) not in _EVALUATORS:
        _EVALUATORS[type(node)] = _evaluator(node)
    return _EVALUATORS[type(node)](scope, node)


def _evaluator(node: e.Expr) -> Callable[[Scope, Value], Value]:
    if isinstance(node, e.NameExpr):
        return _name
    if isinstance(node, e.LogicExpr):
        return _logic
    if isinstance(node, e.PlayerExpr):
        return _player
    if isinstance(node, e.CardExpr):
        return _card
    if isinstance(node, e.CollectionExpr):
        return _collection
    if isinstance(node, e.MapExpr):
        return maps.value
    if isinstance(node, e.TileExpr):
        return tiles.value
    if isinstance(node, e.BoardExpr):
        return board.value
    assert_never(node)


@frozen
class _Argument:
    """What is given to a top-level `let`. It is worked out only where the `let` needs it."""

    node: e.Expr
    scope: Scope


def _name(scope: Scope, node: e.NameExpr) -> Value:
    match node:
        case e.Constant(value):
            return from_stored(node.type, value)
        case e.Fixed(values):
            return list(map(Card, values) if t.kind_of(node.type) == "card" else values)
        case e.Local(var):
            held = scope.names[var]
            return held.scope.value(held.node) if isinstance(held, _Argument) else held
        case e.Use(definition, args):
            inside = scope.with_only(definition.params, [_Argument(arg, scope) for arg in args])
            return inside.value(definition.value)
        case e.Read():
            return from_stored(node.type, counters.find(scope, node).value)
        case e.Goods():
            return goods.held(scope, node)
        case e.ZoneOf(zone):
            return scope.table.zones[zone, counters.owners_of(scope, zone, node)]
        case e.Required(inner):
            thing = scope.value(inner)
            # A number that stands in for a named value cannot be below zero.
            if thing is None or (isinstance(thing, int) and thing < 0):
                raise Failure("nothing-there", node.span)
            return thing
        case e.Conditional(test, then, otherwise):
            return scope.value(then if scope.value(test) else otherwise)
        case _:
            assert_never(node)


def _within_limit(node: e.Expr, number: int) -> int:
    if abs(number) > t.NUMBER_LIMIT:
        raise Failure("out-of-range", node.span)
    return number


def _logic(scope: Scope, node: e.LogicExpr) -> Value:
    match node:
        case e.Arithmetic(op):
            left, right = scope.value(node.left), scope.value(node.right)
            if op in ("/", "mod") and right <= 0:
                raise Failure("out-of-range", node.span)
            return _within_limit(node, _OPERATORS[op](left, right))
        case e.Compare(comparison):
            return _OPERATORS[comparison](scope.value(node.left), scope.value(node.right))
        case e.Not(test):
            return not scope.value(test)
        case e.And():
            return scope.value(node.left) and scope.value(node.right)
        case e.Or():
            return scope.value(node.left) or scope.value(node.right)
        case e.Can(legality, player, args):
            return _has_any(actions.legal_arguments(scope, legality, scope.value(player), args))
        case e.CanPick():
            raise AssertionError("Only simplifying makes this, and the reference does none.")
        case _:
            assert_never(node)


def _player(scope: Scope, node: e.PlayerExpr) -> Value:
    table = scope.table
    match node:
        case e.Round():
            return table.round
        case e.TurnPlayer():
            return table.order.turn_player
        case e.ActivePlayers():
            return sorted(table.order.still_in)
        case e.NextPlayer(player, step):
            return table.order.next_to(scope.value(player), step)
        case e.Seat(number):
            return (scope.value(number) - 1) % table.rules.seats
        case e.SeatNumber(player):
            return scope.value(player) + 1
        case e.Relative(relation, player):
            return _relative(table.rules.teams, relation, scope.value(player))
        case _:
            assert_never(node)


def _relative(teams: Sequence[int], relation: e.Relation, player: int) -> Value:
    """The checker has made sure that there is just one `opponent` or `partner`."""
    seats = range(len(teams))
    team = [seat for seat in seats if teams[seat] == teams[player]]
    match relation:
        case "team":
            return team
        case "others":
            return [seat for seat in seats if seat != player]
        case "partner":
            return next(seat for seat in team if seat != player)
        case "opponent":
            return next(seat for seat in seats if seat not in team)
        case "left_player":
            return (player + 1) % len(seats)
        case "right_player":
            return (player - 1) % len(seats)
        case _:
            assert_never(relation)


def _card(scope: Scope, node: e.CardExpr) -> Value:
    table = scope.table
    match node:
        case e.CardAttribute(column, card):
            stored = table.rules.faces[scope.value(card).face].attributes.get(column, ())
            values = [from_stored(node.type, each) for each in sorted(stored)]
            return values if t.is_collection(node.type) else next(iter(values), _blank(node))
        case e.OwnCards(faces, player):
            seat = scope.value(player)
            return [Card(face) for face in faces if table.rules.faces[face].owner == seat]
        case e.CardAt():
            pile, depth = scope.value(node.pile), scope.value(node.depth)
            if not 1 <= depth <= len(pile.faces):
                return None
            return table.pick_out(pile.faces[-depth], pile, position=len(pile.faces) - depth)
        case e.Melds(zone):
            meld = t.thing_of(node.type)
            assert isinstance(meld, t.Meld)
            return combinations.melds_in(scope, meld.combination, scope.value(zone))
        case e.MeldAttribute(name):
            reading = scope.value(node.meld).reading
            facts = {"rank": reading.rank, "number": reading.number, "size": len(reading.faces)}
            return facts[name]
        case e.CardsOf():
            return scope.value(node.meld).cards
        case e.Extended():
            return from_stored(node.type, combinations.extended(scope, node))
        case _:
            assert_never(node)


def _blank(node: e.Expr) -> Value:
    """What stands for nothing. A number is never `none`, so for numbers it is 0."""
    if t.is_collection(node.type):
        return []
    return None if isinstance(node.type, t.Optional) else 0


def _collection(scope: Scope, node: e.CollectionExpr) -> Value:
    """`any` and `first` test no item after the first that they find. The rest test them all."""
    match node:
        case e.Listing(parts):
            return _joined(node, [(scope, part) for part in parts])
        case e.Mapped(var, items, each):
            return _joined(node, [(scope.naming(var, x), each) for x in scope.items(items)])
        case e.Groups():
            return groups.numbers(scope, node)
        case e.Copies(times, thing):
            return goods.copies(node, scope.value(thing), scope.value(times))
        case e.Without(items, taken):
            left = list(scope.items(items))
            for item in scope.items(taken):
                if item in left:
                    left.remove(item)
            return left
        case e.Range(low, high):
            return range(scope.value(low), scope.value(high) + 1)
        case e.Among(things, items):
            wanted = cache(lambda: set(scope.items(things)))  # With no items, it is never needed.
            return (item for item in scope.items(items) if item in wanted())
        case e.Filter(var, items, test):
            return (item for item in scope.items(items) if scope.naming(var, item).value(test))
        case e.Best(var, items, key, extreme):
            pick, them = max if extreme == "highest" else min, scope.items(items)
            return pick(them, key=lambda x: scope.naming(var, x).value(key), default=_blank(node))
        case e.Summary(var, items, each, how):
            numbers = [scope.naming(var, item).value(each) for item in scope.items(items)]
            if how == "total":
                return _within_limit(node, sum(numbers))
            return (max if how == "highest" else min)(numbers, default=0)
        case e.Count(items):
            return _within_limit(node, len(scope.all_items(items)))
        case e.HasAny(items):
            return _has_any(scope.items(items))
        case e.First(items):
            return next(scope.items(items), _blank(node))
        case e.Member(thing, items):
            sought, among = scope.value(thing), scope.all_items(items)
            return sought is not None and sought in among
        case _:
            assert_never(node)


def _has_any(items: Iterator[Value]) -> bool:
    return any(True for _ in items)


def _joined(node: e.Expr, parts: Sequence[tuple[Scope, e.Expr]]) -> list[Value]:
    """Numbers, cards and goods keep their repeats. Equal cards stay in their order."""
    items: list[Value] = []
    for scope, part in parts:
        things = scope.value(part)
        items += scope.items_of(things if t.is_collection(part.type) else [things])
    items = [item for item in items if item is not None]
    return sorted(set(items) if isinstance(node.type, t.SetOf) else items)
