"""Turning a bit for each thing into a list of moves.

Most of a playout's time goes on branches that chance makes unpredictable, so there are few here.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from attrs import frozen

from ...grammar.base.source import Span
from ..core.nodes import Expr, Local
from . import ir, sets
from .writer import Writer

# Moves are written this many at a time. The surplus lands past the end of the list, and is ignored.
BATCH = 4


@frozen
class Offer:
    """The last parameter of an action, whose values complete a move each."""

    f: Writer
    span: Span
    total: Local  # the moves listed so far
    code: Callable[[Expr], Expr]
    check_room: Callable[[Expr], None]

    def append_all(self, words: Sequence[Expr]) -> None:
        """Add a move for each set bit, lowest first."""
        if len(words) > 3:  # Batches for every word would be a great deal of code.
            sets.each_bit(self.f, self.span, words, 1, self._append_one)
            return
        for index, word in enumerate(map(self.f.pin, words)):
            with self.f.when(word if len(words) > 2 else ir.ONE):
                self.append_word(64 * index, word)

    def _append_one(self, item: Expr) -> None:
        self.f.store(self.total, self.code(item), "moves")
        self.f.set(self.total, ir.add(self.total, 1))
        self.check_room(self.total)

    def append_word(self, first: ir.Operand, word: Expr) -> None:
        f = self.f
        left, at = f.local(word), f.local(self.total)
        f.set(self.total, ir.add(self.total, ir.unary("popcount", left)))
        self.check_room(self.total)
        with f.loop(self.span, 1) as label:
            for step in range(BATCH):
                item = ir.add(ir.unary("lowest_bit", left), first)
                f.store(ir.add(at, step), self.code(item), "moves")
                f.set(left, ir.without_lowest(left))
            f.leave(label, ir.negate(left))
            f.set(at, ir.add(at, BATCH))
