"""The rules' own ideas of what matters, as numbers for the expert to learn from.

A *cue* is a `let` or a condition of the game's, about the player and at most one other thing: what
a card lacks to be bought, or whether it would be played to good effect. It changes as play goes on,
and reads only what the player sees.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import suppress

from ...grammar.base.diagnostics import FileError
from ...grammar.model import expressions as e
from ...grammar.model import statements as s
from ...grammar.model import types as t
from ...grammar.model.bounds import bounds
from ...grammar.model.places import Place, Zone
from ...grammar.model.simplifying import local, simplified, size, written_out
from ...grammar.model.walking import descendants, mentioned, operands
from ..core import layout, ops
from ..core.program import Cue
from .expressions.dispatch import ExpressionWriter
from .plan import Plan
from .wording import table_for
from .writer import Writer

_MOST_CUES = 12  # about the player alone, and again about other things
_SIZES = range(5, 400)  # Anything smaller is hardly more than a counter.
_SLOW = e.Groups | e.LongestPath | e.Melds | e.CanPick | e.Region | e.OpenSpots | e.Lines
_CHANGING = e.Read | e.Goods | e.ZoneOf | e.CellsHolding


def write_cues(plan: Plan) -> tuple[Cue, ...]:
    """`cue(number, player, subject)` gives 0 where the rule would fail."""
    dispatch, cues = Writer(plan, "cue", 3), list[Cue]()
    for value, player, subject in _chosen(plan):
        f = ExpressionWriter(plan, f"cue {len(cues)}", 2)
        f.bound |= {var: (x,) for var, x in zip((player, subject), f.params, strict=True) if var}
        with f.block() as failed, f.excusing(failed):
            found = f.pin(f.scalar(value))
            f.store(layout.STEPS, 0)
            f.give(found)
        f.store(layout.STEPS, 0)
        with dispatch.when(ops.op("==", dispatch.params[0], len(cues))):
            dispatch.give(dispatch.result_of(f.publish(), *dispatch.params[1:]))
        cues.append(_described(plan, value, player, subject))
    dispatch.publish()
    return tuple(cues)


def _described(plan: Plan, value: e.Expr, player: e.Var | None, subject: e.Var | None) -> Cue:
    low, high = (0, 1) if value.type == t.FLAG else bounds(plan.rules, value)
    zones = t.found_in(subject.type) if subject and t.kind_of(subject.type) == "card" else ()
    names = table_for(subject.type).replace("cards:", "move:") if subject else ""
    is_private = any(place.is_secret for place, _ in _places(value))
    found_in = frozenset(zone.name for zone in zones)
    return Cue(names, found_in, range(low, high + 1), size(value), bool(player), is_private)


def _chosen(plan: Plan) -> Iterator[tuple[e.Expr, e.Var | None, e.Var | None]]:
    seen: set[Hashable] = set()
    counts = {False: 0, True: 0}
    for written in _candidates(plan):
        try:
            value = simplified(plan.rules, written)
        except FileError:  # It is used only with arguments that make it smaller.
            continue
        if t.is_collection(value.type):
            value = e.Count(value, span=value.span)
        players = [var for var in mentioned(value) if var.name.lower() == "player"]
        others = [var for var in mentioned(value) if var not in players]
        if len(players) > 1 or len(others) > 1 or value.type not in (t.FLAG, t.NUMBER):
            continue
        player, subject = next(iter(players), None), next(iter(others), None)
        key = written.span, subject and table_for(subject.type)
        if (
            key not in seen
            and counts[bool(subject)] < _MOST_CUES
            and _suits(value, player, subject)
        ):
            seen.add(key)
            counts[bool(subject)] += 1
            yield value, player, subject


def _candidates(plan: Plan) -> Iterator[e.Expr]:
    """Each `let` that is used, the outermost first, and then the actions' conditions."""
    rules = plan.rules
    waiting = [value for node in plan.statements for value in operands(node)]
    waiting += [rule.test for action in rules.actions for rule in action.legality.rules]
    met: set[e.Definition] = set()
    for value in waiting:
        for node in descendants(value):
            if isinstance(node, e.Use) and node.definition not in met:
                met.add(node.definition)
                waiting.append(node.definition.value)
                yield node.definition.value
                with suppress(FileError):
                    yield from _with_one_more(plan, node.definition.value)
    for action in rules.actions:
        own = plan.graph.statements.get(action.routine, ())
        yield from (node.test for node in own if isinstance(node, s.If))


def _with_one_more(plan: Plan, value: e.Expr) -> Iterator[e.Expr]:
    """What a total over some cards would come to, if a card that can be chosen joined them."""
    if not isinstance(value, e.Summary) or value.how != "total":
        return
    params = (param for action in plan.rules.actions for param in action.legality.singles)
    zones = frozenset[Zone]().union(*(t.found_in(param.var.type) for param in params))
    if zones and isinstance(value.var.type, t.Card):
        card = local(e.Var("card", t.Card(zones)), value.span)
        more = written_out(plan.rules, value.each, {value.var: card})
        yield e.Arithmetic("+", value, more, span=value.span)


def _places(value: e.Expr) -> Iterator[tuple[Place, tuple[e.Expr, ...]]]:
    for node in descendants(value):
        if isinstance(node, e.ZoneOf):
            yield node.zone, node.owners
        elif isinstance(node, e.Read | e.Goods):
            yield node.variable, node.owners


def _suits(value: e.Expr, player: e.Var | None, subject: e.Var | None) -> bool:
    if subject and (t.is_collection(subject.type) or t.kind_of(subject.type) in ("number", "flag")):
        return False
    if size(value) not in _SIZES or (player and player.type != t.PLAYER):
        return False
    parts = list(descendants(value))
    if any(isinstance(x, _SLOW) for x in parts) or not any(isinstance(x, _CHANGING) for x in parts):
        return False
    return all(
        place.visibility in ("seen by owner", "seen by team")
        and any(isinstance(x, e.Local) and x.var is player for x in owners[:1])
        for place, owners in _places(value)
        if place.is_secret
    )
