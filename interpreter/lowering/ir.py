"""Making core expressions, with what is constant folded away."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..core import nodes as core
from ..core.nodes import Const, Expr

ZERO, ONE, NONE = Const(0), Const(1), Const(-1)

Operand = Expr | int

_KEEPS_LEFT = {"+": 0, "-": 0, "*": 1, "//": 1, "|": 0, "^": 0, "&": -1, "<<": 0, ">>": 0}
_SYMMETRIC = ("+", "*", "|", "^", "&", "==", "!=")


def expr(value: Operand) -> Expr:
    return Const(value) if isinstance(value, int) else value


def op(name: str, first: Operand, second: Operand) -> Expr:
    left, right = expr(first), expr(second)
    if isinstance(left, Const):
        if isinstance(right, Const):
            return Const(core.BINARY[name](left.value, right.value))
        if name in _SYMMETRIC:
            left, right = right, left
        elif left == ZERO and name in ("<<", ">>"):
            return ZERO
    if isinstance(right, Const):
        if _KEEPS_LEFT.get(name) == right.value:
            return left
        if right == ZERO and name in ("*", "&"):
            return ZERO
        if name == "-":
            return op("+", left, -right.value)
        match left:
            case core.Binary(inner, operand, Const(value)) if inner == name and name in ("+", "&"):
                return op(name, operand, core.BINARY[name](value, right.value))
    return core.Binary(name, left, right)


def add(*terms: Operand) -> Expr:
    """A sum with its constants last, where an address can absorb them."""
    ordered = sorted(map(expr, terms), key=lambda term: isinstance(term, Const))
    return _joined("+", ordered)


def union(terms: Iterable[Operand]) -> Expr:
    return _joined("|", terms)


def _joined(name: str, terms: Iterable[Operand]) -> Expr:
    result: Expr = ZERO
    for term in terms:
        result = op(name, result, term)
    return result


def unary(name: str, operand: Expr) -> Expr:
    if isinstance(operand, Const):
        return Const(core.UNARY[name](operand.value))
    return core.Unary(name, operand)


def negate(test: Expr) -> Expr:
    match test:
        case core.Binary("==" | "!=" as name, left, right):
            return core.Binary("!=" if name == "==" else "==", left, right)
        case core.Binary("<" | "<=" as name, left, right):
            return core.Binary("<=" if name == "<" else "<", right, left)
    return unary("not", test)


def select(test: Expr, then: Operand, otherwise: Operand) -> Expr:
    if isinstance(test, Const):
        return expr(then if test.value else otherwise)
    return expr(then) if then == otherwise else core.Select(test, expr(then), expr(otherwise))


def without(bits: Operand, removed: Operand) -> Expr:
    return op("&", bits, op("^", removed, -1))


def without_lowest(bits: Expr) -> Expr:
    # The empty shift cuts the interpreter's result to 64 bits, for when only the top bit is set.
    return core.Binary("<<", op("&", bits, op("-", bits, 1)), ZERO)


def bit(bits: Operand, index: Operand) -> Expr:
    return op("&", op(">>", bits, index), 1)


def within(value: Expr, low: int, high: int) -> Expr:
    return op("&", op("<=", low, value), op("<=", value, high))


def state(*address: Operand) -> Expr:
    return core.Load("state", add(*address))


def words_for(count: int) -> int:
    return max(1, (count + 63) // 64)


def mask(items: Iterable[int], words: int) -> list[int]:
    """A bit for each item, in signed words."""
    whole = sum(1 << item for item in set(items))
    return [core.BINARY["<<"](whole >> 64 * word, 0) for word in range(words)]


def items(words: Iterable[int]) -> Iterator[int]:
    """The opposite of `mask`."""
    for index, word in enumerate(words):
        yield from (64 * index + item for item in range(64) if word >> item & 1)
