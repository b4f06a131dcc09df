"""The parts of any node. They are read off its fields, so a new kind of node cannot be missed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import attrs

from . import expressions as e
from . import statements as s

N = TypeVar("N", bound=e.Node)

_NODE_WORDS = (
    "Expr",
    "Read",
    "Goods",
    "CardAttribute",
    "Sentence",
    "Block",
    "Call",
    "Choose",
    "Move",
    "Ranking",
)
_SLOTS: dict[type[e.Node], tuple[str, ...]] = {}


def _slots(kind: type[e.Node]) -> tuple[str, ...]:
    """The fields that are declared to hold nodes."""
    if kind not in _SLOTS:
        fields = attrs.fields(kind)
        _SLOTS[kind] = tuple(x.name for x in fields if any(w in str(x.type) for w in _NODE_WORDS))
    return _SLOTS[kind]


def children(node: e.Node) -> list[e.Node]:
    """What is written directly inside a node: not the routines or definitions that it names."""
    found: list[e.Node] = []
    for name in _slots(type(node)):
        part = getattr(node, name)
        if isinstance(part, e.Node):
            found.append(part)
        elif isinstance(part, tuple):
            found += [item for item in part if isinstance(item, e.Node)]
    return found


def operands(node: e.Node) -> list[e.Expr]:
    """The expressions that a node works out itself, and not those of statements inside it."""
    found: list[Any] = []
    for child in children(node):
        if isinstance(child, e.Value):
            found.append(child)
        elif isinstance(child, e.Sentence | s.Ranking):
            found += operands(child)
    return found


def inner_statements(node: e.Node) -> list[e.Node]:
    """The statements directly inside a statement, or the call that a trigger makes."""
    return [child for child in children(node) if isinstance(child, s.Statement)]


def descendants(*roots: e.Node) -> Iterator[e.Node]:
    """Some nodes and everything inside them, in the order in which they were written."""
    waiting = list(reversed(roots))
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(children(node))


def statements(roots: Iterable[e.Node]) -> Iterator[e.Node]:
    """The same, without going into expressions."""
    waiting = list(roots)[::-1]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(inner_statements(node))


def contents(routine: s.Routine) -> list[e.Node]:
    """A routine's hooks and outermost statements, in the order in which they can run."""
    hooks = routine.hooks
    own = [statement for _, body in routine.bodies for statement in body]
    return [*hooks.instead, *hooks.before, *own, *hooks.after]


def rebuilt(node: N, change: Callable[[e.Expr], e.Expr]) -> N:
    """An expression with `change` made to each of its operands."""
    changes: dict[str, Any] = {}
    for name in _slots(type(node)):
        part = getattr(node, name)
        new = tuple(map(change, part)) if isinstance(part, tuple) else part and change(part)
        if new != part:
            changes[name] = new
    return attrs.evolve(node, **changes) if changes else node


def mentioned(node: e.Node) -> frozenset[e.Var]:
    """The names that are used in a node, but for those that an expression gives to its items."""
    if mentioned not in node.notes:
        names = {node.var} if isinstance(node, e.Local) else set()
        for child in children(node):
            names |= mentioned(child)
        if isinstance(node, e.Binding | s.RevealWhether):
            names.discard(node.var)
        node.notes[mentioned] = frozenset(names)
    found: frozenset[e.Var] = node.notes[mentioned]
    return found


def used_parameters(routine: s.Routine) -> frozenset[e.Var]:
    return frozenset(routine.params) & frozenset[e.Var]().union(*map(mentioned, contents(routine)))


def rules_by_stage(legality: e.Legality) -> list[list[e.Rule]]:
    """The rules to test before any parameter is picked, and then after each.

    A rule is tested as soon as all that it mentions has been picked, but never out of its turn.
    """
    stages: list[list[e.Rule]] = [[] for _ in range(len(legality.params) + 1)]
    stage = 0
    for rule in legality.rules:
        names = mentioned(rule.test)
        stage = max([stage, *(i for i, p in enumerate(legality.params, 1) if p.var in names)])
        stages[stage].append(rule)
    return stages
