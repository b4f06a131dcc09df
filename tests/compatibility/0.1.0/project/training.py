"""A user's program, which makes every call that the PettingZoo page gives."""

import nightdsl

for reward, rewards in (("win", [1, -1]), ("score", [5, 3])):
    env = nightdsl.pettingzoo_env("orchard.ngl", players=2, reward=reward, render_mode="ansi")
    env.reset(seed=1)
    assert env.possible_agents == ["player_0", "player_1"]
    assert env.as_state().view(None) == nightdsl.load("orchard.ngl").start(1).view(None)

    agent, seen, parts = env.agent_selection, env.last()[0], env.observation_parts
    assert env.view(agent) == env.as_state().view(1)
    assert env.observation_space(agent).contains(seen) and env.state_space.contains(env.state())
    assert env.action_space(agent).n == len(seen["action_mask"]) == 12
    legal = {str(env.move_of(action)) for action in seen["action_mask"].nonzero()[0]}
    assert legal == {"keep Plum", "drop Plum", "drop Windfall"}
    for name, numbers in {
        "seat": [0, 1],
        "to move": [0, 1],
        "out": [0, 0],
        "direction": [1],
        "scores": [0, 0],
        "zone tree: size": [6],
        "zone tree: order": [0, 0, 0, 0, 0, 0],
        "zone hand of player_0: cards": [0, 0, 0, 0, 0, 0],
        "zone hand of player_1: cards": [0, 0, 1, 1, 0, 0],
        "value fresh of player_0": [1],
        "value starter": [0, 1],
    }.items():
        assert seen["observation"][parts[name]].tolist() == numbers, name

    for text in ("keep Plum", "keep Pear", "keep Windfall", "keep Plum"):
        env.step(env.action_of(text))
    assert [env.rewards[agent] for agent in env.possible_agents] == rewards
    _, _, terminated, truncated, info = env.last()
    assert (terminated, truncated) == (True, False)
    assert (info["ending"], list(info["winners"]), list(info["scores"])) == ("picked", [0], [5, 3])
    assert "Player 2 keeps Plum." in env.render()
