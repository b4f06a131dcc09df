"""Face-down zones whose owners always know what is in them, though not in what order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ...model import statements as st
from ...model import types as t
from ...model.places import Zone
from ...model.walking import contents, descendants
from ..context import Context


def remembered_zones(c: Context, routines: Iterable[st.Routine]) -> set[Zone]:
    """Such as a deck-builder's deck: cards come and go only by way of zones that its owner sees."""
    found = {x for x in c.parts.zones if x.visibility == "face down" and x.per == "player"}
    for source, target in _routes(routines):
        for zone, other in ((source, target), (target, source)):
            if other.visibility in ("face down", "seen by others"):
                found.discard(zone)
    return found


def _routes(routines: Iterable[st.Routine]) -> Iterator[tuple[Zone, Zone]]:
    for node in descendants(*(node for routine in routines for node in contents(routine))):
        if isinstance(node, st.Move | st.Deal):
            cards = [node.source, *node.items] if isinstance(node, st.Move) else [node.source]
            goal = node.target
            targets = [goal] if isinstance(goal, Zone) else t.found_in(goal.type)
            sources = (zone for each in cards if each for zone in t.found_in(each.type))
            yield from ((source, target) for source in sources for target in targets)
