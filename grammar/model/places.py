"""Places: zones hold cards and variables hold one value, and otherwise they are the same idea.

A declaration makes one place for each way of picking an owner on each of its axes. `hand per
player` has one axis, and a shared deck has none. Of two, players come first and named values last.
"""

from __future__ import annotations

from functools import cached_property
from itertools import product
from typing import Literal, TypeAlias

from attrs import frozen

from .components import Values

Per: TypeAlias = Literal["player", "team", "card", "cell", "value"]
Visibility: TypeAlias = Literal[
    "face up", "face down", "seen by owner", "seen by others", "seen by team"
]
Owners: TypeAlias = tuple[int, ...]  # one for each axis


@frozen
class Axis:
    """Rules name a team by one of its players, and every other owner by itself."""

    per: Per
    owners: tuple[int, ...]
    values: Values | None = None  # whose named values they are


@frozen(eq=False)
class Place:
    name: str
    axes: tuple[Axis, ...]
    visibility: Visibility

    @property
    def is_secret(self) -> bool:
        return self.visibility != "face up"

    @property
    def per(self) -> Per | Literal["game"]:
        """What it chiefly belongs to."""
        return self.axes[0].per if self.axes else "game"

    @cached_property
    def instances(self) -> tuple[Owners, ...]:
        return tuple(product(*(axis.owners for axis in self.axes)))


@frozen(eq=False)
class Zone(Place):
    is_pile: bool
