"""Opening a game in the user's browser."""

from __future__ import annotations

import os
import time
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs

from ...grammar.base.diagnostics import mistake
from ...interpreter.api.files import write_atomically
from ...interpreter.api.game import Game
from ...interpreter.records.writer import Record
from ..text import output
from .page import Opening, page_text

_KEPT_SECONDS = 30 * 24 * 60 * 60


def open_table(game: Game, record: Record, bots: Sequence[str] = ()) -> Path:
    """Write a page that plays on from the end of a record, and open it."""
    # A name of its own, so that each starts afresh, and a reload never brings up a later game.
    name = f"{Path(game.rulebook.bundle.main).stem}-{os.urandom(4).hex()}.html"
    path = _folder() / name
    write_atomically(path, page_text([game], Opening(record, plays_on=True, name=name), bots))
    if webbrowser.open(path.as_uri()):
        output.show(f"Opened {path} in your browser.")
    else:
        output.show(f"Open {path} in a browser to play.")
    return path


def _folder() -> Path:
    """Where the pages go, cleared of old ones."""
    folder = platformdirs.user_cache_path("nightdsl", appauthor=False) / "pages"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"`{folder}` cannot be made. {error.strerror}."
        hint = "`nightdsl export` writes the page wherever you like."
        raise mistake("cannot-write", None, message, hint) from error
    for page in folder.glob("*.html"):
        with suppress(OSError):
            if time.time() - page.stat().st_mtime > _KEPT_SECONDS:
                page.unlink()
    return folder.absolute()
