"""What a wild or flipped card was announced as decides what may follow it.

These referees know the rulebooks, and of the table only the hands and the text of each move.
"""

import random
import re

import pytest
from nightdsl.grammar.syntax import nodes as syntax
from promises import brute_force
from promises.tables import DEEP, some
from promises.witness import position_of
from support import game


def hand_of(state):
    zones = zip(state.game.program.zones, position_of(state)[0], strict=True)
    return next(faces for at, faces in zones if (at.name, at.owner) == ("hand", state.to_move))


def sets_in(state):
    """Each (cards, rank, number) that the hand to move makes, with the ranks in order."""
    rules = state.game.rules
    (node,) = (d for d in state.game.rulebook.declarations if isinstance(d, syntax.Combination))
    ranks = [rank.name.text for rank in node.ranks]
    found = brute_force.readings(rules, node, hand_of(state))
    return {
        (tuple(rules.faces[f].name for f in faces), ranks[r - 1], n) for r, n, faces in found
    }, ranks


def announced(move):
    cards, rank, number = re.fullmatch(r"(.+) as (\w+) (?:of|from) (\d)", move.args[0]).groups()
    return tuple(cards.split()), rank, int(number)


def play_through(name, players):
    """Yields each state, the move that is about to be made, and whether to look closely."""
    for seed in range(DEEP or 1):
        state, dice, looks = game(name, players).start(seed), random.Random(seed), set()
        looks.update(some(range(1000 if DEEP else 60), dice, 12))
        for step in range(1000 if DEEP else 150):
            if state.is_over:
                break
            move = dice.choice(state.legal_moves())
            yield state, move, (seed, state.view(0)["round"]), step in looks
            state.apply(move)


@pytest.mark.parametrize("players", range(2, 6))
def test_midsummer(players):
    last_round = None
    for state, move, round_, is_looking in play_through("midsummer", players):
        if round_ != last_round:
            last_round, is_opening, top, passes = round_, True, None, 0
        if is_looking:
            sets, ranks = sets_in(state)
            legal = {
                (cards, rank, number)
                for cards, rank, number in sets
                if cards.count("Love") <= 1
                and (rank == "pair" or not is_opening)
                and (
                    top is None
                    or (rank == top[1] and number > top[2])
                    or ranks.index(rank) == ranks.index(top[1]) + 1
                    or ((rank, number) == ("pair", 0) and len(top[0]) == 5)
                )
            }
            assert {announced(m) for m in state.legal_moves() if m.action == "lay"} == legal
            assert (state.why_not("pass") is None) != is_opening
        is_opening, passes = False, passes + 1 if move.action == "pass" else 0
        top = announced(move) if move.action == "lay" else None if passes >= players - 1 else top


@pytest.mark.parametrize("players", range(2, 6))
def test_jailbreak(players):
    last_round, shots = None, 0
    for state, move, round_, is_looking in play_through("jailbreak", players):
        if round_ != last_round:
            last_round, group, mover = round_, [], None
        moves, faces = state.legal_moves(), state.game.rules.faces
        if state.to_move != mover:
            mover, fitting = state.to_move, set()
            if len(set(group)) == 1:
                fitting.add(group[0])
            if group and len(set(group)) == len(group):
                fitting |= {min(group) - 1, max(group) + 1} - {0, 9}
            names = {faces[face].name for face in hand_of(state)}
            legal = {(c, str(value)) for value in fitting for c in {"Wild", str(value)} & names}
            assert {m.args for m in moves if m.action == "shoot"} == legal
            shots += len(legal)
        if is_looking and any(m.action == "pass" for m in moves):
            sizes = range(len(group) - 1, len(group) + 2) if group else (1, 2, 3)
            legal = {found for found in sets_in(state)[0] if len(found[0]) in sizes}
            assert {announced(m) for m in moves if m.action == "play"} == legal
        if move.action == "play":
            cards, rank, number = announced(move)
            group = [number + i * (rank == "run") for i in range(len(cards))]
        elif move.action == "shoot":
            group.append(int(move.args[1]))
        elif move.action == "pass":
            group = []
    assert shots
