"""Applying variants to a game: each line sets, adds, replaces, removes or overrules by name."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from typing import assert_never

from attrs import evolve, frozen

from ..base.diagnostics import Diagnostic, FileError, mistake
from ..base.limits import MISTAKES_SHOWN
from ..base.source import Source, Span, written
from ..base.words import did_you_mean, listed, some
from ..syntax import nodes as s
from ..syntax.names import (
    KINDS,
    PRESENTATION,
    Named,
    family,
    label_keys,
    names_in,
    own_names,
    spell,
)
from ..tables.row_changes import Claim, RowEditor
from .claims import Claims
from .draft import Draft, Key
from .pruning import label_for, labelled_by_rulings, mend_labels, prune
from .unknown_names import missing

_NEVER_LABELLED = ("ruling", "example", "hint", "teams", "strategy", "measure", *PRESENTATION)
_NAMES_LISTED = 10


@frozen
class Change:
    """One thing that a variant did, in words: `Sets goal to 5 (was 4).`"""

    variant: str
    text: str
    item: s.Item  # the variant's line

    @property
    def span(self) -> Span:
        return self.item.label.span if isinstance(self.item, s.Remove) else self.item.span

    @property
    def setting(self) -> s.Set | None:
        return self.item if isinstance(self.item, s.Set) else None

    def told(self, options: Collection[str]) -> str:
        """`options` are those that were given values from outside the files."""
        if self.setting and self.setting.name.text in options:
            return f"{self.text} The value given with --set overrides that."
        return self.text


@frozen
class Layer:
    """A variant's lines, and the variants that it is built on, whose changes it may redo."""

    heading: s.Variant
    items: tuple[s.Item, ...]
    built_on: tuple[Source, ...]

    @property
    def source(self) -> Source:
        return self.heading.span.source


