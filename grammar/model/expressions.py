"""One class for each kind of value that a rule can work out. Nodes are equal only to themselves."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from attrs import field, frozen

from ..base.source import Span
from .components import Board, Combination, Pieces
from .places import Place, Zone
from .types import FLAG, NUMBER, PLAYER, PLAYERS, Optional, Type


@frozen(eq=False)
class Node:
    span: Span = field(kw_only=True, repr=False)
    # What the analyses have already worked out about this node.
    notes: dict[object, Any] = field(init=False, factory=dict, repr=False)


@frozen(eq=False)
class Value(Node):
    type: Type = field(kw_only=True)


@frozen(eq=False)
class Condition(Value):
    type: Type = field(kw_only=True, default=FLAG)


@frozen(eq=False)
class Quantity(Value):
    type: Type = field(kw_only=True, default=NUMBER)


# What expressions refer to


@frozen(eq=False)
class Var:
    """A name within a rule: a parameter, an item of a collection, a `let` statement, `player`."""

    name: str
    type: Type
    source: Expr | None = field(default=None, repr=False)  # what it is set from, or picked out of


@frozen(eq=False)
class Variable(Place):
    """A counter, marker or flag."""

    type: Type
    initial: int | None
    allowed: range | tuple[int, ...]  # A marker may also be on nothing, or on any combination.
    is_listed: bool
    dice: Dice | None = None


@frozen(eq=False)
class Dice:
    """Dice are goods: a counter for each face, of how many show it."""

    count: int
    die: Variable  # This is what chance decides, and what a record names. It never changes.


@frozen(eq=False)
class Definition:
    """A `let` at the top level, typed for one way of using it."""

    name: str
    params: tuple[Var, ...]
    value: Expr


@frozen(eq=False)
class Sentence(Node):
    parts: tuple[str | Expr, ...]

    @property
    def gaps(self) -> list[Expr]:
        return [part for part in self.parts if not isinstance(part, str)]


@frozen(eq=False)
class Amount:
    """How many things a pick takes."""

    low: Expr
    high: Expr
    is_different: bool  # whether no two may be equal


@frozen(eq=False)
class Parameter:
    """With an `amount` it is a *pick*: `var` is several of the choices. Only the last can be."""

    var: Var
    choices: Expr
    amount: Amount | None = None

    @property
    def values(self) -> list[Expr]:
        """All that is worked out in order to offer it."""
        return [self.choices, *([self.amount.low, self.amount.high] if self.amount else [])]


@frozen(eq=False)
class Rule:
    name: str
    span: Span
    test: Expr


@frozen(eq=False)
class Legality:
    """What makes a move of one action legal. The rules of its combination come first."""

    player: Var
    params: tuple[Parameter, ...]
    rules: tuple[Rule, ...]

    @property
    def pick(self) -> Parameter | None:
        return self.params[-1] if self.params and self.params[-1].amount else None

    @property
    def singles(self) -> tuple[Parameter, ...]:
        """The parameters that are one thing each."""
        return self.params[:-1] if self.pick else self.params


# Names


@frozen(eq=False)
class Constant(Value):
    """A number, an option, or a thing that is named outright."""

    value: int | None


@frozen(eq=False)
class Fixed(Value):
    """Things that are known before play: `players`, the board, a kind of card, a list of values."""

    items: tuple[int, ...]  # in order


@frozen(eq=False)
class Local(Value):
    var: Var


@frozen(eq=False)
class Use(Value):
    """A top-level `let`. An argument is worked out only where the definition comes to need it."""

    definition: Definition
    args: tuple[Expr, ...]


@frozen(eq=False)
class Read(Value):
    variable: Variable
    owners: tuple[Expr, ...]  # one for each axis


@frozen(eq=False)
class Goods(Value):
    """Counters for a list of values, as a collection: each value as many times as its counter."""

    variable: Variable
    owners: tuple[Expr, ...]  # for every axis but the last


@frozen(eq=False)
class ZoneOf(Value):
    zone: Zone
    owners: tuple[Expr, ...]


@frozen(eq=False)
class Required(Value):
    """A value that may be `none`, in a place that needs something."""

    value: Expr
    complaint: str


@frozen(eq=False)
class Conditional(Value):
    test: Expr
    then: Expr
    otherwise: Expr


# Numbers and conditions

Operator: TypeAlias = Literal["+", "-", "*", "/", "mod", "highest", "lowest", "distance"]


@frozen(eq=False)
class Arithmetic(Quantity):
    op: Operator
    left: Expr
    right: Expr


@frozen(eq=False)
class Compare(Condition):
    op: Literal["is", "<", "<=", ">", ">="]
    left: Expr
    right: Expr


@frozen(eq=False)
class Not(Condition):
    test: Expr


@frozen(eq=False)
class And(Condition):
    left: Expr
    right: Expr


@frozen(eq=False)
class Or(Condition):
    left: Expr
    right: Expr


@frozen(eq=False)
class Can(Condition):
    legality: Legality
    player: Expr
    args: tuple[Expr, ...]  # what its first parameters are to be


# Players and turns


@frozen(eq=False)
class Round(Quantity):
    pass


@frozen(eq=False)
class TurnPlayer(Value):
    type: Type = field(kw_only=True, default=PLAYER)


@frozen(eq=False)
class ActivePlayers(Value):
    type: Type = field(kw_only=True, default=PLAYERS)


@frozen(eq=False)
class NextPlayer(Value):
    player: Expr
    step: Literal[1, -1]  # -1 for the previous one
    type: Type = field(kw_only=True, default=Optional(PLAYER))


@frozen(eq=False)
class Seat(Value):
    number: Expr
    type: Type = field(kw_only=True, default=PLAYER)


Relation: TypeAlias = Literal[
    "opponent", "partner", "others", "team", "left_player", "right_player"
]


@frozen(eq=False)
class Relative(Value):
    relation: Relation
    player: Expr


@frozen(eq=False)
class SeatNumber(Quantity):
    player: Expr


# Cards


@frozen(eq=False)
class CardAttribute(Value):
    column: str
    card: Expr


@frozen(eq=False)
class OwnCards(Value):
    """Of some faces that are `per player`, one player's."""

    faces: tuple[int, ...]
    player: Expr


