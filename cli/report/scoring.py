"""The parts of a playtest's report that are on the designer's own measures, and on the points."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import PurePath

from ...grammar.base.source import Span
from ...grammar.base.words import counted
from ...interpreter.playtest import measures, scoring, watching
from ...interpreter.playtest.estimates import Estimate
from ...interpreter.playtest.measures import Measure
from ...interpreter.playtest.sampling import Sample
from . import figures
from .document import Curves, Finding, Section, Table

_LONGEST_NAME = 64
_MOST_SOURCES = 12
_STAGES = [round(100 * stage / watching.STAGES) for stage in range(watching.STAGES + 1)]


def measure_failures(sample: Sample) -> Iterator[Finding]:
    for each in measures.own(sample.game):
        if failures := each.failures(sample.counts):
            text = (
                f"The measure `{each.name}` could not be worked out for "
                f"{counted(failures, 'player')}, who are left out of it. `nightdsl check` may "
                "show why."
            )
            yield Finding("measures", text, "fault")


def measures_section(sample: Sample) -> Iterator[Section]:
    def cell(measure: Measure | None) -> str:
        estimate = measure and measure.estimate(sample)
        return figures.value(estimate, measure.unit) if measure and estimate else ""

    rows = []
    for each in measures.own(sample.game):
        mean = each.value.estimate(sample)
        ends = figures.bounds(mean, each.value.unit) if mean else ""
        rows.append(
            [each.value.label, cell(each.value), ends, cell(each.for_winners), cell(each.reached)]
        )
    if rows:
        table = Table(["Measure", "Mean", "95% interval", "For winners", "Reached by"], rows)
        note = "Each is for one player. One with a `when` counts only those who reach it."
        yield Section("Your measures", note, [table])


def points_section(sample: Sample) -> Iterator[Section]:
    sources, course = scoring.sources(sample), scoring.course(sample)
    if len(rest := sources[_MOST_SOURCES:]) > 1:
        lumped = scoring.Source(f"{len(rest)} others", None, sum(each.points for each in rest))
        sources = [*sources[:_MOST_SOURCES], lumped]
    has_rivals = measures.has_rivals(sample.game)
    labels = ("Winners", "The rest") if has_rivals else ("Games won", "Games not won")
    curves = {k: v for k, v in zip(labels, (course.winners, course.others), strict=True) if v}
    if not curves:
        return
    series = {name: [Estimate(x, x, x) for x in means] for name, means in curves.items()}
    axis = "Per cent of the game played"
    charts: list[Curves] = [Curves("Mean score", "number", axis, list(map(str, _STAGES)), series)]
    stages = Table(
        ["Mean score", "Start", *(f"{stage}%" for stage in _STAGES[2:-1:2]), "End"],
        [[name, *(f"{x:,.1f}" for x in means[::2])] for name, means in curves.items()],
        terminal_only=True,
    )
    tables = [stages]
    if sources:
        rows = [
            [
                _shortened(x.name),
                _place(sample, x.span),
                figures.digits(x.points, "number", 1, True),
            ]
            for x in sources
        ]
        largest = max(abs(each.points) for each in sources)
        bars = [abs(each.points) / largest for each in sources]
        tables.insert(
            0, Table(["Points come from", "Line", "For a player"], rows, bars=bars, plotted=2)
        )
    yield Section("Scores", tables=tables, charts=charts)


def _place(sample: Sample, span: Span | None) -> str:
    if span is None or span.source is sample.game.rulebook.source:
        return str(span.line) if span else ""
    return f"{PurePath(span.source.name).name}:{span.line}"


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_NAME else f"{text[: _LONGEST_NAME - 1]}…"
