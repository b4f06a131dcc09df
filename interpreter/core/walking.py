"""Walking the core: what a piece of it holds, reads and writes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import assert_never

from . import nodes as core
from .nodes import Body, Expr, Stmt


def bodies(node: Stmt) -> tuple[Body, ...]:
    if isinstance(node, core.If):
        return node.then, node.otherwise
    if isinstance(node, core.Block | core.Loop):
        return (node.body,)
    return node.cases if isinstance(node, core.Switch) else ()


def operands(node: Stmt) -> tuple[Expr, ...]:
    match node:
        case core.Assign() | core.Return() | core.Emit():
            return (node.value,)
        case core.If():
            return (node.test,)
        case core.Store():
            return node.index, node.value
        case core.Call():
            return node.args
        case core.Switch():
            return (node.index,)
        case core.Block() | core.Loop() | core.Break() | core.Halt():
            return ()
        case _:
            assert_never(node)


def statements(body: Body) -> Iterator[Stmt]:
    """Every statement, however deeply nested, in no particular order."""
    waiting = list(body)
    while waiting:
        node = waiting.pop()
        yield node
        for inner in bodies(node):
            waiting += inner


def terms(*roots: Expr) -> list[Expr]:
    """Every node of some expressions."""
    found = list(roots)
    for node in found:
        if type(node) is core.Binary:
            found += (node.left, node.right)
        elif type(node) is core.Load:
            found.append(node.index)
        elif type(node) is core.Unary:
            found.append(node.operand)
        elif type(node) is core.Select:
            found += (node.test, node.then, node.otherwise)
    return found


def reads(*roots: Expr) -> set[int]:
    return {node.index for node in terms(*roots) if type(node) is core.Local}


def writes(body: Body) -> set[int]:
    return {
        node.target.index
        for node in statements(body)
        if (type(node) is core.Assign or type(node) is core.Call) and node.target is not None
    }


def mentions(body: Body) -> Counter[int]:
    """How often each variable is read or written."""
    nodes = list(statements(body))
    found = terms(*[operand for node in nodes for operand in operands(node)])
    found += [n.target for n in nodes if isinstance(n, core.Assign | core.Call) and n.target]
    return Counter(node.index for node in found if type(node) is core.Local)


def size(body: Body) -> int:
    """A rough count of the instructions."""
    nodes = list(statements(body))
    return len(nodes) + len(terms(*[operand for node in nodes for operand in operands(node)]))
