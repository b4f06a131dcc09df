"""A sheet's text to cells, under their headings."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from itertools import islice
from statistics import median_low
from string import ascii_uppercase

from attrs import evolve

from ..base import limits
from ..base.diagnostics import mistake
from ..base.source import Source, Span
from ..syntax import cells
from ..syntax import nodes as s
from ..syntax.typography import straighten_cell

_SEPARATORS = ["\t", ";", ",", "|"]
_NO_SEPARATOR = "\x1f"  # No source holds a control character.
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[\t;,]*\n', re.IGNORECASE)
_SAMPLE = 20_000  # characters
_ROWS_ABOVE_HEADER = 20
_USUAL_COLUMNS = {"name", "card name", "players", "copies", "qty", "quantity"}

Row = list[s.Cell]


def read_sheet(source: Source) -> s.Rows:
    """The first row is the header, unless a title stands above it. Blank rows are left out."""
    declared = _DECLARED_SEPARATOR.match(source.text)
    rows = _from_header(source, declared[1] if declared else _separator(source), bool(declared))
    # Under a single heading, a comma is only a comma: `each 1, 2, 3`.
    if rows and not declared and (len(rows[0]) == 1 or _is_under_one_heading(rows[0], source)):
        rows = _from_header(source, _NO_SEPARATOR, False)
        if rows and any(separator in rows[0][0].text.rstrip(",;") for separator in _SEPARATORS):
            hint = "Give each row as many cells as the headings, or start the file with `sep=,`."
            raise mistake("bad-table", rows[0][0].span, "The columns cannot be told apart.", hint)
    if len(rows) < 2:
        hint = "Its first row names the columns, and each row below is a card."
        raise mistake("bad-table", source.start, "This table has no rows.", hint)
    header, *body = rows
    columns = [index for index, cell in enumerate(header) if cell.text]
    check_size(len(body), len(columns), header[columns[0]].span)
    for row in body:
        # A spreadsheet saves every row as wide as its headings, so one that is wider was mistyped.
        if stray := next((cell for cell in row[len(header) :] if cell.text), None):
            message = "This cell is in a column that has no heading."
            hint = (
                "Give the column a heading. A cell that holds the separator needs quotes round it."
            )
            raise mistake("unnamed-column", stray.span, message, hint)
        row += [evolve(row[-1], text="")] * (columns[-1] + 1 - len(row))
    kept = (tuple(row[index] for index in columns) for row in body)
    return s.Rows(
        tuple(evolve(header[i], text=re.sub("[ -]", "_", header[i].text)) for i in columns),
        tuple(row for row in kept if cells.filled(row)),
        span=header[columns[0]].span.through(body[-1][-1].span),
    )


def check_size(rows: int, columns: int, at: Span) -> None:
    for count, limit, what in (
        (rows, limits.TABLE_ROWS, "rows"),
        (columns, limits.TABLE_COLUMNS, "columns"),
        (rows * columns, limits.TABLE_CELLS, "cells"),
    ):
        if count > limit:
            raise mistake("table-too-large", at, f"A table may have at most {limit:,} {what}.")


def _separator(source: Source) -> str:
    from clevercsv import Detector  # Most games have no sheet.

    dialect = Detector().detect(source.text[:_SAMPLE], delimiters=_SEPARATORS)
    return (dialect and dialect.delimiter) or _NO_SEPARATOR


def _is_under_one_heading(row: Row, source: Source) -> bool:
    is_values = any(cell.text.isdecimal() or cell.text.lower().startswith("each ") for cell in row)
    return is_values and source.line(row[0].span.line - 1).strip().isidentifier()


def _from_header(source: Source, separator: str, is_declared: bool) -> list[Row]:
    rows = list(islice(_rows(source, separator, int(is_declared)), limits.TABLE_ROWS * 2))
    return rows[_header_index(rows) :]


def _rows(source: Source, separator: str, skipped: int) -> Iterator[Row]:
    """The rows that are not blank, after the first `skipped` lines."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))
    lines = [f"{line}\n" for line in source.lines]
    reader = csv.reader(lines[skipped:], delimiter=separator, skipinitialspace=True)
    first = skipped + 1
    for number, fields in enumerate(reader, 1):
        filled = max((at for at, text in enumerate(fields, 1) if text.strip()), default=0)
        if filled and not fields[0].startswith("```"):  # A fence from a pasted code block.
            row = list(_cells(source, fields[: limits.TABLE_COLUMNS + 1], first, number))
            check_size(1, filled, row[-1].span)
            if opened := [cell for cell, text in zip(row, fields, strict=False) if "\n" in text]:
                _check_closed(lines[first - 1 : skipped + reader.line_num], separator, opened[0])
            yield row
        first = skipped + reader.line_num + 1


def _check_closed(lines: list[str], separator: str, cell: s.Cell) -> None:
    """A quote that is left open would take in the rows below, with no other sign."""
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        message = "This cell opens a quote that is never closed."
        hint = "Remove the quote, or save the table from the spreadsheet again."
        raise mistake("unclosed-cell", cell.span, message, hint) from None


def _cells(source: Source, fields: list[str], line: int, number: int) -> Iterator[s.Cell]:
    """Each is looked for in its line, so that a message can point at it."""
    starts: list[tuple[int, str]] = []
    source.cells[line], at = (number, starts), 0
    for index, field in enumerate(fields):
        first, *more = field.replace('"', '""').split("\n")
        start = max(at, source.line(line).find(first.strip(), at))
        tens, units = divmod(index, len(ascii_uppercase))
        starts.append((start + 1, ascii_uppercase[tens - 1] * bool(tens) + ascii_uppercase[units]))
        span = Span(source, line, start + 1, line, start + 1 + len(first.strip()))
        yield s.Cell(straighten_cell(" ".join(field.split())), span=span)
        at = start + len(first.strip()) + 1
        if more:
            line, at, starts = line + len(more), len(more[-1]) + 1, []
            source.cells[line] = number, starts


def _is_all_names(row: Row) -> bool:
    return all(re.sub("[ -]", "_", cell.text).isidentifier() for cell in row if cell.text)


def _header_index(rows: list[Row]) -> int:
    """A title fills fewer cells than the rows below it do, and a header does not."""
    filled = [cells.filled(row) for row in rows[: 5 * _ROWS_ABOVE_HEADER]]
    candidates = [
        index
        for index in range(min(len(rows) - 1, _ROWS_ABOVE_HEADER))
        if filled[index] >= median_low(filled[index + 1 :])
    ]
    if not rows:
        return 0
    first = candidates[0] if candidates else 0
    usual = (
        index
        for index in range(min(len(rows), _ROWS_ABOVE_HEADER))
        if any(cell.text.lower() in _USUAL_COLUMNS for cell in rows[index])
        and (filled[index] > 1 or max(filled) == 1 or index == first)
        and (index <= first or filled[index] > filled[first] or max(filled) == 1)
    )
    if (found := next(usual, None)) is not None:
        return found
    if max(filled, default=0) == 1:
        return next((index for index in candidates if rows[index][-1].text.isidentifier()), first)
    # With a stray cell in most rows, the header is narrower than they are, but still the first.
    named = (i for i in range(first + 1) if filled[i] > 1 and _is_all_names(rows[i]))
    return first if _is_all_names(rows[first]) else next(named, first)
