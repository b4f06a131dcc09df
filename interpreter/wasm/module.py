"""Compiling a program, and functions that drive it, to one WebAssembly module."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence

import attrs
from attrs import frozen

from ..core import nodes as core
from ..core.nodes import ONE, ZERO
from ..core.program import Program
from ..kernel.machine import array_sizes
from . import binary
from .encode import emit_function, encode
from .link import Build, Linker
from .memory import WORD, Memory
from .nodes import EMITTED, HALTED, SLACK, STOP, Callee, Linked, Vector
from .subset import Array, Fields
from .translate import translate
from .vectors import vector_function

# Each export has a twin that takes its arguments from an array and leaves its result there, since
# wasmtime's Python package spends longer on converting one number than a module does on a move.
BY_MEMORY = " by memory"
ARGUMENTS = "host arguments"
# Room for the events of one call. The limit on steps between two decisions comes first.
EVENT_BYTES = 48 << 20


@frozen
class Export:
    """A function of the program by name, or one in the kernel's subset, in some modes.

    Unless it `is_brief`, it is called in a way that Ctrl-C can stop, which takes a little longer.
    """

    function: Callee
    modes: Collection[core.Mode] = ()
    is_brief: bool = False


@frozen
class Driver:
    """What to build round a game's rules. Only what the `exports` reach is compiled.

    `fields` are added to `g`. `overrule(g, template, subject, value)`, in the kernel's subset, has
    the last word on chance.
    """

    exports: Mapping[str, Export]
    fields: Fields = attrs.field(factory=dict)
    overrule: Callable[..., int] | None = None


@frozen
class Module:
    """Plain data, which can be pickled or put in a page."""

    wasm: bytes = attrs.field(repr=False)
    exports: Mapping[str, tuple[int, bool]]  # how many arguments each takes, and if it is brief
    arrays: Mapping[str, tuple[int, int]]  # each one's address in bytes, and its length in words
    events_at: int
    most_bytes: int  # that its memory can grow to
    asks_host: bool


def machine_fields(program: Program, driver: Driver) -> Fields:
    """Everything that `g` holds."""
    sizes = {**array_sizes(program.layout), **dict.fromkeys((HALTED, STOP, EMITTED), 1)}
    standard = {
        **attrs.asdict(program.layout, recurse=False),
        **{name: Array(size) for name, size in sizes.items()},
        "initial": program.initial,
        "scripted": driver.overrule is not None,
    }
    if clashes := sorted((standard.keys() | program.tables.keys()) & driver.fields.keys()):
        raise ValueError(f"These fields exist already: {', '.join(clashes)}")
    return {**standard, **driver.fields}


def compile_module(program: Program, driver: Driver) -> Module:
    fields, exports = machine_fields(program, driver), driver.exports
    if driver.overrule is not None:
        functions = {**program.functions, "overrule": translate(driver.overrule, fields)}
        program = attrs.evolve(program, functions=functions)
    linker = Linker(program, fields)
    entries = {name: _entry(linker, name, export) for name, export in exports.items()}
    most_params = max(1, *(build.function.params for build in entries.values()))
    fields = {**fields, ARGUMENTS: Array(most_params)}
    arrays = {name: field.size for name, field in fields.items() if isinstance(field, Array)}
    memory = Memory(arrays, linker.tables.values)

    imports = [("ask", 3)] if linker.asks_host() else []
    code = _Code(linker.builds, memory, len(imports))
    exported = [(name, code.index_of(build.index)) for name, build in entries.items()]
    exported += [(name + BY_MEMORY, code.by_memory(build)) for name, build in entries.items()]
    first_pages = (memory.end + SLACK * WORD) // binary.PAGE + 1
    pages = range(first_pages, first_pages + EVENT_BYTES // binary.PAGE)
    data = [(0, bytes(memory.data))]
    data += [
        (memory.arrays[name][0], field.contents)
        for name, field in fields.items()
        if isinstance(field, Array) and field.contents
    ]
    return Module(
        binary.module(code.functions, exported, pages, data, imports),
        {name: (entries[name].function.params, each.is_brief) for name, each in exports.items()},
        memory.arrays,
        memory.end,
        pages.stop * binary.PAGE,
        bool(imports),
    )


class _Code:
    """The module's functions. Each is encoded when another first calls it."""

    def __init__(self, builds: Sequence[Build], memory: Memory, imports: int) -> None:
        self.functions = [("emit", 1, emit_function(memory))]
        self.emit_index = imports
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

    def vector(self, operation: Vector, params: int) -> int:
        if operation not in self._indexes:
            name, at = operation.name, self.memory.arrays[operation.array][0]
            self._indexes[operation] = self.emit_index + len(self.functions)
            self.functions.append(
                (name, params, vector_function(name, params, at, operation.shift))
            )
        return self._indexes[operation]

    def by_memory(self, build: Build) -> int:
        args = (core.Load(ARGUMENTS, core.Const(i)) for i in range(build.function.params))
        result = core.Local(0)
        call = core.Call(result, Linked(build.index), tuple(args))
        body = call, core.Store(ARGUMENTS, ZERO, result)
        return self._add(core.Function(build.function.name + BY_MEMORY, 0, 1, body), gives=False)

    def _add(self, function: core.Function, *, gives: bool = True) -> int:
        code = function.params if gives else binary.NO_VALUES, encode(function, self, gives)
        if code not in self._indexes:  # Builds for different modes often come out the same.
            self._indexes[code] = self.emit_index + len(self.functions)
            self.functions.append((function.name, *code))
        return self._indexes[code]


def _entry(linker: Linker, name: str, export: Export) -> Build:
    params = linker.source(export.function)[0].params
    *args, result = [core.Local(i) for i in range(params + 1)]
    call = core.Call(result, export.function, tuple(args))
    body = (core.Store(HALTED, ZERO, ZERO), call, core.Return(result))
    entry = core.Function(name, params, params + 1, body)
    return linker.build(entry, frozenset(export.modes), (None,) * params)
