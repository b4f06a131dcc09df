"""The report on one set of rules."""

from __future__ import annotations

from collections.abc import Iterator

from ...grammar.base.words import counted
from ...interpreter.playtest import coverage, driver, measures
from ...interpreter.playtest.measures import Measure
from ...interpreter.playtest.sampling import Sample
from ...interpreter.playtest.simulation import Simulation, headlines
from . import figures, parts, trust
from .document import Document, Histogram, Intervals, Mark, Replay, Section, Table, Tile
from .findings import findings
from .parts import Origin
from .scoring import measures_section, points_section

_CARDS_SHOWN = 12  # in a terminal; the page has them all
_WAYS_SHOWN = 3
_SERIES = {
    driver.DECISIONS: measures.DECISIONS.label,
    driver.ROUNDS: measures.ROUNDS.label,
    driver.SCORES: "Final score",
    driver.SPREAD: measures.SPREAD.label,
}


def document(result: Simulation, origin: Origin) -> Document:
    main, game = result.main, result.main.game
    facts = [counted(game.players, "player"), counted(main.games, "game"), parts.bots(main.lineup)]
    sections = parts.failure_section(result.samples, origin)
    if main.counts.finished:
        sections += [_seats(result), *measures_section(main), _course(main)]
        sections += [*points_section(main), *trust.section(result.trust), *_strength(result)]
    sections.append(_coverage(main))
    replays = [Replay(words, origin.replay(main, seed)) for _, words, seed in unusual(main)]
    if replays:
        sections.append(Section("Games to watch", replays=replays))
    sections += [
        parts.source_section("The rules, line by line", main),
        Section("How to read this", points=parts.METHOD, page_only=True),
    ]
    return Document(
        "Playtest report",
        game.title,
        [*filter(None, [*facts, parts.settings_of(game.options)])],
        findings(result),
        sections,
        origin.again("simulate", [], main.games, main.lineup, result.seed),
        list(_tiles(result)),
        parts.notices(main),
    )


def unusual(sample: Sample) -> Iterator[tuple[str, str, int]]:
    """Games worth watching: each one's kind, its description and its seed."""
    lengths, spread = (sample.tally.series[each] for each in (driver.DECISIONS, driver.SPREAD))
    if lengths.least and lengths.most:
        yield (
            "longest",
            f"The longest, {counted(lengths.most.value, 'decision')}",
            lengths.most.seed,
        )
        if lengths.least.value < lengths.most.value:
            words = f"The shortest, {counted(lengths.least.value, 'decision')}"
            yield "shortest", words, lengths.least.seed
    if spread.least and spread.most and spread.least.value < spread.most.value:
        yield "widest", f"The widest gap in scores, {spread.most.value:,}", spread.most.seed
    seen = [use for use in coverage.uses(sample) if use.games and use.kind != "card"]
    rarest = min(seen, key=lambda use: use.games, default=None)
    if rarest and rarest.first_seed is not None and rarest.games * 2 < sample.games:
        often = figures.percent(rarest.games, sample.games)
        words = f"The {rarest.kind} `{rarest.name}`, seen in {often} of games"
        yield "rarest", words, rarest.first_seed


def _tiles(result: Simulation) -> Iterator[Tile]:
    main = result.main
    shown = [measures.wins(main.game, 0), measures.DECISIONS, measures.CHOICES]
    for measure in shown:
        if estimate := measure.estimate(main):
            ends = figures.bounds(estimate, measure.unit)
            is_fixed = measure.unit == "number" and estimate.high - estimate.low < 0.05
            note = "" if is_fixed or ends in ("unknown", "always") else f"from {ends}"
            yield Tile(figures.value(estimate, measure.unit), measure.label, note)
    uses = coverage.uses(main)
    seen = sum(bool(use.games) for use in uses)
    yield Tile(f"{seen} of {len(uses)}", "Parts of the rules", "came into play")


def _seats(result: Simulation) -> Section:
    main, game = result.main, result.main.game
    has_score, teams = game.program.has_score, game.program.sides
    rows, marks = [], []
    for seat, name in enumerate(game.seat_names):
        rate = measures.wins(game, seat).estimate(main)
        assert rate is not None
        edge = result.edges.get(teams.index(teams[seat]))
        row = [name, f"{main.counts.wins[seat]:,}", figures.value(rate, "share")]
        row.append(figures.bounds(rate, "share"))
        if has_score and (score := measures.seat_score(game, seat).estimate(main)):
            row.append(figures.value(score, "number"))
        rows.append(row)
        label = name if main.lineup.is_even else f"{name} ({main.lineup.names[seat]})"
        marks.append(Mark(label, rate, edge is None or edge.is_found))
    for measure in (measures.DRAWS, measures.SHARED, measures.FAILED):
        count, rate = measure.above(main.counts), measure.estimate(main)
        if rate and (count or measure is measures.DRAWS):
            cells = [f"{count:,}", figures.value(rate, "share"), figures.bounds(rate, "share")]
            rows.append([measure.label, *cells, *[""] * has_score])
    columns = ["Seat", "Games", "Rate", "95% interval", *["Mean score"] * has_score]
    fair = (measures.fair_share(main), "fair share") if measures.has_rivals(game) else None
    charts = [Intervals("Win rate by seat", "share", marks, fair, bars=True)]
    endings = [
        Mark(name, rate)
        for name in measures.ending_names(game)
        if (rate := measures.ending(game, name).estimate(main))
    ]
    if len(endings) > 1:
        charts.append(Intervals("How games ended", "share", endings, bars=True))
    return Section("Who wins", tables=[Table(columns, rows)], charts=charts)


