"""Turning the routines that can pause, or call themselves, into one function: `advance`.

Each is cut into numbered pieces at every decision and call, and `advance` is a loop that runs the
next piece. A variable that is needed on both sides of a cut lives in the block, and so does each
routine's return address. Around a call that may come back into the caller, they go on a stack.

The cost of making machine code grows faster than a function's size. So the routines of a very large
game are shared out among several such loops, called parts, and `advance` calls each in its turn.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import assert_never

from attrs import define, evolve, field

from ...grammar.base.source import Span
from ..core import layout, ops, walking
from ..core import nodes as core
from ..core.nodes import Body, Const, Expr, Local, Stmt
from ..core.program import DEPTH_LIMIT
from .plan import Plan
from .writer import Writer

# Calls that mark where to cut. No such functions exist, and this module replaces each call.
PAUSE = "@pause"  # (moves on offer) -> the move made
ANCHOR = "@anchor"  # () -> a value of RESUME that carries on from this point
FINISH = "@finish"  # (result): return from `advance`
_INVOKE = "@:"

_MOVE, _PIECE = Local(0), Local(1)
_DISPATCH = 0  # Writers number their labels from 1.
# In nodes of the core. A part takes no more routines once it is this large.
PART_SIZE = 8_000
_ELSEWHERE = Const(-2)  # What a part gives when RESUME is a piece that it may not have.

Live = frozenset[int]


def invoking(name: str) -> str:
    return _INVOKE + name


def _special(node: Stmt) -> str:
    """The callee, if this is a call at which a routine is cut. Otherwise it is empty."""
    callee = str(node.function) if isinstance(node, core.Call) else ""
    return callee if callee.startswith("@") else ""


def _cuts(body: Sequence[Stmt]) -> Iterator[str]:
    for node in body:
        if _special(node):
            yield _special(node)
        for inner in walking.bodies(node):
            yield from _cuts(inner)


def _reads(*exprs: Expr) -> Live:
    return frozenset(walking.reads(*exprs))


def _live(
    body: Body, live: Live, exits: Mapping[int, Live], at_cuts: dict[int, Live] | None
) -> Live:
    """The locals whose values are needed before `body`. Notes those needed after each cut."""
    for node in reversed(body):
        match node:
            case core.Assign(target, value):
                live = live - {target.index} | _reads(value)
            case core.Store(_, index, value):
                live |= _reads(index, value)
            case core.Emit(value):
                live |= _reads(value)
            case core.Return(value):
                live = _reads(value)
            case core.Halt():
                live = frozenset()
            case core.Break(label):
                live = exits[label]
            case core.Call(target, _, args):
                live -= {target.index} if target else set()
                if at_cuts is not None and _special(node):
                    at_cuts[id(node)] = live
                live |= _reads(*args)
            case core.If(test) | core.Switch(test):
                live = _reads(test).union(
                    *(_live(b, live, exits, at_cuts) for b in walking.bodies(node))
                )
            case core.Block(label, inner):
                live = _live(inner, live, {**exits, label: live}, at_cuts)
            case core.Loop(label, inner):
                leaving = {**exits, label: live}
                live = _live(inner, frozenset(), leaving, None)
                if at_cuts is not None and any(_cuts(inner)):
                    _live(inner, live, leaving, at_cuts)
            case _:
                assert_never(node)
    return live


@define
class _Frame:
    function: core.Function
    span: Span
    part: int
    entry: int
    first_local: int
    return_at: int
    slots: dict[int, int]  # the address of each local that lives in the block
    at_cuts: dict[int, Live]
    reaches: set[str] = field(factory=set)
    targets: dict[int, int] = field(factory=dict)  # the piece that follows each label that was cut


class Flow:
    def __init__(self, plan: Plan, routines: Sequence[tuple[core.Function, Span]]) -> None:
        self.plan = plan
        self._pieces: list[list[Stmt]] = []
        self._parts: list[list[list[Stmt]]] = []  # the same pieces, by part
        self._homes: list[tuple[int, int]] = []  # each piece's part, and its index there
        self._frames: dict[str, _Frame] = {}
        self._locals = 2
        start, filled = plan.places.size, PART_SIZE
        for function, span in routines:
            if filled >= PART_SIZE:
                self._parts.append([])
                filled = 0
            filled, part = filled + walking.size(function.body), len(self._parts) - 1
            at_cuts: dict[int, Live] = {}
            _live(function.body, frozenset(), {}, at_cuts)
            kept = sorted(frozenset[int]().union(*at_cuts.values()))
            slots = {local: plan.places.allocate(1) for local in kept}
            self._frames[function.name] = _Frame(
                function,
                span,
                part,
                self._new_piece(part),
                self._locals,
                plan.places.allocate(1),
                slots,
                at_cuts,
            )
            self._locals += function.locals
        self._find_reach()
        recursive = [frame for name, frame in self._frames.items() if name in frame.reaches]
        deepest = max((len(frame.slots) + 1 for frame in recursive), default=0)
        self._stack_at = plan.places.allocate(DEPTH_LIMIT * deepest)
        self._is_split = len(self._parts) > 1
        most_params = max(function.params for function, _ in routines)
        self._arguments_at = plan.places.allocate(most_params * self._is_split)
        self.addresses = range(start, plan.places.size)

        for frame in self._frames.values():
            last = self._cut_up(frame, frame.function.body, frame.entry)
            self._pieces[last] += self._rewrite(frame, core.Return(core.ZERO))
        self.advance = self._joined() if self._is_split else self._part("advance", 0)

    def entry(self, name: str) -> int:
        return self._frames[name].entry

    def _part(self, name: str, part: int) -> core.Function:
        switch = core.Switch(_PIECE, tuple(map(tuple, self._parts[part])))
        loop = core.Loop(-2, (core.Block(_DISPATCH, (switch,)),))
        first = self.plan.tables.lookup([at for _, at in self._homes], ops.state(layout.RESUME))
        return core.Function(name, 1, self._locals, (core.Assign(_PIECE, first), loop))

    def _joined(self) -> core.Function:
        result, calls = Local(1), []
        for part in range(len(self._parts)):
            name = f"advance, part {part + 1}"
            self.plan.functions[name] = self._part(name, part)
            calls.append((core.Call(result, name, (_MOVE,)),))
        next_ = self.plan.tables.lookup([part for part, _ in self._homes], ops.state(layout.RESUME))
        leave = core.If(ops.op("!=", result, _ELSEWHERE), (core.Return(result),))
        return core.Function(
            "advance", 1, 2, (core.Loop(1, (core.Switch(next_, tuple(calls)), leave)),)
        )

    def _go(self, piece: int) -> Body:
        """To a piece of the same part."""
        return core.Assign(_PIECE, Const(self._homes[piece][1])), core.Break(_DISPATCH)

    def _go_anywhere(self, piece: Expr) -> Body:
        if self._is_split:
            return _store(layout.RESUME, piece), core.Return(_ELSEWHERE)
        return core.Assign(_PIECE, piece), core.Break(_DISPATCH)

    def _find_reach(self) -> None:
        calls = {
            name: {cut.removeprefix(_INVOKE) for cut in _cuts(frame.function.body)}
            & set(self._frames)
            for name, frame in self._frames.items()
        }
        for name, frame in self._frames.items():
            waiting = list(calls[name])
            while waiting:
                if (callee := waiting.pop()) not in frame.reaches:
                    frame.reaches.add(callee)
                    waiting += calls[callee]

    def _new_piece(self, part: int) -> int:
        self._pieces.append([])
        self._homes.append((part, len(self._parts[part])))
        self._parts[part].append(self._pieces[-1])
        return len(self._pieces) - 1

    def _spare(self) -> Local:
        self._locals += 1
        return Local(self._locals - 1)

    def _expr(self, frame: _Frame, node: Expr) -> Expr:
        match node:
            case Local(index):
                return (
                    ops.state(frame.slots[index])
                    if index in frame.slots
                    else core.local(frame.first_local + index)
                )
            case core.Load(array, index):
                return core.Load(array, self._expr(frame, index))
            case core.Unary(op, operand):
                return core.Unary(op, self._expr(frame, operand))
            case core.Binary(op, left, right):
                return core.Binary(op, self._expr(frame, left), self._expr(frame, right))
            case core.Select(test, then, otherwise):
                return core.Select(*(self._expr(frame, part) for part in (test, then, otherwise)))
        return node

    def _set(self, frame: _Frame, local: Local, value: Expr) -> Stmt:
        if local.index in frame.slots:
            return core.Store("state", ops.expr(frame.slots[local.index]), value)
        return core.Assign(core.local(frame.first_local + local.index), value)

    def _rewrite(self, frame: _Frame, node: Stmt) -> Body:
        """A statement with no cut in it, as part of `advance`."""

        def value(expr: Expr) -> Expr:
            return self._expr(frame, expr)

        bodies = [
            tuple(new for old in body for new in self._rewrite(frame, old))
            for body in walking.bodies(node)
        ]
        match node:
            case core.Assign(target, expr):
                return (self._set(frame, target, value(expr)),)
            case core.Store(array, index, expr):
                return (core.Store(array, value(index), value(expr)),)
            case core.Emit(expr):
                return (core.Emit(value(expr)),)
            case core.Return():
                return self._go_anywhere(ops.state(frame.return_at))
            case core.Break(label) if label in frame.targets:
                return self._go(frame.targets[label])
            case core.Call(target, function, args):
                result = target and self._spare()
                call = core.Call(result, function, tuple(map(value, args)))
                return (call, self._set(frame, target, result)) if target and result else (call,)
            case core.If(test):
                return (core.If(value(test), *bodies),)
            case core.Switch(index):
                return (core.Switch(value(index), tuple(bodies)),)
            case core.Block() | core.Loop():
                return (evolve(node, body=bodies[0]),)
        return (node,)

    def _cut_up(self, frame: _Frame, body: Body, piece: int) -> int:
        """Add statements to a piece, and return the piece in which they end."""
        for node in body:
            if not any(_cuts([node])):
                self._pieces[piece] += self._rewrite(frame, node)
                continue
            after = self._new_piece(frame.part)
            match node:
                case core.Call():
                    self._cut(frame, node, piece, after)
                case core.Block(label, inner):
                    frame.targets[label] = after
                    self._pieces[self._cut_up(frame, inner, piece)] += self._go(after)
                case core.Loop(label, inner):
                    frame.targets[label] = after
                    top = self._new_piece(frame.part)
                    self._pieces[piece] += self._go(top)
                    self._pieces[self._cut_up(frame, inner, top)] += self._go(top)
                case core.If(test) | core.Switch(test):
                    starts = [self._branch(frame, inner, after) for inner in walking.bodies(node)]
                    test = self._expr(frame, test)
                    is_if = isinstance(node, core.If)
                    self._pieces[piece].append(
                        core.If(test, *starts) if is_if else core.Switch(test, tuple(starts))
                    )
            piece = after
        return piece

    def _branch(self, frame: _Frame, body: Body, after: int) -> Body:
        """One side of a test. Nothing jumps to its first piece, so that is written in place."""
        start = self._new_piece(frame.part)
        self._pieces[self._cut_up(frame, body, start)] += self._go(after)
        written = tuple(self._pieces[start])
        self._pieces[start].clear()
        return written

    def _cut(self, frame: _Frame, node: core.Call, piece: int, after: int) -> None:
        before, following = self._pieces[piece], self._pieces[after]
        args = [self._expr(frame, arg) for arg in node.args]
        if node.function in (PAUSE, FINISH):
            before += [
                _store(layout.RESUME, after),
                _store(layout.STEPS, 0),
                core.Return(args[0]),
            ]
        elif node.function == ANCHOR:
            before += self._go(after)
        if node.target is not None:
            following.append(
                self._set(frame, node.target, _MOVE if node.function == PAUSE else Const(after))
            )
        if not str(node.function).startswith(_INVOKE):
            return
        callee = self._frames[str(node.function).removeprefix(_INVOKE)]
        held = [self._spare() for _ in args]
        before += [core.Assign(local, arg) for local, arg in zip(held, args, strict=True)]
        if frame.function.name in callee.reaches:
            kept = [frame.return_at, *(frame.slots[i] for i in sorted(frame.at_cuts[id(node)]))]
            before += self._push(frame, kept)
            following += self._pop(kept)
        before += [_store(callee.return_at, after), *self._enter(callee, held, frame.part)]

    def _enter(self, callee: _Frame, args: Sequence[Expr], part: int) -> Body:
        if callee.part == part:
            passing = (self._set(callee, Local(i), arg) for i, arg in enumerate(args))
            return (*passing, *self._go(callee.entry))
        # The arguments cross in the block, and are wiped from it since they may be secret.
        door, places = self._new_piece(callee.part), range(self._arguments_at, self.addresses.stop)
        held = {at: self._spare() for at in places[: len(args)]}
        for at, local in held.items():
            self._pieces[door] += core.Assign(local, ops.state(at)), _store(at, 0)
        self._pieces[door] += self._enter(callee, list(held.values()), callee.part)
        return (*map(_store, held, args), *self._go_anywhere(Const(door)))

    def _push(self, frame: _Frame, addresses: list[int]) -> Body:
        f = Writer(self.plan, "", 0, frame.function.name.partition("#")[0])
        with f.when(ops.op("<=", DEPTH_LIMIT, ops.state(layout.DEPTH))):
            message = f"Effects have set each other off {DEPTH_LIMIT} deep, with none finishing."
            f.fail(
                "endless-loop",
                frame.span,
                [message],
                "Check the rules that come before or after it.",
            )
        for offset, address in enumerate(addresses):
            f.store(
                ops.add(ops.state(layout.STACK_TOP), self._stack_at + offset), ops.state(address)
            )
        return (*f.finish().body, *_grow(1, len(addresses)))

    def _pop(self, addresses: list[int]) -> Body:
        steps = list(_grow(-1, -len(addresses)))
        for offset, address in enumerate(addresses):
            saved = ops.add(ops.state(layout.STACK_TOP), self._stack_at + offset)
            steps += [_store(address, ops.state(saved)), _store(saved, 0)]
        return tuple(steps)


def _store(address: ops.Operand, value: ops.Operand) -> Stmt:
    return core.Store("state", ops.expr(address), ops.expr(value))


def _grow(calls: int, words: int) -> Body:
    return (
        _store(layout.DEPTH, ops.add(ops.state(layout.DEPTH), calls)),
        _store(layout.STACK_TOP, ops.add(ops.state(layout.STACK_TOP), words)),
    )
