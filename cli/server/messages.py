"""What a browser may ask. scripts/types.d.ts has the answers, and the news that comes unasked."""

from __future__ import annotations

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from ...grammar.base.diagnostics import Error
from . import limits

Json: TypeAlias = dict[str, Any]

Index = Annotated[int, Meta(ge=0, le=2**31)]
Code = Annotated[int, Meta(ge=0, le=2**53)]
Codes = Annotated[list[Code], Meta(max_length=500)]
Token = Annotated[str, Meta(pattern=r"^[\w-]{22,64}$")]


class Refusal(Error):
    """`name` is for programs."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


class Request(Struct, tag_field="ask", tag=str.lower, kw_only=True):
    id: Index  # The reply has the same.

    @property
    def weight(self) -> float:
        """How many requests it counts as."""
        return 1


class Hello(Request):
    """The first request. `key` is the host's or an invitation, and `token` holds a seat."""

    key: str
    token: Token | None = None
    edition: str = ""  # the one that the browser has already


class Sync(Request):
    """It changes nothing. Its reply comes after all the news so far."""


# From a guest


class Sit(Request):
    seat: Index
    name: str


class Stand(Request):
    pass


class Delegate(Request):
    to_bot: bool


class Play(Request):
    """`ticket` came with the decision, and is good for one request."""

    ticket: Index
    codes: Codes
    seconds: Annotated[float, Meta(ge=0, le=1e8)] | None = None


class Explore(Request):
    ways: Annotated[list[Codes], Meta(max_length=200)]
    is_meant: bool = False  # If so, the player is shown any refusal.

    @property
    def weight(self) -> float:
        return 1 + sum(map(len, self.ways)) / limits.CODES_A_REQUEST


class Attempt(Struct):
    code: Code
    faces: Codes


class Why(Request):
    attempts: Annotated[list[Attempt], Meta(max_length=1000)]

    @property
    def weight(self) -> float:
        return 1 + len(self.attempts) / limits.CODES_A_REQUEST


class Hint(Request):
    pass


class Undo(Request):
    ticket: Index


class Consent(Request):
    """`proposal` is the number of the request to undo."""

    proposal: Index
    agrees: bool


class Note(Request):
    frame: Index
    text: str


class Rate(Request):
    rating: Index


# From a guest or the host, who names the table


class Replay(Request):
    viewer: Index
    table: Index = 0


class Download(Request):
    table: Index = 0


# From the host


class Tables(Request):
    pass


class Offer(Request):
    game: Index
    variants: list[str] = []
    players: Index | None = None
    options: dict[str, str] = {}


class Open(Offer):
    bots: list[str] = []  # by seat; a person's is empty


class Reseat(Request):
    """With no `bot`, the seat is opened to whoever has the invitation."""

    table: Index
    seat: Index
    bot: str = ""


class Close(Request):
    table: Index


class Delete(Request):
    table: Index
