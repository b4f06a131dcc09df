"""A program that prints one tab of a workbook as JSON. It is run by `workbooks`, never imported.

A small file can unpack to any size, so this has a process of its own, which may be killed.
Only what each cell last showed is read. No formula or macro is run.
"""

from __future__ import annotations

import datetime
import io
import json
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from itertools import islice
from typing import Any

# By name: whether it is on show, and what reads its rows.
Tabs = dict[str, tuple[bool, Callable[[], Iterable[list[str]]]]]
_MOST_ROWS, _MOST_CELLS = 50_000, 500_000  # counting blank ones


def _shown(value: object, number_format: str = "") -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float() | Decimal():
            if "%" in number_format:
                return f"{float(value) * 100:.12g}%"
            is_padded = set(number_format) == {"0"} and value == int(value)
            return f"{int(value):0{len(number_format)}}" if is_padded else f"{float(value):.15g}"
        case datetime.datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)


def _excel_tabs(data: bytes) -> Tabs:
    from openpyxl import load_workbook

    values, formulas = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False)
        for only in (True, False)
    )

    def text(cell: Any, typed: Any) -> str:
        # A program that writes formulas may leave it to the spreadsheet to work them out.
        is_unworked = typed.data_type == "f" and cell.value is None and cell.data_type != "str"
        return "#UNCALCULATED!" if is_unworked else _shown(cell.value, cell.number_format or "")

    def rows(name: str) -> Iterator[list[str]]:
        tabs: list[Any] = [values[name], formulas[name]]
        for tab in tabs:
            tab.reset_dimensions()  # The size that a file states may be wrong.
        for cells, typed in zip(*(tab.iter_rows() for tab in tabs), strict=True):
            yield [text(*pair) for pair in zip(cells, typed, strict=True)]

    return {
        tab.title: (tab.sheet_state == "visible", lambda name=tab.title: rows(name))  # type: ignore[misc]
        for tab in values.worksheets
    }


def _open_document_tabs(data: bytes) -> Tabs:
    from odfdo import Document

    def text(cell: Any) -> str:
        shown = str(cell.inner_text).strip()
        is_plain = cell.type in ("float", "currency") and shown.upper() not in ("TRUE", "FALSE")
        return _shown(cell.value) if is_plain and not shown.isdecimal() else shown

    def rows(table: Any) -> Iterator[list[str]]:
        table.rstrip(aggressive=True)
        if table.width * table.height > _MOST_CELLS:  # A row or a cell can say that it repeats.
            raise MemoryError
        for row in table.traverse():
            for note in row.get_elements("descendant::office:annotation"):
                note.delete()
            yield [text(cell) for cell in row.traverse()]

    document = Document(io.BytesIO(data))
    return {
        str(table.name): (document.get_table_displayed(at), lambda table=table: rows(table))  # type: ignore[misc]
        for at, table in enumerate(document.body.tables)
    }


def _size(rows: Iterable[list[str]]) -> int:
    """2 for a table, 1 for a list or some notes, and 0 for nothing."""
    filled = [sum(map(bool, row)) for row in islice(filter(any, islice(rows, _MOST_ROWS)), 30)]
    return 2 if sum(count > 1 for count in filled) > 1 else int(bool(filled))


def _answer(tabs: Tabs, wanted: str, most_characters: int) -> dict[str, object]:
    """The rows, or else the tabs that there are to choose from."""
    names = [name for name in tabs if name.strip().casefold() == wanted.strip().casefold()]
    if not wanted:
        sizes = {name: _size(rows()) for name, (is_visible, rows) in tabs.items() if is_visible}
        names = [name for name, size in sizes.items() if size and size == max(sizes.values())]
    if len(names) != 1:
        return {"tabs": names or list(tabs)}
    rows: list[list[str]] = []
    size = 0
    for number, row in enumerate(tabs[names[0]][1]()):
        if any(row):
            row = row[: max(at for at, text in enumerate(row, 1) if text)]
            size += number - len(rows) + len(row) + sum(map(len, row))
            if size > most_characters:
                raise MemoryError
            rows += [*[[]] * (number - len(rows)), row]
    return {"rows": rows}


def main(suffix: str, tab: str, most_characters: str, most_memory: str) -> None:
    if sys.platform == "linux":
        import resource

        most, _ = resource.getrlimit(resource.RLIMIT_DATA)
        most = int(most_memory) if most < 0 else min(most, int(most_memory))
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
    warnings.simplefilter("ignore")
    # Both libraries would bring in NumPy if they could, and its threads need more than is allowed.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    read = _open_document_tabs if suffix == ".ods" else _excel_tabs
    try:
        answer = _answer(read(sys.stdin.buffer.read()), tab, int(most_characters))
    except MemoryError:
        answer = {"is_too_large": True}
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
