"""Opening a game in the user's browser."""

from __future__ import annotations

import os
import time
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs
from attrs import evolve

from ...grammar.diagnostics import mistake
from ...interpreter.bots import DEFAULT_SIMULATIONS, bot_name
from ...interpreter.files import write_atomically
from ...interpreter.game import Game
from ...interpreter.records import Record, record_of
from .. import output
from .page import Opening, page_text

_KEPT_SECONDS = 30 * 24 * 60 * 60


def open_table(
    game: Game,
    *,
    seed: int | None = None,
    seats: Sequence[int | None] | None = None,
    record: Record | None = None,
) -> Path:
    """Write a page that starts this game at once, or plays on from a record of it, and open it.

    Each of the `seats` is None for a person, or a bot's simulations. Without them, the record's
    are kept, or else a person sits first.
    """
    record = record or record_of(game.start(seed))
    if seats is None and "seats" not in record.table:
        seats = [None, *[DEFAULT_SIMULATIONS] * (game.players - 1)]
    if seats is not None:
        words = ",".join("person" if seat is None else bot_name(seat) for seat in seats)
        record = evolve(record, table={**record.table, "seats": words})
    # A name of its own, so that each starts afresh, and a reload never brings up a later game.
    name = f"{Path(game.rulebook.bundle.main).stem}-{os.urandom(4).hex()}.html"
    path = _folder() / name
    write_atomically(path, page_text([game], Opening(record, plays_on=True, name=name)))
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
