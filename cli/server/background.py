"""Slow work, kept away from the event loop, which has every other table to answer."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from multiprocessing.managers import BaseManager
from typing import TYPE_CHECKING, Any, TypeVar, cast

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")

SPAWNING = multiprocessing.get_context("spawn")  # wasmtime does not survive a fork everywhere.
GIVES_WAY = True  # Child processes get only the time that nothing else wants.

# They hold Python's lock, so more of them would be no quicker.
_LOADERS = ThreadPoolExecutor(2, "nightdsl loading")


async def loading(work: Callable[[], T]) -> T:
    """Reading and compiling rules."""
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


def _send_all(pipe: Connection, work: bytes, gives_way: bool) -> None:
    serve_parent(gives_way)
    pickle.loads(work)(pipe.send)  # Only now, since unpickling it imports much.


async def streamed(work: Callable[[Callable[[T], None]], None], hear: Callable[[T], None]) -> bool:
    """Run in a new process, which cancelling this stops at once. Returns whether it finished.

    `work` is given a function, and `hear` is then called here with whatever it passes to that.
    """
    ours, theirs = SPAWNING.Pipe(duplex=False)
    process = SPAWNING.Process(target=_send_all, args=(theirs, pickle.dumps(work), GIVES_WAY))
    loop, is_wanted = asyncio.get_running_loop(), True

    def relay() -> bool:
        with ours, suppress(EOFError, OSError):
            with theirs:
                process.start()
            while is_wanted:
                loop.call_soon_threadsafe(pass_on, ours.recv())
            process.kill()
        process.join()
        return process.exitcode == 0

    def pass_on(message: T) -> None:
        if is_wanted:
            hear(message)

    try:
        return await asyncio.to_thread(relay)
    finally:
        is_wanted = False
        if process.pid:
            process.kill()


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
