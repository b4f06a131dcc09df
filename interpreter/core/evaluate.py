"""The interpreter: what each operation of the core means.

Each node is turned once into a Python function of the running call's locals. A statement's
function returns None to carry on, or the label of the block that it is leaving.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias, assert_never

import attrs

from ..kernel.machine import Halted, Layout, Machine
from . import nodes as core

Locals: TypeAlias = list[int]
Value: TypeAlias = Callable[[Locals], int]
Step: TypeAlias = Callable[[Locals], int | None]

RETURNING = -1  # A label that no block has. The result travels in the last local.


class Interpreter:
    """Runs one program's functions on whichever block its machine holds."""

    def __init__(
        self,
        layout: Layout,
        functions: Mapping[str, core.Function],
        tables: Mapping[str, tuple[int, ...]],
    ) -> None:
        self._functions = functions
        self._tables = tables
        self._prepared: dict[str, Step] = {}
        self.emitted: list[int] = []
        self.machine = Machine(
            **attrs.asdict(layout, recurse=False),
            state=[],
            advance=partial(self.call, "advance"),
            list_moves=partial(self.call, "list_moves"),
            why_not=partial(self.call, "why_not"),
            score=partial(self.call, "score"),
            hint=partial(self.call, "hint"),
            emit=self.emitted.append,
            overrule=lambda _template, _subject, value: value,
        )

    def call(self, name: str, *args: int) -> int:
        function = self._functions[name]
        if name not in self._prepared:
            self._prepared[name] = self._body(function.body)
        local = [*args, *[0] * (function.locals - len(args) + 1)]
        self._prepared[name](local)
        return local[-1]

    def _value(self, node: core.Expr) -> Value:
        g = self.machine
        match node:
            case core.Const(value):
                return lambda _: value
            case core.Local(slot):
                return lambda local: local[slot]
            case core.Load("state", core.Const(address)):
                return lambda _: g.state[address]
            case core.Load(name, index):
                at = self._value(index)
                if name == "state":
                    return lambda local: g.state[at(local)]
                array = self._tables[name] if name in self._tables else getattr(g, name)
                return lambda local: array[at(local)]
            case core.Unary(op, operand):
                unary, only = core.UNARY[op], self._value(operand)
                return lambda local: unary(only(local))
            case core.Binary(op, left, right):
                binary, first, second = core.BINARY[op], self._value(left), self._value(right)
                return lambda local: binary(first(local), second(local))
            case core.Select(test, then, otherwise):
                holds, yes, no = self._value(test), self._value(then), self._value(otherwise)
                return lambda local: yes(local) if holds(local) else no(local)
            case core.InMode(mode):
                return lambda _: int(getattr(g, mode))
            case _:
                assert_never(node)

    def _body(self, body: core.Body) -> Step:
        steps = [self._step(node) for node in body]
        if len(steps) == 1:
            return steps[0]

        def run(local: Locals) -> int | None:
            for step in steps:
                if (leaving := step(local)) is not None:
                    return leaving
            return None

        return run

    def _step(self, node: core.Stmt) -> Step:
        match node:
            case core.Assign(target, value):
                return self._assign(target.index, self._value(value))
            case core.Store(array, index, value):
                return self._store(array, self._value(index), self._value(value))
            case core.If(test, then, otherwise):
                holds, yes, no = self._value(test), self._body(then), self._body(otherwise)
                return lambda local: yes(local) if holds(local) else no(local)
            case core.Switch(index, cases):
                which, branches = self._value(index), [self._body(case) for case in cases]
                return lambda local: branches[which(local)](local)
            case core.Block(label, body):
                inner = self._body(body)
                return lambda local: None if (leaving := inner(local)) == label else leaving
            case core.Loop(label, body):
                return self._loop(label, self._body(body))
            case core.Break(label):
                return lambda _: label
            case core.Call():
                return self._call(node)
            case core.Return(value):
                keep = self._assign(-1, self._value(value))
                return lambda local: keep(local) or RETURNING
            case core.Emit(value):
                emitted = self._value(value)
                return lambda local: self.emitted.append(emitted(local))
            case core.Halt():
                return _halt
            case _:
                assert_never(node)

    @staticmethod
    def _assign(slot: int, value: Value) -> Step:
        def run(local: Locals) -> None:
            local[slot] = value(local)

        return run

    def _store(self, name: str, index: Value, value: Value) -> Step:
        g = self.machine

        def run(local: Locals) -> None:
            getattr(g, name)[index(local)] = value(local)

        return run

    @staticmethod
    def _loop(label: int, body: Step) -> Step:
        def run(local: Locals) -> int | None:
            while (leaving := body(local)) is None:
                pass
            return None if leaving == label else leaving

        return run

    def _call(self, node: core.Call) -> Step:
        args = [self._value(arg) for arg in node.args]
        function: Callable[..., int | None] = (
            partial(self.call, node.function)
            if isinstance(node.function, str)
            else partial(node.function, self.machine)
        )
        target = node.target

        def run(local: Locals) -> None:
            result = function(*[arg(local) for arg in args])
            if target is not None:
                local[target.index] = result or 0

        return run


def _halt(_: Locals) -> None:
    raise Halted
