"""What a move proves of hidden cards by being legal, as failing to follow suit does."""

from __future__ import annotations

from collections.abc import Iterator, Set

from ...model import expressions as e
from ...model import statements as st
from ...model import types as t
from ...model.rules import Proof
from ...model.simplifying import constant
from ...model.walking import descendants, mentioned, operands, rebuilt
from ..context import Context
from .taint import secrets_in


def proofs_of(c: Context, action: st.Action, hidden: Set[e.Var]) -> Iterator[Proof]:
    """From each rule in which all is public but for one search of a hidden zone."""
    legality, sentence = action.legality, action.sentence
    told = {param.var for param in legality.singles} - hidden
    if sentence:
        told &= {gap.var for gap in sentence.gaps if isinstance(gap, e.Local)}
    for rule in () if action.question else legality.rules:
        test = c.simple(rule.test)
        is_simple = not any(isinstance(node, e.CanPick) for node in descendants(test))
        if is_simple and mentioned(test) <= {legality.player, *told}:
            for search, cards, zone in _searches(test):
                supposing = _as_if_found(test, search)
                public = supposing, cards.each, *zone.owners
                if zone.zone.is_secret and not any(secrets_in(c, each) for each in public):
                    yield Proof(supposing, zone, cards.var, cards.each)


def _searches(node: e.Expr) -> Iterator[tuple[e.Expr, e.Filter, e.ZoneOf]]:
    match node:
        case e.HasAny(e.Filter(_, e.ZoneOf() as zone) as cards):
            yield node, cards, zone
        case e.Not() | e.And() | e.Or() | e.Conditional():
            for operand in operands(node):
                yield from _searches(operand)


def _as_if_found(node: e.Expr, search: e.Expr) -> e.Expr:
    if node is search:
        return constant(t.FLAG, node.span, True)
    return rebuilt(node, lambda operand: _as_if_found(operand, search))
