"""The one place that knows which module lowers which statement, and a function for each routine."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import assert_never

from ....grammar.base.source import Span
from ....grammar.model import statements as s
from ...core import nodes as core
from ...core.program import FOLLOWED
from ..actions.moves import MovesByAction
from ..expressions import lists, names, sentences
from ..plan import Plan
from . import (
    arguments,
    cards,
    clues,
    counters,
    decisions,
    disclosures,
    effects,
    goods,
    loops,
    moving,
    pieces,
    polls,
    tiles,
    turns,
)
from .scopes import RoutineFrame

_EXPLAINED = {"effect": "Effect `{}`.", "trigger": "Rule `{}` applies.", "action": "Action `{}`."}
# Everyone knows when one of these runs. The kernel sees to those that move cards or roll.
_PUBLIC = (
    s.Assign
    | s.RevealValue
    | s.RevealCards
    | s.Clue
    | s.GoodsStatement
    | s.PieceStatement
    | s.Say
    | s.ChangeOrder
)


class RoutineWriter(RoutineFrame):
    def run(self, block: s.Block) -> None:
        with lists.keeping(self):
            for node in block:
                self.mark("line", "", node.span, "")
                if isinstance(node, _PUBLIC):
                    self.drop_checkpoint()
                _statement(self, node)


def _statement(f: RoutineFrame, node: s.Statement) -> None:
    match node:
        case s.Move():
            moving.move(f, node)
        case s.Deal():
            moving.deal(f, node)
        case s.Shuffle():
            cards.shuffle(f, node)
        case s.Gather():
            cards.gather(f, node)
        case s.RevealCards():
            cards.reveal(f, node)
        case s.RevealWhether():
            clues.reveal_whether(f, node)
        case s.RevealAttribute():
            clues.reveal_attribute(f, node)
        case s.Assign():
            counters.assign(f, node)
        case s.Roll():
            counters.roll(f, node)
        case s.RevealValue():
            counters.reveal(f, node)
        case s.MoveGoods():
            goods.move(f, node)
        case s.RollDice():
            goods.roll(f, node)
        case s.Put():
            pieces.put(f, node)
        case s.PutTile():
            tiles.put(f, node)
        case s.Slide():
            pieces.slide(f, node)
        case s.Clear():
            pieces.clear(f, node)
        case s.Choose():
            decisions.choose(f, node)
        case s.Poll():
            polls.poll(f, node)
        case s.TakeTurns():
            turns.take_turns(f, node)
        case s.RepeatRound():
            turns.repeat_round(f, node)
        case s.ChangeOrder():
            turns.change_order(f, node)
        case s.Let(var, value):
            names.bind(f, var, names.parts_for(f, var, value), node.span)
        case s.AsPlayer(var, value, body):
            names.bind(f, var, names.parts_for(f, var, value), node.span)
            f.run(body)
        case s.If(test, then, otherwise):
            holds = f.scalar(test)
            if node in f.plan.disclosure_numbers:
                disclosures.note(f, node, holds := f.pin(holds))
            f.branch(holds, _aside(f, then), _aside(f, otherwise))
        case s.RepeatTimes():
            loops.repeat_times(f, node)
        case s.RepeatUntil():
            loops.repeat_until(f, node)
        case s.ForEach():
            loops.for_each(f, node)
        case s.Call():
            effects.call(f, node)
        case s.Follow():
            effects.follow(f, node)
        case s.Say(sentence):
            f.tell("say", "said", node.span, sentences.sentence(f, sentence))
        case s.Leave(what):
            f.exit(what)
        case _:
            assert_never(node)


def _aside(f: RoutineFrame, block: s.Block) -> list[core.Stmt]:
    with f.aside() as body:
        f.run(block)
    return body


class Functions:
    """Writes the functions of a game's routines. Those for `flow` to cut up are in `flat`."""

    def __init__(self, plan: Plan, moves: MovesByAction) -> None:
        self.plan, self.moves = plan, moves
        self.flat: list[tuple[core.Function, Span]] = []
        self._actions = {action.routine: each for action, each in moves.items()}

    @contextmanager
    def _writing(self, routine: s.Routine, params: int, part: str = "") -> Iterator[RoutineFrame]:
        f = RoutineWriter(self.plan, self.plan.function_names[routine] + part, params, routine.name)
        f.moves, f.bound[routine.params[0]] = self.moves, (f.params[0],)
        with f.scope(None):
            yield f
        self.plan.make_room_to_keep(routine, f.kept_words)
        span = next((x.span for x in routine.hooks.all if routine.kind == "moment"), routine.span)
        self._finish(f, span, is_flat=routine in self.plan.flat)

    def _finish(self, f: RoutineFrame, span: Span, *, is_flat: bool) -> None:
        if is_flat:
            self.flat.append((f.finish(), span))
        else:
            f.publish()

    def write(self, routine: s.Routine) -> None:
        if routine.kind == "moment":
            for part, hooks in ((" before", routine.hooks.before), ("", routine.hooks.after)):
                if hooks:
                    with self._writing(routine, 1, part) as f:
                        effects.try_hooks(f, hooks)
        elif routine.kind == "action":
            with self._writing(routine, 2) as f:
                pauses = routine in self.plan.graph.pauses
                arguments.begin(f, self._actions[routine], *f.params, pauses=pauses)
                _with_triggers(f, routine)
        else:
            widths = {var: names.width(self.plan, var) for var in effects.passed(routine)}
            with self._writing(routine, sum(widths.values())) as f:
                params = iter(f.params)
                for var, width in widths.items():
                    names.bind(f, var, [next(params) for _ in range(width)], routine.span)
                _with_triggers(f, routine)

    def write_follower(self) -> None:
        """(player, card): run its text, if it has one."""
        plan, texts = self.plan, effects.texts_of(self.plan)
        f = RoutineWriter(plan, effects.FOLLOW, 5 if plan.tracking.follows_located else 2)
        player, *card = f.params
        cases: list[core.Body] = [()]
        for text in texts:
            parts = card[: sum(names.width(plan, var) for var in effects.passed(text)[1:])]
            with f.aside() as case:
                effects.invoke(f, text, [player, *parts])
            cases.append(tuple(case))
        numbers = {text: number for number, text in enumerate(texts, 1)}
        by_face = {face: numbers[text] for face, text in plan.rules.flow.texts.items()}
        table = [by_face.get(face, 0) for face in range(plan.places.faces)]
        f.add(core.Switch(f.tables.lookup(table, card[0]), tuple(cases)))
        self._finish(f, plan.rules.flow.play.span, is_flat=not plan.flat.isdisjoint(texts))


def _with_triggers(f: RoutineFrame, routine: s.Routine) -> None:
    def usual() -> None:
        effects.try_hooks(f, routine.hooks.before)
        if routine.kind == "card":
            with f.when(core.InMode("counting")):
                wording, name = f.plan.wording, routine.name
                f.hit(wording.site("use", name, wording.card_spans[name], FOLLOWED))
        for span, body in routine.bodies:
            _mark(f, routine, span)
            with f.scope("stop"):
                f.run(body)
        effects.try_hooks(f, routine.hooks.after)

    effects.unless_replaced(f, routine, usual)


def _mark(f: RoutineFrame, routine: s.Routine, span: Span) -> None:
    kind, name = routine.kind, routine.name
    if kind == "card":
        f.tell("explain", "", span, [f"The text of `{name}`."], f.places.narrator)
        f.mark(kind, name, f.plan.wording.card_spans[name], "")
    elif kind in ("effect", "trigger", "action"):
        f.mark(kind, name, span, _EXPLAINED[kind].format(name))
