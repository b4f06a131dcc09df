"""Giving up on rules that never come to a decision. This is no part of the language."""

from __future__ import annotations

from attrs import define

# The most blocks to run, and items to look at, before giving up. It takes a second or two.
PATIENCE = 500_000


class GaveUp(Exception):
    pass


@define
class Effort:
    limit: int = PATIENCE
    steps: int = 0
    depth: int = 0  # how many routines are running, one inside another
    deepest: int = 0

    def restart(self, limit: int) -> None:
        self.limit, self.steps, self.deepest = limit, 0, 0

    def step(self) -> None:
        self.steps += 1
        self.deepest = max(self.deepest, self.depth)
        if self.steps > self.limit:
            raise GaveUp
