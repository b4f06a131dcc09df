"""What a sweep found, in plain words. It names a best setting only if it can tell one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...grammar.base.words import listed, some
from ...grammar.loading.cell_settings import find_cell, is_cell
from ...grammar.syntax import nodes as syntax
from ...interpreter.playtest.aims import GAP
from ...interpreter.playtest.measures import Unit
from ...interpreter.playtest.sweeps import Sweep, Trial, is_ahead
from . import figures, parts
from .document import Finding, Tile
from .parts import settings_of
from .scoring import measure_failures

_DRAWISH = 0.5
_TRENDS_TOLD = 5


def findings(result: Sweep) -> Iterator[Finding]:
    played = [(f" with {settings_of(trial.values)}", [trial.sample]) for trial in result.ranked]
    played.append((" on fresh seeds", [trial.sample for trial in result.fresh]))
    yield from parts.about_failures(played)
    yield from measure_failures(result.ranked[0].sample)
    if meanings := " ".join(_meanings(result)):
        yield Finding("varied", meanings)
    best = result.ranked[0]
    if not best.is_sound:
        reason = "games failed, or there was nothing to measure"
        yield Finding("best", f"No setting can be ranked: in each, {reason}.", "fault")
        return
    yield from _best(result)
    for name in result.varied:
        yield from _trends(result, name)
    if any(aim.measure == GAP for aim in result.aims) and best.estimates["draws"].value > _DRAWISH:
        draws, name = figures.value(best.estimates["draws"], "share"), settings_of(best.values)
        text = f"Nobody wins in {draws} of games with {name}. The seat gap is measured in the rest."
        yield Finding("draws", text, "notable")
    if result.refused:
        refused = some([settings_of(each.values) for each in result.refused], 4)
        yield Finding("refused", f"The rules do not allow {refused}.")


def _meanings(result: Sweep) -> Iterator[str]:
    rulebook = result.ranked[0].sample.game.rulebook
    options = (x for x in rulebook.declarations if isinstance(x, syntax.Option | syntax.Ruling))
    reasons = {option.name.text: option.reason for option in options if option.value}
    for name in result.varied:
        if is_cell(name):
            cell = find_cell(rulebook, name)
            yield f"`{name}` is the {cell.column} of the card `{cell.row}`."
        elif name in reasons:
            yield f"`{name}`: {reasons[name]}"


def _figures(result: Sweep, trial: Trial) -> str:
    return " ".join(
        f"{aim.label}: {figures.ranged(found, aim.unit) if found else 'not measured'}."
        for aim in result.aims
        for found in [trial.estimates.get(aim.measure)]
    )


def contenders(result: Sweep) -> list[Trial]:
    """The best, and those that it is not known to be ahead of."""
    best, *others = result.ranked
    close = [trial for trial in others if not is_ahead(best, trial)]
    if result.fresh:  # The fresh seeds decide whether the runner-up is a contender.
        close = [x for x in close if all(x.values != each.values for each in result.fresh)]
        close += result.fresh[1:] if result.verdict != "confirmed" else []
    return [best, *close]


def is_undecided(result: Sweep) -> bool:
    return len(contenders(result)) == len(result.ranked) > 1 and result.verdict != "overturned"


def _best(result: Sweep) -> Iterator[Finding]:
    chosen = result.chosen
    if chosen is None:
        yield Finding("confirmation", "The best setting went wrong on fresh seeds.", "fault")
        return
    if is_undecided(result):
        text = "No setting is known to be nearer the aim than another. More `--games` may tell."
        yield Finding("best", text)
        return
    rivals = [settings_of(x.values) for x in contenders(result) if x.values != chosen.values]
    name = settings_of(chosen.values)
    if result.verdict == "overturned" or not rivals:
        yield Finding("best", f"Nearest the aim is {name}. {_figures(result, chosen)}", "notable")
    else:
        yield Finding("best", f"Among the nearest to the aim is {name}. {_figures(result, chosen)}")
        text = f"It could not be told from {some(rivals, 5)}. More `--games` may separate them."
        yield Finding("contenders", text)
    others = listed(settings_of(x.values) for x in result.fresh if x is not chosen)
    verdicts = {
        None: "It was stopped before it could be confirmed on fresh seeds.",
        "confirmed": f"That is on fresh seeds{f', where it was ahead of {others}' * bool(others)}.",
        "close": "That is on fresh seeds.",
        "overturned": f"That is on fresh seeds. In the first games, {others} had done better.",
    }
    yield Finding("confirmation", verdicts[result.verdict])


def _trends(result: Sweep, axis: str) -> Iterator[Finding]:
    """Along one number, with the rest as in the best setting."""
    best = result.ranked[0].values
    line = [x for x in result.ranked if {**x.values, axis: best[axis]} == best and x.is_sound]
    if len(line) < 2 or not all(x.values[axis].removeprefix("-").isdecimal() for x in line):
        return
    line.sort(key=lambda trial: int(trial.values[axis]))
    known = {aim.measure: (aim.label, aim.unit) for aim in result.aims}
    known |= {name: (each.label, each.unit) for name, each in result.measures.items()}
    told = [text for name, about in known.items() if (text := _trend(line, name, *about))]
    if told:
        ends = f"from {line[0].values[axis]} to {line[-1].values[axis]}"
        yield Finding(
            "trend",
            f"As `{axis}` goes {ends}, these move steadily. " + " ".join(told[:_TRENDS_TOLD]),
        )


def _trend(line: Sequence[Trial], name: str, label: str, unit: Unit) -> str:
    """The ends are known to differ, and no step clearly goes the other way."""
    if any(name not in trial.estimates for trial in line):
        return ""
    found = [trial.estimates[name] for trial in line]
    for rising in (found, found[::-1]):
        if rising[0].high < rising[-1].low and all(
            a.value <= b.high and a.low <= b.value for a, b in pairwise(rising)
        ):
            return f"{label}: {figures.value(found[0], unit)} to {figures.value(found[-1], unit)}."
    return ""


def tiles(result: Sweep) -> Iterator[Tile]:
    chosen = result.chosen
    if not result.fresh or chosen is None or is_undecided(result):
        return
    for name, value in list(chosen.values.items())[:2]:
        yield Tile(value, name, "nearest the aim")
    for aim in result.aims[:2]:
        yield Tile(
            figures.value(chosen.estimates[aim.measure], aim.unit), aim.label, "on fresh seeds"
        )
