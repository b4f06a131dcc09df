"""Which parts of the rules came into play, and which failed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from attrs import frozen

from ...grammar.base.diagnostics import Diagnostic
from ...grammar.base.source import Source, Span
from ..api.errors import failure_diagnostic
from ..api.events import last_of
from .batches import named_sites
from .card_uses import times_in_play, use_sites
from .sampling import Sample

KINDS = ("action", "rule", "effect", "trigger", "card", "ending")


@frozen
class Use:
    kind: str
    name: str
    span: Span
    times: int
    games: int
    first_seed: int | None
    ways: Mapping[str, int]  # of a card: how often each thing was done with it


@frozen
class Failure:
    """The games of one sample that failed in one way. `seed` is the shortest's."""

    sample: Sample
    diagnostic: Diagnostic
    games: int
    seed: int
    decisions: int


def uses(sample: Sample) -> list[Use]:
    """By kind, and then as in the files. What a library offers is listed only if it was used."""
    program, tally = sample.game.program, sample.tally
    idle = _idle_cards(sample)
    times, ways, hits = times_in_play(program), use_sites(program), tally.counts.hits
    found = []
    for index, games, seed in zip(
        named_sites(program), tally.counts.came_up, tally.first_seeds, strict=True
    ):
        site = program.sites[index]
        if site.kind == "card":
            is_expected = site.name not in idle
        else:
            is_expected = not site.span.source.is_library or site.kind == "ending"
        if games or is_expected:
            done = {how: hits[at] for how, at in ways.get(index, {}).items() if hits[at]}
            often = times[index](tally.counts)
            found.append(Use(site.kind, site.name, site.span, often, games, seed, done))
    return sorted(found, key=lambda use: KINDS.index(use.kind))


def _idle_cards(sample: Sample) -> set[str]:
    """Those with no copies; or all, where cards are only dealt and compared, as in poker."""
    game, hits = sample.game, sample.counts.hits
    are_played = any(
        site.kind == "card" and n for site, n in zip(game.program.sites, hits, strict=True)
    )
    return {face.name for face in game.rules.faces if not face.copies or not are_played}


def lines(sample: Sample) -> dict[Source, dict[int, tuple[int, bool]]]:
    """For each line that can run: the count of its busiest part, and whether one never did."""
    rulebook = sample.game.rulebook
    found: dict[Source, dict[int, tuple[int, bool]]] = {rulebook.source: {}}
    for change in rulebook.changes:
        found.setdefault(change.span.source, {})
    idle = _idle_cards(sample)
    program = sample.game.program
    for site, times in zip(program.sites, times_in_play(program), strict=True):
        is_left_out = site.kind in ("use", "points") or (site.kind == "card" and site.name in idle)
        if not site.span.source.is_library and not is_left_out:
            hits = times(sample.counts)
            counted = found.setdefault(site.span.source, {})
            most, has_gap = counted.get(site.span.line, (0, False))
            counted[site.span.line] = max(most, hits), has_gap or not hits
    return found


def failures(samples: Iterable[Sample]) -> list[Failure]:
    found = []
    for sample in samples:
        program = sample.game.program
        kinds = sample.tally.failures.values() if sample.games else ()
        for failed in sorted(kinds, key=lambda failed: (-failed.games, failed.seed)):
            event = last_of(program, failed.event)
            diagnostic = failure_diagnostic(program, event)
            found.append(Failure(sample, diagnostic, failed.games, failed.seed, failed.decisions))
    return found
