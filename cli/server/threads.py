"""Slow work, on threads, so that the event loop goes on answering every other table."""

from __future__ import annotations

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from . import limits

T = TypeVar("T")


def _give_way() -> None:
    if sys.platform == "linux":  # Only there has a thread a priority of its own.
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 19)


# These hold Python's lock, so more of them would be no quicker.
_LOADERS = ThreadPoolExecutor(2, "nightdsl loading")
# These do not. With many, the system shares out the cores, and a quick bot waits for no slow one.
_THINKERS = ThreadPoolExecutor(limits.THINKING_THREADS, "nightdsl thinking", _give_way)


async def loading(work: Callable[[], T]) -> T:
    """Compiling rules, or replaying a game."""
    return await asyncio.get_running_loop().run_in_executor(_LOADERS, work)


async def thinking(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_THINKERS, work)
