"""`why_not`: the first reason that a move is refused."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from ....grammar.base.words import listed, spaced
from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ...core import layout, ops
from ...core.nodes import ONE, ZERO, Expr
from ...core.program import ACTION_BITS, DECLINE
from ...kernel import cards, zones
from ..expressions import iteration, places, sentences, summaries
from ..expressions.frame import Frame, Item
from ..plan import Plan
from ..writer import Part, Writer, named, number
from .moves import Moves, MovesByAction

# How far a refused move got, so that the nearest miss among several readings can be reported.
WRONG_MOMENT, NOT_A_CHOICE, NO_COMBINATION, BROKE_RULE = 1, 2, 60, 61

Refuse = Callable[[Sequence[Part]], None]


def _write_refuser(moves: Moves) -> str:
    """(player, code) -> how far the move got, or 0 if it is legal."""
    f, action = moves.writer("refuse"), moves.action

    def refuse(stage: int, words: Sequence[Part], rule: e.Rule | None = None) -> None:
        with f.as_rule(rule.name if rule else ""):
            f.emit("refusal", rule.span if rule else action.span, words, f.places.everyone)
        f.give(stage)

    for position, param in enumerate(moves.params):
        field, choices = moves.described.parameters[position], f.simple(param.choices)
        value, refuse_pick = (
            moves.argument(f, f.params[1], position),
            partial(refuse, NOT_A_CHOICE + position),
        )
        f.name_item(param.var, Item(value))
        with f.when(ops.op("<", field.high, value)):
            refuse_pick([f"That is not a move of `{action.name}`."])
        if isinstance(choices, e.Melds):
            face = f.result_of(cards.face_lacking, places.zone_of(f, choices.zone))
            with f.when(ops.op("<=", 0, face)):
                _refuse_lacking(f, choices.zone, face, refuse_pick)
            with f.when(ops.negate(value)):
                refuse(NO_COMBINATION, [_no_combination(param.var.type)])
            continue
        if iteration.is_in_zone(f, choices):
            with f.when(ops.negate(places.holds(f, places.zone_of(f, choices), value))):
                _refuse_lacking(f, choices, value, refuse_pick)
        with f.when(ops.negate(summaries.contains(f, choices, value, param.var.type))):
            what, offered = named(field.names, value), sentences.gap(f, param.choices)
            refuse_pick(["You cannot pick ", what, " here. The choices are: ", offered, "."])
    for index, rule in enumerate(action.legality.rules):
        with f.as_rule(rule.name), f.when(ops.negate(f.scalar(rule.test))):
            refuse(BROKE_RULE + index, sentences.sentence(f, action.refusals[index]), rule)
    return f.publish()


def _no_combination(meld: t.Type) -> str:
    assert isinstance(meld, t.Meld)
    ranks = listed([spaced(rank.name) for rank in meld.combination.ranks])
    return f"Those cards make no {spaced(meld.combination.name)}. The kinds are: {ranks}."


def _refuse_lacking(f: Frame, source: e.Expr, face: Expr, refuse: Refuse) -> None:
    declared, zone = places.declaration(source), f.pin(places.zone_of(f, source))
    held, card = f.result_of(zones.copies_in, zone, face), named("card", face)
    is_own = ops.op("==", zone, ops.add(f.params[0], f.places.first[declared]))
    holders: list[tuple[Expr, list[Part]]] = [
        (is_own if declared.per == "player" else ZERO, ["You hold "]),
        (ONE, [named("zone", zone), " holds "]),
    ]
    amounts: list[tuple[Expr, list[Part]]] = [
        (ops.op("==", held, 0), ["no ", card, "."]),
        (ops.op("==", held, 1), ["only one ", card, "."]),
        (ONE, ["only ", number(held), " of ", card, "."]),
    ]
    for is_holder, holder in holders:
        for is_amount, amount in amounts:
            with f.when(ops.op("&", is_holder, is_amount)):
                refuse([*holder, *amount])


def write_why_not(plan: Plan, by_action: MovesByAction) -> None:
    f = Writer(plan, "why_not", 1)
    code, span, everyone = f.params[0], plan.rules.flow.play.span, plan.places.everyone
    with f.when(ops.state(layout.ENDING)):
        f.emit("refusal", span, ["The game is over."], everyone)
        f.give(WRONG_MOMENT)
    index = f.local(ops.op("&", code, (1 << ACTION_BITS) - 1))
    refusers = {action: _write_refuser(moves) for action, moves in by_action.items()}
    for choice, choice_number in plan.choices.items():
        with f.when(ops.op("==", ops.state(layout.CHOICE), choice_number)):
            if choice.may:
                with f.when(ops.op("==", code, DECLINE)):
                    f.give(0)
            for action in choice.actions:
                with f.when(ops.op("==", index, by_action[action].index)):
                    stage = f.result_of(refusers[action], ops.state(layout.TO_MOVE), code)
                    f.store(layout.STEPS, 0)
                    f.give(stage)
            offered = listed([*(x.name for x in choice.actions), *["decline"] * choice.may], "or")
            f.emit("refusal", span, [f"You cannot do that now. You can {offered}."], everyone)
    f.give(WRONG_MOMENT)
    f.publish()
