"""The syntax tree: a file as it was written, with no name resolved yet.

Two nodes are equal if they say the same thing, wherever they stand.
"""

from __future__ import annotations

from typing import Literal, TypeAlias

from attrs import field, frozen

from ..base.source import Span


@frozen
class Node:
    span: Span = field(kw_only=True, eq=False, repr=False)


# Expressions


@frozen
class Name(Node):
    text: str


def is_word(node: Node, *words: str) -> bool:
    """Whether it is one of the language's own words, in which capitals do not matter."""
    return isinstance(node, Name) and node.text.lower() in words


@frozen
class Number(Node):
    value: int


@frozen
class Quoted(Node):
    """Words in quotes with no gaps to fill: a title, a reason, a move, or a card's name."""

    text: str


@frozen
class Of(Node):
    """`hand of player`, `suit of card`, `top of deck`."""

    name: Name
    owner: Expr


@frozen
class ValueOf(Node):
    """`2 of wood`, `price(card) of opponent`: what stands before `of` is more than a name."""

    value: Expr
    owner: Expr


@frozen
class Call(Node):
    name: Name
    args: tuple[Expr, ...]


@frozen
class Summary(Node):
    """`total(penalty of card for card in hand)`."""

    name: Name
    value: Expr
    over: Binder


@frozen
class Prefix(Node):
    op: str  # not, any, no or -
    operand: Expr


@frozen
class Can(Node):
    action: Name
    args: tuple[Expr, ...]


@frozen
class Operation(Node):
    op: str  # as written, in lower case: "or", "is not", "<=", "to", "mod"
    left: Expr
    right: Expr


@frozen
class Conditional(Node):
    """With no `otherwise` it is a rule's `if`, which holds when the test fails."""

    test: Expr
    then: Expr
    otherwise: Expr | None


@frozen
class Binder(Node):
    """`card in hand`, with or without a `where`. As an expression, the items that pass."""

    name: Name
    collection: Expr
    test: Expr | None


@frozen
class Best(Node):
    """`p in players with lowest points of p`."""

    over: Binder
    extreme: str  # highest or lowest
    key: Expr


@frozen
class Brackets(Node):
    inner: Expr


@frozen
class Listing(Node):
    items: tuple[Expr, ...]


@frozen
class Mapping(Node):
    """`[suit of card for card in hand]`."""

    value: Expr
    over: Binder


Expr: TypeAlias = (
    Name
    | Number
    | Quoted
    | Of
    | ValueOf
    | Call
    | Summary
    | Prefix
    | Can
    | Operation
    | Conditional
    | Binder
    | Best
    | Brackets
    | Listing
    | Mapping
)


@frozen
class Each(Node):
    """A table cell that makes one row for each of its items."""

    items: tuple[Expr, ...]


@frozen
class Text(Node):
    """A sentence for players, with `{gaps}`. `written` is what stands between the quotes."""

    written: str
    parts: tuple[str | Expr, ...]


# Statements


@frozen
class Let(Node):
    name: Name
    value: Expr


@frozen
class Assign(Node):
    target: Expr
    op: str
    value: Expr
    reason: Text | None = None


@frozen
class CallEffect(Node):
    name: Name
    args: tuple[Expr, ...]


@frozen
class Move(Node):
    items: tuple[Expr, ...]
    source: Expr | None
    target: Expr
    manner: str | None  # openly or quietly
    if_able: bool


@frozen
class Deal(Node):
    count: Expr
    source: Expr
    to_each: bool
    target: Expr
    manner: str | None  # openly or quietly
    if_able: bool


@frozen
class Shuffle(Node):
    pile: Expr


@frozen
class Gather(Node):
    pass


@frozen
class Reveal(Node):
    what: Expr
    audience: Expr | None


@frozen
class RevealWhether(Node):
    test: Expr
    over: Binder
    audience: Expr | None


@frozen
class Roll(Node):
    target: Expr
    pool: Expr | None  # in `roll some in pool`


