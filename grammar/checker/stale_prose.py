"""Prose that a variant may have made untrue. This goes by what the variant changes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..base.diagnostics import Diagnostic
from ..base.source import Source, written
from ..base.words import NUMBER_WORDS, spaced
from ..loading.loader import Rulebook
from ..syntax import nodes as s
from ..syntax.names import Named, all_names, label_keys, own_names, reference
from ..syntax.trees import nodes_in


def stale_prose(rulebook: Rulebook) -> Iterator[Diagnostic]:
    """One warning for each `about`, at the first change that bears on it."""
    if rulebook.base is None:
        return
    suspects = _Suspects(rulebook, rulebook.base)
    sources = list(dict.fromkeys(change.span.source for change in rulebook.changes))
    for about in suspects.prose.values():
        written_at = sources.index(about.span.source) if about.span.source in sources else -1
        not_kept_by = [x for x in sources[written_at + 1 :] if not _keeps(rulebook, x, about)]
        changes = (x for x in rulebook.changes if x.span.source in not_kept_by)
        if change := next((x for x in changes if suspects.bears_on(x.item, about)), None):
            name = reference(about.name.text)
            yield Diagnostic(
                "stale-prose",
                change.span,
                f"After this change, the prose `about {name}` may be untrue.",
                f"Write `replace about {name}:` and new prose, or `keep about {name}`.",
                "warning",
                also=((about.name.span, "It is here:"),),
            )


def _keeps(rulebook: Rulebook, variant: Source, about: s.About) -> bool:
    items = (change.item for change in rulebook.changes if change.span.source is variant)
    return any(isinstance(item, s.Keep) and about.name in item.topics for item in items)


def _names_in(node: object) -> set[str]:
    return {each.text for each in nodes_in(node) if isinstance(each, s.Name)}


def _says(about: s.About, *words: str) -> bool:
    """Whether its fixed text has any of these."""
    parts = (part for each in about.paragraphs for part in each.text.parts)
    text = " ".join(part for part in parts if isinstance(part, str))
    return any(re.search(rf"(?<!\w){re.escape(spaced(x))}s?(?!\w)", text, re.I) for x in words)


class _Suspects:
    def __init__(self, rulebook: Rulebook, base: Rulebook) -> None:
        self.prose = {x.name.text: x for x in rulebook.declarations if isinstance(x, s.About)}
        self._before = all_names(base.declarations)
        self._rules = [
            x
            for x in base.declarations
            if not isinstance(x, s.About | s.Example | s.Strategy | s.Measure | s.Ruling | s.Cards)
        ]
        scores = [x.value for x in self._rules if isinstance(x, s.Standing) and x.kind == "score"]
        ranked = [x.outcome for x in self._rules if isinstance(x, s.Ending) and x.outcome.extreme]
        self._scored = _names_in(tuple(scores or [x.who for x in ranked]))

    def bears_on(self, item: s.Item, about: s.About) -> bool:
        match item:
            case s.Set(name):
                return self._is_spelt_out(name, about)
            case s.ChangeRows(_, table, rows):
                assert isinstance(rows, s.Rows)
                cards = [row[0].text for row in rows.rows if not row[0].text.isdecimal()]
                return about.name == table or _says(about, *filter(None, cards))
            case s.RemoveRows(keys, table):
                return about.name == table or _says(about, *(key.text for key in keys))
            case s.Remove(label):
                gone = self._labelled(label)
                return _says(about, label.name.text) or self._is_about(gone, about)
            case s.Replace(declaration):
                replaced = {named.key for named in own_names(declaration)}
                old = [named for named in self._before if named.key in replaced]
                return self._is_about([*old, *own_names(declaration)], about)
            case s.Overrule(name, _, declarations):
                rulings = (x.node for x in self._before if x.key == ("ruling", name.text))
                labels = (y for x in rulings if isinstance(x, s.Ruling) for y in x.labels)
                old = [named for label in labels for named in self._labelled(label)]
                new = [named for each in declarations for named in own_names(each)]
                return self._is_about([*old, *new], about)
        return isinstance(item, s.Declaration) and self._is_about(own_names(item), about)

    def _labelled(self, label: s.Label) -> list[Named]:
        return [named for named in self._before if named.key in label_keys(label)]

    def _is_spelt_out(self, option: s.Name, about: s.About) -> bool:
        """Whether it has the option's old value in its text, where it could have had a gap."""
        for named in self._before:
            node = named.node
            if isinstance(node, s.Option | s.Ruling) and node.name == option and node.value:
                if option.text in _names_in(about.paragraphs):
                    return False
                old = written(node.value.span)
                if isinstance(node.value, s.Number):
                    return _says(about, old, *NUMBER_WORDS[node.value.value :][:1])
                return _says(about, old, option.text)
        return False

    def _is_about(self, changed: list[Named], about: s.About) -> bool:
        return any(about.name.text in self._topics(named.holder, set()) for named in changed)

    def _topics(self, node: s.Declaration, seen: set[str]) -> Iterator[str]:
        """The prose that would describe a declaration."""
        targets = (x.target for x in nodes_in(node) if isinstance(x, s.Assign))
        if is_scoring := any(_names_in(target) & self._scored for target in targets):
            yield "scoring"
        match node:
            case s.Ending():
                yield from ("aim", "ending")
            case s.Standing("score"):
                yield from ("aim", "scoring")
            case s.Action():
                yield self._or_turn(node.name)
                yield from _names_in(tuple(param.amount for param in node.params))  # combinations
            case s.Combination():
                yield self._or_turn(node.name)
            case s.Rule():
                yield from map(self._or_turn, node.targets)
            case s.Trigger():
                watched = [label.name for label in node.timing.targets]
                yield from (
                    self._or_turn(x) for x in watched if x.text in self.prose or not is_scoring
                )
            case s.Play():
                yield from ("setup", "turn")
            case s.CardText():
                names = [name.text for name in node.names]
                yield from (topic for topic, x in self.prose.items() if _says(x, *names))
            case s.Definition() | s.Effect() if node.name.text not in seen:
                seen.add(node.name.text)
                for user in self._rules:
                    if node.name.text in _names_in(user):
                        yield from self._topics(user, seen)
            case s.Cards() | s.Zone() | s.Variable() | s.Board() | s.Pieces():
                yield from (node.name.text, "setup")
            case s.Table() | s.Players() | s.Teams():
                yield "setup"

    def _or_turn(self, name: s.Name) -> str:
        return name.text if name.text in self.prose else "turn"
