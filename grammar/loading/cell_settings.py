"""Setting one cell of a card table from outside the files, as in `--set Barge.cost=5`."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from attrs import evolve, frozen

from ..base.diagnostics import UsageError
from ..base.limits import Effort
from ..base.source import Source, written
from ..base.words import did_you_mean, printable, some
from ..syntax import nodes as s
from ..syntax.cells import column_names
from ..tables.row_changes import RowEditor
from .loader import Rulebook

_NAMES_LISTED = 40


@frozen
class CardCell:
    table: s.Cards
    key: str  # the heading of the column that names its rows
    row: str
    column: str


@frozen
class CardNumbers:
    table: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, Mapping[str, str]]]  # each one's name, and its cells by column


def is_cell(name: object) -> bool:
    return isinstance(name, str) and "." in name


def find_cell(rulebook: Rulebook, name: str) -> CardCell:
    wanted, _, column = (part.strip() for part in name.rpartition("."))
    rows = {
        row.text: table
        for table in reversed(rulebook.declarations)
        if isinstance(table, s.Cards)
        for row in _editor(rulebook, table).row_names()
    }
    row = next((each for each in rows if each.casefold() == wanted.casefold()), None)
    if row is None:
        known = f"The rows are {some(sorted(rows), _NAMES_LISTED)}." if rows else "It has no cards."
        hint = f"{did_you_mean(wanted, rows)} {known}".strip()
        raise UsageError(f"No table of cards in this game has a row for `{wanted}`. {hint}")
    table = rows[row]
    assert isinstance(table.rows, s.Rows)
    headings = column_names(table.rows)
    key = headings.pop(_editor(rulebook, table).key_column)
    columns = list(dict.fromkeys([*headings, "copies"]))
    if column.lower() not in columns:
        known = some(columns, _NAMES_LISTED)
        raise UsageError(f"`{row}` has no `{column}` that can be set. It has {known}.")
    return CardCell(table, key, row, column.lower())


def with_cells(rulebook: Rulebook, settings: Mapping[str, object]) -> Rulebook:
    """Settings that name no cell are passed over."""
    for name in filter(is_cell, settings):
        place, text = find_cell(rulebook, name), printable(str(settings[name]))
        span = Source(printable(name), text).whole_line(1)
        key, column, row, value = (
            s.Cell(each, span=span) for each in (place.key, place.column, place.row, text)
        )
        editor = _editor(rulebook, place.table)
        editor.replace(s.Rows((key, column), ((row, value),), span=span), lambda *_: None)
        changed = (editor.finished() if x is place.table else x for x in rulebook.declarations)
        rulebook = evolve(rulebook, declarations=tuple(changed))
    return rulebook


def _editor(rulebook: Rulebook, table: s.Cards) -> RowEditor:
    values = {x.name.text: x for x in rulebook.declarations if isinstance(x, s.Values)}
    return RowEditor(table, values, Effort())


def card_numbers(rulebook: Rulebook) -> list[CardNumbers]:
    """Every cell that is a plain number, and that `with_cells` can set."""
    found, named = [], set[str]()
    for table in rulebook.declarations:
        if not isinstance(table, s.Cards) or not isinstance(table.rows, s.Rows):
            continue
        editor, rows = _editor(rulebook, table), {}
        headings = column_names(table.rows)
        copies = written(table.copies.span) if table.copies else "1"
        for name, row in editor.named_rows():
            texts = {"copies": copies, **dict(zip(headings, (x.text for x in row), strict=True))}
            del texts[headings[editor.key_column]]
            cells = {x: text for x, text in texts.items() if re.fullmatch("-?[0-9]+", text)}
            # Setting one of two namesakes would set both, or the wrong one.
            rows[name] = {} if name.casefold() in named else cells
            named.add(name.casefold())
        known = dict.fromkeys([*headings, "copies"])
        columns = [x for x in known if any(x in cells for cells in rows.values())]
        if columns:
            found.append(CardNumbers(table.name.text, columns, [x for x in rows.items() if x[1]]))
    return found
