"""A designer's own measures, which playtests report."""

from __future__ import annotations

from collections.abc import Iterator

from ..loading.loader import Rulebook
from ..model import types as t
from ..model.rules import Measure
from ..syntax import nodes as s
from . import coercion, expressions
from .context import Context, Scope


def check_measures(c: Context, rulebook: Rulebook, scope: Scope) -> Iterator[Measure]:
    """An inherited one that a variant has made nonsense of is left out, with a warning."""
    for node in c.all(s.Measure):
        if c.find(node.name, "measure").node is not node:
            continue
        found = None
        with c.holding_back() as own, c.carrying_on():
            found = _measure(c, node, scope)
        if found is None and rulebook.variants and node.span.source is rulebook.source:
            message = f"The measure `{node.name.text}` does not fit this variant, and is left out."
            c.warn("unused", rulebook.changes[-1].span, message, "`replace` it, or `remove` it.")
            continue
        for diagnostic in own:
            c.report(diagnostic)
        if found:
            yield found


def _measure(c: Context, node: s.Measure, scope: Scope) -> Measure:
    value = expressions.check(c, node.value, scope, "number")
    if value.type != t.FLAG:
        value = coercion.number(c, value)
    when = expressions.condition(c, node.when, scope) if node.when else None
    for part in filter(None, (value, when)):
        c.simple(part)  # This is what finds that it is too large.
    return Measure(node.name.text, node.sentence.text if node.sentence else "", value, when)
