"""The report on a sweep of settings."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence

from ...grammar.base.words import counted, some
from ...interpreter.playtest.measures import Measure
from ...interpreter.playtest.settings import GAP, combinations
from ...interpreter.playtest.sweeps import Sweep, Trial, is_ahead
from . import figures, parts
from .document import Chart, Curves, Document, Finding, Grid, Intervals, Mark, Section, Table, Tile
from .parts import Origin, settings_of

_USUAL = (GAP, "wins:1", "draws", "decisions", "choices")
_CHARTED = (*_USUAL, "rounds", "spread", "leader")
_HEADINGS = {
    GAP: "Seat gap",
    "draws": "Nobody wins",
    "decisions": "Decisions",
    "choices": "Choices",
}
_MOST_CURVES = 6
_MOST_RANKED = 12
_MOST_CELLS = 15  # along each side of a grid
_DRAWISH = 0.5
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
            "Settings, the best first",
            f"The bars plot the first measure. {_GAP * (GAP in result.measures)}".strip(),
            [_table(result, result.ranked, True)],
            list(_aim_charts(result)),
        ),
    ]
    if result.fresh:
        sections.append(Section("Again, on fresh seeds", tables=[_table(result, result.fresh)]))
    if result.refused:
        points = [f"{settings_of(r.values)}: {r.diagnostic.message}" for r in result.refused]
        sections.append(Section("Settings that the rules do not allow", points=points))
    if curves := [*_curves(result, [n for n in _CHARTED if n != result.aim.measure])]:
        sections.append(Section("The other measures", charts=curves, page_only=True))
    sections += [
        parts.source_section(f"The rules with {settings_of(best.values)}", best.sample, False),
        Section("How to read this", points=[*_METHOD, *parts.METHOD], page_only=True),
    ]
    facts = [counted(len(result.ranked), "setting"), f"{counted(most.games, 'game')} each"]
    return Document(
        "Sweep of settings",
        best.sample.game.title,
        [*facts, parts.bots(best.sample.lineup), f"aim: {result.aim.text}"],
        list(_findings(result)),
        sections,
        origin.again("sweep", [*words, "--aim", result.aim.text], most, result.seed),
        list(_tiles(result)),
        notices,
    )


def _typed(name: str, values: Sequence[str]) -> str:
    if len(values) > 2 and all(value.isascii() and value.isdigit() for value in values):
        numbers = [int(value[:12]) for value in values]
        step = numbers[1] - numbers[0]
        if step > 0 and list(values) == [str(numbers[0] + i * step) for i in range(len(values))]:
            return f"{name}={values[0]}..{values[-1]}" + f":{step}" * (step > 1)
    return f"{name}={','.join(values)}"


def _aimed(result: Sweep) -> Measure:
    return result.measures[result.aim.measure]


def _figure(result: Sweep, trial: Trial) -> str:
    estimate = trial.estimates.get(result.aim.measure)
    return figures.ranged(estimate, _aimed(result).unit) if estimate else "not measured"


def _findings(result: Sweep) -> Iterator[Finding]:
    played = [(f" with {settings_of(trial.values)}", [trial.sample]) for trial in result.ranked]
    played.append((" on fresh seeds", [trial.sample for trial in result.fresh]))
    yield from parts.about_failures(played)
    best, *others = result.ranked
    if not best.is_sound:
        reason = "games failed, or there was nothing to measure"
        yield Finding("best", f"No setting can be ranked: in each, {reason}.", "fault")
        return
    name = settings_of(best.values)
    text = f"Nearest the aim is {name}. {_aimed(result).label}: {_figure(result, best)}."
    yield Finding("best", text, "notable")
    yield _confirmation(result)
    if close := [settings_of(trial.values) for trial in others if not is_ahead(best, trial)]:
        text = f"In the first games it could not be told from {some(close, 5)}."
        yield Finding("contenders", f"{text} More `--games` may separate them.")
    if result.aim.measure == GAP and best.estimates["draws"].value > _DRAWISH:
        draws = figures.value(best.estimates["draws"], "share")
        text = f"Nobody wins in {draws} of games with {name}. The seat gap is measured in the rest."
        yield Finding("draws", text, "notable")
    if result.refused:
        refused = some([settings_of(each.values) for each in result.refused], 4)
        yield Finding("refused", f"The rules do not allow {refused}.")
    yield from parts.about_bots(best.sample)


def _confirmation(result: Sweep) -> Finding:
    if not result.fresh:
        return Finding(
            "confirmation", "It was stopped before it could be confirmed on fresh seeds."
        )
    best, *others = result.fresh
    text = f"On fresh seeds it gives {_figure(result, best)}."
    if not best.is_sound:
        return Finding(
            "confirmation", "It is not confirmed: it went wrong on fresh seeds.", "fault"
        )
    if not others:
        return Finding("confirmation", text)
    rival = f"{settings_of(others[0].values)} ({_figure(result, others[0])})"
    if result.verdict == "confirmed":
        return Finding("confirmation", f"{text} That confirms it ahead of the runner-up, {rival}.")
    if result.verdict == "close":
        return Finding("confirmation", f"{text} That cannot be told from the runner-up, {rival}.")
    return Finding("confirmation", f"{text} It is not confirmed: {rival} did better.", "notable")


def _tiles(result: Sweep) -> Iterator[Tile]:
    if not result.fresh:
        return
    best = result.fresh[0]
    for name, value in list(best.values.items())[:2]:
        yield Tile(value, name, "nearest the aim")
    for name in list(dict.fromkeys((result.aim.measure, "decisions", "draws")))[:2]:
        if estimate := best.estimates.get(name):
            measure = result.measures[name]
            yield Tile(figures.value(estimate, measure.unit), measure.label, "on fresh seeds")


def _table(result: Sweep, trials: Sequence[Trial], has_bars: bool = False) -> Table:
    aimed = _aimed(result)
    others = [result.measures[n] for n in _USUAL if n in result.measures and n != aimed.name]
    has_failed = any(trial.sample.failed for trial in trials)
    rows = []
    for trial in trials:
        estimate = trial.estimates.get(aimed.name)
        row = [*trial.values.values(), _cell(trial, aimed)]
        row.append(figures.bounds(estimate, aimed.unit) if estimate else "")
        row += [_cell(trial, measure) for measure in others]
        rows.append(row + [f"{trial.sample.failed:,}"] * has_failed)
    first, *rest = (_HEADINGS.get(measure.name, measure.label) for measure in (aimed, *others))
    columns = [*result.varied, first, "95% interval", *rest, *["Failed"] * has_failed]
    values = [max(0, e.value) if (e := t.estimates.get(aimed.name)) else 0 for t in trials]
    bars = [value / (max(values) or 1) for value in values] if has_bars else []
    return Table(columns, rows, len(result.varied), bars=bars)


def _cell(trial: Trial, measure: Measure) -> str:
    estimate = trial.estimates.get(measure.name)
    return figures.value(estimate, measure.unit) if estimate else ""


def _by_values(result: Sweep) -> Mapping[tuple[str, ...], Trial]:
    return {tuple(trial.values.values()): trial for trial in result.ranked}


def _aim_charts(result: Sweep) -> Iterator[Chart]:
    aimed, target = _aimed(result), result.aim.target
    yield from _curves(result, [aimed.name])
    if len(result.varied) == 2 and max(map(len, result.varied.values())) <= _MOST_CELLS:
        yield _grid(result)
    elif marks := [
        Mark(settings_of(trial.values), estimate, not is_ahead(result.ranked[0], trial))
        for trial in result.ranked[:_MOST_RANKED]
        if trial.is_sound and (estimate := trial.estimates.get(aimed.name))
    ]:
        reference = None if math.isinf(target) else (target, "aim")
        yield Intervals("Nearest the aim", aimed.unit, marks, reference)


def _grid(result: Sweep) -> Grid:
    (across, columns), (down, rows) = result.varied.items()
    trials, aimed = _by_values(result), _aimed(result)
    misses = [trial.miss.value for trial in result.ranked if trial.miss and trial.is_sound]

    def cell(trial: Trial | None) -> tuple[str, float] | None:
        if trial is None or trial.miss is None or not trial.is_sound:
            return None
        estimate = trial.estimates[aimed.name]
        text = figures.digits(estimate.value, aimed.unit, figures.places(estimate, aimed.unit))
        return text, (max(misses) - trial.miss.value) / (max(misses) - min(misses) or 1)

    cells = [[cell(trials.get((column, row))) for column in columns] for row in rows]
    return Grid("Darker is nearer the aim", (across, columns), (down, rows), cells)


def _curves(result: Sweep, names: Sequence[str]) -> Iterator[Curves]:
    """Along the option with the most values, a curve for each setting of the others."""
    axis = max(result.varied, key=lambda name: len(result.varied[name]))
    rests = combinations({name: values for name, values in result.varied.items() if name != axis})
    steps, trials = result.varied[axis], _by_values(result)
    for name in names if len(rests) <= _MOST_CURVES else ():
        series = {}
        for rest in rests:
            keys = [tuple({**rest, axis: step}[each] for each in result.varied) for step in steps]
            found = [trials[key].estimates.get(name) if key in trials else None for key in keys]
            series[settings_of(rest)] = found
        is_aimed = name == result.aim.measure
        if any(each and (each.value or is_aimed) for row in series.values() for each in row):
            measure = result.measures[name]
            target = result.aim.target if is_aimed and math.isfinite(result.aim.target) else None
            yield Curves(measure.label, measure.unit, axis, steps, series, target)
