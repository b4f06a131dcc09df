"""How far to trust the bots, which every report says first."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from attrs import evolve

from ...grammar.base.words import counted, listed
from ...interpreter.playtest import measures
from ...interpreter.playtest.matches import Match
from ...interpreter.playtest.sampling import Sample
from ...interpreter.playtest.trust import Trust
from . import figures
from .document import Finding, Section, Table

_IN_DOUBT = "This may be the bots' doing, and no fault of the game."
_ROLES = {"strategy": "strategy", "weaker": "less effort", "stronger": "more effort"}


def with_trust(trust: Trust, sample: Sample, findings: Iterable[Finding]) -> list[Finding]:
    """If the bots are in doubt, nothing that follows blames the game."""
    if not trust.is_in_doubt:
        return [Finding("bots", " ".join(_assurances(trust, sample))), *findings]
    text = " ".join(["Do not judge the game by these bots.", *_doubts(trust, sample)])
    softened = (_softened(x) if x.tone == "notable" else x for x in findings)
    return [Finding("bots", text, "fault"), *softened]


def _softened(finding: Finding) -> Finding:
    text, caveat = f"With these bots: {finding.text}", f"{_IN_DOUBT} {finding.caveat}".strip()
    return evolve(finding, text=text, tone="plain", caveat=caveat)


def outcome(match: Match) -> str:
    """`wins 61%, from 55 to 66, where 50 is fair`."""
    result, unit = match.result, match.unit
    par = figures.digits(match.par, unit, figures.places(result, unit))
    verb = "scores" if unit == "number" else "wins"
    beside = f"where {par} is fair" if match.has_rivals else f"beside {par}"
    return f"{verb} {figures.ranged(result, unit)}, {beside}"


def _doubts(trust: Trust, sample: Sample) -> Iterator[str]:
    won = [each for each in trust.challenges if each.is_won]
    for each in won:
        one, rest = each.match.one.name, each.match.rest.name
        claim = {
            "strategy": f"The strategy `{one}` beats `{rest}`: it",
            "weaker": f"`{one}`, which should be weaker, beats `{rest}`: it",
            "stronger": f"Their strength is still climbing steeply: `{one}`",
        }
        yield f"{claim[each.role]} {outcome(each.match)}."
    if trust.unreached:
        games = counted(sample.counts.finished, "game")
        yield f"None of {games} reached the main ending, `{trust.unreached}`."
    yield from _limits(sample)
    if won:
        yield f"Try `--bots {max(won, key=lambda each: each.match.lead().value).match.one.name}`."


def _limits(sample: Sample) -> Iterator[str]:
    lineup = sample.lineup
    if not lineup.is_even and measures.has_rivals(sample.game):
        yield "The seats have different bots, so a difference between them may be the bots' doing."
    elif lineup.is_python or not lineup.is_even:
        yield "How well these bots play has not been tested."
    elif lineup.is_random:
        yield (
            "Random bots play a different game from people who try to win. Use `--bots expert:50` "
            "to see which findings change with the bots' strength."
        )


def _assurances(trust: Trust, sample: Sample) -> Iterator[str]:
    yield from _limits(sample)
    lineup = sample.lineup
    if trust.challenges:
        names = listed([f"`{each.match.one.name}`" for each in trust.challenges])
        games = counted(min(each.match.games for each in trust.challenges), "game")
        yield f"Nothing was found against trusting these bots, in {games} each against {names}."
    elif not any(_limits(sample)):
        yield "The bots were not tested, since the playtest stopped first."
    for each in trust.challenges:
        if each.role == "stronger" and each.match.lead().low > 0:
            yield f"More effort helps a little: `{each.match.one.name}` {outcome(each.match)}."
    if lineup.panel > 1:
        yield (
            f"{lineup.panel} separately trained experts took turns, and the findings allow for "
            "that."
        )
    elif any(bot.kind == "expert" for bot in lineup.bots):
        yield (
            "Only one expert played, and a habit of its own can pass for the edge of a seat or "
            "card."
        )


def match_cells(match: Match) -> list[str]:
    result, unit = match.result, match.unit
    par = figures.amount(match.par, unit, figures.places(result, unit))
    return [figures.value(result, unit), figures.bounds(result, unit), par, f"{match.games:,}"]


def match_columns(match: Match, other: str) -> list[str]:
    """`other` heads the other bot's result, where there are no rivals."""
    heading = "Scores" if match.unit == "number" else "Wins"
    return [heading, "95% interval", "Fair" if match.has_rivals else other, "Games"]


def section(trust: Trust) -> list[Section]:
    if not trust.challenges:
        return []
    first = trust.challenges[0].match
    columns = ["Challenger", "Kind", *match_columns(first, first.rest.name)]
    rows = [[x.match.one.name, _ROLES[x.role], *match_cells(x.match)] for x in trust.challenges]
    marked = frozenset(n for n, each in enumerate(trust.challenges) if each.is_won)
    how = "takes one side, against" if first.has_rivals else "plays the same deals as"
    note = f"Each challenger {how} `{first.rest.name}`."
    return [Section("Testing the bots", note, [Table(columns, rows, 2, marked)])]
