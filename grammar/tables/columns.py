"""Which of the sheets' columns hold values, and which are only text for the cards' faces."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import evolve

from ..base.diagnostics import Diagnostic, FileError
from ..base.limits import MISTAKES_SHOWN
from ..base.words import counted
from ..syntax import nodes as s
from ..syntax.cells import (
    FREE_TEXT_COLUMNS,
    KEPT_AS_TEXT,
    YES_NO,
    column_names,
    columns_of,
)
from .mentions import Mentions
from .spelling import fault_in, is_failed_formula, respelt

_NUMBERS = re.compile(r"-?(?:0|[1-9]\d{0,8})(?: (?:or|to) -?\d{1,9})*")
_MOST_WORDS = 60  # A column with more different ones is no short list of kinds.

Table = s.Cards | s.Table


def is_from_sheet(table: Table) -> bool:
    """Whether any of it is, as when a variant adds a sheet's rows to a table that was typed."""
    rows = table.rows.rows if isinstance(table.rows, s.Rows) else ()
    return any(cell.span.source.cells for row in rows for cell in row)


class Columns:
    """Columns of one name are one attribute, in whichever tables they are."""

    def __init__(self, tables: Sequence[Table], mentions: Mentions) -> None:
        self._mentions = mentions
        self._cells: dict[str, list[s.Cell]] = defaultdict(list)
        needed = {"copies"}
        for table in tables:
            assert isinstance(table.rows, s.Rows)
            names = column_names(table.rows)
            for row in table.rows.rows:
                for name, cell in zip(names, row, strict=False):
                    self._cells[name] += [cell] * bool(cell.text)
            if isinstance(table, s.Table) or table.rows.sheet is None:
                needed |= set(names[:1] if table.rows.sheet else names)
            elif table.are_tiles or table.places:
                needed |= {"terrain", "rim"} if table.are_tiles else {"from", "to"}
        self._free = {
            *FREE_TEXT_COLUMNS,
            *("tile" for x in tables if isinstance(x, s.Cards) and x.are_tiles),
        }
        self._read = {
            x for x in self._cells if x in needed or mentions.reads(x) or self._gives_rules_words(x)
        }
        self._read -= self._free
        self._taken = (
            {x.text.lower() for x in self._cells["name"]} | mentions.declared | mentions.words
        )
        self._plain = {x for x in self._cells if x not in self._read and self._is_plain(x)}
        self._lists = self._shared_lists()

    def _words(self, column: str) -> list[str]:
        """The words in a column that nothing declares, and that are therefore its own."""
        constants, values = self._mentions.constants, self._mentions.values
        texts = (respelt(cell.text, constants) for cell in self._cells[column])
        words = (x for text in texts for x in re.split(" or |, ", re.sub("(?i)^each ", "", text)))
        own = (x for x in words if x.isidentifier() and x not in values and x not in constants)
        return list(dict.fromkeys(x for x in own if x.lower() not in YES_NO))

    def _gives_rules_words(self, column: str) -> bool:
        """A rule may say `card fire:` and never name the column, and `each` makes more cards."""
        mentions, cells = self._mentions, self._cells[column]
        if column in self._free or not all(re.fullmatch(r"[\w'\", -]+", x.text) for x in cells):
            return False
        names = {x.text.lower() for x in self._cells.get("name", ())} | mentions.declared
        texts = [x.text for x in cells]
        is_listed = r"(?i)each (?:-?\d.*|\w+,.*|\".*)"
        lists = mentions.values | set(self._cells)
        if any(
            re.fullmatch(is_listed, x) or (x[:5].lower() == "each " and x[5:] in lists)
            for x in texts
        ):
            return True
        is_short = all(len(x.split()) <= 3 or " or " in x for x in texts)
        used = (
            x for x in self._words(column) if x.lower() in mentions.words and x.lower() not in names
        )
        return is_short and not any(map(_NUMBERS.fullmatch, texts)) and any(used)

    def _is_plain(self, column: str) -> bool:
        """Whether taking it as values can do no harm, though no rule needs them."""
        texts, mentions = [cell.text for cell in self._cells[column]], self._mentions
        if column in self._free:
            return False
        if all(_NUMBERS.fullmatch(x) or x in mentions.constants for x in texts):
            return True
        if all(x.lower() in YES_NO for x in texts):
            return True
        if all(
            x in mentions.values or (column in mentions.gaps and _NUMBERS.fullmatch(x))
            for x in texts
        ):
            return True
        words = {x.lower() for x in texts}
        others = (
            x.text.lower() for name, cells in self._cells.items() if name != column for x in cells
        )
        is_apart = not words & {*self._taken, *YES_NO} and column not in mentions.declared
        return (
            all(map(str.isidentifier, texts))
            and len(words) <= _MOST_WORDS
            and is_apart
            and words.isdisjoint(others)
        )

    def _shared_lists(self) -> dict[str, str]:
        """Columns with a word in common have one list between them, named for the first."""
        groups: list[tuple[list[str], set[str]]] = []
        for column in (x for x in self._cells if x in self._read):
            words = set(self._words(column))
            joined = [group for group in groups if group[1] & words]
            groups = [group for group in groups if group not in joined]
            names = [name for group in joined for name in group[0]]
            groups.append(([*names, column], words.union(*(group[1] for group in joined))))
        return {name: names[0] for names, _ in groups for name in names[1:]}

    def fitted(self, table: Table) -> Table:
        """Raises `FileError`, with one diagnostic for each column that cannot be read."""
        rows = table.rows
        assert isinstance(rows, s.Rows)
        if not is_from_sheet(table):
            return table
        names = columns_of(rows)
        body = [tuple(map(self._fitted, names, row)) for row in rows.rows]
        faults = [
            x for name, *cells in zip(names, *body, strict=True) for x in self._faults(name, cells)
        ]
        if faults:
            raise FileError(faults[:MISTAKES_SHOWN])
        return evolve(table, rows=evolve(rows, rows=tuple(body)))

    def _fitted(self, column: str, cell: s.Cell) -> s.Cell:
        if (
            column in self._free
            or column in self._plain
            or (column in self._read and not cell.span.cell)
        ):
            return cell
        if column not in self._read:
            return evolve(cell, is_text=True)
        text = respelt(cell.text, self._mentions.constants)
        if column == "copies":  # There a dash might mean none, or the usual number.
            text = re.sub(r"(?i)^[x×][ _]?(?=\d+$)|(?<=\d) ?[x×]$", "", text or cell.text)
        return evolve(cell, text=text, words_of=self._lists.get(column, ""))

    def _faults(self, column: str, cells: Sequence[s.Cell]) -> Iterator[Diagnostic]:
        if column in self._free:
            cells = [cell for cell in cells if is_failed_formula(cell.text)]
        elif column not in self._read:
            return
        found = list(filter(None, map(fault_in, cells))) or self._mixed(column, cells)
        if found:
            is_optional = column not in (*self._free, "copies") and found[0].name != "formula-error"
            hint = f"{found[0].hint} {KEPT_AS_TEXT}" if is_optional else found[0].hint
            if others := len(found) - 1:
                hint += f" The same goes for {counted(others, 'more cell')} in `{column}`."
            yield evolve(found[0], hint=" ".join(hint.split()))

    def _mixed(self, column: str, cells: Sequence[s.Cell]) -> list[Diagnostic]:
        """Words among numbers, where no list has both."""
        numbers = [int(cell.text) for cell in cells if re.fullmatch(r"-?\d{1,9}", cell.text)]
        own = set(self._words(column))
        words = [cell for cell in cells if cell.text in own]
        if not (numbers and words) or column in self._mentions.values:
            return []
        listing = ", ".join(dict.fromkeys(cell.text for cell in words[:8]))
        cure = f"values {column}_values: 0 to {max(1, *numbers)}, {listing}"
        can_mix = min(numbers) >= 0 and max(numbers) < 250 and column != "copies"
        hint = "Write a number here" + f", or give the words a place: `{cure}`" * can_mix + "."
        return [
            Diagnostic(
                "bad-table", x.span, f"`{x.text}` is a word, but `{column}` has numbers.", hint
            )
            for x in words
        ]
