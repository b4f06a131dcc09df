"""Every game as a PettingZoo environment."""

import copy
import pickle
import random
import sys
import warnings

import nightdsl
import pytest
from nightdsl.interpreter.adapters import pettingzoo_env
from support import game, game_names

np = pytest.importorskip("numpy")
pytest.importorskip("pettingzoo")

BIDDING = """\
game "Bids"
players 2
counter bid per player, 0 to 9, seen by owner
action offer(n in 0 to {most}, m in 0 to {most}): bid = {value}
play:
    take turns once: choose offer
    take turns once: choose wait
action wait: turns += 1
counter turns
ending done: player wins when turns is 2
"""


def bidding(tmp_path, most=9, value="n mod 10"):
    path = tmp_path / "bids.ngl"
    path.write_text(BIDDING.format(most=most, value=value))
    return path


def play(env, *moves):
    for move in moves:
        env.step(env.action_of(move))


def started(name, seed=1, **options):
    env = pettingzoo_env(game(name), **options)
    env.reset(seed=seed)
    return env


@pytest.mark.parametrize("name", game_names())
def test_pettingzoos_own_tests_pass_and_the_interpreter_agrees(name):
    """One test, so that each game is compiled in one process only."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Its tests import its own deprecated environments.
        from pettingzoo.test import api_test, seed_test
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        # Older versions say these of any masked observation that is not one of their own games'.
        warnings.filterwarnings("ignore", "Observation (space for each agent prob|is not a NumPy)")
        api_test(pettingzoo_env(game(name)), num_cycles=100)
        seed_test(lambda: pettingzoo_env(game(name)), num_cycles=30)

    env, state, chooser = started(name, 5), game(name).start(5), random.Random(5)
    for step in range(40):
        if state.is_over:
            break
        assert env.agent_selection == f"player_{state.to_move}"
        allowed = env.last()[0]["action_mask"].nonzero()[0]
        assert {env.move_of(action) for action in allowed} == set(state.legal_moves())
        if step % 8 == 1:
            check_observation(env, state, chooser.randrange(game(name).players))
        move = chooser.choice(state.legal_moves())
        state.apply(move)
        env.step(env.action_of(move))


def check_observation(env, state, seat):
    """It says what the view says, and is the same in a world that the seat cannot tell apart."""
    agent, view = f"player_{seat}", state.view(seat)
    seen = env.observe(agent)
    assert env.view(agent) == view
    assert seen["action_mask"].any() == (seat == state.to_move)
    parts = {name: seen["observation"][where] for name, where in env.observation_parts.items()}
    sizes = [part[0] for name, part in parts.items() if name.endswith(": size")]
    known = [part.sum() for name, part in parts.items() if name.endswith(": cards")]
    zones = view["zones"] if state.game.rules.faces else []
    assert sizes == [zone["size"] for zone in zones]
    assert known == [len([*filter(None, zone["cards"]), *zone["known"]]) for zone in zones]
    assert list(parts.get("scores", [])) == (view["scores"] or [])
    pieces = sum(part.sum() for name, part in parts.items() if name.startswith("piece "))
    assert pieces == sum(map(bool, view["board"]["cells"].values() if view["board"] else ()))

    world = state.resample(seat, 9)
    if world.to_move == state.to_move:
        other = copy.copy(env)
        other._engine.write("state", world.block)
        other._mover = -1
        assert np.array_equal(other.observe(agent)["observation"], seen["observation"])


def test_pettingzoos_other_tools_work_as_the_manual_says():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        from pettingzoo.test import render_test
    from pettingzoo.utils import conversions

    render_test(lambda render_mode: started("tic_tac_toe", render_mode="ansi"))
    with pytest.raises(AssertionError):
        conversions.aec_to_parallel(started("tic_tac_toe"))
    env = conversions.turn_based_aec_to_parallel(started("tic_tac_toe"))
    env.reset()
    for action in (0, 3, 1, 4, 2):
        rewards = env.step(dict.fromkeys(env.agents, action))[1]
    assert (rewards, env.agents) == ({"player_0": 1, "player_1": -1}, [])


def test_the_action_space_has_no_gaps():
    sizes = {"connect_four": 7, "tic_tac_toe": 9, "4mation": 49, "pig": 2}
    assert {name: started(name).action_space("player_0").n for name in sizes} == sizes
    assert [str(started("connect_four").move_of(n)) for n in (0, 6)] == ["drop 1", "drop 7"]


def test_a_board_is_a_plane_for_each_kind_of_piece():
    env = started("connect_four")
    play(env, "4", "4", "1")
    seen = env.observe("player_1")["observation"]
    red, yellow = (
        np.argwhere(seen[env.observation_parts[f"piece disc of player_{seat}"]].reshape(6, 7))
        for seat in (0, 1)
    )
    assert (red.tolist(), yellow.tolist()) == ([[0, 0], [0, 3]], [[1, 3]])
    assert seen[env.observation_parts["seat"]].tolist() == [0, 1]


def test_counters_on_cells_each_have_their_own_part(tmp_path):
    path = bidding(tmp_path)
    path.write_text(path.read_text() + "board yard, 2 by 1\ncounter seeds per cell = 3\n")
    env = pettingzoo_env(path)
    env.reset()
    parts = [env.observation_parts[f"value seeds of {cell}"] for cell in ("a1", "b1")]
    assert [env.state()[part].tolist() for part in parts] == [[3], [3]]


def test_a_secret_number_is_seen_by_its_owner_and_the_critic_only(tmp_path):
    env = pettingzoo_env(bidding(tmp_path))
    env.reset()
    play(env, "offer 7, 0")
    value, known = (env.observation_parts[f"value bid of player_0{end}"] for end in ("", ": known"))
    own, other = (env.observe(agent)["observation"] for agent in env.agents)
    found = [(*each[known], *each[value]) for each in (own, other, env.state())]
    assert found == [(1, 7), (0, 0), (1, 7)]
    assert env.state_space.contains(env.state())


@pytest.mark.parametrize(
    ("moves", "rewards"),
    [("a1 a2 b1 b2 c1", [1, -1]), ("a1 b1 c1 b2 a2 c2 b3 a3 c3", [0, 0])],
)
def test_rewards_come_at_the_end(moves, rewards):
    env = started("tic_tac_toe")
    play(env, *moves.split())
    got = {}
    for agent in env.agent_iter():
        _, got[agent], terminated, _, info = env.last()
        assert terminated and info["winners"] == [0] * rewards[0]
        env.step(None)
    assert [got["player_0"], got["player_1"]] == rewards


def test_the_reward_can_be_the_score_turned_so_that_more_is_better():
    env = started("kuhn_poker", reward="score")
    play(env, "raise", "call")
    assert sorted(env.rewards.values()) == [-2, 2]
    env = started("jailbreak", reward="score")
    while not env.terminations["player_0"]:
        env.step(env.last()[0]["action_mask"].argmax())
    scores = env.as_state().outcome.scores
    assert min(scores) >= 0 < max(scores)
    assert list(env.rewards.values()) == [-score for score in scores]


def test_an_illegal_action_names_its_rule_and_changes_nothing():
    env = started("4mation", render_mode="ansi")
    play(env, "d4")
    with pytest.raises(nightdsl.IllegalMove, match="placed last, on d4"):
        env.step(0)
    for action in (-1, 49, None, 1.5, "d5"):
        with pytest.raises(nightdsl.UsageError, match="from 0 to 48"):
            env.step(action)
    play(env, "d5")
    assert env.render() == "Blue places a cube on d4.\nPink places a cube on d5."


def test_a_game_lost_by_an_illegal_action_leaves_the_next_one_sound():
    """PettingZoo's wrapper fails this before 1.25."""
    from pettingzoo.utils import TerminateIllegalWrapper

    env = TerminateIllegalWrapper(pettingzoo_env(game("tic_tac_toe")), illegal_reward=-1)
    for _ in range(2):
        env.reset()
        env.step(0)
        assert env.agent_selection == "player_1"
        env.step(0)
        assert env.rewards == {"player_0": 0, "player_1": -1}
        for _ in env.agent_iter():
            env.step(None)


