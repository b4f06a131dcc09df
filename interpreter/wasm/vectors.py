"""The operations of `lanes`, as functions of WebAssembly's 128-bit vector instructions."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from . import binary
from .binary import i32, i64, unsigned
from .lanes import CEILING, LANES
from .memory import WORD

_BYTES = 16
_VECTORS = LANES // 4
_AT_ONCE = 8  # As many as stay in a processor's registers through a loop.


def _simd(opcode: int) -> bytes:
    return b"\xfd" + unsigned(opcode)


_SPLAT, _AND, _GREATER = _simd(0x11), _simd(0x4E), _simd(0x3B)
_SHIFT, _ADD, _TIMES, _MIN, _MAX = map(_simd, (0xAC, 0xAE, 0xB5, 0xB6, 0xB8))


def _get(slot: int) -> bytes:
    return binary.LOCAL_GET + unsigned(slot)


def _set(slot: int) -> bytes:
    return binary.LOCAL_SET + unsigned(slot)


def _all(value: int) -> bytes:
    return i32(value) + _SPLAT


class _Function:
    """Its parameters are followed by three addresses, and then by vectors."""

    def __init__(self, params: int, array_at: int, shift: int) -> None:
        self.array_at, self.shift = array_at, shift
        self.first, self.second, self.cursor = range(params, params + 3)
        self.factor, *self.kept = range(params + 3, params + 4 + _AT_ONCE)

    def body(self, code: bytes) -> bytes:
        declared = [unsigned(3) + b"\x7f", unsigned(1 + _AT_ONCE) + b"\x7b"]
        return binary.vector(declared) + code + binary.END

    def address(self, index: bytes) -> bytes:
        """Of a 32-bit index."""
        return index + i32(3) + binary.I32_SHL + i32(self.array_at) + binary.I32_ADD

    def point(self, slot: int, param: int) -> bytes:
        return self.address(_get(param) + binary.WRAP) + _set(slot)

    def load(self, slot: int, vector: int) -> bytes:
        return _get(slot) + _simd(0x00) + unsigned(3) + unsigned(vector * _BYTES)

    def store(self, slot: int, vector: int, value: bytes) -> bytes:
        return _get(slot) + value + _simd(0x0B) + unsigned(3) + unsigned(vector * _BYTES)

    def shifted(self, value: bytes) -> bytes:
        return value + i32(self.shift) + _SHIFT if self.shift else value

    def rounded(self, value: bytes) -> bytes:
        return self.shifted(value + _all(1 << self.shift >> 1) + _ADD)

    def each_term(self, code: bytes) -> bytes:
        """Parameters 1 to 3 are first, last and offset. `second` points at each term's row."""
        at_end = _get(self.cursor) + self.address(_get(2) + binary.WRAP) + binary.I32_GE_U
        row = _get(self.cursor) + binary.I32_LOAD + unsigned(4) + _get(3) + binary.WRAP
        factor = _get(self.cursor) + _simd(0x09) + unsigned(2) + unsigned(0) + _set(self.factor)
        onward = _get(self.cursor) + i32(WORD) + binary.I32_ADD + _set(self.cursor)
        loop = at_end + binary.BR_IF + unsigned(1) + factor
        loop += self.address(row + binary.I32_ADD) + _set(self.second) + code + onward
        start = self.point(self.cursor, 1) + binary.BLOCK + binary.LOOP
        return start + loop + binary.BR + unsigned(0) + binary.END + binary.END


def _gather(f: _Function) -> bytes:
    code = f.point(f.first, 0)
    for start in range(0, _VECTORS, _AT_ONCE):
        kept = list(enumerate(f.kept, start))
        code += b"".join(_all(0) + _set(slot) for slot in f.kept)
        code += f.each_term(
            b"".join(
                f.shifted(f.load(f.second, i)) + _get(f.factor) + _TIMES + _get(x) + _ADD + _set(x)
                for i, x in kept
            )
        )
        code += b"".join(f.store(f.first, i, _get(slot)) for i, slot in kept)
    return code + i64(0)


def _scatter(f: _Function) -> bytes:
    code = f.point(f.first, 0)
    for start in range(0, _VECTORS, _AT_ONCE):
        kept = list(enumerate(f.kept, start))
        code += b"".join(f.load(f.first, i) + _set(slot) for i, slot in kept)
        steps = [(i, f.rounded(_get(slot) + _get(f.factor) + _TIMES)) for i, slot in kept]
        code += f.each_term(
            b"".join(f.store(f.second, i, step + f.load(f.second, i) + _ADD) for i, step in steps)
        )
    return code + i64(0)


def _rectify(f: _Function) -> bytes:
    clip = _all(0) + _MAX + _all(CEILING) + _MIN
    steps = (f.store(f.first, i, f.shifted(f.load(f.first, i)) + clip) for i in range(_VECTORS))
    return f.point(f.first, 0) + b"".join(steps) + i64(0)


def _gate(f: _Function) -> bytes:
    code = f.point(f.first, 0) + f.point(f.second, 1)
    for i in range(_VECTORS):
        is_on = f.load(f.second, i) + _all(0) + _GREATER
        code += f.store(f.first, i, f.rounded(f.load(f.first, i)) + is_on + _AND)
    return code + i64(0)


def _dot(f: _Function) -> bytes:
    code = f.point(f.first, 0) + f.point(f.second, 1) + _all(0)
    for i in range(_VECTORS):
        code += f.load(f.first, i) + f.shifted(f.load(f.second, i)) + _TIMES + _ADD
    code += _set(f.factor) + i32(0)
    for lane in range(4):
        code += _get(f.factor) + _simd(0x1B) + bytes([lane]) + binary.I32_ADD
    return code + binary.EXTEND_SIGNED


_WRITERS: Mapping[str, Callable[[_Function], bytes]] = {
    "gather": _gather,
    "scatter": _scatter,
    "rectify": _rectify,
    "gate": _gate,
    "dot": _dot,
}


def vector_function(name: str, params: int, array_at: int, shift: int) -> bytes:
    """Its parameters are those of the operation, without the array and the shift."""
    f = _Function(params, array_at, shift)
    return f.body(_WRITERS[name](f))
