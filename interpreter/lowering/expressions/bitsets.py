"""Sets as words of bits."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from ....grammar.base.source import Span
from ....grammar.model import types as t
from ...core import nodes as core
from ...core import ops
from ...core.nodes import ZERO, Const, Expr
from .frame import Bits, Frame


def has_bits(type_: t.Type) -> bool:
    """Whether a thing, or each item of a collection, is one of few enough to have a bit."""
    item = t.item_of(type_)
    is_listed = isinstance(item, t.Named) and not item.is_loose
    return is_listed or isinstance(item, t.Player | t.Cell | t.Card)


def constant(items: Iterable[int], words: int) -> Bits:
    return [Const(word) if word else ZERO for word in ops.mask(items, words)]


def single(f: Frame, thing: Expr, words: int, *, maybe_none: bool = False) -> Bits:
    thing = f.pin(thing)
    if words == 1 and not maybe_none:
        return [ops.op("<<", 1, thing)]
    word = ops.op(">>", thing, 6)
    return [ops.op("<<", ops.op("==", word, index), thing) for index in range(words)]


def intersect(left: Sequence[Expr], right: Sequence[Expr]) -> Bits:
    pairs = zip(left, right, strict=True)
    return [ZERO if a is ZERO or b is ZERO else ops.op("&", a, b) for a, b in pairs]


def difference(words: Sequence[Expr], subset: Sequence[Expr]) -> Bits:
    """This is exclusive or, so it also gives the union of two sets with nothing in common."""
    return [ops.op("^", a, b) for a, b in zip(words, subset, strict=True)]


def joined(f: Frame, *sets: Sequence[Expr]) -> Bits:
    """Their union, as it is now."""
    return [f.pin(ops.union(words)) for words in zip(*sets, strict=True)]


def nonzero(words: Sequence[Expr]) -> Expr:
    return ops.op("!=", ops.union(words), 0)


def popcount(words: Sequence[Expr]) -> Expr:
    return ops.add(*(ops.unary("popcount", word) for word in words))


def lowest(f: Frame, words: Sequence[Expr], missing: int) -> Expr:
    result: Expr = Const(missing)
    for index, word in reversed(list(enumerate(joined(f, words)))):
        result = ops.select(word, ops.add(ops.unary("lowest_bit", word), 64 * index), result)
    return result


def has_bit(f: Frame, words: Sequence[Expr], index: Expr) -> Expr:
    if len(words) == 1:
        return ops.bit(words[0], index)
    if isinstance(index, Const):
        return ops.bit(words[(index.value >> 6) % len(words)], index)
    return nonzero(intersect(words, single(f, index, len(words))))


def each_bit(
    f: Frame, span: Span, words: Sequence[Expr], most: int, visit: Callable[[Expr], None]
) -> None:
    """Visit each set bit, lowest first. The bits are copied first, so the visit may change them."""
    left = {index: f.local(word) for index, word in enumerate(words) if word != ZERO}
    if not left:
        return
    item = f.local()
    with f.loop(span, most) as label:
        otherwise: core.Stmt = core.Break(label)
        for index, word in reversed(left.items()):
            found = core.Assign(item, ops.add(ops.unary("lowest_bit", word), 64 * index))
            taken = core.Assign(word, ops.without_lowest(word))
            otherwise = core.If(word, (found, taken), (otherwise,))
        f.add(otherwise)
        visit(item)
