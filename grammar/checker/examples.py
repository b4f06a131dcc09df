"""Checking the steps of an example. In each, `player` is whoever is to move."""

from __future__ import annotations

from ..base.diagnostics import mistake
from ..model import expressions as e
from ..model import types as t
from ..model.rules import ExampleStep
from ..syntax import nodes as s
from . import coercion, expressions, groups
from .card_moves import own_of
from .context import BUILT_IN, Context, Scope
from .routines import Routines


def check_example(routines: Routines, node: s.Example, scope: Scope) -> tuple[ExampleStep, ...]:
    steps = []
    for step in node.steps:
        with routines.c.carrying_on():
            steps.append(_step(routines, step, scope))
    return tuple(steps)


def _step(routines: Routines, node: s.Step, scope: Scope) -> ExampleStep:
    c = routines.c
    match node:
        case s.Given(zone_node, card_nodes):
            holder = expressions.check(c, zone_node, scope, "zone")
            if isinstance(holder, e.Goods):
                return _given_goods(routines, node)
            zone = coercion.zone(holder)
            place, owner = c.simple(zone), scope.current
            if isinstance(place, e.ZoneOf) and place.zone.per == "player":
                owner = place.owners[0]
            if len(card_nodes) == 1 and s.is_word(card_nodes[0], "nothing"):
                return ExampleStep(node, (zone,))
            return ExampleStep(node, (zone, *(_given(c, x, scope, owner) for x in card_nodes)))
        case s.Skip(test) | s.Expect(test):
            holds = expressions.condition(c, test, scope)
            return ExampleStep(node, (holds, *_evidence(c, test, scope)))
        case s.ExpectEnding(ending, winners):
            c.find(ending, "ending")
            return ExampleStep(node, (expressions.winners(c, winners, scope),) if winners else ())
        case s.Refuse(_, rule):
            if rule is not None:
                c.find(rule, "rule")
            return ExampleStep(node)
        case s.GivenChance(what):
            kind, _, subject = what.text.partition(" ")
            if kind not in ("shuffle", "roll", "draw") or not subject:
                message = "Say what chance decides here: a shuffle, a roll or a blind draw."
                hint = 'Write it as a record does: `given "roll die": "6"`.'
                raise mistake("syntax", what.span, message, hint)
            return ExampleStep(node)
        case s.Do() | s.Allow() | s.ExpectMoves():
            return ExampleStep(node)
    name = s.Name("example", span=node.span)
    return ExampleStep(node, routine=routines.routine("example", name, [], [(node.span, (node,))]))


def _given_goods(routines: Routines, node: s.Given) -> ExampleStep:
    """The goods that are there go to the box, and the given ones then come from it."""
    span = node.span
    moves = [s.Move((node.zone,), None, s.Name("box", span=BUILT_IN), None, False, span=span)]
    if not s.is_word(node.cards[0], "nothing"):
        moves.append(s.Move(node.cards, None, node.zone, None, False, span=span))
    routine = routines.routine("example", s.Name("example", span=span), [], [(span, tuple(moves))])
    return ExampleStep(moves[0], routine=routine)


def _given(c: Context, node: s.Expr, scope: Scope, owner: e.Expr) -> e.Expr:
    card = coercion.known(c, coercion.toward(c, expressions.check(c, node, scope, "card"), t.CARD))
    cards = coercion.several(c, card, t.CARD)
    return own_of(c, cards, owner) if isinstance(card, e.Fixed) else cards


def _evidence(c: Context, node: s.Expr, scope: Scope) -> list[e.Expr]:
    """The values to show if an expectation fails: the left side of each of its comparisons."""
    match node:
        case s.Operation("and" | "or", left, right):
            return _evidence(c, left, scope) + _evidence(c, right, scope)
        case s.Prefix(_, inner) if groups.binder_in(c, inner):
            return []
        case s.Prefix("not", inner) | s.Brackets(inner):
            return _evidence(c, inner, scope)
        case s.Operation("in" | "not in", _, shown) | s.Operation(_, shown, _) | s.Prefix(_, shown):
            value = expressions.check(c, shown, scope, "zone")
            return [] if t.kind_of(value.type) in ("line", "none") else [value]
    return []
