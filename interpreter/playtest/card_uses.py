"""What was done with each card: the moves that it was part of, and how often it was followed."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ..core.program import FOLLOWED, NAMED_IN, Program
from .tally import Counts


def use_sites(program: Program) -> dict[int, dict[str, int]]:
    """For each card's site, the site of each thing that can be done with it."""
    cards = {(x.name, x.span): i for i, x in enumerate(program.sites) if x.kind == "card"}
    found: dict[int, dict[str, int]] = {index: {} for index in cards.values()}
    for index, site in enumerate(program.sites):
        if site.kind == "use":
            found[cards[site.name, site.span]][site.how] = index
    return found


def times_in_play(program: Program) -> list[Callable[[Counts], int]]:
    """By site. A card that is played and followed counts once. Naming one does not count."""
    uses = use_sites(program)
    return [
        partial(_of_card, uses[index]) if index in uses else partial(_hits, index)
        for index in range(len(program.sites))
    ]


def _hits(index: int, counts: Counts) -> int:
    return counts.hits[index]


def _of_card(uses: dict[str, int], counts: Counts) -> int:
    hits = {how: counts.hits[at] for how, at in uses.items() if not how.startswith(NAMED_IN)}
    return max(hits.pop(FOLLOWED, 0), sum(hits.values()))
