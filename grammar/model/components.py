"""The things that a game is played with. Each is known to the rules by a small whole number."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from string import ascii_lowercase
from typing import Literal

from attrs import define, field, frozen

from ..base.source import Span


@define(eq=False)
class Values:
    """A list of named values, such as the suits. A value is its number."""

    key: str  # tells it from a library's list of the same name
    noun: str  # what a message calls them
    labels: dict[int, str] = field(factory=dict)
    is_of_dice: bool = False  # Their numbers are plain numbers to the designer.

    @property
    def has_numerals(self) -> bool:
        """Whether it is a list of numbers of which some have names, such as a pack's ranks."""
        return any(label.isdigit() for label in self.labels.values())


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
    details: Mapping[str, str] = field(factory=dict)  # by column, what is only printed


@frozen
class Panel:
    """One of several boards."""

    label: str  # what its cells' names start with
    left: int
    columns: int
    rows: int


@frozen(eq=False)
class Board:
    """Cell `row * columns + column`, with a1 first. North is the way that rows count up.

    On a hexagonal board each row sits half a cell further east than the one before. Several boards
    lie side by side as the `panels` of one, with a column of holes between them.
    """

    name: str
    columns: int
    rows: int
    shape: Literal["square", "hexagonal"]
    cells: tuple[int, ...]  # without any holes
    directions: tuple[tuple[int, int], ...]  # each one's change of column, and of row
    ways: Values  # their names
    panels: tuple[Panel, ...] = ()

    def panel_of(self, cell: int) -> Panel:
        to_its_left = (x for x in reversed(self.panels) if x.left <= cell % self.columns)
        return next(to_its_left, Panel("", 0, self.columns, self.rows))

    def coordinates(self, cell: int) -> tuple[int, int]:
        """Its column and row on its own board, from 1."""
        return cell % self.columns - self.panel_of(cell).left + 1, cell // self.columns + 1

    def cell_name(self, cell: int) -> str:
        """After z come aa, ab and so on."""
        column, row = self.coordinates(cell)
        first, last = divmod(column - 1, len(ascii_lowercase))
        letters = (ascii_lowercase[first - 1] if first else "") + ascii_lowercase[last]
        return f"{self.panel_of(cell).label} {letters}{row}".lstrip()

    def shifted(self, cell: int, east: int, north: int) -> int | None:
        """The place that far away in the rectangle, which may be a hole."""
        column, row = cell % self.columns + east, cell // self.columns + north
        inside = 0 <= column < self.columns and 0 <= row < self.rows
        return row * self.columns + column if inside else None

    @cached_property
    def neighbours(self) -> tuple[Mapping[int, int], ...]:
        """For each direction, the cell that lies that way from each cell that has one."""
        cells = set(self.cells)
        return tuple(
            {
                cell: beside
                for cell in self.cells
                if (beside := self.shifted(cell, *way)) is not None and beside in cells
            }
            for way in self.directions
        )


@frozen(eq=False)
class Pieces:
    """A kind of piece."""

    name: str
    count: int | None  # for each owner; None if there are always enough
    per_player: bool


@frozen
class Group:
    """Part of a combination, such as `3 alike`."""

    sizes: range
    shape: Literal["alike", "in a row", "cards"]
    width: int = 1  # how many of each value a run has


@frozen
class Rank:
    name: str
    groups: tuple[Group, ...]
    same: str | None  # an attribute that all its cards must share


# What a combination goes by if it says nothing: a column that no rule can name, with 0 for all.
UNMATCHED = "(nothing)"


@frozen(eq=False)
class Combination:
    name: str
    span: Span
    by: str  # the attribute that is matched
    ranks: tuple[Rank, ...]  # from the lowest up
    rank_names: Values  # numbered from 1


@frozen(order=True)
class Reading:
    """Some cards, read as one rank (from 1) and (lowest) number of a combination."""

    rank: int
    number: int
    faces: tuple[int, ...]