def _course(sample: Sample) -> Section:
    rows, charts = [], []
    for index, label in _SERIES.items():
        series = sample.tally.series[index]
        is_pointless = index == driver.SPREAD and not measures.has_rivals(sample.game)
        if series.least and series.most and not is_pointless:
            steps = [series.least.value, *map(series.percentile, (10, 50, 90)), series.most.value]
            mean = f"{series.total / series.counts.total():,.1f}"
            rows.append([label, mean, *(f"{step:,}" for step in steps)])
            if len(series.counts) > 1:
                charts.append(Histogram(label, {"": series.counts}))
    columns = ["", "Mean", "Least", "10%", "Median", "90%", "Most"]
    heading = "Length and final scores" if sample.game.program.has_score else "Length"
    return Section(heading, tables=[Table(columns, rows)], charts=charts)


def _cell(measure: Measure, sample: Sample) -> str:
    estimate = measure.estimate(sample)
    return figures.value(estimate, measure.unit, measure.unit == "edge") if estimate else ""


def _strength(result: Simulation) -> Iterator[Section]:
    if not result.weaker:
        return
    samples = [*reversed(result.weaker), result.main]
    shifted = {shift.measure.name for shift in result.shifts}
    shown = [
        measure
        for measure in headlines(result.main)
        if measure.unit == "edge" or any(measure.above(each.counts) for each in samples)
    ]
    table = Table(
        ["", *(each.lineup.spec for each in samples)],
        [[measure.label, *(_cell(measure, each) for each in samples)] for measure in shown],
        marked=frozenset(i for i, measure in enumerate(shown) if measure.name in shifted),
    )
    lead = shown[0] if shown else measures.wins(result.main.game, 0)
    marks = [Mark(each.lineup.spec, rate) for each in samples if (rate := lead.estimate(each))]
    charts = [Intervals(lead.label, lead.unit, marks, (0, "") if lead.unit == "edge" else None)]
    if result.skills:
        duels = [Mark(f"against {skill.weaker}", skill.rate) for skill in reversed(result.skills)]
        title = f"How often {result.main.lineup.spec} wins"
        fair = result.skills[0].fair_share, "fair share"
        charts.append(Intervals(title, "share", duels, fair, bars=True))
    note = "The same seeds with weaker bots in every seat. Marked rows differ by more than luck."
    yield Section("Bot strength", note, [table], charts)


def _ways(use: coverage.Use, games: int) -> str:
    ranked = sorted(use.ways.items(), key=lambda way: -way[1])
    words = [f"{how} {figures.digits(times / games, 'number', 1)}" for how, times in ranked]
    return ", ".join(words[:_WAYS_SHOWN]) + ", …" * (len(words) > _WAYS_SHOWN)


def _coverage(sample: Sample) -> Section:
    uses = coverage.uses(sample)

    def table(kept: list[coverage.Use], page_only: bool = False) -> Table:
        are_cards = any(use.kind == "card" for use in kept)
        rows = [
            [
                use.name,
                _ways(use, sample.games) if are_cards else use.kind,
                figures.percent(use.games, sample.games) if use.games else "never",
                figures.digits(use.times / sample.games, "number", 1),
            ]
            for use in kept
        ]
        never = frozenset(i for i, use in enumerate(kept) if not use.games)
        bars = [use.games / sample.games for use in kept]
        columns = ["Card", "Uses in a game"] if are_cards else ["Name", "Kind"]
        return Table([*columns, "Games", "Per game"], rows, 2, never, bars, page_only, plotted=2)

    cards = [use for use in uses if use.kind == "card"]
    note = parts.COUNTED
    tables = [table([use for use in uses if use.kind != "card"])]
    if len(cards) > _CARDS_SHOWN:
        note += f" `--report` and `--json` list all {len(cards)} cards."
    if cards:
        tables.append(table(cards, len(cards) > _CARDS_SHOWN))
    return Section("Rule coverage", note, tables)
