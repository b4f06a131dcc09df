"""Calls, and the triggers round a routine or a moment."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal

from ....grammar.model import expressions as e
from ....grammar.model import statements as s
from ....grammar.model import types as t
from ....grammar.model.walking import used_parameters
from ...core import ops
from ...core.nodes import ONE, Expr
from .. import flow
from ..expressions import names, summaries
from ..expressions.lists import keeping
from ..plan import Plan
from . import endings
from .scopes import RoutineFrame

FOLLOW = "follow#"  # the function that runs whichever card's text it is given


def passed(routine: s.Routine) -> list[e.Var]:
    """The parameters that a routine's function takes: `player`, and any others that it uses."""
    used = used_parameters(routine)
    return [routine.params[0], *(var for var in routine.params[1:] if var in used)]


def invoke(f: RoutineFrame, routine: s.Routine, args: Sequence[Expr], part: str = "") -> None:
    name = f.plan.function_names[routine] + part
    f.call(flow.invoking(name) if routine in f.plan.flat else name, *args)


def _call(f: RoutineFrame, node: s.Call) -> None:
    routine, wanted = node.routine, passed(node.routine)
    args: list[Expr] = []
    with keeping(f):
        for var, arg in zip(routine.params, node.args, strict=True):
            if var in wanted:
                args += map(f.snapshot, names.parts_for(f, var, arg))
            elif not isinstance(arg, e.Local):  # Working it out may still fail.
                summaries.count(f, f.simple(arg)) if t.is_collection(arg.type) else f.scalar(arg)
        if f.plan.graph.callees[routine]:
            f.step(node.span)
        invoke(f, routine, args)


def call(f: RoutineFrame, node: s.Call) -> None:
    _call(f, node)
    f.unwind(node.routine)


def texts_of(plan: Plan) -> list[s.Routine]:
    return list(dict.fromkeys(plan.rules.flow.texts.values()))


def follow(f: RoutineFrame, node: s.Follow) -> None:
    texts = texts_of(f.plan)
    card = f.placed(node.card).parts if f.plan.tracking.follows_located else [f.scalar(node.card)]
    args = [f.snapshot(part) for part in (f.scalar(node.player), *card)]
    if texts:
        f.step(node.span)
        f.call(FOLLOW if f.plan.flat.isdisjoint(texts) else flow.invoking(FOLLOW), *args)
        f.unwind(*texts)


def try_hooks(f: RoutineFrame, hooks: Sequence[s.Hook]) -> None:
    for hook in hooks:
        if isinstance(hook, s.Trigger):
            with f.when(_applies(f, hook)):
                call(f, hook.call)
        else:
            with f.as_rule(hook.ending.name), f.when(f.scalar(hook.when) if hook.when else ONE):
                endings.end_game(f, hook)


def _applies(f: RoutineFrame, trigger: s.Trigger) -> Expr:
    with f.as_rule(trigger.call.routine.name):
        return f.scalar(trigger.when) if trigger.when else ONE


def unless_replaced(f: RoutineFrame, routine: s.Routine, usual: Callable[[], None]) -> None:
    """The first `instead of` that applies runs in place of the rest."""
    with f.block() as done:
        for trigger in routine.hooks.instead:
            busy = f.plan.busy[trigger.span]
            with f.when(ops.negate(ops.state(busy))), f.when(_applies(f, trigger)):
                f.store(busy, 1)
                _call(f, trigger.call)
                f.store(busy, 0)
                f.unwind(trigger.call.routine)
                f.leave(done)
        usual()


def moment(f: RoutineFrame, what: Literal["turn", "round"], player: Expr, body: s.Block) -> None:
    """Many loops may share one moment, so the hooks on each side of it have a function."""
    routine = f.plan.rules.flow.turn if what == "turn" else f.plan.rules.flow.round

    def try_side(part: str, hooks: Sequence[s.Hook]) -> None:
        if hooks:
            invoke(f, routine, [player], part)
            f.unwind(routine)

    def usual() -> None:
        with f.scope(what):
            try_side(" before", routine.hooks.before)
            f.run(body)
        try_side("", routine.hooks.after)

    f.bound[routine.params[0]] = (player,)
    with f.scope(what):
        unless_replaced(f, routine, usual)