class Patcher:
    """Holds a game, and applies one variant after another to it."""

    def __init__(self, declarations: Iterable[s.Declaration], title: Span) -> None:
        self.draft = Draft()
        self.changes: list[Change] = []
        self.removed: dict[Key, Span] = {}
        self._title = title
        self._claims = Claims()
        for declaration in declarations:
            self.draft.add(declaration)

    def apply(self, layer: Layer) -> None:
        self._layer = layer
        self._claims.begin(layer.source, layer.built_on)
        labelled = labelled_by_rulings(self.draft)
        mistakes: list[Diagnostic] = []
        for item in layer.items:
            try:
                self._apply(item)
            except FileError as error:
                mistakes += error.diagnostics
            if len(mistakes) >= MISTAKES_SHOWN or self.draft.effort.is_spent:
                break
        if mistakes:
            raise FileError(mistakes)
        self.removed = {key: self.removed[key] for key in sorted(self.draft.absent(self.removed))}
        removed_here = [key for key, at in self.removed.items() if at.source is layer.source]
        prune(self.draft, removed_here, layer.source)
        mend_labels(self.draft, labelled)

    def _apply(self, item: s.Item) -> None:
        match item:
            case s.Variant():
                pass
            case s.Set():
                self._set(item)
            case s.Replace(declaration):
                self._replace(declaration)
                self._note(f"Replaces {_described(declaration)}", item)
            case s.Remove(label):
                self._note(f"Removes {self._remove(label)}.", item)
            case s.Keep(topics):
                for topic in topics:
                    if not self.draft.find(("about", topic.text)):
                        raise self._missing(("about",), topic.text, topic.span)
                self._note(f"Keeps the prose about {listed(x.text for x in topics)}.", item)
            case s.ChangeRows(op, name, rows):
                assert isinstance(rows, s.Rows)
                table, editor, claim = self._table(name)
                names = (editor.add if op == "add" else editor.replace)(rows, claim)
                self.draft.swap(table, editor.finished())
                columns = listed(cell.text for cell in rows.header[1:])
                what = f"Adds {some(names, _NAMES_LISTED)} to"
                if op == "replace":
                    what = f"Changes the {columns} of {some(names, _NAMES_LISTED)} in"
                self._note(f"{what} {own_names(table)[0]}.", item)
            case s.RemoveRows(keys, name):
                named = self._remove_rows(keys, name)
                self._note(
                    f"Removes {some([key.text for key in keys], _NAMES_LISTED)} from {named}.", item
                )
            case s.Overrule():
                self._overrule(item)
            case _ if isinstance(item, s.Declaration):
                self._add(item)
                if not isinstance(item, s.Example):
                    self._note(f"Adds {_described(item)}", item)
            case _:
                assert_never(item)

    def _note(self, text: str, item: s.Item) -> None:
        self.changes.append(Change(self._layer.heading.title, text, item))

    # The kinds of change

    def _set(self, change: s.Set) -> None:
        name = change.name
        found = self.draft.find(("option", name.text), ("ruling", name.text))
        if not found:
            raise self._missing(("option", "ruling"), name.text, name.span)
        for named in found:
            old = named.holder
            if isinstance(old, s.Option | s.Ruling) and old.value is not None:
                self._claim(named, name.span, "value")
                was, new = written(old.value.span), evolve(old, value=change.value)
                if isinstance(new, s.Ruling) and not new.labels:
                    new = evolve(new, is_stand_in=False)
                self.draft.swap(old, new)
                self._note(f"Sets {name.text} to {written(change.value.span)} (was {was}).", change)
                return
        raise mistake(
            "ruling-has-no-value",
            name.span,
            f"The ruling `{name.text}` has no value to set.",
            f'Write `overrule {name.text} "Your reason.":`, and below it the rules that you want.',
            (found[0].span, "It is here:"),
        )

    def _add(self, declaration: s.Declaration) -> None:
        # A later `display` adds to an earlier one.
        for new in () if isinstance(declaration, s.Display) else own_names(declaration):
            for old in self._met_by(new):
                if not old.span.source.is_library:
                    if old.span.source is not self._layer.source:
                        self._claim(old, new.span)
                    raise mistake(
                        "declared-twice",
                        new.span,
                        f"The game already has `{old}`.",
                        "To change it, start this line with `replace`."
                        + (" To have both, choose another name." if new.name else ""),
                        (old.span, "It is here:"),
                    )
            self._claims.stake(new.key, new.span, f"`{new}`", may_repeat=True)
        self.draft.add(declaration)

    def _replace(self, declaration: s.Declaration) -> None:
        olds = []
        for new in own_names(declaration):
            found = self._met_by(new)
            if not found and not (new.kind == "card" and self._tables_with(new.name)):
                raise self._missing((new.kind,), new.name, new.span)
            # Looks and prose never keep two variants from being played together.
            for old in () if new.kind in PRESENTATION else found or [new]:
                self._claims.stake(_path(old), new.span, f"`{old}`", undoes_parts=True)
            olds += found
        self._put(declaration, olds)

    def _put(self, declaration: s.Declaration, olds: Sequence[Named]) -> None:
        """Puts a declaration in the place of others, or at the end if it cannot stand there."""
        is_placed = False
        for stale in olds:
            if (old := self.draft.current(stale)) is None:
                continue
            instead = [] if is_placed else [declaration]
            if isinstance(declaration, s.Rule) and isinstance(old.node, s.Rule):
                if old.within:
                    instead = [declaration]
                elif not declaration.targets:
                    instead = [evolve(declaration, targets=old.node.targets)]
            elif old.within:
                instead = []
            self._take_out(old, declaration.span, *instead)
            is_placed = is_placed or bool(instead)
        if not is_placed:
            self.draft.add(declaration)
        elif isinstance(declaration, s.Rule) and all(old.within for old in olds):
            served = {old.within.name for old in olds if old.within}
            if others := tuple(t for t in declaration.targets if t.text not in served):
                self.draft.add(evolve(declaration, targets=others))

    def _remove(self, label: s.Label) -> str:
        """Returns what it was."""
        name, keys = label.name, label_keys(label)
        kind = label.kind.text.lower() if label.kind else None
        if label.kind and kind not in KINDS:
            raise mistake(
                "unknown-kind",
                label.kind.span,
                f"`{label.kind.text}` is not a kind of thing that can be removed.",
                did_you_mean(label.kind.text, KINDS) or f"The kinds are {listed(KINDS)}.",
            )
        found = self.draft.find(*keys)
        tables = self._tables_with(name.text) if ("card", name.text) in keys else []
        if kind is None and (tables or any(named.kind != "display" for named in found)):
            found = [named for named in found if named.kind != "display"]
        meanings = {str(named): named.span for named in found}
        if tables:
            meanings.setdefault(spell("card", name.text), tables[0].name.span)
        if not meanings:
            raise self._missing((kind,) if kind else KINDS, name.text, name.span)
        if len(meanings) > 1 and kind is None:
            message = f"More than one thing is called `{name.text}`."
            hint = f"Write {listed((f'`remove {meaning}`' for meaning in meanings), 'or')}."
            places = tuple((span, f"`{meaning}` is here:") for meaning, span in meanings.items())
            raise mistake("ambiguous-name", name.span, message, hint, *places)
        for cards in tables:
            table, editor, claim = self._table(cards.name)
            editor.remove_card(name, claim)
            self.draft.swap(table, editor.finished())
            self.removed["card", name.text] = name.span
        self._remove_all(found, name.span)
        return next(iter(meanings))

    def _remove_all(self, found: Iterable[Named], at: Span) -> None:
        for stale in found:
            if (named := self.draft.current(stale)) is not None:
                self._claim(named, at)
                holder = named.holder
                if (
                    named.kind == "rank"
                    and isinstance(holder, s.Combination)
                    and not holder.ranks[1:]
                ):
                    message = "A combination needs at least one rank."
                    raise mistake("nothing-left", at, message, f"Write `remove {named.within}`.")
                self._take_out(named, at)

    def _remove_rows(self, keys: Sequence[s.Name], name: s.Name) -> Named:
        table, editor, claim = self._table(name)
        editor.remove(keys, claim)
        self.draft.swap(table, editor.finished())
        if isinstance(table, s.Cards):
            for key in keys:
                self.removed["card", key.text] = key.span
                self._remove_all(self.draft.find(("card", key.text)), key.span)
        return own_names(table)[0]

    def _overrule(self, change: s.Overrule) -> None:
        name = change.name
        found = self.draft.find(("ruling", name.text))
        if not found:
            raise self._missing(("ruling",), name.text, name.span)
        ruling = found[0].holder
        assert isinstance(ruling, s.Ruling)
        self._claim(found[0], name.span)
        if ruling.value is not None and not ruling.labels and not self._is_set_here(name):
            raise mistake(
                "ruling-has-a-value",
                name.span,
                f"The ruling `{name.text}` is a value, and this variant does not change it.",
                f"Write `set {name.text} = ...` on a line of its own.",
                (found[0].span, "It is here:"),
            )
        restated = {named.key for new in change.declarations for named in names_in(new)}
        labelled = [named for label in ruling.labels for named in self.draft.labelled(label)]
        dropped = [named for named in labelled if named.key not in restated]
        self._remove_all(dropped, name.span)
        labels = []
        for declaration in change.declarations:
            news = own_names(declaration)
            olds = [old for new in news for old in self._met_by(new)]
            for new in news:
                for old in [old for old in olds if old.key == new.key] or [new]:
                    self._claim(old, new.span)
            self._put(declaration, olds)
            if news[0].kind not in _NEVER_LABELLED:
                labels.append(label_for(news[0], declaration))
        if (still := self.draft.current(found[0])) is not None:
            overruled = evolve(
                ruling, is_stand_in=False, reason=change.reason, labels=tuple(labels)
            )
            # A ruling that is attached to nothing would be a mistake.
            is_kept = bool(labels) or ruling.value is not None
            self.draft.swap(still.holder, *([overruled] if is_kept else []))
        names = some([str(named) for named in dropped], _NAMES_LISTED)
        gone = f" It removes {names}." if dropped else ""
        self._note(f"Overrules {name.text}: {change.reason}{gone}", change)

    # Finding things, and keeping variants apart

    def _is_set_here(self, name: s.Name) -> bool:
        return any(isinstance(item, s.Set) and item.name == name for item in self._layer.items)

    def _met_by(self, new: Named) -> list[Named]:
        """What has the same name. Rules of one name in several actions are told apart by `for`."""
        found = self.draft.find(new.key)
        if not isinstance(new.node, s.Rule) or not new.node.targets:
            return found
        targets = {target.text for target in new.node.targets}
        return [old for old in found if old.within is None or old.within.name in targets]

    def _take_out(self, named: Named, at: Span, *instead: s.Declaration) -> None:
        is_whole = named.node is named.holder and named.kind != "card"
        for each in names_in(named.holder) if is_whole else [named]:
            if not any(new.key == each.key for d in instead for new in names_in(d)):
                self.removed[each.key] = at
        if isinstance(named.node, s.Cards):
            for card in self.draft.editor(named.node).card_names():
                self.removed["card", card.text] = at
        self.draft.take_out(named, *instead)

    def _tables_with(self, card: str) -> list[s.Cards]:
        return [table for name, table in self.draft.cards() if name.text == card][:1]

    def _table(self, name: s.Name) -> tuple[s.Cards | s.Table, RowEditor, Claim]:
        found = self.draft.find(("cards", name.text), ("table", name.text))
        if not found:
            raise self._missing(("cards", "table"), name.text, name.span)
        table = found[0].holder
        assert isinstance(table, s.Cards | s.Table)

        def claim(part: tuple[str, ...], at: Span) -> None:
            self._claim(found[0], at, *part)

        return table, self.draft.editor(table), claim

    def _claim(self, named: Named, at: Span, *part: str) -> None:
        self._claims.stake((*_path(named), *part), at, f"`{named}`")

    def _missing(self, kinds: Sequence[str], name: str, at: Span) -> FileError:
        for kind in kinds:
            if (gone := self.removed.get((family(kind), name))) is not None:
                self._claims.check(gone.source, gone, at, f"`{spell(kind, name)}`")
                message = f"There is no `{spell(kind, name)}` any more."
                return mistake("unknown-name", at, message, "", (gone, "It was removed here:"))
        return missing(self.draft, kinds, name, at, self._title)


def _path(named: Named) -> tuple[str, ...]:
    return (*named.within.key, *named.key) if named.within else named.key


def _described(declaration: s.Declaration) -> str:
    names = listed(map(str, own_names(declaration)))
    if isinstance(declaration, s.Rule | s.Trigger | s.Ending) and declaration.sentence:
        sentence = re.sub(r"^\{player\}", "A player", declaration.sentence.written)
        sentence = sentence.replace("{player}", "a player")
        # As on the rules sheet, any other gap that only a game can fill is in square brackets.
        return f"{names}: " + re.sub(r"\{([^{}]+)\}", r"[\1]", sentence)
    return f"{names}."
