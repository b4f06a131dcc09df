"""Writing an optimised function of the core as WebAssembly."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Protocol, assert_never

from ..core import fold, walking
from ..core import nodes as core
from ..core.nodes import ONE, ZERO, Binary, Body, Break, Const, Expr, If, Local, Select, Stmt, Unary
from . import binary, nodes
from .binary import i32, i64, unsigned
from .dispatch import Dispatch, find_dispatch
from .memory import WORD, Memory
from .nodes import EMITTED, HALTED, STOP, AskHost, Clear, Copy, Linked, Poll, Vector

_EAGER_SIZE = 24  # Both sides of a `Select` this small are worked out, to save a branch.
_TEMPORARIES = 5  # The encoder's variables -1 to -5, for division and for copying words.
_FAILURE_SIZE = 8  # The most statements, with the `Halt`, that are written as one call.
_GUARD = 1 << 24  # An offset that may reach past wasmtime's guard pages costs a bounds check.
_UNROLLED_WORDS = 48  # A bulk operation is a call into the host, and costs about as much as this.


def emit_function(memory: Memory) -> bytes:
    """Append the argument to the events, which lie at the end of memory so that they can grow."""
    count = unsigned(memory.place(EMITTED)[0])
    load_count = i32(0) + binary.LOADS[WORD] + count
    address = load_count + binary.WRAP + i32(3) + binary.I32_SHL + i32(memory.end) + binary.I32_ADD
    is_full = address + i32(16) + binary.I32_SHR_U + binary.MEMORY_SIZE + binary.I32_GE_U
    grow = is_full + binary.IF + i32(16) + binary.MEMORY_GROW + binary.DROP + binary.END
    append = address + binary.LOCAL_GET + unsigned(0) + binary.STORE + unsigned(0)
    count_it = i32(0) + load_count + i64(1) + binary.BINARY["+"] + binary.STORE + count
    return binary.function_body(0, grow + append + count_it + i64(0))


class Surroundings(Protocol):
    """The module that a function is going into."""

    memory: Memory
    emit_index: int

    def index_of(self, build: int) -> int: ...

    def vector(self, operation: Vector, params: int) -> int: ...

    def halting(self, emits: int) -> int:
        """The index of a function that emits this many arguments, and then halts."""
        ...


def encode(function: core.Function, module: Surroundings, gives: bool) -> bytes:
    """A function that `gives` a value gives 0 if it runs off its end."""
    return _Encoder(function.params, module).function(function.body, i64(0) if gives else b"")


class _Encoder:
    def __init__(self, params: int, module: Surroundings) -> None:
        self._params = params
        self._module = module
        self._memory = module.memory
        self._slots = {i: unsigned(i) for i in range(params)}
        self._shared: dict[int, int] = {}  # for a variable of one case, the slot that cases share
        self._whole: Body = ()
        self._open: dict[object, int] = {}  # the level of each enclosing block, by its label
        self._dispatch: Dispatch | None = None
        self._code = bytearray()
        self._put = self._code.extend

    def function(self, body: Body, end: bytes) -> bytes:
        self._whole = body
        self._body(body)
        return binary.function_body(len(self._slots) - self._params, bytes(self._code) + end)

    def _slot(self, index: int) -> bytes:
        """Variables are numbered as they turn up. The negative ones are the encoder's own."""
        index = self._shared.get(index, index)
        if index not in self._slots:
            self._slots[index] = unsigned(len(self._slots))
        return self._slots[index]

    def _enter(self, opcode: bytes, label: object = None) -> object:
        self._put(opcode)
        label = object() if label is None else label
        self._open[label] = len(self._open)
        return label

    def _leave(self) -> None:
        self._put(binary.END)
        self._open.popitem()

    def _depth(self, label: object) -> bytes:
        return unsigned(len(self._open) - 1 - self._open[label])

    def _value(self, node: Expr) -> None:
        if type(node) is Local:
            self._put(binary.LOCAL_GET + self._slot(node.index))
        elif type(node) is Const:
            self._put(i64(node.value))
        elif type(node) is Binary:
            self._binary(node)
        elif isinstance(node, core.Load):
            at, width = self._memory.place(node.array)
            offset = self._address(at, width, node.index)
            self._put(binary.LOADS[width] + unsigned(offset))
        elif isinstance(node, Select):
            self._select(node)
        else:
            assert isinstance(node, Unary)
            self._unary(node)

    def _unary(self, node: Unary) -> None:
        if node.op == "not":
            self._test(node, True)
            self._put(binary.EXTEND)
        elif node.op == "bit_length":
            self._put(i64(64))
            self._value(node.operand)
            self._put(binary.CLZ + binary.BINARY["-"])
        else:
            self._value(node.operand)
            self._put(binary.UNARY[node.op])

    def _binary(self, node: Binary) -> None:
        self._value(node.left)
        self._value(node.right)
        if node.op in binary.BINARY:
            self._put(binary.BINARY[node.op])
            return
        if node.op in binary.COMPARE:
            self._put(binary.COMPARE[node.op] + binary.EXTEND)
            return
        # The core rounds down, so a negative remainder calls for a correction.
        first, second = self._slot(-1), self._slot(-2)
        a, b = binary.LOCAL_GET + first, binary.LOCAL_GET + second
        add, sub, mul, both = (binary.BINARY[op] for op in "+-*&")
        sign = i64(63) + binary.BINARY["sar"]
        self._put(binary.LOCAL_SET + second + binary.LOCAL_TEE + first + b)
        if node.op == "%":
            self._put(binary.REMAINDER + binary.LOCAL_TEE + first + a + sign + b + both + add)
        else:
            third = self._slot(-3)
            self._put(binary.DIVIDE + binary.LOCAL_TEE + third)
            self._put(a + binary.LOCAL_GET + third + b + mul + sub + sign + add)

    def _select(self, node: Select) -> None:
        if nodes.is_cheap(node.then, node.otherwise, limit=_EAGER_SIZE):
            self._value(node.then)
            self._value(node.otherwise)
            self._test(node.test, True)
            self._put(binary.SELECT)
        else:
            self._test(node.test, True)
            self._put(binary.IF_I64)
            self._value(node.then)
            self._put(binary.ELSE)
            self._value(node.otherwise)
            self._put(binary.END)

    def _test(self, node: Expr, sense: bool) -> None:
        """Push a 32-bit 1 if the value's truth is `sense`, and otherwise 0."""
        if type(node) is Binary and node.op in binary.COMPARE:
            self._value(node.left)
            self._value(node.right)
            self._put((binary.COMPARE if sense else binary.COMPARE_NOT)[node.op])
        elif type(node) is Unary and node.op == "not":
            self._test(node.operand, not sense)
        else:
            self._value(node)
            self._put(i64(0) + binary.COMPARE["!="] if sense else binary.EQZ)

    def _jump(self, test: Expr, sense: bool, label: object) -> None:
        """Jump if the test's truth is `sense`. `and` and `or` become chains of jumps."""
        if type(test) is Unary and test.op == "not":
            self._jump(test.operand, not sense, label)
        elif type(test) is Select and Const in (type(test.then), type(test.otherwise)):
            when = type(test.then) is Const  # the truth of the first test that settles it
            settled, rest = (test.then, test.otherwise) if when else (test.otherwise, test.then)
            if (settled != ZERO) == sense:
                self._jump(test.test, when, label)
                self._jump(rest, sense, label)
            else:
                self._jump(test.test, when, self._enter(binary.BLOCK))
                self._jump(rest, sense, label)
                self._leave()
        else:
            self._test(test, sense)
            self._put(binary.BR_IF + self._depth(label))

    def _address(self, at: int, width: int, index: Expr) -> int:
        """Push an element's address, less a constant offset, which is returned."""
        if type(index) is Const:
            self._put(i32(at + index.value * width))
            return 0
        extra = 0
        if type(index) is Binary and index.op == "+" and type(index.right) is Const:
            extra = index.right.value
            index = index.left
        self._value(index)
        self._put(binary.WRAP + i32(width.bit_length() - 1) + binary.I32_SHL)
        if extra == 0 and at < _GUARD:
            return at
        # What is left of the index may be negative, and an offset does not wrap round.
        self._put(i32(at + extra * width) + binary.I32_ADD)
        return 0

    def _body(self, body: Body) -> None:
        for i, node in enumerate(body):
            if type(node) is core.Emit and self._fail(body[i : i + _FAILURE_SIZE]):
                return
            if type(node) is Break and i and self._dispatch:
                case = self._dispatch.again, self._dispatch.jump(body[i - 1], node)
                if case in self._open:
                    self._put(binary.BR + self._depth(case))
                    continue
            self._statement(node)

    def _fail(self, body: Body) -> bool:
        """Write a failure as one last call, so that nothing has to be kept across it."""
        values = [node.value for node in body[:-1] if type(node) is core.Emit]
        if type(body[-1]) is not core.Halt or len(values) + 1 < len(body):
            return False
        for value in values:
            self._value(value)
        self._put(binary.CALL + unsigned(self._module.halting(len(values))) + binary.RETURN)
        return True

    def _statement(self, node: Stmt) -> None:
        match node:
            case core.Assign():
                self._value(node.value)
                self._put(binary.LOCAL_SET + self._slot(node.target.index))
            case core.Store():
                offset = self._address(*self._memory.place(node.array), node.index)
                self._value(node.value)
                self._put(binary.STORE + unsigned(offset))
            case If():
                self._if(node)
            case Break():
                self._put(binary.BR + self._depth(node.label))
            case core.Block():
                self._enter(binary.BLOCK, node.label)
                self._body(node.body)
                self._leave()
            case core.Loop():
                self._loop(node)
            case core.Call():
                self._call(node)
            case core.Return():
                self._value(node.value)
                self._put(binary.RETURN)
            case core.Emit():
                self._value(node.value)
                self._put(binary.CALL + unsigned(self._module.emit_index) + binary.DROP)
            case core.Switch():
                done = self._enter(binary.BLOCK)
                self._cases(node.index, node.cases, range(len(node.cases)), done)
                self._leave()
            case core.Halt():
                self._body((core.Store(HALTED, ZERO, ONE), core.Return(ZERO)))
            case _:
                assert_never(node)

    def _if(self, node: If) -> None:
        if len(node.then) == 1 and type(node.then[0]) is Break:
            self._jump(node.test, True, node.then[0].label)
            self._body(node.otherwise)
            return
        done = self._enter(binary.BLOCK)
        self._jump(node.test, False, self._enter(binary.BLOCK) if node.otherwise else done)
        self._body(node.then)
        if node.otherwise:
            self._put(binary.BR + self._depth(done))
            self._leave()
            self._body(node.otherwise)
        self._leave()

    def _loop(self, node: core.Loop) -> None:
        self._enter(binary.BLOCK, node.label)
        match node.body:
            case [If(test, [Break(label)], []), *rest] if len(walking.terms(test)) < _EAGER_SIZE:
                # Testing at the bottom saves a jump each time round.
                self._jump(test, True, label)
                again = self._enter(binary.LOOP)
                self._body(tuple(rest))
                self._jump(test, False, again)
                self._put(binary.BR + self._depth(label))
            case _ if not self._dispatch and (dispatch := find_dispatch(node)):
                self._enter(binary.LOOP, dispatch.again)
                for private in dispatch.private_variables(self._whole):
                    own = (slot for slot in private if slot >= self._params)
                    self._shared |= zip(own, itertools.count(-_TEMPORARIES - 1, -1))
                self._dispatch = dispatch
                self._cases(dispatch.index, dispatch.cases, dispatch.order(), dispatch.again)
                self._dispatch = None
            case _:
                again = self._enter(binary.LOOP)
                self._body(node.body)
                self._put(binary.BR + self._depth(again))
        self._leave()
        self._leave()

    def _cases(
        self, index: Expr, cases: Sequence[Body], order: Sequence[int], done: object
    ) -> None:
        """Each case follows the end of a block of its own, and then jumps to `done`."""
        for case in reversed(order):
            self._enter(binary.BLOCK, (done, case))
        self._value(index)
        targets = [self._depth((done, case)) for case in range(len(cases))]
        self._put(binary.WRAP + binary.BR_TABLE + binary.vector(targets) + targets[0])
        for case in order:
            self._leave()
            self._body(cases[case])
            self._put(binary.BR + self._depth(done))

    def _call(self, node: core.Call) -> None:
        match node.function:
            case Linked() | AskHost() | Vector() as callee:
                for arg in node.args:
                    self._value(arg)
                index = self._module.index_of(callee.index) if isinstance(callee, Linked) else 0
                if isinstance(callee, Vector):
                    index = self._module.vector(callee, len(node.args))
                self._put(binary.CALL + unsigned(index))
                target = node.target
                self._put(binary.LOCAL_SET + self._slot(target.index) if target else binary.DROP)
            case Copy(array, source):
                to, start, count = node.args
                self._bulk(array, to, count, source, start)
            case Clear(array):
                self._bulk(array, node.args[0], node.args[1])
            case Poll():
                self._test(core.Load(STOP, ZERO), True)
                self._put(binary.IF + binary.UNREACHABLE + binary.END)
            case other:
                raise TypeError(f"{other} was not linked")

    def _bulk(
        self, target: str, to: Expr, count: Expr, source: str | None = None, start: Expr = ZERO
    ) -> None:
        """Copy words, or without a source clear them."""
        target_at = self._memory.place(target)[0]
        source_at = 0 if source is None else self._memory.place(source, wide=True)[0]
        if type(count) is Const and count.value <= _UNROLLED_WORDS and source != target:
            for slot, index in ((-4, to), (-5, start)):
                self._value(fold.binary("*", index, Const(WORD)))
                self._put(binary.LOCAL_SET + self._slot(slot))
            into, out_of = (binary.LOCAL_GET + self._slot(slot) + binary.WRAP for slot in (-4, -5))
            for step in range(0, count.value * WORD, WORD):
                load = out_of + binary.LOADS[WORD] + unsigned(source_at + step)
                word = load if source else i64(0)
                self._put(into + word + binary.STORE + unsigned(target_at + step))
            return
        self._put(i32(self._address(target_at, WORD, to)) + binary.I32_ADD)
        if source is None:
            self._put(i32(0))
        else:
            self._put(i32(self._address(source_at, WORD, start)) + binary.I32_ADD)
        self._value(fold.binary("*", count, Const(WORD)))
        self._put(binary.WRAP + (binary.MEMORY_FILL if source is None else binary.MEMORY_COPY))
