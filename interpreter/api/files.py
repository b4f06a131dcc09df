"""Writing a file so that a crash, a kill or a full disk leaves the old one whole."""

from __future__ import annotations

import os
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ...grammar.base.diagnostics import mistake

IF_IN_USE = "If it is open in another program, such as a spreadsheet, close it there."
_PAUSES = (0.01, 0.02, 0.04, 0.08, 0.16)  # seconds


def write_atomically(path: str | os.PathLike[str], content: str | bytes | Iterable[bytes]) -> None:
    """Text is written as UTF-8 with `\\n` line ends on every system. Raises `FileError`."""
    data = content.encode("utf-8") if isinstance(content, str) else content
    pieces = [data] if isinstance(data, bytes) else data
    target = Path(path)
    try:
        # Replacing a file needs only its folder's permission, so its own must be asked for.
        if target.is_file() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise mistake("cannot-write", None, f"`{target}` is read-only, so it was left alone.")
        if target.exists() and not target.is_file():
            with target.open("wb") as file:  # A device or a pipe is written to, never replaced.
                file.writelines(pieces)
        else:
            _replace(Path(os.path.realpath(target)), pieces)  # A link stays a link.
    except BrokenPipeError:
        raise
    except OSError as error:
        reason = error.strerror or str(error)
        if target.is_dir():
            reason = "It is a folder"
        elif not target.parent.is_dir():
            reason = f"There is no folder `{target.parent}`"
        hint = IF_IN_USE if isinstance(error, PermissionError) and target.is_file() else ""
        message = f"`{target}` cannot be written. {reason}."
        raise mistake("cannot-write", None, message, hint) from error


def _replace(target: Path, pieces: Iterable[bytes]) -> None:
    draft = target.with_name(f".nightdsl-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        if os.name != "nt":  # There it copies only "read-only", and such a draft cannot be removed.
            with suppress(OSError):
                shutil.copymode(target, draft)
        _rename(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _rename(draft: Path, target: Path) -> None:
    """Windows refuses while either is open, and virus scanners open each new file for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)
