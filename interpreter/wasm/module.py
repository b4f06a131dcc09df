"""Compiling a program, and functions that drive it, to one WebAssembly module."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import Concatenate, ParamSpec
from weakref import WeakKeyDictionary

import attrs
from attrs import frozen

from ..core import nodes as core
from ..core.evaluate import Interpreter
from ..core.program import Program
from . import binary
from .encode import emit_function, encode
from .link import Build, Linker
from .memory import WORD, Memory
from .nodes import EMITTED, HALTED, ONE, SLACK, STOP, ZERO, Callee, Linked
from .subset import Array, Fields
from .translate import translate

# Each export has a twin that takes its arguments from an array, since wasmtime's Python package
# spends longer on converting one argument than a module does on a move.
BY_MEMORY = " by memory"
ARGUMENTS = "host arguments"

P = ParamSpec("P")


@frozen
class Export:
    """A function of the program by name, or one in the kernel's subset, in some modes.

    Unless it `is_brief`, it is called in a way that Ctrl-C can stop, which takes a little longer.
    """

    function: Callee
    modes: Collection[core.Mode] = ()
    is_brief: bool = False


@frozen
class Module:
    """Plain data, which can be pickled or put in a page."""

    wasm: bytes = attrs.field(repr=False)
    exports: Mapping[str, tuple[int, bool]]  # how many arguments each takes, and if it is brief
    arrays: Mapping[str, tuple[int, int]]  # each one's address in bytes, and its length in words
    events_at: int


def compile_module(
    program: Program,
    exports: Mapping[str, Export],
    fields: Fields | None = None,
    overrule: Callable[..., int] | None = None,
) -> Module:
    """Only what the exports reach is compiled. `fields` are added to `g`.

    `overrule(g, template, subject, value)`, in the kernel's subset, has the last word on chance.
    """
    standard = {**_standard_fields(program), "scripted": overrule is not None}
    if clashes := sorted((standard.keys() | program.tables.keys()) & (fields or {}).keys()):
        raise ValueError(f"These fields exist already: {', '.join(clashes)}")
    fields = {**standard, **(fields or {})}
    if overrule is not None:
        functions_by_name = {**program.functions, "overrule": translate(overrule, fields)}
        program = attrs.evolve(program, functions=functions_by_name)
    linker = Linker(program, fields)
    entries = {name: _entry(linker, name, export) for name, export in exports.items()}
    most_params = max((build.function.params for build in entries.values()), default=0)
    fields = {**fields, ARGUMENTS: Array(most_params)}
    arrays = {name: field.size for name, field in fields.items() if isinstance(field, Array)}
    memory = Memory(arrays, linker.tables.values)

    code = _Code(linker.builds, memory)
    exported = [(name, code.index_of(build.index)) for name, build in entries.items()]
    exported += [(name + BY_MEMORY, code.by_memory(build)) for name, build in entries.items()]
    pages = (memory.end + SLACK * WORD) // binary.PAGE + 1
    return Module(
        binary.module(code.functions, exported, pages, bytes(memory.data)),
        {name: (entries[name].function.params, each.is_brief) for name, each in exports.items()},
        memory.arrays,
        memory.end,
    )


class _Code:
    """The module's functions. Each is encoded when another first calls it."""

    def __init__(self, builds: Sequence[Build], memory: Memory) -> None:
        self.functions = [("emit", 1, emit_function(memory))]
        self.memory = memory
        self._builds = builds
        self._indexes: dict[Hashable, int] = {}

    def index_of(self, build: int) -> int:
        if build not in self._indexes:
            self._indexes[build] = self._add(self._builds[build].function)
        return self._indexes[build]

    def halting(self, emits: int) -> int:
        if ("halt", emits) not in self._indexes:
            events = (core.Emit(core.Local(i)) for i in range(emits))
            body: core.Body = (*events, core.Store(HALTED, ZERO, ONE))
            self._indexes["halt", emits] = self._add(core.Function("halt", emits, emits, body))
        return self._indexes["halt", emits]

    def by_memory(self, build: Build) -> int:
        args = (core.Load(ARGUMENTS, core.Const(i)) for i in range(build.function.params))
        result = core.Local(0)
        body = core.Call(result, Linked(build.index), tuple(args)), core.Return(result)
        return self._add(core.Function(build.function.name + BY_MEMORY, 0, 1, body))

    def _add(self, function: core.Function) -> int:
        code = function.params, encode(function, self)
        if code not in self._indexes:  # Builds for different modes often come out the same.
            self._indexes[code] = len(self.functions)
            self.functions.append((function.name, *code))
        return self._indexes[code]


def _standard_fields(program: Program) -> Fields:
    """What the interpreter's machine holds, so that the two cannot drift apart."""
    machine = Interpreter(program.layout, {}, {}).machine
    found = {
        name: Array(len(value)) if isinstance(value, list) else value
        for name, value in vars(machine).items()
        if isinstance(value, int | tuple | list)
    }
    flags = dict.fromkeys((HALTED, STOP, EMITTED), Array(1))
    return {**found, **flags, "state": Array(machine.block_size), "initial": program.initial}


def _entry(linker: Linker, name: str, export: Export) -> Build:
    params = linker.source(export.function)[0].params
    *args, result = [core.Local(i) for i in range(params + 1)]
    call = core.Call(result, export.function, tuple(args))
    body = (core.Store(HALTED, ZERO, ZERO), call, core.Return(result))
    entry = core.Function(name, params, params + 1, body)
    return linker.build(entry, frozenset(export.modes), (None,) * params)


_built: WeakKeyDictionary[Program, dict[Hashable, Module]] = WeakKeyDictionary()


def once_for_each_program(
    build: Callable[Concatenate[Program, P], Module],
) -> Callable[Concatenate[Program, P], Module]:
    """Keeps what a function compiles, for as long as its program is in use."""

    def cached(program: Program, /, *args: P.args, **keywords: P.kwargs) -> Module:
        modules, key = _built.setdefault(program, {}), (build, args, *keywords.items())
        if key not in modules:
            modules[key] = build(program, *args, **keywords)
        return modules[key]

    return cached
