"""How things look at the tables, and what players call them: what `display` says."""

from __future__ import annotations

from attrs import evolve

from ..base.diagnostics import mistake
from ..base.words import did_you_mean, listed, spaced
from ..loading.loader import Rulebook
from ..model import types as t
from ..model.presentation import Picture
from ..syntax import nodes as s
from .context import Context
from .tables import LOOKS

Looks = dict[str, dict[str, str]]

_SETTINGS = (*LOOKS, "label", "picture")
# Moves and records spell these by name, so they cannot have a label.
_SPELT = ("player", "card", "value of")
_LABELLED = (
    *("piece", "kind of card", "zone", "counter", "marker", "flag", "dice", "action", "let"),
    *("board", "columns", "combination"),
)


def read_looks(c: Context, rulebook: Rulebook) -> tuple[Looks, dict[str, Picture]]:
    """Keyed by the name that players see. A card's own look beats its values', then its kind's."""
    looks: Looks = {}
    pictures: dict[str, Picture] = {}
    labelled = [*c.labels(lambda entry: entry.kind.startswith(_LABELLED)), *c.parts.attributes]
    labelled += {column: None for face in c.parts.faces for column in face.details}
    showable = [*c.labels(lambda entry: entry.kind.startswith(_SPELT)), *labelled]
    for node in c.all(s.Display):
        with c.forgiving(rulebook.is_inherited(node)):
            if node.name.text not in showable:
                raise c.unknown(node.name, "thing to display", showable)
            for name, value in node.looks:
                setting = _setting(name, node.name, can_be_labelled=node.name.text in labelled)
                if setting == "picture":
                    pictures[spaced(node.name.text)] = Picture(value, name.span)
                else:
                    looks.setdefault(spaced(node.name.text), {})[setting] = value
    for index, face in enumerate(c.parts.faces):
        words = [
            thing.values.labels.get(values[0], "")
            for column, values in face.attributes.items()
            if isinstance(thing := t.thing_of(c.parts.attributes[column]), t.Named)
            and len(values) == 1
        ]
        inherited: dict[str, str] = {}
        for word in (face.kind, *words):
            inherited |= looks.get(spaced(word), {})
        own = looks.get(spaced(face.name), {})
        c.parts.faces[index] = evolve(face, looks={**inherited, **face.looks, **own})
    return looks, pictures


def _setting(name: s.Name, subject: s.Name, *, can_be_labelled: bool) -> str:
    setting = name.text.lower()
    if setting not in _SETTINGS:
        message = f"`display` can set {listed(_SETTINGS)}, but not `{name.text}`."
        raise mistake("unknown-name", name.span, message, did_you_mean(name.text, _SETTINGS))
    if setting == "label" and not can_be_labelled:
        message = f"Players know `{subject.text}` by that name, so it takes no label."
        hint = "Rename it. For numbered seats, write `seats` in the `layout`."
        raise mistake("bad-layout", name.span, message, hint)
    return setting
