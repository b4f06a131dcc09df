"""What functions in the kernel's subset of Python may use, beyond the kernel's own names."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeAlias

from attrs import field, frozen

from ..kernel.machine import Machine


@frozen
class Array:
    """A field of this many integers, which start as `contents` and then zeros.

    The zeros take no memory until they are written.
    """

    size: int
    contents: bytes = field(default=b"", repr=False)


# An integer or a tuple is a constant, which the compiler folds.
Fields: TypeAlias = Mapping[str, int | tuple[int, ...] | Array]


class Workspace(Machine):
    """The type of `g` in a module. Subclass it to declare the types of further fields."""

    initial: tuple[int, ...]  # `Program.initial`
    emitted: list[int]  # one element: how many integers of events are waiting for the host


@contextmanager
def modes(g: Machine, **settings: bool) -> Iterator[None]:
    """Turn modes on or off for the calls within. Compiled, they reach another build."""
    before = {mode: getattr(g, mode) for mode in settings}
    vars(g).update(settings)
    try:
        yield
    finally:
        vars(g).update(before)
