"""Playing one of the classics in step with OpenSpiel, which is fed our deals and dice.

To play many games of each, in tests/: python -m openspiel.lockstep 1000
"""

import random
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import nightdsl
import pyspiel
from openspiel import backgammon, battleship, dou_dizhu, gin_rummy, hanabi

RANKS = [*map(str, range(2, 11)), "jack", "queen", "king", "ace"]
SUITS = ["clubs", "diamonds", "hearts", "spades"]


def card_number(name, lowest="2"):
    rank, suit = name.split(" of ")
    return 4 * (RANKS.index(rank) - RANKS.index(lowest)) + SUITS.index(suit)


def outcomes(state, kind):
    return [e.values for e in state.history if isinstance(e, nightdsl.Chance) and e.kind == kind]


def one_at_a_time(deck, size, seats, first):
    """We deal each hand whole from the top. OpenSpiel goes round the table from `first`."""
    return [deck[(first + i) % seats * size + i // seats] for i in range(size * seats)]


def dealer(state):
    return state.game.seat_names.index(outcomes(state, "roll")[0][0])


def pig_dice(state):
    while True:
        yield int(outcomes(state, "roll")[-1][0]) - 1


def kuhn_deal(state):
    yield from (["Jack", "Queen", "King"].index(card) for card in outcomes(state, "shuffle")[0])


def leduc_deal(state):
    for card in outcomes(state, "shuffle")[0]:
        rank, suit = card.split(" of ")
        yield 2 * ["jack", "queen", "king"].index(rank) + (suit == "spades")


def goofspiel_prizes(state):
    yield from (int(card.split()[1]) - 1 for card in outcomes(state, "shuffle")[0])


def hearts_deal(state):
    yield ["nowhere", "left", "across", "right"].index(outcomes(state, "roll")[0][0])
    yield from map(card_number, one_at_a_time(outcomes(state, "shuffle")[0], 13, 4, 0))


def crazy_eights_deal(state):
    first, *again = outcomes(state, "shuffle")
    yield 52 + dealer(state)
    yield from map(card_number, one_at_a_time(first, 5, 5, dealer(state) + 1))
    *turned_back, deck = first[25:], *again
    yield from map(card_number, [*(cards[0] for cards in turned_back), *deck])


def euchre_deal(state):
    deck = outcomes(state, "shuffle")[0]
    yield dealer(state)
    for card in [*one_at_a_time(deck, 5, 4, dealer(state)), deck[20]]:
        yield card_number(card, "9")


def cell_number(cell, columns):
    return (int(cell[1:]) - 1) * columns + ord(cell[0]) - ord("a")


def breakthrough_move(move, theirs):
    wanted = "".join(move.args)
    found = [a for a in theirs.legal_actions() if theirs.action_to_string(a).rstrip("*") == wanted]
    return found[0] if found else wanted


def crazy_eights_move(move, _):
    if move.action == "name":
        return 54 + SUITS.index(move.args[0])
    return card_number(move.args[0]) if move.args else {"draw": 52, "pass": 53}[move.action]


def euchre_move(move, theirs):
    if move.action in ("play", "bury"):
        return card_number(move.args[0], "9")
    if move.action in ("order", "name"):
        return 25 + (SUITS.index(move.args[0]) if move.args else theirs.history()[21] % 4)
    return {"pass": 24, "go_alone": 29, "play_together": 30}[move.action]


def win_or_lose(outcome, seats):
    return [(1 if seat in outcome.winners else -1) * bool(outcome.winners) for seat in range(seats)]


@dataclass(frozen=True)
class Pairing:
    name: str  # OpenSpiel's
    action: Callable  # (our move, their state) -> their action
    chance: Callable[..., Iterator[int]] = lambda _: iter(())
    returns: Callable = win_or_lose


def scores(outcome, _):
    return list(outcome.scores)


PAIRINGS = {
    "tic_tac_toe": Pairing("tic_tac_toe", lambda move, _: cell_number(move.args[0], 3)),
    "connect_four": Pairing("connect_four", lambda move, _: int(move.args[0]) - 1),
    "reversi": Pairing("othello", lambda m, _: cell_number(m.args[0], 8) if m.args else 64),
    "breakthrough": Pairing("breakthrough", breakthrough_move),
    "pig": Pairing("pig", lambda move, _: ["roll", "stop"].index(move.action), pig_dice),
    "kuhn_poker": Pairing(
        "kuhn_poker", lambda move, _: int(move.action in ("raise", "call")), kuhn_deal, scores
    ),
    "leduc_poker": Pairing(
        "leduc_poker", lambda m, _: {"fold": 0, "raise": 2}.get(m.action, 1), leduc_deal, scores
    ),
    "goofspiel": Pairing("goofspiel", lambda move, _: int(move.args[0]) - 1, goofspiel_prizes),
    "hearts": Pairing(
        "hearts",
        lambda move, _: card_number(move.args[0]),
        hearts_deal,
        lambda outcome, _: [26 - score for score in outcome.scores],
    ),
    "crazy_eights": Pairing(
        "crazy_eights",
        crazy_eights_move,
        crazy_eights_deal,
        lambda outcome, _: [-score for score in outcome.scores],
    ),
    "euchre": Pairing("euchre", euchre_move, euchre_deal, scores),
}


def play_in_step(game, pairing, seed):
    """Asserts that the two agree throughout one random game. Returns its number of decisions."""
    ours, theirs = game.start(seed), pyspiel.load_game(pairing.name).new_initial_state()
    chance, chooser = pairing.chance(ours), random.Random(seed)
    together, decisions = [], 0
    while True:
        while theirs.is_chance_node():
            action = next(chance)
            assert action in theirs.legal_actions(), f"seed {seed}: impossible chance outcome"
            theirs.apply_action(action)
        where = f"seed {seed}, decision {decisions}"
        assert ours.is_over == theirs.is_terminal(), f"{where}: only one game is over"
        if ours.is_over:
            returns = pairing.returns(ours.outcome, game.players)
            assert returns == theirs.returns(), f"{where}: result"
            return decisions
        # We take simultaneous choices one seat at a time, in secret.
        seat = len(together) if theirs.is_simultaneous_node() else theirs.current_player()
        assert ours.to_move == seat, f"{where}: seat to move"
        moves = ours.legal_moves()
        actions = [pairing.action(move, theirs) for move in moves]
        assert sorted(actions, key=str) == sorted(theirs.legal_actions(seat), key=str), (
            f"{where}: legal moves {[str(move) for move in moves]}"
        )
        pick = chooser.randrange(len(moves))
        ours.apply(moves[pick])
        decisions += 1
        if not theirs.is_simultaneous_node():
            theirs.apply_action(actions[pick])
        elif len(together := [*together, actions[pick]]) == game.players:
            theirs.apply_actions(together)
            together = []


# For each classic, a function of the game and a seed. The harder ones have files of their own.
REFEREES = {
    **{name: partial(play_in_step, pairing=pairing) for name, pairing in PAIRINGS.items()},
    **{
        module.__name__.rpartition(".")[2]: module.play_in_step
        for module in (backgammon, battleship, dou_dizhu, gin_rummy, hanabi)
    },
}


if __name__ == "__main__":
    games = int(sys.argv[1])
    for name in sys.argv[2:] or REFEREES:
        loaded = nightdsl.load(name)
        total = sum(REFEREES[name](loaded, seed=seed) for seed in range(games))
        print(f"{name}: {games:,} games and {total:,} decisions agree", flush=True)
