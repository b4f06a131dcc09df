"""A report as plain data, which the terminal and the page both lay out. All its text is only text,
except that names in sentences stand between backquotes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from attrs import frozen

from ...interpreter.playtest.estimates import Estimate
from ...interpreter.playtest.measures import Unit

Tone: TypeAlias = Literal["fault", "notable", "plain"]


@frozen
class Finding:
    topic: str  # one word, which programs may rely on
    text: str
    tone: Tone = "plain"
    caveat: str = ""  # how far it may depend on the bots
    subject: str = ""  # which variant it is about


@frozen
class Tile:
    figure: str
    label: str
    note: str = ""


@frozen
class Table:
    """The first `words` columns hold words, and the rest figures.

    `bars` run from 0 to 1, and stand after the column that they plot, which is `plotted`.
    """

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: int = 1
    marked: frozenset[int] = frozenset()
    bars: Sequence[float] = ()
    page_only: bool = False
    plotted: int = 0
    terminal_only: bool = False


@frozen
class Mark:
    label: str
    estimate: Estimate
    is_strong: bool = True


@frozen
class Intervals:
    """A row for each mark. With `bars` they rise from 0, and otherwise they are dots."""

    title: str
    unit: Unit
    marks: Sequence[Mark]
    reference: tuple[float, str] | None = None
    bars: bool = False


@frozen
class Histogram:
    title: str
    series: Mapping[str, Mapping[int, int]]


@frozen
class Curves:
    title: str
    unit: Unit
    axis: str
    steps: Sequence[str]
    series: Mapping[str, Sequence[Estimate | None]]
    target: float | None = None


@frozen
class Grid:
    """Each cell has its text, and how good it is from 0 to 1."""

    title: str
    across: tuple[str, Sequence[str]]
    down: tuple[str, Sequence[str]]
    cells: Sequence[Sequence[tuple[str, float] | None]]


Chart: TypeAlias = Intervals | Histogram | Curves | Grid


@frozen
class Replay:
    what: str
    command: str
    detail: str = ""  # a diagnostic, laid out in lines


@frozen
class Line:
    number: int
    text: str
    count: str
    state: Literal["", "run", "part", "never", "aside"]


@frozen
class Listing:
    name: str
    lines: Sequence[Line]


@frozen
class Section:
    heading: str
    note: str = ""
    tables: Sequence[Table] = ()
    charts: Sequence[Chart] = ()
    replays: Sequence[Replay] = ()
    listings: Sequence[Listing] = ()
    points: Sequence[str] = ()
    is_open: bool = True  # whether its listings start unfolded
    page_only: bool = False


@frozen
class Document:
    kind: str
    title: str
    facts: Sequence[str]
    findings: Sequence[Finding]
    sections: Sequence[Section]
    command: str
    tiles: Sequence[Tile] = ()
    notices: Sequence[str] = ()
