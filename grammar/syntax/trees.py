"""Building large syntax trees, and walking them."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from attrs import astuple

from .nodes import Node

# The limits on nesting keep every pass, and the interpreter, within this many frames.
STACK_NEEDED = 6000


@contextmanager
def building_trees() -> Iterator[None]:
    """Nothing built is garbage yet, and looking for some made large games load a third slower."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), STACK_NEEDED))
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


def nodes_in(root: object) -> Iterator[Node]:
    """A node, or a tuple of them, and everything inside."""
    pending = [root]
    while pending:
        if isinstance(part := pending.pop(), Node):
            yield part
            pending += astuple(part, recurse=False)
        elif isinstance(part, tuple):
            pending += part
