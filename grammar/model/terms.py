"""The typed tree that the checker makes of expressions and statements.

Every name is resolved, every `let` and option is written out, and what is constant is folded. A
thing is an integer: a seat, a cell, a card's face, a named value, a combination's reading. `none`
is -1.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from attrs import field, frozen

from ..base.source import Span

if TYPE_CHECKING:
    from .rules import Variable, Zone

# Any two numbers in range can be multiplied without overflowing 64 bits.
NUMBER_LIMIT = 1_000_000_000

Kind: TypeAlias = Literal[
    "number", "flag", "player", "cell", "card", "name", "combination", "line", "none", "statement"
]


@frozen
class Type:
    kind: Kind
    names: str = ""  # which named values, or which combination
    many: bool = False
    optional: bool = False  # it may be `none`
    zone: Zone | None = None  # where these cards are
    whole: bool = False  # they are all of that zone


NUMBER = Type("number")
FLAG = Type("flag")
PLAYER = Type("player")
CELL = Type("cell")
CARD = Type("card")
PLAYERS = Type("player", many=True)
CELLS = Type("cell", many=True)
CARDS = Type("card", many=True)
STATEMENT = Type("statement")


class Op(Enum):
    """Each operation, with `data` and then [args]."""

    CONST = auto()  # an integer, or a sorted tuple of them
    VAR = auto()  # Var
    VALUE = auto()  # Variable [index]
    ZONE = auto()  # Zone [index]
    REGISTER = auto()  # round, turn, to_move, in (players who take turns) or alive
    TABLE = auto()  # a tuple of integers or of tuples [index]
    SURE = auto()  # what to say if it is none [value]
    ARITHMETIC = auto()  # +, -, *, /, mod, min or max [left, right]
    COMPARE = auto()  # ==, < or <= [left, right]
    NOT = auto()  # [test]
    AND = auto()  # [left, right]
    OR = auto()  # [left, right]
    IF = auto()  # [test, then, otherwise]
    BESIDE = auto()  # 1 for the next player in turn, -1 for the previous [player]

    LIST = auto()  # [single things or collections]
    RANGE = auto()  # [low, high]
    CARDS_OF = auto()  # [combination]
    READINGS = auto()  # [zone]: each combination that it has the cards for
    FILTER = auto()  # Var [collection, test]
    BEST = auto()  # Var [collection, key]: the first item with the highest key
    FOLD = auto()  # Var [collection, value]; `how` is +, min or max
    COUNT = auto()  # [collection]
    ANY = auto()  # [collection]
    FIRST = auto()  # [collection]
    MEMBER = auto()  # [thing, collection]
    AT = auto()  # [pile, position from the top, from 1]

    PIECES = auto()  # the layers of the first seat, or all those meant [seat], or []
    OWNER = auto()  # [cell]
    STEP = auto()  # [cells, direction]
    NEIGHBOURS = auto()  # [cells]
    REACH = auto()  # [from, through], or [from, through, direction]
    LINE = auto()  # its length [cells]

    TEXT = auto()  # the words, with None for each gap [gaps]

    BLOCK = auto()  # [statements]
    SCOPE = auto()  # what it ends: stop, turn or round [body]
    LEAVE = auto()  # stop, turn or round
    MARK = auto()  # (kind, name): this declaration has come into play
    LET = auto()  # Var [value]
    ASSIGN = auto()  # [VALUE, value]
    ROLL = auto()  # [VALUE]
    CALL = auto()  # Routine [player, arguments]
    INSTEAD = auto()  # the trigger's name [test, call, otherwise]
    MOVE = auto()  # Placing [card, combination or cards; zone]
    DEAL = auto()  # Placing [count, cards, zone]
    SHUFFLE = auto()  # [pile]
    GATHER = auto()
    # [card, combination, cards or VALUE], with [players] unless it is to all. With a Routine, it is
    # not narrated, and only matters if that routine comes to a decision.
    REVEAL = auto()
    PUT = auto()  # (Pieces, if able) [owner, cells]
    SLIDE = auto()  # [from cell, to cell]
    CLEAR = auto()  # [cells]
    CHOOSE = auto()  # Choice [player]
    SAY = auto()  # [TEXT]
    ORDER = auto()  # which built-in effect on turn order [player]
    END = auto()  # the ending's index [winners, TEXT]
    WHEN = auto()  # [test, then, otherwise]
    REPEAT = auto()  # [count, body]
    UNTIL = auto()  # [test, body]
    ROUNDS = auto()  # [until, body]
    FOR = auto()  # Var [collection, body], with [first player]
    TURNS = auto()  # Var [first player, until, body]; `how` is "once" or ""


@frozen(eq=False)
class Var:
    name: str
    type: Type
    other_than: Var | None = None  # a player whom this one is sure not to be


@frozen
class Secret:
    """A hidden zone or value that something depends on, with whose it is, or surely is not."""

    place: Zone | Variable
    owner: Var | None
    other_than: Var | None = None


@frozen(eq=False)
class Term:
    op: Op
    type: Type
    span: Span = field(repr=False)
    args: tuple[Term, ...] = ()
    data: Any = None
    how: str = ""

    # These follow from the above: see `checker.making`.
    free: frozenset[Var] = frozenset()
    secrets: frozenset[Secret] = frozenset()
    reads_state: bool = False
    size: int = 1
    depth: int = 1
    low: int = -NUMBER_LIMIT  # of a number, or of each number in a collection
    high: int = NUMBER_LIMIT

    @property
    def is_one_thing(self) -> bool:
        """Whether a collection is written so that it holds one thing at most."""
        if self.op is Op.LIST:
            return len(self.args) == 1 and not self.args[0].type.many
        return self.op is Op.CONST and len(self.data) == 1

    def walk(self) -> Iterator[Term]:
        yield self
        for arg in self.args:
            yield from arg.walk()
