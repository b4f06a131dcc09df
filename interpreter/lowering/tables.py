"""The constant tables that a program carries."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise

from ...grammar.model import expressions as e
from ...grammar.model import types as t
from ...grammar.model.components import Board, Combination, Reading
from ...grammar.model.lookups import Lookup, how_many, lookup_of
from ...grammar.model.rules import Rules
from ..core import nodes as core
from ..core import ops
from .readings import list_readings

Sets = tuple[tuple[int, ...], ...]


class Tables:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.by_name: dict[str, tuple[int, ...]] = {}
        self.readings = list_readings(rules)
        self.lines: list[tuple[int, ...]] = []  # of every length that the rules ask for
        self._names: dict[tuple[int, ...], str] = {}
        self._line_numbers: dict[int, range] = {}
        self._entries: dict[object, Sets] = {}
        self._singles: dict[int, tuple[int, ...]] = {}
        self._meld_copies: dict[Combination, str] = {}

    def name(self, entries: tuple[int, ...]) -> str:
        if entries not in self._names:
            name = self._names[entries] = f"table{len(self.by_name)}"
            self.by_name[name] = entries
        return self._names[entries]

    def lookup(self, entries: Sequence[int], index: core.Expr) -> core.Expr:
        """`entries[index]`. Evenly spaced entries are worked out by arithmetic, with no table."""
        if isinstance(index, core.Const):
            return core.Const(entries[index.value] if 0 <= index.value < len(entries) else 0)
        first, step = (entries[0] if entries else 0), entries[1] - entries[0] if entries[1:] else 0
        if abs(first) + abs(step) < 1 << 40 and all(b - a == step for a, b in pairwise(entries)):
            return ops.add(ops.op("*", index, step), first)
        return core.Load(self.name(tuple(entries)), index)

    def sets(self, sets: Sequence[Iterable[int]], index: core.Expr, words: int) -> list[core.Expr]:
        """The bits of one of some sets."""
        if isinstance(index, core.Const):
            items = sets[index.value] if 0 <= index.value < len(sets) else ()
            return [core.Const(word) for word in ops.mask(items, words)]
        masks = [ops.mask(items, words) for items in sets]
        return [self.lookup([mask[word] for mask in masks], index) for word in range(words)]

    def universe(self, type_: t.Type) -> int:
        """How many things of a type there are, so how many bits a set of them needs."""
        thing = t.thing_of(type_)
        if isinstance(thing, t.Meld):
            return len(self.readings[thing.combination])
        return 2 if thing == t.FLAG else how_many(self._rules, thing)

    def words(self, type_: t.Type) -> int:
        return ops.words_for(self.universe(type_))

    def readings_of(self, type_: t.Type) -> tuple[Reading, ...]:
        meld = t.thing_of(type_)
        assert isinstance(meld, t.Meld)
        return self.readings[meld.combination]

    def entries(self, node: Lookup | e.MeldAttribute) -> tuple[e.Expr, Sets]:
        """What is looked up, and the values for each thing that it can be: none, one or more."""
        if isinstance(node, e.MeldAttribute):
            key, name = node.meld, (t.thing_of(node.meld.type), node.name)
            if name not in self._entries:
                facts = [(r.rank, r.number, len(r.faces)) for r in self.readings_of(key.type)]
                which = ("rank", "number", "size").index(node.name)
                self._entries[name] = tuple((fact[which],) for fact in facts)
            return key, self._entries[name]
        key, entry = lookup_of(self._rules, node)
        label = node.column if isinstance(node, e.CardAttribute) else node
        if label not in self._entries:
            found = map(entry, range(self.universe(key.type)))
            self._entries[label] = tuple(
                x if isinstance(x, tuple) else () if x is None else (x,) for x in found
            )
        return key, self._entries[label]

    def single_entries(self, node: Lookup | e.MeldAttribute) -> tuple[e.Expr, Sequence[int]]:
        """The same where there is one value at most."""
        key, entries = self.entries(node)
        if id(entries) not in self._singles:
            self._singles[id(entries)] = tuple(found[0] if found else -1 for found in entries)
        return key, self._singles[id(entries)]

    def meld_copies(self, type_: t.Type) -> str:
        """The table of how many of each face each reading holds, one reading after another."""
        meld = t.thing_of(type_)
        assert isinstance(meld, t.Meld)
        if meld.combination not in self._meld_copies:
            faces = range(len(self._rules.faces))
            counts = (r.faces.count(face) for r in self.readings_of(meld) for face in faces)
            self._meld_copies[meld.combination] = self.name(tuple(counts))
        return self._meld_copies[meld.combination]

    def line_numbers(self, board: Board, length: int) -> range:
        """Where the lines of one length are among `lines`."""
        if length not in self._line_numbers:
            on_board = set(board.cells)
            found = {
                tuple(sorted(cell for cell in cells if cell is not None))
                for start in board.cells
                for east, north in board.directions
                for cells in [[board.shifted(start, east * i, north * i) for i in range(length)]]
                if on_board.issuperset(cells)
            }
            self._line_numbers[length] = range(len(self.lines), len(self.lines) + len(found))
            self.lines += sorted(found)
        return self._line_numbers[length]

    def line_cells(self, line: core.Expr) -> list[core.Expr]:
        """The cells of a line, by its number. Line -1 is `none`, and has no cells."""
        assert self._rules.board is not None
        words = self.words(t.Cell(self._rules.board))
        return self.sets([(), *self.lines], ops.add(line, 1), words)
