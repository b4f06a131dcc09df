"""Opening a game in the user's browser."""

from __future__ import annotations

import hashlib
import webbrowser
from collections.abc import Sequence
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
    text = page_text([game], Opening(record, plays_on=True))

    folder = platformdirs.user_cache_path("nightdsl", appauthor=False) / "pages"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"`{folder}` cannot be made. {error.strerror}."
        hint = "`nightdsl export` writes the page wherever you like."
        raise mistake("cannot-write", None, message, hint) from error
    # A name of its own, so that reloading a game that is still open never brings up a later one.
    digest = hashlib.sha256(text.encode()).hexdigest()[:10]
    path = folder.absolute() / f"{Path(game.rulebook.bundle.main).stem}-{digest}.html"
    write_atomically(path, text)
    if webbrowser.open(path.as_uri()):
        output.show(f"Opened {path} in your browser.")
    else:
        output.show(f"Open {path} in a browser to play.")
    return path
