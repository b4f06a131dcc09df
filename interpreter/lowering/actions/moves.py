"""An action's codes, and the function that lists its legal moves."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from typing import TypeAlias

from attrs import evolve

from ....grammar.base.diagnostics import mistake
from ....grammar.model import expressions as e
from ....grammar.model import statements as s
from ....grammar.model import types as t
from ....grammar.model.bounds import bounds
from ....grammar.model.simplifying import simplified, size
from ....grammar.model.walking import rules_by_stage
from ...core import nodes as core
from ...core import ops, program
from ...core.nodes import ONE, ZERO, Const, Expr
from ...core.program import ACTION_BITS
from ..expressions import bitsets, filters, iteration, melds, names, picks
from ..expressions.dispatch import ExpressionWriter
from ..expressions.frame import Frame, Item
from ..plan import Plan
from ..wording import table_for
from ..writer import WATCHED
from .offers import Offers
from .questions import question_for

CODE_BITS = 52  # A code must survive being a number in JavaScript.


def _parameter(plan: Plan, param: e.Parameter, shift: int) -> program.Parameter:
    """A parameter's field in a move's code. For a pick, the field holds one picked thing."""
    type_ = t.item_of(param.var.type) if param.amount else param.var.type
    table = f"move:{type_.combination.name}" if isinstance(type_, t.Meld) else table_for(type_)
    if t.is_any_number(type_):
        low, high = bounds(plan.rules, simplified(plan.rules, param.choices))
    else:
        low, high = 0, max(0, plan.tables.universe(type_) - 1)
    kind = "number" if t.is_any_number(type_) else t.kind_of(type_)
    bits = (high - low).bit_length()
    return program.Parameter(param.var.name, kind, table, low, high, shift, bits)


def describe(plan: Plan, action: s.Action, steps: int) -> program.Action:
    found, shift = [], ACTION_BITS
    for param in action.legality.singles:
        found.append(_parameter(plan, param, shift))
        shift += found[-1].bits
    if shift > CODE_BITS:
        message = f"`{action.name}` has too many different moves."
        raise mistake("too-large", action.span, message, "Split it into several decisions.")
    words = plan.rules.label(action.name), question_for(plan.rules, action)
    return program.Action(action.name, tuple(found), steps, *words)


class Moves:
    """One action's codes. If it has a pick, `steps` is as in `program.Action`."""

    def __init__(self, plan: Plan, action: s.Action, index: int, steps: int) -> None:
        self.plan, self.action, self.index, self.steps = plan, action, index, steps
        self.described = describe(plan, action, steps)
        self.params, self.pick = action.legality.singles, action.legality.pick
        self.lister, self.step_lister = self._name("list"), self._name("list steps of")
        self.prover = self._name("prove by")
        # While a choice waits, the names that it captures are kept in the block.
        widths = {var: names.width(plan, var) for var in action.captures}
        firsts = {var: plan.places.allocate(width) for var, width in widths.items()}
        self.captured = {var: range(at, at + widths[var]) for var, at in firsts.items()}
        singles = [
            (at, table_for(x.type)) for x, at in firsts.items() if not t.is_collection(x.type)
        ]
        self.described = evolve(self.described, captured=tuple(singles))

    @property
    def thing(self) -> program.Parameter:
        assert self.pick is not None
        return _parameter(self.plan, self.pick, ACTION_BITS)

    @property
    def done(self) -> int:
        return self.steps + 1

    @property
    def pick_rules(self) -> Sequence[e.Rule]:
        """The rules that can be tested only once the pick, which is the last parameter, is made."""
        return rules_by_stage(self.action.legality)[-1]

    def has_code(self, code: Expr) -> Expr:
        """Whether a move is one of this action's."""
        return ops.op("==", action_of(code), self.index)

    def _name(self, job: str) -> str:
        return f"{job} {self.action.name}#{self.index}"

    def writer(self, job: str) -> Frame:
        """Start a function with two parameters: the player, and one more integer."""
        f = ExpressionWriter(self.plan, self._name(job), 2, self.action.name)
        f.bound[self.action.legality.player] = (f.params[0],)
        for var, places in self.captured.items():
            f.bound[var] = tuple(f.local(ops.state(at)) for at in places)
        return f

    def argument(self, f: Frame, code: Expr, position: int) -> Expr:
        return field_of(f, code, self.described.parameters[position])

    def name_arguments(self, f: Frame, code: Expr) -> None:
        """Bind each parameter, other than a pick, to its value in a move's code."""
        for position, param in enumerate(self.params):
            f.name_item(param.var, Item(self.argument(f, code, position)))


def action_of(code: Expr) -> Expr:
    """The index of a move's action, which is in the lowest bits of its code."""
    return ops.op("&", code, (1 << ACTION_BITS) - 1)


def field_of(f: Frame, code: Expr, field: program.Parameter) -> Expr:
    bits = ops.op("&", ops.op(">>", code, field.shift), (1 << field.bits) - 1)
    return f.pin(ops.add(bits, field.low))


def all_hold(
    f: Frame, rules: Sequence[e.Rule], note: Callable[[e.Rule, Expr], None] | None = None
) -> Expr:
    """Test rules in order until one refuses. `note` is told whether each that is tested does."""
    holds = f.local(1)
    for rule in rules:
        with f.when(holds), f.as_rule(rule.name):
            f.set(holds, f.scalar(rule.test))
            if note is not None:
                note(rule, ops.negate(holds))
    return holds


