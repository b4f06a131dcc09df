"""All the tables. Only those that are in use are in memory, and the rest are in the store."""

from __future__ import annotations

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import Sequence
from functools import partial

from ...grammar.base.words import printable
from ...interpreter.api.game import Game
from ...interpreter.api.seeds import SEED_LIMIT
from ...interpreter.records.replays import game_for
from ...interpreter.records.writer import Record
from ..looks.pictures import Pictures
from . import limits
from .background import loading
from .editions import Edition, edition_id
from .frames import Step
from .match import Match
from .messages import Refusal
from .rooms import Room, move_of
from .store import Seat, Store, Table

_KEPT_EDITIONS = 8  # beside those that a room is using
_IDLE_SECONDS = 60  # A reload, or a train's tunnel, should not cost a replay.


def check_bot(edition: Edition, word: str) -> None:
    if word not in edition.bots:
        bots = ", ".join(edition.bots)
        message = f"`{printable(word[:60])}` may not sit at this table. The bots are: {bots}."
        raise Refusal("no-such-bot", message)


class House:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.rooms: dict[int, Room] = {}
        self._editions: OrderedDict[str, Edition] = OrderedDict()
        self._entering: dict[int, asyncio.Task[Room]] = {}
        self._leaving: dict[int, asyncio.TimerHandle] = {}
        self._compiling, self._replaying = asyncio.Lock(), asyncio.Lock()

    def table(self, number: int) -> Table:
        for table in self.store.tables(number):
            return table
        raise Refusal("no-such-table", "That table has been deleted.")

    async def open(self, game: Game, pictures: Pictures, bots: Sequence[str]) -> Room:
        """`bots` is by seat, and empty for a person."""
        if self.store.count_live() >= limits.TABLES:
            message = f"{limits.TABLES} tables are open, which is the limit. End or delete some."
            raise Refusal("too-many-tables", message)
        if len(bots) != game.players:
            raise Refusal("bad-request", f"Say who is to sit in each of {game.players} seats.")
        edition = await self._edition(edition_id(game, pictures), game, pictures)
        for word in filter(None, bots):
            check_bot(edition, word)
        # A seed that is short enough to type could be found from one's own hand.
        seed = secrets.randbelow(SEED_LIMIT)
        set_up = move_of(0, Step(-1, edition.game.start(seed), ()), 0)
        seats = [Seat(number, bot) for number, bot in enumerate(bots)]
        room = await self.room(self.store.add_table(edition, seed, seats, set_up))
        room.reseat()
        return room

    async def room(self, number: int) -> Room:
        if number in self.rooms:
            return self.rooms[number]
        if number not in self._entering:
            self._entering[number] = task = asyncio.create_task(self._load(number))
            task.add_done_callback(lambda _: self._entering.pop(number))
        return await asyncio.shield(self._entering[number])

    def delete(self, number: int) -> None:
        self.store.delete(number)
        if room := self.rooms.pop(number, None):
            room.is_gone = True
            room.changed()

    async def _load(self, number: int) -> Room:
        table = self.table(number)
        record = self.store.record(table)
        edition = await self._edition(table.edition, record)
        async with self._replaying:  # After a restart, they must not all take a slice at once.
            match = await Match.replayed(edition, record, range(record.players + 1))
        self.rooms[number] = room = Room(self.store, self.table(number), match, self._let_go)
        room.changed()
        return room

    async def _edition(
        self, name: str, rules: Game | Record, pictures: Pictures | None = None
    ) -> Edition:
        def build(pictures: Pictures) -> Edition:
            edition = Edition(rules if isinstance(rules, Game) else game_for(rules), pictures)
            edition.compile()
            return edition

        if (edition := self._known(name)) is None:
            async with self._compiling:
                work = partial(build, pictures or self.store.pictures(name))
                self._editions[name] = edition = self._known(name) or await loading(work)
        self._editions[name] = edition
        self._editions.move_to_end(name)
        if len(self._editions) > _KEPT_EDITIONS:
            self._editions.popitem(last=False)
        return edition

    def _known(self, name: str) -> Edition | None:
        in_use = (x.match.edition for x in self.rooms.values() if x.table.edition == name)
        return self._editions.get(name) or next(in_use, None)

    def _let_go(self, room: Room) -> None:
        number = room.table.id

        def forget() -> None:
            del self._leaving[number]
            if room.is_idle and not room.lock.locked():
                self.rooms.pop(number, None)

        if earlier := self._leaving.get(number):
            earlier.cancel()
        self._leaving[number] = asyncio.get_running_loop().call_later(_IDLE_SECONDS, forget)
