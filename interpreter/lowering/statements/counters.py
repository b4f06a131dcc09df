"""Setting, rolling and revealing counters, markers and flags."""

from __future__ import annotations

from ....grammar.base.words import a, capital
from ....grammar.model import expressions as e
from ....grammar.model import statements as s
from ....grammar.model import types as t
from ...core import ops
from ...core.nodes import Const, Expr, InMode
from ...core.program import EventKind
from ...kernel import chance, evidence, knowledge
from ..expressions import places, sentences
from ..expressions.frame import Frame
from ..measures import count_points
from ..wording import agreeing, table_for
from ..writer import Part, named, number
from . import disclosures


class _Target:
    """One counter, marker or flag."""

    def __init__(self, f: Frame, node: s.Assign | s.Roll | s.RevealValue) -> None:
        self.f, self.span = f, node.span
        self.variable = variable = node.target.variable
        self.slot = f.pin(places.slot_of(f, variable, node.target))
        self.at = f.pin(places.address(f, variable, self.slot))
        self.index = ops.add(self.slot, f.places.first.get(variable, 0))
        self.name = named("value", self.index)
        self.is_owner_secret = (
            variable.is_secret and node.target in f.plan.rules.secrecy.secret_owners
        )
        vague = a(f.plan.rules.label(variable.name))
        # What it is called to those who are not shown it.
        self.public_name = capital(vague) if self.is_owner_secret else self.name

    def shown(self, value: Expr) -> Part:
        return named(table_for(self.variable.type, brief=True), value)

    def spoil_evidence(self) -> None:
        f, variable = self.f, self.variable
        if f.plan.disclosure_numbers:
            with f.when(InMode("tracking")):
                changed: Expr = Const(disclosures.every_instance(f.places, variable))
                if not self.is_owner_secret:
                    changed = disclosures.one_instance(f, variable, self.slot)
                f.call(evidence.spoil, changed)

    def set_secretly(self, value: Expr, verb: str) -> None:
        f, variable = self.f, self.variable
        first, count = f.places.first.get(variable, 0), len(variable.instances)
        audience = f.pin(f.tables.lookup(f.places.value_audience[first : first + count], self.slot))
        self.spoil_evidence()
        f.store(self.at, value)
        f.store(ops.add(self.at, 1), audience)
        if self.is_owner_secret:
            f.call(knowledge.hide_values, first, count)
        words = [self.name, f", {verb} in secret: ", self.shown(value), "."]
        f.tell("detail", "set", self.span, words, audience)
        words = [self.public_name, f": {verb} in secret."]
        f.tell("detail", "set", self.span, words, f.all_but(audience))


def _check_range(f: Frame, node: s.Assign, target: _Target, value: Expr) -> None:
    variable = target.variable
    if t.kind_of(variable.type) in ("flag", "combination"):
        return
    fits = places.is_among(f, node.value, value, variable.allowed)
    hint = "That is not among the things that it was declared to be on."
    if variable.type == t.NUMBER:
        hint = f"It was declared to stay within {variable.allowed[0]} to {variable.allowed[-1]}."
    elif isinstance(node.value.type, t.Optional):
        fits = ops.select(ops.op("==", value, -1), 1, fits)
    with f.when(ops.negate(fits)):
        words = [target.name, " cannot become ", target.shown(value), "."]
        f.fail("out-of-range", node.span, words, hint)


def assign(f: Frame, node: s.Assign) -> None:
    target = _Target(f, node)
    variable, value = target.variable, f.pin(f.scalar(node.value))
    _check_range(f, node, target, value)
    reason = sentences.sentence(f, node.reason) if node.reason else []
    count_points(f, node)
    if variable.is_secret and (target.is_owner_secret or not empties_openly(node)):
        target.set_secretly(value, "set")
        disclosures.note(f, node, value)
        return
    if variable.is_secret:
        target.spoil_evidence()
    else:
        disclosures.note(f, node, value)
    old = f.local(ops.state(target.at))
    f.store(target.at, value)
    if variable.is_secret:
        f.store(ops.add(target.at, 1), f.places.everyone)
        f.tell("note", "emptied", node.span, [target.name, ": none."])
        return
    is_own_counter = variable.type == t.NUMBER and variable.per != "game"
    is_news = node.reason or (is_own_counter and f.plan.rules.is_shown(variable))
    kind: EventKind = "detail" if is_news else "note"
    with f.when(ops.op("!=", old, value)):
        if variable.type == t.NUMBER:
            verb = agreeing(f.plan.rules.label(variable.name), " go", "es")
            words = [target.name, verb, number(value), number(old), *reason]
            f.tell(kind, "changed", node.span, words, form="change")
        else:
            words = [target.name, ": ", target.shown(value), " (was ", target.shown(old), ")."]
            f.tell(kind, "changed", node.span, words)


def empties_openly(node: s.Assign) -> bool:
    """Writing `none` itself empties a marker openly. Anything else may do so in secret."""
    return isinstance(node.value, e.Constant) and node.value.value is None


def roll(f: Frame, node: s.Roll) -> None:
    target = _Target(f, node)
    value = f.result_of(chance.roll, target.index)
    if target.variable.is_secret:
        target.set_secretly(value, "rolled")
    else:
        f.store(target.at, value)
        words = ["By chance, ", target.name, " is ", target.shown(value), "."]
        if target.variable.type == t.NUMBER:
            words = [target.name, " comes up ", target.shown(value), "."]
        kind: EventKind = "detail" if f.plan.rules.is_shown(target.variable) else "note"
        f.tell(kind, "rolled", node.span, words)


def reveal(f: Frame, node: s.RevealValue) -> None:
    viewers = [f.pin(f.bits(node.audience)[0]) if node.audience else Const(f.places.everyone)]
    target, audience = _Target(f, node), f.pin(ops.op("|", viewers[0], f.places.narrator))
    if target.variable.is_secret:
        f.store(ops.add(target.at, 1), ops.op("|", ops.state(target.at, 1), audience))
    words = [target.name, " is shown to be ", target.shown(ops.state(target.at)), "."]
    f.tell("detail", "revealed", node.span, words, audience)
    if node.audience:
        words = [target.public_name, " is shown to ", sentences.set_gap(f, node, "player", viewers)]
        f.tell("detail", "revealed", node.span, [*words, "."], f.all_but(audience))
