"""Shorthand for building core expressions, where a plain integer stands for a constant."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from . import fold
from .bits import wrap
from .nodes import ZERO, Expr, Load, constant

Operand = Expr | int

unary = fold.unary
negate = fold.negation


def expr(value: Operand) -> Expr:
    return constant(value) if isinstance(value, int) else value


def op(name: str, left: Operand, right: Operand) -> Expr:
    return fold.binary(name, expr(left), expr(right))


def add(*terms: Operand) -> Expr:
    return _joined("+", terms)


def union(terms: Iterable[Operand]) -> Expr:
    return _joined("|", [term for term in terms if term != ZERO])


def _joined(name: str, terms: Sequence[Operand]) -> Expr:
    """As a balanced tree, so that a long list makes no deep one."""
    if len(terms) <= 1:
        return expr(terms[0]) if terms else ZERO
    half = (len(terms) + 1) // 2
    return op(name, _joined(name, terms[:half]), _joined(name, terms[half:]))


def select(test: Expr, then: Operand, otherwise: Operand) -> Expr:
    return fold.select(test, expr(then), expr(otherwise))


def without(bits: Operand, removed: Operand) -> Expr:
    return op("&", bits, op("^", removed, -1))


def without_lowest(bits: Expr) -> Expr:
    return op("&", bits, op("-", bits, 1))


def bit(bits: Operand, index: Operand) -> Expr:
    return op("&", op(">>", bits, index), 1)


def within(value: Expr, low: int, high: int) -> Expr:
    return op("&", op("<=", low, value), op("<=", value, high))


def state(*address: Operand) -> Expr:
    return Load("state", add(*address))


def words_for(count: int) -> int:
    return max(1, (count + 63) // 64)


def mask(items: Iterable[int], words: int) -> list[int]:
    """A bit for each item, in signed words."""
    whole = sum(1 << item for item in set(items))
    return [wrap(whole >> 64 * word) for word in range(words)]


def items(words: Iterable[int]) -> Iterator[int]:
    """The opposite of `mask`."""
    for index, word in enumerate(words):
        yield from (64 * index + item for item in range(64 if word else 0) if word >> item & 1)