@frozen
class Put(Node):
    piece: Expr
    cells: tuple[Expr, ...]
    if_able: bool
    turned: Expr | None = None


@frozen
class Clear(Node):
    cells: tuple[Expr, ...]


@frozen
class Follow(Node):
    card: Expr


@frozen
class Choose(Node):
    may: bool
    actions: tuple[Name, ...]
    if_able: bool
    otherwise: Block = ()
    question: Text | None = None


@frozen
class Ask(Node):
    """`choose card in hand "Which?":`, a choice that is written where it is made."""

    may: bool
    param: Parameter | Name  # A name alone is a move with nothing to pick.
    question: Text
    if_able: bool
    rules: tuple[Rule, ...]
    body: Block
    otherwise: Block = ()


@frozen
class Poll(Node):
    """One choice that is put to several players: `anyone may choose`, or `everyone at once`."""

    is_at_once: bool
    players: Expr | None
    choice: Choose | Ask


@frozen
class Say(Node):
    text: Text


@frozen
class Leave(Node):
    what: str  # "end turn", "end round" or "stop"


@frozen
class If(Node):
    test: Expr
    then: Block
    otherwise: Block


@frozen
class RepeatTimes(Node):
    count: Expr
    body: Block


@frozen
class RepeatUntil(Node):
    until: Expr
    body: Block


@frozen
class RepeatRound(Node):
    until: Expr | None
    body: Block


@frozen
class ForEach(Node):
    over: Binder
    start: Expr | None
    body: Block


@frozen
class TakeTurns(Node):
    once: bool
    start: Expr | None
    until: Expr | None
    body: Block


@frozen
class AsPlayer(Node):
    player: Expr
    body: Block


Statement: TypeAlias = (
    Let
    | Assign
    | CallEffect
    | Move
    | Deal
    | Shuffle
    | Gather
    | Reveal
    | RevealWhether
    | Roll
    | Put
    | Clear
    | Follow
    | Choose
    | Ask
    | Poll
    | Say
    | Leave
    | If
    | RepeatTimes
    | RepeatUntil
    | RepeatRound
    | ForEach
    | TakeTurns
    | AsPlayer
)
Block: TypeAlias = tuple[Statement, ...]


# The steps of an example


@frozen
class Given(Node):
    zone: Expr
    cards: tuple[Expr, ...]


@frozen
class GivenChance(Node):
    what: Quoted  # as a record has it, such as `shuffle deck`
    values: tuple[Quoted, ...]


@frozen
class Do(Node):
    moves: tuple[Quoted, ...]


@frozen
class Allow(Node):
    moves: tuple[Quoted, ...]


@frozen
class Refuse(Node):
    move: Quoted
    rule: Name | None


@frozen
class Skip(Node):
    until: Expr


@frozen
class Expect(Node):
    test: Expr


@frozen
class ExpectMoves(Node):
    count: int


@frozen
class ExpectEnding(Node):
    ending: Name
    winners: Expr | None


Step: TypeAlias = (
    Statement
    | Given
    | GivenChance
    | Do
    | Allow
    | Refuse
    | Skip
    | Expect
    | ExpectMoves
    | ExpectEnding
)


# Parts of declarations


@frozen
class Label(Node):
    """A declaration, by its name and perhaps its keyword: `rule climb`, or just `draw`."""

    kind: Name | None
    name: Name


@frozen
class Cell(Node):
    """A table cell as it was typed. The checker reads it, by what its column is for."""

    text: str
    is_text: bool = False  # Its column is only printed.
    words_of: str = ""  # The column whose list its words join, if that is not its own.


@frozen
class Rows(Node):
    header: tuple[Cell, ...]
    rows: tuple[tuple[Cell, ...], ...]
    sheet: Sheet | None = None  # where they were read from
    renamed: tuple[tuple[str, str], ...] = ()  # columns: as the sheet has them, and as rules do
    left_out: tuple[Cell, ...] = ()  # the first of each row that is a section's heading or a total
    doubtful: tuple[Cell, ...] = ()  # names of cards that may be such headings
    uncounted: tuple[Cell, ...] = ()  # blanks in a column that was taken to be the copies


