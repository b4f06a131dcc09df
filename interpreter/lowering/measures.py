"""What playtests measure besides the result: a designer's measures, and where points come from.

`measure(number, seat)` has two numbers for each of the designer's measures, its `when` and its
value, and then one for each of `Program.score_terms`. A term that is a total over cards gives 0,
and adds to a site for each card instead.
"""

from __future__ import annotations

from ...grammar.base.words import spaced
from ...grammar.model import expressions as e
from ...grammar.model import statements as s
from ..core import layout, ops
from ..core import nodes as core
from ..core.program import Site
from .expressions.dispatch import ExpressionWriter
from .expressions.frame import Frame, Item
from .plan import Plan
from .scores import Term, is_total_of_cards, own_counter, score_terms, split


def count_points(f: Frame, node: s.Assign) -> None:
    """If a counter is part of the score, note what this is about to add to it, term by term."""
    plan, rules, change = f.plan, f.plan.rules, node.value
    counters = ((x.sign, own_counter(rules, x.value)) for x in score_terms(rules))
    if not (sign := sum(sign for sign, each in counters if each is node.target.variable)):
        return
    if isinstance(change, e.Arithmetic) and change.left is node.target:
        terms = split(rules, change.right, sign if change.op == "+" else -sign)
    else:
        terms = [Term(sign, node, change), Term(-sign, node, node.target)]
    was_limited, plan.is_limited = plan.is_limited, False
    with f.when(core.InMode("counting")):
        steps = f.local(ops.state(layout.STEPS))
        for term in terms:
            site = plan.wording.site("points", f"{spaced(f.rule)}: {term.label}", term.node.span)
            f.hit(site, ops.op("*", f.pin(f.scalar(term.value)), term.sign))
        f.store(layout.STEPS, steps)
    plan.is_limited = was_limited


def _count_by_card(f: Frame, total: e.Summary, sign: int) -> None:
    sites = [f.plan.wording.site("points", x.name, x.span) for x in f.plan.rules.faces]

    def count(card: Item) -> None:
        f.name_item(total.var, card)
        points = ops.op("*", f.pin(f.scalar(total.each)), ops.op("*", card.copies, sign))
        f.hit(f.tables.lookup(sites, card.value), points)

    f.each(total.items, count)


def write_measure(plan: Plan) -> tuple[Site, ...]:
    """Returns the terms of the score that it works out."""
    rules, f = plan.rules, ExpressionWriter(plan, "measure", 2, "measure")
    f.bound[rules.player] = (f.params[1],)
    terms = [term for term in score_terms(rules) if not own_counter(rules, term.value)]
    values = [(1, part) for each in rules.measures for part in (each.when, each.value)]
    for number, (sign, value) in enumerate([*values, *((x.sign, x.value) for x in terms)]):
        with f.when(ops.op("==", f.params[0], number)):
            if number >= len(values) and is_total_of_cards(value):
                _count_by_card(f, value, sign)
                sign, value = 0, None
            found = f.pin(f.scalar(value)) if value else core.ONE
            f.store(layout.STEPS, 0)
            f.give(ops.op("*", found, sign))
    f.publish()
    return tuple(Site("points", term.label, term.node.span) for term in terms)