@frozen(eq=False)
class CardAt(Value):
    pile: Expr
    depth: Expr  # 1 is the top


@frozen(eq=False)
class Melds(Value):
    """Every way that the cards of a zone make a combination."""

    zone: Expr


@frozen(eq=False)
class MeldAttribute(Value):
    name: Literal["rank", "number", "size"]
    meld: Expr


@frozen(eq=False)
class CardsOf(Value):
    meld: Expr


@frozen(eq=False)
class Extended(Value):
    """A combination with one more card, which counts as `value` if that is given; or none."""

    combination: Combination
    meld: Expr
    card: Expr
    value: Expr | None


# Collections


@frozen(eq=False)
class Listing(Value):
    items: tuple[Expr, ...]  # things, or collections to be joined


@frozen(eq=False)
class Range(Value):
    low: Expr
    high: Expr


@frozen(eq=False)
class Copies(Value):
    """`2 of wood`. Below zero there are none."""

    times: Expr
    thing: Expr


@frozen(eq=False)
class Without(Value):
    """Each item of `taken` takes out the first equal one that is left."""

    items: Expr
    taken: Expr


@frozen(eq=False)
class Among(Value):
    """`Love in hand`: those of the items that are among some things."""

    things: Expr
    items: Expr


@frozen(eq=False)
class Binding(Value):
    """Works something out for each item of a collection, which it calls `var`."""

    var: Var
    items: Expr
    each: Expr


@frozen(eq=False)
class Filter(Binding):
    """The items for which `each` holds."""


@frozen(eq=False)
class Mapped(Binding):
    """A list of what `each` is for every item."""


@frozen(eq=False)
class Groups(Binding):
    """The numbers that `each` lists for every group of the items, in no special order.

    A group is any subset; or with a `combination`, what is left after laying down any of those.
    """

    combination: Combination | None


@frozen(eq=False)
class Best(Binding):
    """The first item for which `each` is highest, or lowest."""

    extreme: Literal["highest", "lowest"]


