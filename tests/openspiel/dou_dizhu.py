"""Playing Dou Dizhu in step with OpenSpiel, which is fed our deal.

A fair deal and even choices seldom reach the rare rules, so most seeds stack the deck or lean
towards some kind of move. Run this file to play many games, and count what they reached:
python tests/openspiel/dou_dizhu.py 1000
"""

import random
import sys
from collections import Counter

import nightdsl
import pyspiel

RANKS = [*map(str, range(3, 11)), "jack", "queen", "king", "ace", "two", "black_joker", "red_joker"]
LETTERS = dict(zip(RANKS, [*"3456789TJQKA2", "(BWJ)", "(CJ)"], strict=True))
SEATS, HAND = 3, 17
DEALT = SEATS * HAND  # Also the number of OpenSpiel's first action that deals a card.


def stacked(chooser, clump):
    """A source of chance whose shuffle keeps `clump` cards of each rank together."""

    def chance(event):
        if event.kind != "shuffle":
            return event
        cards, clumps = Counter(event.values), []
        drift = chooser.choice([3, 8, 100])  # The less it is, the closer neighbouring ranks stay.
        for height, rank in enumerate(RANKS):
            together = min(clump, cards[rank])
            clumps.append((height + chooser.uniform(0, drift), [rank] * together))
            clumps += [
                (chooser.uniform(0, 15 + drift), [rank]) for _ in range(cards[rank] - together)
            ]
        deck = [card for _, group in sorted(clumps) for card in group]
        cut = chooser.randrange(len(deck))
        return nightdsl.Chance("shuffle", event.subject, (*deck[cut:], *deck[:cut]))

    return chance


def deal_to(theirs, ours):
    """We show the top card and then deal each hand whole. OpenSpiel goes round the table."""
    events = {e.kind: e.values for e in ours.history if isinstance(e, nightdsl.Chance)}
    opener = ours.game.seat_names.index(events["roll"][0])
    deck = iter(events["shuffle"])
    hands = [[next(deck)] if seat == opener else [] for seat in range(SEATS)]
    for hand in hands:
        hand += [next(deck) for _ in range(HAND - len(hand))]
    theirs.apply_action(opener)  # The place in the deal of the card that is shown.
    copies = Counter()
    for place in range(DEALT):
        height = RANKS.index(hands[place % SEATS][place // SEATS])
        card = 13 * copies[height] + height if height < 13 else 39 + height
        copies[height] += 1
        theirs.apply_action(DEALT + card)


def spell(cards):
    return "".join(LETTERS[card] for card in sorted(cards, key=RANKS.index))


def read(move):
    """The kind of combination that a move plays, and its cards."""
    cards, reading = move.args[0].split(" as ")
    return reading.split()[0], cards.split()


def ways_to_finish(state, seat):
    """Each set of kickers that the seat can go on to pick, with steps that pick it."""
    found, seen, waiting = {}, set(), [(state, (), ())]
    while waiting:
        state, kickers, steps = waiting.pop()
        if "picking" not in state.view(seat):
            found[kickers] = steps
            continue
        moves = state.legal_moves()
        assert moves, f"a dead end after picking {kickers}"
        for move in moves:
            picked = tuple(sorted(kickers + tuple(move.args)))
            if (picked, move.action) not in seen:
                seen.add((picked, move.action))
                after = state.copy()
                after.apply(move)
                waiting.append((after, picked, (*steps, move)))
    return found


def whole_moves(state):
    """Each legal move, as OpenSpiel's name for it, what kind it is, and our steps."""
    for move in state.legal_moves():
        if move.action != "play":
            yield move.text.capitalize(), move.action, [move]
            continue
        kind, cards = read(move)
        after = state.copy()
        after.apply(move)
        for kickers, steps in ways_to_finish(after, state.to_move).items():
            name = spell([*cards, *kickers])
            if kickers and kind == "plane":
                name = f"{spell(cards)}-{spell(kickers)}"
            extra = ["", " with singles", " with pairs"][3 * len(kickers) // len(cards)]
            yield name, kind + extra, [move, *steps]


def evenly(chooser, moves):
    return chooser.choice(moves)


def by_kind(chooser, moves):
    kind = chooser.choice(sorted({kind for _, kind, _ in moves}))
    return chooser.choice([move for move in moves if move[1] == kind])


def planes_first(chooser, moves):
    return by_kind(chooser, [move for move in moves if move[1].startswith("plane")] or moves)


def mostly_passing(chooser, moves):
    passes = [move for move in moves if move[1] == "pass"]
    return passes[0] if passes and chooser.random() < 0.8 else by_kind(chooser, moves)


def play_in_step(game, seed, reached=None):
    """Asserts that the two agree throughout one random game. Returns its number of decisions.

    A move with its kickers is one decision. `reached`, a Counter, is told what was played.
    """
    chooser = random.Random(seed)
    clump = (None, 3, 4)[seed % 3]
    policy = (evenly, by_kind, planes_first, mostly_passing)[seed % 4]
    # For springs, two seats sometimes play only when they must.
    idle = chooser.sample(range(SEATS), 2) if seed % 5 == 4 else []
    ours = game.start(seed, chance=clump and stacked(chooser, clump))
    theirs = pyspiel.load_game("dou_dizhu").new_initial_state()
    deal_to(theirs, ours)
    made = []
    while True:
        where = f"seed {seed}, decision {len(made)}"
        assert ours.is_over == theirs.is_terminal(), f"{where}: only one game is over"
        if ours.is_over:
            break
        assert ours.to_move == theirs.current_player(), f"{where}: seat to move"
        actions = {theirs.action_to_string(action): action for action in theirs.legal_actions()}
        moves = list(whole_moves(ours))
        names = sorted(name for name, _, _ in moves)
        assert names == sorted(actions), f"{where}: legal moves {set(names) ^ set(actions)}"
        if ours.to_move in idle and any(kind not in ("bid", "pass") for _, kind in made):
            moves = [move for move in moves if move[1] == "pass"] or moves
        name, kind, steps = policy(chooser, moves)
        made.append((ours.to_move, kind))
        for step in steps:
            ours.apply(step)
        theirs.apply_action(actions[name])
    returns = theirs.returns()
    assert list(ours.outcome.scores) == returns, f"{where}: result"
    winners = [seat for seat in range(SEATS) if returns[seat] > 0]
    assert list(ours.outcome.winners) == winners, f"{where}: winners"
    if reached is not None:
        reached.update(highlights(made))
    return len(made)


def highlights(made):
    """What happened in a game, given the seat and the kind of each move."""
    bidders = [seat for seat, kind in made if kind == "bid"]
    if not bidders:
        yield "everyone passes"
        return
    plays = [(seat, kind) for seat, kind in made if kind not in ("bid", "pass")]
    yield from (kind for _, kind in plays)
    landlords = sum(seat == bidders[-1] for seat, _ in plays)
    if landlords == len(plays):
        yield "landlord's spring"
    elif landlords == 1:
        yield "peasants' spring"


if __name__ == "__main__":
    games, loaded, counts = int(sys.argv[1]), nightdsl.load("dou_dizhu"), Counter()
    total = sum(play_in_step(loaded, seed, counts) for seed in range(games))
    print(f"dou_dizhu: {games:,} games and {total:,} decisions agree")
    for what, times in sorted(counts.items()):
        print(f"{times:>7,} {what}")
