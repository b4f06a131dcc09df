"""Our games give the figures that other implementations of the same rules gave."""

from itertools import takewhile

import pytest
from nightdsl.interpreter.api.game import Game
from support import game, rulebook
from support import outside_figures as outside


@pytest.mark.parametrize(("name", "players"), outside.RANDOM_PLAY)
def test_random_play(name, players):
    printed = outside.RANDOM_PLAY[name, players]
    for figure in outside.random_play(game(name, players), printed, outside.THEIR_GAMES):
        assert abs(figure.z) < outside.MOST_Z, figure
        if figure.their_deviation > 1:
            assert figure.our_deviation == pytest.approx(figure.their_deviation, rel=0.04), figure


def test_the_figures_notice_a_rule_that_is_one_point_out():
    misread = Game(rulebook("midsummer"), 4, {"last_pass_penalty": 11})
    printed = outside.RANDOM_PLAY["midsummer", 4]
    figures = outside.random_play(misread, printed, outside.THEIR_GAMES)
    assert max(abs(figure.z) for figure in figures) > outside.MOST_Z


def shallow(name, most):
    return tuple(takewhile(lambda count: count <= most, outside.PERFT[name]))


@pytest.mark.parametrize("name", outside.PERFT)
def test_perft_on_the_interpreter(name):
    counts = shallow(name, 3100)
    assert outside.interpreted_perft(name, len(counts)) == counts


@pytest.mark.parametrize("name", outside.PERFT)
def test_perft_on_the_compiled_engine(name):
    counts = outside.PERFT[name]
    assert outside.compiled_perft(name, len(counts)) == counts
