"""Running a module in wasmtime."""

from __future__ import annotations

import atexit
import functools
import struct
import sys
import threading
import weakref
from array import array
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ...grammar.base.diagnostics import Error
from ..kernel.machine import Halted
from .memory import WORD
from .module import ARGUMENTS, BY_MEMORY, Module
from .nodes import EMITTED, HALTED, SLACK, STOP

if TYPE_CHECKING:
    import wasmtime

_WAKE_SECONDS = 0.1  # On Windows, Ctrl-C is noticed only between waits.
_STOP_SECONDS = 0.5
_CRASHES = ("MEMORY_OUT_OF_BOUNDS", "STACK_OVERFLOW")
_GUARD_BYTES = 1 << 16


class Stopped(Error):
    """A call was cut short: by `Instance.stop`, or because its fuel or its memory ran out."""


def _addresses_are_limited() -> bool:
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def _reservation(module: Module) -> int | None:
    """How many bytes of addresses to set aside for a module, or None for wasmtime's own 4 GiB.

    With 4 GiB no access needs a bounds check, which makes playouts up to a third faster. That is
    worth having only for a module that runs for long, and only if addresses cost nothing.
    """
    runs_long = not all(is_brief for _, is_brief in module.exports.values())
    if runs_long and not _addresses_are_limited():
        return None
    return 1 << (module.most_bytes - 1).bit_length()


@functools.cache
def _compiler(reservation: int | None, counts_fuel: bool) -> wasmtime.Engine:
    import wasmtime

    config = wasmtime.Config()
    config.consume_fuel = counts_fuel
    # Neither a pool of compiling threads nor a Mach port survives a fork.
    config.parallel_compilation = False
    if sys.platform == "darwin":
        config.macos_use_mach_ports = False
    if reservation is not None:
        config.memory_reservation = reservation
        config.memory_guard_size = _GUARD_BYTES
        config.memory_may_move = False
    compiler = wasmtime.Engine(config)
    # Left until Python takes its modules apart, wasmtime's objects complain as they are freed.
    atexit.register(compiler.close)
    atexit.register(_machine_code.cache_clear)
    return compiler


@functools.lru_cache(maxsize=64)
def _machine_code(compiler: wasmtime.Engine, code: bytes) -> wasmtime.Module:
    import wasmtime

    return wasmtime.Module(compiler, code)


def _free(store: wasmtime.Store, in_use: threading.Lock, views: list[memoryview]) -> None:
    if in_use.acquire(blocking=False):
        for view in views:  # Using one now raises an error, and does not read freed memory.
            view.release()
        store.close()
        in_use.release()


