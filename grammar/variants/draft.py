"""The declarations of a game while variants are being applied to it, in order and by name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from attrs import evolve

from ..base.limits import Effort
from ..syntax import nodes as s
from ..syntax.names import Named, label_keys, names_in, own_names, visible
from ..tables.row_changes import RowEditor

Key = tuple[str, str]


class Draft:
    """A replacement takes the place of what it replaces, since rules fire in the file's order."""

    def __init__(self) -> None:
        self.effort = Effort()
        self._slots: list[list[s.Declaration]] = []
        self._is_library: list[bool] = []
        self._slot_of: dict[int, list[s.Declaration]] = {}
        self._named: dict[Key, list[Named]] = defaultdict(list)
        self._keys: dict[str, dict[Key, None]] = defaultdict(dict)

    def declarations(self) -> list[s.Declaration]:
        order = sorted(range(len(self._slots)), key=lambda slot: not self._is_library[slot])
        return [declaration for slot in order for declaration in self._slots[slot]]

    def add(self, declaration: s.Declaration) -> None:
        self._slots.append([declaration])
        self._is_library.append(declaration.span.source.is_library)
        self._enter(declaration, self._slots[-1])

    def swap(self, old: s.Declaration, *new: s.Declaration) -> None:
        slot = self._slot_of.pop(id(old))
        at = next(index for index, declaration in enumerate(slot) if declaration is old)
        slot[at : at + 1] = new
        for key in {named.key for named in names_in(old)}:
            self.effort.spend(len(self._named[key]), old.span)
            self._named[key] = [named for named in self._named[key] if named.holder is not old]
        for declaration in new:
            self._enter(declaration, slot)

    def find(self, *keys: Key) -> list[Named]:
        found = [named for key in keys for named in self._named.get(key, ())]
        tops = {(named.within or named).key for named in found}
        rivals = [named for key in tops for named in self._named[key]]
        rivals.sort(key=lambda named: not named.span.source.is_library)
        shown = {id(named) for named in visible([*found, *rivals])}
        return [named for named in found if id(named) in shown]

    def labelled(self, label: s.Label) -> list[Named]:
        """A card's text is labelled by any of its names, and a ruling never labels a ruling."""
        found = [named for named in self.find(*label_keys(label)) if named.kind != "ruling"]
        return [
            each
            for named in found
            for each in (own_names(named.holder) if named.kind == "card" else [named])
        ]

    def everything(self) -> list[Named]:
        return [named for same in self._named.values() for named in same]

    def editor(self, table: s.Cards | s.Table) -> RowEditor:
        values = {n.name: n.node for n in self._of_kind("values") if isinstance(n.node, s.Values)}
        return RowEditor(table, values, self.effort)

    def cards(self) -> Iterator[tuple[s.Name, s.Cards]]:
        """The name of every card, and the table that makes it."""
        for named in self._of_kind("cards"):
            assert isinstance(named.node, s.Cards)
            yield from ((name, named.node) for name in self.editor(named.node).card_names())

    def absent(self, keys: Collection[Key]) -> set[Key]:
        """A card is there while a table makes it, whether or not it has a text."""
        gone = {key for key in keys if key[0] != "card" and not self.find(key)}
        cards = [name for kind, name in keys if kind == "card"]
        made = {_loosely(name.text) for name, _ in self.cards()} if cards else set()
        # With a cell such as `each 1 to size`, only the checker can tell which cards there are.
        if not any("each_" in name for name in made):
            gone |= {("card", name) for name in cards if _loosely(name) not in made}
        return gone

    def _of_kind(self, kind: str) -> list[Named]:
        found = self.find(*self._keys[kind])
        if found:
            self.effort.spend(len(found), found[0].span)
        return found

    def take_out(self, named: Named, *instead: s.Declaration) -> None:
        """Removes one name, leaving the rest of the declaration that holds it."""
        holder = named.holder
        if isinstance(holder, s.CardText):
            others = tuple(name for name in holder.names if name.text != named.name)
            self.swap(holder, *([evolve(holder, names=others)] if others else []), *instead)
        elif named.node is holder:
            self.swap(holder, *instead)
        elif isinstance(holder, s.Combination) and isinstance(named.node, s.Rank):
            ranks = tuple(rank for rank in holder.ranks if rank is not named.node)
            self.swap(holder, evolve(holder, ranks=ranks))
        else:
            assert isinstance(holder, s.Action | s.Combination)
            rules = _instead(holder.rules, named.node, instead)
            self.swap(holder, evolve(holder, rules=rules))

    def current(self, named: Named) -> Named | None:
        """The same thing, after other changes to the declaration that holds it."""
        for other in self._named.get(named.key, ()):
            if other.span is named.span:
                return other
        return None

    def _enter(self, declaration: s.Declaration, slot: list[s.Declaration]) -> None:
        self._slot_of[id(declaration)] = slot
        for named in names_in(declaration):
            self._named[named.key].append(named)
            self._keys[named.key[0]][named.key] = None


def _loosely(card: str) -> str:
    return card.casefold().replace(" ", "_")


def _instead(
    rules: Iterable[s.Rule], old: s.Node, new: Iterable[s.Declaration]
) -> tuple[s.Rule, ...]:
    nested = [evolve(rule, targets=()) for rule in new if isinstance(rule, s.Rule)]
    return tuple(each for rule in rules for each in (nested if rule is old else [rule]))
