"""A core function as it is being written."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from ...grammar.base.source import Span
from ...grammar.model.rules import SiteKind
from ...grammar.model.types import NUMBER_LIMIT
from ..core import nodes as core
from ..core import ops
from ..core.layout import STEPS
from ..core.nodes import ONE, Const, Expr, Local
from ..core.ops import Operand
from ..core.program import EventKind, Form, Slot, Template
from .plan import Plan

# The most steps between two decisions. Real games take a few hundred.
STEP_LIMIT = 50_000
# Loops that are sure to be this short, nested loops multiplied, do not count their steps.
UNCOUNTED = 5_000
# What one step adds to the STEPS register. A pass of a long loop that is sure to end adds only 1.
_STEP = 20

WATCHED = ops.op("|", core.InMode("narrating"), core.InMode("counting"))

# Words, or a gap and what fills it: a value, or a function that emits a list.
Part = str | tuple[Slot, Expr | Callable[[], None]]


class Writer:
    def __init__(self, plan: Plan, name: str, params: int, rule: str = "") -> None:
        self.plan = plan
        self.places = plan.places
        self.tables = plan.tables
        self.name = name
        self.rule = rule  # the declaration at work, which a failure names
        self.params = [Local(i) for i in range(params)]
        self.counts_steps = False
        self.excuse: int | None = None  # a block to leave, in place of failing
        self._locals = params
        self._labels = 0
        self._left: set[int] = set()  # the labels that something breaks to
        self._repeats = 1
        self._body: list[core.Stmt] = []

    def finish(self) -> core.Function:
        return core.Function(self.name, len(self.params), self._locals, tuple(self._body))

    def publish(self) -> str:
        self.plan.functions[self.name] = self.finish()
        return self.name

    def add(self, *statements: core.Stmt) -> None:
        self.plan.spend(1)
        self._body += statements

    @contextmanager
    def aside(self) -> Iterator[list[core.Stmt]]:
        """Gather statements without adding them."""
        outer, self._body = self._body, []
        try:
            yield self._body
        finally:
            self._body = outer

    def local(self, value: Operand | None = None) -> Local:
        self._locals += 1
        local = core.local(self._locals - 1)
        if value is not None:
            self.set(local, value)
        return local

    def pin(self, value: Expr) -> Expr:
        """The value as it is now, and cheap to use again. A local is not copied."""
        return value if isinstance(value, Const | Local) else self.local(value)

    def snapshot(self, value: Expr) -> Expr:
        """Like `pin`, but a local is copied too, so that it may be assigned again."""
        return value if isinstance(value, Const) else self.local(value)

    def set(self, local: Local, value: Operand) -> None:
        self.add(core.Assign(local, ops.expr(value)))

    def store(self, address: Operand, value: Operand, array: str = "state") -> None:
        self.add(core.Store(array, ops.expr(address), ops.expr(value)))

    def call(self, function: str | Callable[..., int | None], *args: Operand) -> None:
        self.add(core.Call(None, function, tuple(map(ops.expr, args))))

    def result_of(self, function: str | Callable[..., int | None], *args: Operand) -> Local:
        target = self.local()
        self.add(core.Call(target, function, tuple(map(ops.expr, args))))
        return target

    def give(self, value: Operand = 0) -> None:
        self.add(core.Return(ops.expr(value)))

    def branch(
        self, test: Expr, then: Sequence[core.Stmt], otherwise: Sequence[core.Stmt] = ()
    ) -> None:
        if isinstance(test, Const):
            self.add(*(then if test.value else otherwise))
        elif then or otherwise:
            self.add(core.If(test, tuple(then), tuple(otherwise)))

    @contextmanager
    def when(self, test: Expr) -> Iterator[None]:
        with self.aside() as body:
            yield
        self.branch(test, body)

    def leave(self, label: int, test: Expr = ONE) -> None:
        self._left.add(label)
        self.branch(test, [core.Break(label)])

    def new_label(self) -> int:
        self._labels += 1
        return self._labels

    @contextmanager
    def block(self) -> Iterator[int]:
        label = self.new_label()
        with self.aside() as body:
            yield label
        self.add(*([core.Block(label, tuple(body))] if label in self._left else body))

    @contextmanager
    def loop(self, span: Span, most: int | None) -> Iterator[int]:
        """`most` is how often it can go round, if that is known."""
        label, outer = self.new_label(), self._repeats
        self._repeats = outer * max(1, most or 1)
        with self.aside() as body:
            if most is None or self._repeats > UNCOUNTED:
                self._repeats = 1 if most is None else UNCOUNTED // 100
                self.step(span, 1 if most else _STEP)
            yield label
        self._repeats = outer
        self.add(core.Loop(label, tuple(body)))

    @contextmanager
    def counting(self, span: Span, start: Operand, stop: Expr, most: int) -> Iterator[Expr]:
        """From `start` up to, but not including, `stop`."""
        stop, index = self.pin(stop), self.local(start)
        with self.loop(span, most) as label:
            self.leave(label, ops.op("<=", stop, index))
            yield index
            self.set(index, ops.add(index, 1))

    def step(self, span: Span, cost: int = _STEP) -> None:
        self.counts_steps = True
        self.store(STEPS, ops.add(ops.state(STEPS), cost))
        with self.when(ops.op("<", STEP_LIMIT * _STEP, ops.state(STEPS))):
            self.fail(
                "endless-loop",
                span,
                [f"This has gone on for {STEP_LIMIT:,} steps without coming to a decision."],
                "Check that something inside the loop can bring it to an end.",
            )

    def _emit(self, template: Template, parts: Sequence[Part], audience: Operand) -> None:
        self.add(
            core.Emit(ops.expr(self.plan.wording.template(template))), core.Emit(ops.expr(audience))
        )
        for part in parts:
            if not isinstance(part, str):
                fill = part[1]
                if callable(fill):
                    fill()
                else:
                    self.add(core.Emit(fill))

    def emit(
        self,
        kind: EventKind,
        span: Span,
        parts: Sequence[Part],
        audience: Operand,
        topic: str = "",
        form: Form = "",
    ) -> None:
        template = Template(kind, _shape(parts), self.rule, span, name=topic, form=form)
        self._emit(template, parts, audience)

    def tell(
        self,
        kind: EventKind,
        topic: str,
        span: Span,
        parts: Sequence[Part],
        audience: Operand | None = None,
        form: Form = "",
    ) -> None:
        with self.when(core.InMode("narrating")):
            told = self.places.everyone if audience is None else audience
            self.emit(kind, span, parts, told, topic, form)

    def just(self, seat: Expr) -> Expr:
        """The audience of one seat."""
        return ops.op("|", ops.op("<<", 1, seat), self.places.narrator)

    def all_but(self, audience: Expr) -> Expr:
        return ops.without(self.places.everyone, audience)

    def fail(self, name: str, span: Span, parts: Sequence[Part], hint: str = "") -> None:
        if self.excuse is not None:
            self.leave(self.excuse)
            return
        template = Template("failure", _shape(parts), self.rule, span, hint, name)
        self._emit(template, parts, self.places.narrator)
        self.add(core.Halt())

    def fail_for_overflow(self, span: Span) -> None:
        self.fail("out-of-range", span, [f"This number has gone beyond {NUMBER_LIMIT:,}."])

    def fail_for_none(self, span: Span, message: str) -> None:
        self.fail("nothing-there", span, [message], "Test for that first, with `is none` or `any`.")

    @contextmanager
    def excusing(self, label: int) -> Iterator[None]:
        """Inside this, what would be a failure of the rules leaves the block `label` instead."""
        outer, self.excuse = self.excuse, label
        yield
        self.excuse = outer

    @contextmanager
    def observing(self) -> Iterator[None]:
        """For code that only informs the players. A failure skips the rest; no steps are spent."""
        was_limited, self.plan.is_limited = self.plan.is_limited, False
        steps = self.local(ops.state(STEPS))
        with self.block() as label, self.excusing(label):
            yield
        self.store(STEPS, steps)
        self.plan.is_limited = was_limited

    @contextmanager
    def as_rule(self, rule: str) -> Iterator[None]:
        outer, self.rule = self.rule, rule
        yield
        self.rule = outer

    def mark(self, kind: SiteKind, name: str, span: Span, explanation: str) -> None:
        """A declaration has come into play."""
        with self.when(core.InMode("counting")):
            self.hit(self.plan.wording.site(kind, name, span))
        if explanation:
            # Which rules fire can depend on hidden cards, so only the narrator hears of it.
            self.tell("explain", "", span, [explanation], self.places.narrator)

    def hit(self, site: Operand, times: Operand = 1) -> None:
        self.store(site, ops.add(core.Load("hits", ops.expr(site)), times), "hits")


def _shape(parts: Sequence[Part]) -> tuple[str | Slot, ...]:
    return tuple(part if isinstance(part, str) else part[0] for part in parts)


def named(names: str, value: Operand) -> Part:
    return Slot("name" if names else "number", names), ops.expr(value)


def unsaid(value: Operand) -> Part:
    """A number that a host needs, and that the sentence leaves out."""
    return Slot("skip"), ops.expr(value)


def number(value: Operand) -> Part:
    return named("", value)