class Instance:
    """A module with a memory of its own. It serves one thread at a time, but any may `stop` it.

    With `fuel`, wasmtime counts its instructions, and it stops for good when that many are spent.
    """

    def __init__(self, module: Module, fuel: int | None = None) -> None:
        import wasmtime

        self.module = module
        self.host: Callable[[int, int, int], int] | None = None  # answers `g.ask_host`
        self._host_error: BaseException | None = None
        compiler = _compiler(_reservation(module), fuel is not None)
        self._store = store = wasmtime.Store(compiler)
        if fuel is not None:  # Instantiating burns fuel where data is copied in, as on Windows.
            store.set_fuel(fuel)
        try:
            code, imports = _machine_code(compiler, module.wasm), self._imports()
            exports = wasmtime.Instance(store, code, imports).exports(store)
        except wasmtime.WasmtimeError as error:
            raise Error(
                f"The game needs {module.most_bytes >> 20} MB of addresses to run in, "
                "and the system would not give them. Is there a limit such as `ulimit -v`?"
            ) from error
        if fuel is not None:
            store.set_fuel(fuel)
        memory = exports["memory"]
        assert isinstance(memory, wasmtime.Memory)
        self._memory = memory
        self._functions = {
            name: function
            for name in module.exports
            if isinstance(function := exports[name + BY_MEMORY], wasmtime.Func)
        }
        # Memory never moves, since all the addresses that it can grow into are set aside.
        buffer = memory.get_buffer_ptr(store, module.events_at + SLACK * WORD)
        self._words = words = memoryview(buffer).cast("B").cast("q")
        self._arrays = {
            name: words[at // WORD : at // WORD + length]
            for name, (at, length) in module.arrays.items()
        }
        self._state, self._arguments = self._arrays["state"], self._arrays[ARGUMENTS]
        self._halted, self._stop = self._arrays[HALTED], self._arrays[STOP]
        self._in_use = threading.Lock()
        self._finalizer = weakref.finalize(
            self, _free, store, self._in_use, [words, *self._arrays.values()]
        )

    def _imports(self) -> list[wasmtime.Func]:
        import wasmtime

        if not self.module.asks_host:
            return []
        word = wasmtime.ValType.i64()
        this = weakref.proxy(self)  # wasmtime keeps its functions alive until the store is closed.
        shape = wasmtime.FuncType([word] * 3, [word])
        return [wasmtime.Func(self._store, shape, lambda *args: this._answer(*args))]

    def _answer(self, first: int, second: int, third: int) -> int:
        """wasmtime passes exceptions on through one global, so they are kept here instead."""
        assert self.host is not None
        try:
            return self.host(first, second, third)
        except BaseException as error:
            self._host_error = error
            self.stop()
            return 0

    def call(self, name: str, *args: int) -> int:
        """Raises `Halted` if the rules fail, and then the last event says why."""
        params, is_brief = self.module.exports[name]
        if len(args) != params:
            raise TypeError(f"`{name}` takes {params} arguments, not {len(args)}")
        # Only the main thread is ever told of Ctrl-C.
        if is_brief or threading.current_thread() is not threading.main_thread():
            self._run(name, args)
        else:
            self._watch(functools.partial(self._run, name, args))
        if self._halted[0]:
            raise Halted
        return self._arguments[0]

    def _run(self, name: str, args: Sequence[int]) -> None:
        with self._in_use:
            for index, arg in enumerate(args):
                self._arguments[index] = arg
            try:
                self._functions[name](self._store)
            except Exception as trap:
                cause, self._host_error, self._stop[0] = self._host_error, None, 0
                if cause is not None:
                    raise cause from None
                if str(getattr(trap, "trap_code", "")).endswith(_CRASHES):
                    raise Error("The game has crashed. This is a bug in nightdsl.") from trap
                raise Stopped("The game was stopped in the middle of a move.") from trap

    def stop(self) -> None:
        """Make the call that is under way, or else the next, raise `Stopped` at its next move.

        The module reads a flag before every move. That costs next to nothing, where wasmtime's
        epochs are checked in every loop.
        """
        self._stop[0] = 1

    def close(self) -> None:
        """Give the memory back now, and not whenever this object is collected."""
        self._finalizer()

    @property
    def fuel(self) -> int:
        return self._store.get_fuel()

    def load(self, block: array[int]) -> None:
        self._state[:] = block

    def save(self, block: array[int]) -> None:
        memoryview(block)[:] = self._state

    def read(self, name: str, count: int | None = None, start: int = 0) -> list[int]:
        return self._part(name, start, count).tolist()

    def write(self, name: str, values: Sequence[int], start: int = 0) -> None:
        self._part(name, start, len(values))[:] = array("q", values)

    def words(self, name: str, count: int, start: int = 0) -> memoryview:
        """Part of an array itself, for copying much at once. Let go of it before `close`."""
        return self._part(name, start, count)

    def take_events(self) -> list[int]:
        """The integers emitted since this was last called."""
        emitted, at = self._arrays[EMITTED], self.module.events_at
        count, emitted[0] = emitted[0], 0
        if count <= SLACK:
            return self._words[at // WORD : at // WORD + count].tolist()
        data = self._memory.read(self._store, at, at + count * WORD)
        return list(struct.unpack(f"<{count}q", data))

    def _part(self, name: str, start: int, count: int | None) -> memoryview:
        whole = self._arrays[name]
        stop = len(whole) if count is None else start + count
        if not 0 <= start <= stop <= len(whole):
            raise IndexError(f"`{name}` has {len(whole)} elements")
        return whole[start:stop]

    def _watch(self, run: Callable[[], None]) -> None:
        """Run on another thread, since Python hears signals only while it runs its own code."""
        errors: list[Exception] = []
        done = threading.Event()

        def work() -> None:
            try:
                run()
            except Exception as error:
                errors.append(error)
            done.set()

        try:
            threading.Thread(target=work, name="nightdsl engine", daemon=True).start()
            while not done.wait(_WAKE_SECONDS):
                pass
        except BaseException:
            self.stop()
            if done.wait(_STOP_SECONDS):  # A move that takes longer is left to finish by itself.
                self._stop[0] = 0
            raise
        if errors:
            raise errors[0]
