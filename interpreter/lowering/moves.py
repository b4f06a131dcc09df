"""Lowering an action: its code, and the list of its legal moves."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ...grammar.base.diagnostics import mistake
from ...grammar.model import rules as checked
from ..core import program
from ..core.nodes import Const, Expr
from ..core.program import ACTION_BITS
from . import filters, ir, offers, readings, sets, values, wording
from .plan import Plan
from .writer import WATCHED, Writer

# Well above any real game. A search keeps a list this long for every level of its tree.
MOVE_LIMIT = 20_000
CODE_BITS = 52  # A code must survive being a number in JavaScript.


def describe(plan: Plan, action: checked.Action) -> program.Action:
    found, shift = [], ACTION_BITS
    for param in action.params:
        type_ = param.var.type
        names, low = wording.table_for(type_), 0
        if type_.kind == "number":
            low, high = param.domain.low, max(param.domain.low, param.domain.high)
        elif type_.kind == "combination":
            names, high = (
                f"move:{type_.names}",
                len(plan.rules.combinations[type_.names].readings) - 1,
            )
        else:
            high = max(0, plan.universe(type_) - 1)
        bits = (high - low).bit_length()
        assert type_.kind not in ("flag", "line", "none", "statement")
        found.append(program.Parameter(param.var.name, type_.kind, names, low, high, shift, bits))
        shift += bits
    if shift > CODE_BITS:
        message = f"`{action.name}` has too many different moves."
        raise mistake("too-large", action.span, message, "Split it into several decisions.")
    return program.Action(action.name, tuple(found))


class Moves:
    """One action's codes, and the name of the function that lists its moves."""

    def __init__(self, plan: Plan, action: checked.Action, index: int, crowded: bool) -> None:
        self.plan, self.action, self.index = plan, action, index
        self.crowded = crowded  # whether the list of moves could overflow
        self.described = describe(plan, action)
        self.lister = self._write_lister()

    def writer(self, job: str, params: int) -> Writer:
        f = Writer(self.plan, f"{job} {self.action.name}#{self.index}", params, self.action.name)
        f.bound[self.action.player] = (f.params[0],)
        return f

    def unpack(self, f: Writer, code: Expr, position: int) -> values.Parts:
        """Bind a parameter to its value in a move's code. The earlier ones are bound already."""
        param, field = self.action.params[position], self.described.parameters[position]
        value = ir.add(ir.op("&", ir.op(">>", code, field.shift), (1 << field.bits) - 1), field.low)
        sets.binder(f, param.var, param.domain)(f.pin(value))
        return f.bound[param.var]

    def _write_lister(self) -> str:
        """(player, moves so far) -> moves now."""
        f = self.writer("list", 2)
        action, total = self.action, f.params[1]
        fired = {rule: f.local(0) for rule in action.rules}
        # Each rule is tested as soon as its parameters are chosen, but never ahead of its turn.
        stages: list[list[checked.Rule]] = [[] for _ in range(len(action.params) + 1)]
        stage = 0
        for rule in action.rules:
            needs = [i + 1 for i, param in enumerate(action.params) if param.var in rule.test.free]
            stage = max([stage, *needs])
            stages[stage].append(rule)

        def note(rule: checked.Rule, refused: Expr) -> None:
            with f.when(WATCHED):
                f.set(fired[rule], ir.op("|", fired[rule], refused))

        def offer(position: int, code: Expr, rules: Sequence[checked.Rule]) -> None:
            if rules:
                f.rule = rules[0].name
                holds = f.pin(values.scalar(f, rules[0].test))
                f.rule = action.name
                note(rules[0], ir.negate(holds))
                if len(rules) == 1 and position == len(action.params):
                    append(code, holds)
                else:
                    with f.when(holds):
                        offer(position, code, rules[1:])
            elif position == len(action.params):
                append(code, ir.ONE)
            else:
                choose_parameter(position, code)

        def append(code: Expr, count: Expr) -> None:
            f.store(total, code, "moves")
            f.set(total, ir.add(total, count))
            check_room(total)

        def check_room(wanted: Expr) -> None:
            if self.crowded:
                with f.when(ir.op("<", MOVE_LIMIT, wanted)):
                    message = f"More than {MOVE_LIMIT:,} moves are on offer at once."
                    hint = "Split this into several decisions."
                    f.fail("too-many-moves", action.span, [message], hint)

        def choose_parameter(position: int, code: Expr) -> None:
            param, field = action.params[position], self.described.parameters[position]
            rules = stages[position + 1]
            bind = sets.binder(f, param.var, param.domain)
            code = f.pin(code)

            is_last = position + 1 == len(action.params)

            def code_with(item: Expr) -> Expr:
                return ir.op("|", ir.op("<<", ir.op("-", item, field.low), field.shift), code)

            def visit(item: Expr) -> None:
                bind(item)
                offer(position + 1, code_with(item), rules)

            last = offers.Offer(f, action.span, total, code_with, check_room)
            if field.kind == "number":
                sets.each(f, param.domain, visit, 10 + sum(rule.test.size for rule in action.rules))
                return
            if field.kind == "combination":
                if is_last:
                    readings.append_allowed(f, param, rules, last, note, visit)
                else:
                    readings.each_held(f, param.var.type, param.domain, visit)
                return
            words = [f.pin(word) for word in sets.bits(f, param.domain)]
            for rule in rules:
                f.rule = rule.name
                passed = filters.narrow(f, words, param.var, param.domain, rule.test)
                passed = [f.pin(word) for word in passed]
                note(rule, ir.union(map(partial(ir.op, "^"), words, passed)))
                words = passed
            f.rule, rules = action.name, []
            if is_last:
                last.append_all(words)
            else:
                sets.each_bit(f, action.span, words, field.high + 1, visit)

        offer(0, Const(self.index), stages[0])
        for rule, flag in fired.items():
            with f.when(WATCHED), f.when(flag):
                f.rule = rule.name
                f.mark("rule", rule.name, rule.span, f"`{rule.name}` rules out some moves.")
        f.give(total)
        return f.publish()
