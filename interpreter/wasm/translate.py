"""Translating the kernel's subset of Python to the core."""

from __future__ import annotations

import ast
import functools
import inspect
import itertools
import math
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..core import bits
from ..core import nodes as core
from ..core.nodes import (
    ONE,
    ZERO,
    Assign,
    Binary,
    Body,
    Break,
    Const,
    Expr,
    If,
    Load,
    Local,
    Select,
    Stmt,
    Unary,
)
from ..core.program import GAME_FUNCTIONS
from ..kernel import machine
from . import lanes
from .nodes import AskHost, Callee, Clear, Copy, Poll, Scoped, Vector
from .subset import Array, Fields, modes

_BY_NAME = (*GAME_FUNCTIONS, "overrule")

_MODES: dict[str, core.Mode] = {
    "tracking": "tracking",
    "narrating": "narrating",
    "counting": "counting",
}
_OPERATORS: dict[type[ast.operator], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.LShift: "<<",
    ast.RShift: "sar",
}
_COMPARE: dict[type[ast.cmpop], Callable[[Expr, Expr], Expr]] = {
    ast.Eq: lambda a, b: Binary("==", a, b),
    ast.NotEq: lambda a, b: Binary("!=", a, b),
    ast.Lt: lambda a, b: Binary("<", a, b),
    ast.LtE: lambda a, b: Binary("<=", a, b),
    ast.Gt: lambda a, b: Binary("<", b, a),
    ast.GtE: lambda a, b: Binary("<=", b, a),
}
_HELPERS: dict[object, Callable[..., Expr]] = {
    bits.wrap: lambda a: a,
    bits.shift_left: lambda a, b: Binary("<<", a, b),
    bits.shift_right: lambda a, b: Binary(">>", a, b),
    bits.popcount: lambda a: Unary("popcount", a),
    bits.lowest_bit: lambda a: Unary("lowest_bit", a),
    math.isqrt: lambda a: Unary("isqrt", a),
    int: lambda a: a,
    bool: lambda a: Binary("!=", a, ZERO),
}
# These read an argument twice, so their arguments are put in variables first.
_CHOOSERS: dict[object, Callable[..., Expr]] = {
    min: lambda a, b: Select(Binary("<", a, b), a, b),
    max: lambda a, b: Select(Binary("<", a, b), b, a),
    abs: lambda a: Select(Binary("<", a, ZERO), Binary("-", ZERO, a), a),
}


class SubsetError(TypeError):
    """A function uses more of Python than can be compiled. It is a programmer's mistake."""


@functools.cache
def _definitions(module: str) -> Mapping[str, ast.FunctionDef]:
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


def translate(function: Callable[..., int | None], fields: Fields) -> core.Function:
    """The function in the core. `fields` is what `g` holds; `g` itself is no parameter."""
    definition = _definitions(function.__module__).get(function.__qualname__)
    if definition is None:
        raise SubsetError(f"{function.__qualname__} must be defined at the top of its module")
    return _Translator(function, definition, fields).function()


