"""Compiling a program, and functions that drive it, to one WebAssembly module."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping

import attrs
from attrs import frozen

from .. import core
from ..evaluate import Interpreter
from ..program import Program
from . import wasm
from .encode import emit_function, encode
from .link import Build, Linker
from .memory import WORD, Memory
from .nodes import EMITTED, HALTED, SLACK, STOP, ZERO, Callee
from .subset import Array, Fields
from .translate import translate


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
    exports: Mapping[str, bool]  # whether each is brief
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
    arrays = {name: field.size for name, field in fields.items() if isinstance(field, Array)}
    memory = Memory(arrays, linker.tables.values)

    functions: list[tuple[str, int, bytes]] = [("emit", 1, b"")]
    by_build: dict[int, int] = {}
    by_code: dict[tuple[int, bytes], int] = {}

    def index_of(build: int) -> int:
        if build not in by_build:
            function = linker.builds[build].function
            code = function.params, encode(function, memory, index_of)
            if code not in by_code:  # Builds for different modes often come out the same.
                by_code[code] = len(functions)
                functions.append((function.name, *code))
            by_build[build] = by_code[code]
        return by_build[build]

    exported = [(name, index_of(build.index)) for name, build in entries.items()]
    functions[0] = ("emit", 1, emit_function(memory))  # last, when the tables' size is known
    pages = (memory.end + SLACK * WORD) // wasm.PAGE + 1
    return Module(
        wasm.module(functions, exported, pages, (memory.data_at, bytes(memory.data))),
        {name: export.is_brief for name, export in exports.items()},
        memory.arrays,
        memory.end,
    )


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
