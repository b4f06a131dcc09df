"""A game in which all win or lose together is played for its score, and reported as one side's."""

import json

TOGETHER = """players 2
counter points
score points
action good: points += 1
action idle
play:
    repeat 10 times:
        take turns once: choose good or idle
ending done after game: everyone wins
"""


def test_the_bots_play_for_the_score_and_nobody_is_called_a_rival(cli, tmp_path):
    (tmp_path / "together.ngl").write_text(TOGETHER, encoding="utf-8")
    arguments = "simulate", tmp_path / "together.ngl", "--bots", "search:200", "--games", 20
    assert "Rivals" not in cli(*arguments).out
    assert json.loads(cli(*arguments, "--json").out)["seats"][0]["score"]["value"] > 19
