"""Playing Backgammon in step with OpenSpiel, which is fed our dice.

A move of ours is one step: a point and a die. An action of OpenSpiel's is up to two steps, and a
double takes two actions. So the two are compared by whole turns, each a tuple of steps in order.

Run this file to play many games: python tests/openspiel/backgammon.py 1000
"""

import random
import sys
from collections import Counter

import nightdsl
import pyspiel
from nightdsl import Chance

BAR = 25
LIMIT = 500  # One more turn is played. OpenSpiel stops halfway through it if it is a double.
THEIR_BAR, THEIR_PASS = 100, -1
STYLES = ["random", "race", "shut out", "random", "race", "shut out", "random", "random"]
DRAG_EVERY = 200  # Such a game is long, as it is meant to reach the limit on turns.


def rolls(state):
    """Every pair of dice that has been rolled so far."""
    dice = [int(e.values[0]) for e in state.history if isinstance(e, Chance)]
    return list(zip(dice[::2], dice[1::2], strict=True))


def feed(theirs, dice):
    """In the opening roll, OpenSpiel's first seat starts if the second die is the higher."""
    wanted = f"roll: {dice[1]}{dice[0]}"
    (action,) = [a for a in theirs.legal_actions() if wanted in theirs.action_to_string(a)]
    theirs.apply_action(action)


def our_step(move):
    start, die = move.args
    return BAR if start == "bar" else int(start), int(die)


def our_turns(state, seen, so_far=()):
    """Each way to finish the turn. The same steps in another order leave the same position."""
    key = tuple(sorted(so_far))
    if key not in seen:
        seen[key] = turns = []
        for move in state.legal_moves():
            step, child = our_step(move), state.copy()
            child.apply(move)
            if child.is_over or isinstance(child.history[-1], Chance):
                turns.append((step,))
            else:
                turns += [(step, *rest) for rest in our_turns(child, seen, (*so_far, step))]
    return seen[key]


def their_steps(state, action):
    seat = state.current_player()
    return tuple(
        (BAR if move.pos == THEIR_BAR else move.pos + 1 if seat else 24 - move.pos, move.num)
        for move in state.spiel_move_to_checker_moves(seat, action)
        if move.pos != THEIR_PASS
    )


def their_turns(state):
    """Each whole turn, and the actions that make it."""
    turns, second_halves = {}, {}
    for action in state.legal_actions():
        steps, child = their_steps(state, action), state.child(action)
        if child.current_player() != state.current_player():
            turns[steps] = [action]
            continue
        key = tuple(sorted(steps))
        if key not in second_halves:
            second_halves[key] = [(their_steps(child, a), a) for a in child.legal_actions()]
        for more, second in second_halves[key]:
            turns[steps + more] = [action, second]
    return turns


def our_position(state):
    """For each seat, how many checkers are on each of its points, from 1 to 24."""
    values = [v for v in state.view(None)["values"] if v["name"] == "checkers"]
    return [[v["value"] for v in values if v["owner"] == seat][:24] for seat in (0, 1)]


def their_position(state):
    return [[state.board(0, 23 - i) for i in range(24)], [state.board(1, i) for i in range(24)]]


def merit(style, turn, mine, other):
    """How much a player of some style likes a turn."""
    after = [0, *mine, 0]
    for start, die in turn:
        after[start] -= 1
        after[max(start - die, 0)] += 1
    hits = len({s - d for s, d in turn if s > d and other[24 - (s - d)] == 1})
    if style == "race":
        return sum(start for start, _ in turn)
    if style == "shut out":
        return 3 * sum(n >= 2 for n in after[1:7]) + 2 * hits - sum(n > 3 for n in after[1:4])
    return 4 * hits + after[1:25].count(1)


def low_dice(seed):
    dice = random.Random(-seed)
    return lambda chance: Chance(chance.kind, chance.subject, (dice.choice("123"),))


