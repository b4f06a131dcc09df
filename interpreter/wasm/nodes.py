"""What the compiler adds to the core, and what it asks of an expression."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from attrs import frozen

from ..core import nodes as core
from ..core.nodes import ZERO, Const, Expr, Load
from ..core.walking import terms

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
class Vector(Special):
    """An operation of `lanes`, called with the arguments between its array and its shift."""

    name: str
    array: str
    shift: int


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


def is_cheap(*roots: Expr, limit: int) -> bool:
    """Whether to work these out when they may not be wanted: they are small, and cannot trap."""
    found = terms(*roots)
    return len(found) <= limit and not any(
        (type(node) is Load and not (type(node.index) is Const and 0 <= node.index.value < SLACK))
        or (type(node) is core.Binary and node.op in ("//", "%") and type(node.right) is not Const)
        for node in found
    )
