"""The one way to run a game's rules: states, bots, environments and playtests all go through it."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol, TypeAlias

from ..core.program import Program
from .module import Driver, Module, compile_module
from .runtime import Instance

# Says what to build round a program. The function is also the key by which its module is cached.
Recipe: TypeAlias = Callable[[Program], Driver]


class Runner(Protocol):
    """A driver at work on a memory of its own. `runtime.Instance` describes each method."""

    host: Callable[[int, int, int], int] | None

    def call(self, name: str, *args: int) -> int: ...
    def load(self, block: array[int]) -> None: ...
    def save(self, block: array[int]) -> None: ...
    def read(self, name: str, count: int | None = None, start: int = 0) -> list[int]: ...
    def write(self, name: str, values: Sequence[int], start: int = 0) -> None: ...
    def take_events(self) -> list[int]: ...
    def close(self) -> None: ...


class Engine:
    """Compiles each driver when it is first wanted, and lends out runners of it.

    A runner is lent to one caller at a time, so threads never wait for each other, and a function
    that the rules call out to may play the same game.
    """

    def __init__(self, program: Program) -> None:
        self.program = program
        self._modules: dict[Recipe, Module] = {}
        self._idle: dict[Recipe, list[Runner]] = defaultdict(list)

    def module(self, recipe: Recipe) -> Module:
        """The WebAssembly, for a page or a worker to run."""
        if recipe not in self._modules:
            self._modules[recipe] = compile_module(self.program, recipe(self.program))
        return self._modules[recipe]

    def new_runner(self, recipe: Recipe) -> Runner:
        """A runner that is the caller's to keep, and to close."""
        return Instance(self.module(recipe))

    def borrow(self, recipe: Recipe, block: array[int]) -> Runner:
        """A runner that holds a copy of the block. Give it back, unless a call was cut short."""
        try:
            runner = self._idle[recipe].pop()
        except IndexError:
            runner = self.new_runner(recipe)
        runner.load(block)
        return runner

    def give_back(self, recipe: Recipe, runner: Runner) -> None:
        self._idle[recipe].append(runner)

    @contextmanager
    def running(self, recipe: Recipe, block: array[int]) -> Iterator[Runner]:
        runner = self.borrow(recipe, block)
        yield runner
        self.give_back(recipe, runner)
