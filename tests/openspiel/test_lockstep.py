import pytest
from support import ROOT, game

pytest.importorskip("pyspiel", reason="OpenSpiel is not installed")

import nightdsl
from openspiel.lockstep import PAIRINGS, REFEREES, play_in_step


def test_every_classic_is_paired():
    assert sorted(REFEREES) == sorted(path.stem for path in (ROOT / "games/classics").glob("*.ngl"))


@pytest.mark.parametrize("name", REFEREES)
def test_agrees_with_openspiel(name):
    for seed in range(12):
        assert REFEREES[name](game(name), seed=seed) > 0


@pytest.mark.parametrize(
    ("name", "options", "complaint"),
    [
        ("connect_four", {"goal": 3}, "only one game is over"),
        ("connect_four", {"columns": 6}, "legal moves"),
        ("crazy_eights", {"most_draws": 1}, "legal moves"),
    ],
)
def test_other_rules_are_caught(name, options, complaint):
    with pytest.raises(AssertionError, match=complaint):
        play_in_step(nightdsl.load(name, options=options), PAIRINGS[name], 0)
