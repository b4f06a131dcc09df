"""Running a module while wasmtime counts its instructions, which it calls fuel."""

from __future__ import annotations

import struct
from collections.abc import Sequence

from .memory import WORD
from .module import Module
from .runtime import instantiate, new_engine


class Metered:
    """A module with a memory of its own, which stops for good once its allowance is spent."""

    def __init__(self, module: Module, allowance: int) -> None:
        import wasmtime

        engine = new_engine(counts_fuel=True)
        self._module, self._allowance = module, allowance
        self._store = wasmtime.Store(engine)
        # Where a module's data cannot be mapped into memory, as on Windows, copying it takes fuel.
        self._store.set_fuel(allowance)
        self._memory, self._functions = instantiate(
            self._store, wasmtime.Module(engine, module.wasm), module.exports
        )
        self._store.set_fuel(allowance)

    @property
    def spent(self) -> int:
        return self._allowance - self._store.get_fuel()

    def finishes(self, name: str, *args: int) -> bool:
        import wasmtime

        try:
            self._functions[name](self._store, *args)
        except wasmtime.Trap:
            return False
        return True

    def write(self, array: str, values: Sequence[int]) -> None:
        data = struct.pack(f"<{len(values)}q", *values)
        self._memory.write(self._store, data, self._module.arrays[array][0])

    def read_one(self, array: str) -> int:
        at = self._module.arrays[array][0]
        return int.from_bytes(self._memory.read(self._store, at, at + WORD), "little", signed=True)
