"""One class for each thing that a rule can do, and the routines that statements make up."""

from __future__ import annotations

from typing import Literal, TypeAlias

from attrs import define, field, frozen

from ..base.source import Span
from .components import Pieces
from .expressions import CardAttribute, Expr, Goods, Legality, Node, Read, Sentence, Var
from .places import Zone

# Cards


@frozen
class Placing:
    """The words that can end a `move` or a `deal`."""

    under: bool = False
    manner: str | None = None  # openly or quietly
    if_able: bool = False


@frozen(eq=False)
class Move(Node):
    items: tuple[Expr, ...]  # each a card, a combination or a collection; moved one after another
    source: Expr | None  # `from ZONE`. A collection has already been narrowed to what is there.
    target: Expr
    placing: Placing
    is_one_lot: bool  # The items are all names, and so are narrated together.


@frozen(eq=False)
class Deal(Node):
    count: Expr
    source: Expr  # a zone, or part of one
    pick: Literal["top", "random", "named"]  # named: the source is copies of just one card
    target: Expr | Zone  # A declaration stands for `each` of its zones.
    placing: Placing


@frozen(eq=False)
class Shuffle(Node):
    pile: Expr


@frozen(eq=False)
class Gather(Node):
    pass


@frozen(eq=False)
class RevealCards(Node):
    cards: Expr
    audience: Expr | None  # None is everyone, onlookers too.


@frozen(eq=False)
class RevealWhether(Node):
    """Of each zone, how many of its cards pass a test. That is tried on every face in the game."""

    var: Var
    test: Expr
    zones: tuple[Expr, ...]
    audience: Expr | None


@frozen(eq=False)
class RevealAttribute(Node):
    attribute: CardAttribute
    audience: Expr | None


# Counters, markers and flags


@frozen(eq=False)
class Assign(Node):
    target: Read
    value: Expr
    reason: Sentence | None = None


@frozen(eq=False)
class Roll(Node):
    target: Read


@frozen(eq=False)
class RevealValue(Node):
    target: Read
    audience: Expr | None


# Goods and dice


@frozen(eq=False)
class MoveGoods(Node):
    """A place that is None is the box, which has any number of everything."""

    goods: Expr
    source: Goods | None
    target: Goods | None
    if_able: bool
    is_quiet: bool


@frozen(eq=False)
class RollDice(Node):
    """Rolls `again` those of the pool's dice; or empties the pool, and rolls `count` into it."""

    pool: Goods
    count: Expr | None
    again: Expr | None


# Pieces


@frozen(eq=False)
class Put(Node):
    kind: Pieces
    owner: Expr | None
    cells: Expr
    if_able: bool


@frozen(eq=False)
class PutTile(Node):
    tile: Expr
    cell: Expr
    way: Expr
    move: Move  # of the card, afterwards


@frozen(eq=False)
class Slide(Node):
    start: Expr
    goal: Expr


@frozen(eq=False)
class Clear(Node):
    cells: Expr


# Turns and decisions


@frozen(eq=False)
class Choose(Node):
    player: Expr
    actions: tuple[Action, ...]
    may: bool
    if_able: bool
    otherwise: Block  # runs if no move is made
    question: Sentence | None = field(default=None, kw_only=True)  # An `Ask`'s is its action's.


@frozen(eq=False)
class Ask(Choose):
    """A choice that is written where it is made. Its one action is its own, and has a `question`.

    That action's routine holds `body` too, for the analyses, but is never called.
    """

    captures: tuple[Expr, ...]  # the names from round about that its choices and rules use
    body: Block


@frozen(eq=False)
class Poll(Node):
    """One choice, put to several players. They are asked clockwise, with `last` the last.

    Either the first to make a move is the only one, or all choose at once.
    """

    var: Var  # who is being asked
    players: Expr
    last: Expr
    is_at_once: bool
    choice: Choose
    otherwise: Block  # runs if nobody makes a move


@frozen(eq=False)
class TakeTurns(Node):
    player: Var  # whose turn it is, in `until` and `body`
    start: Expr
    until: Expr | None
    once: bool
    body: Block


@frozen(eq=False)
class RepeatRound(Node):
    player: Expr
    until: Expr | None
    body: Block


OrderChange: TypeAlias = Literal[
    "reverse_order", "skip_turn", "play_next", "drop_out", "eliminate", "rejoin"
]


@frozen(eq=False)
class ChangeOrder(Node):
    change: OrderChange
    player: Expr


