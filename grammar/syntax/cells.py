"""The shape of a table: its rows as typed between bars, and the names of its columns."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..base.diagnostics import mistake
from ..base.source import Span
from . import nodes as s

# These hold words for players, which are never read as values.
FREE_TEXT_COLUMNS = ("name", "symbol", "text")
YES_NO = {"yes": 1, "true": 1, "no": 0, "false": 0}
KEPT_AS_TEXT = "To print it as it stands, copy it to a column that no rule reads."
_BAR = re.compile(r"(?<!\\)\|")
_RULED = re.compile(r":?-{2,}:?")


def split_row(row: str) -> tuple[list[str], str]:
    """What stands between the bars, spaces and all, and any comment after the last."""
    pieces = _BAR.split(row[1:])
    last = pieces[-1].strip()
    return (pieces[:-1], last) if not last or last.startswith("#") else (pieces, "")


def cells_in(row: str, span: Span) -> tuple[s.Cell, ...]:
    cells = []
    column = span.column + 1
    for piece in split_row(row)[0]:
        start = column + (len(piece) - len(piece.lstrip()) if piece.strip() else 0)
        at = Span(span.source, span.line, start, span.line, start + len(piece.strip()))
        cells.append(s.Cell(piece.strip().replace("\\|", "|"), span=at))
        column += len(piece) + 1
    return tuple(cells)


def is_ruled(texts: Iterable[str]) -> bool:
    """Whether a row is only the dashes that Markdown puts under the headings."""
    return all(map(_RULED.fullmatch, texts))


def column_name(heading: s.Cell) -> str:
    return "_".join(heading.text.lower().split())


def column_names(rows: s.Rows) -> list[str]:
    return [column_name(cell) for cell in rows.header]


def filled(row: Iterable[s.Cell]) -> int:
    """How many of its cells are not blank."""
    return sum(bool(cell.text) for cell in row)


def columns_of(rows: s.Rows) -> list[str]:
    """The columns' names, once each is known to have its own, and a cell in every row."""
    columns = column_names(rows)
    if not columns:
        raise mistake("bad-table", rows.span, "This table has no columns.")
    for index, cell in enumerate(rows.header):
        if not columns[index] or columns[index] in columns[:index]:
            raise mistake("bad-table", cell.span, "Each column needs a heading of its own.")
    for row in rows.rows:
        if len(row) != len(columns):
            raise mistake(
                "bad-table",
                row[0].span.through(row[-1].span) if row else rows.span,
                f"Each row needs a cell for each column: {len(columns)}, not {len(row)}.",
                "Put a `|` between cells, and keep one for a cell that is blank.",
            )
    return columns
