"""Finding the functions that a module needs, and making a build of each for the way it is used."""

from __future__ import annotations

from collections import Counter
from typing import TypeAlias

from attrs import frozen

from ..core import nodes as core
from ..core import walking
from ..core.fold import Tables
from ..core.nodes import Const, Expr
from ..core.program import Program
from .nodes import AskHost, Callee
from .prune import prune
from .simplify import Simplifier
from .subset import Fields
from .translate import translate

Modes: TypeAlias = frozenset[str]

# Sizes are in nodes of the core. They weigh speed against the time that compiling takes.
_SPECIALISE_SIZE = 400  # A larger function gains too little from a copy for its constants.
_MOST_COPIES = 40  # of one function, each for other constants
_INLINE_SIZE = 130
_TINY_SIZE = 25  # No larger than the call that it replaces.
_FRUGAL_SIZE = 60_000  # A module that has grown to this size stops trading size for speed.


@frozen(eq=False)
class Build:
    """A function for one set of modes and constant arguments. It takes the other arguments."""

    index: int
    function: core.Function
    size: int
    may_halt: bool
    passed: tuple[int, ...]  # the positions of the arguments that it takes


class Linker:
    def __init__(self, program: Program, fields: Fields) -> None:
        constants = {name: value for name, value in fields.items() if isinstance(value, tuple)}
        self.tables = Tables({**program.tables, **constants})
        self.builds: list[Build] = []  # each after those that it calls
        self._program = program
        self._fields = fields
        self._sources: dict[Callee, tuple[core.Function, int]] = {}
        self._built: dict[tuple[Callee, Modes, tuple[Const | None, ...]], Build] = {}
        self._copies: Counter[tuple[Callee, Modes]] = Counter()
        self._size = 0

    def is_hot(self, modes: Modes) -> bool:
        """Nearly all time is spent in playouts, which neither narrate nor keep knowledge."""
        return modes <= {"counting"} and self._size < _FRUGAL_SIZE

    def asks_host(self) -> bool:
        """Whether the module needs its import, which only `overrule` may call."""
        return any(
            type(node) is core.Call and node.function == AskHost()
            for name, (function, _) in self._sources.items()
            if name == "overrule"
            for node in walking.statements(function.body)
        )

    def should_inline(self, build: Build, modes: Modes) -> bool:
        return build.size <= (_INLINE_SIZE if self.is_hot(modes) else _TINY_SIZE)

    def source(self, callee: Callee) -> tuple[core.Function, int]:
        """A function as it was written, and its size."""
        if callee not in self._sources:
            if isinstance(callee, str):
                function = self._program.functions[callee]
            else:
                function = translate(callee, self._fields)
            self._sources[callee] = function, walking.size(function.body)
        return self._sources[callee]

    def link(self, callee: Callee, modes: Modes, args: tuple[Expr, ...]) -> Build:
        function, size = self.source(callee)
        constants = tuple(arg if type(arg) is Const else None for arg in args)
        if (callee, modes, constants) not in self._built:
            is_worthwhile = size <= _SPECIALISE_SIZE and self._copies[callee, modes] < _MOST_COPIES
            if not (is_worthwhile and self.is_hot(modes)):
                constants = (None,) * len(args)
        key = callee, modes, constants
        if key not in self._built:
            self._copies[callee, modes] += 1
            self._built[key] = self.build(function, modes, constants)
        return self._built[key]

    def build(
        self, function: core.Function, modes: Modes, constants: tuple[Const | None, ...]
    ) -> Build:
        result = prune(Simplifier(self, modes).function(function, constants))
        size = walking.size(result.body)
        may_halt = any(type(node) is core.Halt for node in walking.statements(result.body))
        passed = tuple(i for i, constant in enumerate(constants) if constant is None)
        self._size += size
        self.builds.append(Build(len(self.builds), result, size, may_halt, passed))
        return self.builds[-1]
