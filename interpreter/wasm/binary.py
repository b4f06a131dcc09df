"""The parts of WebAssembly's binary format that a module needs.

Beyond version 1 it uses only bulk memory, a saturating conversion, 64-bit arguments and, for
the expert, vectors.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence

PAGE = 1 << 16
NO_VALUES = -1  # in place of a number of parameters: it takes nothing, and returns nothing

UNREACHABLE = b"\x00"
BLOCK = b"\x02\x40"
LOOP = b"\x03\x40"
IF = b"\x04\x40"
IF_I64 = b"\x04\x7e"
ELSE = b"\x05"
END = b"\x0b"
BR = b"\x0c"
BR_IF = b"\x0d"
BR_TABLE = b"\x0e"
RETURN = b"\x0f"
CALL = b"\x10"
DROP = b"\x1a"
SELECT = b"\x1b"
LOCAL_GET = b"\x20"
LOCAL_SET = b"\x21"
LOCAL_TEE = b"\x22"
LOADS = {1: b"\x30\x00", 2: b"\x32\x01", 4: b"\x34\x02", 8: b"\x29\x03"}  # signed, by width
I32_LOAD = b"\x28\x02"
STORE = b"\x37\x03"
MEMORY_SIZE = b"\x3f\x00"
MEMORY_GROW = b"\x40\x00"
MEMORY_COPY = b"\xfc\x0a\x00\x00"
MEMORY_FILL = b"\xfc\x0b\x00"
I32_GE_U = b"\x4f"
I32_ADD = b"\x6a"
I32_SHL = b"\x74"
I32_SHR_U = b"\x76"
EQZ = b"\x50"
CLZ = b"\x79"
WRAP = b"\xa7"
EXTEND = b"\xad"
EXTEND_SIGNED = b"\xac"
UNARY = {
    "popcount": b"\x7b",
    "lowest_bit": b"\x7a",
    "isqrt": b"\xb9\x9f\xfc\x06",  # through a double, which is exact below 2**52
}
COMPARE = {"==": b"\x51", "!=": b"\x52", "<": b"\x53", "<=": b"\x57"}
COMPARE_NOT = {"==": b"\x52", "!=": b"\x51", "<": b"\x59", "<=": b"\x55"}
BINARY = {
    "+": b"\x7c",
    "-": b"\x7d",
    "*": b"\x7e",
    "&": b"\x83",
    "|": b"\x84",
    "^": b"\x85",
    "<<": b"\x86",
    "sar": b"\x87",
    ">>": b"\x88",
}
DIVIDE = b"\x7f"  # These two round towards zero.
REMAINDER = b"\x81"

_I64 = b"\x7e"


@functools.lru_cache(maxsize=4096)
def unsigned(value: int) -> bytes:
    out = bytearray()
    while value > 0x7F:
        out.append(value & 0x7F | 0x80)
        value >>= 7
    out.append(value)
    return bytes(out)


def signed(value: int) -> bytes:
    out = bytearray()
    while not -0x40 <= value < 0x40:
        out.append(value & 0x7F | 0x80)
        value >>= 7
    out.append(value & 0x7F)
    return bytes(out)


@functools.lru_cache(maxsize=4096)
def i64(value: int) -> bytes:
    return b"\x42" + signed(value)


@functools.lru_cache(maxsize=4096)
def i32(value: int) -> bytes:
    return b"\x41" + signed((value + (1 << 31)) % (1 << 32) - (1 << 31))


def vector(items: Sequence[bytes]) -> bytes:
    return unsigned(len(items)) + b"".join(items)


def _sized(content: bytes) -> bytes:
    return unsigned(len(content)) + content


def _section(number: int, content: bytes) -> bytes:
    return bytes([number]) + _sized(content)


def function_body(locals_: int, code: bytes) -> bytes:
    return vector([unsigned(locals_) + _I64]) + code + END


def module(
    functions: Sequence[tuple[str, int, bytes]],
    exports: Sequence[tuple[str, int]],
    pages: range,
    data: Sequence[tuple[int, bytes]],
    imports: Sequence[tuple[str, int]] = (),
) -> bytes:
    """Each function is a name, a number of parameters and a body.

    It returns one integer, unless that number is `NO_VALUES`.

    Imports are a name and a number of parameters, and take the first indexes. Memory starts at the
    start of `pages`, and may grow to its end. Each part of `data` has its address.
    """
    arities = sorted({function[1] for function in functions} | {params for _, params in imports})
    imported = [
        _sized(b"host") + _sized(name.encode()) + b"\x00" + unsigned(arities.index(params))
        for name, params in imports
    ]
    types = [b"\x60" + vector([_I64] * n) + vector([_I64] * (n != NO_VALUES)) for n in arities]
    exported = [_sized(name.encode()) + b"\x00" + unsigned(index) for name, index in exports]
    # Names cost little, and make a profile or a trap readable.
    names = [
        unsigned(i) + _sized(name.encode())
        for i, (name, _, _) in enumerate(functions, len(imports))
    ]
    sections = [
        _section(1, vector(types)),
        _section(2, vector(imported)),
        _section(3, vector([unsigned(arities.index(params)) for _, params, _ in functions])),
        _section(5, vector([b"\x01" + unsigned(pages.start) + unsigned(pages.stop)])),
        _section(7, vector([_sized(b"memory") + b"\x02\x00", *exported])),
        _section(10, vector([_sized(body) for _, _, body in functions])),
        _section(11, vector([b"\x00" + i32(at) + END + _sized(part) for at, part in data])),
        _section(0, _sized(b"name") + _section(1, vector(names))),
    ]
    return b"\0asm\1\0\0\0" + b"".join(sections)
