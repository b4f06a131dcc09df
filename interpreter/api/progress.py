"""Telling whoever is waiting how the training of a bot is going. By default nobody is told."""

from __future__ import annotations

from contextvars import ContextVar


class TrainingWatcher:
    def begin(self, what: str) -> None:
        """`what` is a sentence without its full stop."""

    def reach(self, share: float) -> None:
        """So much of it is done. 1 is the last, and comes even if it is cut short."""

    def notice(self, words: str) -> None:
        """Something that the user should know of the result."""


training_watcher: ContextVar[TrainingWatcher | None] = ContextVar("training", default=None)
