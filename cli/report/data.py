"""Each study as JSON. Rates run from 0 to 1, and a bound that is unknown is null."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

from attrs import asdict

from ...interpreter.playtest import coverage, driver, measures, scoring
from ...interpreter.playtest.balance.study import Balance
from ...interpreter.playtest.balance.verdicts import Worth
from ...interpreter.playtest.comparison import Comparison, Difference
from ...interpreter.playtest.estimates import Effect, Estimate
from ...interpreter.playtest.matches import Match
from ...interpreter.playtest.measures import Measure
from ...interpreter.playtest.sampling import Sample
from ...interpreter.playtest.simulation import Simulation
from ...interpreter.playtest.sweeps import Sweep, Trial
from ...interpreter.playtest.trust import Trust
from ..text.as_json import diagnostic_json
from .document import Document
from .parts import Origin
from .simulation import unusual
from .sweep import aim_text

Json: TypeAlias = dict[str, Any]


def estimate_json(estimate: Estimate | None) -> Json | None:
    if estimate is None:
        return None
    found = {key: each if math.isfinite(each) else None for key, each in asdict(estimate).items()}
    return {**found, "found": estimate.is_found} if isinstance(estimate, Effect) else found


def _bare(estimate: Estimate | None) -> Json | None:
    """Only the value and its bounds, without an effect's `detectable` and `found`."""
    return estimate_json(estimate and Estimate(estimate.value, estimate.low, estimate.high))


def _plain(measure: Measure, sample: Sample) -> Json | None:
    return _bare(measure.estimate(sample))


def _series(sample: Sample, index: int, measure: Measure) -> Json | None:
    series, mean = sample.tally.series[index], _plain(measure, sample)
    if not (series.least and series.most and mean):
        return None
    return {
        "mean": mean["value"],
        "low": mean["low"],
        "high": mean["high"],
        "deviation": series.deviation,
        "least": series.least.value,
        "median": series.percentile(50),
        "most": series.most.value,
        "histogram": {str(value): count for value, count in sorted(series.counts.items())},
    }


def _summary(sample: Sample) -> Json:
    game, counts = sample.game, sample.counts
    endings = {
        name: measures.ending(game, name).above(counts) for name in measures.ending_names(game)
    }
    return {
        "title": game.title,
        "players": game.players,
        "options": game.options,
        "bots": list(sample.lineup.names),
        "first_seed": sample.first,
        "games": sample.games,
        "failed": sample.failed,
        "wins": list(counts.wins),
        "draws": counts.totals[driver.UNWON],
        "shared": counts.totals[driver.SHARED],
        "fair_share": measures.fair_share(sample),
        "endings": endings,
        "decisions": _series(sample, driver.DECISIONS, measures.DECISIONS) or {"mean": None},
        "own_measures": [
            {
                "name": each.name,
                "mean": _plain(each.value, sample),
                "for_winners": _plain(each.for_winners, sample),
                "reached": each.reached and _plain(each.reached, sample),
                "failed": each.failures(counts),
            }
            for each in measures.own(game)
        ],
    }


def _match(match: Match) -> Json:
    return {
        "one": match.one.name,
        "rest": match.rest.name,
        "games": match.games,
        "result": estimate_json(match.result),
        "par": match.par,
        "lead": estimate_json(match.lead()),
    }


def _trust(trust: Trust) -> Json:
    challenges = [{**_match(x.match), "role": x.role, "won": x.is_won} for x in trust.challenges]
    return {
        "in_doubt": trust.is_in_doubt,
        "unreached": trust.unreached or None,
        "challenges": challenges,
    }


def _frame(
    document: Document,
    result: Simulation | Comparison | Sweep | Balance,
    origin: Origin,
    is_stopped: bool,
) -> Json:
    failures = [
        {
            "games": failure.games,
            "bots": list(failure.sample.lineup.names),
            "seed": failure.seed,
            "decisions": failure.decisions,
            "command": origin.replay(failure.sample, failure.seed),
            "diagnostic": diagnostic_json(failure.diagnostic),
        }
        for failure in coverage.failures(result.samples)
    ]
    return {
        "seed": result.seed,
        "stopped": is_stopped,
        "trust": _trust(result.trust),
        "findings": [asdict(finding) for finding in document.findings],
        "failures": failures,
        "command": document.command,
    }


