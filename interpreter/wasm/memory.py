"""Where things are in a module's memory: constant tables, then arrays, then events."""

from __future__ import annotations

import struct
from collections.abc import Mapping

from ..core.bits import wrap

WORD = 8
_FORMATS = {1: "b", 2: "h", 4: "i", 8: "q"}


class Memory:
    def __init__(self, arrays: Mapping[str, int], tables: Mapping[str, tuple[int, ...]]) -> None:
        self.arrays: dict[str, tuple[int, int]] = {}  # the address in bytes, and the length
        # Tables are placed as they are first used, at most twice each, in room left for them all.
        address = sum(2 * len(table) * WORD for table in tables.values())
        # The small ones are the busy ones, and share cache lines when they are side by side.
        for name, length in sorted(arrays.items(), key=lambda item: item[1]):
            self.arrays[name] = address, length
            address += length * WORD
        self.end = address
        self.data = bytearray()
        self._tables = tables
        self._placed: dict[tuple[str, bool], tuple[int, int]] = {}

    def place(self, name: str, wide: bool = False) -> tuple[int, int]:
        """An array's address, and its elements' width. Tables are as narrow as they can be."""
        if name in self.arrays:
            return self.arrays[name][0], WORD
        if (name, wide) not in self._placed:
            values = [wrap(value) for value in self._tables[name]]
            bits = max(max(values, default=0), ~min(values, default=0)).bit_length() + 1
            width = WORD if wide else next(width for width in _FORMATS if bits <= 8 * width)
            self._placed[name, wide] = len(self.data), width
            self.data += struct.pack(f"<{len(values)}{_FORMATS[width]}", *values)
            self.data += bytes(-len(self.data) % WORD)
        return self._placed[name, wide]