class _Translator:
    def __init__(self, function: Any, definition: ast.FunctionDef, fields: Fields) -> None:
        self._function = function
        self._definition = definition
        self._fields = fields
        self._params = [arg.arg for arg in definition.args.args if arg.arg != "g"]
        names = [*self._params, *function.__code__.co_varnames]
        self._locals = {name: Local(i) for i, name in enumerate(dict.fromkeys(names))}
        self._fresh = itertools.count(len(self._locals))
        self._labels = itertools.count()
        self._out: list[Stmt] = []
        self._loops: list[tuple[int, int]] = []  # the labels for `break` and `continue`
        self._settings: tuple[tuple[str, bool], ...] = ()
        self._catch: int | None = None

    def function(self) -> core.Function:
        body = self._body(self._definition.body)
        return core.Function(self._definition.name, len(self._params), next(self._fresh), body)

    def _refuse(self, node: ast.stmt | ast.expr, why: str = "is outside the subset") -> SubsetError:
        text = ast.unparse(node).partition("\n")[0]
        return SubsetError(f"{self._function.__module__}, line {node.lineno}: `{text}` {why}")

    def _body(self, nodes: Sequence[ast.stmt]) -> Body:
        outer, self._out = self._out, []
        for node in nodes:
            self._statement(node)
        inner, self._out = self._out, outer
        return tuple(inner)

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()):
                pass
            case ast.Expr(value):
                self._value(value)
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                self._assign(target, value)
            case ast.AugAssign(ast.Name(name) as target, op, value):
                result = self._value(ast.copy_location(ast.BinOp(target, op, value), node))
                self._out.append(Assign(self._locals[name], result))
            case ast.AugAssign(ast.Subscript(array, index), op, value) if type(op) in _OPERATORS:
                name, at = self._array(array, writing=True), self._keep(self._value(index))
                [old], new = self._then([Load(name, at)], value)
                self._out.append(core.Store(name, at, Binary(_OPERATORS[type(op)], old, new)))
            case ast.If(test, then, otherwise):
                holds = self._value(test)
                self._out.append(If(holds, self._body(then), self._body(otherwise)))
            case ast.While(test, body, []):
                before, holds = self._apart(test)
                self._loop(before, holds, (), body, ())
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), args), body, []):
                self._for(node, self._locals[name], self._values(args), body)
            case ast.Break():
                self._out.append(Break(self._loops[-1][0]))
            case ast.Continue():
                self._out.append(Break(self._loops[-1][1]))
            case ast.Return(value):
                result = ZERO if value is None else self._value(value)
                self._out.append(core.Return(result))
            case ast.With([ast.withitem(ast.Call(name, _, keywords))], body) if (
                self._global(name) is modes
            ):
                outer = self._settings
                self._settings += tuple((str(k.arg), ast.literal_eval(k.value)) for k in keywords)
                self._out.extend(self._body(body))
                self._settings = outer
            case ast.Try(body, [ast.ExceptHandler(ast.Name("Halted"), None, handler)], [], []):
                done, catch = next(self._labels), next(self._labels)
                outer_catch, self._catch = self._catch, catch
                attempt = core.Block(catch, (*self._body(body), Break(done)))
                self._catch = outer_catch
                self._out.append(core.Block(done, (attempt, *self._body(handler))))
            case _:
                raise self._refuse(node)

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        match target, value:
            case ast.Name(name), _:
                result = self._value(value)
                self._out.append(Assign(self._locals[name], result))
            case ast.Subscript(array, index), _:
                [result], at = self._then([self._value(value)], index)
                self._out.append(core.Store(self._array(array, writing=True), at, result))
            case _:
                raise self._refuse(target, "cannot be assigned")

    def _for(self, node: ast.stmt, name: Local, args: list[Expr], body: list[ast.stmt]) -> None:
        start, stop, step = [*[ZERO] * (len(args) == 1), *args, ONE][:3]
        if not isinstance(step, Const) or not step.value:
            raise self._refuse(node, "needs a constant step")
        count, stop = self._keep(start), self._keep(stop)
        holds = Binary("<", count, stop) if step.value > 0 else Binary("<", stop, count)
        onward = Assign(count, Binary("+", count, step))
        self._loop((), holds, (Assign(name, count),), body, (onward,))

    def _loop(
        self, before: Body, test: Expr, first: Body, body: list[ast.stmt], last: Body
    ) -> None:
        leave, skip = next(self._labels), next(self._labels)
        self._loops.append((leave, skip))
        inner = core.Block(skip, self._body(body))
        self._loops.pop()
        check = If(Unary("not", test), (Break(leave),))
        self._out.append(core.Loop(leave, (*before, check, *first, inner, *last)))

    def _keep(self, value: Expr) -> Local:
        kept = Local(next(self._fresh))
        self._out.append(Assign(kept, value))
        return kept

    def _apart(self, node: ast.expr) -> tuple[Body, Expr]:
        """A value, and the calls that must run before it is read."""
        outer, self._out = self._out, []
        value = self._value(node)
        inner, self._out = self._out, outer
        return tuple(inner), value

    def _then(self, earlier: list[Expr], node: ast.expr) -> tuple[list[Expr], Expr]:
        """The next operand. If it makes a call, the earlier ones are read first, as in Python."""
        before, value = self._apart(node)
        if before:
            earlier = [v if isinstance(v, Const | Local) else self._keep(v) for v in earlier]
            self._out += before
        return earlier, value

    def _values(self, nodes: Sequence[ast.expr]) -> list[Expr]:
        values: list[Expr] = []
        for node in nodes:
            values, value = self._then(values, node)
            values.append(value)
        return values

    def _value(self, node: ast.expr) -> Expr:
        match node:
            case ast.Constant(int(value)):
                return Const(bits.wrap(value))
            case ast.Name(name) if name in self._locals:
                return self._locals[name]
            case ast.Attribute(ast.Name("g"), name) if name in _MODES:
                setting = dict(self._settings).get(name)
                return core.InMode(_MODES[name]) if setting is None else Const(int(setting))
            case ast.Name() | ast.Attribute():
                found = self._global(node)
                if not isinstance(found, int):
                    raise self._refuse(node, "is not an integer")
                return Const(bits.wrap(found))
            case ast.Subscript(array, index):
                return Load(self._array(array), self._value(index))
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return Binary(_OPERATORS[type(op)], *self._values((left, right)))
            case ast.UnaryOp(ast.Not(), operand):
                return Unary("not", self._value(operand))
            case ast.UnaryOp(ast.USub(), operand):
                inner = self._value(operand)
                return Const(-inner.value) if isinstance(inner, Const) else Binary("-", ZERO, inner)
            case ast.UnaryOp(ast.Invert(), operand):
                return Binary("^", self._value(operand), Const(-1))
            case ast.Compare(left, [op], [right]) if type(op) in _COMPARE:
                return _COMPARE[type(op)](*self._values((left, right)))
            case ast.Compare(left, [op, next_op], [middle, right]) if all(
                type(each) in _COMPARE for each in node.ops
            ):
                first, second = self._values((left, middle))
                holds = _COMPARE[type(op)](first, second)
                second = self._keep(second)
                before, third = self._apart(right)
                also = _COMPARE[type(next_op)](second, third)
                return self._choose(holds, (before, also), ((), ZERO))
            case ast.BoolOp(op, [first_node, *rest]):
                first = self._value(first_node)
                more = rest[0] if len(rest) == 1 else ast.BoolOp(op, rest)
                if isinstance(op, ast.And):
                    return self._choose(first, self._apart(more), ((), ZERO))
                return self._choose(first, ((), first), self._apart(more))
            case ast.IfExp(test, then, otherwise):
                return self._choose(self._value(test), self._apart(then), self._apart(otherwise))
            case ast.Call(function, args, []):
                return self._call(node, function, args)
            case _:
                raise self._refuse(node)

    def _choose(self, test: Expr, then: tuple[Body, Expr], otherwise: tuple[Body, Expr]) -> Expr:
        if not then[0] and not otherwise[0]:
            return Select(test, then[1], otherwise[1])
        result = Local(next(self._fresh))
        yes, no = ((*before, Assign(result, value)) for before, value in (then, otherwise))
        self._out.append(If(test, yes, no))
        return result

    def _call(self, node: ast.expr, function: ast.expr, args: list[ast.expr]) -> Expr:
        match function:
            case ast.Attribute(ast.Name("g"), "emit"):
                [value] = self._values(args)
                self._out.append(core.Emit(value))
                return ZERO
            case ast.Attribute(ast.Name("g"), "ask_host"):
                answer = self._run(Local(next(self._fresh)), AskHost(), self._values(args))
                self._run(None, Poll(), [])  # The host stops the call if it has no answer.
                return answer
            case ast.Attribute(ast.Name("g"), name) if name in _BY_NAME:
                values = self._values(args)
                if name == "advance":
                    self._out.append(core.Call(None, Poll(), ()))
                return self._invoke(name, values)
            case ast.Attribute(value_node, "bit_length"):
                return Unary("bit_length", self._value(value_node))
        found = self._global(function)
        if found is len and len(args) == 1:
            array = self._fields[self._array(args[0])]
            assert not isinstance(array, int)
            return Const(array.size if isinstance(array, Array) else len(array))
        if found is machine.copy_words:
            copy = Copy(self._array(args[0], writing=True), self._array(args[2]))
            return self._run(None, copy, self._values((args[1], *args[3:])))
        if found is machine.clear_words:
            clear = Clear(self._array(args[0], writing=True))
            return self._run(None, clear, self._values(args[1:]))
        if found in lanes.OPERATIONS and isinstance(shift := self._value(args[-1]), Const):
            vector = Vector(found.__name__, self._array(args[0], writing=True), shift.value)
            return self._run(Local(next(self._fresh)), vector, self._values(args[1:-1]))
        if not callable(found):
            raise self._refuse(node, "is not a function")
        values = self._values([a for a in args if not (isinstance(a, ast.Name) and a.id == "g")])
        if found in _HELPERS:
            return _HELPERS[found](*values)
        if found in _CHOOSERS:
            values = [self._keep(value) for value in values]
            while len(values) > 2:
                values[:2] = [self._keep(_CHOOSERS[found](*values[:2]))]
            return _CHOOSERS[found](*values)
        if not inspect.isfunction(found) or found.__code__.co_argcount != len(args):
            raise self._refuse(node, "must call a function of the subset, with every argument")
        return self._invoke(found, values)

    def _invoke(self, function: Callee, args: list[Expr]) -> Expr:
        if self._settings or self._catch is not None:
            function = Scoped(function, self._settings, self._catch)
        return self._run(Local(next(self._fresh)), function, args)

    def _run(self, target: Local | None, function: Callee, args: list[Expr]) -> Expr:
        self._out.append(core.Call(target, function, tuple(args)))
        return target or ZERO

    def _array(self, node: ast.expr, writing: bool = False) -> str:
        match node:
            case ast.Attribute(ast.Name("g"), name):
                found = self._global(node)
                if isinstance(found, Array) or (isinstance(found, tuple) and not writing):
                    return name
        raise self._refuse(node, "must be an array of `g`")

    def _global(self, node: ast.expr) -> object:
        """What a name means that is no variable: a field of `g`, a constant or a function."""
        match node:
            case ast.Attribute(ast.Name("g"), name):
                if name in self._fields:
                    return self._fields[name]
                raise self._refuse(node, "is not among the module's fields")
            case ast.Attribute(owner, name):
                return getattr(self._global(owner), name, None)
            case ast.Name(name):
                return self._function.__globals__.get(name, self._function.__builtins__.get(name))
        return None