MovesByAction: TypeAlias = Mapping[s.Action, Moves]


def write_lister(moves: Moves, *, is_crowded: bool) -> None:
    """(player, moves so far) -> moves now. `is_crowded` is whether the list could overflow."""
    _Lister(moves, is_crowded).write()


class _Lister:
    def __init__(self, moves: Moves, is_crowded: bool) -> None:
        self.moves, self.f = moves, moves.writer("list")
        self.legality = moves.action.legality
        self.stages = rules_by_stage(self.legality)
        self.offers = Offers(self.f, moves.action.span, self.f.params[1], is_crowded)
        self.fired = {rule: self.f.local(0) for rule in self.legality.rules}

    def write(self) -> None:
        f = self.f
        self._test(0, Const(self.moves.index), self.stages[0])
        for rule, flag in self.fired.items():
            with f.when(WATCHED), f.when(flag), f.as_rule(rule.name):
                f.mark("rule", rule.name, rule.span, f"`{rule.name}` rules out some moves.")
        f.give(self.offers.total)
        f.publish()

    def _note(self, rule: e.Rule, refused: Expr) -> None:
        with self.f.when(WATCHED):
            self.f.set(self.fired[rule], ops.op("|", self.fired[rule], refused))

    def _test(self, picked: int, code: Expr, rules: Sequence[e.Rule]) -> None:
        """Go on from `picked` parameters, if these rules allow them."""
        f, is_whole = self.f, picked == len(self.legality.params)
        holds: Expr = ONE
        with f.block() as refused:
            for rule in rules:
                f.leave(refused, ops.negate(holds))
                with f.as_rule(rule.name):
                    holds = f.pin(f.scalar(rule.test))
                self._note(rule, ops.negate(holds))
            if is_whole:
                self.offers.append(code, holds)
            else:
                with f.when(holds):
                    self._pick(picked, f.pin(code))

    def _pick(self, position: int, code: Expr) -> None:
        f, param = self.f, self.legality.params[position]
        if param.amount:  # The move is offered if there is any way to finish it.
            test = partial(all_hold, f, self.stages[-1], self._note) if self.stages[-1] else None
            with picks.options(f, param) as offered:
                self.offers.append(code, f.pin(offered.can_finish(test)))
            return
        choices, rules = f.simple(param.choices), self.stages[position + 1]
        field = self.moves.described.parameters[position]
        is_last = position + 1 == len(self.legality.params)

        def code_with(value: Expr) -> Expr:
            return ops.op("|", ops.op("<<", ops.op("-", value, field.low), field.shift), code)

        def visit(item: Item, untested: Sequence[e.Rule] = rules) -> None:
            f.name_item(param.var, item)
            self._test(position + 1, code_with(item.value), untested)

        def go_on_from(first: Expr, word: Expr) -> None:
            if is_last:
                self.offers.append_word(first, word, code_with)
                return
            bitsets.each_bit(
                f, choices.span, [word], 1, lambda x: visit(Item(f.local(ops.add(first, x))), ())
            )

        if isinstance(choices, e.Melds):
            with f.block() as done:
                self._sift_melds(param, choices, rules, go_on_from, done)
                f.each(choices, visit)
        elif bitsets.has_bits(param.var.type):
            words = bitsets.joined(f, f.bits(param.choices))
            for rule in rules:
                with f.as_rule(rule.name):
                    passed = filters.narrow(f, words, param.var, f.simple(rule.test))
                self._note(rule, ops.union(bitsets.difference(words, passed)))
                words = passed
            if is_last:
                self.offers.append_all(words, code_with)
            else:
                most = field.high + 1
                bitsets.each_bit(f, choices.span, words, most, lambda x: visit(Item(x), ()))
        else:
            code_size = 10 + sum(size(f.simple(rule.test)) for rule in self.legality.rules)
            iteration.each_different(f, choices, visit, code_size)

    def _sift_melds(
        self,
        param: e.Parameter,
        choices: e.Melds,
        rules: Sequence[e.Rule],
        go_on_from: Callable[[Expr, Expr], None],
        done: int,
    ) -> None:
        """Test the readings 64 at a time and leave `done`, unless they need testing one by one.

        If this fails at run time, control also falls through to testing them one by one, since
        the part that failed may be one that no reading would have needed.
        """
        f, sieve, doubt = self.f, melds.Sieve(self.f, param.var), self.f.new_label()
        with f.aside() as steps, f.excusing(doubt):
            rows = [row for rule in rules if (row := sieve.row(f.simple(rule.test)))]
        if len(rows) < len(rules):
            return
        with f.aside() as body:
            f.add(*(core.Assign(local, ZERO) for local in sieve.kept), *steps)
            held = melds.held(f, choices)
            with f.counting(choices.span, 0, Const(sieve.words), 1) as word:
                allowed = [f.pin(row(word)) for row in rows]
                any_allowed = reduce(partial(ops.op, "&"), allowed, ops.expr(-1))
                # Only those who count or explain the rules need to know what is held and refused.
                with f.when(ops.select(WATCHED, 1, any_allowed)):
                    left = held(word)
                    for rule, bits in zip(rules, allowed, strict=True):
                        self._note(rule, ops.without(left, bits))
                        left = f.pin(ops.op("&", left, bits))
                    go_on_from(ops.op("*", word, 64), left)
            f.leave(done)
        f.add(core.Block(doubt, tuple(body)))
