"""Where batches are played. wasmtime lets go of Python's lock, so threads fill every core."""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Protocol, Self

from ...grammar.base.diagnostics import Error, UsageError
from ..wasm import Instance
from .jobs import Job, JobRunner, T

_MOST_JOBS = 256
_WAKE_SECONDS = 0.05  # On Windows, Ctrl-C is noticed only between waits.


class WorkersLost(Error):
    """No more games can be played, but those that have finished are sound."""


class Workers(Protocol):
    @property
    def width(self) -> int:
        """How many batches can be played at once."""

    def submit(self, job: Job[T]) -> Callable[[], T]:
        """Starts a job, and gives the function that waits for it."""


def cores() -> int:
    """Those that this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


class Threads:
    def __init__(self, jobs: int | None = None) -> None:
        if jobs is not None and not 1 <= jobs <= _MOST_JOBS:
            raise UsageError(f"The number of jobs runs from 1 to {_MOST_JOBS}, not {jobs}.")
        self.width = jobs or cores()
        self._pool = ThreadPoolExecutor(self.width, "nightdsl playtest")
        self._runner = JobRunner()
        self._compiled: set[int] = set()

    def submit(self, job: Job[T]) -> Callable[[], T]:
        if hash(job.module.wasm) not in self._compiled:
            Instance(job.module)  # Otherwise each thread would make the same machine code.
            self._compiled.add(hash(job.module.wasm))
        future = self._pool.submit(self._runner.run, job)

        def result() -> T:
            while not future.done():
                wait([future], _WAKE_SECONDS)
            return future.result()

        return result

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._runner.stop()
        self._pool.shutdown()
