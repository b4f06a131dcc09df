"""The deck-builder beside pyminion: python tests/pyminion_pairing/lockstep.py GAMES

We play a game, and pyminion is then given our shuffles and choices. What each choice is among must
agree, and so must every zone at the start of each turn, the scores and the winners.

pyminion leaves the published rules in a few places, which the choices here keep away from:

- a thief always takes the cheaper money, and a card that could be played twice always is;
- a Pedlar that is played twice counts once;
- a Chart Room that runs out of cards loses those that it passed over;
- the last Leaks go to the lowest seats, and not clockwise from the Wrecker;
- it cannot go on when a choice that must be made has nothing to choose among.

It also has ten of the land that is a trade, so it is given our supply.
"""

import random
import sys
from collections import Counter, deque

import nightdsl
from pyminion.core import Deck, Pile, Supply
from pyminion.expansions import base
from pyminion.game import Game
from pyminion.player import Player

_NAMES = """
    Penny copper  Shilling silver  Sovereign gold  Mooring estate  Wharf duchy  Harbour province
    Leak curse  Sluice cellar  Dredger chapel  Watchman moat  Salvager harbinger  Pedlar merchant
    Errand vassal  Inn village  Boatyard workshop  Toll_Clerk bureaucrat  Towpath gardens
    Press_Gang militia  Pawnbroker moneylender  Scavenger poacher  Refit remodel  Barge smithy
    Double_Shift throne_room  River_Thief bandit  Guildhall council_room  Regatta festival
    Surveyor laboratory  Chart_Room library  Chandlery market  Assayer mine  Lookout sentry
    Wrecker witch  Shipwright artisan
""".split()  # noqa: SIM905
THEIRS = {ours: getattr(base, name) for ours, name in zip(_NAMES[::2], _NAMES[1::2], strict=True)}
OURS = {card: name for name, card in THEIRS.items()}
MOST_TURNS = 150


class CannotFollow(Exception):
    """The game has come to one of the places where pyminion leaves the rules."""


def _key(name):
    return name.replace(" ", "_")


def _zones(state):
    view = state.view(None)
    return {(x["name"], x["owner"]): list(map(_key, x["cards"])) for x in view["zones"]}, view


def _turns_taken(view):
    return sum(x["value"] for x in view["values"] if x["name"] == "turns")


def _steer(state, zones, moves, dice):
    """Mostly play and buy, and prefer trades, so that every card's text is reached."""
    question, seat = state.question, state.to_move
    cards = {_key(move.args[0]): move for move in moves if move.args}
    if question.startswith("Lose which"):
        return cards.get("Shilling") or cards["Sovereign"]
    if question.startswith("Play which card twice"):
        return dice.choice([move for name, move in cards.items() if name != "Pedlar"] or [None])
    if question.startswith("Pass it over"):
        if sum(len(zones[name, seat]) for name in ("deck", "discards", "hand")) < 7:
            return moves[-1]
    elif cards and moves[0].action == "buy" and dice.random() < 0.9:
        weights = [3 ** THEIRS[name]._cost for name in cards]
        return dice.choices(list(cards.values()), weights)[0]
    elif cards and moves[0].action == "play" and dice.random() < 0.9:
        return dice.choice(list(cards.values()))
    return dice.choice(moves)


def _our_game(game, seed):
    """The state, the zones as each turn begins, and each seat's choices: (among, chosen)."""
    state, dice = game.start(seed), random.Random(seed)
    turns, choices = [], [deque() for _ in range(game.players)]
    while not state.is_over:
        (zones, view), moves, seat = _zones(state), state.legal_moves(), state.to_move
        if _turns_taken(view) > len(turns):
            turns.append(zones)
        among = {_key(move.args[0]) for move in moves if move.args}
        if len(turns) > MOST_TURNS or (move := _steer(state, zones, moves, dice)) is None:
            break
        chosen, question = [_key(name) for name in move.args], state.question
        state.apply(move)
        while "picking" in view and (picking := state.view(None).get("picking")):
            if not picking["picked"]:  # This is the next pick.
                break
            state.apply(step := dice.choice(state.legal_moves()))
            chosen += map(_key, step.args)
        if moves[-1].action == "submit":  # It asks once for each Watchman.
            choices[seat] += [(None, move.action == "guard")] * zones["hand", seat].count(
                "Watchman"
            )
        elif among and not question.startswith("Lose which"):
            choices[seat].append((among, chosen))
    return state, turns, choices


