"""The SQLite file that holds every table.

Moves and chance are kept in words, as a record has them, since codes may change between releases.
Each method is one transaction. Once it returns it outlasts a crash, and after `flush` a power cut.
"""

from __future__ import annotations

import asyncio
import os
import secrets
import sqlite3
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec
from attrs import astuple, define, frozen

from ...grammar.base.diagnostics import Error
from ...grammar.loading.loader import Bundle
from ...interpreter.api.events import Chance
from ...interpreter.api.state import Outcome, Played
from ...interpreter.core.bits import wrap
from ...interpreter.records.feedback import PERSON, Feedback, Remark, table_lines
from ...interpreter.records.writer import Record, Step
from ..looks.pictures import Pictures
from . import limits
from .editions import Edition

SCHEMA_VERSION = 1
_APPLICATION = int.from_bytes(b"nDSL")
_SETTINGS = (
    "foreign_keys = ON",
    "journal_mode = WAL",
    "synchronous = NORMAL",  # With FULL, every table would wait for each write of the disk.
    "wal_autocheckpoint = 10000",  # They do all wait for this, so it is seldom.
)
_SCHEMA = f"""
CREATE TABLE host (key TEXT NOT NULL);
CREATE TABLE editions (
    id TEXT PRIMARY KEY, title TEXT NOT NULL, players INTEGER NOT NULL,
    bundle TEXT NOT NULL, options TEXT NOT NULL, pictures TEXT NOT NULL
);
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT, invitation TEXT NOT NULL UNIQUE,
    edition TEXT NOT NULL REFERENCES editions, seed INTEGER NOT NULL, opened REAL NOT NULL,
    status TEXT NOT NULL, waiting TEXT NOT NULL, result TEXT NOT NULL DEFAULT 'null'
);
CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, seat INTEGER NOT NULL,
    bot TEXT NOT NULL, name TEXT NOT NULL, token TEXT NOT NULL, ticket INTEGER NOT NULL,
    held TEXT NOT NULL, seconds REAL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, number INTEGER NOT NULL,
    seat INTEGER NOT NULL, text TEXT NOT NULL, chances TEXT NOT NULL,
    generator INTEGER NOT NULL, seconds REAL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
CREATE TABLE remarks (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, seat INTEGER NOT NULL,
    kind TEXT NOT NULL, move INTEGER NOT NULL, name TEXT NOT NULL, text TEXT NOT NULL,
    tried TEXT NOT NULL, rule TEXT NOT NULL
);
CREATE INDEX remarks_by_seat ON remarks (table_id, seat, kind);
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {SCHEMA_VERSION};
"""

# A table waits for its seats to fill. `closed` is by the host, before the rules ended the game.
Status: TypeAlias = Literal["waiting", "playing", "finished", "failed", "closed"]
LIVE = ("waiting", "playing")


@frozen
class Seat:
    """It is open if it has neither a bot nor a person. With both, the bot is standing in."""

    number: int
    bot: str = ""
    name: str = ""
    token: str = ""
    ticket: int = 0  # goes up whenever what the seat was asked stops being the question
    held: tuple[str, ...] = ()  # moves that wait for the rest of a pick, or for other seats
    seconds: float | None = None  # that they took

    @property
    def is_open(self) -> bool:
        return not self.bot and not self.token


@frozen
class Move:
    """With the chance that followed it. Number 0 is the set-up, and has no seat or text."""

    number: int
    seat: int
    text: str
    chances: Sequence[Chance]
    generator: int
    seconds: float | None = None


@define
class Table:
    id: int
    invitation: str
    edition: str
    title: str
    opened: float
    status: Status
    waiting: list[int]
    result: Outcome | None
    seats: list[Seat]


def new_key() -> str:
    return secrets.token_urlsafe(16)


