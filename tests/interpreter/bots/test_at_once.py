"""Where players choose at once, a bot plays alike in every seat."""

import nightdsl
import pytest
from nightdsl.interpreter.bots import make_bots

# A lunge does best against a random rival, who mostly stumbles, and a parry against a good one.
FENCING = """game "Lunge and parry"
players 2
flag lunged per player
flag parried per player
counter points per player
action lunge: lunged = true
action parry: parried = true
action stumble(way in 1 to 5): lunged = false
play:
    everyone at once: choose lunge or parry or stumble
    for each player:
        for each rival in players:
            if lunged and not lunged of rival and not parried of rival: points += 1
            if parried and lunged of rival: points += 1
ending done after game: highest points wins
"""


@pytest.mark.parametrize("seed", range(5))
def test_a_late_seat_does_not_take_an_early_one_to_play_at_random(tmp_path, seed):
    (path := tmp_path / "fencing.ngl").write_text(FENCING)
    fencing = nightdsl.load(path)
    state, made = fencing.start(seed), []
    for bot in make_bots("search:2000", fencing, seed):
        made.append(bot.choose(state).text)
        state.apply(made[-1])
    assert made == ["parry", "parry"]
    assert state.is_over
