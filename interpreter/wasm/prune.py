"""Dropping assignments that nothing reads, and turning the smallest branches into selections.

The engine underneath cannot drop a load, which might trap, and never removes a branch.
"""

from __future__ import annotations

from collections import defaultdict

from attrs import evolve

from ..core import fold, walking
from ..core import nodes as core
from ..core.nodes import Assign, Body, Expr, If, Stmt
from . import nodes

_SELECT_SIZE = 10  # A few wasted instructions cost less than a branch that is often mispredicted.


def prune(function: core.Function) -> core.Function:
    sources: defaultdict[int, list[Expr]] = defaultdict(list)
    wanted: list[Expr] = []
    for node in walking.statements(function.body):
        if type(node) is Assign:
            sources[node.target.index].append(node.value)
        else:
            wanted += walking.operands(node)
    useful: set[int] = set()
    while fresh := walking.reads(*wanted) - useful:
        useful |= fresh
        wanted = [value for slot in fresh for value in sources[slot]]
    return evolve(function, body=_sweep(function.body, useful))


def _sweep(body: Body, useful: set[int]) -> Body:
    out: list[Stmt] = []
    for node in body:
        if type(node) is Assign:
            if node.target.index in useful:
                out.append(node)
        elif type(node) is If:
            out += _branch(node.test, _sweep(node.then, useful), _sweep(node.otherwise, useful))
        elif type(node) is core.Block:
            out.append(core.Block(node.label, _sweep(node.body, useful)))
        elif type(node) is core.Loop:
            out.append(core.Loop(node.label, _sweep(node.body, useful)))
        elif type(node) is core.Switch:
            out.append(core.Switch(node.index, tuple(_sweep(case, useful) for case in node.cases)))
        else:
            out.append(node)
    return tuple(out)


def _branch(test: Expr, then: Body, otherwise: Body) -> Body:
    if not then:
        if not otherwise:
            return ()
        test, then, otherwise = fold.negation(test), otherwise, ()
    match then, otherwise:
        case [Assign(target, value)], [] if nodes.is_cheap(value, limit=_SELECT_SIZE):
            return (Assign(target, fold.select(test, value, target)),)
        case [Assign(target, value)], [Assign(same, other)] if same == target:
            return (Assign(target, fold.select(test, value, other)),)
    return (If(test, then, otherwise),)
