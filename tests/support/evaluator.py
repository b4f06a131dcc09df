"""The core, run in plain Python: a `Runner` that needs no compiler.

It is the judge of the optimiser and the encoder. It also calls the kernel's functions as they are,
so that a test can listen to them, or break one on purpose.

Each node is turned once into a Python function of the running call's locals. A statement's
function returns None to carry on, or the label of the block that it is leaving.
"""

import inspect
from array import array
from functools import partial
from types import SimpleNamespace

from nightdsl.interpreter.core import nodes as core
from nightdsl.interpreter.core.program import GAME_FUNCTIONS
from nightdsl.interpreter.kernel.machine import Halted
from nightdsl.interpreter.wasm import Array, Engine
from nightdsl.interpreter.wasm.module import machine_fields

RETURNING = -1  # A label that no block has. The result travels in the last local.
MODES = ("tracking", "narrating", "counting")


class EvaluatingEngine(Engine):
    """Set as a game's `engine`, this runs its states on the evaluator."""

    def new_runner(self, recipe):
        return Evaluator(self.program, recipe(self.program))


class Evaluator:
    def __init__(self, program, driver):
        self._functions, self._tables = program.functions, program.tables
        self._exports, self._prepared = driver.exports, {}
        self.emitted, self.host = [], None
        fields = machine_fields(program, driver).items()
        self.machine = g = SimpleNamespace(
            **{name: [0] * f.size if isinstance(f, Array) else f for name, f in fields},
            **{name: partial(self.run, name) for name in GAME_FUNCTIONS},
            **dict.fromkeys(MODES, False),
            emit=self.emitted.append,
            overrule=lambda *chance: driver.overrule(g, *chance),
            ask_host=lambda *question: self.host(*question),
        )

    def call(self, name, *args):
        function, modes = self._exports[name].function, self._exports[name].modes
        vars(self.machine).update({mode: mode in modes for mode in MODES})
        if isinstance(function, str):
            return self.run(function, *args)
        return int(function(self.machine, *args) or 0)

    def load(self, block):
        self.machine.state = list(block)

    def save(self, block):
        block[:] = array("q", self.machine.state)

    def read(self, name, count=None, start=0):
        return getattr(self.machine, name)[start : None if count is None else start + count]

    def write(self, name, values, start=0):
        getattr(self.machine, name)[start : start + len(values)] = values

    def take_events(self):
        taken, self.emitted[:] = self.emitted[:], []
        return taken

    def run(self, name, *args):
        function = self._functions[name]
        if name not in self._prepared:
            self._prepared[name] = self._body(function.body)
        local = [*args, *[0] * (function.locals - len(args) + 1)]
        self._prepared[name](local)
        return local[-1]

    def _value(self, node):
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
                raise TypeError(node)

    def _body(self, body):
        steps = [self._step(node) for node in body]
        if len(steps) == 1:
            return steps[0]

        def run(local):
            for step in steps:
                if (leaving := step(local)) is not None:
                    return leaving
            return None

        return run

    def _step(self, node):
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
                raise TypeError(node)

    @staticmethod
    def _assign(slot, value):
        def run(local):
            local[slot] = value(local)

        return run

    def _store(self, name, index, value):
        g = self.machine

        def run(local):
            getattr(g, name)[index(local)] = value(local)

        return run

    @staticmethod
    def _loop(label, body):
        def run(local):
            while (leaving := body(local)) is None:
                pass
            return None if leaving == label else leaving

        return run

    def _call(self, node):
        args = [self._value(arg) for arg in node.args]
        function = node.function
        if isinstance(function, str):
            function = partial(self.run, function)
        elif takes_machine(function):
            function = partial(function, self.machine)
        target = node.target

        def run(local):
            result = function(*[arg(local) for arg in args])
            if target is not None:
                local[target.index] = result or 0

        return run


def takes_machine(function):
    return next(iter(inspect.signature(function).parameters)) in ("g", "_")


def _halt(_):
    raise Halted
