"""Making the tables that came from sheets mean what their designer meant, given all the rules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from attrs import evolve

from ..syntax import nodes as s
from ..syntax.cells import FREE_TEXT_COLUMNS, column_name
from .card_rows import with_names, without_sections, without_totals
from .columns import Columns, is_from_sheet
from .headings import with_columns_named
from .mentions import Mentions
from .spelling import whole_number

_Item = TypeVar("_Item", bound=s.Item)


def has_sheet(item: s.Item) -> bool:
    if isinstance(item, s.Replace):
        return has_sheet(item.declaration)
    if isinstance(item, s.Overrule):
        return any(map(has_sheet, item.declarations))
    rows = item.rows if isinstance(item, s.Cards | s.Table | s.ChangeRows) else None
    return isinstance(rows, s.Rows) and rows.sheet is not None


def shaped(item: _Item, mentions: Mentions) -> _Item:
    """Names a sheet's columns and rows. This comes before variants, which use those names."""
    if isinstance(item, s.Replace):
        return evolve(item, declaration=shaped(item.declaration, mentions))
    if isinstance(item, s.Overrule):
        return evolve(item, declarations=tuple(shaped(x, mentions) for x in item.declarations))
    if not (isinstance(item, s.Cards | s.Table | s.ChangeRows) and has_sheet(item)):
        return item
    assert isinstance(item.rows, s.Rows)
    rows = without_totals(_with_plain_numbers(with_columns_named(item.rows, item, mentions)))
    if isinstance(item, s.Cards) and not item.are_tiles:
        rows = with_names(without_sections(rows, mentions), item, mentions)
    return evolve(item, rows=rows)  # type: ignore[arg-type]


def _with_plain_numbers(rows: s.Rows) -> s.Rows:
    """In a column of whole numbers, `2.00` becomes `2`. Codes such as `007` stay as they are."""
    columns = []
    for heading, *cells in zip(rows.header, *rows.rows, strict=True):
        numbers = [cell.text and whole_number(cell.text) for cell in cells]
        is_coded = any(
            x.text[:1] == "+" or (x.text[:1] == "0" and x.text[1:].isdecimal()) for x in cells
        )
        if None not in numbers and not is_coded and column_name(heading) not in FREE_TEXT_COLUMNS:
            cells = [
                evolve(cell, text=text or "") for cell, text in zip(cells, numbers, strict=True)
            ]
        columns.append(cells)
    return evolve(rows, rows=tuple(zip(*columns, strict=True)))


def with_values(declarations: Sequence[s.Declaration]) -> tuple[s.Declaration, ...]:
    """Settles which columns hold values. A variant may read more, so this comes after variants."""
    tables = [each for each in declarations if isinstance(each, s.Cards | s.Table)]
    if not any(map(is_from_sheet, tables)):
        return tuple(declarations)
    columns = Columns(tables, Mentions(declarations))
    return tuple(columns.fitted(x) if isinstance(x, s.Cards | s.Table) else x for x in declarations)
