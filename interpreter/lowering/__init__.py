"""Lowering. Checked rules enter, and a `Program` leaves: core functions, and one block's layout.

The engines may assume that no function recurses, that every index is in range, and that every loop
is short or counts its steps.
"""

from __future__ import annotations

from collections.abc import Mapping
from itertools import accumulate
from math import prod

from ...grammar.base.diagnostics import mistake
from ...grammar.model import rules as checked
from ...grammar.model.terms import Term
from ...grammar.syntax.trees import building_trees
from ..core import layout
from ..core import nodes as core
from ..core.program import ACTION_BITS, Action, End, Program
from . import flow, ir, moves, offers, refusals, sets, statements, values
from .plan import Plan
from .writer import Writer

# 8 bytes each. The largest bundled game needs about 100,000.
BLOCK_LIMIT = 4_000_000

MovesByAction = Mapping[checked.Action, moves.Moves]


@building_trees()
def lower(rules: checked.Rules) -> Program:
    plan = Plan(rules)
    knowledge = [2 * plan.faces + (plan.cards if zone.is_pile else 0) for zone in plan.zone_of]
    if (
        plan.size + (plan.seats + 1) * sum(knowledge) > BLOCK_LIMIT
        or len(rules.actions) >> ACTION_BITS
    ):
        message = "This game has too many cards, zones, actions and players together."
        raise mistake("too-large", rules.play.span, message)
    plan.flat = _flat_routines(rules)

    described = [moves.describe(plan, action) for action in rules.actions]
    most = 1 + sum(prod(p.high - p.low + 1 for p in action.parameters) for action in described)
    by_action = {
        action: moves.Moves(plan, action, index, most > moves.MOVE_LIMIT)
        for index, action in enumerate(rules.actions, 1)
    }
    steps = [step for example in rules.examples.values() for step in example]
    roots = [rules.play, *(step.routine for step in steps if step.routine)]
    paused = [(_root(plan, routine, by_action), routine.span) for routine in roots]
    for routine in rules.routines:
        function = statements.write_routine(plan, routine, by_action)
        if routine in plan.flat:
            paused.append((function, routine.span))
        else:
            plan.functions[function.name] = function
    flattened = flow.Flow(plan, paused)
    plan.functions["advance"] = flattened.advance
    _write_list_moves(plan, by_action)
    refusals.write_why_not(plan, list(by_action.values()))
    for name, term in (("score", rules.score), ("hint", rules.hint)):
        _write_measure(plan, name, term)
    probes = {t: _write_probe(plan, t) for step in steps for t in step.terms}

    checkpoint_at = plan.size if plan.has_private_choice else 0
    plan.tables[statements.CHECKPOINT] = (checkpoint_at,)
    return Program(
        layout=_layout(
            plan, knowledge, checkpoint_at, min(most, moves.MOVE_LIMIT) + 1 + offers.BATCH
        ),
        initial=_initial(plan),
        functions=plan.functions,
        tables=plan.tables,
        flow=flattened.addresses,
        templates=tuple(plan.templates),
        names=plan.names,
        actions=(Action("decline", ()), *described),
        choices=tuple(
            (*(by_action[action].index for action in choice.actions), *[0] * choice.may)
            for choice in plan.choices
        ),
        readings={f"move:{name}": found.readings for name, found in rules.combinations.items()},
        zones=tuple(plan.zone_places),
        values=tuple(plan.value_places),
        layers=tuple(plan.layers),
        endings=tuple(End(ending.name, ending.ranked, ending.is_loss) for ending in rules.endings),
        sites=tuple(plan.sites),
        teams=rules.teams,
        has_score=rules.score is not None,
        has_hint=rules.hint is not None,
        probes=probes,
        entries={r: flattened.entry(f.name) for r, (f, _) in zip(roots, paused, strict=False)},
    )


def _flat_routines(rules: checked.Rules) -> set[checked.Routine]:
    """Those that can pause, and those from which calls can go on for ever, or very deep."""
    depths: dict[checked.Routine, int] = {}
    for depth in range(12):  # Each level of plain calls costs the interpreter many Python frames.
        settled = [r for r in rules.routines if not r.pauses and all(c in depths for c in r.calls)]
        depths |= {routine: depth for routine in settled if routine not in depths}
    return set(rules.routines) - set(depths)


