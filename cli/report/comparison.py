"""The report on what some variants changed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from attrs import astuple

from ...grammar.base.words import counted, some
from ...grammar.loading.cell_settings import is_cell
from ...interpreter.playtest import coverage, driver, measures
from ...interpreter.playtest.comparison import Comparison, Difference, Variant
from ...interpreter.playtest.estimates import Effect, Estimate
from ...interpreter.playtest.sampling import Sample
from . import figures, parts, trust
from .document import (
    Chart,
    Document,
    Finding,
    Histogram,
    Intervals,
    Mark,
    Section,
    Table,
    Tile,
    Tone,
)
from .parts import Origin
from .scoring import measure_failures

_STEPS_TOLD = 4
_TILES = 4
_NOTICEABLE = 0.1  # A smaller change in how often something is used is only in the JSON and CSV.
_METHOD = (
    "Each set of rules played the same seeds. The intervals of the changes are widened to allow "
    "for all the measures and variants tested, so that the chance of even one false finding in "
    "this report is at most about 5%."
)


def document(result: Comparison, names: Sequence[str], origin: Origin) -> Document:
    """`names` are the base's and each variant's, as they were typed."""
    base, lineup = result.base, result.base.lineup
    named = [*zip(names[1:], result.variants, strict=True)]
    played: list[tuple[str, Sequence[Sample]]] = [
        (f" of {name}", [sample]) for name, sample in zip(names, result.samples, strict=False)
    ]
    played.append((" with weaker bots", result.weaker))
    findings = [
        *parts.about_failures(played),
        *(found for name, variant in named for found in _findings(result, name, variant)),
        *(
            found
            for each in (base, *(v.sample for v in result.variants))
            for found in measure_failures(each)
        ),
    ]
    sections = [
        *parts.failure_section(result.samples, origin),
        *(_section(base, names[0], name, variant) for name, variant in named),
        _overview(result, names),
        *trust.section(result.trust),
        *(parts.source_section(f"The rules of {name}", v.sample, False) for name, v in named),
        Section("How to read this", points=[_METHOD, *parts.METHOD], page_only=True),
    ]
    facts = [f"compared with {some(names[1:], 3)}", counted(base.game.players, "player")]
    facts.append(f"{counted(base.games, 'game')} each")
    return Document(
        "Comparison of rules",
        base.game.title,
        [*filter(None, [*facts, parts.bots(lineup), parts.settings_of(base.game.options)])],
        trust.with_trust(result.trust, base, findings),
        sections,
        origin.again("compare", names[1:], base.games, lineup, result.seed),
        list(_tiles(result.variants[0])) if len(named) == 1 else [],
        parts.notices(base),
    )


def _figures(difference: Difference) -> tuple[str, str, str]:
    ends = difference.before, difference.after
    return figures.adding_up(*ends, difference.change, difference.measure.unit)


def _ends(difference: Difference) -> tuple[str, str]:
    return _figures(difference)[:2]


def _short(label: str) -> str:
    return label.removesuffix(" over a fair share")


def _sentence(difference: Difference) -> str:
    before, after, change = _figures(difference)
    ends = figures.bounds(difference.change, figures.change_unit(difference.measure.unit), True)
    return f"{difference.measure.label}: {before} becomes {after} ({change}, from {ends})."


def _caveat(result: Comparison, differences: Sequence[Difference]) -> str:
    for difference in differences:
        if difference.when_weaker is not None:
            unit = figures.change_unit(difference.measure.unit)
            decimals = figures.places(difference.change, unit)
            size = figures.amount(difference.when_weaker, unit, decimals, True)
            return (
                f"Changes with bot strength. {_short(difference.measure.label)}: a change of "
                f"{size} with {result.weaker[0].lineup.spec}."
            )
    return ""


def _steps(words: Sequence[str], differences: Sequence[Difference]) -> str:
    steps = [f"{w} ({' to '.join(_ends(d))})" for w, d in zip(words, differences, strict=True)]
    return some(steps, _STEPS_TOLD)


def _changes(variant: Variant) -> Iterator[tuple[str, str, Sequence[Difference]]]:
    """A topic, a text, and what it tells of. Measures that move together share a finding."""
    found = [each for each in variant.main if each.change.is_found]
    seats = [each for each in found if each.measure.name.startswith("wins:")]
    endings = [each for each in found if each.measure.name.startswith("ending:")]
    edge = [each for each in found if each.measure.unit == "edge"]
    if edge or seats:
        lead, *rest = *edge, *seats
        names = [each.measure.label.removesuffix(" wins") for each in rest]
        more = f" Win rates change for {_steps(names, rest)}." if rest else ""
        yield "change", _sentence(lead) + more, [lead, *rest]
    if length := [each for each in found if each.measure.name in ("decisions", "rounds")]:
        yield "change", " ".join(map(_sentence, length)), length
    for difference in found:
        if difference not in (*edge, *seats, *endings, *length):
            yield "change", _sentence(difference), [difference]
    if endings:
        yield "change", f"Games end otherwise: by {_steps(_names(endings), endings)}.", endings
    if used := _changed_uses(variant):
        kinds = [each.measure.name.partition(":")[0] for each in used]
        steps = _steps([f"the {k} {n}" for k, n in zip(kinds, _names(used), strict=True)], used)
        yield "uses", f"In 100 decisions, these come into play more or less often: {steps}.", ()


def _changed_uses(variant: Variant) -> list[Difference]:
    """Uses that changed noticeably, as rates per 100 decisions. The clearest come first."""
    rates = [each.per_decision for each in variant.uses if each.is_found and each.per_decision]
    large = [each for each in rates if abs(each.change.value) >= _NOTICEABLE * each.before]
    return [
        Difference(
            x.measure, 100 * x.before, 100 * x.after, Effect(*(100 * n for n in astuple(x.change)))
        )
        for x in sorted(large, key=lambda each: -abs(each.change.value) / each.change.detectable)
    ]


def _names(differences: Sequence[Difference]) -> list[str]:
    return [f"`{each.measure.name.partition(':')[2]}`" for each in differences]


def _findings(result: Comparison, name: str, variant: Variant) -> Iterator[Finding]:
    if differs := " ".join(_what_differs(result.base, variant.sample)):
        yield Finding("differs", differs, subject=name)
    for topic, text, told in _changes(variant):
        tone: Tone = "plain" if topic == "uses" else "notable"
        yield Finding(topic, text, tone, _caveat(result, told), name)

    sizes = {
        each.measure.name: figures.detectable(each.change, figures.change_unit(each.measure.unit))
        for each in variant.main
        if not each.change.is_found
    }
    lead = variant.main[0].measure
    missed = [
        f"{sizes[measure]} in {what}"
        for measure, what in (
            (lead.name, _short(lead.label) if lead.unit == "edge" else "the win rate"),
            ("decisions", "the decisions per game"),
        )
        if measure in sizes
    ]
    if missed or not variant.found:
        where = "in the other measures" if variant.found else "in any measure"
        text = f"No detectable change {where}."
        if any(size.startswith("any") for size in missed):
            text += " There were too few games: a change of any size could have been missed."
        elif missed:
            text += f" A change of less than {' or '.join(missed)} could have been missed."
        yield Finding("unchanged", text, subject=name)


def _tiles(variant: Variant) -> Iterator[Tile]:
    wanted = [each for each in variant.main if not each.measure.name.startswith("edge:")]
    usual = (wanted[0].measure.name, "decisions", "choices")
    ranked = sorted(wanted, key=lambda d: (d.measure.name not in usual, not d.change.is_found))
    for difference in ranked[:_TILES]:
        before, after = _ends(difference)
        verdict = "" if difference.change.is_found else ", within luck"
        yield Tile(after, difference.measure.label, f"was {before}{verdict}")


def _overview(result: Comparison, names: Sequence[str]) -> Section:
    samples = [result.base, *(variant.sample for variant in result.variants)]
    named = [*zip(names, samples, strict=True)]
    game = result.base.game
    lead = measures.edge if measures.has_rivals(game) else measures.wins
    first, rows, marks = lead(game, 0), [], []
    for name, sample in named:
        row = [name]
        for measure in (measures.wins(sample.game, 0), measures.DRAWS, measures.DECISIONS):
            estimate = measure.estimate(sample)
            row.append(figures.value(estimate, measure.unit) if estimate else "")
        if estimate := lead(sample.game, 0).estimate(sample):
            marks.append(Mark(name, estimate))
            if first.unit == "edge":
                row += [
                    figures.value(estimate, "edge", True),
                    figures.bounds(estimate, "edge", True),
                ]
        rows.append(row)
    charts: list[Chart] = [
        Intervals(first.label, first.unit, marks, (0, "fair") if first.unit == "edge" else None)
    ]
    lengths = {
        f"{name}{' ' * index}": counts  # The same name may be given twice.
        for index, (name, sample) in enumerate(named)
        if (counts := sample.tally.series[driver.DECISIONS].counts)
    }
    if lengths:
        charts.append(Histogram(measures.DECISIONS.label, lengths))
    columns = ["Rules", measures.wins(game, 0).label, measures.DRAWS.label, "Decisions"]
    if first.unit == "edge":
        columns += [f"{game.seat_names[0]}'s edge", "95% interval"]
    return Section("Side by side", tables=[Table(columns, rows)], charts=charts)


def _table(heading: str, differences: Sequence[Difference]) -> Table:
    rows = []
    for difference in differences:
        unit, change = figures.change_unit(difference.measure.unit), difference.change
        cells = [
            *_figures(difference),
            figures.bounds(change, unit, True),
            "" if change.is_found else figures.detectable(change, unit),
        ]
        label = _short(difference.measure.label)
        rows.append([label, *(re.sub(r" points?$", "", cell) for cell in cells)])
    found = frozenset(i for i, each in enumerate(differences) if each.change.is_found)
    return Table([heading, "Base", "Variant", "Change", "Interval", "Could miss"], rows, 1, found)


def _section(base: Sample, base_name: str, name: str, variant: Variant) -> Section:
    shown = [
        each for each in variant.main if each.before or each.after or each.measure.unit == "edge"
    ]
    tables = [_table("Measure", shown)] if shown else []
    if used := _changed_uses(variant):
        table = _table("Times in 100 decisions", used)
        rows = [
            ["{} `{}`".format(*each.measure.name.split(":", 1)), *row[1:-1]]
            for each, row in zip(used, table.rows, strict=True)
        ]
        tables.append(Table(table.columns[:-1], rows))
    shares = [
        Mark(_short(each.measure.label), each.change, each.change.is_found)
        for each in shown
        if each.measure.unit != "number"
    ]
    numbers = [x for x in shown if x.measure.unit == "number" and x.is_found and x.before > 0]
    charts = []
    if numbers:
        marks = list(map(_relative, numbers))
        charts.append(Intervals(f"What changed, beside {base_name}", "share", marks, (0, "")))
    if shares and (not numbers or any(mark.is_strong for mark in shares)):
        charts.append(Intervals(f"Change in rates from {base_name}", "edge", shares, (0, "")))
    note = "Marked rows changed by more than luck. Edges, and changes in rates, are in points."
    note += f" {parts.COUNTED}" * bool(used)
    return Section(f"What {name} changes", note, tables, charts)


def _relative(difference: Difference) -> Mark:
    change = difference.change
    ends = (each / difference.before for each in (change.value, change.low, change.high))
    return Mark(difference.measure.label, Estimate(*ends))


def _what_differs(base: Sample, other: Sample) -> Iterator[str]:
    before, after = base.game, other.game
    known = {change.text for change in before.rulebook.changes}
    for change in after.rulebook.changes:
        if change.text not in known:
            yield change.told(after.options)
    for name, value in after.options.items():
        if (was := before.rules.settings.get(name, value)) != value:
            yield f"Sets {name} to {value} (was {was})."
        elif is_cell(name) and name not in before.options:
            yield f"Sets {name} to {value}."
    if after.players != before.players:
        yield f"Has {counted(after.players, 'player')} (was {before.players})."
    old = {(use.kind, use.name) for use in coverage.uses(base)}
    new = [
        f"the {use.kind} `{use.name}` ({figures.percent(use.games, other.games)} of games)"
        for use in coverage.uses(other)
        if (use.kind, use.name) not in old
    ]
    if new:
        yield f"How often the new parts came into play: {some(new)}."
