"""What the compiler adds to the core, and what it asks of an expression."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TypeAlias

from attrs import frozen

from ..core import nodes as core
from ..core.nodes import Const, Expr, Load
from ..core.walking import terms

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
class AskHost(Special):
    """Call the module's one import, with three arguments."""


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
