"""What the compiler adds to the core, and ways to walk it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator
from typing import TypeAlias, assert_never

from attrs import frozen

from .. import core
from ..core import Body, Const, Expr, Load, Stmt

UNARY: dict[str, Callable[[int], int]] = {
    **core.UNARY,
    "isqrt": lambda a: math.isqrt(max(a, 0)),
    "bit_length": int.bit_length,
}
BINARY: dict[str, Callable[[int, int], int]] = {
    **core.BINARY,
    "sar": lambda a, b: a >> (b & 63),  # Python's own `>>`, which keeps the sign
}
COMPARISONS = frozenset(("==", "!=", "<", "<="))

ZERO = Const(0)
ONE = Const(1)

# One-word arrays that the host shares with every module.
HALTED = "halted"  # set by `Halt`, which then returns from each function in turn
STOP = "stop"  # set by the host, to end a call early
EMITTED = "emitted"
HAS_HALTED = Load(HALTED, ZERO)

SLACK = 8192  # Memory runs on for this many words past every array, so reading them cannot trap.

Callee: TypeAlias = str | Callable[..., int | None]


@frozen
class Special:
    """A callee that only the compiler understands."""

    def __call__(self, *args: int) -> int:
        raise TypeError(f"{self} runs only when compiled")


@frozen
class Copy(Special):
    """`copy_words`, called with (to, start, count)."""

    target: str
    source: str


@frozen
class Clear(Special):
    """`clear_words`, called with (start, count)."""

    target: str


@frozen
class Poll(Special):
    """Trap if the host has asked for a stop."""


@frozen
class Scoped(Special):
    """A call within `with modes(...)` or `try`. A `Halt` in it breaks to the label `catch`."""

    function: Callee
    settings: tuple[tuple[str, bool], ...]
    catch: int | None


@frozen
class Linked(Special):
    """A function that has been optimised, by its place in the module."""

    index: int


def bodies(node: Stmt) -> tuple[Body, ...]:
    if isinstance(node, core.If):
        return node.then, node.otherwise
    if isinstance(node, core.Block | core.Loop):
        return (node.body,)
    return node.cases if isinstance(node, core.Switch) else ()


def operands(node: Stmt) -> tuple[Expr, ...]:
    match node:
        case core.Assign() | core.Return() | core.Emit():
            return (node.value,)
        case core.If():
            return (node.test,)
        case core.Store():
            return node.index, node.value
        case core.Call():
            return node.args
        case core.Switch():
            return (node.index,)
        case core.Block() | core.Loop() | core.Break() | core.Halt():
            return ()
        case _:
            assert_never(node)


def statements(body: Body) -> Iterator[Stmt]:
    """Every statement, however deeply nested, in no particular order."""
    waiting = list(body)
    while waiting:
        node = waiting.pop()
        yield node
        for inner in bodies(node):
            waiting += inner


def terms(*roots: Expr) -> list[Expr]:
    """Every node of some expressions."""
    found = list(roots)
    for node in found:
        if type(node) is core.Binary:
            found += (node.left, node.right)
        elif type(node) is core.Load:
            found.append(node.index)
        elif type(node) is core.Unary:
            found.append(node.operand)
        elif type(node) is core.Select:
            found += (node.test, node.then, node.otherwise)
    return found


def reads(*roots: Expr) -> set[int]:
    return {node.index for node in terms(*roots) if type(node) is core.Local}


def writes(body: Body) -> set[int]:
    return {
        node.target.index
        for node in statements(body)
        if (type(node) is core.Assign or type(node) is core.Call) and node.target is not None
    }


def mentions(body: Body) -> Counter[int]:
    """How often each variable is read or written."""
    nodes = list(statements(body))
    found = terms(*[operand for node in nodes for operand in operands(node)])
    found += [n.target for n in nodes if isinstance(n, core.Assign | core.Call) and n.target]
    return Counter(node.index for node in found if type(node) is core.Local)


def size(body: Body) -> int:
    """A rough count of the instructions."""
    nodes = list(statements(body))
    return len(nodes) + len(terms(*[operand for node in nodes for operand in operands(node)]))


def is_boolean(node: Expr) -> bool:
    """Whether the value is sure to be 0 or 1."""
    if type(node) is core.Binary:
        if node.op == "&":
            return is_boolean(node.right) or is_boolean(node.left)
        if node.op in ("|", "^"):
            return is_boolean(node.right) and is_boolean(node.left)
        return node.op in COMPARISONS
    if type(node) is core.Select:
        return is_boolean(node.then) and is_boolean(node.otherwise)
    if type(node) is core.Unary:
        return node.op == "not"
    return type(node) is Const and node.value in (0, 1)


def is_cheap(*roots: Expr, limit: int) -> bool:
    """Whether to work these out when they may not be wanted: they are small, and cannot trap."""
    found = terms(*roots)
    return len(found) <= limit and not any(
        (type(node) is Load and not (type(node.index) is Const and 0 <= node.index.value < SLACK))
        or (type(node) is core.Binary and node.op in ("//", "%") and type(node.right) is not Const)
        for node in found
    )
