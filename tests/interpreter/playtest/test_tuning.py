"""Setting and varying cards' cells, aiming at their worth, searching, and saving the result."""

import json
import sys

import nightdsl
import pytest
from nightdsl.interpreter.bots.expert.learnt import OUTPUTS_AT
from nightdsl.interpreter.bots.training.practice import Practice
from nightdsl.interpreter.playtest import sweeps


def test_a_cell_can_be_set_anywhere_and_a_record_keeps_it(cli, stall):
    words = "--set", "amber.Points=500", "--bots", "search:20", "--seed", 1
    played = json.loads(cli("run", stall, *words, "--record", "a.record", "--json").out)
    assert max(played["outcome"]["scores"]) >= 500
    assert json.loads(cli("replay", "a.record", "--json").out)["outcome"] == played["outcome"]
    assert "500" in cli("rules", stall, *words[:2]).out


def test_a_cell_can_be_compared(data, stall):
    found = data("compare", stall, "Amber.points=9", "--games", 200)
    assert found["findings"][1]["text"] == "Sets Amber.points to 9."
    assert "score" in found["variants"][0]["changed"]


def test_ctrl_c_between_two_settings_reports_the_first(cli, folder, monkeypatch):
    def play(*arguments, real=sweeps._play, played=[]):  # noqa: B006
        if played:
            raise KeyboardInterrupt
        played.append(real(*arguments))
        return played[0]

    monkeypatch.setattr(sweeps, "_play", play)
    result = cli("sweep", "dice.ngl", "--vary", "turns=1..3", "--games", 9, "--bots", "random")
    assert result.code == 130 and "2 settings still to play" in result.out


def test_a_cell_that_makes_no_sense_is_an_error(cli, stall):
    result = cli("run", stall, "--set", "Amber.points=3 +")
    assert result.code == 1 and "Amber.points" in result.err


@pytest.mark.parametrize("aim", ["worth:Amber=0", "never:Amber=0"])
def test_a_planted_value_is_recovered_and_saved(cli, data, stall, folder, aim):
    words = (
        "--vary",
        "Amber.points=-3..9:3",
        "--aim",
        aim,
        "--games",
        2000,
        "--write-variant",
        "tuned.ngl",
    )
    (folder / "thin.ngl").write_text(
        'variant "Thin" of "stall.ngl"\nremove action work\nreplace counter coins per player = 30\n'
    )
    found = data("sweep", "thin.ngl", *words)
    assert (found["chosen"], found["verdict"]) == ({"Amber.points": "3"}, "confirmed")
    assert nightdsl.load("tuned.ngl").rules.faces[0].attributes["points"] == (3,)
    assert cli("fmt", "--check", "tuned.ngl").code == 0


def test_a_take_rate_follows_a_cost(data, stall):
    words = "--vary", "Amber.points=-9,9", "--aim", "taken:Amber=highest", "--bots", "search:20"
    assert data("sweep", stall, *words, "--games", 60)["best"] == {"Amber.points": "9"}


def test_several_aims_together_and_a_saved_player_count(data, folder):
    words = "--vary", "turns=2..4", "--vary", "players=2..4", "--games", 50, "--set", "pay=2"
    aims = "--aim", "decisions=12", "--aim", "rounds=4"
    found = data("sweep", "dice.ngl", *words, *aims, "--write-variant", "tuned.ngl")
    assert found["best"] == {"turns": "4", "players": "3"}
    saved = nightdsl.load("tuned.ngl")
    assert (saved.players, saved.rules.settings["turns"], saved.rules.settings["pay"]) == (
        3,
        "4",
        "2",
    )


def test_a_search_tries_few_settings_and_repeats(data):
    words = "sweep", "dice.ngl", "--vary", "turns=1..300", "--aim", "decisions=200", "--games", 4
    found = data(*words, "--tries", 16)
    assert len(found["settings"]) == 16 and abs(int(found["best"]["turns"]) - 100) <= 10
    assert data(*words, "--tries", 3, "--jobs", 1) == data(*words, "--tries", 3, "--jobs", 2)


def test_a_search_without_its_extra(cli, folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    result = cli("sweep", "dice.ngl", "--vary", "turns=1..300")
    assert result.code == 2 and ".[tune]" in result.err


def test_an_expert_drops_its_liking_for_a_card_that_has_changed(stall, folder):
    (folder / "v.ngl").write_text(
        'variant "V" of "stall.ngl"\ncard Flint: coins += 1\nrule used after buy: follow card\n'
    )
    base = Practice(nightdsl.load(stall))
    learnt = base.run(10**6, None, lambda _: None)
    variant = Practice(nightdsl.load("v.ngl", options={"Amber.cost": 1}))
    assert variant.changed_since(learnt) == ["Amber", "Flint"]
    inherited = variant.run(0, learnt, lambda _: None)

    def liking(weights, card):
        at = 8 * (OUTPUTS_AT + weights.features.outputs.named[(("buy", 0), "card"), card])
        return memoryview(weights.data)[at : at + 32].cast("i").tolist()

    assert liking(inherited, "Slate") == pytest.approx(liking(learnt, "Slate"), abs=16)
    assert liking(inherited, "Amber") != pytest.approx(liking(learnt, "Amber"), abs=16)