@frozen
class SheetSetting(Node):
    """`tab "Units"`, or a column and its heading: `copies "How many"`."""

    name: Name
    value: Quoted


@frozen
class Sheet(Node):
    """Rows that are in a spreadsheet's file. The loader puts `Rows` in its place."""

    path: Quoted
    settings: tuple[SheetSetting, ...] = ()

    @property
    def tab(self) -> str:
        return next((x.value.text for x in self.settings if is_word(x.name, "tab")), "")


@frozen
class Group(Node):
    size: Expr  # a number or a range
    or_more: bool
    shape: str  # "alike", "in a row", "pairs in a row", "triples in a row" or "cards"


@frozen
class Rank(Node):
    name: Name
    groups: tuple[Group, ...]
    same: Name | None


@frozen
class Amount(Node):
    """How many things are picked. With no `size` it is `any number`."""

    size: Expr | None  # a number or a range
    or_more: bool
    is_different: bool


@frozen
class Parameter(Node):
    """`card in hand`, a combination (`new: set from hand`) or several (`some: 2 from hand`)."""

    over: Binder
    amount: Amount | None  # A combination's name stands here too. The checker tells them apart.


@frozen
class Timing(Node):
    moment: str  # "before", "after" or "instead of"
    targets: tuple[Label, ...]


@frozen
class TieBreak(Node):
    extreme: str
    key: Expr


@frozen
class Outcome(Node):
    extreme: str | None
    who: Expr
    tie_breaks: tuple[TieBreak, ...]
    verdict: str  # wins or loses
    when: Expr | None


# Declarations


@frozen
class Language(Node):
    number: int


@frozen
class Title(Node):
    text: str


@frozen
class Use(Node):
    path: Quoted


@frozen
class Players(Node):
    least: int
    most: int
    default: int
    names: tuple[Name, ...]


@frozen
class Teams(Node):
    count: int


@frozen
class Option(Node):
    name: Name
    value: Expr
    reason: str


@frozen
class Ruling(Node):
    name: Name
    value: Expr | None
    is_stand_in: bool
    reason: str
    labels: tuple[Label, ...]


@frozen
class Values(Node):
    name: Name
    items: tuple[Expr, ...]


@frozen
class Cards(Node):
    name: Name
    per: Name | None
    copies: Expr | None
    named: Quoted | None
    rows: Rows | Sheet
    places: Name | None = None  # If it is a `map`, its cards are links between these values.
    are_tiles: bool = False  # Each row is then one feature of a tile.


@frozen
class Table(Node):
    name: Name
    rows: Rows | Sheet


@frozen
class Zone(Node):
    name: Name
    is_pile: bool
    per: tuple[Name, ...]
    visibility: str  # "face up", "face down", "seen by owner", "seen by others", "seen by team"


@frozen
class Variable(Node):
    kind: Literal["counter", "marker", "flag", "dice"]
    name: Name
    per: tuple[Name, ...]
    domain: Expr | None  # a counter's range, what a marker is on, or the faces of dice
    initial: Expr | None
    visibility: str
    is_listed: bool = True
    dice: Expr | None = None  # how many


@frozen
class Columns(Node):
    """Columns of the card tables that are read together, as goods."""

    name: Name
    columns: tuple[Name, ...]


@frozen
class Board(Node):
    name: Name
    per: Name | None
    columns: Expr
    rows: Expr
    shape: Name | None
    without: tuple[Expr, ...]


@frozen
class Pieces(Node):
    name: Name
    count: Expr | None
    per: Name | None


@frozen
class Display(Node):
    name: Name
    looks: tuple[tuple[Name, str], ...]


@frozen
class Arrangement(Node):
    """A line of a layout that starts with a word: `row deck, cell`, or `stacked by cost`."""

    word: Name
    things: tuple[Expr, ...] | None
    by: Name | None


@frozen
class Placement(Node):
    """`cost at top left`. Each spot is a number, or its words with a space between."""

    things: tuple[Name, ...]
    spots: tuple[Name, ...]


