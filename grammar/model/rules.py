"""A checked game, for one player count and one set of options."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, TypeAlias

from attrs import define, field, frozen

from ..base.diagnostics import Diagnostic
from ..base.source import Span
from ..base.words import spaced
from ..syntax import nodes as syntax
from .terms import Op, Term, Type, Var

SiteKind: TypeAlias = Literal["action", "rule", "effect", "trigger", "card", "ending", "line"]
Per: TypeAlias = Literal["game", "player", "team", "card", "cell", "value"]


@frozen(eq=False)
class Face:
    """What a card reads as. Copies of one face are interchangeable."""

    name: str  # shared by each player's own card of this name, and by numbered copies
    shown: str
    unique: str
    kind: str
    copies: int
    owner: int | None
    attributes: Mapping[str, tuple[int, ...]]
    looks: Mapping[str, str]  # colour, symbol, text
    span: Span


@frozen(eq=False)
class Zone:
    name: str
    is_pile: bool
    per: Per
    visibility: str
    count: int  # how many there are of it

    @property
    def is_secret(self) -> bool:
        return self.visibility != "face up"


@frozen(eq=False)
class Variable:
    """A counter, marker or flag. `owners` are the things that each have one."""

    name: str
    type: Type
    per: Per
    owners: tuple[int, ...]
    owner_type: Type
    visibility: str
    initial: int
    low: int
    high: int
    domain: tuple[int, ...] | None  # what a marker can be on, if not all of low to high
    is_listed: bool

    @property
    def is_secret(self) -> bool:
        return self.visibility != "face up"


@frozen(eq=False)
class Board:
    """Cell `row * columns + column`, with a1 first. North is the way that rows count up.

    On a hexagonal board each row sits half a cell further east than the one before.
    """

    name: str
    columns: int
    rows: int
    shape: Literal["square", "hexagonal"]
    cells: tuple[int, ...]
    directions: Mapping[str, tuple[int, int]]  # the change of column, and of row

    def cell_name(self, cell: int) -> str:
        return f"{chr(ord('a') + cell % self.columns)}{cell // self.columns + 1}"

    def step(self, cell: int, east: int, north: int) -> int | None:
        column, row = cell % self.columns + east, cell // self.columns + north
        inside = 0 <= column < self.columns and 0 <= row < self.rows
        return row * self.columns + column if inside else None


@frozen(eq=False)
class Pieces:
    name: str
    count: int | None  # for each owner; None if there are always enough
    per_player: bool
    layer: int  # the first; each seat's follows


@frozen
class Reading:
    """Some cards, read as one rank (from 1) and (lowest) number of a combination."""

    rank: int
    number: int
    faces: tuple[int, ...]


@frozen(eq=False)
class Combination:
    name: str
    by: str  # the attribute that is matched
    number_type: Type
    ranks: tuple[syntax.Rank, ...]
    readings: tuple[Reading, ...]  # The first has no cards, and stands for no combination.


@define(eq=False)
class Routine:
    """An effect, trigger, card text or action's body. Its first parameter is `player`."""

    name: str
    params: tuple[Var, ...]
    span: Span
    body: Term = field(init=False, repr=False)
    calls: list[Routine] = field(factory=list, repr=False)
    pauses: bool = False  # it can come to a decision
    leaves: bool = False  # it can end the turn, the round or the game


@frozen
class Placing:
    under: bool = False
    manner: str | None = None
    if_able: bool = False
    to_each: bool = False
    is_blind: bool = False  # which cards are dealt is left to chance
    has_more: bool = False  # The next statement's cards are narrated together with these.
    is_said: bool = False  # the move's own sentence has said it


@frozen(eq=False)
class Parameter:
    var: Var
    domain: Term  # for a combination, the zone that it comes from
    is_hidden: bool  # the other seats are not told it


@frozen(eq=False)
class Rule:
    name: str
    sentence: Term
    test: Term
    span: Span


@define(eq=False)
class Action:
    name: str
    span: Span
    player: Var
    params: tuple[Parameter, ...]
    rules: tuple[Rule, ...]  # a combination's rules come first
    sentence: Term | None
    routine: Routine


@frozen(eq=False)
class Choice:
    actions: tuple[Action, ...]
    may: bool
    if_able: bool
    is_private: bool  # whether it comes up at all depends on what the others cannot see
    endings: Routine


@frozen
class Ending:
    name: str
    ranked: int
    is_loss: bool
    span: Span


@frozen(eq=False)
class Step:
    """A step of an example. `terms` are its checked parts, which may use `player`."""

    node: syntax.Step
    terms: tuple[Term, ...] = ()
    routine: Routine | None = None


@frozen(eq=False)
class Rules:
    title: str
    players: syntax.Players
    seat_names: tuple[str, ...]
    teams: tuple[int, ...]
    settings: Mapping[str, str]  # the value of every option, and of every ruling that has one
    names: Mapping[str, Mapping[int, str]]  # each list of named values
    looks: Mapping[str, Mapping[str, str]]  # from `display`: see `look`

    faces: tuple[Face, ...]
    attributes: Mapping[str, Type]
    zones: tuple[Zone, ...]  # The box is first.
    variables: tuple[Variable, ...]
    board: Board | None
    pieces: tuple[Pieces, ...]
    line_counts: Mapping[str, int]  # by their length
    combinations: Mapping[str, Combination]

    actions: tuple[Action, ...]
    routines: tuple[Routine, ...]
    play: Routine
    endings: tuple[Ending, ...]
    player: Var  # the `player` of the score, the hint and examples' steps
    score: Term | None
    hint: Term | None
    examples: Mapping[str, tuple[Step, ...]]  # those that were asked for
    declared: tuple[tuple[SiteKind, str, Span], ...]  # all that can be counted, with its name

    warnings: tuple[Diagnostic, ...]
    references: Mapping[Span, Span]

    @property
    def seats(self) -> int:
        return len(self.seat_names)

    def look(self, name: str) -> Mapping[str, str]:
        """The colour, symbol and text that a seat, piece or named value has been given."""
        return self.looks.get(spaced(name), {})

    @property
    def score_variable(self) -> Variable | None:
        """The counter that is the score, if the score is just one."""
        return self.score.data if self.score and self.score.op is Op.VALUE else None
