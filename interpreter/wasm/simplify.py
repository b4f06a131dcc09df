"""One forward pass over a function: fix modes, spread constants, inline, and unroll.

Afterwards every call is to a `Linked` build or a `Special`, and a call that may halt is followed
by a test of whether it did. Variables and labels are numbered afresh.
"""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING, TypeAlias, assert_never

from attrs import Factory, define

from ..core import fold, walking
from ..core import nodes as core
from ..core.nodes import ZERO, Assign, Body, Break, Const, Expr, If, Local, Stmt
from .nodes import HALTED, HAS_HALTED, Linked, Scoped, Special

if TYPE_CHECKING:
    from .link import Linker, Modes

# The variables that are known to equal a constant or another variable.
Known: TypeAlias = dict[int, Const | Local]

_MOST_TRIPS = 16
_UNROLLED_SIZE = 500


@define
class _Frame:
    """The function whose statements are being read, which may be an inlined one."""

    slots: dict[int, Local] = Factory(dict)
    labels: dict[int, int] = Factory(dict)
    result: Local | None = None
    exit: int | None = None  # the label that an inlined `Return` breaks to
    catch: int | None = None


class Simplifier:
    def __init__(self, linker: Linker, modes: Modes) -> None:
        self._linker = linker
        self._load = linker.tables.load
        self._modes = modes
        self._locals = itertools.count()
        self._labels = itertools.count()
        self._frame = _Frame()
        self._known: Known = {}
        self._copied: set[int] = set()  # the variables that others may be known to equal
        self._is_live = True
        self._arrivals: dict[int, list[Known]] = {}  # by label: what is known at each `Break`

    def function(self, source: core.Function, constants: tuple[Const | None, ...]) -> core.Function:
        params = [self._slot(i) for i, constant in enumerate(constants) if constant is None]
        out: list[Stmt] = []
        for i, constant in enumerate(constants):
            if constant is not None:
                self._assign(self._slot(i), constant, out)
        self._extend(source.body, out)
        return core.Function(source.name, len(params), next(self._locals), tuple(out))

    def _slot(self, index: int) -> Local:
        slots = self._frame.slots
        if index not in slots:
            slots[index] = Local(next(self._locals))
        return slots[index]

    def _value(self, node: Expr) -> Expr:
        # The commonest kinds come first, and without `match`, which takes twice as long.
        if type(node) is Const:
            return node
        if type(node) is Local:
            slot = self._slot(node.index)
            return self._known.get(slot.index, slot)
        if type(node) is core.Binary:
            return fold.binary(node.op, self._value(node.left), self._value(node.right))
        if isinstance(node, core.Load):
            return self._load(node.array, self._value(node.index))
        if isinstance(node, core.Unary):
            return fold.unary(node.op, self._value(node.operand))
        if isinstance(node, core.Select):
            test = self._value(node.test)
            if type(test) is Const:
                return self._value(node.then if test.value else node.otherwise)
            return fold.select(test, self._value(node.then), self._value(node.otherwise))
        assert isinstance(node, core.InMode)
        return Const(int(node.mode in self._modes))

    def _extend(self, body: Body, out: list[Stmt]) -> None:
        for node in body:
            if not self._is_live:
                return
            self._statement(node, out)

    def _statement(self, node: Stmt, out: list[Stmt]) -> None:
        match node:
            case Assign():
                self._assign(self._slot(node.target.index), self._value(node.value), out)
            case If():
                self._if(node, out)
            case core.Store():
                out.append(core.Store(node.array, self._value(node.index), self._value(node.value)))
            case Break():
                self._break(self._frame.labels[node.label], out)
            case core.Call():
                self._call(node, out)
            case core.Block():
                label = self._open(node.label)
                inner: list[Stmt] = []
                self._extend(node.body, inner)
                self._close(label, inner, out)
            case core.Loop():
                self._loop(node, out)
            case core.Return():
                self._return(self._value(node.value), out)
            case core.Emit():
                out.append(core.Emit(self._value(node.value)))
            case core.Switch():
                self._switch(node, out)
            case core.Halt():
                self._halt(self._frame.catch, out)
            case _:
                assert_never(node)

    def _forget(self, slots: set[int]) -> None:
        for slot in slots:
            self._known.pop(slot, None)
        if not slots.isdisjoint(self._copied):
            self._known = {
                slot: value
                for slot, value in self._known.items()
                if type(value) is not Local or value.index not in slots
            }

    def _assign(self, target: Local, value: Expr, out: list[Stmt]) -> None:
        if type(value) is Local and value.index == target.index:
            return
        self._forget({target.index})
        if type(value) is Local:
            self._copied.add(value.index)
        if type(value) is Const or type(value) is Local:
            self._known[target.index] = value
        out.append(Assign(target, value))

    def _join(self, ways: list[Known]) -> None:
        self._is_live = bool(ways)
        known = ways[0] if ways else {}
        for way in ways[1:]:
            known = {k: v for k, v in known.items() if (w := way.get(k)) is v or w == v}
        self._known = known

    def _branches(self, cases: tuple[Body, ...]) -> list[Body]:
        before, ways, results = self._known, [], []
        for case in cases:
            self._known, self._is_live = dict(before) if case else before, True
            inner: list[Stmt] = []
            self._extend(case, inner)
            results.append(tuple(inner))
            if self._is_live:
                ways.append(self._known)
        self._join(ways)
        return results

    def _if(self, node: If, out: list[Stmt]) -> None:
        test = self._value(node.test)
        if type(test) is Const:
            self._extend(node.then if test.value else node.otherwise, out)
        else:
            out.append(If(test, *self._branches((node.then, node.otherwise))))

    def _switch(self, node: core.Switch, out: list[Stmt]) -> None:
        index = self._value(node.index)
        if type(index) is not Const:
            out.append(core.Switch(index, tuple(self._branches(node.cases))))
        elif 0 <= index.value < len(node.cases):
            self._extend(node.cases[index.value], out)

    def _open(self, written: int | None = None) -> int:
        label = next(self._labels)
        self._arrivals[label] = []
        if written is not None:
            self._frame.labels[written] = label
        return label

    def _break(self, label: int, out: list[Stmt]) -> None:
        self._arrivals[label].append(self._known)
        self._is_live = False
        out.append(Break(label))

    def _close(self, label: int, inner: list[Stmt], out: list[Stmt]) -> None:
        ways = self._arrivals.pop(label)
        breaks = len(ways)
        if inner and inner[-1] == Break(label):
            inner.pop()
            breaks -= 1
        self._join([*ways, self._known] if self._is_live else ways)
        out += (core.Block(label, tuple(inner)),) if breaks else inner

    def _loop(self, node: core.Loop, out: list[Stmt]) -> None:
        trips = self._trips(node)
        label = self._open(node.label)
        inner: list[Stmt] = []
        if trips is not None:
            for _ in range(trips + 1):
                self._extend(node.body, inner)
            self._close(label, inner, out)
            return
        self._forget({self._slot(index).index for index in walking.writes(node.body)})
        self._extend(node.body, inner)
        self._join(self._arrivals.pop(label))
        out.append(core.Loop(label, tuple(inner)))

    def _trips(self, loop: core.Loop) -> int | None:
        """How often the loop will go round, if that is known and few enough to unroll it."""
        leave = (Break(loop.label),)
        exits = [n for n in loop.body if type(n) is If and leave in (n.then, n.otherwise)]
        if not exits:
            return None
        before, self._known = self._known, dict(self._known)
        try:
            changed: dict[int, set[int]] = {}
            most = 1
            for trips in range(_MOST_TRIPS + 1):
                for i, node in enumerate(loop.body):
                    if node is exits[0]:
                        test = self._value(exits[0].test)
                        if type(test) is not Const:
                            return None
                        if (exits[0].then if test.value else exits[0].otherwise) == leave:
                            return trips
                    if type(node) is Assign:
                        self._statement(node, [])
                        continue
                    if i not in changed:
                        changed[i] = {self._slot(index).index for index in walking.writes((node,))}
                    self._forget(changed[i])
                if trips == 1 and self._linker.is_hot(self._modes):
                    most = _UNROLLED_SIZE // self._weight(loop.body)
                if trips >= most:
                    break
            return None
        finally:
            self._known = before

    def _weight(self, body: Body) -> int:
        """The size, allowing for calls that may yet be inlined."""
        calls = sum(type(node) is core.Call for node in walking.statements(body))
        return walking.size(body) + 100 * calls

    def _return(self, value: Expr, out: list[Stmt]) -> None:
        frame = self._frame
        if frame.exit is None:
            out.append(core.Return(value))
            self._is_live = False
            return
        if frame.result is not None:
            self._assign(frame.result, value, out)
        self._break(frame.exit, out)

    def _halt(self, catch: int | None, out: list[Stmt]) -> None:
        if catch is None:
            out.append(core.Halt())
            self._is_live = False
        else:
            out.append(core.Store(HALTED, ZERO, ZERO))
            self._break(catch, out)

    def _call(self, node: core.Call, out: list[Stmt]) -> None:
        callee, modes, catch = node.function, self._modes, self._frame.catch
        args = tuple([self._value(arg) for arg in node.args])
        target = None if node.target is None else self._slot(node.target.index)
        if isinstance(callee, Scoped):
            for mode, is_on in callee.settings:
                modes = modes | {mode} if is_on else modes - {mode}
            catch = None if callee.catch is None else self._frame.labels[callee.catch]
            callee = callee.function
        if isinstance(callee, Special):
            self._forget(set() if target is None else {target.index})
            out.append(core.Call(target, callee, args))
            return
        build = self._linker.link(callee, modes, args)
        args = tuple([args[i] for i in build.passed])
        if self._linker.should_inline(build, modes):
            self._inline(build.function, args, _Frame(result=target, catch=catch), out)
            return
        self._forget(set() if target is None else {target.index})
        out.append(core.Call(target, Linked(build.index), args))
        if build.may_halt:
            known, self._known = self._known, dict(self._known)
            failing: list[Stmt] = []
            self._halt(catch, failing)
            out.append(If(HAS_HALTED, tuple(failing)))
            self._known, self._is_live = known, True

    def _inline(
        self, function: core.Function, args: tuple[Expr, ...], frame: _Frame, out: list[Stmt]
    ) -> None:
        outer, self._frame = self._frame, frame
        frame.exit = self._open()
        for i, arg in enumerate(args):
            self._assign(self._slot(i), arg, out)
        inner: list[Stmt] = []
        self._extend((*function.body, core.Return(ZERO)), inner)
        self._frame = outer
        self._close(frame.exit, inner, out)
        # The callee's variables are dead, and would only slow every later step.
        self._forget({slot.index for slot in frame.slots.values()})
