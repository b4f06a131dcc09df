"""Decisions that are private, that a bot makes, and that cannot be made."""

import random

import nightdsl
import pytest
from attrs import evolve
from nightdsl.interpreter.bots import make_bots
from promises.checks import lookalikes, same_to
from promises.tables import DEEP, OWN, random_run, some, watched
from promises.twins import twin_of
from support import game, game_names


def after_an_eight(second_hand):
    """Three players of Jailbreak. The first has played an 8, and the second holds these cards."""
    top = [*"888811112222", *second_hand, *"111222333444", *"55555"]

    def stack(natural):
        rest = list(natural.values)
        for card in top:
            rest.remove(card)
        return evolve(natural, values=(*top, *sorted(rest)))

    state = game("jailbreak", 3).start(len(set(second_hand)), chance=stack)
    for move in ("play 8", "take 5", "decline"):
        state.apply(move)
    return state


def test_nobody_can_tell_that_a_player_could_have_shot_ahead():
    able, unable = after_an_eight("333444556667"), after_an_eight("333444556666")
    assert list(map(str, able.legal_moves())) == ["shoot 7, 7", "decline"]
    assert unable.why_not("decline")
    asked = {"decline" in map(str, unable.resample(0, seed).legal_moves()) for seed in range(400)}
    assert asked == {True, False}
    for seat in (0, 2):
        same_to(seat, able, unable)
    able.apply("decline")
    assert "declines" in able.narration(1)[-1].text
    for move in ("play 3 3", "take 5", "decline"):
        for seat in (0, 2):
            same_to(seat, able, unable)
        able.apply(move)
        unable.apply(move)


@pytest.mark.parametrize("name", [*game_names(), *OWN] if DEEP else ["jailbreak", "whispers"])
def test_the_search_bot_plays_alike_whatever_it_has_not_seen(name):
    played, dice, compared = watched(name), random.Random(1), 0
    bot = make_bots("search:40", played, 1)[0]
    for attempt in range(40 if played.has_secrets else 0):
        if attempt % 8 == 0:
            run = random_run(played, attempt)
        twin = twin_of(run, attempt, dice)
        pairs = [
            (a[0], b[0]) for seat, a, b in lookalikes(run, twin or run) if seat == a[0].to_move
        ]
        for ours, theirs in some(pairs, dice, 15):
            assert bot.choose(ours) == bot.choose(theirs)
            compared += 1
        if compared >= 20:
            break
    assert compared or not played.has_secrets or name in OWN


@pytest.mark.parametrize(
    ("play", "error", "words"),
    [
        ("take turns: choose lay", "no-move", "must choose `lay`"),
        ("take turns: choose lay if able", "endless-loop", ""),
        ("take turns: choose leave", "no-ending", "no ending applies"),
        ("deal 2 from box to hand", "too-few", "too few cards"),
    ],
)
def test_a_game_that_cannot_go_on_says_why(tmp_path, play, error, words):
    path = tmp_path / "stuck.ngl"
    path.write_text(
        "players 2\ncards token:\n    | name |\n    | Only |\nzone hand per player, seen by owner\n"
        "action lay(card in hand): move card to box\naction leave: drop_out(player)\n"
        f"play:\n    {play}\nending full: player wins when count(hand) > 1\n",
        encoding="utf-8",
    )
    with pytest.raises(nightdsl.RuleFailure) as raised:
        state = nightdsl.load(path).start(7)
        for _ in range(3):
            state.apply(state.legal_moves()[0])
    (diagnostic,) = raised.value.diagnostics
    assert (diagnostic.name, raised.value.seed) == (error, 7)
    assert words in diagnostic.message and diagnostic.span
