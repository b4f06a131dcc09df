"""Running a module in wasmtime."""

from __future__ import annotations

import atexit
import ctypes
import functools
import struct
import threading
import time
import weakref
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ...grammar.base.diagnostics import Error
from ..kernel.machine import Halted
from .memory import WORD
from .module import ARGUMENTS, BY_MEMORY, Module
from .nodes import EMITTED, HALTED, SLACK, STOP

if TYPE_CHECKING:
    import wasmtime

_WAKE_SECONDS = 0.1  # On Windows, Ctrl-C is noticed only between waits.
_STOP_SECONDS = 1.0


def new_engine(*, counts_fuel: bool = False) -> wasmtime.Engine:
    import wasmtime

    config = wasmtime.Config()
    config.consume_fuel = counts_fuel
    # The pool of compiling threads does not survive a fork, and a child would wait for it for ever.
    config.parallel_compilation = False
    return wasmtime.Engine(config)


def instantiate(
    store: wasmtime.Store, native: wasmtime.Module, names: Iterable[str]
) -> tuple[wasmtime.Memory, dict[str, wasmtime.Func]]:
    """A fresh memory, and the functions of these names that work on it."""
    import wasmtime

    try:
        exports = wasmtime.Instance(store, native, []).exports(store)
    except wasmtime.WasmtimeError as error:
        raise Error(
            "The compiled engine could not set aside its memory. It needs over 4 GB of"
            " addresses, though it uses few of them, so a limit such as `ulimit -v` stops it."
        ) from error
    memory = exports["memory"]
    assert isinstance(memory, wasmtime.Memory)
    return memory, {name: f for name in names if isinstance(f := exports[name], wasmtime.Func)}


@functools.cache
def _engine() -> wasmtime.Engine:
    engine = new_engine()
    # Left until Python takes its modules apart, wasmtime's objects complain as they are freed.
    atexit.register(engine.close)
    atexit.register(_native.cache_clear)
    return engine


def _close(store: wasmtime.Store, in_use: threading.Lock) -> None:
    if in_use.acquire(blocking=False):
        store.close()


@functools.lru_cache(maxsize=8)
def _native(code: bytes) -> wasmtime.Module:
    import wasmtime

    return wasmtime.Module(_engine(), code)


class Instance:
    """A module with a memory of its own. It serves one thread at a time."""

    def __init__(self, module: Module) -> None:
        import wasmtime

        self.module = module
        self._store = wasmtime.Store(_engine())
        twins = [name + BY_MEMORY for name in module.exports]
        self._memory, self._functions = instantiate(self._store, _native(module.wasm), twins)
        # Memory never moves: wasmtime reserves all 4 GiB of addresses that it could grow into.
        # Hosts may view it without copying, for as long as they keep the instance.
        self.buffer = self._memory.get_buffer_ptr(self._store, module.events_at + SLACK * WORD)
        self._flags = {
            name: ctypes.c_int64.from_buffer(self.buffer, module.arrays[name][0])
            for name in (EMITTED, HALTED, STOP)
        }
        self._in_use = threading.Lock()
        weakref.finalize(self, _close, self._store, self._in_use)

    def call(self, name: str, *args: int) -> int:
        """Raises `Halted` if the rules fail, and then the last event says why."""
        params, is_brief = self.module.exports[name]
        if len(args) != params:
            raise TypeError(f"`{name}` takes {params} arguments, not {len(args)}")
        self.write(ARGUMENTS, args)
        run = functools.partial(self._functions[name + BY_MEMORY], self._store)
        self._flags[STOP].value = 0
        # Only the main thread is ever told of Ctrl-C.
        if is_brief or threading.current_thread() is not threading.main_thread():
            with self._in_use:
                result: int = run()
        else:
            result = self._watch(run)
        if self._flags[HALTED].value:
            raise Halted
        return result

    def read(self, array: str, count: int | None = None, start: int = 0) -> list[int]:
        address, count = self._span(array, start, count)
        return list(struct.unpack_from(f"<{count}q", self.buffer, address))

    def write(self, array: str, values: Sequence[int], start: int = 0) -> None:
        while self._in_use.locked():  # A call that Ctrl-C stopped is still on its last move.
            time.sleep(_WAKE_SECONDS)
        address, count = self._span(array, start, len(values))
        struct.pack_into(f"<{count}q", self.buffer, address, *values)

    def take_events(self) -> list[int]:
        """The integers emitted since this was last called."""
        count, at = self._flags[EMITTED].value, self.module.events_at
        self._flags[EMITTED].value = 0
        if count <= SLACK:
            return list(struct.unpack_from(f"<{count}q", self.buffer, at))
        data = self._memory.read(self._store, at, at + count * WORD)
        return list(struct.unpack(f"<{count}q", data))

    def _span(self, array: str, start: int, count: int | None) -> tuple[int, int]:
        address, length = self.module.arrays[array]
        count = length - start if count is None else count
        if not 0 <= start <= start + count <= length:
            raise IndexError(f"`{array}` has {length} elements")
        return address + start * WORD, count

    def _watch(self, run: functools.partial[int]) -> int:
        """Run on another thread, since Python hears signals only while it runs its own code.

        The module reads a flag before every move. That costs next to nothing, where wasmtime's
        epochs are checked in every loop.
        """
        outcome: list[int | Exception] = []
        done = threading.Event()

        def work() -> None:
            try:
                with self._in_use:
                    outcome.append(run())
            except Exception as error:
                outcome.append(error)
            done.set()

        try:
            threading.Thread(target=work, name="nightdsl engine", daemon=True).start()
            while not done.wait(_WAKE_SECONDS):
                pass
        except BaseException:
            self._flags[STOP].value = 1
            done.wait(_STOP_SECONDS)  # A move that takes longer is left to finish by itself.
            raise
        if isinstance(outcome[0], Exception):
            raise outcome[0]
        return outcome[0]
