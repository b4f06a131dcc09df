"""What a simulation found, in plain words. A sentence claims only what its interval supports."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...grammar.base.words import counted, listed, some
from ...interpreter.playtest import coverage, driver, measures
from ...interpreter.playtest.batches import lead_sign
from ...interpreter.playtest.estimates import Estimate, share
from ...interpreter.playtest.measures import Measure
from ...interpreter.playtest.sampling import Sample
from ...interpreter.playtest.simulation import Simulation, Skill
from . import figures, parts
from .document import Finding
from .scoring import measure_failures
from .trust import with_trust

_MANY_DRAWS = 0.25
_SEATS_NAMED = 4


def findings(result: Simulation) -> list[Finding]:
    main = result.main
    groups = [("", [main]), (" with weaker bots", result.samples[1:])]
    found = list(parts.about_failures(groups))
    if main.counts.finished:
        found += [_seats(result), *_endings(result), _length(result), *_scores(result)]
    found += [*measure_failures(main), *_skill(result), _coverage(main)]
    return with_trust(result.trust, main, found)


def _estimate(measure: Measure, sample: Sample) -> Estimate:
    estimate = measure.estimate(sample)
    assert estimate is not None
    return estimate


def _caveat(result: Simulation, names: Sequence[str]) -> str:
    """For the first of these measures that is not the same with weaker bots."""
    for name in names:
        shifts = [shift for shift in result.shifts if shift.measure.name == name]
        if shifts:
            measure = shifts[0].measure
            samples = [*(shift.weaker for shift in reversed(shifts)), result.main]
            steps = [
                f"{figures.value(_estimate(measure, each), measure.unit, measure.unit == 'edge')} "
                f"with {each.lineup.spec}"
                for each in samples
            ]
            return f"Changes with bot strength. {measure.label}: {', '.join(steps)}."
    return ""


def _seats(result: Simulation) -> Finding:
    main, game, edges = result.main, result.main.game, result.edges
    sides = measures.sides(game)
    rates = {seat: _estimate(measures.wins(game, seat), main) for seat in sides}

    def wins(seat: int) -> str:
        is_first = seat == 0 and len(sides) == game.players > 1
        name = parts.side_name(game, seat)
        who = f"The first seat ({name})" if is_first else name
        return f"{who} wins {figures.ranged(rates[seat], 'share')}"

    if not edges:
        shown = sorted(sides, key=lambda seat: -rates[seat].value)[:_SEATS_NAMED]
        text = " ".join(f"{wins(seat)}." for seat in sorted(shown))
        return Finding("seats", text, caveat=_caveat(result, ["wins:1"]))

    decimals = figures.places(rates[0], "share")
    fair = f"a fair share is {figures.digits(measures.fair_share(main), 'share', decimals)}"
    size = figures.detectable(max(edges.values(), key=lambda edge: edge.detectable), "edge")
    found = sorted((s for s in sides if edges[s].is_found), key=lambda s: -edges[s].value)
    caveat = _caveat(result, [f"edge:{seat + 1}" for seat in (*found, *sides)])
    if not found:
        low, high = (pick(rates.values(), key=lambda rate: rate.value) for pick in (min, max))
        span = f"{figures.digits(low.value, 'share', decimals)} to {figures.value(high, 'share')}"
        missed = "of any size" if size == "any size" else f"of less than {size}"
        text = (
            f"No seat has a detectable edge. They win {span}; {fair}. "
            f"An edge {missed} could have been missed."
        )
        return Finding("seats", text + _by_expert(result), caveat=caveat)
    first, *rest = found[: 1 if len(sides) == 2 else _SEATS_NAMED]
    text = f"{wins(first)}; {fair}. "
    text += "".join(f"{wins(seat)}. " for seat in rest)
    text += f"Luck does not explain {'these' if rest else 'that'}"
    text += "." if size == "any size" else f": this many games can detect an edge of {size}."
    return Finding("seats", text + _by_expert(result), "notable", caveat)


def _by_expert(result: Simulation) -> str:
    """For the seat that is furthest ahead."""
    game, seat = result.main.game, max(result.edges, key=lambda seat: result.edges[seat].value)
    ratio = measures.wins(game, seat).ratio(result.main)
    rates = [figures.percent(x.value) for x in ratio.by_member() if any(x.below)] if ratio else []
    name = parts.side_name(game, seat)
    return f" {name} wins {listed(rates)} with each expert in turn." if len(rates) > 1 else ""


def _endings(result: Simulation) -> Iterator[Finding]:
    main, game = result.main, result.main.game
    sentences, draws = [], _estimate(measures.DRAWS, main)
    if draws.value:
        sentences.append(
            f"Nobody wins in {figures.ranged(draws, 'share').replace(',', ' of games,', 1)}."
        )
    if main.counts.totals[driver.SHARED]:
        shared = _estimate(measures.SHARED, main)
        sentences.append(f"Rivals share the win in {figures.value(shared, 'share')} of games.")
    endings = {name: measures.ending(game, name) for name in measures.ending_names(game)}
    if len(endings) > 1:
        rates = {name: _estimate(measure, main) for name, measure in endings.items()}
        seen = sorted((name for name in rates if rates[name].value), key=lambda n: -rates[n].value)
        ways = [f"`{name}` ({figures.value(rates[name], 'share')})" for name in seen]
        sentences.append(f"Games end by {some(ways, 4)}.")
    if sentences:
        has_many = draws.low > _MANY_DRAWS and measures.has_rivals(game)
        caveat = _caveat(result, ["draws", "shared", *(each.name for each in endings.values())])
        yield Finding("endings", " ".join(sentences), "notable" if has_many else "plain", caveat)


def _length(result: Simulation) -> Finding:
    main = result.main
    lengths = main.tally.series[driver.DECISIONS]
    assert lengths.least and lengths.most
    if lengths.least.value == lengths.most.value:
        text = f"Every game that finished took {counted(lengths.most.value, 'decision')}."
    else:
        mean = figures.value(_estimate(measures.DECISIONS, main), "number")
        text = (
            f"A game takes {mean} decisions on average, and 8 in 10 take "
            f"{lengths.percentile(10):,} to {lengths.percentile(90):,}."
        )
    if choices := measures.CHOICES.estimate(main):
        text += f" A decision offers {figures.value(choices, 'number')} moves on average"
        forced = main.counts.totals[driver.FORCED]
        text += f", and {figures.percent(forced, lengths.total)} offer only one." if forced else "."
    return Finding("length", text, caveat=_caveat(result, ["decisions", "rounds", "choices"]))


def _scores(result: Simulation) -> Iterator[Finding]:
    main, game = result.main, result.main.game
    sentences = []
    if game.program.has_score and measures.has_rivals(game):
        spread = figures.value(_estimate(measures.SPREAD, main), "number")
        sentences.append(f"The top and bottom scores end {spread} apart on average.")
    elif game.program.has_score:
        score = figures.ranged(_estimate(measures.mean_score(game), main), "number")
        sentences.append(f"The mean final score is {score}.")
    if leader := measures.LEADER.estimate(main):
        best = "lowest" if lead_sign(game.program) < 0 else "highest"
        led = figures.percent(main.counts.totals[driver.LED], main.counts.finished)
        decimals = figures.places(leader, "share")
        fair = figures.digits(measures.fair_share(main), "share", decimals)
        sentences.append(
            f"Whoever has the {best} {'score' if game.program.has_score else '`hint`'} half-way "
            f"through goes on to win {figures.ranged(leader, 'share')}; a fair share is {fair}."
            + ("" if led == "100%" else f" There is such a leader in {led} of games.")
        )
    if sentences:
        caveat = _caveat(result, ["leader", "spread", "score"])
        yield Finding("scores", " ".join(sentences), caveat=caveat)


def _skill(result: Simulation) -> Iterator[Finding]:
    if not result.skills:
        return

    def duel(skill: Skill) -> str:
        fair = figures.digits(skill.fair_share, "share", figures.places(skill.rate, "share"))
        return (
            f"Against {skill.weaker}, {skill.stronger} wins {figures.ranged(skill.rate, 'share')}; "
            f"a fair share is {fair}."
        )

    found = [skill for skill in result.skills if skill.is_found]
    if result.trust.is_in_doubt:
        verdict = "These bots cannot show how much skill matters."
    elif any(skill.rate.value > skill.fair_share for skill in found):
        verdict = "Skill matters."
    elif found:
        verdict = "Searching more did worse, so these bots may not understand the game."
    else:
        verdict = "No effect of skill was detected."
    yield Finding("skill", " ".join([verdict, *map(duel, reversed(result.skills))]))


def _coverage(sample: Sample) -> Finding:
    uses = coverage.uses(sample)
    never = [f"the {use.kind} `{use.name}`" for use in uses if not use.games and use.kind != "card"]
    unplayed = [f"`{use.name}`" for use in uses if not use.games and use.kind == "card"]
    idle = sum(not hits for file in coverage.lines(sample).values() for hits, _ in file.values())
    if never or unplayed:
        text = f"Never came into play: {some(list(dict.fromkeys(never)))}. " * bool(never)
        text += f"Never played or followed: {some(unplayed)}. " * bool(unplayed)
        rarity = figures.percent(share(0, sample.games).high)
        text += f"Something that happens in under {rarity} of games could have been missed."
        return Finding("coverage", text, "notable" if never else "plain")
    kinds = listed(dict.fromkeys(use.kind for use in uses))
    rest = f", though {counted(idle, 'line')} of the rules never ran" if idle else ""
    return Finding("coverage", f"Every {kinds} came into play{rest}.")
