"""Writing every function of a game, and putting the program together."""

from __future__ import annotations

from itertools import accumulate
from math import prod

from ...grammar.base.diagnostics import mistake
from ...grammar.base.limits import within_stack
from ...grammar.model import expressions as e
from ...grammar.model import statements as s
from ...grammar.model import types as t
from ...grammar.model.rules import Rules
from ...grammar.model.simplifying import simplified
from ..core import layout, ops
from ..core import nodes as core
from ..core.program import ACTION_BITS, DECLINE, Action, End, Program
from ..kernel import evidence, picks
from . import cues, flow, measures, scores, strategies
from .actions import offers, refusals
from .actions.moves import Moves, MovesByAction, write_lister
from .actions.steps import begun, write_step_lister
from .allocation import Allocation
from .expressions import places, sentences
from .expressions.dispatch import ExpressionWriter
from .plan import Plan
from .statements import clues, counters, decisions, disclosures, effects, polls
from .statements.routines import Functions, RoutineWriter
from .statements.scopes import LEVELS, Exit
from .writer import Writer

# 8 bytes each. The largest bundled game needs about a 250th of this.
BLOCK_LIMIT = 4_000_000


def lower(rules: Rules) -> Program:
    """Raises `FileError` if the game is too large."""
    with within_stack(rules.flow.play.span):
        return _lower(rules)


def _lower(rules: Rules) -> Program:
    plan = Plan(rules)
    knowledge = [plan.places.knowledge_size(zone) for zone, _ in plan.places.zones]
    is_large = plan.places.size + (plan.seats + 1) * sum(knowledge) > BLOCK_LIMIT
    pickers = [action for action in rules.actions if action.legality.pick]
    if is_large or (len(rules.actions) + 2 * len(pickers)) >> ACTION_BITS:
        message = "This game has too many cards, zones, actions and players together."
        raise mistake("too-large", rules.flow.play.span, message)

    paused_at = plan.places.size
    first_steps = {action: len(rules.actions) + 1 + 2 * i for i, action in enumerate(pickers)}
    moves = {
        action: Moves(plan, action, index, first_steps.get(action, 0))
        for index, action in enumerate(rules.actions, 1)
    }
    described = [each.described for each in moves.values()]
    things = [moves[action].thing for action in pickers]
    described += [x for thing in things for x in (Action("pick", (thing,)), Action("done", ()))]
    picks_size = max((thing.high - thing.low + 1 for thing in things), default=0)
    plan.picks_at = plan.places.allocate(picks.COUNTS + picks_size) if pickers else 0
    for node in plan.statements:
        if isinstance(node, s.Poll) and node.is_at_once:
            width = 1 + (picks.COUNTS + picks_size) * bool(pickers)
            plan.sealed_at[node] = plan.places.allocate(plan.seats * width)
    plan.ask_again_at = plan.places.allocate(1) if plan.sealed_at else 0
    most = 1 + sum(prod(p.high - p.low + 1 for p in action.parameters) for action in described)
    for each in moves.values():
        write_lister(each, is_crowded=most > offers.MOVE_LIMIT)
        if each.pick:
            write_step_lister(each)
        if each.action in rules.secrecy.proofs:
            clues.write_prover(each)

    steps = [step for example in rules.examples.values() for step in example]
    starts = [rules.flow.play, *(step.routine for step in steps if step.routine)]
    roots = {routine: _root(plan, routine) for routine in starts}
    functions = Functions(plan, moves)
    for routine in rules.flow.routines:
        functions.write(routine)
    if rules.flow.texts:
        functions.write_follower()
    flattened = flow.Flow(plan, [*((f, r.span) for r, f in roots.items()), *functions.flat])
    plan.functions["advance"] = flattened.advance
    _write_list_moves(plan, moves)
    polls.write_reseal(plan, moves)
    refusals.write_why_not(plan, moves)
    _write_standing(plan, "score", rules.score)
    _write_standing(plan, "hint", rules.hint)
    strategies.write_liking(plan, moves)
    probes = {value: _write_probe(plan, value) for step in steps for value in step.values}
    plan.is_limited = False  # What follows is not the rules, and must not make a game too large.
    disclosures.write_testify(plan)
    scores.write_score_parts(plan)
    score_terms = measures.write_measure(plan)
    described_cues = cues.write_cues(plan)

    move_limit = min(most, offers.MOVE_LIMIT) + 1 + offers.BATCH
    return Program(
        layout=_layout(plan, knowledge, move_limit, picks_size),
        initial=_initial(rules, plan.places),
        functions=plan.functions,
        tables=plan.tables.by_name,
        flow=range(paused_at, flattened.addresses.stop),
        templates=tuple(plan.wording.templates),
        names=plan.wording.names,
        actions=(Action("decline", (), label="decline"), *described),
        choices=tuple(_offered(choice, moves) for choice in plan.choices),
        readings={f"move:{each.name}": found for each, found in plan.tables.readings.items()},
        zones=plan.wording.zones,
        values=plan.wording.values,
        layers=plan.wording.layers,
        endings=tuple(
            End(ending.name, {"highest": 1, "lowest": -1, None: 0}[ending.extreme], ending.is_loss)
            for ending in rules.endings
        ),
        sites=tuple(plan.wording.sites),
        teams=rules.teams,
        sides=(0,) * plan.seats if _is_cooperative(rules) else rules.teams,
        has_score=rules.score is not None,
        has_hint=rules.hint is not None,
        score_terms=score_terms,
        cues=described_cues,
        strategy_lines=(0, *accumulate(len(each.preferences) for each in rules.strategies)),
        has_sealed_moves=bool(plan.sealed_at),
        probes=probes,
        entries={routine: flattened.entry(root.name) for routine, root in roots.items()},
    )


