"""Adding, replacing and removing the rows of a table, for a variant."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, product

from attrs import evolve

from ..base import limits
from ..base.diagnostics import FileError, mistake
from ..base.source import Span, written
from ..base.words import did_you_mean, some, spaced
from ..syntax import nodes as s
from ..syntax.cells import FREE_TEXT_COLUMNS, column_name, column_names, columns_of
from ..syntax.names import quote, reference, unquote
from ..syntax.parser import parse_fragment
from .csv_reader import check_size

Row = tuple[s.Cell, ...]
# Told of each row, and perhaps column, before it is changed. It raises if that is a conflict.
Claim = Callable[[tuple[str, ...], Span], None]


class RowEditor:
    """Edits a copy of one table. `values` has the lists that a cell such as `each suit` names."""

    def __init__(
        self, table: s.Cards | s.Table, values: Mapping[str, s.Values], effort: limits.Effort
    ) -> None:
        assert isinstance(table.rows, s.Rows)
        self._table, self._rows, self._values = table, table.rows, values
        self._effort = effort
        columns_of(table.rows)

    def finished(self) -> s.Cards | s.Table:
        check_size(len(self._rows.rows), len(self._rows.header), self._table.name.span)
        return evolve(self._table, rows=self._rows)

    def add(self, new: s.Rows, claim: Claim) -> list[str]:
        columns_of(new)
        places = [self._column(cell, may_add=False) for cell in new.header]
        check_size(len(self._rows.rows) + len(new.rows), len(self._rows.header), new.span)
        key = self.key_column
        is_unique = self._heading(key) == "name" or isinstance(self._table, s.Table)
        taken = self._index(key) if is_unique else {}
        added = []
        for given in new.rows:
            cells = dict(zip(places, given, strict=True))
            row = tuple(
                cells.get(index) or self._unsaid(self._heading(index), given[0].span)
                for index in range(len(self._rows.header))
            )
            added.append(row)
            for name in self._keys(row[key], key) if is_unique else ():
                claim((name.casefold(),), row[key].span)
                if name.casefold() in taken:
                    there = self._rows.rows[taken[name.casefold()][0]][key].span
                    raise mistake(
                        "declared-twice",
                        row[key].span,
                        f"`{self._table.name.text}` already has a row for `{name}`.",
                        f"To change it, write `replace rows in {self._table.name.text}`.",
                        (there, "It is here:"),
                    )
        self._rows = evolve(self._rows, rows=(*self._rows.rows, *added))
        return [row[key].text for row in added]

    def replace(self, new: s.Rows, claim: Claim) -> list[str]:
        """The first column of `new` says which rows, and its other columns what they become."""
        columns_of(new)
        key = self._column(new.header[0], may_add=False)
        if len(new.header) == 1:
            raise mistake(
                "nothing-to-change",
                new.header[0].span,
                "The first column says which rows to change, and no column says how.",
                "Add each column that changes.",
            )
        wanted = [
            [s.Name(k, span=row[0].span) for k in self._keys(row[0], key)] for row in new.rows
        ]
        if key == self.key_column:  # Before looking, since a rival may have removed the row.
            for given, names in zip(new.rows, wanted, strict=True):
                for name in names:
                    claim((name.text.casefold(), column_name(new.header[1])), given[1].span)
        found = self._find([name for names in wanted for name in names], key)
        is_whole = len({i for indices in found.values() for i in indices}) == len(self._rows.rows)
        places = [self._column(cell, may_add=is_whole) for cell in new.header[1:]]
        rows = [list(row) for row in self._rows.rows]
        own_key = self.key_column
        for given, names in zip(new.rows, wanted, strict=True):
            for index in (index for name in names for index in found[name.text]):
                row_name = _plain(rows[index][own_key].text).casefold()
                for place, cell in zip(places, given[1:], strict=True):
                    claim((row_name, self._heading(place)), cell.span)
                    rows[index][place] = cell
        self._rows = evolve(self._rows, rows=tuple(map(tuple, rows)))
        return [row[0].text for row in new.rows]

    def remove(self, names: Sequence[s.Name], claim: Claim) -> None:
        for name in names:
            claim((name.text.casefold(),), name.span)
        found = self._find(names, self.key_column)
        gone = {index for indices in found.values() for index in indices}
        kept = tuple(row for index, row in enumerate(self._rows.rows) if index not in gone)
        self._rows = evolve(self._rows, rows=kept)

    def named_rows(self) -> list[tuple[str, Row]]:
        """A row that starts with `each` has several names."""
        key = self.key_column
        named = ((name, row) for row in self._rows.rows for name in self._keys(row[key], key))
        return list(islice(named, limits.TABLE_ROWS))

    def row_names(self) -> list[s.Name]:
        key = self.key_column
        return [s.Name(name, span=row[key].span) for name, row in self.named_rows()]

    def card_names(self) -> list[s.Name]:
        names = (
            s.Name(name, span=row[0].span)
            for row in self._rows.rows
            for name, _ in self._cards(row)
        )
        return list(islice(names, limits.TABLE_ROWS))

    def remove_card(self, name: s.Name, claim: Claim) -> None:
        """A row that makes many cards, by `each` and `named`, is split round the one that goes."""
        claim((name.text.casefold(),), name.span)
        rows: list[Row] = []
        for row in self._rows.rows:
            cards = list(islice(self._cards(row), limits.TABLE_ROWS))
            is_meant = any(text == name.text for text, _ in cards)
            rows += [own for text, own in cards if text != name.text] if is_meant else [row]
            check_size(len(rows), len(row), name.span)
        self._rows = evolve(self._rows, rows=tuple(rows))

    def _cards(self, row: Row) -> Iterator[tuple[str, Row]]:
        """Each card that a row makes: its name, and a row that makes only it."""
        named = self._table.named if isinstance(self._table, s.Cards) else None
        key, gaps = self.key_column, self._gaps
        columns = list(dict.fromkeys(gaps.values())) if named else [key]
        for items in product(*(self._items(row[column], column) or [""] for column in columns)):
            own, shown = row, {}
            for column, item in zip(columns, items, strict=True):
                own = self._narrowed(own, column, item) if item else own
                shown[column] = _plain(item) if item else row[column].text
            if named:
                self._effort.spend(len(self._pattern), named.span)
                words = (spaced(shown[gaps[p]]) if p in gaps else p for p in self._pattern)
                yield "".join(words), own
            else:
                yield shown[key], own

    @cached_property
    def _pattern(self) -> list[str]:
        named = self._table.named if isinstance(self._table, s.Cards) else None
        return re.split(r"(\{[^{}]*\})", named.text) if named else []

    @cached_property
    def _gaps(self) -> dict[str, int]:
        """The column that fills each `{gap}` of `named`."""
        columns = {f"{{{column_name(cell)}}}": n for n, cell in enumerate(self._rows.header)}
        return {gap: columns[gap.lower()] for gap in self._pattern if gap.lower() in columns}

    @cached_property
    def key_column(self) -> int:
        """A spreadsheet's `name` column need not be its first."""
        headings = column_names(self._rows)
        is_named = isinstance(self._table, s.Cards) and "name" in headings
        return headings.index("name") if is_named else 0

    def _heading(self, index: int) -> str:
        return column_name(self._rows.header[index])

    def _unsaid(self, heading: str, at: Span) -> s.Cell:
        """What a row has in a column that it does not mention."""
        if heading != "copies" or not isinstance(self._table, s.Cards):
            return s.Cell("", span=at)
        copies = self._table.copies
        return s.Cell(written(copies.span), span=copies.span) if copies else s.Cell("1", span=at)

    def _column(self, heading: s.Cell, *, may_add: bool) -> int:
        headings = column_names(self._rows)
        wanted = dict(self._rows.renamed).get(column_name(heading), column_name(heading))
        if wanted in headings:
            return headings.index(wanted)
        near = did_you_mean(heading.text, [cell.text for cell in self._rows.header])
        if (wanted == "copies" and isinstance(self._table, s.Cards)) or (may_add and not near):
            rows = tuple((*row, self._unsaid(wanted, row[0].span)) for row in self._rows.rows)
            self._rows = evolve(self._rows, header=(*self._rows.header, heading), rows=rows)
            check_size(len(rows), len(self._rows.header), heading.span)
            return len(headings)
        raise mistake(
            "unknown-column",
            heading.span,
            f"`{self._table.name.text}` has no column called `{heading.text}`.",
            near or "To add a column, use `replace rows`, and give every row a value in it.",
            (self._rows.header[0].span.through(self._rows.header[-1].span), "Its columns are:"),
        )

    def _index(self, key: int) -> dict[str, list[int]]:
        index = defaultdict(list)
        count = 0
        for number, row in enumerate(self._rows.rows):
            for name in self._keys(row[key], key):
                index[name.casefold()].append(number)
                count += 1
            check_size(count, 1, row[key].span)
        return dict(index)

    def _find(self, names: Sequence[s.Name], key: int) -> dict[str, list[int]]:
        """A row such as `each 1 to 8` is first split up, if one of its cards is meant."""
        index = self._index(key)
        for name in names:
            if name.text.casefold() not in index:
                known = list(
                    dict.fromkeys(k for r in self._rows.rows for k in self._keys(r[key], key))
                )
                some_known = some([reference(each) for each in known], 12) or "no rows left"
                raise mistake(
                    "missing-row",
                    name.span,
                    f"`{self._table.name.text}` has no row for `{name.text}`.",
                    did_you_mean(name.text, known) or f"It has {some_known}.",
                    (self._table.name.span, "The table is here:"),
                )
        meant = {number for name in names for number in index[name.text.casefold()]}
        rows: list[Row] = []
        for number, row in enumerate(self._rows.rows):
            items = self._items(row[key], key) if number in meant else None
            rows += [self._narrowed(row, key, item) for item in items or ()] or [row]
        self._rows = evolve(self._rows, rows=tuple(rows))
        index = self._index(key)
        return {name.text: index[name.text.casefold()] for name in names}

    def _narrowed(self, row: Row, column: int, item: str) -> Row:
        text = f"each {item}" if isinstance(self._table, s.Cards) else item
        return (*row[:column], evolve(row[column], text=text), *row[column + 1 :])

    def _keys(self, cell: s.Cell, column: int) -> list[str]:
        items = self._items(cell, column)
        return [cell.text] if items is None else [_plain(item) for item in items]

    def _items(self, cell: s.Cell, column: int) -> list[str] | None:
        """What an `each` cell lists, if that can be told without knowing the options."""
        text = cell.text
        self._effort.spend(1, self._table.name.span)
        if isinstance(self._table, s.Table) and column == 0:  # `2 or 3`, `4 to 6`
            text = f"each {text.lower().replace(' or ', ', ')}"
        if not text.lower().startswith("each ") or self._heading(column) in FREE_TEXT_COLUMNS:
            return None
        try:
            each = parse_fragment(text, cell.span)
        except FileError:
            return None
        if not isinstance(each, s.Each):
            return None
        spelt = (word for item in each.items for word in self._spell(item, self._values))
        words = list(islice(spelt, limits.TABLE_ROWS + 1))
        check_size(len(words), 1, cell.span)
        self._effort.spend(len(words) + len(text), self._table.name.span)
        return None if "" in words else words

    def _spell(self, item: s.Expr, values: Mapping[str, s.Values]) -> Iterator[str]:
        match item:
            case s.Name(text) if text in values:
                for value in values[text].items:
                    yield from self._spell(value, {})
            case s.Name(text):
                yield text
            case s.Quoted(text):
                yield quote(text)
            case s.Operation("to", left, right):
                low, high = _number(left), _number(right)
                yield from [""] if low is None or high is None else map(str, range(low, high + 1))
            case _:
                yield "" if _number(item) is None else str(_number(item))


def _number(node: s.Expr) -> int | None:
    match node:
        case s.Number(value):
            return value
        case s.Prefix("-", s.Number(value)):
            return -value
    return None


def _plain(item: str) -> str:
    item = item.removeprefix("each ")
    return unquote(item) if item.startswith('"') else item