@frozen(eq=False)
class Summary(Binding):
    how: Literal["total", "highest", "lowest"]


@frozen(eq=False)
class CanPick(Binding):
    """Whether `each` holds for some way of picking several of the items. `can` comes to this."""

    low: Expr
    high: Expr
    is_different: bool


@frozen(eq=False)
class Count(Quantity):
    items: Expr


@frozen(eq=False)
class HasAny(Condition):
    items: Expr


@frozen(eq=False)
class First(Value):
    items: Expr


@frozen(eq=False)
class Member(Condition):
    thing: Expr
    items: Expr


# Maps. A link is a card whose `from` and `to` are places.


@frozen(eq=False)
class Linked(Value):
    """The places that some links lead to from one, which is among them."""

    place: Expr
    links: Expr


@frozen(eq=False)
class LongestPath(Binding):
    """The most that `each` adds up to along links that follow on, with none used twice."""


# Tiles


@frozen(eq=False)
class OpenSpots(Value):
    """The empty cells that share a side with a tile; or the middle one, if none has been laid."""


@frozen(eq=False)
class Fits(Condition):
    tile: Expr
    cell: Expr
    way: Expr


@frozen(eq=False)
class Region(Value):
    """A feature, and all that are joined to it across the edges of tiles."""

    feature: Expr


@frozen(eq=False)
class LooseEnds(Quantity):
    """How many of a feature's ports face no tile."""

    feature: Expr


# The board


@frozen(eq=False)
class CellsHolding(Value):
    """The cells that hold these kinds of piece: one player's, or with no `owner` anybody's."""

    kinds: tuple[Pieces, ...]
    owner: Expr | None


@frozen(eq=False)
class Supply(Quantity):
    kind: Pieces
    placed: Expr


@frozen(eq=False)
class IsEmpty(Condition):
    cell: Expr


@frozen(eq=False)
class OwnerOf(Value):
    cell: Expr
    type: Type = field(kw_only=True, default=Optional(PLAYER))


@frozen(eq=False)
class Coordinate(Quantity):
    name: Literal["column", "row"]
    board: Board
    cell: Expr


@frozen(eq=False)
class CellAt(Value):
    board: Board
    column: Expr
    row: Expr


@frozen(eq=False)
class Neighbours(Value):
    board: Board
    cells: Expr


@frozen(eq=False)
class Step(Value):
    board: Board
    cells: Expr
    direction: Expr


@frozen(eq=False)
class Reach(Value):
    board: Board
    start: Expr
    through: Expr
    direction: Expr | None


@frozen(eq=False)
class HasLine(Condition):
    board: Board
    length: int
    cells: Expr


@frozen(eq=False)
class Lines(Value):
    board: Board
    length: int


NameExpr: TypeAlias = (
    Constant | Fixed | Local | Use | Read | Goods | ZoneOf | Required | Conditional
)
LogicExpr: TypeAlias = Arithmetic | Compare | Not | And | Or | Can | CanPick
PlayerExpr: TypeAlias = (
    Round | TurnPlayer | ActivePlayers | NextPlayer | Seat | Relative | SeatNumber
)
CardExpr: TypeAlias = CardAttribute | OwnCards | CardAt | Melds | MeldAttribute | CardsOf | Extended
CollectionExpr: TypeAlias = (
    Listing
    | Range
    | Copies
    | Without
    | Mapped
    | Groups
    | Among
    | Filter
    | Best
    | Summary
    | Count
    | HasAny
    | First
    | Member
)
MapExpr: TypeAlias = Linked | LongestPath
TileExpr: TypeAlias = OpenSpots | Fits | Region | LooseEnds
BoardExpr: TypeAlias = (
    CellsHolding
    | Supply
    | IsEmpty
    | OwnerOf
    | Coordinate
    | CellAt
    | Neighbours
    | Step
    | Reach
    | HasLine
    | Lines
)
Expr: TypeAlias = (
    NameExpr | LogicExpr | PlayerExpr | CardExpr | CollectionExpr | MapExpr | TileExpr | BoardExpr
)