def _is_cooperative(rules: Rules) -> bool:
    """Whether every ending treats all the players alike, and some ending is no mere draw."""
    hooks = (hook for routine in rules.flow.routines for hook in routine.hooks.all)
    named = [hook.who for hook in hooks if isinstance(hook, s.EndingTest)]
    groups = [who if isinstance(who, s.Ranking) else simplified(rules, who) for who in named]
    sizes = {len(who.items) if isinstance(who, e.Fixed) else None for who in groups}
    return rules.seats in sizes and sizes <= {0, rules.seats}


def _offered(choice: s.Choose | s.Action, moves: MovesByAction) -> tuple[int, ...]:
    if isinstance(choice, s.Action):
        return moves[choice].steps, moves[choice].done
    return *(moves[action].index for action in choice.actions), *[DECLINE] * choice.may


def _root(plan: Plan, routine: s.Routine) -> core.Function:
    """Where the game starts, or a statement of an example, which then returns -1."""
    f = RoutineWriter(plan, f"start {plan.function_names[routine]}", 0, routine.name)
    is_game = routine is plan.rules.flow.play
    effects.invoke(f, routine, [core.ZERO if is_game else ops.state(layout.TO_MOVE)])
    with f.when(ops.state(layout.ENDING)):
        for register, value in ((layout.TO_MOVE, -1), (layout.CHOICE, 0), (layout.LEAVING, 0)):
            f.store(register, value)
        f.call(flow.FINISH, 0)
    loops: dict[Exit, str] = {"turn": "take turns", "round": "repeat round"}
    for exit_, loop in loops.items():
        with f.when(ops.op("==", ops.state(layout.LEAVING), LEVELS[exit_])):
            message = f"A rule ended the {exit_}, but none was under way."
            hint = f"`end {exit_}` only works somewhere inside `{loop}`."
            f.fail("no-ending", routine.span, [message], hint)
    if is_game:
        hint = "Add an ending that is tested `after game`."
        f.fail("no-ending", routine.span, ["Play has run to its end, and no ending applies."], hint)
    f.call(flow.FINISH, -1)
    return f.finish()


def _write_list_moves(plan: Plan, moves: MovesByAction) -> None:
    f = Writer(plan, "list_moves", 0)
    for choice, index in plan.choices.items():
        with f.when(ops.op("==", ops.state(layout.CHOICE), index)):
            player = ops.state(layout.TO_MOVE)
            if isinstance(choice, s.Action):
                count: core.Expr = f.result_of(moves[choice].step_lister, player, begun(f))
            else:
                count = decisions.list_moves(f, choice, moves, player)
            if isinstance(choice, s.Choose) and choice.may:
                # In a resampled world, declining may be all that is left.
                with f.when(ops.negate(count)):
                    f.store(0, DECLINE, "moves")
                    f.give(1)
            f.store(layout.STEPS, 0)
            f.give(count)
    f.publish()


def _write_standing(plan: Plan, name: str, standing: e.Expr | None) -> None:
    f = ExpressionWriter(plan, name, 1, name)
    f.bound[plan.rules.player] = (f.params[0],)
    value = f.pin(f.scalar(standing)) if standing else core.ZERO
    if f.counts_steps:
        f.store(layout.STEPS, 0)
    f.give(value)
    f.publish()


def _write_probe(plan: Plan, value: e.Expr) -> str:
    """(player, in words): emit a value for an example to use. A whole zone gives its number."""
    f = ExpressionWriter(plan, f"probe#{len(plan.functions)}", 2, "example")
    f.bound[plan.rules.player] = (f.params[0],)
    with f.when(f.params[1]):
        f.emit("say", value.span, [sentences.gap(f, value)], plan.places.everyone)
        f.give()
    if isinstance(value.type, t.WholeZone):
        f.add(core.Emit(places.zone_of(f, value)))
    elif t.is_collection(value.type):
        f.each(value, lambda item: f.add(core.Emit(item.value)))
    else:
        f.add(core.Emit(f.scalar(value)))
    f.store(layout.STEPS, 0)
    return f.publish()


