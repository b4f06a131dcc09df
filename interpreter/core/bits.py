"""Arithmetic on signed 64-bit words, as WebAssembly does it."""

_WORD = (1 << 64) - 1
_SIGN = 1 << 63


def wrap(value: int) -> int:
    """The low 64 bits, signed: what WebAssembly's arithmetic gives by itself."""
    return ((value + _SIGN) & _WORD) - _SIGN


def shift_left(value: int, by: int) -> int:
    return (((value << (by & 63)) + _SIGN) & _WORD) - _SIGN


def shift_right(value: int, by: int) -> int:
    """Shift zeros in from the top."""
    return (value & _WORD) >> (by & 63) if by & 63 else value


def popcount(value: int) -> int:
    return (value & _WORD).bit_count()


def lowest_bit(value: int) -> int:
    """The position of the lowest set bit, or 64 if there is none."""
    return (value & -value).bit_length() - 1 if value else 64
