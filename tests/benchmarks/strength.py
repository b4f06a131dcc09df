"""How well the search bot plays, with 95% intervals and the seats rotated.

    python tests/benchmarks/strength.py [--games N] [PART ...]

A target counts as met only if the whole interval clears it. It exits with 1 if one does not.
"""

import argparse
import math
import statistics
import sys
import time

import nightdsl
import playouts
import rivals
from nightdsl.interpreter.bots import DEFAULT_SIMULATIONS, make_bots

Z = 1.96
AGAINST_RANDOM = {"4mation": 0.9, "midsummer": 0.7, "jailbreak": 0.7, "4am": 0.7}
EFFORT = 200
RIVAL_EFFORT = 1000
SPARE = 0.9  # We aim for a little less time than the rival, so that noise does not favour us.


def report(words, scores, target):
    """Wilson's interval, which is a little too wide for scores that can lie between 0 and 1."""
    games, mean = len(scores), statistics.fmean(scores)
    centre = mean + Z * Z / (2 * games)
    reach = Z * math.sqrt(mean * (1 - mean) / games + (Z / (2 * games)) ** 2)
    low, high = ((centre + side) / (1 + Z * Z / games) for side in (-reach, reach))
    verdict = "met" if low >= target else "MISSED" if high < target else "UNSURE"
    figures = f"{mean:.1%} ({low:.1%} to {high:.1%}) over {games} games"
    print(f"{words}: {figures}; target {target:.0%} {verdict}", flush=True)
    return low >= target


def against_random(games):
    for name, target in AGAINST_RANDOM.items():
        game = nightdsl.load(name)
        table, scores = playouts.Table(game.program), []
        for seed in range(games):
            seat = seed % game.players
            winners, _ = table.play(seed, [EFFORT * (i == seat) for i in range(game.players)])
            scores.append(1 / len(winners) if seat in winners else 0)
        words = f"{name}, search:{EFFORT} against {game.players - 1} random"
        yield report(words, scores, target)


def among_themselves(games):
    game = nightdsl.load("4am")
    table = playouts.Table(game.program)
    for effort in (EFFORT, DEFAULT_SIMULATIONS):
        won = [bool(table.play(seed, [effort] * game.players)[0]) for seed in range(games // 6)]
        yield report(f"4am games won, all search:{effort}", won, 0.5)
    game = nightdsl.load("jailbreak")
    for spec in (f"search:{EFFORT}", f"search:{DEFAULT_SIMULATIONS}"):
        shares = []
        for seed in range(games // 6):
            state, bots = game.start(seed), make_bots(spec, game, seed)
            while not state.is_over:
                state.apply(bots[state.to_move].choose(state))
            dawns = sum(event.text.startswith("Daybreak!") for event in state.events)
            shares.append(1 - dawns / state.view(None)["round"])
        yield report(f"jailbreak rounds ended by escapes, all {bots[0].name}", shares, 0.5)


def connect_four_game(game, seed, effort):
    """Our score, and the CPU seconds that each side thought for."""
    rival_game = rivals.load("connect_four")
    state, mirror, seat = game.start(seed), rival_game.new_initial_state(), seed % 2
    bot = make_bots(f"search:{effort}", game, seed)[seat]
    rival = rivals.mcts_bot(rival_game, RIVAL_EFFORT, seed)
    spent = [0.0, 0.0]
    while not state.is_over:
        moves, columns = state.legal_moves(), mirror.legal_actions()
        # We count columns from 1, and OpenSpiel from 0.
        by_column = {int(move.text.split()[-1]) - 1: move for move in moves}
        assert sorted(by_column) == columns
        is_ours, start = state.to_move == seat, time.process_time()
        choice = bot.choose(state) if is_ours else by_column[rival.step(mirror)]
        spent[not is_ours] += time.process_time() - start
        mirror.apply_action(next(column for column in columns if by_column[column] == choice))
        state.apply(choice)
    assert mirror.is_terminal()
    return (mirror.returns()[seat] + 1) / 2, *spent


def against_openspiel(games):
    game, effort = nightdsl.load("connect_four"), RIVAL_EFFORT
    connect_four_game(game, games, effort)  # This one pays for compiling.
    for _ in range(3):
        trial = [connect_four_game(game, games + seed, effort) for seed in range(10)]
        _, ours, theirs = map(sum, zip(*trial, strict=True))
        effort = round(effort * SPARE * theirs / ours)
    scores, ours, theirs = zip(
        *(connect_four_game(game, seed, effort) for seed in range(games)), strict=True
    )
    words = (
        f"connect_four, search:{effort} in {sum(ours):.1f} s"
        f" against MCTSBot's {RIVAL_EFFORT} in {sum(theirs):.1f} s"
    )
    yield report(words, scores, 0.6) and sum(ours) <= sum(theirs)


PARTS = {"random": against_random, "themselves": among_themselves, "openspiel": against_openspiel}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--games", type=int, default=300)
    arguments = parser.parse_args()
    if not set(arguments.parts) <= set(PARTS) or arguments.games < 6:
        parser.error(f"--games must be 6 or more, and the parts are {', '.join(PARTS)}")
    results = [met for part in arguments.parts or PARTS for met in PARTS[part](arguments.games)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
