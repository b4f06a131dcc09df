"""A map: a table of links, which are cards, between places, which are named values."""

from __future__ import annotations

from ..base.diagnostics import Diagnostic
from ..model import types as t
from ..model.components import Values
from ..syntax import nodes as s
from .context import Context

ENDS = ("from", "to")


def declare_places(c: Context, node: s.Cards) -> None:
    """From here on, a word in any table's `from` or `to` must be one of them."""
    assert node.places is not None
    places = c.find(node.places, "list of values").node
    assert isinstance(places, Values)
    c.parts.places, c.parts.map = places, node.name.text
    c.parts.attributes |= dict.fromkeys(ENDS, t.Named(places))


def check_links(c: Context, node: s.Cards) -> None:
    assert c.parts.places is not None
    for face in c.parts.faces:
        ends = [face.attributes.get(end, ()) for end in ENDS]
        is_whole = all(len(end) == 1 and end[0] in c.parts.places.labels for end in ends)
        if not is_whole and (face.kind == node.name.text or any(ends)):
            message = f"`{face.name}` needs one of the {c.parts.places.noun} at each end."
            c.report(Diagnostic("bad-table", face.span, message, "Fill in its `from` and `to`."))
