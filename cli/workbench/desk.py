"""The designer's own table. Its game outlives the rules that it began with."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from ...grammar.base.diagnostics import Error, FileError
from ...interpreter.records.replays import restacked
from ...interpreter.records.writer import Record, record_of
from ..server.background import loading
from ..server.choices import Choice
from ..server.editions import USUAL_BOT, Edition
from ..server.match import Match
from ..server.thinking import RETRY_SECONDS, think

_RESTACKED = (
    "The cards have changed. Those that remain keep their order, and new ones go underneath."
)
_RESTARTED = "The game in progress does not fit these rules, so this is a new one."


async def _match(edition: Edition, record: Record | None) -> Match:
    """With no record, a new game."""
    viewers = range(edition.game.players + 2)
    return await Match.replayed(
        edition, record or record_of(edition.game.start(), save=True), viewers
    )


async def carried_over(edition: Edition, record: Record | None) -> tuple[Match, list[str]]:
    """And what the designer should know of that. It raises if no game can start."""
    if record is None or record.players != edition.game.players:
        return await _match(edition, None), []
    stacked = await loading(partial(restacked, record, edition.game))
    try:
        match = await _match(edition, stacked)
    except FileError:
        return await _match(edition, None), [_RESTARTED]
    notices = [_RESTACKED] if stacked != record else []
    if difference := match.difference:
        notices.append(f"These rules part from your game. {difference.diagnostic.message}")
        if match.moves < record.moves:
            notices[-1] += (
                f" It goes on from there, with {match.moves} of its {record.moves} moves."
            )
    return match, notices


class Desk:
    """Hold `lock` while changing it."""

    def __init__(self, match: Match, on_change: Callable[[], None]) -> None:
        self.match = match
        self.bots = [
            "",
            *[USUAL_BOT] * (match.edition.game.players - 1),
        ]  # The designer's are empty.
        self.sees_all = False
        self.notices: Sequence[str] = ()
        self.ticket = 0
        self.lock = asyncio.Lock()
        self._on_change = on_change
        self._parted: Record | None = None
        self._thinking: asyncio.Task[None] | None = None
        self._changed()

    @property
    def own(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.bots) if not bot]

    @property
    def asked(self) -> Choice | None:
        """The first of the designer's seats that has still to choose."""
        return next((self.match.choices[x] for x in self.match.waiting if x in self.own), None)

    @property
    def viewer(self) -> int:
        narrator = len(self.bots) + 1
        return narrator if self.sees_all or len(self.own) != 1 else self.own[0]

    @property
    def record(self) -> Record:
        """Until the designer plays on, moves that some rules refused wait for rules that do not."""
        return self._parted or self.match.record()

    def take_over(self, match: Match, notices: Sequence[str]) -> None:
        """`match` is `record`, under other rules."""
        self._parted = self.record if notices else None
        self.match, self.notices = match, notices
        players, known = match.edition.game.players, match.edition.bots
        bots = [*self.bots, *[USUAL_BOT] * players][:players]
        self.arrange([bot and (bot if bot in known else USUAL_BOT) for bot in bots], self.sees_all)

    def arrange(self, bots: Sequence[str], sees_all: bool) -> None:
        self.bots, self.sees_all = list(bots), sees_all
        self._changed()

    def choose(self, choice: Choice) -> None:
        self.match.take(self.match.sequel(choice))
        if choice.seat in self.own:
            self._parted, self.notices = None, ()
        self._changed()

    async def rewind(self, position: int | None) -> None:
        """To so many moves, or else to a new game."""
        record = None if position is None else self.match.record(min(position, self.match.moves))
        self.match = await _match(self.match.edition, record)
        self._parted, self.notices = None, ()
        self._changed()

    async def undo(self) -> None:
        begun = [x for x in self.own if x in self.match.choices and self.match.choices[x].moves]
        if begun:
            self.choose(self.match.withdrawn(begun[-1]))
        elif (position := self.match.before_last_move(self.own)) is not None:
            await self.rewind(position)

    def close(self) -> None:
        if self._thinking:
            self._thinking.cancel()

    def _changed(self) -> None:
        """Bots wait for the designer's part of an `everyone at once`, so as not to disturb it."""
        self.ticket += 1
        if self._thinking is not asyncio.current_task():
            self.close()
        if self.match.waiting and not self.asked:
            choice = self.match.choices[self.match.waiting[0]]
            self._thinking = asyncio.create_task(self._let_bot_move(choice))
        self._on_change()

    async def _let_bot_move(self, choice: Choice) -> None:
        while True:
            try:
                codes = await think(self.bots[choice.seat], choice.state.seed, choice)
                break
            except Error as error:
                self.notices = list(dict.fromkeys([*self.notices, f"A bot cannot move. {error}"]))
                self._on_change()
                await asyncio.sleep(RETRY_SECONDS)
        async with self.lock:
            self.choose(choice.after_codes(codes))
