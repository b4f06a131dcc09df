"""`why_not`: the first reason that a move is refused."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from ....grammar.base.words import listed, spaced
from ....grammar.model import expressions as e
from ....grammar.model import statements as s
from ....grammar.model import types as t
from ...core import layout, ops
from ...core import nodes as core
from ...core.nodes import ONE, ZERO, Const, Expr
from ...core.program import DECLINE
from ...kernel import cards, kept, picks, zones
from ..expressions import iteration, places, sentences, summaries
from ..expressions.frame import Frame, Item
from ..expressions.picks import Options
from ..plan import Plan
from ..writer import Part, Writer, named, number
from . import steps
from .moves import Moves, MovesByAction, action_of, all_hold, field_of

# How far a refused move got, so that the nearest miss among several readings can be reported.
WRONG_MOMENT, NOT_A_CHOICE, NO_COMBINATION, BROKE_RULE = 1, 2, 60, 61

Refuse = Callable[[Sequence[Part]], None]


def _write_refuser(moves: Moves) -> str:
    """(player, code) -> how far the move got, or 0 if it is legal."""
    f, action = moves.writer("refuse"), moves.action

    refuse = partial(_refuse, f, action)
    for position, param in enumerate(moves.params):
        field, choices = moves.described.parameters[position], f.simple(param.choices)
        value = moves.argument(f, f.params[1], position)
        refuse_pick = partial(refuse, NOT_A_CHOICE + position)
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
        if iteration.is_in_zone(choices):
            with f.when(ops.negate(places.holds(f, places.zone_of(f, choices), value))):
                _refuse_lacking(f, choices, value, refuse_pick)
        with f.when(ops.negate(summaries.contains(f, choices, value, param.var.type))):
            refuse_pick(_not_a_choice(f, moves, param, named(field.names, value)))
    rules = action.legality.rules
    on_pick = moves.pick_rules if moves.pick else []
    _refuse_by_rules(f, action, rules[: len(rules) - len(on_pick)])
    if moves.pick:
        with steps.picked_so_far(f, moves) as (offered, size):
            with f.when(steps.begun(f)):
                _refuse_done(f, moves, offered, size)
                f.give(0)
            test = partial(all_hold, f, on_pick) if on_pick else None
            with f.when(ops.negate(offered.has_enough())):
                words = ["There are too few. You would have to pick ", *_amount(offered), "."]
                _refuse(f, action, BROKE_RULE - 1, words)
            with f.when(ops.negate(offered.can_finish(test))):
                _refuse_dead_end(f, moves, offered, ["There is no way to finish that move."])
    return f.publish()


def _refuse(
    f: Frame, action: s.Action, stage: int, words: Sequence[Part], rule: e.Rule | None = None
) -> None:
    with f.as_rule(rule.name if rule else ""):
        f.emit("refusal", rule.span if rule else action.span, words, f.places.everyone)
    f.give(stage)


def _refuse_by_rules(f: Frame, action: s.Action, rules: Sequence[e.Rule]) -> None:
    for rule in rules:
        with f.as_rule(rule.name), f.when(ops.negate(f.scalar(rule.test))):
            _refuse_by(f, action, rule)


def _refuse_by(f: Frame, action: s.Action, rule: e.Rule, opening: Sequence[Part] = ()) -> None:
    index = action.legality.rules.index(rule)
    words = [*opening, *sentences.sentence(f, action.refusals[index])]
    _refuse(f, action, BROKE_RULE + index, words, rule)


def _refuse_dead_end(f: Frame, moves: Moves, offered: Options, words: Sequence[Part]) -> None:
    """If the pick has just one rule, that is the reason."""
    match moves.pick_rules:
        case [rule]:
            offered.call(picks.recall, moves.thing.low)
            offered.name_way()
            _refuse_by(f, moves.action, rule, [*words, " "])
        case _:
            _refuse(f, moves.action, BROKE_RULE, words)


def _refuse_surplus(f: Frame, moves: Moves, offered: Options, thing: Expr, wanted: Expr) -> None:
    """Refuse the move if fewer than `wanted` of a thing are on offer."""
    assert offered.param.amount is not None
    refuse = partial(_refuse, f, moves.action, NOT_A_CHOICE + len(moves.params))
    choices, most = f.simple(offered.param.choices), offered.call(picks.most_of, thing)
    what = named(moves.thing.names, thing)
    with f.when(ops.op("<", most, wanted)):
        with f.when(most if offered.param.amount.is_different else ZERO):
            refuse(["They must all be different."])
        if iteration.is_in_zone(choices):
            held = f.result_of(zones.copies_in, places.zone_of(f, choices), thing)
            with f.when(ops.op("<", held, wanted)):
                _refuse_lacking(f, choices, thing, refuse)
        with f.when(ops.op("==", most, 1)):
            refuse(["You can pick ", what, " only once."])
        with f.when(most):
            refuse(["You can pick ", what, " only ", number(most), " times."])
        refuse(_not_a_choice(f, moves, offered.param, what))


def _not_a_choice(f: Frame, moves: Moves, param: e.Parameter, what: Part) -> list[Part]:
    """The choices are listed only if all of them are legal."""
    legality = moves.action.legality
    if legality.rules or param is not legality.params[-1]:
        return ["You cannot pick ", what, " here."]
    listing = sentences.gap(f, param.choices)
    return ["You cannot pick ", what, " here. The choices are: ", listing, "."]


def _amount(offered: Options) -> list[Part]:
    return steps.amount_words(offered.param, offered.fewest, offered.most)


def _picked(f: Frame, index: Expr) -> Expr:
    return ops.state(index, f.plan.picks_at + picks.COUNTS)


def _refuse_done(f: Frame, moves: Moves, offered: Options, size: Expr) -> None:
    """What has been picked may be anything, since a host can write it there to try a whole move."""
    thing, action = moves.thing, moves.action
    with f.counting(action.span, 0, Const(thing.high - thing.low + 1), 1) as index:
        _refuse_surplus(f, moves, offered, f.pin(ops.add(index, thing.low)), _picked(f, index))
    with f.when(ops.op("|", ops.op("<", size, offered.fewest), ops.op("<", offered.most, size))):
        words = ["You must pick ", *_amount(offered), ", but have picked ", number(size), "."]
        _refuse(f, action, BROKE_RULE - 1, words)
    offered.name_way()
    _refuse_by_rules(f, action, moves.pick_rules)


def _write_step_refuser(moves: Moves) -> str:
    """(player, the code of a `pick`) -> as for an action."""
    f, field = moves.writer("refuse step of"), moves.thing
    code, count = f.params[1], f.result_of(moves.step_lister, f.params[0], steps.begun(f))
    with f.counting(moves.action.span, 0, count, 1) as index:
        is_offered = ops.op("==", core.Load("moves", index), code)
        with f.when(is_offered):
            f.give(0)
    thing = field_of(f, code, field)
    with f.when(ops.op("<", field.high, thing)):
        _refuse(f, moves.action, NOT_A_CHOICE, ["That is not one of the things to pick."])
    moves.name_arguments(f, f.pin(steps.begun(f)))
    with steps.picked_so_far(f, moves) as (offered, size):
        wanted = f.pin(ops.add(_picked(f, ops.op("-", thing, field.low)), 1))
        _refuse_surplus(f, moves, offered, thing, wanted)
        with f.when(ops.op("<=", offered.most, size)):
            _refuse(f, moves.action, BROKE_RULE - 1, ["No more can be picked."])
        words = ["With ", named(field.names, thing), ", there is no way to finish this move."]
        _refuse_dead_end(f, moves, offered, words)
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


def _ask(f: Writer, refuser: str, code: Expr) -> None:
    """A refuser leaves as soon as it has a reason, so the block is tidied here."""
    top = f.local(ops.state(layout.KEPT_TOP))
    stage = f.result_of(refuser, ops.state(layout.TO_MOVE), code)
    if f.plan.has_picks:
        f.call(kept.release, top)
    f.store(layout.STEPS, 0)
    f.give(stage)


def _judge_step(f: Writer, moves: Moves, refuser: str) -> None:
    code, span = f.params[0], moves.action.span
    is_pick = ops.op("==", action_of(code), moves.steps)
    with f.when(ops.op("==", code, moves.done)):
        _ask(f, refuser, steps.begun(f))
    with f.when(is_pick):
        _ask(f, _write_step_refuser(moves), code)
    f.emit("refusal", span, ["You cannot do that now. Finish picking first."], f.places.everyone)


def write_why_not(plan: Plan, by_action: MovesByAction) -> None:
    f = Writer(plan, "why_not", 1)
    code, span, everyone = f.params[0], plan.rules.flow.play.span, plan.places.everyone
    with f.when(ops.state(layout.ENDING)):
        f.emit("refusal", span, ["The game is over."], everyone)
        f.give(WRONG_MOMENT)
    index = f.local(action_of(code))
    refusers = {action: _write_refuser(moves) for action, moves in by_action.items()}
    for choice, choice_number in plan.choices.items():
        with f.when(ops.op("==", ops.state(layout.CHOICE), choice_number)):
            if isinstance(choice, s.Action):
                _judge_step(f, by_action[choice], refusers[choice])
                continue
            if choice.may:
                with f.when(ops.op("==", code, DECLINE)):
                    f.give(0)
            for action in choice.actions:
                with f.when(ops.op("==", index, by_action[action].index)):
                    _ask(f, refusers[action], code)
            offered = listed([*(x.name for x in choice.actions), *["decline"] * choice.may], "or")
            f.emit("refusal", span, [f"You cannot do that now. You can {offered}."], everyone)
    f.give(WRONG_MOMENT)
    f.publish()
