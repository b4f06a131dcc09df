"""Adding to the list of legal moves.

Most of a playout's time goes on branches that chance makes unpredictable, so there are few here.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from attrs import frozen

from ....grammar.base.source import Span
from ...core import ops
from ...core.nodes import ONE, Expr, Local
from ..expressions import bitsets
from ..expressions.frame import Bits, Frame

# Well above any real game. A search keeps a list this long for every level of its tree.
MOVE_LIMIT = 20_000
# Moves are written this many at a time. The surplus lands past the end of the list, and is ignored.
BATCH = 4

Code: TypeAlias = Callable[[Expr], Expr]  # from the value of the last parameter to the whole move


@frozen
class Offers:
    f: Frame
    span: Span
    total: Local  # the moves listed so far
    is_crowded: bool

    def _grow(self, count: ops.Operand) -> None:
        f = self.f
        f.set(self.total, ops.add(self.total, count))
        if self.is_crowded:
            with f.when(ops.op("<", MOVE_LIMIT, self.total)):
                message = f"More than {MOVE_LIMIT:,} moves are on offer at once."
                f.fail("too-many-moves", self.span, [message], "Split this into several decisions.")

    def append(self, code: Expr, is_legal: Expr = ONE) -> None:
        self.f.store(self.total, code, "moves")
        self._grow(is_legal)

    def append_all(self, words: Bits, code: Code) -> None:
        """Add a move for each set bit, lowest first."""
        f, used = self.f, [(i, word) for i, word in enumerate(words) if word != ops.expr(0)]
        if len(used) > 3:  # Batches for every word would be a great deal of code.
            bitsets.each_bit(f, self.span, words, 1, lambda item: self.append(code(item)))
            return
        for index, word in used:
            with f.when(word if len(used) > 2 else ONE):
                self.append_word(64 * index, word, code)

    def append_word(self, first: ops.Operand, word: Expr, code: Code) -> None:
        f = self.f
        left, at = f.local(word), f.local(self.total)
        self._grow(ops.unary("popcount", left))
        with f.loop(self.span, 1) as label:
            for step in range(BATCH):
                item = ops.add(ops.unary("lowest_bit", left), first)
                f.store(ops.add(at, step), code(item), "moves")
                f.set(left, ops.without_lowest(left))
            f.leave(label, ops.negate(left))
            f.set(at, ops.add(at, BATCH))
