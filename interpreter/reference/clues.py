"""Telling something of hidden cards, short of what they are."""

from __future__ import annotations

from ...grammar.model import statements as s
from .notices import ONLOOKER
from .scope import Scope
from .table import Card
from .zones import audience


def reveal_whether(scope: Scope, node: s.RevealWhether) -> None:
    """The audience learns how many of each zone's cards pass."""
    table, viewers = scope.table, audience(scope, node)
    faces = range(len(table.rules.faces))
    passing = {face for face in faces if scope.naming(node.var, Card(face)).value(node.test)}
    zones = [scope.value(zone) for zone in node.zones]
    table.tell("clue", sorted(viewers - {ONLOOKER}))
    counts = [(sum(face in passing for face in zone.faces), zone) for zone in zones]
    for count, zone in counts:
        if count:
            table.tell_only(viewers, "whether", count, zone)
    if not any(count for count, _ in counts):
        table.tell_only(viewers, "whether")


def reveal_attribute(scope: Scope, node: s.RevealAttribute) -> None:
    table, viewers = scope.table, audience(scope, node)
    zone = scope.value(node.attribute.card).zone or table.box
    table.tell_only(viewers, "attribute", zone, scope.value(node.attribute), gist=(zone,))
