"""What the workbench's page may ask, beside the table's own requests in `server.messages`."""

from __future__ import annotations

from typing import Literal, TypeAlias

from ..server.messages import Index, Request

JobKind: TypeAlias = Literal["balance", "print", "export", "invite"]
PlaytestBots: TypeAlias = Literal["random", "search:100", "expert:50"]


class Games(Request):
    """What there is to open, or to start from."""


class Visit(Request):
    """`name` is one that `Games` gave."""

    name: str


class Create(Request):
    source: Literal["template", "copy", "from"]  # a flag of `nightdsl new`
    name: str


class Change(Request):
    """`options` take the place of all earlier ones, and are as `--set` takes them."""

    players: Index | None
    options: dict[str, str]


class Arrange(Request):
    bots: list[str]  # by seat; the designer's are empty
    sees_all: bool


class Restart(Request):
    pass


class Rewind(Request):
    position: Index


class Explain(Request):
    text: str


class Variant(Request):
    title: str


class Example(Request):
    """Without `is_saved`, the example is only shown."""

    title: str
    is_saved: bool = False


class Pin(Request):
    pass


class Playtest(Request):
    bots: PlaytestBots


class Start(Request):
    job: JobKind


class Stop(Request):
    job: JobKind


class Fetch(Request):
    job: JobKind
