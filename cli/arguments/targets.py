"""Asking, before any work is done, whether a file may be written.

One rule holds for every command: a slip must not put our file in place of someone's other work.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from ...grammar.base.diagnostics import UsageError
from ...interpreter.api.files import IF_IN_USE

_START = 400  # bytes; each kind of file that we write can be told by this many


def check_target(path: Path, kind: str, is_that_kind: Callable[[bytes], bool]) -> bool:
    """It must be new, empty, or an earlier file of the same `kind`. Says whether it is the last."""
    start = _start_of(path)
    if start and not is_that_kind(start):
        raise UsageError(f"`{path}` exists and is not {kind}, so it will not be replaced.")
    return bool(start)


def check_new(path: Path, advice: str = "") -> None:
    """It must be new, or empty."""
    if _start_of(path):
        message = f"`{path}` exists, and will not be replaced. Name a new file. {advice}"
        raise UsageError(message.strip())


def _start_of(path: Path) -> bytes:
    """Nothing for a device or a pipe, which is written to and never replaced."""
    try:
        if path.is_dir():
            raise UsageError(f"`{path}` is a folder. Name a file in it.")
        if not path.parent.is_dir():
            raise UsageError(f"There is no folder `{path.parent}` to write `{path.name}` in.")
        if not path.is_file():
            return b""
        with path.open("r+b") as file:  # Windows refuses this while another program has it.
            return file.read(_START)
    except PermissionError:
        raise UsageError(f"`{path}` cannot be written. {IF_IN_USE}") from None
    except ValueError:
        raise UsageError(f"`{path}` cannot be a file's name.") from None