def note(reached, turn, dice, mine, other):
    in_full = 4 if dice[0] == dice[1] else 2
    is_short = 0 < len(turn) < in_full and sum(mine) > sum(start <= die for start, die in turn)
    reached["turns"] += 1
    reached["turns with no move"] += not turn
    reached["turns lost to a closed board"] += not turn and min(other[:6]) >= 2
    reached["doubles cut short"] += is_short and in_full == 4
    reached["only one die playable"] += is_short and in_full == 2
    reached["only the lower die playable"] += is_short and turn[0][1] < max(dice)
    reached["entries from the bar"] += sum(start == BAR for start, _ in turn)
    reached["borne off exactly"] += sum(start == die for start, die in turn)
    reached["borne off by a larger die"] += sum(start < die for start, die in turn)


def note_refusals(reached, ours, dice, mine):
    """Counts the turns in which a rule about using the dice forbade some first step."""
    starts = ["bar", *(point for point, n in enumerate(mine, 1) if n)]
    refusals = [ours.why_not(f"step {start}, {die}") for start in starts for die in dice]
    for rule in {refusal.rule for refusal in refusals if refusal} & {"both_dice", "higher_die"}:
        reached[f"turns narrowed by {rule}"] += 1


def play_in_step(game, seed, reached=None):
    """Asserts that the two agree throughout one random game. Returns its number of decisions.

    `reached` is a Counter, to which the rarer things that happened are added.
    """
    style = "drag" if seed % DRAG_EVERY == 107 else STYLES[seed % len(STYLES)]
    ours = game.start(seed, chance=low_dice(seed) if style == "drag" else None)
    theirs = pyspiel.load_game("backgammon").new_initial_state()
    chooser, decisions, played = random.Random(seed), 0, 0
    rolled = next(i for i, (first, second) in enumerate(rolls(ours)) if first != second)
    while not theirs.is_terminal():
        where = f"seed {seed}, decision {decisions}"
        waiting = rolls(ours)[rolled:]
        assert waiting, f"{where}: only one game is over"
        dice, rolled = waiting[0], rolled + 1
        feed(theirs, dice)
        if theirs.is_terminal():
            break
        seat, turns, position = theirs.current_player(), their_turns(theirs), their_position(theirs)
        mine, other = position[seat], position[1 - seat]
        if len(waiting) > 1 or ours.is_over:  # We ask nothing of a player who cannot move.
            assert list(turns) == [()], f"{where}: we passed over a player who could move"
        else:
            assert ours.to_move == seat, f"{where}: seat to move"
            assert our_position(ours) == position, f"{where}: position"
            whole = {turn[:2] if played == LIMIT else turn: turn for turn in our_turns(ours, {})}
            differing = set(whole) ^ set(turns)
            assert not differing, f"{where}: legal moves {sorted(differing)}, in\n{theirs}"
            if reached is not None:
                note_refusals(reached, ours, dice, mine)
        if style == "random":
            turn = chooser.choice(list(turns))
        else:
            some = chooser.sample(list(turns), min(len(turns), 100))
            turn = max(some, key=lambda turn: merit(style, turn, mine, other))
        for action in turns[turn]:
            theirs.apply_action(action)
        turn = whole[turn] if turn else ()
        for step in turn:
            ours.apply(next(move for move in ours.legal_moves() if our_step(move) == step))
        played += 1
        decisions += len(turn)
        if reached is not None:
            note(reached, turn, dice, mine, other)

    assert ours.is_over and rolled == len(rolls(ours)), f"seed {seed}: only one game is over"
    winners = [seat for seat in (0, 1) if theirs.returns()[seat] > 0]
    assert list(ours.outcome.winners) == winners, f"seed {seed}: result"
    if reached is not None:
        reached[f"ending {ours.outcome.ending}"] += 1
    return decisions


if __name__ == "__main__":
    games, loaded, tally = int(sys.argv[1]), nightdsl.load("backgammon"), Counter()
    total = sum(play_in_step(loaded, seed, tally) for seed in range(games))
    print(f"backgammon: {games:,} games and {total:,} decisions agree")
    for what, times in sorted(tally.items()):
        print(f"  {what}: {times:,}")
