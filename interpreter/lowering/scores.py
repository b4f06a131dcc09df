"""What a score is the sum of, so that a table can say where points came from.

`score_parts(seat)` emits a `score` event for each part, whose words are the part's name. Its
slots are the seat and the points; and then, of a part that is a counter, which counter, and 1 or
-1 for how it counts.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeGuard

from attrs import frozen

from ...grammar.base.source import written
from ...grammar.model import expressions as e
from ...grammar.model import types as t
from ...grammar.model.rules import Rules
from ...grammar.model.simplifying import Bindings, written_out
from ...grammar.model.walking import descendants
from ..core import ops
from .expressions import places
from .expressions.dispatch import ExpressionWriter
from .expressions.frame import Frame, Item
from .plan import Plan
from .writer import Part, named, unsaid

_MOST_ITEMISED = 8  # If more cards than this can score, they are one part.
_MOST_TERMS = 24


@frozen
class Term:
    sign: int
    node: e.Node  # as it was written
    value: e.Expr  # simplified

    @property
    def label(self) -> str:
        return written(self.node.span)


def _terms(rules: Rules, node: e.Expr, sign: int, names: Bindings) -> Iterator[Term]:
    """What a sum is made of, looking into any `let` that is a sum too."""
    if isinstance(node, e.Arithmetic) and node.op in ("+", "-"):
        yield from _terms(rules, node.left, sign, names)
        yield from _terms(rules, node.right, sign if node.op == "+" else -sign, names)
        return
    if isinstance(node, e.Use):
        args = [written_out(rules, arg, names) for arg in node.args]
        inside = dict(zip(node.definition.params, args, strict=True))
        if len(found := list(_terms(rules, node.definition.value, sign, inside))) > 1:
            yield from found
            return
    yield Term(sign, node, written_out(rules, node, names))


def split(rules: Rules, node: e.Expr, sign: int = 1) -> list[Term]:
    found = list(_terms(rules, node, sign, {}))
    whole = Term(sign, node, written_out(rules, node, {}))
    return found if len(found) <= _MOST_TERMS else [whole]


def own_counter(rules: Rules, value: e.Expr) -> e.Variable | None:
    match value:
        case e.Read(variable, (e.Local(var),)) if var is rules.player:
            return variable
    return None


def score_terms(rules: Rules) -> list[Term]:
    if rules.score and score_terms not in rules.score.notes:
        rules.score.notes[score_terms] = split(rules, rules.score)
    return rules.score.notes[score_terms] if rules.score else []


def is_total_of_cards(value: e.Expr | None) -> TypeGuard[e.Summary]:
    return (
        isinstance(value, e.Summary) and value.how == "total" and isinstance(value.var.type, t.Card)
    )


def name_of_sum(rules: Rules, node: e.Node) -> str:
    """What players would call some points: the first thing that is named in working them out."""
    for part in descendants(node):
        match part:
            case e.Use(thing) | e.Read(thing) | e.Goods(thing) | e.ZoneOf(thing):
                return rules.label(thing.name)
            case e.CellsHolding([kind]):
                return rules.label(kind.name)
            case e.Constant(int(face)) | e.Fixed([face]) if t.kind_of(part.type) == "card":
                return rules.label(rules.faces[face].name)
    return "score"


def _is_itemised(rules: Rules, total: e.Summary) -> bool:
    if not isinstance(total.each, e.CardAttribute):
        return False
    scoring = {x.name for x in rules.faces if any(x.attributes.get(total.each.column, ()))}
    return len(scoring) <= _MOST_ITEMISED and not any(x[-1:].isdecimal() for x in scoring)


def _tell_term(f: Frame, term: Term) -> None:
    rules, value = f.plan.rules, term.value

    def tell(points: ops.Operand, *words: Part) -> None:
        parts = [unsaid(f.params[0]), unsaid(f.pin(ops.op("*", points, term.sign))), *words]
        f.emit("score", term.node.span, parts, f.places.everyone)

    if is_total_of_cards(value) and _is_itemised(rules, value):
        total = value

        def tell_card(card: Item) -> None:
            f.name_item(total.var, card)
            points = f.pin(ops.op("*", f.pin(f.scalar(total.each)), card.copies))
            with f.when(points):
                tell(points, named("card", card.value))

        f.each(total.items, tell_card)
    elif isinstance(value, e.Read) and (counter := own_counter(rules, value)):
        index = f.pin(ops.add(places.slot_of(f, counter, value), f.places.first[counter]))
        tell(f.scalar(value), unsaid(index), unsaid(term.sign), rules.label(counter.name))
    else:
        tell(f.scalar(value), name_of_sum(rules, term.node))


def write_score_parts(plan: Plan) -> None:
    f = ExpressionWriter(plan, "score_parts", 1, "score")
    f.bound[plan.rules.player] = (f.params[0],)
    for term in score_terms(plan.rules):
        with f.observing():
            _tell_term(f, term)
    f.give()
    f.publish()
