"""Playing Hanabi in step with OpenSpiel, which is fed our deal.

Run this file to play many games, here of 3 players: python tests/openspiel/hanabi.py 1000 3
"""

import random
import re
import sys
from collections import Counter

import nightdsl
import pyspiel

COLOURS = ["red", "yellow", "green", "white", "blue"]
LETTERS = "RYGWB"


def card_number(name):
    colour, number = name.split()
    return 5 * COLOURS.index(colour) + int(number) - 1


def their_action(move, seat, slots):
    """`slots` lists each seat's slots from the oldest card, which is how OpenSpiel counts them."""
    seats, size = len(slots), 5 if len(slots) <= 3 else 4
    if move.action in ("discard", "play"):
        return size * (move.action == "play") + slots[seat].index(move.args[0])
    who, clue = move.args
    first = 2 * size + 5 * ((int(who.split()[1]) - 1 - seat) % seats - 1)
    if move.action == "tell_colour":
        return first + COLOURS.index(clue)
    return first + 5 * (seats - 1) + int(clue) - 1


def hands(view):
    return {(z["owner"], z["second_owner"]): z for z in view["zones"] if z["name"] == "hand"}


def check_knowledge(ours, theirs, slots, where):
    # Each card is a line such as `B4 || X4|RYG4`, ending in the colours and numbers that it may be.
    knowledge = re.findall(r"^(\w\d) \|\| ..\|([A-Z]+)(\d+)$", str(theirs), re.MULTILINE)
    places = [(seat, slot) for seat, held in enumerate(slots) for slot in held]
    views = [hands(ours.view(seat)) for seat in range(len(slots))]
    for (seat, slot), (card, letters, numbers) in zip(places, knowledge, strict=True):
        allowed = {f"{COLOURS[LETTERS.index(x)]} {number}" for x in letters for number in numbers}
        possible = set(views[seat][seat, slot]["possible"])
        assert possible <= allowed, f"{where}: seat {seat} has forgotten a clue about card {slot}"
        truth = f"{COLOURS[LETTERS.index(card[0])]} {card[1]}"
        assert truth in possible, f"{where}: seat {seat} has ruled out the truth about card {slot}"


def preference(move, seat, view, thrifty):
    """Looks at its own cards, so as never to burn a fuse. If thrifty, it keeps what is needed."""
    if move.action not in ("play", "discard"):
        return 1
    card = hands(view)[seat, move.args[0]]["cards"][0]
    colour, number = card.split()
    height = next(z["size"] for z in view["zones"] if (z["name"], z["owner"]) == ("sky", colour))
    if move.action == "play":
        return 3 if int(number) == height + 1 else -9
    if not thrifty:
        return 1
    return 2 if int(number) <= height else int(number) - 6 if number != "5" else -8


def play_in_step(game, seed, reached=None):
    """Asserts that the two agree throughout one game. Returns its number of decisions.

    One seed in three is played at random. The others are steered towards the end of the deck.
    """
    reached = Counter() if reached is None else reached
    ours, chooser = game.start(seed), random.Random(seed)
    theirs = pyspiel.load_game("hanabi", {"players": game.players}).new_initial_state()
    deck = list(next(e.values for e in ours.history if isinstance(e, nightdsl.Chance)))
    dealt = hands(ours.view(None))
    slots = [[slot for owner, slot in dealt if owner == seat] for seat in range(game.players)]
    decisions = 0
    while True:
        while theirs.is_chance_node():
            theirs.apply_action(card_number(deck.pop(0)))
        where = f"seed {seed}, decision {decisions}"
        assert ours.is_over == theirs.is_terminal(), f"{where}: only one game is over"
        if ours.is_over:
            break
        seat, moves, view = ours.to_move, ours.legal_moves(), ours.view(None)
        assert seat == theirs.current_player(), f"{where}: seat to move"
        actions = {move.text: their_action(move, seat, slots) for move in moves}
        assert sorted(actions.values()) == sorted(theirs.legal_actions()), (
            f"{where}: legal moves {list(actions)}"
        )
        check_knowledge(ours, theirs, slots, where)
        chooser.shuffle(moves := list(moves))
        move = moves[0]
        if seed % 3:
            move = max(moves, key=lambda move: preference(move, seat, view, seed % 3 == 2))
        ours.apply(move)
        theirs.apply_action(actions[move.text])
        decisions += 1
        if move.action in ("play", "discard"):
            slots[seat].remove(move.args[0])
            slots[seat] += move.args[:1] if deck else ()
    assert list(ours.outcome.scores) == theirs.returns(), f"{where}: result"
    skies = [zone["size"] for zone in ours.view(None)["zones"] if zone["name"] == "sky"]
    reached.update({ours.outcome.ending: 1, "empty deck": not deck, "finished suit": 5 in skies})
    return decisions


if __name__ == "__main__":
    games, players = int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 2
    loaded, tally = nightdsl.load("hanabi", players=players), Counter()
    total = sum(play_in_step(loaded, seed, tally) for seed in range(games))
    print(f"hanabi: {games:,} games and {total:,} decisions agree", dict(tally))
