"""Playing Battleship in step with OpenSpiel.

Run this file to play many games: python tests/openspiel/battleship.py 1000
"""

import random
import sys
from collections import Counter

import nightdsl
import pyspiel

SIDE = 10
ANSWERS = {"A miss.": "W", "A hit.": "H", "A hit, and the ship is sunk.": "S"}
AIM = [0, 0.3, 0.6, 0.9]  # By seed: how often a shot is steered to a ship.


def cell_number(cell):
    return (int(cell[1:]) - 1) * SIDE + ord(cell[0]) - ord("a")


def their_action(move):
    """OpenSpiel numbers the shots, then the ships that lie across, then those that lie along."""
    block = 0 if move.action == "fire" else 1 + ["east", "north"].index(move.args[1])
    return block * SIDE * SIDE + cell_number(move.args[0])


def ships_seen(state, seat):
    """How many of its own ships a seat is shown, and how many of the other's."""
    shown = [v for v in state.view(seat)["values"] if v["name"] == "stern" and v["value"]]
    own = sum(v["owner"] == seat for v in shown)
    return own, len(shown) - own


def play_in_step(game, seed, reached=None):
    """Asserts that the two agree throughout one random game. Returns its number of decisions.

    `reached` is a Counter, to which the rarer things that happened are added.
    """
    reached = Counter() if reached is None else reached
    ours, theirs = game.start(seed), pyspiel.load_game("battleship").new_initial_state()
    chooser, decisions = random.Random(seed), 0
    lengths, unhit, answers = [[2, 3, 3, 4, 5], [2, 3, 3, 4, 5]], [set(), set()], []
    while True:
        where = f"seed {seed}, decision {decisions}"
        assert ours.is_over == theirs.is_terminal(), f"{where}: only one game is over"
        if ours.is_over:
            break
        seat = theirs.current_player()
        assert ours.to_move == seat, f"{where}: seat to move"
        moves = ours.legal_moves()
        actions = [their_action(move) for move in moves]
        assert sorted(actions) == theirs.legal_actions(), f"{where}: legal moves"
        action = chooser.choice(actions)
        if action < SIDE * SIDE and chooser.random() < AIM[seed % len(AIM)]:
            action = chooser.choice(sorted(unhit[1 - seat]))
        ours.apply(moves[actions.index(action)])
        theirs.apply_action(action)
        decisions += 1
        block, cell = divmod(action, SIDE * SIDE)
        if block:
            stride = 1 if block == 1 else SIDE
            unhit[seat].update(cell + i * stride for i in range(lengths[seat].pop(0)))
        else:
            answers.append(theirs.information_state_string(seat)[-1])
            reached["shots at a wreck"] += answers[-1] == "S" and cell not in unhit[1 - seat]
            unhit[1 - seat].discard(cell)

    winners, sunk = ours.outcome.winners, ours.outcome.scores
    returns = theirs.returns()
    assert [sunk[0] - sunk[1], sunk[1] - sunk[0]] == returns, f"{where}: scores"
    assert list(winners) == [seat for seat in (0, 1) if returns[seat] > 0], f"{where}: result"
    for seat in (0, 1):
        told = [ANSWERS[event.text] for event in ours.narration(seat) if event.kind == "say"]
        assert told == answers, f"{where}: what the shots found"
        assert ships_seen(ours, seat) == (5, 0), f"{where}: ships on show"
    reached["ships sunk"] += sum(sunk)
    reached[f"ending {ours.outcome.ending}"] += 1
    return decisions


if __name__ == "__main__":
    games, loaded, tally = int(sys.argv[1]), nightdsl.load("battleship"), Counter()
    total = sum(play_in_step(loaded, seed, tally) for seed in range(games))
    print(f"battleship: {games:,} games and {total:,} decisions agree")
    for what, times in sorted(tally.items()):
        print(f"  {what}: {times:,}")
