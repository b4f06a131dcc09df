"""The steps of a pick: which things may be picked next, and whether the player may be done."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from ....grammar.model import expressions as e
from ....grammar.model.types import NUMBER_LIMIT
from ...core import ops
from ...core.nodes import ONE, ZERO, Const, Expr
from ...kernel import picks as kernel
from ..expressions import picks
from ..expressions.frame import Frame
from ..writer import Part, Writer, number
from .moves import Moves, all_hold


def begun(f: Writer) -> Expr:
    """The code of the move that is being made in steps, or 0."""
    return ops.state(f.plan.picks_at + kernel.BEGUN)


@contextmanager
def picked_so_far(f: Frame, moves: Moves) -> Iterator[tuple[picks.Options, Expr]]:
    """The options, with what the player has picked marked as taken; and how many that is."""
    assert moves.pick is not None
    with picks.options(f, moves.pick) as offered:
        yield offered, offered.call(kernel.recall, moves.thing.low)


def amount_words(param: e.Parameter, fewest: Expr, most: Expr) -> list[Part]:
    """Such as "any number", "2 or more" or "1 to 3, all different"."""
    amount = param.amount
    assert amount is not None
    words: list[Part] = [number(fewest), " to ", number(most)]
    if amount.low is amount.high:
        words = [number(most)]
    elif most == Const(NUMBER_LIMIT):
        words = ["any number"] if fewest == ZERO else [number(fewest), " or more"]
    return [*words, ", all different"] if amount.is_different else words


def write_pick_judge(moves: Moves) -> str:
    """(player, the code that began the move) -> whether what has been picked is a legal way."""
    f, rules = moves.writer("judge pick of"), moves.pick_rules
    moves.name_arguments(f, f.params[1])
    with picked_so_far(f, moves) as (offered, size):
        is_all_there = ops.op("==", size, ops.state(f.plan.picks_at + kernel.PICKED))
        with f.when(ops.op("&", is_all_there, ops.op("<=", size, offered.most))):
            f.give(offered.passes(size, partial(all_hold, f, rules)))
    return f.publish()


def write_step_lister(moves: Moves) -> None:
    """(player, the code that began the move) -> how many steps are on offer. `done` is last."""
    f, thing = moves.writer("list steps of"), moves.thing
    rules, total = moves.pick_rules, f.local(0)
    test = partial(all_hold, f, rules)
    moves.name_arguments(f, f.params[1])

    def offer(code: ops.Operand, is_legal: Expr) -> None:
        f.store(total, code, "moves")
        f.set(total, ops.add(total, is_legal))

    def offer_if_open(field: Callable[[int], Expr]) -> None:
        code = ops.op("<<", ops.op("-", field(kernel.THING), thing.low), thing.shift)
        has_spare = ops.op("<", field(kernel.LEAST), field(kernel.MOST))
        offer(ops.op("|", code, moves.steps), field(kernel.IS_OPEN) if rules else has_spare)

    with picked_so_far(f, moves) as (offered, size):
        may_be_done = offered.passes(size, test) if rules else ops.op("<=", offered.fewest, size)
        with (
            f.when(ops.op("<", size, offered.most)),
            f.when(ONE if rules else offered.has_enough()),
        ):
            if rules:
                offered.search(size, test, partial(offered.call, kernel.open_way))
            offered.each_row(offer_if_open)
        offer(moves.done, ops.op("&", may_be_done, ops.op("<=", size, offered.most)))
    f.give(total)
    f.publish()
