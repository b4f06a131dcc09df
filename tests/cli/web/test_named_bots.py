"""Strategies and the expert play on the page as they do on the command line."""

import nightdsl
from nightdsl.cli.web.page import page_text
from nightdsl.interpreter.bots import make_bots
from nightdsl.interpreter.bots.training.duels import Duel
from nightdsl.interpreter.records.reader import read_record
from nightdsl.interpreter.records.replays import restore


def test_they_are_offered_and_choose_alike(tab, monkeypatch):
    monkeypatch.setattr(Duel, "is_lost", False)
    table, expert = nightdsl.load("pig", options={"goal": 30}), "expert@0.004:9"
    (tab.folder / "pig.html").write_text(page_text([table], None, [expert]), encoding="utf-8")
    tab.visit(tab.folder / "pig.html")
    tab.page.get_by_label("Pace").select_option(label="No waiting")
    tab.page.get_by_label("Seed").fill("7")
    tab.page.get_by_label("Player 1", exact=True).select_option(label="Expert bot")
    tab.page.get_by_label("Player 2", exact=True).select_option(label="Strategy: hold at twenty")
    tab.press("Start")
    tab.press("See the table")

    record = read_record(tab.download())
    assert record.table["seats"] == f"{expert},hold_at_twenty"
    state, bots = table.start(7), make_bots(record.table["seats"], table, 7)
    while not state.is_over:
        state.apply(bots[state.to_move].choose(state))
    assert restore(record, table).history == state.history
