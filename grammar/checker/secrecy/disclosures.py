"""What everyone can work out of hidden places, from what the rules are seen to do.

A disclosure goes into every seat's made-up worlds, so a false one would be a leak. Where it is in
doubt whether an onlooker could tell what happened, or to whom, nothing is disclosed.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence, Set

from attrs import evolve, frozen

from ...base.diagnostics import FileError
from ...model import expressions as e
from ...model import statements as st
from ...model import types as t
from ...model.calls import CallGraph
from ...model.rules import DISCLOSED_NAMES, Disclosure
from ...model.simplifying import written_out
from ...model.walking import (
    descendants,
    inner_statements,
    mentioned,
    operands,
    statements,
)
from ..context import Context
from .taint import secrets_in

_LOOPS = st.ForEach | st.RepeatTimes | st.RepeatUntil | st.RepeatRound | st.TakeTurns | st.Poll


@frozen
class _Point:
    """A place in a routine."""

    routine: st.Routine
    is_open: bool  # Everyone knows when play reaches it.
    is_once: bool  # It is reached at most once after a move is announced.
    lets: Mapping[e.Var, e.Expr]  # those that would still come out the same


class Discloser:
    """`tainted` has the names that each statement uses, and that may stand for a secret."""

    def __init__(self, c: Context, graph: CallGraph, tainted: Mapping[e.Node, Set[e.Var]]) -> None:
        self.c, self.graph, self._tainted = c, graph, tainted
        self.found: dict[e.Node, Disclosure] = {}
        forks = [x for own in graph.statements.values() for x in own if self._is_fork(x)]
        self._under_fork = set(statements(x for fork in forks for x in inner_statements(fork)))
        self._secretly_run = self._called_from(self._under_fork)
        leaves = graph.possibility(lambda x: isinstance(x, st.Leave) and x.what != "stop")
        self._cuts = graph.possibility(lambda x: self._is_fork(x) and leaves.during(x))
        self._secret_signs: dict[Hashable, list[tuple[st.Routine, e.Node]]] = defaultdict(list)
        for routine, own in graph.statements.items():
            for node in own:
                is_unsure = routine in self._secretly_run or node in self._under_fork
                if (sign := _sign(node)) and (is_unsure or self._is_hidden(node)):
                    self._secret_signs[sign].append((routine, node))

    def search(self) -> dict[e.Node, Disclosure]:
        called = {self.graph.flow.play}.union(*self.graph.callees.values())
        for routine in self.graph.flow.routines:
            is_once = routine.kind in ("action", "play")
            is_open = routine not in self._secretly_run and not routine.hooks.instead
            is_open = is_open and not self._cuts.during(*routine.hooks.before)
            for _, body in routine.bodies if routine in called else ():
                self._walk(body, _Point(routine, is_open, is_once, {}))
        return self.found

    def _is_hidden(self, node: e.Node) -> bool:
        return bool(self._tainted.get(node)) or any(secrets_in(self.c, x) for x in operands(node))

    def _is_fork(self, node: e.Node) -> bool:
        """Whether something hidden decides if, or how often, the statements in it run."""
        is_control = isinstance(node, st.If | st.AsPlayer | st.Trigger | _LOOPS)
        return node in self._tainted and is_control and self._is_hidden(node)

    def _called_from(self, nodes: Set[e.Node]) -> set[st.Routine]:
        """The routines that these can set off, apart from actions, which are always announced."""
        found: set[st.Routine] = set()
        waiting = [callee for node in nodes for callee in self.graph.set_off_by(node)]
        while waiting:
            if (routine := waiting.pop()) not in found and routine.kind != "action":
                found.add(routine)
                waiting += self.graph.callees[routine]
        return found

    def _walk(self, block: Sequence[e.Node], at: _Point) -> None:
        for node in block:
            is_told = at.is_open and self._discloses(node, at)
            is_fork = self._is_fork(node) and not is_told
            cuts = self._cuts.during(node) or any(
                isinstance(x, st.Leave) and x in self._under_fork for x in statements([node])
            )
            inner = evolve(at, is_open=at.is_open and not is_fork)
            if isinstance(node, st.If):
                self._walk(node.then, inner)
                self._walk(node.otherwise, inner)
            elif isinstance(node, st.Ask):
                self._walk(node.body, _Point(at.routine, True, True, {}))
            elif isinstance(node, _LOOPS):
                looping = _Point(at.routine, inner.is_open and not cuts, False, {})
                self._walk(inner_statements(node), looping)
            elif isinstance(node, st.AsPlayer):
                self._walk(node.body, inner)
            lets = {var: value for var, value in at.lets.items() if _outlasts(value, node)}
            if isinstance(node, st.Let) and (value := self._written_out(node.value, node, at)):
                lets[node.var] = value
            at = evolve(at, is_open=at.is_open and not cuts, lets=lets)

    def _written_out(self, value: e.Expr, node: e.Node, at: _Point) -> e.Expr | None:
        """A value in terms of places and public names only, or None if it cannot be put so."""
        names, tainted = mentioned(value), self._tainted.get(node, frozenset())
        needed = {x for x in names if x in tainted or not _is_one_word(x)}
        if not needed <= at.lets.keys():
            return None
        try:
            return written_out(self.c.parts, value, {var: at.lets[var] for var in needed})
        except FileError:  # It has grown too large.
            return None

    def _discloses(self, node: e.Node, at: _Point) -> bool:
        if not isinstance(node, st.If | st.Assign) or node not in self._tainted:
            return False
        if isinstance(node, st.Assign) and node.target.variable.is_secret:
            return self._is_set_openly(node, at)
        value = self._written_out(node.test if isinstance(node, st.If) else node.value, node, at)
        if (
            value is None
            or not secrets_in(self.c, value)
            or len(mentioned(value)) > DISCLOSED_NAMES
        ):
            return False
        if isinstance(node, st.If):
            is_evident = self._is_branch_evident(node, mentioned(value), at)
        else:
            is_evident = self._is_public(node.target, node) and self._is_unmistakable(node, at)
            is_evident = is_evident and (at.is_once or mentioned(value) <= _named_by(node))
        if is_evident:
            self.found[node] = Disclosure(value, _names_in(value))
        return is_evident

    def _is_public(self, target: e.Read, node: e.Node) -> bool:
        """Whether everyone knows which counter is meant."""
        is_tainted = not self._tainted[node].isdisjoint(mentioned(target))
        return not is_tainted and not any(secrets_in(self.c, owner) for owner in target.owners)

    def _is_set_openly(self, node: st.Assign, at: _Point) -> bool:
        """A secret counter is given a value that anyone can work out."""
        target = self._written_out(node.target, node, at)
        if target is None or self._tainted[node] or secrets_in(self.c, node.value):
            return False
        is_stable = all(_outlasts(self.c.simple(owner), node) for owner in node.target.owners)
        if (
            is_stable
            and self._is_public(node.target, node)
            and len(mentioned(target)) <= DISCLOSED_NAMES
        ):
            self.found[node] = Disclosure(target, _names_in(target))
        return node in self.found

    def _is_branch_evident(self, node: st.If, names: Set[e.Var], at: _Point) -> bool:
        sides = [
            [x for x in _sure_signs(side) if self._is_unmistakable(x, at)]
            for side in (node.then, node.otherwise)
        ]
        if all(sides):
            return True
        # Where one way is silent, it must be plain which pass of a loop has spoken.
        told = [*sides[0], *sides[1]]
        if pair := _two_settings(node):
            told += pair[:1] * self._is_unmistakable(pair[0], at, pair[1])
        return any(at.is_once or names <= _named_by(sign) for sign in told)

    def _is_unmistakable(self, node: e.Node, at: _Point, twin: e.Node | None = None) -> bool:
        """Whether nothing else that depends on a secret could be taken for it."""
        spans = {node.span, twin and twin.span}
        return all(
            other.span in spans or (routine is not at.routine and _is_move(routine, at.routine))
            for routine, other in self._secret_signs[_sign(node)]
        )


def _is_move(*routines: st.Routine) -> bool:
    return all(routine.kind == "action" for routine in routines)


def _is_one_word(var: e.Var) -> bool:
    return not t.is_collection(var.type) or isinstance(var.type, t.WholeZone)


def _names_in(value: e.Expr) -> tuple[e.Var, ...]:
    used = (x.var for x in descendants(value) if isinstance(x, e.Local))
    return tuple(var for var in dict.fromkeys(used) if var in mentioned(value))


def _outlasts(value: e.Expr, node: e.Node) -> bool:
    """Whether a statement surely leaves a value as it was."""
    read = {x.variable for x in descendants(value) if isinstance(x, e.Read | e.Goods)}
    return all(
        isinstance(x, st.Let | st.Say | st.If)
        or (isinstance(x, st.Assign) and x.target.variable not in read)
        for x in statements([node])
    )


def _sign(node: e.Node) -> Hashable:
    """What a statement looks like from outside. Those with equal signs might be confused."""
    match node:
        case st.Say(sentence):
            return "say", *(part for part in sentence.parts if isinstance(part, str))
        case st.Assign(target) if not target.variable.is_secret:
            return target.variable
        case st.Put(kind):
            return kind
    return None


def _sure_signs(block: st.Block) -> Iterator[e.Node]:
    """The statements that everyone is sure to notice, if a block runs."""
    for node in block:
        match node:
            case st.Say():
                yield node
            case st.Put(_, _, cells, False) if not t.is_collection(cells.type):
                yield node
            case st.Assign(target, e.Arithmetic("+" | "-", e.Read(old, _), e.Constant(step))):
                if step and old is target.variable and _sign(node):
                    yield node
        if any(isinstance(x, st.Leave | st.Call | st.Follow) for x in statements([node])):
            return


def _two_settings(node: st.If) -> list[e.Node]:
    """Each branch begins by giving one face-up counter a value of its own."""
    match node.then[:1], node.otherwise[:1]:
        case [st.Assign(one, e.Constant(x)) as first], [st.Assign(other, e.Constant(y)) as second]:
            if x != y and one.variable is other.variable and _sign(first):
                return [first, second]
    return []


def _named_by(node: e.Node) -> set[e.Var]:
    """The names whose values a statement's own narration gives."""
    shown = node.target.owners if isinstance(node, st.Assign) else operands(node)
    return {value.var for value in shown if isinstance(value, e.Local)}
