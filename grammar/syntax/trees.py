"""Walking syntax trees."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import astuple

from .nodes import Node


def nodes_in(root: object) -> Iterator[Node]:
    """A node, or a tuple of them, and everything inside."""
    pending = [root]
    while pending:
        if isinstance(part := pending.pop(), Node):
            yield part
            pending += astuple(part, recurse=False)
        elif isinstance(part, tuple):
            pending += part
