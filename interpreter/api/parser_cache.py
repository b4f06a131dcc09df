"""Keeping the parser's tables between runs, since building them is most of our start-up time."""

from __future__ import annotations

import os
import sys
import zlib
from pathlib import Path

import lark
import platformdirs

from ...grammar.syntax import parser


def use_parser_cache() -> None:
    parser.lark_builder = _cached_lark


def _cached_lark() -> lark.Lark:
    """Lark's own cache is a pickle in the shared temporary folder, which others could replace."""
    try:
        folder = platformdirs.user_cache_path("nightdsl", appauthor=False)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not _is_private(folder):
            return parser.build_lark()
        checksum = zlib.crc32(f"{parser.grammar_text()}{lark.__version__}{sys.version}".encode())
        return parser.build_lark(cache_file=str(folder / f"parser-{checksum:08x}.pickle"))
    except (OSError, RuntimeError):
        return parser.build_lark()


def _is_private(folder: Path) -> bool:
    """It may be there already: in a shared cache, or in someone else's home under `sudo`."""
    if sys.platform == "win32":
        return True
    status = folder.stat()
    return status.st_uid == os.geteuid() and not status.st_mode & 0o022
