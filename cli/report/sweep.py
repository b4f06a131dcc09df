"""The report on a sweep of settings."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence

from ...grammar.base.words import counted
from ...interpreter.playtest.aims import GAP, Aim
from ...interpreter.playtest.measures import Measure
from ...interpreter.playtest.settings import combinations, count
from ...interpreter.playtest.sweeps import Sweep, Trial, is_ahead
from . import figures, parts, trust
from .document import Chart, Curves, Document, Grid, Intervals, Mark, Section, Table
from .parts import Origin, settings_of
from .sweep_findings import findings, is_undecided, tiles

_USUAL = (GAP, "wins:1", "draws", "decisions", "choices")
_CHARTED = (*_USUAL, "rounds", "spread", "leader")
_HEADINGS = {
    GAP: "Seat gap",
    "draws": "Nobody wins",
    "decisions": "Decisions",
    "choices": "Choices",
}
_MOST_MEASURES = 6  # columns of them
_MOST_CURVES = 6
_MOST_RANKED = 12
_MOST_CELLS = 15  # along each side of a grid
_GAP = "The seat gap is the best seat's win rate less the worst's, in games that somebody won."
_METHOD = (
    "Every setting played the same seeds. The best of many figures owes something to luck, so the "
    "two best were played again on fresh seeds, and those are the figures to quote.",
    "Luck alone widens the seat gap, so its interval reaches 0 unless some two seats are known "
    "to differ.",
)


def document(result: Sweep, origin: Origin) -> Document:
    best = result.ranked[0]
    most = max((trial.sample for trial in result.ranked), key=lambda sample: sample.games)
    least = min((trial.sample for trial in result.ranked), key=lambda sample: sample.games)
    words = [w for name, values in result.varied.items() for w in ("--vary", _typed(name, values))]
    notices = parts.notices(least)
    if result.unplayed:
        notices.insert(0, f"Stopped with {counted(result.unplayed, 'setting')} still to play.")
    sections = [
        *parts.failure_section(result.samples, origin),
        Section(
            "Settings" if is_undecided(result) else "Settings, the best first",
            _GAP * (GAP in result.measures),
            [_table(result, result.ranked, True)],
            list(_aim_charts(result)),
        ),
    ]
    if result.fresh and not is_undecided(result):
        sections.append(
            Section(
                "The best again, on fresh seeds",
                "These are the figures to quote.",
                tables=[_table(result, result.fresh)],
            )
        )
    if result.refused:
        points = [f"{settings_of(r.values)}: {r.diagnostic.message}" for r in result.refused]
        sections.append(Section("Settings that the rules do not allow", points=points))
    aimed = {aim.measure for aim in result.aims}
    charted = [x for n, x in result.measures.items() if n in _CHARTED or n.startswith("measure:")]
    if curves := [*_curves(result, [each for each in charted if each.name not in aimed])]:
        sections.append(Section("The other measures", charts=curves, page_only=True))
    words += [word for aim in result.aims for word in ("--aim", aim.text)]
    words += ["--tries", str(result.tries)] if result.tries else []
    sections += [
        *trust.section(result.trust),
        parts.source_section(f"The rules with {settings_of(best.values)}", best.sample, False),
        Section("How to read this", points=[*_METHOD, *parts.METHOD], page_only=True),
    ]
    searched = f" of {count(result.varied):,}" * bool(result.tries)
    facts = [
        counted(len(result.ranked), "setting") + searched,
        f"{counted(most.games, 'game')} each",
    ]
    return Document(
        "Sweep of settings",
        best.sample.game.title,
        [*facts, parts.bots(result.lineup), f"aim: {aim_text(result)}"],
        trust.with_trust(result.trust, (result.fresh or result.ranked)[0].sample, findings(result)),
        sections,
        origin.again("sweep", words, most.games, result.lineup, result.seed),
        list(tiles(result)),
        notices,
    )


def aim_text(result: Sweep) -> str:
    return " and ".join(aim.text for aim in result.aims)


def _typed(name: str, values: Sequence[str]) -> str:
    if len(values) > 2 and all(value.isascii() and value.isdigit() for value in values):
        numbers = [int(value[:12]) for value in values]
        step = numbers[1] - numbers[0]
        if step > 0 and list(values) == [str(numbers[0] + i * step) for i in range(len(values))]:
            return f"{name}={values[0]}..{values[-1]}" + f":{step}" * (step > 1)
    return f"{name}={','.join(values)}"


def _table(result: Sweep, trials: Sequence[Trial], has_bars: bool = False) -> Table:
    aimed = [aim.measure for aim in result.aims]
    own = [name for name in result.measures if name.startswith("measure:")]
    names = [n for n in (*own, *_USUAL) if n in result.measures and n not in aimed]
    others = [result.measures[name] for name in names[: max(0, _MOST_MEASURES - 2 * len(aimed))]]
    has_failed = any(trial.sample.failed for trial in trials)
    rows = []
    for trial in trials:
        row = list(trial.values.values())
        for aim in result.aims:
            found = trial.estimates.get(aim.measure)
            row += (
                [figures.value(found, aim.unit), figures.bounds(found, aim.unit)]
                if found
                else ["", ""]
            )
        row += [_cell(trial, measure) for measure in others]
        rows.append(row + [f"{trial.sample.failed:,}"] * has_failed)
    columns = list(result.varied)
    columns += [
        x for aim in result.aims for x in (_heading(aim.measure, aim.label), "95% interval")
    ]
    columns += [*(_heading(each.name, each.label) for each in others), *["Failed"] * has_failed]
    values = [e.value if (e := t.estimates.get(aimed[0])) else 0 for t in trials]
    bars = [x / (max(values) or 1) for x in values] if has_bars and min(values) >= 0 else []
    return Table(columns, rows, len(result.varied), bars=bars, plotted=len(result.varied))


def _heading(name: str, label: str) -> str:
    if name.startswith("measure:"):
        return name.removeprefix("measure:")
    return _HEADINGS.get(name, label)


def _cell(trial: Trial, measure: Measure) -> str:
    estimate = trial.estimates.get(measure.name)
    return figures.value(estimate, measure.unit) if estimate else ""


def _by_values(result: Sweep) -> Mapping[tuple[str, ...], Trial]:
    return {tuple(trial.values.values()): trial for trial in result.ranked}


def _aim_charts(result: Sweep) -> Iterator[Chart]:
    aim = result.aims[0]
    yield from _curves(result, result.aims)
    if len(result.varied) == 2 and max(map(len, result.varied.values())) <= _MOST_CELLS:
        yield _grid(result)
    elif len(result.varied) > 1 and (
        marks := [
            Mark(settings_of(trial.values), estimate, not is_ahead(result.ranked[0], trial))
            for trial in result.ranked[:_MOST_RANKED]
            if trial.is_sound and (estimate := trial.estimates.get(aim.measure))
        ]
    ):
        reference = None if math.isinf(aim.target) else (aim.target, "aim")
        yield Intervals(aim.label, aim.unit, marks, reference)


def _grid(result: Sweep) -> Grid:
    (across, columns), (down, rows) = result.varied.items()
    trials, aimed = _by_values(result), result.aims[0]
    misses = [trial.miss.value for trial in result.ranked if trial.miss and trial.is_sound]

    def cell(trial: Trial | None) -> tuple[str, float] | None:
        if trial is None or trial.miss is None or not trial.is_sound:
            return None
        estimate = trial.estimates[aimed.measure]
        text = figures.digits(estimate.value, aimed.unit, figures.places(estimate, aimed.unit))
        return text, (max(misses) - trial.miss.value) / (max(misses) - min(misses) or 1)

    cells = [[cell(trials.get((column, row))) for column in columns] for row in rows]
    return Grid("Darker is nearer the aim", (across, columns), (down, rows), cells)


def _curves(result: Sweep, plotted: Sequence[Aim | Measure]) -> Iterator[Curves]:
    """Along the option with the most values, a curve for each setting of the others."""
    axis = max(result.varied, key=lambda name: len(result.varied[name]))
    others = {name: values for name, values in result.varied.items() if name != axis}
    tried, trials = {trial.values[axis] for trial in result.ranked}, _by_values(result)
    steps = [step for step in result.varied[axis] if step in tried]
    for each in plotted if count(others) <= _MOST_CURVES else ():
        name, series = each.measure if isinstance(each, Aim) else each.name, {}
        for rest in combinations(others):
            keys = [tuple({**rest, axis: step}[x] for x in result.varied) for step in steps]
            found = [trials[key].estimates.get(name) if key in trials else None for key in keys]
            series[settings_of(rest)] = found
        values = {x.value for row in series.values() for x in row if x}
        if len(values) >= (1 if isinstance(each, Aim) else 2):  # Only an aim is drawn when flat.
            target = each.target if isinstance(each, Aim) and math.isfinite(each.target) else None
            yield Curves(each.label, each.unit, axis, steps, series, target)
