"""The list of everything that a variant can name."""

from __future__ import annotations

from attrs import frozen

from ..base.limits import Effort
from ..syntax import nodes as s
from ..syntax.names import all_names, spell
from ..tables.row_changes import RowEditor
from .loader import Rulebook


@frozen
class Changeable:
    """Something that a variant can name. `within` is the table, action or combination it is in."""

    kind: str
    name: str
    written: str
    within: str
    file: str
    line: int


def changeable(rulebook: Rulebook) -> list[Changeable]:
    """In the files' order, each table followed by its rows."""
    everything = all_names((*rulebook.declarations, *rulebook.inherited))
    values = {named.name: named.node for named in everything if isinstance(named.node, s.Values)}
    found, effort = [], Effort()
    for named in everything:
        entries = [(named.kind, named.name, str(named.within or ""), named.span)]
        if isinstance(named.node, s.Cards | s.Table):
            rows = RowEditor(named.node, values, effort).row_names()
            entries += [("row", row.text, str(named), row.span) for row in rows]
        found += [
            Changeable(kind, name, spell(kind, name), within, span.source.name, span.line)
            for kind, name, within, span in entries
        ]
    return found
