"""What every connection has, whoever is at the other end."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from ...grammar.base.diagnostics import Error
from ...interpreter.api.errors import IllegalMove
from ...interpreter.records.writer import Record
from . import advice
from .choices import Choice
from .editions import HINT_BOT, Edition
from .frames import unsent
from .match import Match
from .messages import Explore, Json, Refusal, Why
from .thinking import think


class Visitor:
    """It is told the whole of how things stand, less whatever it has been told already."""

    requests: msgspec.json.Decoder[Any]

    def __init__(self, edition: str = "") -> None:
        self.has_news = asyncio.Event()
        self._edition = edition
        self._frames: Sequence[bytes] = ()
        self._told: Json = {}

    def wake(self) -> None:
        self.has_news.set()

    async def answer(self, request: Any) -> object:
        """Raises `Error` to refuse."""
        raise NotImplementedError

    async def flush(self) -> None:
        """It is told nothing until this returns."""

    def news(self) -> Json:
        return {}

    def leave(self) -> None:
        pass

    def _unheard(self, **parts: object) -> Json:
        news = {x: y for x, y in parts.items() if x not in self._told or self._told[x] != y}
        self._told |= news
        return news

    def _unseen(self, edition: Edition, frames: Sequence[bytes]) -> Json:
        news: Json = {}
        if edition.id != self._edition:
            news["game"], self._edition, self._frames = edition.description, edition.id, ()
        if new := unsent(frames, self._frames):
            news["frames"] = new
        self._frames = frames
        return news


def advise(
    choice: Choice, request: Explore | Why, on_shown: Callable[[advice.Objection], None]
) -> object:
    """`on_shown` hears of an objection that the player will read."""
    if isinstance(request, Why):
        on_shown(found := advice.objection(choice, request.attempts))
        return found.numbers
    outlooks = [advice.outlook(choice, codes) for codes in request.ways]
    shown = [found for _, found in outlooks if found and found.event and request.is_meant]
    for found in shown[:1]:
        on_shown(found)
    return [outlook for outlook, _ in outlooks]


def played(choice: Choice, codes: Sequence[int]) -> Choice:
    try:
        if codes:
            return choice.after_codes(codes)
    except IllegalMove:
        pass
    _, found = advice.outlook(choice, codes)
    raise Refusal("illegal-move", (found or advice.Objection()).sentence(choice.state.game.program))


async def hint(choice: Choice) -> list[int]:
    """Its seed is not the game's, so that it shows nothing of that."""
    try:
        return await think(HINT_BOT, 0, choice)
    except Error as error:  # The reason could hold a secret.
        raise Refusal("no-hint", "No hint can be given here.") from error


async def replay_json(edition: Edition, record: Record, viewer: int) -> Json:
    """A whole game, as any viewer saw it."""
    if viewer > record.players + 1:
        raise Refusal("bad-request", "There is no such seat.")
    sight = (await Match.replayed(edition, record, [viewer])).sights[viewer]
    return {"frames": list(map(msgspec.Raw, sight.frames)), "positions": sight.positions}
