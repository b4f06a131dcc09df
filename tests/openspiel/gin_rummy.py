"""Playing Gin Rummy in step with OpenSpiel, which is fed our deal.

They differ in one way, which `is_tied_knock` describes.

Run this file to play many games: python tests/openspiel/gin_rummy.py 1000
"""

import random
import sys
from collections import Counter

import nightdsl
import pyspiel

RANKS = ["ace", *map(str, range(2, 11)), "jack", "queen", "king"]
SUITS = ["spades", "clubs", "diamonds", "hearts"]
TAKE, DRAW, PASS, KNOCK, FIRST_MELD = range(52, 57)
PLAIN = {"take": TAKE, "draw": DRAW, "pass": PASS, "knock": KNOCK, "take_and_knock": KNOCK}
STYLES = ["random", "eager", "eager", "gin", "wall", "hoard"]
UTILS = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)


def card_number(name):
    rank, suit = name.split(" of ")
    return 13 * SUITS.index(suit) + RANKS.index(rank)


def their_action(move):
    if move.action in PLAIN:
        return PLAIN[move.action]
    if move.action == "lay":
        cards = move.args[0].split(" as ")[0].split(", ")
        return FIRST_MELD + UTILS.meld_to_int(sorted(map(card_number, cards)))
    return card_number(move.args[0])


def eleven_cards(theirs):
    hand = theirs.hands()[theirs.current_player()]
    return hand if len(hand) == 11 else [*hand, theirs.upcard()]


def is_tied_knock(cards):
    """Whether the best ways to meld eleven cards tie, and only some of them allow a knock.

    OpenSpiel goes by whichever its search meets first. We allow the knock.
    """
    rests = [set(cards).difference(*melds) for melds in UTILS.all_meld_groups(cards)]
    pips = [[UTILS.card_value(card) for card in rest] for rest in rests]
    least = min(map(sum, pips))
    return len({least - max(rest, default=0) <= 10 for rest in pips if sum(rest) == least}) == 2


def preference(action, theirs, style):
    """Builds melds, and knocks at once, or only with gin, or only at the wall, or never draws."""
    hand = theirs.hands()[theirs.current_player()]
    if any(theirs.knocked()) and len(hand) < 11:
        return action != PASS
    if action == KNOCK:
        gin = style == "gin" and UTILS.min_deadwood(eleven_cards(theirs)) == 0
        return 99 if gin or style == "eager" or theirs.stock_size() == 2 else -999
    if action == TAKE:
        melds = UTILS.best_meld_group(eleven_cards(theirs))
        return 1 if style == "hoard" or any(theirs.upcard() in meld for meld in melds) else -1
    if action in (DRAW, PASS) or style == "hoard":
        return 0
    return -UTILS.min_deadwood([card for card in hand if card != action])


def late_rules(ours, theirs, played):
    """The names of the late rules that a finished game came to."""
    found = {ours.outcome.ending, *played & {"lay_off", "take_and_knock"}}
    if any(theirs.knocked()):
        knocker = theirs.knocked().index(True)
        if not theirs.hands()[knocker]:
            found.add("gin")
        elif theirs.returns()[knocker] <= 0:
            found.add("undercut" if theirs.returns()[knocker] else "level")
    elif ours.outcome.ending == "stalled":
        found.add("fifty takes" if theirs.history()[-1] == TAKE else "put back twice")
    return found


def play_in_step(game, seed, reached=None):
    """Asserts that the two agree throughout one game. Returns its number of decisions.

    One seed in six is played at random. In the others, nine moves in ten follow a style.
    """
    reached = Counter() if reached is None else reached
    ours, theirs = game.start(seed), pyspiel.load_game("gin_rummy").new_initial_state()
    stock = iter(next(e.values for e in ours.history if isinstance(e, nightdsl.Chance)))
    chooser, style = random.Random(seed), STYLES[seed % len(STYLES)]
    played, decisions = set(), 0
    while True:
        while theirs.is_chance_node():
            theirs.apply_action(card_number(next(stock)))
        where = f"seed {seed}, decision {decisions}"
        assert ours.is_over == theirs.is_terminal(), f"{where}: only one game is over"
        if ours.is_over:
            break
        assert ours.to_move == theirs.current_player(), f"{where}: seat to move"
        moves, legal = ours.legal_moves(), theirs.legal_actions()
        actions = [their_action(move) for move in moves]
        excused = []
        if KNOCK in actions and KNOCK not in legal and is_tied_knock(eleven_cards(theirs)):
            excused = [KNOCK]
            reached["tied knock that only we allow"] += 1
        assert sorted(actions) == sorted(legal + excused), (
            f"{where}: legal moves {[str(move) for move in moves]}"
        )
        chooser.shuffle(legal)
        action = legal[0]
        if style != "random" and chooser.random() < 0.9:
            action = max(legal, key=lambda action: preference(action, theirs, style))
        move = moves[actions.index(action)]
        ours.apply(move)
        theirs.apply_action(action)
        played.add(move.action)
        decisions += 1
    assert list(ours.outcome.scores) == theirs.returns(), f"{where}: result"
    reached.update(late_rules(ours, theirs, played))
    return decisions


if __name__ == "__main__":
    games, loaded, tally = int(sys.argv[1]), nightdsl.load("gin_rummy"), Counter()
    total = sum(play_in_step(loaded, seed, tally) for seed in range(games))
    print(f"gin_rummy: {games:,} games and {total:,} decisions agree", dict(tally))
