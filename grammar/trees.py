"""What Python needs to be told before large trees are built."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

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
