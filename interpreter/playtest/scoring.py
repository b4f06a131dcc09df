"""Where the points came from, and how the scores moved through a game."""

from __future__ import annotations

from attrs import frozen

from ...grammar.base.source import Span
from . import watching
from .sampling import Sample

_ROUNDING = 1e-9


@frozen
class Source:
    """A term of the score, or of a statement that changes it; or, with no span, all the rest."""

    name: str
    span: Span | None
    points: float  # for each player, in a game


@frozen
class Course:
    """Mean scores at even stages, from the first decision to the end. None if there was nobody."""

    winners: list[float] | None
    others: list[float] | None


def sources(sample: Sample) -> list[Source]:
    """The largest first. They add up to the mean score, so there are none if any game failed."""
    game, counts = sample.game, sample.counts
    if not game.program.has_score or sample.failed:
        return []
    terms = counts.measured[len(game.rules.measures) * watching.MEASURE_WORDS :]
    counted = zip(game.program.sites, counts.hits, strict=True)
    totals = [*zip(game.program.score_terms, terms, strict=False), *counted]
    players = counts.finished * game.players
    found = [Source(x.name, x.span, n / players) for x, n in totals if x.kind == "points" and n]
    rest = sum(counts.scores) / players - sum(each.points for each in found)
    if abs(rest) > _ROUNDING:
        found.append(Source("At the start, or otherwise", None, rest))
    return sorted(found, key=lambda each: -abs(each.points))


def course(sample: Sample) -> Course:
    def means(start: int) -> list[float] | None:
        players, *totals = sample.counts.course[start : start + watching.COURSE_ROW]
        return [total / (players * watching.FINE) for total in totals] if players else None

    return Course(means(0), means(watching.COURSE_ROW))
