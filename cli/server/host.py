"""Whoever has the host's key. They may be playing too, so they see no secret of a live game."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import msgspec
from attrs import asdict, evolve

from ...interpreter.api.state import Played
from . import messages as m
from .background import loading
from .editions import USUAL_BOT
from .guests import download_json, finished_record, sitters_json
from .house import House, check_bot
from .messages import Json, Refusal
from .offers import Offered
from .rooms import Room
from .store import LIVE, Table
from .visitors import Visitor, replay_json

_Change = m.Reseat | m.Close | m.Delete
_Request = _Change | m.Tables | m.Offer | m.Open | m.Replay | m.Download | m.Sync


class Host(Visitor):
    requests = msgspec.json.Decoder(_Request)

    def __init__(self, house: House, offers: Sequence[Offered], address: str) -> None:
        super().__init__()
        self._house, self._offers, self._address = house, offers, address

    async def flush(self) -> None:
        await self._house.store.flush()

    def news(self) -> Json:
        games = [each.title for each in self._offers]
        hosting = {"games": games, "address": self._address, "usualBot": USUAL_BOT}
        return self._unheard(hosting=hosting)

    async def answer(self, request: _Request) -> object:
        house = self._house
        match request:
            case m.Tables():
                return list(map(self._summary, house.store.tables()))
            case m.Open():
                game, pictures = await loading(partial(self._offered(request).game, request))
                return self._summary((await house.open(game, pictures, request.bots)).table)
            case m.Offer():
                return await loading(partial(self._offered(request).form, request))
            case m.Replay():
                return await self._replay(await house.room(request.table), request.viewer)
            case m.Download():
                table = house.table(request.table)
                return download_json(
                    table, finished_record(house.store, table, self._is_live(table))
                )
            case m.Close() | m.Delete() if request.table not in house.rooms:
                self._end(request, None)  # Its rules may no longer even load.
            case m.Reseat() | m.Close() | m.Delete():
                room = await house.room(request.table)
                async with room.lock:
                    if isinstance(request, m.Reseat):
                        _reseat(room, request.seat, request.bot)
                    else:
                        self._end(request, room)
        return None

    def _offered(self, request: m.Offer) -> Offered:
        if request.game >= len(self._offers):
            raise Refusal("bad-request", "That game is no longer served. Load this page again.")
        return self._offers[request.game]

    def _is_live(self, table: Table) -> bool:
        room = self._house.rooms.get(table.id)
        return (room.status if room else table.status) in LIVE

    def _end(self, request: m.Close | m.Delete, room: Room | None) -> None:
        table = self._house.table(request.table)
        if isinstance(request, m.Delete):
            self._house.delete(table.id)
        elif room:
            room.close()
        elif table.status in LIVE:
            self._house.store.update(evolve(table, status="closed", waiting=[]), ())

    def _summary(self, table: Table) -> Json:
        """Not how many moves have been made, which could betray a private one."""
        room, store = self._house.rooms.get(table.id), self._house.store
        return {
            "id": table.id,
            "title": table.title,
            "invitation": table.invitation,
            "opened": table.opened,
            "status": room.status if room else table.status,
            "waiting": table.waiting,
            "winners": table.result.winners if table.result else [],
            "sitters": sitters_json(table, room),
            "notes": store.count_notes(table.id),
            "ratings": list(store.ratings(table.id).values()),
        }

    async def _replay(self, room: Room, viewer: int) -> Json:
        edition, store = room.match.edition, self._house.store
        record = finished_record(store, room.table, room.status in LIVE)
        feedback = store.feedback(room.table)
        return {
            **await replay_json(edition, record, viewer),
            "game": edition.description,
            "movers": [step.seat for step in record.steps if isinstance(step, Played)],
            "seconds": feedback.seconds,
            "remarks": list(map(asdict, feedback.remarks)),
        }


def _reseat(room: Room, number: int, bot: str) -> None:
    """A bot leaves the person their token, so that they can come back."""
    if room.status not in LIVE or number >= len(room.table.seats):
        raise Refusal("stale", "That seat cannot be changed now.")
    seat = room.table.seats[number]
    if bot:
        check_bot(room.match.edition, bot)
    room.reseat(evolve(seat, bot=bot) if bot else evolve(seat, bot="", name="", token=""))
