"""`given`, the one step of an example that is not a move, a statement or a test."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ...grammar.base.source import Span
from ...grammar.model.statements import Placing
from .table import Card, Table, Zone
from .zones import Delivery


def give(
    table: Table, zone: Zone, wanted: Sequence[list[Card]], already_set: Collection[int], span: Span
) -> None:
    """Make a zone hold one card of each list, a pile's from the top down. Nobody is told.

    Cards come from the box, or else from a zone whose number is not in `already_set`. That zone
    gets back one of the cards that were displaced, if there is one.
    """
    displaced, robbed = sorted(zone.faces), []
    Delivery(table, table.box, Placing()).carry_all(zone)
    sources = [each for each in table.zones.values() if each.number not in already_set]
    for cards in wanted:
        source, face = next((z, c.face) for z in sources for c in cards if c.face in z.faces)
        Delivery(table, zone, Placing(under=True)).carry(Card(face, source), span)
        if source is not table.box:
            robbed.append(source)
        elif face in displaced:
            displaced.remove(face)
    for source, face in zip(robbed, displaced, strict=False):
        Delivery(table, source, Placing()).carry(Card(face), span)