_numbers = msgspec.json.Decoder(list[int]).decode
_result = msgspec.json.Decoder(Outcome | None).decode


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Store:
    def __init__(self, path: Path) -> None:
        self._log = Path(f"{path.resolve()}-wal")
        self._flushed = 0  # how many changes are on the disk
        self._flushing: asyncio.Task[None] | None = None
        try:
            path.touch(mode=0o600)  # It holds every secret, and every key.
            self._db = sqlite3.connect(path, timeout=1)
            self._prepare(path)
        except OSError as error:
            raise Error(f"`{path}` cannot be opened. {error.strerror}.") from None
        except sqlite3.Error as error:
            if error.sqlite_errorname == "SQLITE_BUSY":
                problem = "is in use, perhaps by another `nightdsl serve`"
            else:
                problem = f"cannot be used: {error}"
            raise Error(f"`{path}` {problem}. --database names another file.") from None

    def _prepare(self, path: Path) -> None:
        db = self._db
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        [(application,)] = db.execute("PRAGMA application_id")
        [(version,)] = db.execute("PRAGMA user_version")
        [(parts,)] = db.execute("SELECT count(*) FROM sqlite_master")
        if parts and application != _APPLICATION:
            raise Error(f"`{path}` is another program's database, so it was left alone.")
        if version > SCHEMA_VERSION:
            raise Error(
                f"`{path}` is of version {version}, and this nightdsl reads up to "
                f"{SCHEMA_VERSION}. Install a newer nightdsl."
            )
        for setting in _SETTINGS:
            db.execute(f"PRAGMA {setting}")
        if not parts:
            db.executescript(f"BEGIN; {_SCHEMA}")
            db.execute("INSERT INTO host VALUES (?)", [new_key()])
            db.commit()
        self.host_key: str = db.execute("SELECT key FROM host").fetchone()[0]

    async def flush(self) -> None:
        """Wait until all so far is on the disk. One write serves all who waited (group commit)."""
        wanted = self._db.total_changes
        while self._flushed < wanted:
            if self._flushing is None or self._flushing.done():
                self._flushing = asyncio.create_task(self._write_log())
            await asyncio.shield(self._flushing)

    async def _write_log(self) -> None:
        changes = self._db.total_changes
        try:
            with self._log.open("r+b") as log:
                await asyncio.to_thread(os.fsync, log)
        except OSError as error:
            raise sqlite3.OperationalError(error.strerror) from error
        self._flushed = changes

    def close(self) -> None:
        self._db.close()

    def tables(self, only: int | None = None) -> list[Table]:
        """The latest is first."""
        rows = self._db.execute(
            "SELECT tables.id, invitation, edition, title, opened, status, waiting, result "
            "FROM tables JOIN editions ON edition = editions.id "
            f"{'' if only is None else 'WHERE tables.id = :only'} ORDER BY tables.id DESC",
            {"only": only},
        )
        return [
            Table(
                n,
                key,
                edition,
                title,
                opened,
                status,
                _numbers(waiting),
                _result(end),
                self._seats(n),
            )
            for n, key, edition, title, opened, status, waiting, end in rows.fetchall()
        ]

    def _seats(self, table: int) -> list[Seat]:
        rows = self._db.execute("SELECT * FROM seats WHERE table_id = ? ORDER BY seat", [table])
        return [
            Seat(seat, bot, name, token, ticket, tuple(msgspec.json.decode(held)), seconds)
            for _, seat, bot, name, token, ticket, held, seconds in rows
        ]

    def invited_to(self, invitation: str) -> int | None:
        rows = self._db.execute("SELECT id FROM tables WHERE invitation = ?", [invitation])
        return next((number for (number,) in rows), None)

    def count_live(self) -> int:
        query = "SELECT count(*) FROM tables WHERE status IN (?, ?)"
        return int(self._db.execute(query, LIVE).fetchone()[0])

    def pictures(self, edition: str) -> Pictures:
        [(text,)] = self._db.execute("SELECT pictures FROM editions WHERE id = ?", [edition])
        return msgspec.json.decode(text, type=Pictures)

    def record(self, table: Table) -> Record:
        """It needs no rules to be run, so it is whole whatever has become of them."""
        [(seed, players, bundle, options)] = self._db.execute(
            "SELECT seed, players, bundle, options FROM tables "
            "JOIN editions ON edition = editions.id WHERE tables.id = ?",
            [table.id],
        )
        moves = self._db.execute(
            "SELECT seat, text, chances, generator FROM moves WHERE table_id = ? ORDER BY number",
            [table.id],
        ).fetchall()
        steps: list[Step] = []
        for seat, text, chances, _ in moves:
            steps += [Played(seat, text)] if text else []
            steps += msgspec.json.decode(chances, type=list[Chance])
        return Record(
            title=table.title,
            bundle=msgspec.json.decode(bundle, type=Bundle),
            players=players,
            options=msgspec.json.decode(options),
            seed=seed,
            table=table_lines(self.feedback(table)),
            steps=tuple(steps),
            result=table.result,
            generator=None if table.result else moves[-1][3] % 2**64,
        )

    def feedback(self, table: Table) -> Feedback:
        times = self._db.execute(
            "SELECT seconds FROM moves WHERE table_id = ? AND number > 0 ORDER BY number",
            [table.id],
        )
        remarks = self._db.execute(
            "SELECT kind, move, name, text, tried, rule FROM remarks WHERE table_id = ? "
            "ORDER BY move, rowid",
            [table.id],
        )
        return Feedback(
            [seat.bot or PERSON for seat in table.seats],
            {seat.number: seat.name for seat in table.seats if seat.name},
            [seconds for (seconds,) in times],
            [Remark(*row) for row in remarks],
        )

    def ratings(self, table: int) -> dict[int, int]:
        query = "SELECT seat, text FROM remarks WHERE table_id = ? AND kind = 'rating'"
        return {seat: int(text) for seat, text in self._db.execute(query, [table])}

    def count_notes(self, table: int) -> int:
        query = "SELECT count(*) FROM remarks WHERE table_id = ? AND kind = 'note'"
        return int(self._db.execute(query, [table]).fetchone()[0])

    def add_table(self, edition: Edition, seed: int, seats: Sequence[Seat], set_up: Move) -> int:
        game = edition.game
        rules = map(_json, (game.rulebook.bundle, game.options, edition.pictures))
        with self._db as db:
            db.execute(
                "INSERT OR IGNORE INTO editions VALUES (?, ?, ?, ?, ?, ?)",
                [edition.id, game.title, game.players, *rules],
            )
            table = db.execute(
                "INSERT INTO tables (invitation, edition, seed, opened, status, waiting) "
                "VALUES (?, ?, ?, ?, 'waiting', '[]')",
                [new_key(), edition.id, seed, time.time()],
            ).lastrowid
            assert table is not None
            self._put(table, seats, [set_up])
        return table

    def update(self, table: Table, seats: Iterable[Seat], moves: Sequence[Move] = ()) -> None:
        """`table` gives the status, who is waited for, and the result."""
        with self._db:
            self._update(table, seats, moves)

    def take_back(self, table: Table, position: int, seat: int, remark: Remark) -> None:
        """What was said of the moves that go is kept, at the position that is returned to."""
        with self._db as db:
            db.execute("DELETE FROM moves WHERE table_id = ? AND number > ?", [table.id, position])
            query = "UPDATE remarks SET move = min(move, ?) WHERE table_id = ?"
            db.execute(query, [position, table.id])
            self._update(table, table.seats, ())
            self._add_remark(table.id, seat, remark)

    def add_remark(self, table: int, seat: int, remark: Remark) -> bool:
        """Whether there was room. A rating takes the place of the seat's last one."""
        with self._db as db:
            if remark.kind == "rating":
                query = "DELETE FROM remarks WHERE table_id = ? AND seat = ? AND kind = 'rating'"
                db.execute(query, [table, seat])
            return self._add_remark(table, seat, remark)

    def delete(self, table: int) -> None:
        with self._db as db:
            db.execute("DELETE FROM tables WHERE id = ?", [table])
            db.execute("DELETE FROM editions WHERE id NOT IN (SELECT edition FROM tables)")

    def _update(self, table: Table, seats: Iterable[Seat], moves: Sequence[Move]) -> None:
        self._db.execute(
            "UPDATE tables SET status = ?, waiting = ?, result = ? WHERE id = ?",
            [table.status, _json(table.waiting), _json(table.result), table.id],
        )
        self._put(table.id, seats, moves)

    def _put(self, table: int, seats: Iterable[Seat], moves: Sequence[Move]) -> None:
        self._db.executemany(
            "REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [(table, *astuple(x, recurse=False)[:5], _json(x.held), x.seconds) for x in seats],
        )
        self._db.executemany(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)",
            [
                (table, x.number, x.seat, x.text, _json(x.chances), wrap(x.generator), x.seconds)
                for x in moves
            ],
        )

    def _add_remark(self, table: int, seat: int, remark: Remark) -> bool:
        """One that is sent twice is kept once."""
        earlier = self._db.execute(
            "SELECT kind, move, name, text, tried, rule FROM remarks "
            "WHERE table_id = ? AND seat = ? AND kind = ?",
            [table, seat, remark.kind],
        ).fetchall()
        if astuple(remark) in earlier:
            return True
        if len(earlier) >= limits.REMARKS:
            return False
        query = "INSERT INTO remarks VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        self._db.execute(query, [table, seat, *astuple(remark)])
        return True
