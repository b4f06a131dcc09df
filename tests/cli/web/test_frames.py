"""The table is drawn from frames alone, and a viewer's frames hold none of another's secrets."""

import re

import pytest
from nightdsl.interpreter.records.writer import record_of, record_text
from support import ROOT, game

FRAMES = """(async () => {
  const { readRecord } = await import("#local/record.js");
  const { Frames } = await import("#local/frames.js");
  const { match } = await readRecord(it.text);
  return new Frames(match, it.viewer).all().map(({ frame }) => frame);
})()"""


@pytest.mark.parametrize("name", ["goofspiel", "draft"])
def test_a_sealed_choice_changes_only_its_own_seat_s_frames(tab, name):
    loaded, texts = game(name), []
    for pick in (0, -1):
        state = loaded.start(1)
        state.apply(state.legal_moves()[pick])
        texts.append(record_text(record_of(state)))
    tab.open(loaded)
    for viewer in range(loaded.players + 1):
        one, other = (tab.inside(FRAMES, {"text": text, "viewer": viewer}) for text in texts)
        assert (one == other) == (viewer != 0)


def test_nothing_that_draws_or_asks_can_reach_the_running_game():
    scripts = ROOT / "cli" / "web" / "scripts"
    paths = [*scripts.glob("[cft]*/*.js"), scripts / "screens" / "session.js"]
    assert len(paths) > 20
    assert [x.name for x in paths if re.search("#local/", x.read_text(encoding="utf-8"))] == []