@frozen
class Layout(Node):
    name: Name | None  # None is the whole table.
    lines: tuple[Arrangement | Placement, ...]


@frozen
class Paragraph(Node):
    text: Text
    when: Expr | None


@frozen
class About(Node):
    """Prose for players. Its `name` is a topic, something of the game's, or else a heading."""

    name: Name
    is_heading: bool
    paragraphs: tuple[Paragraph, ...]


@frozen
class Definition(Node):
    """A `let` at the top level."""

    name: Name
    params: tuple[Name, ...]
    value: Expr


@frozen
class Standing(Node):
    """A number that says how well a player is doing."""

    kind: Literal["score", "hint"]
    value: Expr


@frozen
class Measure(Node):
    name: Name
    value: Expr
    when: Expr | None
    sentence: Quoted | None


@frozen
class Rule(Node):
    """Inside an action or a combination; or at the top level, naming them in `targets`."""

    name: Name
    sentence: Text
    targets: tuple[Name, ...]
    test: Expr


@frozen
class Combination(Node):
    name: Name
    by: Name | None
    ranks: tuple[Rank, ...]
    rules: tuple[Rule, ...]


@frozen
class Action(Node):
    name: Name
    params: tuple[Parameter, ...]
    sentence: Text | None
    rules: tuple[Rule, ...]
    body: Block
    alongside: tuple[Name, ...] = ()  # It is offered wherever one of these actions is.


@frozen
class Effect(Node):
    name: Name
    params: tuple[Name, ...]
    body: Block


@frozen
class CardText(Node):
    names: tuple[Name, ...]
    body: Block


@frozen
class Trigger(Node):
    name: Name
    sentence: Text | None
    timing: Timing
    when: Expr | None
    body: Block


@frozen
class Play(Node):
    body: Block


@frozen
class Ending(Node):
    name: Name
    sentence: Text | None
    timing: Timing | None
    outcome: Outcome


@frozen
class Example(Node):
    name: Name
    players: int | None
    options: tuple[tuple[Name, Expr], ...]
    after: Quoted | None
    steps: tuple[Step, ...]


@frozen
class MovePattern(Node):
    """An action by its name, or a choice in place by its question; and its first argument."""

    action: Name | Text
    argument: Expr | None


@frozen
class Preference(Node):
    liking: Literal["prefer", "avoid"]
    patterns: tuple[MovePattern, ...]
    extreme: Literal["highest", "lowest"] | None
    key: Expr | None
    when: Expr | None


@frozen
class Strategy(Node):
    name: Name
    sentence: Quoted | None
    preferences: tuple[Preference, ...]


Declaration: TypeAlias = (
    Language
    | Title
    | Use
    | Players
    | Teams
    | Option
    | Ruling
    | Values
    | Cards
    | Table
    | Columns
    | Zone
    | Variable
    | Board
    | Pieces
    | Display
    | Layout
    | About
    | Definition
    | Standing
    | Measure
    | Rule
    | Combination
    | Action
    | Effect
    | CardText
    | Trigger
    | Play
    | Ending
    | Example
    | Strategy
)


# What only a variant may say


@frozen
class Keep(Node):
    """`keep about turn`: that prose is still true."""

    topics: tuple[Name, ...]


@frozen
class Variant(Node):
    title: str
    base: Quoted


@frozen
class Set(Node):
    name: Name
    value: Expr


@frozen
class Replace(Node):
    declaration: Declaration


@frozen
class Remove(Node):
    label: Label


@frozen
class ChangeRows(Node):
    op: Literal["add", "replace"]
    table: Name
    rows: Rows | Sheet


@frozen
class RemoveRows(Node):
    keys: tuple[Name, ...]
    table: Name


@frozen
class Overrule(Node):
    name: Name
    reason: str
    declarations: tuple[Declaration, ...]


Change: TypeAlias = Variant | Set | Replace | Remove | ChangeRows | RemoveRows | Overrule | Keep
Item: TypeAlias = Declaration | Change
