"""A table that is in use: its game, who sits where, and its bots. Each change is stored first."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Protocol

from attrs import define, evolve

from ...interpreter.api.errors import IllegalMove
from ...interpreter.api.events import Chance
from ...interpreter.api.state import Played
from ...interpreter.core import layout
from ...interpreter.records.feedback import Remark
from .choices import Choice
from .frames import Step
from .match import Match
from .messages import Refusal
from .store import LIVE, Move, Seat, Status, Store, Table
from .thinking import RETRY_SECONDS, think

log = logging.getLogger(__name__)


class Present(Protocol):
    """Someone who is connected to a room."""

    token: str

    def wake(self) -> None:
        """There may be news."""


@define
class Proposal:
    """A request to undo. It is not stored, so it lapses if the server stops."""

    number: int
    seat: int
    position: int
    agreed: set[int]


def move_of(number: int, step: Step, since: int, seconds: float | None = None) -> Move:
    """`since` is how long the history was before the step."""
    happened = step.state.history[since:]
    text = "".join(each.text for each in happened if isinstance(each, Played))
    chances = [each for each in happened if isinstance(each, Chance)]
    return Move(number, step.seat, text, chances, step.state.block[layout.RANDOM], seconds)


class Room:
    """Hold `lock` while changing it, since an undo takes a while."""

    def __init__(
        self, store: Store, table: Table, match: Match, on_idle: Callable[[Room], None]
    ) -> None:
        self.store, self.table, self.match = store, table, match
        self.present: list[Present] = []
        self.proposal: Proposal | None = None
        self.ratings = store.ratings(table.id)
        self.lock, self.hinting = asyncio.Lock(), asyncio.Lock()
        self.is_gone = self.is_stuck = False
        self._on_idle = on_idle
        self._proposals = 0
        self._bots: asyncio.Task[None] | None = None
        for seat in table.seats:
            self._take_up(seat)

    def _take_up(self, seat: Seat) -> None:
        """Where a later release refuses what was held, the seat is asked again."""
        if choice := self.match.choices.get(seat.number):
            with suppress(IllegalMove):
                for text in seat.held:
                    choice = choice.after(choice.state.parse_move(text))
                self.match.take(self.match.sequel(evolve(choice, seconds=seat.seconds)))

    @property
    def status(self) -> Status:
        """Nobody may play on if a later release runs the stored moves differently."""
        is_astray = self.match.difference and self.table.status in LIVE
        return "closed" if is_astray else self.table.status

    @property
    def is_idle(self) -> bool:
        return not self.present and self._bots is None

    def seat_of(self, token: str) -> Seat | None:
        return next((seat for seat in self.table.seats if token and seat.token == token), None)

    def is_here(self, seat: Seat) -> bool:
        return bool(seat.token) and any(each.token == seat.token for each in self.present)

    def changed(self) -> None:
        for each in self.present:
            each.wake()
        if self._bots is None and self._bot_to_move():
            self._bots = asyncio.create_task(self._let_bots_move())
        if self.is_idle:
            self._on_idle(self)

    def reseat(self, *seats: Seat) -> None:
        """The game begins when no seat is open."""
        table = self._with(seats)
        if table.status == "waiting" and not any(seat.is_open for seat in table.seats):
            table.status = "playing" if self.match.choices else "finished"
            table.waiting, table.result = self.match.waiting, self.match.state.outcome
        self.store.update(table, seats)
        self.table, self.proposal = table, None  # It was put to other people.
        self.changed()

    def close(self) -> None:
        if self.table.status in LIVE:
            table = evolve(self.table, status="closed", waiting=[])
            self.store.update(table, ())
            self.table, self.proposal = table, None
            self.changed()

    def choose(self, choice: Choice) -> None:
        """A seat's choice has gone further, or been withdrawn."""
        sequel = self.match.sequel(choice)
        was, steps = self.table.seats[choice.seat], sequel.steps
        held = tuple(move.text for move in choice.moves)
        seats = [evolve(was, ticket=was.ticket + 1, held=held, seconds=choice.seconds)]
        if steps:
            seats += [seat for seat in self.table.seats if seat.held and seat is not was]
            seats = [evolve(seat, held=(), seconds=None) for seat in seats]
        table = self._with(seats)
        table.waiting = sequel.waiting
        if steps and not table.waiting:
            table.status = "failed" if steps[-1].has_failed else "finished"
            table.result = None if steps[-1].has_failed else steps[-1].state.outcome
        self.store.update(table, seats, list(self._moves(choice, steps)))
        self.table = table
        self.match.take(sequel)
        if not was.bot or not table.waiting:
            self.proposal = None
        self.changed()

    def _moves(self, last: Choice, steps: Sequence[Step]) -> Iterator[Move]:
        """A choice's time goes with its first step."""
        choices = {**self.match.choices, last.seat: last}
        since = len(self.match.state.history)
        for number, step in enumerate(steps, self.match.moves + 1):
            choice = choices.pop(step.seat, None)
            yield move_of(number, step, since, choice.seconds if choice else None)
            since = len(step.state.history)

    def _with(self, seats: Sequence[Seat]) -> Table:
        changed = {seat.number: seat for seat in seats}
        return evolve(self.table, seats=[changed.get(x.number, x) for x in self.table.seats])

    async def propose_undo(self, seat: int) -> None:
        """A choice that nobody has seen needs no consent."""
        choice, position = self.match.choices.get(seat), self.match.before_last_move([seat])
        if choice and choice.moves:
            self.choose(self.match.withdrawn(seat))
            name, text = self.table.seats[seat].name, ", ".join(x.text for x in choice.moves)
            self.store.add_remark(self.table.id, seat, Remark("undo", self.match.moves, name, text))
        elif position is None:
            raise Refusal("no-move", "You have made no move to take back.")
        elif self.proposal is None:
            self._proposals += 1
            self.proposal = Proposal(self._proposals, seat, position, set())
            await self.consent(seat, agrees=True)

    @property
    def undecided(self) -> list[int]:
        """The people who have still to answer the proposal. Bots always agree."""
        people = (seat.number for seat in self.table.seats if seat.token and not seat.bot)
        return [seat for seat in people if self.proposal and seat not in self.proposal.agreed]

    async def consent(self, seat: int, *, agrees: bool) -> None:
        assert self.proposal is not None
        proposal = self.proposal
        proposal.agreed.add(seat)
        if not agrees or not self.undecided:
            self.proposal = None
        if agrees and self.proposal is None:
            await self._undo(proposal)
        self.changed()

    async def _undo(self, proposal: Proposal) -> None:
        was, position = self.match, proposal.position
        match = await Match.replayed(was.edition, was.record(position), was.sights)
        lost = (x for x in was.state.history[len(match.state.history) :] if isinstance(x, Played))
        text = next(move.text for move in lost if move.seat == proposal.seat)
        seats = [evolve(x, ticket=x.ticket + 1, held=(), seconds=None) for x in self.table.seats]
        table = evolve(self.table, seats=seats, waiting=match.waiting)
        remark = Remark("undo", position, seats[proposal.seat].name, text)
        self.store.take_back(table, position, proposal.seat, remark)
        self.table, self.match = table, match

    def _bot_to_move(self) -> Seat | None:
        waiting = self.match.waiting if self.status == "playing" and not self.is_gone else ()
        return next((self.table.seats[x] for x in waiting if self.table.seats[x].bot), None)

    async def _let_bots_move(self) -> None:
        while seat := self._bot_to_move():
            try:
                await self._let_bot_move(seat)
            except Exception as error:  # Whatever it is, the people must hear of it.
                if not self.is_stuck:
                    log.error("A bot at table %d cannot move. %s", self.table.id, error)
                self.is_stuck = True
                self.changed()
                await asyncio.sleep(RETRY_SECONDS)
        self._bots, self.is_stuck = None, False
        self.changed()

    async def _let_bot_move(self, seat: Seat) -> None:
        asked = self.match.choices[seat.number]
        codes = await think(seat.bot, asked.state.seed, asked)
        async with self.lock:
            is_still_asked = self.match.choices.get(seat.number) is asked
            if is_still_asked and self._bot_to_move() == seat:
                self.is_stuck = False
                self.choose(asked.after_codes(codes))
