"""Keeping trained experts between runs. Any that cannot be read is simply trained again."""

from __future__ import annotations

import zlib
from contextlib import suppress
from pathlib import Path

import platformdirs

from ....grammar.base.diagnostics import FileError
from ...api.files import write_atomically

MOST_BYTES = 256 << 20


def _folder() -> Path:
    return platformdirs.user_cache_path("nightdsl", appauthor=False) / "experts"


def fetch(key: str, size: int) -> bytes | None:
    try:
        path = _folder() / f"{key}.expert"
        data = zlib.decompress(path.read_bytes())  # which tests a checksum
    except (OSError, RuntimeError, zlib.error):
        return None
    with suppress(OSError):
        path.touch()
    return data if len(data) == size else None


def keep(key: str, data: bytes) -> bool:
    """Returns whether it could be kept. Those that were used longest ago make room."""
    try:
        _folder().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _folder().mkdir(exist_ok=True)
        write_atomically(_folder() / f"{key}.expert", zlib.compress(data, 1))
    except (OSError, RuntimeError, FileError):
        return False
    with suppress(OSError):  # Another process may be doing the same.
        total = 0
        for path in sorted(_folder().glob("*.expert"), key=lambda x: -x.stat().st_mtime):
            total += path.stat().st_size
            if total > MOST_BYTES:
                path.unlink()
    return True
