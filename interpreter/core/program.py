"""A lowered game: what an engine runs, and the words that a host puts to its integers."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, TypeAlias

from attrs import frozen

from ...grammar.base.source import Span
from ...grammar.model.components import Reading
from ...grammar.model.expressions import Expr
from ...grammar.model.places import Per
from ...grammar.model.rules import SiteKind
from ...grammar.model.statements import Routine
from .layout import Layout
from .nodes import Function

# A move's code is the same in every state: the action's index in the low bits, then a field for
# each argument. Action 0 is declining a `may choose`.
ACTION_BITS = 10
DECLINE = 0

FOLLOWED, NAMED_IN = "followed", "named in "

# No real game comes near this many decisions.
DECISION_LIMIT = 20_000
# Reactions to reactions go a few deep. This leaves room, and keeps the block small.
DEPTH_LIMIT = 40

# Every program has these: see `kernel.machine.Machine`.
GAME_FUNCTIONS = (
    *("advance", "list_moves", "why_not", "reseal"),
    *("score", "score_parts", "hint", "measure", "liking", "testify", "cue"),
)


def action_index(code: int) -> int:
    return code % (1 << ACTION_BITS)


EventKind: TypeAlias = Literal[
    "round",  # a round begins
    "move",  # a player's decision
    "question",  # what the player to move is being asked
    "say",  # the game's own words
    "detail",  # cards moving, a player's counter changing, a shuffle, a roll
    "note",  # bookkeeping: cards leaving the box, and shared counters, markers and flags
    "unspoken",  # cards moving, where other words say so
    "explain",  # a rule fired
    "ending",
    "chance",  # for the record, and told to nobody
    "refusal",
    "failure",
    "repeat",  # which of several decisions in a row this is, as in "2 of 3"
    "score",  # a part of one seat's score: see `lowering.scores`
    "highlight",  # the cells that have won the game; and the length of a line among them, or 0
]
# These are no part of anyone's narration.
UNWORDED: frozenset[EventKind] = frozenset({"unspoken", "failure", "repeat", "score", "highlight"})

# Some sentences depend on whose things they are about: see `api.phrasing`.
Form: TypeAlias = Literal["", "transfer", "showing", "change"]


@frozen
class Slot:
    """A gap in a template, filled from an event's integers. `names` is a key of `Program.names`.

    number: as it is. name: looked up; "none" if it is not there. list: a length and then that many
    names ("nothing" if none; numbers if `names` is empty). count: "a card", "2 cards". skip: not
    shown. A sentence that starts with a count, a zone or a value is given a capital letter.
    """

    kind: Literal["number", "name", "list", "count", "skip"]
    names: str = ""


@frozen
class Template:
    kind: EventKind
    parts: tuple[str | Slot, ...]
    rule: str = ""  # what the source calls the rule at work, such as "climb"
    span: Span | None = None
    hint: str = ""
    name: str = ""  # of a failure's diagnostic, or the topic of a fact: see `reference.notices`
    form: Form = ""

    @cached_property
    def slot_is_list(self) -> tuple[bool, ...]:
        return tuple(part.kind == "list" for part in self.parts if isinstance(part, Slot))


@frozen
class Parameter:
    """An argument of a move: `low + (code >> shift) % 2**bits`, from `low` to `high`.

    For a combination that is an index into `Program.readings[names]`, where 0 is no combination.
    """

    name: str
    kind: str  # number, name, player, cell, card or combination
    names: str
    low: int
    high: int
    shift: int
    bits: int


@frozen
class Action:
    """One that picks several things is followed by steps, which are actions too.

    `steps` is then the index of its `pick`, whose parameter is one of the things, and the next
    index is its `done`.
    """

    name: str
    parameters: tuple[Parameter, ...]
    steps: int = 0
    label: str = ""  # what players call it
    question: str = ""  # what a player is asked if it is all that they can do
    # Of a choice in place: the address of each single thing that it keeps, and its table of names.
    captured: tuple[tuple[int, str], ...] = ()


@frozen
class Site:
    """Something whose use is counted in `Machine.hits`.

    A rule counts at each decision where it rules out a move, a card each time that it is part of
    a move or is followed, and a line each time that its statement runs. A use is one thing that is
    done with a card, and `points` adds up what one term of a statement does to the scores.
    """

    kind: SiteKind
    name: str
    span: Span
    how: str = ""  # of a use: the action, `FOLLOWED`, or `NAMED_IN` and the action


@frozen
class Place:
    """A zone or value as people know it. `owner` is whatever it is `per`, or None if shared."""

    name: str
    per: Per | Literal["game"]
    owner: int | None
    names: str = ""  # how to show a value; empty for a number
    owner_names: str = ""  # how to show an owner that is a card, a cell or a named value
    is_listed: bool = True  # False for bookkeeping, which tables leave out
    second: Place | None = None  # if it is `per` two things, the place as the second has it


@frozen
class End:
    """An ending. `ranked` is 1 if the highest score wins, -1 if the lowest does, and else 0."""

    name: str
    ranked: int
    is_loss: bool  # without winners it is a defeat for all, and no draw


@frozen
class Cue:
    """A number that the rules work out, for the expert to learn from: see `lowering.cues`."""

    subject: str  # the table of names for what it is about, besides the player; or empty
    zones: frozenset[str]  # If that is a card, the rules look for it in these.
    results: range
    size: int  # of its expression, as a measure of work
    is_personal: bool  # It depends on the player,
    is_private: bool  # and on what only they can see.


@frozen(eq=False)
class Program:
    layout: Layout
    initial: tuple[int, ...]  # the rules' part, before the seed is set; the tail starts as zeros
    functions: Mapping[str, Function]
    tables: Mapping[str, tuple[int, ...]]
    flow: range  # the addresses that hold the paused flow's variables and stack

    templates: tuple[Template, ...]
    names: Mapping[str, Mapping[int, str]]  # "player", "card", "cell", "zone", "flag" and others
    actions: tuple[Action, ...]
    choices: tuple[tuple[int, ...], ...]  # by the CHOICE register: the actions on offer
    readings: Mapping[str, tuple[Reading, ...]]
    zones: tuple[Place, ...]
    values: tuple[Place, ...]
    layers: tuple[Place, ...]
    endings: tuple[End, ...]
    sites: tuple[Site, ...]
    teams: tuple[int, ...]  # by seat; each seat is its own team unless the game says otherwise
    sides: tuple[int, ...]  # the same, except that in a cooperative game all are on one side
    has_score: bool
    has_hint: bool
    score_terms: tuple[Site, ...]  # those that no site adds up: see `lowering.measures`
    cues: tuple[Cue, ...]
    strategy_lines: tuple[int, ...]  # where each strategy's lines start, and the last one's end
    has_sealed_moves: bool  # Players choose at once.

    # For examples: the function that works out each value, and where each statement's flow starts.
    probes: Mapping[Expr, str]
    entries: Mapping[Routine, int]

    @property
    def narrator(self) -> int:
        """The narrator's bit in an audience."""
        return 2 << self.layout.seats

    @property
    def has_secrets(self) -> bool:
        """Whether there is any zone, value or move that some seat cannot see."""
        everyone = (1 << self.layout.seats) - 1
        hides_cards = any(~audience & everyone for audience in self.layout.zone_audience)
        return hides_cards or self.has_sealed_moves or any(self.layout.value_is_secret)

    @property
    def score_sign(self) -> int:
        """-1 if the endings that go by score all want it low, and otherwise 1."""
        return -1 if {end.ranked for end in self.endings} - {0} == {-1} else 1
