"""Each study as JSON. Rates run from 0 to 1, and a bound that is unknown is null."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

from attrs import asdict

from ...interpreter.playtest import coverage, driver, measures
from ...interpreter.playtest.comparison import Comparison, Difference
from ...interpreter.playtest.estimates import Effect, Estimate
from ...interpreter.playtest.measures import Measure
from ...interpreter.playtest.sampling import Sample
from ...interpreter.playtest.simulation import Simulation
from ...interpreter.playtest.sweeps import Sweep, Trial
from ..text.as_json import diagnostic_json
from .document import Document
from .parts import Origin
from .simulation import unusual

Json: TypeAlias = dict[str, Any]


def _estimate(estimate: Estimate | None) -> Json | None:
    if estimate is None:
        return None
    found = {key: each if math.isfinite(each) else None for key, each in asdict(estimate).items()}
    return {**found, "found": estimate.is_found} if isinstance(estimate, Effect) else found


def _plain(measure: Measure, sample: Sample) -> Json | None:
    estimate = measure.estimate(sample)
    return _estimate(estimate and Estimate(estimate.value, estimate.low, estimate.high))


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
    }


def _frame(
    document: Document, seed: int, samples: Sequence[Sample], origin: Origin, is_stopped: bool
) -> Json:
    failures = [
        {
            "games": failure.games,
            "bots": list(failure.sample.lineup.names),
            "seed": failure.seed,
            "decisions": failure.decisions,
            "command": origin.run(failure.sample.game, failure.sample.lineup, failure.seed),
            "diagnostic": diagnostic_json(failure.diagnostic),
        }
        for failure in coverage.failures(samples)
    ]
    return {
        "seed": seed,
        "stopped": is_stopped,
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
                "edge": _estimate(result.edges.get(teams.index(teams[seat]))),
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
                "rate": _estimate(skill.rate),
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
                "command": origin.run(game, main.lineup, seed),
            }
            for kind, text, seed in unusual(main)
        ],
        **_frame(document, result.seed, result.samples, origin, is_stopped),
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
        }
        for use in coverage.uses(sample)
    ]


def _difference(difference: Difference) -> Json:
    return {
        "measure": difference.measure.name,
        "label": difference.measure.label,
        "base": difference.before,
        "variant": difference.after,
        "change": _estimate(difference.change),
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
        **_frame(document, result.seed, result.samples, origin, is_stopped),
    }


def _trial(trial: Trial) -> Json:
    found = {
        name: _estimate(Estimate(each.value, each.low, each.high))
        for name, each in trial.estimates.items()
    }
    return {"values": dict(trial.values), **_summary(trial.sample), "measures": found}


def sweep_json(result: Sweep, document: Document, origin: Origin, is_stopped: bool) -> Json:
    best = result.ranked[0]
    return {
        "aim": result.aim.text,
        "best": dict(best.values) if best.is_sound else None,
        "verdict": result.verdict,
        "settings": [_trial(trial) for trial in result.ranked],
        "fresh": [_trial(trial) for trial in result.fresh],
        "refused": [
            {"values": dict(each.values), "diagnostic": diagnostic_json(each.diagnostic)}
            for each in result.refused
        ],
        **_frame(document, result.seed, result.samples, origin, is_stopped),
    }
