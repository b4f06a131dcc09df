"""A move that picks several things, as a program sees it."""

import nightdsl
import pytest
from nightdsl.interpreter.records.reader import parse_record
from nightdsl.interpreter.records.replays import replay
from nightdsl.interpreter.records.writer import record_of, record_text
from support import ROOT


@pytest.fixture(scope="module")
def picks():
    return nightdsl.load(ROOT / "tests" / "language" / "picks.ngl")


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("shed 1", "You hold no 1."),
        ("gather gems red red blue", "They must all be different."),
        ("gather gems red", "You must pick 3, all different, but have picked 1."),
        ("add 5 5", "You can pick 5 only once."),
        ("capture 5 2 4", "They make 6, and not 5."),
    ],
)
def test_a_whole_move_is_refused_with_its_reason(picks, text, sentence):
    state = picks.start(1)
    before = state.block[:]
    assert state.why_not(text).sentence == sentence
    assert state.block == before


def test_only_the_mover_knows_of_the_steps(picks):
    state = picks.start(1)
    seen, world = state.view(1), state.resample(1, 5)
    state.apply("build")
    state.apply("a1")
    assert state.question == "Build where? Pick 2."
    assert state.view(0)["picking"] == {"action": "build", "args": [], "picked": ["a1"]}
    assert [move.text for move in state.legal_moves()] == ["pick b1", "pick a2", "pick b2"]
    assert state.view(1) == seen and state.resample(1, 5).block == world.block
    assert state.resample(0, 5).legal_moves() == state.legal_moves()
    state.apply("b2")
    assert (state.to_move, state.question) == (1, "What do you do?")


def test_a_whole_move_is_its_steps_in_any_order(picks):
    whole, stepwise = picks.start(1), picks.start(1)
    whole.apply(whole.parse_move("shed 5, 2"))
    for step in ("shed", "5", "2", "done"):
        stepwise.apply(step)
    assert whole.block == stepwise.block
    assert whole.narration(1)[-1].text == "Player 1 sheds 2 and 5."


def test_a_save_carries_on_in_the_middle_of_a_pick(picks):
    state = picks.start(1)
    state.apply("shed")
    state.apply("pick 3")
    *_, again = replay(parse_record(record_text(record_of(state, save=True))), picks)
    assert again.view(0) == state.view(0) and again.view(0)["picking"]["picked"] == ["3"]
