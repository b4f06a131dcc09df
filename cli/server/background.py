"""Slow work, kept away from the event loop, which has every other table to answer."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from multiprocessing.managers import BaseManager
from typing import Any, TypeVar, cast

T = TypeVar("T")

SPAWNING = multiprocessing.get_context("spawn")  # wasmtime does not survive a fork everywhere.
GIVES_WAY = True  # Child processes get only the time that nothing else wants.

# They hold Python's lock, so more of them would be no quicker.
_LOADERS = ThreadPoolExecutor(2, "nightdsl loading")


async def loading(work: Callable[[], T]) -> T:
    """Compiling rules, or replaying a game."""
    return await asyncio.get_running_loop().run_in_executor(_LOADERS, work)


def serve_parent(gives_way: bool) -> None:
    """A child process calls this first, and then never outlives its parent."""
    parent = multiprocessing.parent_process()
    assert parent is not None

    def follow() -> None:
        parent.join()
        os._exit(0)

    threading.Thread(target=follow, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if gives_way and sys.platform != "win32":
        os.nice(19)
    if gives_way and sys.platform == "linux":  # Then it is paused the moment that the parent wakes.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _made(module: str, name: str) -> object:
    return getattr(import_module(module), name)()


class _Manager(BaseManager):
    made: Callable[[str, str], Any]


_Manager.register("made", _made)


def in_child(kind: Callable[[], T]) -> T:
    """A stand-in for an object in a new process. Calls from several threads run side by side."""
    manager = _Manager(ctx=SPAWNING)
    manager.start(serve_parent, [GIVES_WAY])
    # By name, so that it has given way before it imports anything.
    return cast(T, manager.made(kind.__module__, kind.__name__))
