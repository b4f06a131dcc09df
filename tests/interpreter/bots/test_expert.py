"""The expert: that it learns, repeats, does not peek, and is kept safely."""

import json
import random

import nightdsl
import pytest
from nightdsl.grammar.base.diagnostics import UsageError
from nightdsl.interpreter.bots import BotSpec, make_bots
from nightdsl.interpreter.bots.spec import parse_bot
from nightdsl.interpreter.bots.training import cache
from nightdsl.interpreter.bots.training import experts as training
from nightdsl.interpreter.bots.training.duels import Arena, Duel
from support import game

MOMENT = 0.002  # of the usual training


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_folder", lambda: tmp_path / "experts")
    return tmp_path / "experts"


def weights(table):
    return training.expert_for(table, MOMENT).learnt["net"].contents


def test_it_learns_pig_and_never_banks_nothing():
    pig = game("pig")
    expert, hasty = training.expert_for(pig, 0.04), BotSpec("expert", 1)
    rival = parse_bot("hold_at_twenty", pig.rules)
    assert Arena(pig, expert.learnt).duel(hasty, rival, 1000).wins > 450
    bots = make_bots("expert@0.04", pig, 0)
    assert {bots[0].choose(pig.start(seed)).text for seed in range(20)} == {"roll"}


def test_the_same_rules_give_the_same_expert_and_a_damaged_one_is_trained_again(own_cache, cli):
    first = weights(nightdsl.load("kuhn_poker"))
    [kept] = own_cache.iterdir()
    arguments = "run", "kuhn_poker", "--bots", f"expert@{MOMENT}", "--seed", 1
    assert "Training" not in cli(*arguments).err
    kept.write_bytes(kept.read_bytes()[:-9] + bytes(9))
    assert "Training" in cli(*arguments).err
    assert weights(nightdsl.load("kuhn_poker")) == first


def test_other_rules_get_an_expert_of_their_own(own_cache):
    assert weights(nightdsl.load("pig")) != weights(nightdsl.load("pig", options={"goal": 30}))
    assert len(list(own_cache.iterdir())) == 2


def test_the_cache_makes_room(own_cache, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 2500)
    for key in "abcde":
        assert cache.keep(key, random.Random(key).randbytes(1000))
    assert len(list(own_cache.iterdir())) == 2


def test_ctrl_c_keeps_nothing(own_cache, monkeypatch):
    class Impatient(training.TrainingWatcher):
        def reach(self, share):
            if share < 1:
                raise KeyboardInterrupt

    token = training.training_watcher.set(Impatient())
    with pytest.raises(KeyboardInterrupt):
        training.expert_for(nightdsl.load("pig"))
    training.training_watcher.reset(token)
    assert not own_cache.exists()


@pytest.mark.parametrize("name", ["hearts", "gem_trader", "bluff"])
def test_it_chooses_alike_whatever_it_has_not_seen(name, monkeypatch):
    monkeypatch.setattr(Duel, "is_lost", False)
    table = nightdsl.load(name)
    state, bot = table.start(3), make_bots(f"expert@{MOMENT}:12", table, 3)[0]
    for step in range(40):
        if state.is_over:
            break
        if "picking" not in state.view(None):
            worlds = [state.resample(state.to_move, 3 * step + i) for i in range(3)]
            assert len({bot.choose(world).text for world in worlds}) == 1
        state.apply(bot.choose(state))


def test_one_that_loses_its_trial_says_so_and_searches(own_cache, cli, monkeypatch):
    monkeypatch.setattr(Duel, "is_lost", True)
    monkeypatch.setattr(Arena, "duel", lambda *_: Duel(100, 20, 2, 0))
    weak, plain = (
        cli("run", "connect_four", "--bots", bots, "--seed", 1)
        for bots in (f"expert@{MOMENT}:7", "search:28")
    )
    assert "did not beat plain search: it won 20% of 100" in " ".join(weak.err.split())
    assert weak.out.splitlines()[2:-1] == plain.out.splitlines()[2:-1]


def test_a_playtest_is_the_same_on_any_number_of_cores(cli):
    arguments = "simulate", "leduc_poker", "--bots", f"expert@{MOMENT}:5", "--games", 200, "--json"
    one, two = (json.loads(cli(*arguments, "--jobs", jobs).out) for jobs in (1, 2))
    assert one == two


def test_train_shows_strength_against_effort(cli):
    result = cli("train", "pig", "--length", 0.04, "--against", "random", "--games", 20, "--json")
    efforts = json.loads(result.out)["efforts"]
    assert [each["bot"] for each in efforts] == [f"expert@0.04:{n}" for n in (1, 25, 250)]
    assert all(each["wins"]["low"] > 0.5 for each in efforts)


@pytest.mark.parametrize("word", ["expert@", "expert@0", "expert@101", "expert@nan", "search@2"])
def test_a_wrong_length_is_explained(word):
    with pytest.raises(UsageError, match=r"length of training|no bot called"):
        parse_bot(word, game("pig").rules)


def test_a_variant_starts_from_its_bases_expert_whether_or_not_that_is_kept(own_cache, cli):
    arguments = "run", "pig", "--set", "goal=60", "--bots", "expert@0.04:1", "--seed", 1
    assert cli(*arguments).err.count("raining the expert") == 2
    variant = nightdsl.load("pig", options={"goal": 60})
    expert = training.expert_for(variant, 0.04)
    rival = parse_bot("hold_at_twenty", variant.rules)
    assert Arena(variant, expert.learnt).duel(BotSpec("expert", 1), rival, 1000).wins > 450
    (own_cache / f"{expert.key}.expert").unlink()
    again = training.expert_for(nightdsl.load("pig", options={"goal": 60}), 0.04)
    assert again.weights.data == expert.weights.data


@pytest.mark.usefixtures("brief_training")
def test_a_playtest_seats_it_by_default_and_names_the_bot_that_played(own_cache, cli, monkeypatch):
    for is_lost, bot in ((False, "expert:50"), (True, "search:200")):
        monkeypatch.setattr(Duel, "is_lost", is_lost)
        result = cli("simulate", "kuhn_poker", "--games", 20, "--json")
        assert json.loads(result.out)["bots"] == [bot] * 2


def test_it_learns_to_fire_beside_a_hit():
    table = game("battleship")
    arena = Arena(table, training.expert_for(table, 0.03).learnt)
    assert arena.duel(BotSpec("expert", 1), BotSpec(), 100).wins >= 90
