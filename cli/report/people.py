"""What people's records add to a playtest's report."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean, median

from attrs import asdict, evolve

from ...grammar.base.words import counted, listed, some
from ...interpreter.api.state import Played
from ...interpreter.playtest import coverage, measures
from ...interpreter.playtest.people import Beside, People, Recorded, beside
from ...interpreter.playtest.sampling import Sample
from ...interpreter.records.feedback import PERSON, RATINGS, Remark
from ..arguments.options import shell_word
from . import figures
from .data import Json, estimate_json
from .document import Document, Finding, Section, Table

_REFUSALS_SHOWN = 12


def with_people(document: Document, people: People, bots: Sample, folder: str) -> Document:
    rows = beside(people.sample, bots)
    sections = [*_figures(people, bots, rows), *_feedback(people), *_left_out(people)]
    return evolve(
        document,
        facts=[*document.facts, f"{counted(len(people.counted), 'game')} by people"],
        findings=[*_findings(people, rows), *document.findings],
        sections=[*sections, *document.sections],
        command=f"{document.command} --records {shell_word(folder)}",
    )


def people_json(people: People, bots: Sample) -> Json:
    return {
        "games": len(people.counted),
        "left_out": [{"file": x.as_posix(), "reason": y} for x, y in people.left_out.items()],
        "measures": [
            {
                "name": each.measure.name,
                "people": estimate_json(each.people),
                "bots": estimate_json(each.bots),
                "found": each.is_found,
            }
            for each in beside(people.sample, bots)
        ],
        "ratings": _ratings(people),
        "seconds": _seconds_by_action(people),
        "remarks": [
            {"file": each.path.as_posix(), **asdict(remark)}
            for each in people.games
            for remark in each.feedback.remarks
        ],
    }


def _remarks(people: People, kind: str) -> list[tuple[Recorded, Remark]]:
    return [(x, each) for x in people.games for each in x.feedback.remarks if each.kind == kind]


def _ratings(people: People) -> list[int]:
    valid = [str(rating) for rating in RATINGS]
    return [int(each.text) for _, each in _remarks(people, "rating") if each.text in valid]


def _refusals(people: People) -> list[list[tuple[Recorded, Remark]]]:
    """By rule, with the commonest first."""
    by_rule = defaultdict(list)
    for game, remark in _remarks(people, "refusal"):
        by_rule[remark.rule or remark.text].append((game, remark))
    return sorted(by_rule.values(), key=len, reverse=True)


def _seconds_by_action(people: People) -> dict[str, list[float]]:
    found = defaultdict(list)
    for each in people.games:
        moves = (step for step in each.record.steps if isinstance(step, Played))
        for move, seconds in zip(moves, each.feedback.seconds, strict=False):
            if seconds is not None:
                found[move.text.partition(" ")[0]].append(seconds)
    return dict(found)


def _findings(people: People, rows: Sequence[Beside]) -> Iterator[Finding]:
    games, found = counted(len(people.counted), "game"), [row for row in rows if row.is_found]
    changes = [
        f"{row.measure.label}: {figures.value(row.people, row.measure.unit)}, against the bots' "
        f"{figures.value(row.bots, row.measure.unit)}."
        for row in found
    ]
    if not people.counted:
        text = "None of the records is a finished game by people under these rules."
    elif found:
        text = " ".join([f"In {games}, people differ from the bots by more than luck.", *changes])
    else:
        text = f"In {games}, no difference between people and the bots was detected."
        text += " So few games would show only a large one." * (len(people.counted) < 100)
    if people.left_out:
        text += f" The figures leave out {counted(len(people.left_out), 'file')}, listed below."
    yield Finding("people", text, "notable" if found or not people.counted else "plain")
    if ratings := _ratings(people):
        times = sorted(Counter(ratings).items(), reverse=True)
        spread = listed(f"{count} gave {rating}" for rating, count in times)
        yield Finding(
            "ratings", f"Players rate it {fmean(ratings):.1f} of {RATINGS[-1]}: {spread}."
        )
    if refusals := _refusals(people):
        rules = [
            f"{f'`{rule}`' if (rule := x[0][1].rule) else f'“{x[0][1].text}”'} ({len(x)})"
            for x in refusals
        ]
        total = counted(sum(map(len, refusals)), "move")
        yield Finding("refusals", f"The rules refused {total}, by {some(rules, 4)}.")


def _figures(people: People, bots: Sample, rows: Sequence[Beside]) -> Iterator[Section]:
    if not rows:
        return
    rows = [row for row in rows if row.people.value or row.bots.value]
    cells = [
        [
            row.measure.label,
            *(
                write(estimate, row.measure.unit)
                for estimate in (row.people, row.bots)
                for write in (figures.value, figures.bounds)
            ),
        ]
        for row in rows
    ]
    marked = frozenset(at for at, row in enumerate(rows) if row.is_found)
    main = Table(["", "People", "95% interval", "Bots", "95% interval"], cells, marked=marked)
    uses, samples = measures.uses(bots.game), (people.sample, bots)
    names = [(x.kind, x.name) for x in coverage.uses(bots) if x.kind in ("action", "trigger")]
    times = [
        [name, *(f"{uses[f'{kind}:{name}'].above(x.counts) / x.games:,.1f}" for x in samples)]
        for kind, name in dict.fromkeys(names)
    ]
    seats = [word for each in people.counted for word in each.feedback.seats]
    note = "Marked rows differ by more than luck, if the games are taken to be independent."
    if robots := len(seats) - seats.count(PERSON):
        note += f" Bots had {robots} of the {len(seats)} seats in the people's games."
    tables = [main, *([Table(["Times in a game", "People", "Bots"], times)] if times else [])]
    yield Section("People beside the bots", note, tables)


def _feedback(people: People) -> Iterator[Section]:
    if refusals := _refusals(people):
        points = []
        for group in refusals[:_REFUSALS_SHOWN]:
            (_, first), who = group[0], {(game.path, each.name) for game, each in group}
            words = f"{counted(len(group), 'time')}, by {counted(len(who), 'player')}: {first.text}"
            details = [first.rule and f"rule `{first.rule}`", first.tried and f"`{first.tried}`"]
            aside = ", as for ".join(filter(None, details))
            points.append(f"{words} ({aside})" if aside else words)
        note = "A rule that many players run into may need saying more clearly."
        yield Section("Moves that people tried and were refused", note, points=points)
    if seconds := _seconds_by_action(people):
        rows = [
            [action, f"{len(times):,}", f"{median(times):,.1f}", f"{max(times):,.1f}"]
            for action, times in sorted(seconds.items(), key=lambda pair: -median(pair[1]))
        ]
        columns = ["Action", "Moves", "Median seconds", "Longest"]
        yield Section("Thinking time", tables=[Table(columns, rows)])
    if notes := _remarks(people, "note"):
        points = [
            f"{x.name}, after move {x.move} of {game.path.name}: {' '.join(x.text.split())}"
            for game, x in notes
        ]
        yield Section("Players' notes", points=points)


def _left_out(people: People) -> Iterator[Section]:
    if people.left_out:
        points = [f"{path.name}: {reason}" for path, reason in people.left_out.items()]
        yield Section("Records that are not in the figures", points=points)
