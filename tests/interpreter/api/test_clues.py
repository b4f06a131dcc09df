import nightdsl
import pytest
from support import ROOT

GAME = ROOT / "tests" / "promises" / "games" / "clues.ngl"


def hand(state, viewer, seat):
    return [x for x in state.view(viewer)["zones"] if (x["name"], x["owner"]) == ("hand", seat)]


@pytest.mark.parametrize("seed", range(5))
def test_a_clue_is_in_the_view_and_true_in_every_resample(seed):
    state = nightdsl.load(GAME).start(seed)
    shades = [slot["cards"][0].split()[0] for slot in hand(state, None, 1)]

    def possible_shades():
        return [{face.split()[0] for face in slot["possible"]} for slot in hand(state, 1, 1)]

    assert possible_shades() == [{"red", "blue"}] * 2
    state.apply("tell 2 red")
    assert possible_shades() == [{shade} for shade in shades]
    worlds = [hand(state.resample(1, world), None, 1) for world in range(30)]
    assert all([x["cards"][0].split()[0] for x in world] == shades for world in worlds)
    assert len({world[0]["cards"][0] for world in worlds}) > 1


def test_an_attribute_is_told_only_to_its_audience():
    state = nightdsl.load(GAME).start(1)
    size = hand(state, None, 0)[0]["cards"][0].split()[1]
    state.apply("peek 1")
    assert state.narration(0)[-1].text == f"The size of a card in Player 1's hand 1 is {size}."
    assert state.narration(1)[-1].text.endswith("is shown to others.")
    assert hand(state, 0, 0)[0]["possible"] == [f"red {size}", f"blue {size}"]
    assert len(hand(state, 1, 0)[0]["possible"]) == 6