def test_one_seed_gives_one_run_of_different_games():
    def deals(env):
        env.reset(seed=np.int64(4))
        return [(env.state().tobytes(), env.reset())[0] for _ in range(3)]

    first = deals(started("midsummer"))
    assert len(set(first)) == 3 and first == deals(started("midsummer"))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_carries_on_by_itself(duplicate):
    env = started("tic_tac_toe")
    play(env, "a1", "a2", "b1", "b2")
    twin = duplicate(env)
    play(twin, "c1")
    play(env, "c3", "c2")
    assert (twin.rewards["player_0"], env.rewards["player_0"]) == (1, -1)


def test_copies_deal_alike_only_if_the_original_was_seeded():
    def next_deal(env):
        twin = copy.deepcopy(env)
        twin.reset()
        return twin.state().tobytes()

    env = pettingzoo_env(game("midsummer"))
    assert next_deal(env) != next_deal(env)
    env.reset(seed=1)
    assert next_deal(env) == next_deal(env)


def test_too_many_actions_are_refused_by_name(tmp_path):
    with pytest.raises(nightdsl.FileError, match=r"`offer` has 160,000(.|\n)*bids.ngl:4"):
        pettingzoo_env(bidding(tmp_path, most=399))


def test_a_game_of_pure_chance_is_refused(tmp_path):
    path = tmp_path / "luck.ngl"
    path.write_text(
        'game "Luck"\nplayers 2\ncounter die, 1 to 6\nplay:\n    take turns: roll die\n'
        "ending six: player wins when die is 6\n"
    )
    with pytest.raises(nightdsl.UsageError, match="never offers a choice"):
        pettingzoo_env(path)


