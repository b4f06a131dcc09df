"""Whatever the first player picks in games/buried.ngl, the second is shown just the same."""

import itertools

import nightdsl
from nightdsl.interpreter.api.state import look
from promises.tables import OWN


def seen_by_second_player(game, seed, picks):
    state = game.start(seed)
    for pick in picks:
        moves = state.legal_moves()
        state.apply(moves[pick % len(moves)])
    told = [event.text for event in state.narration(1) if "Player 2 draws" not in event.text]
    return told, state.view(1)["values"], look(state, 1)


def test_no_pick_shows():
    game = nightdsl.load(OWN["buried"])
    first, *others = (
        seen_by_second_player(game, 1, picks) for picks in itertools.product(range(2), repeat=4)
    )
    assert "Player 1 chooses to bury: something secret." in first[0]
    assert all(other == first for other in others)


def test_the_card_with_the_blot_does_not_show():
    game = nightdsl.load(OWN["buried"])
    first, *others = (seen_by_second_player(game, seed, ())[:2] for seed in range(8))
    assert "A blot: set in secret." in first[0]
    assert all(other == first for other in others)
