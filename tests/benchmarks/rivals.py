"""Timing OpenSpiel, with as little Python in its way as its wheel allows.

Run as a script, it times ISMCTSBot on Hearts: that bot can crash, so it gets a process of its own.
"""

import itertools
import random
import subprocess
import sys

import pyspiel
from playouts import per_second

BATCH = 200
SIMULATIONS = 1000
NAMES = {"reversi": "othello"}


def load(name):
    return pyspiel.load_game(NAMES.get(name, name))


def loops_in_cpp(game):
    """Whether a search of one simulation can run a whole batch of random games from the start."""
    kind = game.get_type()
    return (
        kind.dynamics == pyspiel.GameType.Dynamics.SEQUENTIAL
        and kind.reward_model == pyspiel.GameType.RewardModel.TERMINAL
        and not game.new_initial_state().is_chance_node()
    )


def mcts_bot(game, simulations, seed=1, rollouts=1, solve=True):
    evaluator = pyspiel.RandomRolloutEvaluator(n_rollouts=rollouts, seed=seed)
    return pyspiel.MCTSBot(game, evaluator, 2.0, simulations, 1000, solve, seed, False)


def random_games(name):
    """A function that plays some random games, and returns how many."""
    game = load(name)
    if loops_in_cpp(game):
        bot, start = mcts_bot(game, 1, rollouts=BATCH, solve=False), game.new_initial_state()
        return lambda: bot.mcts_search(start) and BATCH
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    seeds = itertools.count()

    def play():
        for seed in itertools.islice(seeds, BATCH):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
        return BATCH

    return play


def moves_from_python(name):
    """A function that plays a random game one Python call at a time, and returns its decisions."""
    game, dice = load(name), random.Random(1)

    def play():
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            decisions += not state.is_chance_node()
            state.apply_action(dice.choice(state.legal_actions()))
        return decisions

    return play


def mean_decisions(name, games=400):
    game, dice, decisions = load(name), random.Random(1), 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            decisions += not state.is_chance_node()
            state.apply_action(dice.choice(state.legal_actions()))
    return decisions / games


def opening_searches(name):
    """A function that searches the first decision, and returns the number of simulations."""
    game = load(name)
    bot, start = mcts_bot(game, SIMULATIONS), game.new_initial_state()
    return lambda: bot.mcts_search(start).explore_count


def hearts_search_rate(seconds):
    """ISMCTSBot's simulations per second, or None if it crashed."""
    done = subprocess.run([sys.executable, __file__, str(seconds)], capture_output=True, text=True)
    return None if done.returncode else float(done.stdout)


def _hearts_searches():
    game, dice = load("hearts"), random.Random(1)
    evaluator = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=1)
    by_visits = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    bot = pyspiel.ISMCTSBot(1, evaluator, 2.0, SIMULATIONS, -1, by_visits, False, False)
    positions = []
    for _ in range(8):
        state = game.new_initial_state()
        state.apply_action(0)  # No Pass: it crashes when cards have been passed.
        while state.is_chance_node() or len(state.legal_actions()) == 1:
            state.apply_action(dice.choice(state.legal_actions()))
        positions.append(state)
    positions = itertools.cycle(positions)

    def search():
        bot.step(next(positions))
        return SIMULATIONS

    return search


if __name__ == "__main__":
    print(*per_second(float(sys.argv[1]), _hearts_searches()))
