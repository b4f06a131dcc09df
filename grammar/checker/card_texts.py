"""Which cards each `card` declaration gives its text to."""

from __future__ import annotations

from ..base.source import Span
from ..model import expressions as e
from ..model import types as t
from ..syntax import nodes as s
from .context import Context, Entry, Scope, Use


def find(c: Context, name: s.Name) -> Entry:
    """A card, or else a kind of card or a named value, which stands for all that have it."""
    groups = c.candidates(name, lambda entry: entry.kind.startswith(("kind of card", "value of")))
    if not groups or c.candidates(name, lambda entry: entry.kind == "card"):
        return c.find(name, "card")
    c.note_use(name, groups[0])
    return groups[0]


def _card_names(c: Context, entry: Entry) -> set[str]:
    if entry.kind == "card":
        return {entry.label}
    if entry.kind == "kind of card":
        return {face.name for face in c.parts.faces if face.kind == entry.label}
    assert entry.resolve is not None
    value = entry.resolve(Use(entry.name, Scope()))
    assert isinstance(value, e.Constant) and isinstance(value.type, t.Named)
    columns = [
        column
        for column, type_ in c.parts.attributes.items()
        if isinstance(thing := t.thing_of(type_), t.Named) and thing.values is value.type.values
    ]
    return {
        face.name
        for face in c.parts.faces
        if any(value.value in face.attributes.get(column, ()) for column in columns)
    }


def by_card(c: Context) -> dict[Entry, list[tuple[Span, s.Block]]]:
    """Each card's texts, in file order."""
    declared: dict[Entry, tuple[Span, s.Block]] = {}
    for text in c.all(s.CardText):
        for name in text.names:
            with c.carrying_on():
                entry = find(c, name)
                if entry in declared and not declared[entry][0].source.is_library:
                    c.twice(name.span, declared[entry][0], f"`{name.text}` already has its text.")
                declared[entry] = name.span, text.body
    texts: dict[Entry, list[tuple[Span, s.Block]]] = {}
    for entry, text_at in declared.items():
        for label in sorted(_card_names(c, entry)):
            card = next(found for found in c.entries[label] if found.kind == "card")
            texts.setdefault(card, []).append(text_at)
    return texts
