"""Running a module on two threads, in a way that Ctrl-C can stop."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from ...wasm import Instance, Module

T = TypeVar("T")

# The work is always shared out this many ways, so that the result is the same on any machine.
HANDS = 2
_WAKE_SECONDS = 0.05  # On Windows, Ctrl-C is noticed only between waits.


class Team:
    def __init__(self, pool: ThreadPoolExecutor, members: list[Instance]) -> None:
        self._pool, self.members = pool, members

    def each(self, job: Callable[[int, Instance], T]) -> list[T]:
        futures = [self._pool.submit(job, *pair) for pair in enumerate(self.members)]
        while wait(futures, _WAKE_SECONDS).not_done:
            pass
        return [future.result() for future in futures]


@contextmanager
def team_for(module: Module, fuel: int | None = None) -> Iterator[Team]:
    members = [Instance(module, fuel) for _ in range(HANDS)]
    with ThreadPoolExecutor(HANDS, "nightdsl training") as pool:
        try:
            yield Team(pool, members)
        finally:
            for member in members:
                member.stop()
