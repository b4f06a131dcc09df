"""Lowering `why_not`: the first reason that a move is refused."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from ...grammar.base.words import listed, spaced
from ...grammar.model import rules as checked
from ...grammar.model.terms import Term, Type
from ..core import layout
from ..core.nodes import Expr
from ..core.program import ACTION_BITS, DECLINE
from ..kernel import cards as card_kernel
from . import ir, sets, values
from .moves import Moves
from .plan import Plan
from .writer import Part, Writer, named, number

# How far a refused move got, so that the nearest miss among several readings can be reported.
WRONG_MOMENT, NOT_A_CHOICE, NO_COMBINATION, BROKE_RULE = 1, 2, 60, 61


def _write_refuser(moves: Moves) -> str:
    """(player, code) -> how far the move got, or 0 if it is legal."""
    f = moves.writer("refuse", 2)
    action = moves.action
    player, code = f.params

    def refuse(stage: int, words: Sequence[Part], rule: checked.Rule | None = None) -> None:
        f.rule = rule.name if rule else ""
        f.emit("refusal", rule.span if rule else action.span, words, moves.plan.everyone)
        f.rule = action.name
        f.give(stage)

    for index, (param, field) in enumerate(
        zip(action.params, moves.described.parameters, strict=True)
    ):
        value, *rest = moves.unpack(f, code, index)
        stage = NOT_A_CHOICE + index
        with f.when(ir.op("<", field.high, value)):
            refuse(stage, [f"That is not a move of `{action.name}`."])
        if field.kind == "combination":
            face = f.result_of(card_kernel.face_lacking, rest[0])
            with f.when(ir.op("<=", 0, face)):
                _refuse_lacking(f, param.domain, player, face, partial(refuse, stage))
            with f.when(ir.negate(value)):
                refuse(NO_COMBINATION, [_no_combination(moves.plan, param.var.type)])
            continue
        if param.domain.type.zone is not None:
            at = sets.address(f, param.domain, rest[0])
            with f.when(ir.negate(ir.state(at, value, moves.plan.counts_offset))):
                _refuse_lacking(f, param.domain, player, value, partial(refuse, stage))
        with f.when(ir.negate(sets.contains(f, param.domain, value, param.var.type))):
            what = named(field.names, value)
            choices = values.gap(f, param.domain)
            refuse(stage, ["You cannot pick ", what, " here. The choices are: ", choices, "."])
    for index, rule in enumerate(action.rules):
        f.rule = rule.name
        with f.when(ir.negate(values.scalar(f, rule.test))):
            refuse(BROKE_RULE + index, values.sentence(f, rule.sentence), rule)
    return f.publish()


def _no_combination(plan: Plan, type_: Type) -> str:
    ranks = [spaced(rank.name.text) for rank in plan.rules.combinations[type_.names].ranks]
    return f"Those cards make no {spaced(type_.names)}. The kinds are: {listed(ranks)}."


def _refuse_lacking(
    f: Writer, domain: Term, player: Expr, face: Expr, refuse: Callable[[Sequence[Part]], None]
) -> None:
    assert domain.type.zone is not None
    zone = f.pin(sets.zone_of(f, domain))
    held = f.pin(ir.state(sets.address(f, domain, zone), face, f.plan.counts_offset))
    is_own = ir.op("==", zone, ir.add(player, f.plan.first_zone[domain.type.zone]))
    card = named("card", face)
    holders: list[tuple[Expr, list[Part]]] = [
        (is_own if domain.type.zone.per == "player" else ir.ZERO, ["You hold "]),
        (ir.ONE, [named("zone", zone), " holds "]),
    ]
    amounts: list[tuple[Expr, list[Part]]] = [
        (ir.op("==", held, 0), ["no ", card, "."]),
        (ir.op("==", held, 1), ["only one ", card, "."]),
        (ir.ONE, ["only ", number(held), " of ", card, "."]),
    ]
    for is_holder, holder in holders:
        for is_amount, amount in amounts:
            with f.when(ir.op("&", is_holder, is_amount)):
                refuse([*holder, *amount])


def write_why_not(plan: Plan, moves: Sequence[Moves]) -> None:
    f = Writer(plan, "why_not", 1)
    code, span = f.params[0], plan.rules.play.span
    with f.when(ir.state(layout.ENDING)):
        f.emit("refusal", span, ["The game is over."], plan.everyone)
        f.give(WRONG_MOMENT)
    index = f.local(ir.op("&", code, (1 << ACTION_BITS) - 1))
    by_action = {each.action: (each.index, _write_refuser(each)) for each in moves}
    for choice, number_ in plan.choices.items():
        with f.when(ir.op("==", ir.state(layout.CHOICE), number_)):
            if choice.may:
                with f.when(ir.op("==", code, DECLINE)):
                    f.give(0)
            for action in choice.actions:
                own_index, refuser = by_action[action]
                with f.when(ir.op("==", index, own_index)):
                    stage = f.result_of(refuser, ir.state(layout.TO_MOVE), code)
                    f.store(layout.STEPS, 0)
                    f.give(stage)
            offered = [action.name for action in choice.actions] + ["decline"] * choice.may
            f.emit(
                "refusal",
                span,
                [f"You cannot do that now. You can {listed(offered, 'or')}."],
                plan.everyone,
            )
    f.give(WRONG_MOMENT)
    f.publish()
