"""Building core expressions in their simplest form, for lowering and for the optimiser alike.

Operands have been folded already. Constants end up on the right, and move to the outside of sums,
where they merge with each other and with an array's address.
"""

from __future__ import annotations

from collections.abc import Mapping

from .bits import wrap
from .nodes import (
    BINARY,
    ONE,
    UNARY,
    ZERO,
    Binary,
    Const,
    Expr,
    Load,
    Local,
    Select,
    Unary,
    constant,
)

COMPARISONS = frozenset(("==", "!=", "<", "<="))
_ASSOCIATIVE = frozenset("+*&|^")
_SYMMETRIC = _ASSOCIATIVE | {"==", "!="}
_SHIFTS = frozenset(("<<", ">>", "sar"))
_IDENTITY = {"+": 0, "|": 0, "^": 0, "<<": 0, ">>": 0, "sar": 0, "*": 1, "//": 1, "&": -1}
_ABSORBING = {("*", 0): ZERO, ("&", 0): ZERO, ("|", -1): Const(-1), ("%", 1): ZERO}
_WITH_ITSELF = {"-": ZERO, "^": ZERO, "==": ONE, "<=": ONE, "!=": ZERO, "<": ZERO}


def is_boolean(node: Expr) -> bool:
    """Whether the value is sure to be 0 or 1."""
    if type(node) is Binary:
        if node.op == "&":
            return is_boolean(node.right) or is_boolean(node.left)
        if node.op in ("|", "^"):
            return is_boolean(node.right) and is_boolean(node.left)
        return node.op in COMPARISONS
    if type(node) is Select:
        return is_boolean(node.then) and is_boolean(node.otherwise)
    if type(node) is Unary:
        return node.op == "not"
    return type(node) is Const and node.value in (0, 1)


def unary(op: str, operand: Expr) -> Expr:
    if type(operand) is Const:
        return constant(UNARY[op](operand.value))
    return negation(operand) if op == "not" else Unary(op, operand)


def negation(node: Expr) -> Expr:
    match node:
        case Const(value):
            return ZERO if value else ONE
        case Binary("==" | "!=" as op, left, right):
            return Binary("!=" if op == "==" else "==", left, right)
        case Binary("<" | "<=" as op, left, right):
            return Binary("<=" if op == "<" else "<", right, left)
        case Unary("not", operand):
            return truth(operand)
    return Unary("not", node)


def truth(node: Expr) -> Expr:
    return node if is_boolean(node) else binary("!=", node, ZERO)


def binary(op: str, left: Expr, right: Expr) -> Expr:
    if type(right) is Const:
        return _with_constant(op, left, right)
    if type(left) is Const:
        if op in _SYMMETRIC:
            return _with_constant(op, right, left)
        if not left.value and op in _SHIFTS:
            return ZERO
    if type(left) is Local and left == right and op in _WITH_ITSELF:
        return _WITH_ITSELF[op]
    if op == "+" or op == "-":
        if type(left) is Binary and left.op == "+" and type(left.right) is Const:
            return binary("+", binary(op, left.left, right), left.right)
        if type(right) is Binary and right.op == "+" and type(right.right) is Const:
            return binary(op, binary(op, left, right.left), right.right)
    return Binary(op, left, right)


def _with_constant(op: str, left: Expr, right: Const) -> Expr:
    value = right.value
    if value <= 0 and op in ("//", "%"):
        return ZERO  # The divisor is guarded, so this is never reached.
    if type(left) is Const:
        return constant(BINARY[op](left.value, value))
    if op == "-":
        return _with_constant("+", left, constant(wrap(-value)))
    if _IDENTITY.get(op) == value:
        return left
    if (op, value) in _ABSORBING:
        return _ABSORBING[op, value]
    if type(left) is Binary and type(left.right) is Const:
        if left.op == op and op in _ASSOCIATIVE:
            return binary(op, left.left, binary(op, left.right, right))
        if left.op == "+" and op in ("*", "<<"):
            return binary("+", binary(op, left.left, right), binary(op, left.right, right))
        if left.op == "+" and op in ("==", "!="):
            return binary(op, left.left, binary("-", right, left.right))
    if value in (0, 1) and op in ("==", "!=", "&") and is_boolean(left):
        return left if (op == "!=") != (value == 1) else negation(left)
    if op in COMPARISONS and type(left) is Select and type(left.otherwise) is Const:
        then, otherwise = binary(op, left.then, right), binary(op, left.otherwise, right)
        return select(left.test, then, otherwise)
    if value & (value - 1) == 0 and op in ("//", "%"):
        if op == "%":
            return binary("&", left, Const(value - 1))
        return Binary("sar", left, Const(value.bit_length() - 1))
    return Binary(op, left, right)


def select(test: Expr, then: Expr, otherwise: Expr) -> Expr:
    if type(test) is Const:
        return then if test.value else otherwise
    if then == otherwise:
        return then
    if then == test:
        if otherwise == ZERO:
            return test
        then = ONE if is_boolean(test) else then
    if then == ONE and otherwise == ZERO:
        return truth(test)
    if then == ZERO and otherwise == ONE:
        return negation(test)
    return Select(test, then, otherwise)


class Tables:
    """Constant tables. Many turn out to be a single number, or to go up in even steps."""

    def __init__(self, tables: Mapping[str, tuple[int, ...]]) -> None:
        self.values = tables
        self._steps: dict[str, int | None] = {}

    def load(self, array: str, index: Expr) -> Expr:
        table = self.values.get(array)
        if table is None:
            return Load(array, index)
        if type(index) is Const or not table:
            # An index that is out of range is behind a guard, and never used.
            known = type(index) is Const and 0 <= index.value < len(table)
            return constant(wrap(table[index.value])) if known and type(index) is Const else ZERO
        if array not in self._steps:
            step = table[1] - table[0] if len(table) > 1 else 0
            is_even = all(value == table[0] + i * step for i, value in enumerate(table))
            self._steps[array] = step if is_even else None
        if (stride := self._steps[array]) is None:
            return Load(array, index)
        return binary("+", binary("*", index, constant(wrap(stride))), constant(wrap(table[0])))
