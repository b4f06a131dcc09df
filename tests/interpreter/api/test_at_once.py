import nightdsl
import pytest
from nightdsl.interpreter.bots import make_bots
from support import ROOT

POLLS = ROOT / "tests" / "language" / "polls.ngl"


def after(stage, *moves):
    state = nightdsl.load(POLLS, options={"stage": stage}).start(1)
    for move in moves:
        state.apply(move)
    return state


def all_known_to(seat, state):
    told = [event.text for event in state.narration(seat)]
    return state.view(seat), told, state.resample(seat, 7).block


@pytest.mark.parametrize("seat", [1, 2])
@pytest.mark.parametrize("other", ["grab 4", "shed 1", "shed 1 2", "decline"])
def test_a_sealed_move_shows_nothing_not_even_its_action(seat, other):
    assert all_known_to(seat, after("sharing", "grab 3")) == all_known_to(
        seat, after("sharing", other)
    )


def test_a_bots_move_does_not_depend_on_a_sealed_one():
    states = [after("bidding", f"bid {amount}") for amount in range(3)]
    assert len({make_bots("search:50", x.game, 1)[1].choose(x).text for x in states}) == 1


def test_a_resample_keeps_ones_own_move_and_draws_the_others_again():
    state, outcomes = after("bidding", "bid 1", "bid 0"), set()
    for seed in range(30):
        world = state.resample(0, seed)
        world.apply("bid 0")
        outcomes.add(tuple(x["value"] for x in world.view(0)["values"] if x["name"] == "points"))
    assert outcomes == {(1, 0, 0), (1, 1, 0), (1, 2, 0)}


def test_a_player_is_told_what_they_have_sealed():
    state = after("sharing", "shed 2 1")
    assert state.narration(0)[-1].text == "Player 1 has chosen to shed: 1 and 2."
    assert state.narration(1)[-1].text == "Player 1 has chosen."
