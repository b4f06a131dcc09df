"""The core: the few operations on integers that every game is lowered to.

The compiler knows this file and nothing of the language. Every value is a signed 64-bit integer.
Expressions are pure and cannot fail: lowering guards every index and divisor, and keeps numbers
small enough that `+`, `-` and `*` never overflow. A fault in the rules is a `Halt`, after an event
whose template holds the source span and the rule's name.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, TypeAlias

from attrs import frozen

from .bits import lowest_bit, popcount, shift_left, shift_right, wrap

UNARY: dict[str, Callable[[int], int]] = {
    "not": lambda a: int(not a),
    "popcount": popcount,
    "lowest_bit": lowest_bit,
    "isqrt": lambda a: math.isqrt(max(a, 0)),
    "bit_length": int.bit_length,
}

BINARY: dict[str, Callable[[int, int], int]] = {
    "+": lambda a, b: wrap(a + b),
    "-": lambda a, b: wrap(a - b),
    "*": lambda a, b: wrap(a * b),
    "//": operator.floordiv,  # Rounds down, as Python does. The divisor is above zero.
    "%": operator.mod,  # Never negative. The divisor is above zero.
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": shift_left,
    ">>": shift_right,
    "sar": lambda a, b: a >> (b & 63),  # Python's own `>>`, which keeps the sign
    "==": lambda a, b: 1 if a == b else 0,
    "!=": lambda a, b: 1 if a != b else 0,
    "<": lambda a, b: 1 if a < b else 0,
    "<=": lambda a, b: 1 if a <= b else 0,
}

Mode: TypeAlias = Literal["tracking", "narrating", "counting"]


@frozen
class Const:
    value: int


@lru_cache(maxsize=1 << 14)
def constant(value: int) -> Const:
    """Equal constants share one object, which leaves the garbage collector far less to look at."""
    return Const(int(value))


ZERO, ONE, NONE = constant(0), constant(1), constant(-1)


@frozen
class Local:
    """A variable of the running function. It is always assigned before it is read."""

    index: int


local = lru_cache(maxsize=1 << 14)(Local)


@frozen
class Load:
    """An element of an array: an array of the `Machine`, or one of `Program.tables`."""

    array: str
    index: Expr


@frozen
class Unary:
    op: str
    operand: Expr


@frozen
class Binary:
    op: str
    left: Expr
    right: Expr


@frozen
class Select:
    """`then` if `test` is not zero, else `otherwise`. Only the chosen side is safe to evaluate."""

    test: Expr
    then: Expr
    otherwise: Expr


@frozen
class InMode:
    """1 if the `Machine` has this mode on. A compiled build fixes it, and drops the dead side."""

    mode: Mode


Expr: TypeAlias = Const | Local | Load | Unary | Binary | Select | InMode


@frozen
class Assign:
    target: Local
    value: Expr


@frozen
class Store:
    array: str
    index: Expr
    value: Expr


@frozen
class If:
    test: Expr
    then: Body
    otherwise: Body = ()


@frozen
class Switch:
    """Run the case numbered `index`, which is always in range. Cases do not fall through."""

    index: Expr
    cases: tuple[Body, ...]


@frozen
class Block:
    """Run the body once. A `Break` with this label leaves it early."""

    label: int
    body: Body


@frozen
class Loop:
    """Run the body again and again, until a `Break` with this label."""

    label: int
    body: Body


@frozen
class Break:
    label: int


@frozen
class Call:
    """Call a function of the program by name, or a kernel function. There is no recursion."""

    target: Local | None
    function: str | Callable[..., int | None]
    args: tuple[Expr, ...]


@frozen
class Return:
    value: Expr


@frozen
class Emit:
    """Hand one integer of an event to the host."""

    value: Expr


@frozen
class Halt:
    """Stop for good: the rules have failed, and the last event emitted says why."""


Stmt: TypeAlias = Assign | Store | If | Switch | Block | Loop | Break | Call | Return | Emit | Halt
Body: TypeAlias = tuple[Stmt, ...]


@frozen
class Function:
    """The parameters are the first locals. Running off the end of the body returns 0."""

    name: str
    params: int
    locals: int
    body: Body