def _initial(rules: Rules, places: Allocation) -> tuple[int, ...]:
    block = [0] * places.size
    block[layout.DIRECTION] = 1
    block[layout.NEXT] = block[layout.TO_MOVE] = layout.NONE
    for at, (variable, _) in zip(places.value_at, places.values, strict=True):
        block[at] = layout.NONE if variable.initial is None else variable.initial
        if variable.is_secret:
            block[at + 1] = places.everyone
    copies = [face.copies for face in rules.faces]
    present = ops.mask((face for face, count in enumerate(copies) if count), places.face_words)
    box = [places.cards, *present, *copies]
    block[places.zone_at[layout.BOX] : places.zone_at[layout.BOX] + len(box)] = box
    return tuple(block)


def _may_be_none(plan: Plan) -> set[e.Variable]:
    """The markers that can be emptied without everyone knowing."""
    hides_owner = plan.rules.secrecy.secret_owners
    return {
        node.target.variable
        for node in plan.statements
        if isinstance(node, s.Assign | s.Roll) and isinstance(node.target.type, t.Optional)
        if node.target in hides_owner
        or (
            isinstance(node, s.Assign)
            and isinstance(node.value.type, t.Optional)
            and not counters.empties_openly(node)
        )
    }


def _layout(plan: Plan, knowledge: list[int], move_limit: int, picks_size: int) -> layout.Layout:
    places, kept_size = plan.places, plan.kept_size + sum(plan.rooms_for_ways.values())
    kept_at = places.allocate(kept_size)
    checkpoint_at = places.size if plan.has_private_choice else 0
    knowledge_at = places.size + (places.size + 1 if checkpoint_at else 0)
    zones, variables = [zone for zone, _ in places.zones], [each for each, _ in places.values]
    allowed, may_be_none = [places.allowed(each) or (0,) for each in variables], _may_be_none(plan)
    evidence_at = knowledge_at + (plan.seats + 1) * sum(knowledge)
    watched, log_size = disclosures.watched(plan), disclosures.log_size(plan)
    tiling = plan.rules.tiling
    rims, first_feature = (tiling.rims, tiling.features.start) if tiling else ({}, 0)
    return layout.Layout(
        seats=plan.seats,
        rules_size=places.size,
        block_size=evidence_at + (evidence.SHADOW + len(watched) + log_size) * bool(log_size),
        move_limit=move_limit,
        sites=len(plan.wording.sites),
        faces=places.faces,
        cards=places.cards,
        copies=tuple(face.copies for face in plan.rules.faces),
        zones=len(zones),
        face_words=places.face_words,
        zone_at=places.zone_at,
        first_face=tuple(places.faces_of[zone].start for zone in zones),
        last_face=tuple(places.faces_of[zone].stop for zone in zones),
        counts_offset=tuple(map(places.counts_offset, zones)),
        order_offset=tuple(map(places.order_offset, zones)),
        zone_is_pile=tuple(int(zone.is_pile) for zone in zones),
        zone_audience=places.zone_audience,
        zone_is_clued=tuple(int(x.is_secret and x in plan.rules.secrecy.clued) for x in zones),
        knowledge_at=knowledge_at,
        knowledge_size=sum(knowledge),
        zone_knowledge=(0, *accumulate(knowledge[:-1])),
        zone_knowledge_size=tuple(knowledge),
        kept_at=kept_at,
        kept_size=kept_size,
        scratch_size=plan.scratch_size,
        picks_at=plan.picks_at,
        picks_size=picks_size,
        ask_again_at=plan.ask_again_at,
        checkpoint_at=checkpoint_at,
        evidence_at=evidence_at * bool(log_size),
        evidence_size=log_size,
        watched=watched,
        values=len(variables),
        value_at=tuple(places.value_at),
        value_is_secret=tuple(int(each.is_secret) for each in variables),
        value_audience=places.value_audience,
        value_low=tuple(each[0] for each in allowed),
        value_high=tuple(each[-1] for each in allowed),
        value_may_be_none=tuple(int(each in may_be_none) for each in variables),
        cells=places.cells,
        cell_words=places.cell_words,
        layers=len(places.layers),
        board_at=places.board_at,
        tiles_at=places.tiles_at,
        table_size=tiling.board.columns if tiling else 0,
        first_tile=min(rims, default=0),
        first_feature=first_feature,
        features=len(places.terrains),
        tile_rims=tuple(face - first_feature for rim in rims.values() for face in rim),
        terrains=places.terrains,
        score_is_public=int(plan.rules.score_is_public),
    )
