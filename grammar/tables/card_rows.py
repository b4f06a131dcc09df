"""Which of a sheet's rows are cards, and what each is called."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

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
    """Leaves out the rows that head sections, and those that repeat the columns' headings.

    A row with one cell may head a section, or be a card that has only a name. Rows are told apart
    by `id`, since two may be equal.
    """
    columns = column_names(rows)
    as_written = {name: heading for heading, name in rows.renamed}
    full = [row for row in rows.rows if filled(row) > 1]
    lone = [row for row in rows.rows if _may_head_a_section(row, mentions)]
    before_full = {id(row) for row, below in pairwise(rows.rows) if filled(below) > 1}
    leading = [row for row in lone if id(row) in before_full]

    # Two signs that a card would have more than one cell filled in.
    is_dense = bool(full) and min(map(filled, full)) > 2
    all_have_copies = (
        "copies" in columns
        and all(row[columns.index("copies")].text for row in full)
        # Under just `name` and `copies`, a blank is an ordinary way to ask for the usual number.
        and (len(columns) > 2 or "copies" in as_written)
    )

    starts_with_section = bool(leading) and leading[0] is rows.rows[0]
    if starts_with_section and (all_have_copies or (is_dense and len(leading) > 1)):
        sections = leading
    else:
        sections = [row for row in lone if _is_beside_the_names(row, columns) and row in leading]
    banners = [row for row in lone if full and _BANNER.fullmatch(_first(row).text)]
    headings = [as_written.get(column, column) for column in columns]
    repeats = [
        row for row in full if [re.sub("[ -]", "_", x.text.lower()) for x in row] == headings
    ]
    gone = {id(row) for row in (*sections, *banners, *repeats)}

    doubtful = lone if full and (all_have_copies or is_dense) else []
    copies = [
        row[columns.index("copies")]
        for row in full
        if "copies" in as_written and id(row) not in gone
    ]
    return evolve(
        rows,
        rows=tuple(row for row in rows.rows if id(row) not in gone),
        uncounted=tuple(cell for cell in copies if not cell.text),
        left_out=(*rows.left_out, *(_first(row) for row in rows.rows if id(row) in gone)),
        doubtful=tuple(_first(row) for row in doubtful if id(row) not in gone),
    )


def _may_head_a_section(row: Row, mentions: Mentions) -> bool:
    """Whether it has one cell, which is not an `each`, a number or a name that the rules use."""
    if filled(row) != 1:
        return False
    text = _first(row).text
    is_card = text.lower().startswith("each ") or text.lstrip("-").isdecimal()
    return not is_card and not mentions.names(text)


def _is_beside_the_names(row: Row, columns: list[str]) -> bool:
    """Whether it has something in the first column, and nothing in the column of names."""
    return "name" in columns and bool(row[0].text) and not row[columns.index("name")].text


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
    """Equal rows become one, with all their copies, if those are plain numbers."""
    times = Counter(rows.rows)
    if len(times) == len(rows.rows) or not isinstance(table.copies, s.Number | None):
        return rows
    usual = table.copies.value if table.copies else 1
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