def _root(plan: Plan, routine: checked.Routine, by_action: MovesByAction) -> core.Function:
    """Where the game starts, or a statement of an example, which then returns -1."""
    f = Writer(plan, f"start {plan.routine_names[routine]}", 0, routine.name)
    is_game = routine is plan.rules.play
    player = ir.ZERO if is_game else ir.state(layout.TO_MOVE)
    statements.RoutineWriter(f, by_action).invoke(routine, [player])
    with f.when(ir.state(layout.ENDING)):
        for register, value in ((layout.TO_MOVE, -1), (layout.CHOICE, 0), (layout.LEAVING, 0)):
            f.store(register, value)
        f.call(flow.FINISH, 0)
    for kind, loop in (("turn", "take turns"), ("round", "repeat round")):
        with f.when(ir.op("==", ir.state(layout.LEAVING), statements.LEVELS[kind])):
            hint = f"`end {kind}` only works somewhere inside `{loop}`."
            f.fail(
                "no-ending",
                routine.span,
                [f"A rule ended the {kind}, but none was under way."],
                hint,
            )
    if is_game:
        hint = "Add an ending that is tested `after game`."
        f.fail("no-ending", routine.span, ["Play has run to its end, and no ending applies."], hint)
    f.call(flow.FINISH, -1)
    return f.finish()


def _write_list_moves(plan: Plan, by_action: MovesByAction) -> None:
    f = Writer(plan, "list_moves", 0)
    for choice, index in plan.choices.items():
        with f.when(ir.op("==", ir.state(layout.CHOICE), index)):
            count = statements.list_choice(f, choice, by_action, ir.state(layout.TO_MOVE))
            if choice.may:  # In a resampled world, declining may be all that is left.
                with f.when(ir.negate(count)):
                    f.store(0, 0, "moves")
                    f.give(1)
            f.store(layout.STEPS, 0)
            f.give(count)
    f.publish()


def _write_measure(plan: Plan, name: str, term: Term | None) -> None:
    f = Writer(plan, name, 1, name)
    f.bound[plan.rules.player] = (f.params[0],)
    value = f.pin(values.scalar(f, term)) if term else ir.ZERO
    if f.counts_steps:
        f.store(layout.STEPS, 0)
    f.give(value)
    f.publish()


def _write_probe(plan: Plan, term: Term) -> str:
    """(player, in words): emit a value for an example to use. A whole zone gives its index."""
    f = Writer(plan, f"probe#{len(plan.functions)}", 2, "example")
    f.bound[plan.rules.player] = (f.params[0],)
    with f.when(f.params[1]):
        f.emit("say", term.span, [values.gap(f, term)], plan.everyone)
        f.give()
    if term.type.many and not term.type.whole:
        sets.each(f, term, lambda item: f.add(core.Emit(item)))
    else:
        f.add(core.Emit(values.parts(f, term)[0]))
    f.store(layout.STEPS, 0)
    return f.publish()


def _initial(plan: Plan) -> tuple[int, ...]:
    block = [0] * plan.size
    block[layout.DIRECTION] = 1
    block[layout.NEXT] = block[layout.TO_MOVE] = -1
    for at, variable in zip(plan.value_at, plan.value_of, strict=True):
        block[at] = variable.initial
        if variable.is_secret:
            block[at + 1] = plan.everyone
    copies = [face.copies for face in plan.rules.faces]
    present = ir.mask((face for face, count in enumerate(copies) if count), plan.face_words)
    box = plan.zone_at[layout.BOX]
    block[box : box + plan.order_offset] = [plan.cards, *present, *copies]
    return tuple(block)


def _layout(plan: Plan, knowledge: list[int], checkpoint_at: int, move_limit: int) -> layout.Layout:
    knowledge_at = plan.size + (plan.size + 1 if checkpoint_at else 0)
    score = plan.rules.score
    return layout.Layout(
        seats=plan.seats,
        rules_size=plan.size,
        block_size=knowledge_at + (plan.seats + 1) * sum(knowledge),
        move_limit=move_limit,
        sites=len(plan.sites),
        faces=plan.faces,
        cards=plan.cards,
        copies=tuple(face.copies for face in plan.rules.faces),
        zones=len(plan.zone_at),
        counts_offset=plan.counts_offset,
        order_offset=plan.order_offset,
        zone_at=tuple(plan.zone_at),
        zone_is_pile=tuple(int(zone.is_pile) for zone in plan.zone_of),
        zone_audience=plan.zone_audience,
        knowledge_at=knowledge_at,
        knowledge_size=sum(knowledge),
        zone_knowledge=(0, *accumulate(knowledge[:-1])),
        checkpoint_at=checkpoint_at,
        values=len(plan.value_at),
        value_at=tuple(plan.value_at),
        value_is_secret=tuple(int(v.is_secret) for v in plan.value_of),
        value_low=tuple(variable.low for variable in plan.value_of),
        value_high=tuple(variable.high for variable in plan.value_of),
        value_may_be_none=tuple(int(v in plan.maybe_none) for v in plan.value_of),
        cells=plan.cells,
        cell_words=plan.cell_words,
        layers=len(plan.layers),
        board_at=plan.board_at,
        score_is_public=int(score is not None and not score.secrets),
    )