def test_rules_that_fail_say_where(tmp_path):
    env = pettingzoo_env(bidding(tmp_path, value="9 / n"))
    env.reset()
    with pytest.raises(nightdsl.RuleFailure, match=r"bids\.ngl:4"):
        env.step(0)
    env.reset()
    play(env, "offer 1, 0")
    assert env.agent_selection == "player_1"


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda: pettingzoo_env(game("tic_tac_toe")).step(0), "Call `reset`"),
        (lambda: pettingzoo_env(game("tic_tac_toe")).agent_iter(), "Call `reset`"),
        (lambda: started("tic_tac_toe", seed=-1), "A seed is"),
        (lambda: started("tic_tac_toe").observe("X"), "no agent 'X'"),
        (lambda: started("tic_tac_toe", reward="score"), "keeps no score"),
        (lambda: started("tic_tac_toe", render_mode="human"), "'ansi'"),
        (lambda: started("tic_tac_toe", players=2), "loaded already"),
    ],
)
def test_misuse_is_explained(use, message):
    with pytest.raises(nightdsl.UsageError, match=message):
        use()


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "nightdsl.interpreter.adapters.environment", raising=False)
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(nightdsl.UsageError, match=r'pip install "\.\[rl\]"'):
        pettingzoo_env("pig")


def test_a_stalled_episode_is_truncated(tmp_path):
    path = tmp_path / "stall.ngl"
    path.write_text(
        "players 2\nflag over\naction wait\naction finish: over = true\n"
        "play:\n    take turns: choose wait or finish\nending done: player wins when over\n"
    )
    env = pettingzoo_env(path)
    env.reset(seed=1)
    ends = []
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last(observe=False)
        ends += [(agent, reward, terminated)] * truncated
        env.step(None if terminated or truncated else 0)
    assert sorted(ends) == [("player_0", 0, False), ("player_1", 0, False)]
    env.reset(seed=2)
    env.step(1)
    assert all(env.terminations.values())


def test_closing_lets_the_module_go_and_reset_starts_again():
    env = pettingzoo_env("tic_tac_toe")
    env.reset(seed=1)
    runner = env.unwrapped._runner
    env.close()
    with pytest.raises(ValueError, match="released"):
        runner.read("state")
    env.reset(seed=1)
    assert env.observe("player_0")["action_mask"].sum() == 9


def test_a_whole_pick_is_not_taken_for_its_first_step():
    env = nightdsl.pettingzoo_env("gem_trader")
    env.reset(seed=1)
    with pytest.raises(nightdsl.IllegalMove, match="several actions"):
        env.unwrapped.action_of("take jet, pearl, lapis")
