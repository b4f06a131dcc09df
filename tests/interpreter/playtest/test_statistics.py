"""Intervals against published values, and claims against games whose truth is known."""

import math
import statistics

import pytest
import wasmtime
from nightdsl.interpreter.bots import BotSpec
from nightdsl.interpreter.playtest import budget, measures, sampling
from nightdsl.interpreter.playtest.comparison import differences
from nightdsl.interpreter.playtest.estimates import Ratio, contrast, share, student
from nightdsl.interpreter.playtest.lineups import Lineup
from nightdsl.interpreter.playtest.simulation import simulate


@pytest.mark.parametrize(
    ("freedom", "risk", "t"),
    [(1, 0.05, 12.706), (2, 0.05, 4.303), (5, 0.01, 4.032), (30, 0.001, 3.646), (120, 0.05, 1.98)],
)
def test_students_t(freedom, risk, t):
    assert student(freedom, risk) == pytest.approx(t, abs=0.0006)


@pytest.mark.parametrize(
    ("count", "games", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611)],
)
def test_wilsons_interval(count, games, low, high):
    found = share(count, games)
    assert (found.low, found.high) == pytest.approx((low, high), abs=0.0001)


def test_blocks_of_one_game_give_the_paired_t_interval():
    before, after = [310, 120, 470, 90, 260], [350, 110, 560, 160, 270]
    gaps = [b - a for a, b in zip(before, after, strict=True)]
    found = contrast([Ratio(after, [1] * 5)], [Ratio(before, [1] * 5)])
    reach = 2.776 * statistics.stdev(gaps) / math.sqrt(5)
    assert (found.value, found.high - found.value) == pytest.approx((40, reach), rel=0.001)


def test_experts_who_disagree_widen_an_interval():
    def edge(*rates):
        above = [rates[block % 3] + block // 3 % 2 for block in range(126)]
        return contrast([Ratio(above, [100] * 126, panel=3)], [Ratio([50] * 126, [100] * 126)])

    assert edge(60, 60, 60).low > 0.1
    assert edge(85, 48, 47).value == pytest.approx(0.105) and not edge(85, 48, 47).is_found


def test_what_was_never_seen_is_not_certain():
    never = Ratio([0] * 100, [1] * 100)
    assert 0.02 < contrast([never], [never]).high < 0.04
    assert contrast([Ratio([5], [1])]).high == math.inf


@pytest.fixture
def trials(played, monkeypatch):
    """Many samples of a game, each on seeds of its own. Few blocks make them quick."""
    monkeypatch.setattr(sampling, "BLOCKS", 16)
    return lambda game, games, start=0: [
        played(game, games, first=sampling.first_seed(start + trial)) for trial in range(100)
    ]


def test_the_same_rules_seldom_differ_and_a_head_start_is_found(dice, trials):
    base, same = trials(dice(), 1600), trials(dice(), 1600, 100)
    assert sum(bool(differences(*pair).found) for pair in zip(base, same, strict=True)) <= 5
    planted = trials(dice(head_start=2), 1600, 200)
    changes = [differences(*pair).main[0].change for pair in zip(base, planted, strict=True)]
    assert sum(change.low > 0 for change in changes) >= 95


def test_even_seats_are_seldom_called_uneven_and_intervals_hold_the_truth(dice, trials):
    samples = trials(dice(4), 400)
    assert sum(any(e.is_found for e in measures.edges(s).values()) for s in samples) <= 9
    assert sum(measures.seat_gap(sample).low > 0 for sample in samples) <= 9
    # Three turns, each a throw (3.5) or a rest (1).
    scores = [measures.mean_score(sample.game).estimate(sample) for sample in samples]
    assert 90 <= sum(score.low <= 6.75 <= score.high for score in scores) <= 99


def test_shared_luck_narrows_an_interval_and_opposed_luck_widens_it(dice, played):
    def width(other, first):
        change = differences(base, played(other, 3000, first=first)).main[0].change
        return change.high - change.low

    base = played(dice(), 3000)
    apart = width(dice(head_start=1), 10**9)
    assert width(dice(head_start=1), 0) < 0.5 * apart
    assert width(dice(fewest_win=True), 0) > 1.2 * apart


def test_a_fair_share_allows_for_draws_and_shared_wins(dice, played):
    sample = played(dice(3, turns=1), 20_000)
    # One turn gives 1 with chance 7/12, and each of 2 to 6 with chance 1/12.
    chances = [7 / 12, *[1 / 12] * 5]
    wins = sum(p * sum(chances[: i + 1]) ** 2 - p**3 for i, p in enumerate(chances))
    assert measures.fair_share(sample) == pytest.approx(wins, abs=0.005)
    assert abs(wins - 1 / 3) > 0.01


def test_skill_and_what_changes_with_it(dice, session):
    result = simulate(session, dice(), 400, "search:40")
    assert [sample.lineup.spec for sample in result.weaker] == ["search:4", "random"]
    against_random = result.skills[1]
    assert (against_random.weaker, against_random.games) == ("random", 100)
    assert against_random.is_found and against_random.rate.low > 0.55
    shifted = {shift.measure.name for shift in result.shifts}
    assert "score" in shifted and "decisions" not in shifted


def test_the_default_count_comes_from_work(dice, monkeypatch):
    monkeypatch.setattr(budget, "_PILOT_GAMES", 8)

    def cost(effort):
        return budget.cost_of_game(dice(), Lineup.of([BotSpec.search(effort)] * 2))

    usual = cost(200)
    assert usual == cost(200) > 3 * cost(20) > 10 * cost(0)
    assert cost(2000) == 10 * usual
    fitted = [
        budget.affordable(1, Lineup.of([BotSpec.search(200)]), work)
        for work in (1, 59, 799, 1234, 10**9)
    ]
    assert fitted == [budget.FEWEST, 50, 600, 1200, budget.MOST]


def test_work_is_counted_alike_where_a_modules_data_is_copied(dice, monkeypatch):
    def as_on_windows(real=wasmtime.Config):
        config = real()
        config.memory_init_cow = False
        return config

    usual = budget.cost_of_game(dice(), Lineup.of([BotSpec()] * 2))
    monkeypatch.setattr(wasmtime, "Config", as_on_windows)
    assert budget.cost_of_game(dice(), Lineup.of([BotSpec()] * 2)) == usual
