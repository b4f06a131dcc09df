"""Lowering statements and routines."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...grammar.base.words import listed, spaced
from ...grammar.model import rules as checked
from ...grammar.model.terms import Op, Term, Var
from ..core import layout
from ..core import nodes as core
from ..core.nodes import Const, Expr
from ..core.program import ACTION_BITS, DECLINE
from ..kernel import knowledge, turns
from . import boards, cards, counters, flow, ir, positions, sets, values
from .announcements import write_announcer
from .moves import Moves
from .plan import Plan
from .writer import WATCHED, Writer, named, number

# No real game comes near it, and the interpreter gets there in seconds.
DECISION_LIMIT = 20_000
CHECKPOINT = "checkpoint"  # a table of one entry: the address, which is only known at the end

LEVELS = {"turn": 1, "round": 2, "game": 3}  # values of the LEAVING register

_EXPLAINED = {"effect": "Effect `{}`.", "trigger": "Rule `{}` applies.", "action": "Action `{}`."}
_PUBLIC = {Op.ASSIGN, Op.PUT, Op.SLIDE, Op.CLEAR, Op.SAY, Op.ORDER, Op.END, Op.REVEAL}
_SIMPLE = {
    Op.ASSIGN: counters.assign,
    Op.ROLL: counters.roll,
    Op.MOVE: cards.move,
    Op.DEAL: cards.deal,
    Op.SHUFFLE: cards.shuffle,
    Op.GATHER: cards.gather,
    Op.PUT: boards.put,
    Op.SLIDE: boards.slide,
    Op.CLEAR: boards.clear,
}


class RoutineWriter:
    def __init__(self, f: Writer, moves: Mapping[checked.Action, Moves]) -> None:
        self.f = f
        self.plan = f.plan
        self.moves = moves

    def run(self, term: Term) -> None:
        f, args = self.f, term.args
        if term.op in _PUBLIC:
            self._drop_checkpoint()
        match term.op:
            case Op.BLOCK:
                for statement in args:
                    self.run(statement)
            case Op.SCOPE:
                with f.block() as label:
                    f.scopes.append((term.data, label))
                    self.run(args[0])
                    f.scopes.pop()
            case Op.LEAVE:
                self._leave(term.data)
            case Op.MARK:
                self._mark(term)
            case Op.LET:
                self._bind(term.data, values.parts(f, args[0]))
            case Op.CALL:
                self._call(term)
                self.unwind(term.data)
            case Op.INSTEAD:
                self._instead(term)
            case Op.REVEAL if term.data and not term.data.pauses:
                pass
            case Op.REVEAL:
                viewers = sets.bits(f, args[1])[0] if args[1:] else Const(self.plan.everyone)
                audience = f.pin(ir.op("|", viewers, self.plan.narrator))
                (counters.reveal if args[0].op is Op.VALUE else cards.reveal)(f, term, audience)
            case Op.CHOOSE:
                positions.forget(f, term)
                self._choose(term)
            case Op.SAY:
                f.tell("say", term.span, values.sentence(f, args[0]))
            case Op.ORDER:
                self._order(term, f.pin(values.scalar(f, args[0])))
            case Op.END:
                self._end(term)
            case Op.WHEN:
                test = values.scalar(f, args[0])
                f.branch(test, self._aside(args[1]), self._aside(args[2]))
            case Op.REPEAT:
                with f.counting(term.span, 0, f.local(values.scalar(f, args[0])), args[0].high):
                    self.run(args[1])
            case Op.UNTIL | Op.ROUNDS:
                with f.loop(term.span, None) as label:
                    f.leave(label, values.scalar(f, args[0]))
                    if term.op is Op.ROUNDS:
                        self._begin_round(term)
                    self.run(args[1])
            case Op.FOR:
                self._for_each(term)
            case Op.TURNS:
                self._take_turns(term)
            case _:
                _SIMPLE[term.op](f, term)
                positions.forget(f, term)

    def _aside(self, term: Term) -> list[core.Stmt]:
        with self.f.aside() as body:
            self.run(term)
        return body

    def _bind(self, var: Var, parts: Sequence[Expr]) -> None:
        """Copy a value. A card's zone is always a variable, since moving the card changes it."""
        is_placed = values.is_placed(var.type)
        self.f.bound[var] = tuple(
            part
            if isinstance(part, Const) and not (is_placed and index == 1)
            else self.f.local(part)
            for index, part in enumerate(parts)
        )

    def _mark(self, term: Term) -> None:
        kind, name = term.data
        span = term.span
        if kind == "card":
            span = next(face.span for face in self.plan.rules.faces if face.name == name)
            self.f.tell("explain", term.span, [f"The text of `{name}`."], self.plan.narrator)
        self.f.mark(kind, name, span, _EXPLAINED.get(kind, "").format(name))

    def _drop_checkpoint(self) -> None:
        if self.plan.has_private_choice:
            with self.f.when(core.InMode("tracking")):
                self.f.call(knowledge.drop_checkpoint)

    # Calls, and leaving early

    def invoke(self, routine: checked.Routine, args: Sequence[Expr]) -> None:
        name = self.plan.routine_names[routine]
        self.f.call(flow.invoking(name) if routine in self.plan.flat else name, *args)

    def _call(self, term: Term) -> None:
        f = self.f
        parts = (part for arg in term.args for part in values.parts(f, arg))
        args = [part if isinstance(part, Const) else f.local(part) for part in parts]
        positions.forget(f, term)
        if term.data.calls:
            self.f.step(term.span)
        self.invoke(term.data, args)

    def _label(self, kind: str) -> int | None:
        return next((label for name, label in reversed(self.f.scopes) if name == kind), None)

    def _leave(self, kind: str) -> None:
        if (label := self._label(kind)) is not None:
            self.f.leave(label)
            return
        if kind != "stop":
            self.f.store(layout.LEAVING, LEVELS[kind])
        self.f.give()

    def unwind(self, *called: checked.Routine) -> None:
        """After a call, finish leaving whatever it has ended."""
        f = self.f
        if not any(routine.leaves for routine in called):
            return
        with f.when(ir.state(layout.LEAVING)):
            for kind, level in LEVELS.items():
                if (label := self._label(kind)) is not None:
                    with f.when(ir.op("==", ir.state(layout.LEAVING), level)):
                        f.store(layout.LEAVING, 0)
                        f.leave(label)
            f.give()

    def _instead(self, term: Term) -> None:
        f, (test, call, otherwise) = self.f, term.args
        busy = self.plan.busy[term.data]
        applies = f.local(0)
        with f.when(ir.negate(ir.state(busy))):
            f.set(applies, values.scalar(f, test))
        with f.aside() as replaced:
            f.store(busy, 1)
            self._call(call)
            f.store(busy, 0)
            self.unwind(call.data)
        f.branch(applies, replaced, self._aside(otherwise))

    def _end(self, term: Term) -> None:
        f, ending = self.f, self.plan.rules.endings[term.data]
        outer, f.rule = f.rule, ending.name
        f.store(layout.WINNERS, sets.bits(f, term.args[0])[0])
        f.store(layout.ENDING, term.data + 1)
        f.mark("ending", ending.name, ending.span, f"Ending `{ending.name}` applies.")
        if words := values.sentence(f, term.args[1]):
            f.tell("ending", term.span, words)
        f.rule = outer
        self._leave("game")

    # Loops and turns

    def _for_each(self, term: Term) -> None:
        f, (items, body, *start) = self.f, term.args
        rest = (
            (f.local(sets.zone_of(f, items)), ir.NONE) if values.is_placed(term.data.type) else ()
        )

        def visit(item: Expr) -> None:
            self._bind(term.data, (item, *rest))
            self.run(body)

        seats = self.plan.seats
        if start:
            first, chosen = f.local(values.scalar(f, start[0])), f.local(sets.bits(f, items)[0])
            with f.counting(term.span, 0, Const(seats), seats) as offset:
                seat = f.local(ir.op("%", ir.add(first, offset), seats))
                with f.when(ir.bit(chosen, seat)):
                    visit(seat)
        elif items.op is Op.CONST or items.type.kind == "number":
            is_direction = items.type.names == "directions"
            size = sum(1 for _ in body.walk()) if is_direction else sets.UNROLL_SIZE
            sets.each(f, items, visit, size)
        else:
            sets.each_copy(f, items, sets.bits(f, items), visit)

    def _begin_round(self, term: Term) -> None:
        f = self.f
        self._drop_checkpoint()
        f.store(layout.ROUND, ir.add(ir.state(layout.ROUND), 1))
        if self.plan.changes_order:
            f.store(layout.OUT, ir.state(layout.ELIMINATED))
            for register, value in (
                (layout.SKIPPED, 0),
                (layout.NEXT, -1),
                (layout.DIRECTION, 1),
            ):
                f.store(register, value)
        f.tell("round", term.span, ["Round ", number(ir.state(layout.ROUND))])

    def _take_turns(self, term: Term) -> None:
        f, (start, until, body) = self.f, term.args
        changes = self.plan.changes_order
        outer, seat, taken = (
            f.local(ir.state(layout.TURN)),
            f.local(values.scalar(f, start)),
            f.local(0),
        )
        f.bound[term.data] = (seat,)
        with f.loop(term.span, self.plan.seats + 1 if term.how else None) as label:
            f.leave(label, values.scalar(f, until))
            if changes:
                f.set(seat, f.result_of(turns.first_turn, seat))
                f.leave(label, ir.op("<", seat, 0))
            if term.how == "once":
                f.leave(label, ir.bit(taken, seat))
                f.set(taken, ir.op("|", taken, ir.op("<<", 1, seat)))
            f.store(layout.TURN, seat)
            self.run(body)
            f.set(
                seat, f.result_of(turns.next_turn, seat) if changes else values.beside(f, seat, 1)
            )
            if changes:
                f.leave(label, ir.op("<", seat, 0))
        f.store(layout.TURN, outer)

    def _order(self, term: Term, seat: Expr) -> None:
        f, bit, who = self.f, ir.op("<<", 1, seat), named("player", seat)

        def add_to(*registers: int) -> None:
            for register in registers:
                f.store(register, ir.op("|", ir.state(register), bit))

        match term.data:
            case "reverse_order":
                f.store(layout.DIRECTION, ir.op("-", 0, ir.state(layout.DIRECTION)))
                f.tell("detail", term.span, ["The order of play is reversed."])
            case "skip_turn":
                add_to(layout.SKIPPED)
                f.tell("detail", term.span, [who, " will miss a turn."])
            case "play_next":
                f.store(layout.NEXT, seat)
                f.tell("note", term.span, [who, " has the next turn."])
            case "drop_out":
                add_to(layout.OUT)
                f.tell("detail", term.span, [who, " takes no more turns."])
            case "eliminate":
                add_to(layout.OUT, layout.ELIMINATED)
                f.tell("detail", term.span, [who, " is out of the game."])
            case "rejoin":
                for register in (layout.OUT, layout.ELIMINATED):
                    f.store(register, ir.without(ir.state(register), bit))
                f.tell("detail", term.span, [who, " is back in."])

    # Decisions

    def _choose(self, term: Term) -> None:
        f, plan = self.f, self.plan
        choice: checked.Choice = term.data
        index = plan.choices.setdefault(choice, len(plan.choices))
        player = f.pin(values.scalar(f, term.args[0]))
        can_skip = choice.may or choice.if_able
        is_private = can_skip and choice.is_private
        if is_private:
            resume = f.result_of(flow.ANCHOR)
            with f.when(core.InMode("tracking")):
                f.call(knowledge.take_checkpoint, player, resume)
        count = list_choice(f, choice, self.moves, player)
        with f.block() as label:
            with f.when(ir.negate(count)):
                if not can_skip:
                    offered = listed([f"`{action.name}`" for action in choice.actions], "or")
                    f.fail(
                        "no-move",
                        term.span,
                        [
                            named("player", player),
                            f" must choose {offered}, but has no legal move.",
                        ],
                        "Write `if able` to skip the decision then, or offer something more.",
                    )
                f.leave(label)
            if plan.has_private_choice and not is_private:
                asked = ir.state(core.Load(CHECKPOINT, ir.ZERO))
                with f.when(core.InMode("tracking")), f.when(ir.op("!=", asked, ir.add(player, 1))):
                    f.call(knowledge.drop_checkpoint)
            f.store(layout.TO_MOVE, player)
            f.store(layout.CHOICE, index)
            code = f.result_of(flow.PAUSE, count)
            self._count_decision(term)
            if choice.may:
                with f.when(ir.op("==", code, DECLINE)):
                    mover = ir.op("|", ir.op("<<", 1, player), plan.narrator)
                    offered = listed([spaced(action.name) for action in choice.actions], "or")
                    words = [named("player", player), f" declines to {offered}."]
                    f.tell("move", term.span, words, mover if is_private else None)
                    f.leave(label)
            self._drop_checkpoint()
            self._act(choice, player, code)
            self._test_endings(choice, player)

    def _count_decision(self, term: Term) -> None:
        f = self.f
        f.store(layout.DECISIONS, ir.add(ir.state(layout.DECISIONS), 1))
        with f.when(ir.op("<=", DECISION_LIMIT, ir.state(layout.DECISIONS))):
            message = f"The game has gone on for {DECISION_LIMIT:,} decisions without ending."
            f.fail("endless-game", term.span, [message], "Check that an ending can be reached.")

    def _act(self, choice: checked.Choice, player: Expr, code: Expr) -> None:
        f = self.f
        chain: list[core.Stmt] = []
        for action in reversed(choice.actions):
            moves = self.moves[action]
            with f.aside() as body:
                f.bound[action.player] = (player,)
                # A sentence's gaps can fail, and must do so in both engines or in neither.
                can_fail = action.sentence and any(gap.size > 1 for gap in action.sentence.args)
                with f.when(ir.ONE if can_fail else WATCHED):
                    f.call(write_announcer(moves), player, code)
                args = [
                    part for i in range(len(action.params)) for part in moves.unpack(f, code, i)
                ]
                self.invoke(action.routine, [player, *args])
            is_chosen = ir.op("==", ir.op("&", code, (1 << ACTION_BITS) - 1), moves.index)
            chain = [core.If(is_chosen, tuple(body), tuple(chain))] if chain else body
        f.add(*chain)

    def _test_endings(self, choice: checked.Choice, player: Expr) -> None:
        """Endings are tested even if the action has ended its turn or round."""
        f, routines = self.f, [action.routine for action in choice.actions]
        if choice.endings.leaves and any(routine.leaves for routine in routines):
            with f.when(ir.negate(ir.state(layout.ENDING))):
                self.invoke(choice.endings, [player])
        elif choice.endings.leaves:
            self.invoke(choice.endings, [player])
        self.unwind(choice.endings, *routines)


def list_choice(
    f: Writer, choice: checked.Choice, moves: Mapping[checked.Action, Moves], player: Expr
) -> Expr:
    count = f.local(0)
    for action in choice.actions:
        f.set(count, f.result_of(moves[action].lister, player, count))
    if choice.may:
        with f.when(count):
            f.store(count, DECLINE, "moves")
            f.set(count, ir.add(count, 1))
    return count


def write_routine(
    plan: Plan, routine: checked.Routine, moves: Mapping[checked.Action, Moves]
) -> core.Function:
    widths = [values.width(plan, var.type) for var in routine.params]
    f = Writer(plan, plan.routine_names[routine], sum(widths), routine.name)
    params = iter(f.params)
    for var, width in zip(routine.params, widths, strict=True):
        f.bound[var] = tuple(next(params) for _ in range(width))
    RoutineWriter(f, moves).run(routine.body)
    return f.finish()
