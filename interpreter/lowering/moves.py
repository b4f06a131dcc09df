"""Lowering an action: its code, the list of its legal moves, its announcement, and its refusals."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from ...grammar import checked
from ...grammar.diagnostics import listed, mistake
from ...grammar.source import Span
from ...grammar.terms import Op, Term, Type, Var
from .. import core, program
from ..core import Const, Expr
from ..kernel import cards as card_kernel
from ..kernel import machine
from ..program import ACTION_BITS, DECLINE
from . import cards, filters, ir, sets, values, wording
from .plan import Plan
from .writer import Part, Writer, named, number

# Well above any real game. A search keeps a list this long for every level of its tree.
MOVE_LIMIT = 20_000
CODE_BITS = 52  # A code must survive being a number in JavaScript.

# How far a refused move got, so that the nearest miss among several readings can be reported.
WRONG_MOMENT, NOT_A_CHOICE, NO_COMBINATION, BROKE_RULE = 1, 2, 60, 61

_WATCHED = ir.op("|", core.InMode("narrating"), core.InMode("counting"))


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
    """The functions of one action."""

    def __init__(self, plan: Plan, action: checked.Action, index: int, crowded: bool) -> None:
        self.plan, self.action, self.index = plan, action, index
        self.crowded = crowded  # whether the list of moves could overflow
        self.described = describe(plan, action)
        self.lister = self._write_lister()
        self.announcer = self._write_announcer()
        self.refuser = self._write_refuser()

    def _writer(self, job: str, params: int) -> Writer:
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
        f = self._writer("list", 2)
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
            with f.when(_WATCHED):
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
            if self.crowded:
                with f.when(ir.op("<", MOVE_LIMIT, total)):
                    message = f"More than {MOVE_LIMIT:,} moves are on offer at once."
                    f.fail(
                        "too-many-moves",
                        action.span,
                        [message],
                        "Split this into several decisions.",
                    )

        def choose_parameter(position: int, code: Expr) -> None:
            param, field = action.params[position], self.described.parameters[position]
            rules = stages[position + 1]
            bind = sets.binder(f, param.var, param.domain)
            code = f.pin(code)

            def visit(item: Expr) -> None:
                bind(item)
                packed = ir.op("<<", ir.op("-", item, field.low), field.shift)
                offer(position + 1, ir.op("|", packed, code), rules)

            if field.kind == "combination":
                _each_held(f, param, visit)
            elif field.kind == "number":
                sets.each(f, param.domain, visit, 10 + sum(rule.test.size for rule in action.rules))
            else:
                words = [f.pin(word) for word in sets.bits(f, param.domain)]
                for rule in rules:
                    f.rule = rule.name
                    passed = list(
                        map(f.pin, filters.narrow(f, words, param.var, param.domain, rule.test))
                    )
                    note(
                        rule, ir.union(ir.op("^", a, b) for a, b in zip(words, passed, strict=True))
                    )
                    words = passed
                f.rule, rules = action.name, []
                sets.each_bit(f, action.span, words, field.high + 1, visit)

        offer(0, Const(self.index), stages[0])
        for rule, flag in fired.items():
            with f.when(_WATCHED), f.when(flag):
                f.rule = rule.name
                mark(f, "rule", rule.name, rule.span, f"`{rule.name}` rules out some moves.")
        f.give(total)
        return f.publish()

    def _write_announcer(self) -> str:
        """(player, code): tell the table, and count the cards used."""
        f = self._writer("announce", 2)
        plan, action = self.plan, self.action
        player, code = f.params
        chosen = [self.unpack(f, code, i)[0] for i in range(len(action.params))]
        with f.when(core.InMode("counting")):
            for param, value in zip(action.params, chosen, strict=True):
                if param.var.type.kind == "card":
                    f.hit(plan.lookup(plan.face_sites, value))
                elif param.var.type.kind == "combination":
                    like = Term(Op.VAR, param.var.type, action.span)
                    cards.each_in_combination(
                        f, like, value, lambda c: f.hit(plan.lookup(plan.face_sites, c))
                    )
        hidden = {param.var for param in action.params if param.is_hidden}
        gaps: list[Var | None]
        if action.sentence is not None:
            words = values.sentence(f, action.sentence)
            terms = iter(action.sentence.args)
            gaps = [None if isinstance(part, str) else next(terms).data for part in words]
            gaps = [gap if isinstance(gap, Var) else None for gap in gaps]
        else:
            words, gaps = (
                [named("player", player), f": {wording.spaced(action.name)}"],
                [None, None],
            )
            for index, (param, value) in enumerate(zip(action.params, chosen, strict=True)):
                words += [", " if index else " ", named(wording.table_for(param.var.type), value)]
                gaps += [None, param.var]
            words.append(".")
            gaps.append(None)
        mover = ir.op("|", ir.op("<<", 1, player), plan.narrator)
        if hidden.intersection(gaps):
            vague = [
                _vague(gap.type) if gap and gap in hidden else w
                for w, gap in zip(words, gaps, strict=True)
            ]
            f.tell("move", action.span, words, mover)
            f.tell("move", action.span, vague, ir.without(plan.everyone, mover))
        else:
            f.tell("move", action.span, words)
        return f.publish()

    def _write_refuser(self) -> str:
        """(player, code) -> how far the move got, or 0 if it is legal."""
        f = self._writer("refuse", 2)
        action = self.action
        player, code = f.params

        def refuse(stage: int, words: Sequence[Part], rule: checked.Rule | None = None) -> None:
            f.rule = rule.name if rule else ""
            f.emit("refusal", rule.span if rule else action.span, words, self.plan.everyone)
            f.rule = action.name
            f.give(stage)

        for index, (param, field) in enumerate(
            zip(action.params, self.described.parameters, strict=True)
        ):
            value, *rest = self.unpack(f, code, index)
            stage = NOT_A_CHOICE + index
            with f.when(ir.op("<", field.high, value)):
                refuse(stage, [f"That is not a move of `{action.name}`."])
            if field.kind == "combination":
                face = f.result_of(card_kernel.face_lacking, rest[0])
                with f.when(ir.op("<=", 0, face)):
                    _refuse_lacking(f, param.domain, player, face, partial(refuse, stage))
                with f.when(ir.negate(value)):
                    refuse(NO_COMBINATION, [_no_combination(self.plan, param.var.type)])
                continue
            if param.domain.type.zone is not None:
                at = sets.address(f, param.domain, rest[0])
                with f.when(ir.negate(ir.state(at, value, self.plan.counts_offset))):
                    _refuse_lacking(f, param.domain, player, value, partial(refuse, stage))
            with f.when(ir.negate(sets.contains(f, param.domain, value, param.var.type))):
                what = named(field.names, value)
                choices = values.gap(f, param.domain)
                refuse(stage, ["You cannot pick ", what, " here. The choices are: ", choices, "."])
        for index, rule in enumerate(action.rules):
            f.rule = rule.name
            with f.when(ir.negate(values.scalar(f, rule.test))):
                refuse(BROKE_RULE + index, values.sentence(f, rule.sentence), rule)
        return f.publish()


def _vague(type_: Type) -> str:
    return {"card": "a card", "combination": "some cards"}.get(type_.kind, "something secret")


def _no_combination(plan: Plan, type_: Type) -> str:
    ranks = [wording.spaced(rank.name.text) for rank in plan.rules.combinations[type_.names].ranks]
    return f"Those cards make no {wording.spaced(type_.names)}: that is a {listed(ranks, 'or')}."


def _refuse_lacking(
    f: Writer, domain: Term, player: Expr, face: Expr, refuse: Callable[[Sequence[Part]], None]
) -> None:
    assert domain.type.zone is not None
    zone = f.pin(sets.zone_of(f, domain))
    held = f.pin(ir.state(sets.address(f, domain, zone), face, f.plan.counts_offset))
    is_own = ir.op("==", zone, ir.add(player, f.plan.first_zone[domain.type.zone]))
    card = named("card", face)
    holders: list[tuple[Expr, list[Part]]] = [
        (is_own if domain.type.zone.per == "player" else ir.ZERO, ["You hold "]),
        (ir.ONE, [named("zone", zone), " holds "]),
    ]
    amounts: list[tuple[Expr, list[Part]]] = [
        (ir.op("==", held, 0), ["no ", card, "."]),
        (ir.op("==", held, 1), ["only one ", card, "."]),
        (ir.ONE, ["only ", number(held), " of ", card, "."]),
    ]
    for is_holder, holder in holders:
        for is_amount, amount in amounts:
            with f.when(ir.op("&", is_holder, is_amount)):
                refuse([*holder, *amount])


def _each_held(f: Writer, param: checked.Parameter, visit: sets.Visit) -> None:
    """Visit each reading that a zone has the cards for.

    For every face and number of copies there is a bit for each reading that needs no more.
    """
    plan = f.plan
    readings = plan.rules.combinations[param.var.type.names].readings
    words = ir.words_for(len(readings))
    at = f.pin(sets.address(f, param.domain, sets.zone_of(f, param.domain)))
    needing: dict[int, dict[int, list[int]]] = {}
    for index, reading in enumerate(readings):
        for face in set(reading.faces):
            needing.setdefault(face, {}).setdefault(reading.faces.count(face), []).append(index)
    rows: list[tuple[str, Expr]] = []
    for face, by_count in sorted(needing.items()):
        table = [
            ~word
            for held in range(plan.rules.faces[face].copies + 1)
            for word in ir.mask(
                (i for n, found in by_count.items() if n > held for i in found), words
            )
        ]
        held_now = ir.state(at, face + plan.counts_offset)
        rows.append((plan.table(tuple(table)), f.local(ir.op("*", held_now, words))))
    real = ir.mask(range(1, len(readings)), words)
    with f.counting(param.domain.span, 0, Const(words), 1) as word:
        held_here = f.local(plan.lookup(real, word))
        for name, row in rows:
            f.set(held_here, ir.op("&", held_here, core.Load(name, ir.add(row, word))))
        sets.each_bit(
            f,
            param.domain.span,
            [held_here],
            1,
            lambda bit: visit(f.local(ir.add(ir.op("*", word, 64), bit))),
        )


def mark(f: Writer, kind: str, name: str, span: Span, explanation: str) -> None:
    with f.when(core.InMode("counting")):
        f.hit(f.plan.site(kind, name, span))
    if explanation:
        # Which rules fire can depend on hidden cards, so only the narrator hears of it.
        f.tell("explain", span, [explanation], f.plan.narrator)


def write_why_not(plan: Plan, moves: Sequence[Moves]) -> None:
    f = Writer(plan, "why_not", 1)
    code, span = f.params[0], plan.rules.play.span
    with f.when(ir.state(machine.ENDING)):
        f.emit("refusal", span, ["The game is over."], plan.everyone)
        f.give(WRONG_MOMENT)
    index = f.local(ir.op("&", code, (1 << ACTION_BITS) - 1))
    by_action = {each.action: each for each in moves}
    for choice, number_ in plan.choices.items():
        with f.when(ir.op("==", ir.state(machine.CHOICE), number_)):
            if choice.may:
                with f.when(ir.op("==", code, DECLINE)):
                    f.give(0)
            for action in choice.actions:
                with f.when(ir.op("==", index, by_action[action].index)):
                    stage = f.result_of(by_action[action].refuser, ir.state(machine.TO_MOVE), code)
                    f.store(machine.STEPS, 0)
                    f.give(stage)
            offered = [action.name for action in choice.actions] + ["decline"] * choice.may
            f.emit(
                "refusal",
                span,
                [f"You cannot do that now. You can {listed(offered, 'or')}."],
                plan.everyone,
            )
    f.give(WRONG_MOMENT)
    f.publish()
