"""Checking the steps of an example. In each, `player` is whoever is to move."""

from __future__ import annotations

from ..model.rules import Step
from ..model.terms import CARD, Term
from ..syntax import nodes as s
from . import coercion, expressions, making
from .context import Context, Scope
from .statements import check_block, current, one_named


def check_example(c: Context, node: s.Example, scope: Scope) -> tuple[Step, ...]:
    steps = []
    for step in node.steps:
        with c.carrying_on():
            steps.append(_step(c, step, scope))
    return tuple(steps)


def _step(c: Context, node: s.Step, scope: Scope) -> Step:
    match node:
        case s.Given(zone_node, card_nodes):
            zone = expressions.zone(c, zone_node, scope)
            is_own = zone.type.zone is not None and zone.type.zone.per == "player" and zone.args
            owner = zone.args[0] if is_own else current(scope)
            if len(card_nodes) == 1 and s.is_word(card_nodes[0], "nothing"):
                return Step(node, (zone,))
            return Step(node, (zone, *(_given_card(c, card, scope, owner) for card in card_nodes)))
        case s.Skip(test) | s.Expect(test):
            return Step(node, (expressions.condition(c, test, scope), *_evidence(c, test, scope)))
        case s.ExpectEnding(ending, winners):
            c.find(ending, "ending")
            if winners is None:
                return Step(node)
            return Step(node, (expressions.winners(c, winners, scope),))
        case s.Refuse(_, rule):
            if rule is not None:
                c.find(rule, "rule")
            return Step(node)
        case s.Do() | s.Allow() | s.ExpectMoves():
            return Step(node)
    statement = node
    name = s.Name("example", span=node.span)
    routine = c.routines.routine(
        node.span, name, [], lambda inner: check_block(c, (statement,), inner, name.span)
    )
    return Step(node, routine=routine)


def _given_card(c: Context, node: s.Expr, scope: Scope, owner: Term) -> Term:
    card = coercion.constant(coercion.toward(c, expressions.check(c, node, scope, "card"), CARD))
    coercion.several(c, card, CARD)
    return making.as_many(one_named(c, card, owner))


def _evidence(c: Context, node: s.Expr, scope: Scope) -> list[Term]:
    """The values to show if an expectation fails: the left side of each of its comparisons."""
    match node:
        case s.Operation("and" | "or", left, right):
            return _evidence(c, left, scope) + _evidence(c, right, scope)
        case s.Prefix("can"):
            return []
        case s.Prefix("not", inner) | s.Brackets(inner):
            return _evidence(c, inner, scope)
        case s.Operation("in" | "not in", _, shown) | s.Operation(_, shown, _) | s.Prefix(_, shown):
            term = expressions.check(c, shown, scope, "zone")
            return [] if term.type.kind in ("line", "none") else [term]
    return []