def simulation_json(
    result: Simulation, document: Document, origin: Origin, is_stopped: bool
) -> Json:
    main, game = result.main, result.main.game
    totals, teams = main.counts.totals, game.program.sides
    choices = _plain(measures.CHOICES, main)
    leader = _plain(measures.LEADER, main)
    return {
        **_summary(main),
        "seats": [
            {
                "name": name,
                "rate": _plain(measures.wins(game, seat), main),
                "edge": estimate_json(result.edges.get(teams.index(teams[seat]))),
                "score": _plain(measures.seat_score(game, seat), main)
                if game.program.has_score
                else None,
            }
            for seat, name in enumerate(game.seat_names)
        ],
        "rounds": _series(main, driver.ROUNDS, measures.ROUNDS),
        "score": _series(main, driver.SCORES, measures.mean_score(game)),
        "spread": _series(main, driver.SPREAD, measures.SPREAD),
        "choices": choices
        and {"mean": choices.pop("value"), **choices, "forced": totals[driver.FORCED]},
        "leader": leader
        and {"games": totals[driver.LED], "wins": totals[driver.LEAD_HELD], "rate": leader},
        "skill": [
            {
                "stronger": skill.stronger,
                "weaker": skill.weaker,
                "games": skill.games,
                "wins": skill.wins,
                "rate": estimate_json(skill.rate),
                "fair_share": skill.fair_share,
                "found": skill.is_found,
            }
            for skill in result.skills
        ],
        "weaker": [
            {
                **_summary(sample),
                "differs": [s.measure.name for s in result.shifts if s.weaker is sample],
            }
            for sample in result.weaker
        ],
        "points": [
            {
                "name": each.name,
                "file": each.span and each.span.source.name,
                "line": each.span and each.span.line,
                "points": each.points,
            }
            for each in scoring.sources(main)
        ],
        "course": asdict(scoring.course(main)),
        "coverage": _coverage(main),
        "lines": {
            source.name: {str(line): hits for line, (hits, _) in sorted(counts.items())}
            for source, counts in coverage.lines(main).items()
        },
        "unusual": [
            {
                "kind": kind,
                "text": text,
                "seed": seed,
                "command": origin.replay(main, seed),
            }
            for kind, text, seed in unusual(main)
        ],
        **_frame(document, result, origin, is_stopped),
    }


def _coverage(sample: Sample) -> list[Json]:
    return [
        {
            "kind": use.kind,
            "name": use.name,
            "file": use.span.source.name,
            "line": use.span.line,
            "times": use.times,
            "games": use.games,
            "seed": use.first_seed,
            "uses": dict(use.ways),
        }
        for use in coverage.uses(sample)
    ]


def _difference(difference: Difference) -> Json:
    return {
        "measure": difference.measure.name,
        "label": difference.measure.label,
        "base": difference.before,
        "variant": difference.after,
        "change": {**(estimate_json(difference.change) or {}), "found": difference.is_found},
        "per_decision": difference.per_decision and _difference(difference.per_decision),
        "change_when_weaker": difference.when_weaker,
    }


def comparison_json(
    result: Comparison, names: Sequence[str], document: Document, origin: Origin, is_stopped: bool
) -> Json:
    return {
        "games": result.base.games,
        "base": {"name": names[0], **_summary(result.base), "coverage": _coverage(result.base)},
        "variants": [
            {
                "name": name,
                **_summary(variant.sample),
                "changed": [each.measure.name for each in variant.found],
                "differences": [_difference(each) for each in (*variant.main, *variant.uses)],
                "coverage": _coverage(variant.sample),
            }
            for name, variant in zip(names[1:], result.variants, strict=True)
        ],
        **_frame(document, result, origin, is_stopped),
    }


def _trial(trial: Trial) -> Json:
    found = {name: _bare(each) for name, each in trial.estimates.items()}
    return {"values": dict(trial.values), **_summary(trial.sample), "measures": found}


def sweep_json(result: Sweep, document: Document, origin: Origin, is_stopped: bool) -> Json:
    best = result.ranked[0]
    return {
        "aim": aim_text(result),
        "tries": result.tries,
        "chosen": result.chosen and dict(result.chosen.values),
        "best": dict(best.values) if best.is_sound else None,
        "verdict": result.verdict,
        "settings": [_trial(trial) for trial in result.ranked],
        "fresh": [_trial(trial) for trial in result.fresh],
        "refused": [
            {"values": dict(each.values), "diagnostic": diagnostic_json(each.diagnostic)}
            for each in result.refused
        ],
        **_frame(document, result, origin, is_stopped),
    }


def _worth(each: Worth) -> Json:
    habit = each.habit
    return {
        "name": each.thing.name,
        "verdict": each.verdict,
        "trap": each.is_trap,
        "taken_by": each.thing.how or None,
        "offers": habit.offers if habit else 0,
        "taken": habit and _bare(habit.taken),
        "first_taken": habit and habit.first_taken,
        "takers": habit and _bare(habit.takers),
        "leavers": habit and _bare(habit.leavers),
        **{
            name: estimate_json(getattr(each, name))
            for name in ("never", "once", "always", "worth")
        },
        "deals": each.deals,
        "failed": each.failed,
    }


def balance_json(result: Balance, document: Document, origin: Origin, is_stopped: bool) -> Json:
    table = result.tournament
    return {
        **_summary(result.main),
        "deals": result.deals,
        "games_in_all": result.games,
        "cards": list(map(_worth, result.of_kind("card"))),
        "actions": list(map(_worth, result.of_kind("action"))),
        "choices": list(map(_worth, result.of_kind("option"))),
        "pairs": [
            {
                "names": list(pair.names),
                "found": pair.is_found,
                "together": estimate_json(pair.together),
                "alone": list(map(estimate_json, pair.alone)),
            }
            for pair in result.pairs
        ],
        "staples": result.staples and asdict(result.staples),
        "tournament": table
        and {
            "matches": list(map(_match, table.matches)),
            "champion": table.champion and table.champion.name,
            "ring": [bot.name for bot in table.ring],
        },
        **_frame(document, result, origin, is_stopped),
    }
