"""Telling whoever is waiting how the training of a bot is going. By default nobody is told."""

from __future__ import annotations

from contextvars import ContextVar


class TrainingWatcher:
    def begin(self, what: str) -> None:
        """`what` is a sentence without its full stop."""

    def reach(self, share: float) -> None:
        """This share is done. The last call is with 1, even if the training is cut short."""

    def notice(self, words: str) -> None:
        """Something that the user should know of the result."""


training_watcher: ContextVar[TrainingWatcher | None] = ContextVar("training", default=None)
