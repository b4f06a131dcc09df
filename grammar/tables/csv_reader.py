"""A CSV or TSV file, as a spreadsheet saves it, to the rows of a table.

The fields are split here and not by `csv`, which cannot say at which column a cell stands.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from statistics import median_low

from attrs import evolve

from ..base import limits
from ..base.diagnostics import Diagnostic, FileError, mistake
from ..base.source import Source, Span
from ..syntax import nodes as s
from ..syntax.cells import FREE_TEXT_COLUMNS
from ..syntax.typography import straighten_cell

_SEPARATORS = "\t;,|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[\t;,]*\n', re.IGNORECASE)
_ROWS_ABOVE_HEADER = 20
_USUAL_COLUMNS = {"name", "players", "copies"}

_MONTH = (
    r"(?:jan|f[eé][bv]|m[aä]r|mrz|mrt|a[pbv]r|ma[yig]|mei|ju[nil]|giu|lug|aug|ago|aoû|se[pt]|o[ckut]t"
    r"|nov|de[czs]|déc|dic|ene|gen)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|v|r|s|n|l)?\.?"
)
_DATE = re.compile(
    rf"""(?: \d{{1,2}} (?:[-/]|\.\ ?|\ ) {_MONTH} (?:[-/ ]\d{{2,4}})?
           | {_MONTH} [-/ ] \d{{1,4}} (?:,?\ \d{{4}})?
           | \d{{1,4}} ([-/.]) \d{{1,2}} \1 \d{{1,4}}
           | (?:\d{{4}}年)? \d{{1,2}}月\d{{1,2}}日
         ) (?:[ T]\d{{1,2}}:\d\d.*)?""",
    re.IGNORECASE | re.VERBOSE,
)
_TWO_NUMBERS = re.compile(r"(\d{1,2})[-/](\d{1,2})")
_FORMULA_ERROR = re.compile(r"#(?:REF!|VALUE!|DIV/0!|NAME\?|N/A|NUM!|NULL!|SPILL!|ERROR!|#{2,})")
# A whole number as a cell's format may show it: `2.00`, or for minus two `(2)` and `2-`.
_FORMATTED = re.compile(r"(-?\d{1,10})(?:[.,]00?)?|\((\d{1,10})(?:[.,]00?)?\)|(\d{1,10})-")
# A number in a format that is not read. `1.000` is one or a thousand, depending on the country.
_DRESSED = re.compile(
    r"[-(]?(?:[$€£¥] ?-?)?\d+(?:[.,'’ ]\d+)*(?:E[-+]\d\d+| ?[%$€£¥])?\)?", re.IGNORECASE
)
_TOTAL = re.compile(r"(?:(?:grand )?totals?|sum|summe|gesamt|totaal|totale|somme|合計):?", re.I)

Row = list[s.Cell]


def read_sheet(source: Source) -> s.Rows:
    """The first row is the header, unless a title stands above it. Blank rows are left out."""
    declared = _DECLARED_SEPARATOR.match(source.text)
    separator = declared[1] if declared else _guess_separator(source)
    rows = list(islice(_rows(source, separator), bool(declared), limits.TABLE_ROWS * 2))
    top = _header_index(rows)
    if len(rows) < top + 2:
        raise mistake(
            "bad-table",
            source.start,
            "This table has no rows.",
            "Its first row names the columns, and each row below is a card.",
        )
    header, *body = rows[top:]
    columns = [index for index, cell in enumerate(header) if cell.text]
    check_size(len(body), len(columns), header[columns[0]].span)
    found = (fault for row in body for fault in _faults(header, row))
    if faults := list(islice(found, limits.MISTAKES_SHOWN)):
        raise FileError(faults)

    def cell(row: Row, index: int) -> s.Cell:
        if index >= len(row):
            return evolve(row[-1], text="")
        number = _FORMATTED.fullmatch(row[index].text)
        if not number or header[index].text.lower() in FREE_TEXT_COLUMNS:
            return row[index]
        return evolve(row[index], text=str(int(number[1] or f"-{number[2] or number[3]}")))

    return s.Rows(
        tuple(evolve(header[i], text=re.sub("[ -]", "_", header[i].text)) for i in columns),
        _without_total([tuple(cell(row, index) for index in columns) for row in body]),
        span=header[columns[0]].span.through(body[-1][-1].span),
    )


def _without_total(rows: list[tuple[s.Cell, ...]]) -> tuple[tuple[s.Cell, ...], ...]:
    """A last row of sums would otherwise be one more card, with as many copies as all the rest."""
    *above, last = rows
    label = next(cell for cell in last if cell.text)
    if not above or not _TOTAL.fullmatch(label.text):
        return tuple(rows)
    for *cells, total in zip(*rows, strict=True):
        numbers = [int(cell.text) for cell in cells if re.fullmatch(r"-?\d{1,10}", cell.text)]
        if numbers and str(sum(numbers)) == total.text:
            return tuple(above)
    raise mistake(
        "bad-table",
        label.span,
        "This looks like a row of totals, but no column adds up to it.",
        "Delete the row. If it is a card, move it above another row.",
    )


def check_size(rows: int, columns: int, at: Span) -> None:
    for count, limit, what in (
        (rows, limits.TABLE_ROWS, "rows"),
        (columns, limits.TABLE_COLUMNS, "columns"),
        (rows * columns, limits.TABLE_CELLS, "cells"),
    ):
        if count > limit:
            raise mistake("table-too-large", at, f"A table may have at most {limit:,} {what}.")


def _rows(source: Source, separator: str, *, forgiving: bool = False) -> Iterator[Row]:
    """The rows that are not blank, each without the blank cells at its end."""
    mark = re.escape(separator)
    space = "[ ]" if separator == "\t" else r"[ \t]"
    field = re.compile(
        rf'{space}*+(?:"((?:[^"]|"")*+)"{space}*+(?={mark}|\n|\Z)|([^{mark}\n]*+))({mark}|\n|\Z)'
    )
    blank_rows = re.compile(rf"(?:[{mark} \t]*+\n)*+")
    blank_cells = re.compile(f"{mark}++")
    text, at, line = source.text, 0, 1
    while True:
        blanks = blank_rows.match(text, at)
        assert blanks is not None
        line, at = line + blanks[0].count("\n"), blanks.end()
        line_start, filled = at, 0
        row: Row = []
        while found := field.match(text, at):
            quoted, bare, ending = found.groups()
            raw = bare.rstrip() if quoted is None else quoted
            column = found.start(2 if quoted is None else 1) - line_start + 1
            span = Span(source, line, column, line, column + len(raw.partition("\n")[0]))
            if quoted is None and raw.startswith('"') and raw.count('"') % 2 and not forgiving:
                raise mistake(
                    "unclosed-cell",
                    span,
                    "This cell opens a quote that is never closed.",
                    "Remove the quote, or save the table from the spreadsheet again.",
                )
            raw = raw if quoted is None else raw.replace('""', '"')
            row.append(s.Cell(straighten_cell(" ".join(raw.split())), span=span))
            filled = len(row) if row[-1].text else filled
            if filled > limits.TABLE_COLUMNS:
                if forgiving:
                    return
                check_size(1, filled, span)
            at = found.end()
            if "\n" in found[0]:
                line, line_start = line + found[0].count("\n"), text.rfind("\n", 0, at) + 1
            if ending != separator:
                break
            if not row[-1].text and (padding := blank_cells.match(text, at)):
                # Sheets pad rows to a great width, and a cell that far out is refused anyway.
                is_padding = text[padding.end() : padding.end() + 1] in ("\n", "")
                at = padding.end() if is_padding or len(row) > limits.TABLE_COLUMNS else at
        if filled and not row[0].text.startswith("```"):  # A fence from a pasted code block.
            yield row[:filled]
        if at >= len(text):
            return


def _guess_separator(source: Source) -> str:
    """The one that splits the header, and then the most rows, into the same number of cells."""

    def fit(separator: str) -> tuple[bool, bool, int, int]:
        rows = list(islice(_rows(source, separator, forgiving=True), 3 * _ROWS_ABOVE_HEADER))
        if not rows:
            return False, False, 0, 0
        header, *body = rows[_header_index(rows) :]
        widths = Counter(len(row) for row in body)
        sound = _is_all_names(header) and _filled(header) > 1
        bare = not any(cell.text.startswith('"') for row in rows for cell in row)
        even = widths[len(header)] if len(header) > 1 else 0
        return sound, bare and even > 0, even, len(header)

    present = [separator for separator in _SEPARATORS if separator in source.text]
    fits = {separator: fit(separator) for separator in present}
    best = max(fits, key=lambda separator: fits[separator], default="\t")
    # In a table of one column, a comma is only a comma: `each 1, 2, 3`.
    alone = list(islice(_rows(source, "\0", forgiving=True), 1))
    is_one_column = alone and _is_all_names(alone[0]) and not fits.get(best, (False,))[0]
    return "\0" if is_one_column and alone[0][0].text.isidentifier() else best


def _filled(row: Row) -> int:
    return sum(bool(cell.text) for cell in row)


def _is_all_names(row: Row) -> bool:
    return all(re.sub("[ -]", "_", cell.text).isidentifier() for cell in row if cell.text)


def _header_index(rows: list[Row]) -> int:
    """A title fills fewer cells than the rows below it do, and a header does not."""
    filled = [_filled(row) for row in rows[: 5 * _ROWS_ABOVE_HEADER]]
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


def _faults(header: Row, row: Row) -> Iterator[Diagnostic]:
    for index, cell in enumerate(row):
        column = header[index].text.lower() if index < len(header) else ""
        if cell.text and not column:
            yield Diagnostic(
                "unnamed-column",
                cell.span,
                "This cell is in a column that has no heading.",
                "Give the column a heading, or delete the cell. A cell that holds the separator "
                "needs quotes round it.",
            )
        elif _FORMULA_ERROR.fullmatch(cell.text):
            yield Diagnostic(
                "formula-error",
                cell.span,
                f"`{cell.text}` is the spreadsheet's own error message, and not a value.",
                "Mend the cell in the spreadsheet, and save it again.",
            )
        elif column in FREE_TEXT_COLUMNS:
            continue
        elif pair := _TWO_NUMBERS.fullmatch(cell.text):
            one, other = int(pair[1]), int(pair[2])
            yield Diagnostic(
                "date-in-cell",
                cell.span,
                f"A spreadsheet takes `{cell.text}` for a date.",
                f"Write `{one} or {other}` for either number, or `{one} to {other}` for a range.",
            )
        elif _DATE.fullmatch(cell.text):
            yield Diagnostic(
                "date-in-cell",
                cell.span,
                f"The spreadsheet has turned this cell into a date, `{cell.text}`.",
                "It does that to `2/5` and `2-5`. Write `2 or 5`, or `2 to 5`, instead.",
            )
        elif _is_dressed(cell.text):
            yield Diagnostic(
                "number-format",
                cell.span,
                f"`{cell.text}` is not a plain whole number.",
                "Write digits alone, such as `1500`, or give the column a plainer number format. "
                "For either of two numbers, write `2 or 5`.",
            )


def _is_dressed(text: str) -> bool:
    is_plain = text.removeprefix("-").isdigit() or _FORMATTED.fullmatch(text)
    return not is_plain and _DRESSED.fullmatch(text) is not None
