"""The public Python names, used as the manual shows them."""

import copy
import json
import pickle
import re
import threading

import nightdsl
import pytest
from support import ROOT, game


def play_out(state):
    while not state.is_over:
        state.apply(state.legal_moves()[-1])
    return state


def test_a_whole_game():
    state = nightdsl.load("midsummer", players=3, options={"starting_points": 5}).start(seed=7)
    assert (state.to_move, state.outcome) == (0, None)
    play_out(state)
    best = max(state.outcome.scores)
    assert state.outcome.ending == "out_of_points"
    assert state.outcome.winners == tuple(
        i for i, s in enumerate(state.outcome.scores) if s == best
    )
    assert (state.legal_moves(), state.to_move) == ([], -1)
    assert state.why_not("pass").sentence == "The game is over."


def test_every_public_name_exists_and_every_error_is_ours():
    found = [getattr(nightdsl, name) for name in nightdsl.__all__]
    errors = [item for item in found if isinstance(item, type) and issubclass(item, Exception)]
    assert len(errors) >= 7
    assert all(issubclass(error, nightdsl.Error) for error in errors)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"game": "midsumer"}, "midsummer"),
        ({"game": "midsummer", "players": 9}, "2 to 5 players"),
        ({"game": "midsummer", "players": "4"}, "2 to 5 players"),
        ({"game": "4mation", "options": {"gaol": 3}}, "Did you mean `goal`?"),
        ({"game": "4mation", "options": {"goal": "many"}}, "whole number"),
        ({"game": "jailbreak", "options": {"shoot_ahead": 7}}, "true or false"),
        ({"game": "4mation", "variants": "4mation-five"}, "is a list"),
        ({"game": "4mation", "options": [1]}, "maps each option"),
    ],
)
def test_wrong_arguments_list_the_right_ones(arguments, words):
    with pytest.raises(nightdsl.UsageError) as error:
        nightdsl.load(**arguments)
    assert words in str(error.value)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda state: state.game.start(-1),
        lambda state: state.game.start("7"),
        lambda state: state.view(2),
        lambda state: state.narration(-1),
        lambda state: state.resample(5),
        lambda state: state.apply(3),
    ],
)
def test_misuse_is_a_usage_error(misuse):
    with pytest.raises(nightdsl.UsageError):
        misuse(game("4mation").start(1))


def holding(tmp_path, cards):
    from nightdsl.grammar.loading.loader import load_rulebook
    from nightdsl.interpreter.verify.examples import example_state

    path = tmp_path / "mine.ngl"
    path.write_text(f'variant "Mine" of "midsummer"\nexample "It":\n    given hand holds {cards}\n')
    return example_state(load_rulebook(path), "It")


@pytest.mark.parametrize(
    ("text", "rule", "sentence"),
    [
        ("decline", "", "You cannot do that now. You can lay or pass."),
        ("lay Puck Puck", "", "You hold only one Puck."),
        ("lay Titania Love Love", "", "You hold no Titania."),
        ("lay Puck Bottom", "", "Those cards make no set. The kinds are: pair, straight 3,"),
        ("lay Love Love", "one_love", "A set may hold only one Love card."),
        ("puck, bottom, helena", "open_with_pair", "A round opens with a pair."),
        ("lay Pcuk Love", "", "`lay Pcuk Love` is not a move here."),
        ("", "", "`` is not a move here."),
    ],
)
def test_a_refusal_gives_the_first_reason_and_changes_nothing(tmp_path, text, rule, sentence):
    state = holding(tmp_path, "Puck, Bottom, Helena, Love, Love")
    before = state.block[:], state.history.copy()
    with pytest.raises(nightdsl.IllegalMove) as refusal:
        state.apply(text)
    assert refusal.value.rule == rule
    assert refusal.value.sentence.startswith(sentence)
    assert (state.block, state.history) == before


def test_text_is_read_as_people_type_it(tmp_path):
    state = holding(tmp_path, "Puck, Helena, Love")
    assert state.parse_move(" LOVE puck ").text == "lay Puck Love as pair of 0"
    assert state.parse_move("helena love as 5").text == "lay Helena Love as pair of 5"
    with pytest.raises(nightdsl.AmbiguousMove) as error:
        state.parse_move("Helena Love")
    assert [move.text[-1] for move in error.value.candidates] == ["2", "5"]


def test_a_move_from_another_position_is_refused_by_its_rule():
    state = game("4mation").start(1)
    far = state.parse_move("g7")
    state.apply("a1")
    assert state.why_not(far).rule == "follow"
    assert state.why_not(game("hearts").start(1).legal_moves()[0]).sentence.endswith("this game.")


def test_a_failure_names_the_rule_and_the_seed():
    with pytest.raises(nightdsl.RuleFailure) as failure:
        nightdsl.load("midsummer", 5, {"five_player_hand": 14}).start(3)
    assert "In `deal_round`" in str(failure.value)
    assert "70 cards are needed, and 50 exist" in str(failure.value)
    assert failure.value.seed == 3
    with pytest.raises(nightdsl.RuleFailure):
        failure.value.state.legal_moves()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))]
)
def test_states_can_be_copied_and_pickled(clone):
    state = game("jailbreak").start(4)
    before = json.dumps(state.view(None))
    twin = play_out(clone(state))
    assert json.dumps(state.view(None)) == before
    assert play_out(state).outcome == twin.outcome


def test_threads_can_share_a_game():
    shared, outcomes = game("hearts"), {}

    def work(seed):
        outcomes[seed] = play_out(shared.start(seed)).outcome

    threads = [threading.Thread(target=work, args=(seed,)) for seed in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert outcomes == {seed: play_out(shared.start(seed)).outcome for seed in range(4)}


def test_an_announced_card_stays_put_while_another_seat_decides(tmp_path):
    path = tmp_path / "game.ngl"
    path.write_text(
        "players 2\ncards c:\n    | n |\n    | each 1 to 9 |\n"
        "zone hand per player, seen by owner\nzone rest, face down\nzone table, face up\n"
        "action wait\naction attack(card in hand):\n"
        "    as opponent: choose wait\n    move card to table\n"
        "play:\n    move c to rest\n    deal 2 from rest to each hand\n    choose attack\n"
        "ending done: nobody wins when any table\n"
    )
    state = nightdsl.load(path).start(1)
    attack = state.legal_moves()[0]
    state.apply(attack)
    for seed in range(10):
        world = play_out(state.resample(1, seed))
        assert world.view(1)["zones"][-1]["cards"] == list(attack.args)


def test_the_manuals_samples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # One of them writes a record.
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    samples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(samples) == 5
    for sample in samples:
        exec(sample, {})


def test_an_events_line_does_not_show_which_secret_branch_ran():
    told = []
    for move in ("offer 0", "offer 1"):
        state = nightdsl.load(ROOT / "tests/promises/games/tiny/secret_branch.ngl").start(1)
        state.apply(move)
        told.append([(event.text, event.rule, event.span) for event in state.narration(1)])
    assert told[0] == told[1]
