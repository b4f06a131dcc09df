"""What a game says to its players, and how it asks to be laid out. None of it affects play."""

from __future__ import annotations

from typing import Literal, TypeAlias

from attrs import define, field, frozen

from ..base.source import Span

TOPICS = ("aim", "setup", "turn", "scoring", "ending")
FACE_SPOTS = ("top left", "top right", "middle", "bottom left", "bottom", "bottom right", "nowhere")
BOARD_SIDES = ("top", "right", "bottom", "left")

Subject: TypeAlias = Literal["topic", "heading", "action", "component"]


@frozen
class Prose:
    """An `about`, with its gaps filled for one player count and set of options."""

    subject: Subject
    name: str
    paragraphs: tuple[str, ...]


@frozen
class Picture:
    """The file that a `display` names. For cards it may have gaps, such as `{name}`."""

    path: str
    span: Span


@frozen
class Ring:
    spaces: tuple[int, ...]  # named values, in their order round the ring
    is_opposed: bool  # The second seat numbers the same spaces from the other end.


@define
class TableLayout:
    """All that `layout` says. Things go by their declared names."""

    rows: list[tuple[str, ...]] = field(factory=list)  # of shared things, from the far side
    shapes: dict[str, str] = field(factory=dict)  # of zones and counters
    orders: dict[str, str] = field(factory=dict)  # the column that a zone's cards are sorted by
    rings: dict[str, Ring] = field(factory=dict)
    faces: dict[str, dict[str, str]] = field(factory=dict)  # by kind of card, each column's spot
    places: dict[int, tuple[int, int]] = field(factory=dict)  # on the map: across, and down
    sides: dict[str, int] = field(factory=dict)  # of the board, each with the seat that it marks
