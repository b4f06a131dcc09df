"""What a value can be. Types nest: the lines of a board are a `SetOf(SetOf(Cell(board)))`."""

from __future__ import annotations

from typing import TypeAlias, assert_never

from attrs import frozen

from .components import Board, Combination, Values
from .places import Zone

# Any two numbers in range can be multiplied without overflowing 64 bits.
NUMBER_LIMIT = 1_000_000_000
GROUPED_LIMIT = 100  # things whose subsets or leftovers are gone through
COPIES_LIMIT = 10_000  # of one good, in a collection


@frozen
class Number:
    pass


@frozen
class Flag:
    pass


@frozen
class Player:
    pass


@frozen
class Cell:
    board: Board


@frozen
class Named:
    values: Values
    is_loose: bool = False  # It may be any number: `if late then 0 else rank of card`.


@frozen
class Card:
    # The zones that it may have been picked out of. A card that is only named was in none.
    found_in: frozenset[Zone] = frozenset()


@frozen
class Meld:
    """Some cards, read as a combination."""

    combination: Combination
    found_in: frozenset[Zone] = frozenset()


@frozen
class Nothing:
    """The word `none`, until something says what it is none of."""


@frozen
class Optional:
    item: Type


@frozen
class SetOf:
    """Things that are either among them or not: players, cells, words, or kinds of card."""

    item: Type


@frozen
class ListOf:
    """Things that may repeat: numbers, cards and goods."""

    item: Type


@frozen
class WholeZone:
    """A zone itself. As a collection, it is whatever the zone holds just then."""

    zone: Zone


@frozen
class PartOf:
    """Cards that were all picked out of one zone."""

    zone: Zone


Thing: TypeAlias = Number | Flag | Player | Cell | Named | Card | Meld | Nothing
Collection: TypeAlias = SetOf | ListOf | WholeZone | PartOf
Type: TypeAlias = Thing | Optional | Collection

NUMBER = Number()
FLAG = Flag()
PLAYER = Player()
CARD = Card()
PLAYERS = SetOf(PLAYER)
CARDS = SetOf(CARD)


def is_collection(type_: Type) -> bool:
    return isinstance(type_, Collection)


def item_of(type_: Type) -> Type:
    """What a collection holds, or what an optional value is when it is something."""
    if isinstance(type_, WholeZone | PartOf):
        return Card(frozenset({type_.zone}))
    return type_.item if isinstance(type_, SetOf | ListOf | Optional) else type_


def thing_of(type_: Type) -> Thing:
    """The sort of thing that is at the bottom of a type."""
    while not isinstance(type_, Thing):
        type_ = item_of(type_)
    return type_


def found_in(type_: Type) -> frozenset[Zone]:
    """The zones that a value's cards may have been picked out of."""
    thing = thing_of(type_)
    return thing.found_in if isinstance(thing, Card | Meld) else frozenset()


def is_numeric(type_: Type) -> bool:
    return isinstance(thing_of(type_), Number | Named)


def is_any_number(type_: Type) -> bool:
    """Whether it is one number, and need not be among any list of values."""
    return type_ == NUMBER or (isinstance(type_, Named) and type_.is_loose)


def kind_of(type_: Type) -> str:
    """The everyday word for a value, or for each of several."""
    match type_:
        case Number() | Flag() | Player() | Cell() | Card():
            return type(type_).__name__.lower()
        case Named():
            return "name"
        case Meld():
            return "combination"
        case Nothing():
            return "none"
        case SetOf(SetOf()):
            return "line"
        case Optional() | SetOf() | ListOf() | WholeZone() | PartOf():
            return kind_of(item_of(type_))
        case _:
            assert_never(type_)