# Control


@frozen(eq=False)
class Let(Node):
    var: Var
    value: Expr


@frozen(eq=False)
class AsPlayer(Node):
    var: Var
    value: Expr
    body: Block


@frozen(eq=False)
class If(Node):
    test: Expr
    then: Block
    otherwise: Block


@frozen(eq=False)
class RepeatTimes(Node):
    count: Expr
    body: Block


@frozen(eq=False)
class RepeatUntil(Node):
    until: Expr
    body: Block


@frozen(eq=False)
class ForEach(Node):
    var: Var
    items: Expr
    start: Expr | None  # the first seat, if the items are players
    body: Block


@frozen(eq=False)
class Call(Node):
    routine: Routine
    args: tuple[Expr, ...]


@frozen(eq=False)
class Follow(Node):
    player: Expr
    card: Expr


@frozen(eq=False)
class Say(Node):
    sentence: Sentence


@frozen(eq=False)
class Leave(Node):
    what: Literal["stop", "turn", "round"]


Clue: TypeAlias = RevealWhether | RevealAttribute
CardStatement: TypeAlias = Move | Deal | Shuffle | Gather | RevealCards | Clue
ValueStatement: TypeAlias = Assign | Roll | RevealValue
GoodsStatement: TypeAlias = MoveGoods | RollDice
PieceStatement: TypeAlias = Put | PutTile | Slide | Clear
TurnStatement: TypeAlias = Choose | Poll | TakeTurns | RepeatRound | ChangeOrder
ControlStatement: TypeAlias = (
    Let | AsPlayer | If | RepeatTimes | RepeatUntil | ForEach | Call | Follow | Say | Leave
)
Statement: TypeAlias = (
    CardStatement
    | ValueStatement
    | GoodsStatement
    | PieceStatement
    | TurnStatement
    | ControlStatement
)
Block: TypeAlias = tuple[Statement, ...]


# Routines, and what watches them


@frozen(eq=False)
class Trigger(Node):
    """A rule at one of the things that it watches. Its span is its name's, and so identifies it."""

    when: Expr | None
    call: Call


@frozen(eq=False)
class Ranking(Node):
    """`highest points`: the players, of those not eliminated, who tie for it."""

    extreme: Literal["highest", "lowest"]
    player: Var
    key: Expr
    tie_break: Ranking | None = None  # among those who tie


@frozen(eq=False)
class Ending:
    name: str
    span: Span
    extreme: Literal["highest", "lowest"] | None
    is_loss: bool  # It names the losers.


@frozen(eq=False)
class EndingTest(Node):
    """An ending at one of the moments when it is tested."""

    ending: Ending
    when: Expr | None
    who: Expr | Ranking
    sentence: Sentence | None


Hook: TypeAlias = Trigger | EndingTest


@frozen(eq=False)
class Hooks:
    """Each in the order in which they are tried: triggers in file order, and then endings."""

    instead: tuple[Trigger, ...] = ()
    before: tuple[Hook, ...] = ()
    after: tuple[Hook, ...] = ()

    @property
    def all(self) -> tuple[Hook, ...]:
        return *self.instead, *self.before, *self.after


RoutineKind: TypeAlias = Literal["play", "effect", "action", "card", "trigger", "moment", "example"]


@define(eq=False)
class Routine:
    """Statements that are run by name. Its first parameter is `player`.

    An effect is typed once for each different set of argument types that it is called with. A
    moment, such as a turn, has hooks and no statements of its own.
    """

    kind: RoutineKind
    name: str
    span: Span
    params: tuple[Var, ...]
    # Only a card can have more than one: its own text, its kind's, and those of its values.
    bodies: tuple[tuple[Span, Block], ...] = field(default=(), repr=False)
    hooks: Hooks = field(factory=Hooks, repr=False)


@frozen(eq=False)
class Action:
    """Its routine's parameters are the player and the parameters of its legality."""

    name: str
    span: Span
    legality: Legality
    refusals: tuple[Sentence, ...]  # what a refused player reads, for each of its rules
    sentence: Sentence | None
    routine: Routine
    question: Sentence | None = None  # Only an `Ask`'s action has this, and `captures`.
    captures: tuple[Var, ...] = ()

    @property
    def label(self) -> str:
        """What a report calls it. A choice in place goes by its question."""
        if self.question and self.legality.params:
            return "".join(part if isinstance(part, str) else "…" for part in self.question.parts)
        return self.name
