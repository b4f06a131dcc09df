"""All that is left to chance."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol, TypeVar

from .table import Counter, Zone

T = TypeVar("T")


class Chance(Protocol):
    """Every outcome is as likely as any other. Which one comes is no part of the language."""

    def shuffle(self, pile: Zone) -> list[int]:
        """The pile's faces in a new order, from the bottom up."""

    def draw(self, zone: Zone, faces: Sequence[int]) -> int:
        """One of these faces, which lie in a zone."""

    def roll(self, counter: Counter, values: Sequence[T]) -> T:
        """One of the values that the counter can have."""
