"""A piece of work for a compiled module, and running it.

A job is all that a worker needs: it holds the compiled rules, and refers to no file.
"""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import Protocol, TypeVar

from attrs import field, frozen

from ..wasm import Instance, Module, Stopped
from ..wasm.memory import WORD

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_KEPT_INSTANCES = 4  # in each thread. Another is made in a moment, from machine code that is kept.


class Job(Protocol[T_co]):
    @property
    def module(self) -> Module: ...

    def run(self, engine: Instance) -> T_co: ...


@frozen
class Seating:
    bots: Sequence[int]  # each seat's `BotSpec.code`
    net: bytes = field(default=b"", repr=False)  # an expert's weights, in place of the module's

    def take(self, engine: Instance) -> None:
        engine.write("bots", self.bots)
        if self.net:
            engine.words("net", len(self.net) // WORD)[:] = memoryview(self.net).cast("q")


class JobRunner:
    """Runs jobs on any number of threads, each with instances of its own."""

    def __init__(self) -> None:
        self._own = threading.local()
        self._busy: dict[int, Instance] = {}
        self._is_stopped = False

    def run(self, job: Job[T]) -> T:
        engine = self._busy[threading.get_ident()] = self._instance(job.module)
        if self._is_stopped:
            raise Stopped("The playtest has been stopped.")
        return job.run(engine)

    def stop(self) -> None:
        """Make the jobs that are under way, and any later ones, raise `Stopped`."""
        self._is_stopped = True
        for engine in list(self._busy.values()):
            engine.stop()

    def _instance(self, module: Module) -> Instance:
        kept: dict[bytes, Instance] = vars(self._own).setdefault("instances", {})
        # Put back at the end, so that the first is the one that has waited longest.
        engine = kept.pop(module.wasm) if module.wasm in kept else Instance(module)
        kept[module.wasm] = engine
        if len(kept) > _KEPT_INSTANCES:
            del kept[next(iter(kept))]
        return engine
