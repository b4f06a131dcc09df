"""Showing how the training of an expert is going."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from ...grammar.base.words import printable
from ...interpreter.api.progress import TrainingWatcher
from . import output

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID


class TrainingBar(TrainingWatcher):
    """It joins a bar that is showing already, if it is given one."""

    def __init__(self, shared: Progress | None = None) -> None:
        self._shared = shared
        self._showing: tuple[Progress, TaskID] | None = None

    def begin(self, what: str) -> None:
        self.notice(f"{what}. This is done once for these rules.")
        if sys.stderr.isatty():
            from rich.progress import Progress

            bar = self._shared or Progress(console=output.console(stderr=True), transient=True)
            bar.start()
            self._showing = bar, bar.add_task("Training", total=1)

    def reach(self, share: float) -> None:
        if self._showing:
            bar, task = self._showing
            bar.update(task, completed=share)
            if share == 1:
                self._showing = None
                bar.remove_task(task)
                if bar is not self._shared:
                    bar.stop()

    def notice(self, words: str) -> None:
        if self._shared:  # Its console keeps the words clear of the bar.
            self._shared.console.print(printable(words), markup=False, highlight=False)
        else:
            output.tell(words)
