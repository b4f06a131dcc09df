"""From a move to its parameters: picking things in steps, and giving each name its value."""

from __future__ import annotations

from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ....grammar.model.simplifying import local
from ...core import layout, ops
from ...core import nodes as core
from ...core.nodes import ZERO, Const, Expr, Local
from ...core.program import ACTION_BITS
from ...kernel import picks
from .. import flow
from ..actions import steps
from ..actions.announcements import announce
from ..actions.moves import Moves
from ..expressions import lists, names, places
from ..expressions.cards import pick
from ..expressions.frame import Frame, Item, Parts, Visit
from . import cards


def pick_in_steps(f: Frame, moves: Moves, player: Expr, code: Local, *, must_ask: bool) -> None:
    """Wait for each thing, until the player is done or no more can be picked."""
    plan, span = f.plan, moves.action.span
    f.store(plan.picks_at + picks.BEGUN, code)
    if moves.action.question is None:
        with f.when(core.InMode("narrating")):
            f.call(_write_question(moves), player, code)
    with f.loop(span, 1) as label:
        count = f.result_of(moves.step_lister, player, steps.begun(f))
        is_finished = ops.op("==", core.Load("moves", ZERO), moves.done)
        with f.when(ops.state(plan.picks_at + picks.PICKED) if must_ask else core.ONE):
            f.leave(label, is_finished)
        f.store(layout.CHOICE, plan.choices.setdefault(moves.action, len(plan.choices)))
        step = f.result_of(flow.PAUSE, count)
        f.leave(label, ops.op("==", step, moves.done))
        f.call(picks.add_picked, ops.op(">>", step, ACTION_BITS))
    f.set(code, steps.begun(f))  # So the paused flow keeps no copy, which might hold a secret.


def _write_question(moves: Moves) -> str:
    """(player, code): say how many things an action wants."""
    f, param = moves.writer("ask for"), moves.pick
    assert param is not None and param.amount is not None
    moves.name_arguments(f, f.params[1])
    fewest, most = (f.pin(f.scalar(end)) for end in (param.amount.low, param.amount.high))
    words = [f"{moves.described.question} Pick ", *steps.amount_words(param, fewest, most), "."]
    f.emit("question", moves.action.span, words, f.just(f.params[0]))
    return f.publish()


def begin(f: Frame, moves: Moves, player: Expr, code: Expr, *, pauses: bool) -> None:
    """Announce the move, and give the parameters their values. `pauses` is if the body may."""
    plan, span = f.plan, moves.action.span
    announce(f, moves, player, code)
    for position, param in enumerate(moves.action.legality.params):
        var = param.var
        # While the action waits for a decision, a card that it announced is known to be there.
        is_shown = (
            pauses
            and var not in plan.rules.secrecy.hidden
            and any(zone.is_secret for zone in t.found_in(var.type))
        )
        parts: Parts
        if param.amount:
            parts = _picked_things(f, moves, param, is_located=is_shown)
            f.call(picks.forget_picked)
        elif is_shown or var in plan.tracking.located:
            value = moves.argument(f, code, position)
            parts = tuple(map(f.pin, pick(f, f.simple(param.choices), value).parts))
        else:
            parts = (moves.argument(f, code, position),)
        if is_shown:
            f.bound[var], name = parts, local(var, span)
            cards.Showing(f, name, Const(f.places.everyone)).show(name)
        names.bind(f, var, parts, span)


def _picked_things(f: Frame, moves: Moves, param: e.Parameter, *, is_located: bool) -> Parts:
    """Of equal cards the first are taken, and each is kept with where it lies."""
    var, choices = param.var, f.simple(param.choices)
    if not (f.plan.is_kept_list(var) and (is_located or var in f.plan.tracking.located)):
        with steps.picked_so_far(f, moves) as (offered, _):
            offered.name_way()
        return f.bound[var]
    zone = f.pin(places.zone_of(f, choices)) if isinstance(var.type, t.PartOf) else ZERO

    def take_if_picked(card: Item, keep: Visit) -> None:
        left_at = f.pin(ops.add(card.value, f.plan.picks_at + picks.COUNTS))
        with f.when(ops.state(left_at)):
            f.store(left_at, ops.add(ops.state(left_at), -1))
            keep(card)

    return zone, *lists.keep(f, choices, take_if_picked)
