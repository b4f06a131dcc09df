"""Expressions that only look one thing up in a table that is fixed before play."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias, assert_never

from . import expressions as e
from . import types as t
from .rules import Components

Lookup: TypeAlias = e.CardAttribute | e.OwnCards | e.Relative | e.SeatNumber | e.Coordinate
Entry: TypeAlias = int | tuple[int, ...] | None


def lookup_of(parts: Components, node: Lookup) -> tuple[e.Expr, Callable[[int], Entry]]:
    """What is looked up, and the function that gives its entry."""
    match node:
        case e.CardAttribute(column, card):
            return card, lambda face: _attribute(parts.faces[face].attributes.get(column, ()), node)
        case e.OwnCards(faces, player):
            return player, lambda seat: tuple(f for f in faces if parts.faces[f].owner == seat)
        case e.Relative(relation, player):
            if t.is_collection(node.type):
                return player, lambda seat: relatives(parts, relation, seat)
            return player, lambda seat: relatives(parts, relation, seat)[0]
        case e.SeatNumber(player):
            return player, lambda seat: seat + 1
        case e.Coordinate(name, board, cell):
            return cell, lambda at: board.coordinates(at)[name == "row"]
        case _:
            assert_never(node)


def _attribute(values: tuple[int, ...], node: e.CardAttribute) -> Entry:
    if t.is_collection(node.type):
        return values
    return values[0] if values else None if isinstance(node.type, t.Optional) else 0


def relatives(parts: Components, relation: e.Relation, seat: int) -> tuple[int, ...]:
    teams, seats = parts.teams, range(parts.seats)
    if relation in ("left_player", "right_player"):
        return ((seat + (1 if relation == "left_player" else -1)) % parts.seats,)
    if relation == "opponent":
        return tuple(other for other in seats if teams[other] != teams[seat])
    among = seats if relation == "others" else [o for o in seats if teams[o] == teams[seat]]
    return tuple(other for other in among if other != seat or relation == "team")


def how_many(parts: Components, thing: t.Type) -> int:
    """The things of a sort are numbered from 0 to one less than this."""
    match thing:
        case t.Player():
            return parts.seats
        case t.Card():
            return len(parts.faces)
        case t.Cell(board):
            return board.columns * board.rows
        case t.Named(values):
            return max(values.labels, default=0) + 1
    raise AssertionError(f"There is no end to {thing}.")
