"""Which of a sheet's rows are cards, and what each is called."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from attrs import evolve

from ..base.diagnostics import mistake
from ..base.words import spaced
from ..syntax import nodes as s
from ..syntax.cells import FREE_TEXT_COLUMNS, column_names, filled
from .mentions import Mentions

_SUM = r"(?:(?:grand |sub-? ?)?totals?|sum|summe|gesamt|totaal|totale|somme|合計)"
_TOTAL = re.compile(rf"{_SUM}:?", re.IGNORECASE)
_TOTAL_OF = re.compile(rf"{_SUM}\b.*|.*\b{_SUM}:?", re.IGNORECASE)
_BANNER = re.compile(r"[-=*#/_~—–]{2,}.*|# .*|\[.*\]|.*:")

Row = tuple[s.Cell, ...]


def without_totals(rows: s.Rows) -> s.Rows:
    """A row of sums would otherwise be one more card, with as many copies as all the rest."""
    columns = column_names(rows)
    kept: list[Row] = []
    totals, start = [], 0
    for row in rows.rows:
        is_last = row is rows.rows[-1]
        if _is_total(row, columns, kept, kept[start:], is_last=is_last):
            totals.append(_first(row))
            start = len(kept)
        elif is_last and kept and _TOTAL.fullmatch(_first(row).text):
            message = "This looks like a row of totals, but no column adds up to it."
            hint = "Delete the row. If it is a card, move it above another row."
            raise mistake("bad-table", _first(row).span, message, hint)
        else:
            kept.append(row)
    return evolve(rows, rows=tuple(kept), left_out=tuple(totals))


def _is_total(
    row: Row, columns: list[str], above: list[Row], since_total: list[Row], *, is_last: bool
) -> bool:
    label = _first(row)
    said = next((cell for cell in row if _TOTAL_OF.fullmatch(cell.text)), None)
    is_unnamed = "name" in columns and not row[columns.index("name")].text
    if not (said is label if said else is_unnamed and is_last):
        return False
    sums = {columns[x] for part in (above, _last_section(since_total)) for x in _sums(part, row)}
    if not sums or _TOTAL.fullmatch(label.text):
        return bool(sums)
    # "Total Eclipse" may cost as much as the cards above, but then it is filled in like them.
    is_figures = all(x is label or not any(map(str.isalpha, x.text)) for x in row)
    cards = [each for each in above if filled(each) > 1]
    has_gaps = any(not x.text and all(y[at].text for y in cards) for at, x in enumerate(row))
    return is_figures and len(above) > 1 and (has_gaps or (is_last and "copies" in sums))


def _first(row: Row) -> s.Cell:
    return next(cell for cell in row if cell.text)


def _last_section(rows: list[Row]) -> list[Row]:
    return rows[max((at for at, row in enumerate(rows) if filled(row) == 1), default=0) :]


def _sums(above: Sequence[Row], row: Row) -> list[int]:
    """The columns in which it is the sum of the rows above."""
    found = []
    for at, total in enumerate(row):
        texts = (each[at].text for each in above)
        numbers = [int(text) for text in texts if re.fullmatch(r"[-+]?\d{1,10}", text)]
        if numbers and total.text == str(sum(numbers)):
            found.append(at)
    return found


def without_sections(rows: s.Rows, mentions: Mentions) -> s.Rows:
    """A row with one cell may head a section, or be a card that has only a name."""
    columns = column_names(rows)
    written = {name: heading for heading, name in rows.renamed}
    headings = [written.get(column, column) for column in columns]
    full = [row for row in rows.rows if filled(row) > 1]
    lone = [
        row
        for row in rows.rows
        if filled(row) == 1 and not _first(row).text.lower().startswith("each ")
    ]
    lone = [
        x
        for x in lone
        if not mentions.names(_first(x).text) and not _first(x).text.lstrip("-").isdecimal()
    ]
    is_counted = "copies" in columns and all(row[columns.index("copies")].text for row in full)
    # Under just `name` and `copies`, a blank has always meant the usual number.
    is_counted = is_counted and (len(columns) > 2 or "copies" in written)
    is_dense = bool(full) and min(map(filled, full)) > 2
    # A sheet in sections starts with one, and has cards in each.
    positions = {id(row): at for at, row in enumerate(rows.rows)}
    leading = [x for x in lone if any(filled(y) > 1 for y in rows.rows[positions[id(x)] + 1 :][:1])]
    is_in_sections = (
        bool(leading)
        and leading[0] is rows.rows[0]
        and (is_counted or (is_dense and len(leading) > 1))
    )
    has_no_name = (
        x for x in lone if "name" in columns and not x[columns.index("name")].text and x[0].text
    )
    gone = {
        id(row)
        for row in (*(leading if is_in_sections else ()), *(x for x in has_no_name if x in leading))
    }
    gone |= {id(row) for row in lone if full and _BANNER.fullmatch(_first(row).text)}
    gone |= {id(x) for x in full if [re.sub("[ -]", "_", y.text.lower()) for y in x] == headings}
    is_guessed = "copies" in written
    uncounted = [x[columns.index("copies")] for x in full if is_guessed and id(x) not in gone]
    return evolve(
        rows,
        rows=tuple(row for row in rows.rows if id(row) not in gone),
        uncounted=tuple(cell for cell in uncounted if not cell.text),
        left_out=(*rows.left_out, *(_first(row) for row in rows.rows if id(row) in gone)),
        doubtful=tuple(
            _first(x) for x in lone if id(x) not in gone and full and (is_counted or is_dense)
        ),
    )


def with_names(rows: s.Rows, table: s.Cards, mentions: Mentions) -> s.Rows:
    """Rows that are all alike are copies. Others that lack a name of their own are numbered."""
    columns = column_names(rows)
    if table.named or any(
        cell.text.lower().startswith("each ") for row in rows.rows for cell in row[:1]
    ):
        return rows
    if "name" not in columns:
        firsts = [row[0].text.lower() for row in rows.rows]
        if all(firsts) and len(set(firsts)) == len(firsts) and columns[0] != "copies":
            is_valued = any(
                x.text in mentions.values or not x.text[0].isalpha() for x, *_ in rows.rows
            )
            if (
                is_valued
                or mentions.reads(columns[0])
                or columns[0] in (*FREE_TEXT_COLUMNS, "colour", "color")
            ):
                return rows
            header = (evolve(rows.header[0], text="name"), *rows.header[1:])
            rows = evolve(rows, header=header, renamed=(*rows.renamed, (columns[0], "name")))
        else:
            rows = _with_column(rows, "name")
    key = column_names(rows).index("name")
    rows = _merged(rows, table)
    uses = Counter(row[key].text.lower() for row in rows.rows)
    counts: Counter[str] = Counter()
    # Rules may spell `Mole King` as `Mole_King`, if its heading is not simply `name`.
    was_a_word = any(name == "name" for _, name in rows.renamed)

    def named(cell: s.Cell) -> s.Cell:
        if (joined := re.sub(r"\W+", "_", cell.text)).lower() in mentions.words and was_a_word:
            return evolve(cell, text=joined)
        # A rule that names one of two cards must not silently miss the other.
        if cell.text and (uses[cell.text.lower()] == 1 or mentions.names(cell.text)):
            return cell
        stem = cell.text or spaced(table.name.text)
        while True:
            counts[stem.lower()] += 1
            if (name := f"{stem} {counts[stem.lower()]}").lower() not in uses:
                return evolve(cell, text=name)

    return evolve(rows, rows=tuple((*x[:key], named(x[key]), *x[key + 1 :]) for x in rows.rows))


def _with_column(rows: s.Rows, name: str) -> s.Rows:
    body = tuple((*row, evolve(row[0], text="")) for row in rows.rows)
    return evolve(rows, header=(*rows.header, evolve(rows.header[0], text=name)), rows=body)


def _merged(rows: s.Rows, table: s.Cards) -> s.Rows:
    times = Counter(rows.rows)
    usual = (
        table.copies.value if isinstance(table.copies, s.Number) else None if table.copies else 1
    )
    if len(times) == len(rows.rows) or usual is None:
        return rows
    if "copies" not in column_names(rows):
        return _merged(_with_column(rows, "copies"), table)
    at = column_names(rows).index("copies")
    merged: list[Row] = []
    for row, count in times.items():
        each = row[at].text or str(usual)
        if count > 1 and re.fullmatch(r"\d{1,9}", each):
            merged.append((*row[:at], evolve(row[at], text=str(count * int(each))), *row[at + 1 :]))
        else:
            merged += [row] * count
    return evolve(rows, rows=tuple(merged))
