"""Someone who has an invitation. They are told only what their seat, or an onlooker, may know."""

from __future__ import annotations

import re
import unicodedata
from pathlib import PurePosixPath

import msgspec
from attrs import evolve

from ...grammar.base.words import printable
from ...interpreter.records.feedback import RATINGS, Remark
from ...interpreter.records.writer import SUFFIX, Record, record_text
from . import limits
from . import messages as m
from .advice import Objection
from .choices import Choice
from .editions import USUAL_BOT, bot_label
from .messages import Json, Refusal
from .rooms import Room
from .store import LIVE, Seat, Store, Table
from .visitors import Visitor, advise, hint, played, replay_json

_Change = m.Sit | m.Stand | m.Delegate | m.Play | m.Undo | m.Consent | m.Note | m.Rate
_Request = _Change | m.Explore | m.Why | m.Hint | m.Replay | m.Download | m.Sync

# They would turn round the words that follow a name.
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def finished_record(store: Store, table: Table, is_live: bool) -> Record:
    if is_live:
        raise Refusal(
            "not-over", "That would show secrets, so it must wait until the game is over."
        )
    return store.record(table)


def sitters_json(table: Table, room: Room | None) -> list[Json]:
    return [
        {"name": x.name, "bot": bot_label(x.bot), "isHere": bool(room and room.is_here(x))}
        for x in table.seats
    ]


def download_json(table: Table, record: Record) -> Json:
    stem = PurePosixPath(record.bundle.main).stem
    return {"name": f"{stem}-table-{table.id}{SUFFIX}", "text": record_text(record)}


