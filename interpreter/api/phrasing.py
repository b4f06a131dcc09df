"""Sentences whose shape depends on whose things they are about. `words.js` has their twins.

Each is given its template's parts with the gaps filled in, and the first integer of each gap.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from ...grammar.base.words import NUMBER_WORDS, listed

Names = Mapping[str, Mapping[int, str]]

_SEVERAL = re.compile(r" and | ×\d+$|^\d+ cards$|^[a-z]+ -?\d+s$")


def several(runs: Sequence[tuple[str, int]]) -> str:
    """Names, each with how many there are: `Puck ×2 and Love`, `two 3s and one 4`."""
    has_repeats = any(count > 1 for _, count in runs)

    def phrase(name: str, count: int) -> str:
        if has_repeats and name.removeprefix("-").isdecimal() and count < len(NUMBER_WORDS):
            return f"{NUMBER_WORDS[count]} {name}{'s' * (count > 1)}"
        return name if count == 1 else f"{name} ×{count}"

    return listed(phrase(*run) for run in runs) or "nothing"


def transfer(names: Names, table: str, words: Sequence[str], target: int, source: int) -> str:
    """`words` are like: the hand, gets, two cards, from, the deck, and an ending."""
    _, _, things, _, origin, end = words
    taker, giver = (names[f"{table}_owner"].get(place) for place in (target, source))
    own, uses = names[f"{table}_own"], names["zone_use"] if table == "zone" else {}
    if not taker:
        if giver:
            return f"{giver} moves {things} from {own[source]} to {words[0]}{end}"
        verb = "go" if _SEVERAL.search(things) else "goes"
        return f"{things} {verb} from {origin} to {words[0]}{end}"
    onto = "" if uses.get(target) == "hand" or table == "goods" else f" to {own[target]}"
    if giver and giver != taker:
        return f"{taker} gets {things} from {origin}{onto and ','}{onto}{end}"
    verb = "draws" if uses.get(source) == "deck" else "moves" if giver and onto else "takes"
    return f"{taker} {verb} {things} from {own.get(source, origin)}{onto}{end}"


def showing(names: Names, words: Sequence[str], zone: int) -> str:
    """`words` are the zone, its cards, and to whom."""
    place, cards, *to = words
    if owner := names["zone_owner"].get(zone):
        return f"{owner} shows {cards} from {names['zone_own'][zone]}{''.join(to)}."
    return f"From {place}, shown{''.join(to) or ' to all'}: {cards}."


def change(words: Sequence[str], new: int, old: int) -> str:
    """`words` are the counter, a verb, the two numbers, and any reason."""
    counter, goes, *_ = words
    way, why = "up" if new > old else "down", reason_for_change(words)
    return f"{counter}{goes}{way} by {abs(new - old)}, to {new}{why and ': '}{why}."


def reason_for_change(words: Sequence[str]) -> str:
    """`words` are as in `change`. The reason has no full stop, and is empty if none was given."""
    return "".join(words[4:]).removesuffix(".")
