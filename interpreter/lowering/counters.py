"""Lowering changes to counters, markers and flags."""

from __future__ import annotations

from ...grammar.model.rules import Variable
from ...grammar.model.terms import NUMBER, NUMBER_LIMIT, Op, Term
from ..core.nodes import Expr
from ..core.program import EventKind
from ..kernel import chance
from . import ir, values, wording
from .writer import Part, Writer, named


class _Slot:
    """One counter, marker or flag."""

    def __init__(self, f: Writer, target: Term) -> None:
        self.f = f
        self.variable: Variable = target.data
        self.owner = f.pin(values.scalar(f, target.args[0]))
        self.at = f.pin(values.value_address(f, target, self.owner))
        self.index = ir.add(self.owner, f.plan.first_value[self.variable])
        self.is_secret = self.variable.is_secret
        self.name = named("value", self.index)

    def shown(self, value: Expr) -> Part:
        return named(wording.table_for(self.variable.type, brief=True), value)

    def set_secretly(self, term: Term, value: Expr, verb: str) -> None:
        f, variable = self.f, self.variable
        viewers = [f.plan.audience(variable, owner) for owner in variable.owners]
        audience = f.pin(f.plan.lookup(viewers, self.owner))
        f.store(self.at, value)
        f.store(ir.add(self.at, 1), audience)
        f.tell(
            "detail",
            term.span,
            [self.name, f", {verb} in secret: ", self.shown(value), "."],
            audience,
        )
        others = ir.without(f.plan.everyone, audience)
        f.tell("detail", term.span, [self.name, f": {verb} in secret."], others)


def _check_range(f: Writer, term: Term, slot: _Slot, value: Expr) -> None:
    variable, given = slot.variable, term.args[1]
    if variable.type.kind in ("flag", "combination") or variable.high == NUMBER_LIMIT:
        return
    if variable.domain is None and variable.low <= given.low and given.high <= variable.high:
        return
    fits = ir.within(value, variable.low, variable.high)
    if variable.domain is not None:
        members = [int(item in variable.domain) for item in range(variable.high + 1)]
        fits = ir.select(fits, f.plan.lookup(members, value), 0)
    hint = "That is not among the things that it was declared to be on."
    if variable.type == NUMBER:
        hint = f"It was declared to stay within {variable.low} to {variable.high}."
    elif given.type.optional:
        fits = ir.op("|", fits, ir.op("==", value, -1))
    with f.when(ir.negate(fits)):
        f.fail(
            "out-of-range", term.span, [slot.name, " cannot become ", slot.shown(value), "."], hint
        )


def assign(f: Writer, term: Term) -> None:
    slot, given = _Slot(f, term.args[0]), term.args[1]
    value = f.pin(values.scalar(f, given))
    _check_range(f, term, slot, value)
    is_emptied = given.op is Op.CONST and given.type.optional
    if slot.is_secret and not is_emptied:
        slot.set_secretly(term, value, "set")
        return
    old = f.local(ir.state(slot.at))
    f.store(slot.at, value)
    if slot.is_secret:
        f.store(ir.add(slot.at, 1), f.plan.everyone)
        f.tell("note", term.span, [slot.name, ": none."])
        return
    is_own_counter = slot.variable.type == NUMBER and slot.variable.per != "game"
    kind: EventKind = "detail" if is_own_counter and slot.variable.is_listed else "note"
    with f.when(ir.op("!=", old, value)):
        f.tell(
            kind, term.span, [slot.name, ": ", slot.shown(value), " (was ", slot.shown(old), ")."]
        )


def roll(f: Writer, term: Term) -> None:
    slot = _Slot(f, term.args[0])
    value = f.result_of(chance.roll, slot.index)
    if slot.is_secret:
        slot.set_secretly(term, value, "rolled")
    else:
        f.store(slot.at, value)
        f.tell("detail", term.span, ["By chance, ", slot.name, " is ", slot.shown(value), "."])


def reveal(f: Writer, term: Term, audience: Expr) -> None:
    slot = _Slot(f, term.args[0])
    if slot.is_secret:
        f.store(ir.add(slot.at, 1), ir.op("|", ir.state(slot.at, 1), audience))
    f.tell(
        "detail",
        term.span,
        [slot.name, " is shown to be ", slot.shown(ir.state(slot.at)), "."],
        audience,
    )
    if len(term.args) > 1:
        others = ir.without(f.plan.everyone, audience)
        f.tell(
            "detail",
            term.span,
            [slot.name, " is shown to ", values.gap(f, term.args[1]), "."],
            others,
        )
