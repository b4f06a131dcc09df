"""A whole game, for one player count and one set of options."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, TypeAlias

from attrs import define, field, frozen

from ..base.diagnostics import Diagnostic
from ..base.source import Span
from ..base.words import spaced
from ..syntax import nodes as syntax
from .components import Board, Combination, Face, Pieces, Values
from .expressions import Expr, Node, Read, Var, Variable, ZoneOf
from .places import Zone
from .presentation import Picture, Prose, TableLayout
from .statements import Action, Choose, Ending, Routine
from .strategies import Strategy
from .tiling import Tiling
from .types import Type

SiteKind: TypeAlias = Literal[
    "action", "rule", "effect", "trigger", "card", "ending", "line", "use", "points"
]
DISCLOSED_NAMES = 6  # the most that a `Disclosure` has


@define(eq=False, kw_only=True)
class Components:
    """The players, and all that they play with."""

    seat_names: tuple[str, ...] = ()
    teams: tuple[int, ...] = ()  # by seat; each is its own team unless the game says otherwise
    values: dict[str, Values] = field(factory=dict)
    faces: list[Face] = field(factory=list)
    attributes: dict[str, Type] = field(factory=dict)  # the type of each column of cards
    bundles: dict[str, tuple[str, ...]] = field(factory=dict)  # the columns that `columns` joins
    zones: list[Zone] = field(factory=list)  # The box is first.
    variables: list[Variable] = field(factory=list)
    board: Board | None = None
    places: Values | None = None  # of the map
    map: str = ""  # the kind of card that its links are
    tiling: Tiling | None = None
    pieces: list[Pieces] = field(factory=list)
    combinations: dict[str, Combination] = field(factory=dict)

    @property
    def seats(self) -> int:
        return len(self.seat_names)


@frozen(eq=False)
class Flow:
    """Every routine, and those that run without being called by name."""

    routines: tuple[Routine, ...]
    play: Routine  # Its hooks are those of the `game`.
    turn: Routine
    round: Routine
    after_action: Routine  # Its hooks are the endings that name no moment.
    texts: Mapping[int, Routine]  # by face


@frozen(eq=False)
class Proof:
    """If a move is made although `supposing` is false, no `card` of the zone passes `test`."""

    supposing: Expr  # the move's rule, as it would be if one did
    zone: ZoneOf
    card: Var
    test: Expr


@frozen(eq=False)
class Disclosure:
    """A value that depends on hidden places, and that everyone can tell from what they see."""

    value: Expr
    names: tuple[Var, ...]  # those that it mentions. Everyone knows what they stand for.


@define(eq=False)
class Secrecy:
    """What the checker has found must be kept from the other players. See docs/language.md."""

    hidden: set[Var] = field(factory=set)  # arguments that are not announced
    hidden_gaps: set[Expr] = field(factory=set)  # in an action's sentence; the others hear "a card"
    private: set[Choose] = field(factory=set)  # whether these come up at all is a secret
    always_asked: set[Choose] = field(factory=set)  # even of a player who can only decline
    clued: set[Zone] = field(factory=set)  # whose cards a clue can be about
    secret_owners: set[Read] = field(factory=set)  # whose counter is meant is itself a secret
    # Moved cards that need no narration, since the move's own sentence has named them.
    said: set[Expr] = field(factory=set)
    proofs: dict[Action, tuple[Proof, ...]] = field(factory=dict)
    disclosures: dict[Node, Disclosure] = field(factory=dict)  # by `if` or assignment


@frozen(eq=False)
class ExampleStep:
    """`values` are its checked parts, which may use `player`. A statement has a `routine`."""

    node: syntax.Step
    values: tuple[Expr, ...] = ()
    routine: Routine | None = None


@frozen(eq=False)
class Measure:
    """A designer's own figure for each player: at the end, or as soon as `when` holds."""

    name: str
    sentence: str
    value: Expr  # a number or a condition
    when: Expr | None


@define(eq=False, kw_only=True)
class Rules(Components):
    title: str
    players: syntax.Players
    settings: Mapping[str, str]  # the value of every option, and of every ruling that has one
    setting_choices: Mapping[str, tuple[str, ...]]  # what each can be, unless it is a number
    looks: Mapping[str, Mapping[str, str]]  # from `display`: see `look`
    pictures: Mapping[str, Picture]  # by the same names
    layout: TableLayout
    prose: tuple[Prose, ...]

    actions: tuple[Action, ...]
    flow: Flow
    endings: tuple[Ending, ...]
    secrecy: Secrecy
    player: Var  # the `player` of the score, the hint, measures and examples' steps
    score: Expr | None
    score_is_public: bool
    score_variable: Variable | None  # the counter that is the score, if the score is just one
    hint: Expr | None
    strategies: tuple[Strategy, ...]
    measures: tuple[Measure, ...]
    examples: Mapping[str, tuple[ExampleStep, ...]]  # those that were asked for
    declared: tuple[tuple[SiteKind, str, Span], ...]  # all that can be counted, with its name

    warnings: tuple[Diagnostic, ...]
    references: Mapping[Span, Span]

    def look(self, name: str) -> Mapping[str, str]:
        """The colour, symbol and text that a seat, piece or named value has been given."""
        return self.looks.get(spaced(name), {})

    def is_shown(self, variable: Variable) -> bool:
        """Whether tables show it, and narration follows it."""
        return variable.is_listed and self.layout.shapes.get(variable.name) != "unlisted"

    def label(self, name: str) -> str:
        """What players call a zone, a counter, an action or anything else of that name."""
        return self.look(name).get("label") or spaced(name)
