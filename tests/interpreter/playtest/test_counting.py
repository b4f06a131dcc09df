"""What the module counts is what is seen when the same games are played move by move."""

import statistics
from collections import Counter
from functools import cache

import nightdsl
import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st
from nightdsl.interpreter.api import drivers
from nightdsl.interpreter.api.game import Game
from nightdsl.interpreter.bots import make_bots
from nightdsl.interpreter.playtest import coverage, driver, measures, sampling
from nightdsl.interpreter.playtest.tally import bucket_value
from nightdsl.interpreter.wasm import Engine, Export, Instance, compile_module
from support import game, game_names


class Counting(Engine):
    """Every move is made by one runner, which counts the rules as they come into play."""

    def __init__(self, program):
        super().__init__(program)
        export = Export(drivers.play_move, (*drivers.TOLD, "counting"), is_brief=True)
        driver = evolve(drivers.playing(program), exports={"play": export})
        self.runner = Instance(compile_module(program, driver))

    def new_runner(self, recipe):
        return self.runner if recipe is drivers.playing else super().new_runner(recipe)


@cache
def counting(rules):
    twin = Game(rules.rulebook, rules.players, rules.options)
    twin.engine = Counting(twin.program)
    return twin


class Watched:
    """One game played move by move, with all that a playtest should say of it."""

    def __init__(self, rules, seed, spec):
        self.seed, self.offered, self.standings, self.outcome = seed, [], [], None
        bots = make_bots(spec, rules, seed)
        rules = counting(rules)
        runner = rules.engine.runner
        runner.write("hits", [0] * rules.program.layout.sites)
        try:
            state = rules.start(seed)
            while not state.is_over:
                self.standings.append(state.view(None)["scores"])
                self.offered.append(len(state.legal_moves()))
                state.apply(bots[state.to_move].choose(state))
            self.outcome = state.outcome
        except nightdsl.RuleFailure as failure:
            self.failure = failure.diagnostics[0]
        self.hits = runner.read("hits")


def check(sample):
    rules, counts = sample.game, sample.counts
    seeds = range(sample.first, sample.first + sample.wanted)
    games = [Watched(rules, seed, sample.lineup.spec) for seed in seeds]
    ended = [each for each in games if each.outcome]
    outcomes, seats = [each.outcome for each in ended], range(rules.players)
    assert (sample.games, sample.failed) == (len(games), len(games) - len(ended))
    assert counts.wins == [sum(seat in each.winners for each in outcomes) for seat in seats]
    assert counts.endings == [
        sum(each.ending == end.name for each in outcomes) for end in rules.program.endings
    ]
    teams = rules.program.teams
    sides = Counter(min(2, len({teams[seat] for seat in each.winners})) for each in outcomes)
    assert (counts.totals[driver.UNWON], counts.totals[driver.SHARED]) == (sides[0], sides[2])
    offered = [count for each in ended for count in each.offered]
    assert counts.totals[driver.OFFERED] == sum(offered)
    assert counts.totals[driver.FORCED] == offered.count(1)
    lengths = sample.tally.series[driver.DECISIONS]
    assert lengths.counts == Counter(len(each.offered) for each in ended)
    assert lengths.most.seed == max(ended, key=lambda each: len(each.offered)).seed
    assert lengths.least.seed == min(ended, key=lambda each: len(each.offered)).seed
    if rules.program.has_score:
        assert counts.scores == [sum(each.scores[seat] for each in outcomes) for seat in seats]
        spread = sum(max(each.scores) - min(each.scores) for each in outcomes)
        assert counts.sums[driver.SPREAD] == spread
    seen = [sum(hits) for hits in zip(*(each.hits for each in games), strict=True)]
    for site, ours, theirs in zip(rules.program.sites, counts.hits, seen, strict=True):
        assert ours == theirs or site.kind == "points"  # Cards' points are added up after the game.
    places = {(site.kind, site.name, site.span): i for i, site in enumerate(rules.program.sites)}
    for use in coverage.uses(sample):
        having = [each.seed for each in games if each.hits[places[use.kind, use.name, use.span]]]
        assert (use.games, use.first_seed) == (len(having), min(having, default=None))
    return games


@pytest.fixture
def long_batches(monkeypatch):
    """Several games to a call, and several calls, in a sample small enough to interpret."""
    monkeypatch.setattr(sampling, "BLOCKS", 2)


@pytest.mark.parametrize("name", [name for name in game_names() if "-" not in name])
def test_every_game(name, played, long_batches):
    check(played(game(name), 3, first=7 * 10**9))


@pytest.mark.parametrize(
    ("name", "bots"), [("4mation", "search:30"), ("midsummer", "search:5,random,search:9,random")]
)
def test_search_bots(name, bots, played, long_batches):
    check(played(game(name), 3, bots))


def test_draws_shared_wins_and_failures(dice, played, long_batches):
    sample = played(dice(3, breaks_at=14), 150)
    games = check(sample)
    assert min(sample.counts.totals[place] for place in (driver.UNWON, driver.SHARED)) > 0
    failed = [each for each in games if not each.outcome]
    shortest = min(failed, key=lambda each: len(each.offered))
    [found] = coverage.failures([sample])
    assert (found.games, found.seed) == (len(failed), shortest.seed)
    assert (found.decisions, found.diagnostic) == (len(shortest.offered), shortest.failure)


def test_more_failures_than_the_module_has_room_for(dice, played, long_batches):
    sample = played(dice(turns=9000, pay=0, breaks_at=0), 5 * driver.ROOM)
    assert sample.failed == coverage.failures([sample])[0].games == 5 * driver.ROOM


def test_the_half_way_leader(dice, played):
    # Three players have twelve decisions, so half-way is after the second round.
    sample = played(dice(3, turns=4), 60)
    led = held = 0
    for each in check(sample):
        scores = each.standings[6]
        if scores.count(max(scores)) == 1:
            led += 1
            held += scores.index(max(scores)) in each.outcome.winners
    assert 0 < held < led < 60
    assert measures.LEADER.estimate(sample).value == held / led
    assert sample.counts.totals[driver.LED] == led


def test_a_score_that_fails_in_mid_game_does_not_fail_the_game(folder, played):
    text = (folder / "dice.ngl").read_text(encoding="utf-8")
    text = text.replace("score points", "score points / (round / turns)")
    (folder / "late.ngl").write_text(text, encoding="utf-8")
    sample = played(nightdsl.load("late.ngl"), 50)
    assert (sample.failed, sample.counts.totals[driver.LED]) == (0, 0)


def test_huge_scores_keep_exact_means_and_near_histograms(dice, played):
    sample = played(dice(pay=50_000_000, head_start=-1000, breaks_at=-1), 40)
    scores = [score for each in check(sample) for score in each.outcome.scores]
    series = sample.tally.series[driver.SCORES]
    assert (series.total, series.most.value) == (sum(scores), max(scores))
    assert series.percentile(50) == pytest.approx(statistics.median_low(scores), rel=0.002)
    assert series.deviation == pytest.approx(statistics.stdev(scores), rel=0.004)


@given(st.integers(-(2**32) + 1, 2**32 - 1) | st.integers(-2100, 2100))
def test_buckets(value):
    at = driver.bucket(value)
    assert 0 <= at <= driver.bucket(value + 1) < driver.BUCKETS
    assert bucket_value(at) == pytest.approx(value, rel=0.002, abs=0)
    assert abs(value) > 1023 or bucket_value(at) == value