class _StackedDeck(Deck):
    def __init__(self, orders):
        super().__init__()
        self.orders, self.drawn = orders, []

    def __bool__(self):  # pyminion replaces an empty deck that it is given.
        return True

    def shuffle(self):
        order = [THEIRS[_key(name)] for name in reversed(self.orders.popleft())]
        assert Counter(order) == Counter(self.cards), "Different cards are shuffled."
        self.cards = order

    def draw(self):
        self.drawn.append(super().draw())
        return self.drawn[-1]


class _Script:
    """Answers pyminion's questions as we did."""

    def __init__(self, choices):
        self.choices = choices

    def _cards(self, valid_cards, **limits):
        if not valid_cards and any(n for key, n in limits.items() if key.startswith("min_")):
            raise CannotFollow
        if not valid_cards:
            return []
        among, chosen = self.choices.popleft()
        assert among == {OURS[card] for card in valid_cards}, "The choices differ."
        return [THEIRS[name] for name in chosen]

    discard_decision = trash_decision = gain_decision = topdeck_decision = _cards

    def action_phase_decision(self, valid_cards, *_):
        return next(iter(self._cards(valid_cards)), None)

    def multi_play_decision(self, valid_cards, **_):
        return self.action_phase_decision(valid_cards)

    def buy_phase_decision(self, valid_cards, **_):
        return self.action_phase_decision(valid_cards)

    def treasure_phase_decision(self, valid_cards, *_):
        return valid_cards

    def binary_decision(self, card, player, **_):
        _, chosen = self.choices.popleft()
        if card is base.sentry:  # Whether the card that was on top goes under the other.
            return chosen == [OURS[player.deck.drawn[-2]]]
        return bool(chosen)


def _assert_same(zones, theirs):
    def names(cards):
        return [OURS[card] for card in cards]

    supply = [card for pile in theirs.supply.piles for card in pile.cards]
    assert sorted(zones["supply", None]) == sorted(names(supply)), "The supplies differ."
    assert sorted(zones["scrap", None]) == sorted(names(theirs.trash.cards)), "The scrap differs."
    for seat, player in enumerate(theirs.players):
        assert zones["deck", seat] == names(reversed(player.deck.cards)), "The decks differ."
        for name, pile in (("hand", player.hand), ("discards", player.discard_pile)):
            assert sorted(zones[name, seat]) == sorted(names(pile.cards)), f"`{name}` differs."


def play_in_step(game, seed):
    """Counts the turns that were compared, the cards that were played in them, and the ending."""
    state, turns, choices = _our_game(game, seed)
    shuffles = [step for step in state.history if getattr(step, "kind", "") == "shuffle"]
    players = []
    for seat in range(game.players):
        orders = deque(x.values for x in shuffles if x.subject.endswith(str(seat + 1)))
        players.append(Player(_Script(choices[seat]), _StackedDeck(orders)))
    theirs = Game(players, [base.base_set], random_order=False, log_stdout=False)
    theirs.start()
    piles = Counter(turns[0]["supply", None])
    theirs.supply = Supply([Pile([THEIRS[name]] * count) for name, count in piles.items()])

    counts = Counter()
    for turn, zones in enumerate(turns if state.is_over else turns[:-1]):
        assert not theirs.is_over(), "Only one game is over."
        _assert_same(zones, theirs)
        player = players[turn % game.players]
        try:
            player.start_turn()
            player.start_action_phase(theirs)
        except CannotFollow:
            return counts
        has_run_out = "Leak" in zones["supply", None] and not theirs.supply.pile_length("Curse")
        if has_run_out and 0 < turn % game.players < game.players - 1:
            return counts
        counts.update(["turns", *(OURS[card] for card in player.playmat.cards)])
        player.start_treasure_phase(theirs)
        player.start_buy_phase(theirs)
        player.start_cleanup_phase()
    if state.is_over:
        assert theirs.is_over(), "Only one game is over."
        _assert_same(_zones(state)[0], theirs)
        assert list(state.outcome.scores) == [each.get_victory_points() for each in players]
        assert list(state.outcome.winners) == sorted(map(players.index, theirs.get_winners()))
        counts["games to the end"] += 1
    return counts


if __name__ == "__main__":
    games = [nightdsl.load("deck_builder", players=players) for players in (2, 3, 4)]
    each = (play_in_step(games[seed % 3], seed) for seed in range(int(sys.argv[1])))
    for name, count in sum(each, Counter()).most_common():
        print(f"{count:8,} {name}")
