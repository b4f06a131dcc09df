"""How seats, pieces, cards and named values look at the tables: what `display` says."""

from __future__ import annotations

from attrs import evolve

from ..base.diagnostics import mistake
from ..base.words import did_you_mean, listed, spaced
from ..model import types as t
from ..syntax import nodes as s
from .context import Context
from .tables import LOOKS

_SHOWABLE = ("player", "piece", "card", "kind of card", "value of")


def read_looks(c: Context) -> dict[str, dict[str, str]]:
    """By the name that players see. A card takes its values' and its kind's, under its own."""
    looks: dict[str, dict[str, str]] = {}
    showable = c.labels(lambda entry: entry.kind.startswith(_SHOWABLE))
    for node in c.all(s.Display):
        with c.carrying_on():
            if node.name.text not in showable:
                raise c.unknown(node.name, "player, piece, card or value", showable)
            for name, value in node.looks:
                if name.text.lower() not in LOOKS:
                    message = f"`display` can set {listed(LOOKS)}, but not `{name.text}`."
                    raise mistake(
                        "unknown-name", name.span, message, did_you_mean(name.text, LOOKS)
                    )
                looks.setdefault(spaced(node.name.text), {})[name.text.lower()] = value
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
    return looks