class Guest(Visitor):
    requests = msgspec.json.Decoder(_Request)

    def __init__(self, room: Room, hello: m.Hello) -> None:
        if len(room.present) >= limits.CONNECTIONS_A_TABLE and not room.seat_of(hello.token or ""):
            message = f"{limits.CONNECTIONS_A_TABLE} are at this table already, which is the limit."
            raise Refusal("table-full", message)
        if sum(x.token == hello.token for x in room.present) >= limits.CONNECTIONS_A_SEAT:
            message = f"You have this table open {limits.CONNECTIONS_A_SEAT} times. Close a tab."
            raise Refusal("table-full", message)
        super().__init__(hello.edition)
        self.room = room
        self.token = hello.token or ""
        room.present.append(self)
        room.changed()

    def leave(self) -> None:
        self.room.present.remove(self)
        self.room.changed()

    async def flush(self) -> None:
        await self.room.store.flush()

    def news(self) -> Json:
        room, match = self.room, self.room.match
        if room.is_gone:
            raise Refusal("no-such-table", "The host has deleted this table.")
        seat = room.seat_of(self.token)
        number = seat.number if seat else None
        # Before it begins, someone could look at one hand after another.
        viewer = len(room.table.seats) if number is None else number
        own = number if room.status == "playing" else None
        frames = [] if room.status == "waiting" else match.frames(viewer, own)
        return {
            **self._unseen(match.edition, frames),
            **self._unheard(roster=self._roster(number), now=self._now(seat)),
        }

    def _roster(self, own: int | None) -> Json:
        room, proposal = self.room, self.room.proposal
        seated = {seat.token for seat in room.table.seats} - {""}
        return {
            "seat": own,
            "status": room.status,
            "sitters": sitters_json(room.table, room),
            "watchers": len({each.token for each in room.present} - seated),
            "waiting": room.table.waiting if room.status == "playing" else [],
            "proposal": proposal
            and {"number": proposal.number, "seat": proposal.seat, "undecided": room.undecided},
            "rating": None if own is None else room.ratings.get(own),
            "trouble": _trouble(room),
        }

    def _now(self, seat: Seat | None) -> Json:
        match = self.room.match
        if seat is None or seat.bot or self.room.status != "playing":
            return {"decision": None, "canUndo": False, "ticket": 0}
        return {
            "decision": match.decision(seat.number) if seat.number in match.waiting else None,
            "canUndo": bool(seat.held) or match.before_last_move([seat.number]) is not None,
            "ticket": seat.ticket,
        }

    async def answer(self, request: _Request) -> object:
        room = self.room
        match request:
            case m.Explore() | m.Why():
                return advise(self._choice(), request, self._note_refusal)
            case m.Hint():
                async with room.hinting:
                    return await hint(self._choice())
            case m.Replay():
                async with room.hinting:
                    return await replay_json(room.match.edition, self._record(), request.viewer)
            case m.Download():
                record = self._record()  # What people wrote is for the host.
                return download_json(
                    room.table, evolve(record, table={"seats": record.table["seats"]})
                )
            case m.Sync():
                return None
        async with room.lock:
            await self._change(request)
        return None

    async def _change(self, request: _Change) -> None:
        room = self.room
        match request:
            case m.Sit():
                self._sit(request.seat, _clean_name(request.name))
            case m.Stand():
                if room.status != "waiting":
                    raise Refusal("begun", "The game has begun. A bot can play for you.")
                room.reseat(Seat(self._seat().number))
            case m.Delegate():
                room.reseat(evolve(self._playing(), bot=USUAL_BOT if request.to_bot else ""))
            case m.Play():
                self._play(request)
            case m.Undo():
                await room.propose_undo(self._ticketed(request.ticket).number)
            case m.Consent():
                seat = self._playing()
                if room.proposal and room.proposal.number == request.proposal:
                    await room.consent(seat.number, agrees=request.agrees)
            case m.Note():
                self._note(request.frame, _clean_note(request.text))
            case m.Rate():
                self._rate(request.rating)

    def _record(self) -> Record:
        return finished_record(self.room.store, self.room.table, self.room.status in LIVE)

    def _seat(self) -> Seat:
        if seat := self.room.seat_of(self.token):
            return seat
        raise Refusal("no-seat", "You have no seat at this table.")

    def _playing(self) -> Seat:
        seat = self._seat()
        if self.room.status != "playing":
            raise Refusal("stale", "The game is not being played.")
        return seat

    def _ticketed(self, ticket: int) -> Seat:
        seat = self._playing()
        if seat.bot or ticket != seat.ticket:
            raise Refusal("stale", "The game has moved on since then.")
        return seat

    def _choice(self) -> Choice:
        seat = self._playing()
        if seat.bot or seat.number not in self.room.match.waiting:
            raise Refusal("not-your-turn", "It is not your turn.")
        return self.room.match.choices[seat.number]

    def _sit(self, number: int, name: str) -> None:
        room, seats = self.room, self.room.table.seats
        if own := room.seat_of(self.token):
            if own.number == number:
                return
            raise Refusal("seat-taken", "You have a seat already.")
        if not self.token or room.status not in LIVE:
            raise Refusal("no-seat", "No seat can be taken now.")
        if number >= len(seats) or not seats[number].is_open:
            raise Refusal("seat-taken", "That seat has been taken.")
        taken = [*room.match.edition.game.seat_names, *(seat.name for seat in seats)]
        if name.casefold() in map(str.casefold, taken):
            raise Refusal("bad-name", "That name is in use at this table. Choose another.")
        room.reseat(evolve(seats[number], name=name, token=self.token))

    def _play(self, request: m.Play) -> None:
        self._ticketed(request.ticket)
        choice = played(self._choice(), request.codes)
        if request.seconds is not None:
            choice = evolve(choice, seconds=round((choice.seconds or 0) + request.seconds, 1))
        self.room.choose(choice)

    def _note_refusal(self, found: Objection) -> None:
        """Past the limit these are dropped, since nobody asked for them to be kept."""
        room, seat = self.room, self._seat()
        sentence = found.sentence(room.match.edition.game.program)
        remark = Remark("refusal", room.match.moves, seat.name, sentence, found.tried, found.rule)
        room.store.add_remark(room.table.id, seat.number, remark)

    def _note(self, frame: int, text: str) -> None:
        room, seat = self.room, self._seat()
        positions = room.match.sights[seat.number].positions
        move = positions[frame] if frame < len(positions) - 1 else room.match.moves
        remark = Remark("note", move, seat.name, text)
        if not room.store.add_remark(room.table.id, seat.number, remark):
            raise Refusal("too-many-notes", f"One seat may leave at most {limits.REMARKS} notes.")

    def _rate(self, rating: int) -> None:
        room, seat = self.room, self._seat()
        if room.status in LIVE or rating not in RATINGS:
            raise Refusal("bad-request", "A game is rated from 1 to 5, once it is over.")
        remark = Remark("rating", room.match.moves, seat.name, str(rating))
        room.store.add_remark(room.table.id, seat.number, remark)
        room.ratings[seat.number] = rating
        room.changed()


def _trouble(room: Room) -> str:
    difference = room.match.difference
    if difference and room.table.status != "failed":
        return f"A newer nightdsl runs this game differently. {difference.diagnostic.message}"
    return "A bot cannot move. The host's terminal says why." if room.is_stuck else ""


def _clean_name(text: str) -> str:
    name = printable(" ".join(_DIRECTION_MARKS.sub("", text).split()))
    is_seen = any(unicodedata.category(letter)[0] in "LNPS" for letter in name)
    if not is_seen or len(name) > limits.NAME_LETTERS:
        raise Refusal("bad-name", f"Give a name of 1 to {limits.NAME_LETTERS} letters.")
    return name


def _clean_note(text: str) -> str:
    note = "\n".join(map(printable, text.strip().splitlines()))
    if not 1 <= len(note) <= limits.NOTE_LETTERS:
        raise Refusal("bad-note", f"A note has 1 to {limits.NOTE_LETTERS:,} letters.")
    return note
