"""The one place that knows which module lowers which kind of expression."""

from __future__ import annotations

from ....grammar.model import expressions as e
from ...core.nodes import Expr
from . import cards, iteration, scalars, sets
from .frame import UNROLL_SIZE, Bits, Frame, Item, Visit


class ExpressionWriter(Frame):
    def scalar(self, node: e.Expr) -> Expr:
        return scalars.scalar(self, self.simple(node))

    def placed(self, node: e.Expr) -> Item:
        return cards.placed(self, self.simple(node))

    def bits(self, node: e.Expr) -> Bits:
        return sets.bits(self, self.simple(node), node.type)

    def each(self, node: e.Expr, visit: Visit, size: int = UNROLL_SIZE) -> None:
        iteration.each(self, self.simple(node), visit, size)
