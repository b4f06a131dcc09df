"""`simulate --records`."""

import json

import pytest
from attrs import evolve
from nightdsl.interpreter.bots import make_bots
from nightdsl.interpreter.playtest.lineups import Lineup
from nightdsl.interpreter.playtest.people import count_games, read_folder
from nightdsl.interpreter.playtest.sampling import Sample, Session
from nightdsl.interpreter.playtest.workers import Threads
from nightdsl.interpreter.records.feedback import Feedback, Remark, feedback_in, table_lines
from nightdsl.interpreter.records.reader import parse_record
from nightdsl.interpreter.records.writer import record_of, record_text, write_record
from support import game


def played(loaded, seed, bots="random", most=10**6):
    state, seated = loaded.start(seed), make_bots(bots, loaded, seed)
    while not state.is_over and (most := most - 1) >= 0:
        state.apply(seated[state.to_move].choose(state))
    return record_of(state, table={"seats": ",".join(["person"] * loaded.players)})


@pytest.mark.parametrize("name", ["midsummer", "dice", "draft", "4am"])
def test_records_count_exactly_as_the_same_games_by_bots_do(name, tmp_path):
    loaded = game(name)
    for seed in range(4):  # Chance must come from the record, so each is given another seed.
        write_record(tmp_path / f"{seed}.record", evolve(played(loaded, seed), seed=99 + seed))
    bots = Sample(loaded, Lineup.parse("random", loaded), 0, 4)
    with Threads(1) as workers:
        Session(workers).play([bots])
    assert count_games(loaded, read_folder(tmp_path)).sample.counts == bots.counts


def test_feedback_survives_a_record():
    remarks = [
        Remark("note", 2, 'A: "n", n', " two\nlines\u2028# end of record"),
        Remark("refusal", 0, "Bob", "No.", "place a1", "beside"),
    ]
    feedback = Feedback(["person", "random"], {0: 'A: "n", n'}, [1.5, None], remarks)
    record = evolve(played(game("pig"), 1), table=table_lines(feedback))
    assert feedback_in(parse_record(record_text(record)).table) == feedback


def test_the_report_sets_people_beside_bots_and_says_what_it_left_out(
    cli, tmp_path, golden, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "friday").mkdir()
    loaded = game("connect_four")
    for seed in range(24):
        write_record(folder / f"{seed:02}.record", played(loaded, seed, "random,search:50"))
    remarks = [
        Remark("refusal", 1, "Ann", "That column is full.", "drop 4", "room"),
        Remark("note", 2, "<i>Ann</i>", "=1+1\nis fun"),
        Remark("rating", 7, "Ann", "4"),
        Remark("rating", 7, "Bob", "nonsense"),
    ]
    table = table_lines(Feedback(["person", "random"], {0: "Ann"}, [2.5, None, 4], remarks))
    write_record(
        folder / "hosts.record", evolve(played(loaded, 0, "random,search:50"), table=table)
    )
    write_record(folder / "short.record", played(loaded, 50, most=3))
    write_record(folder / "bots.record", evolve(played(loaded, 51), bots="random"))
    write_record(folder / "other.record", played(game("pig"), 1))
    (folder / "torn.record").write_text(record_text(played(loaded, 52))[:-40])
    words = "simulate", "connect_four", "--records", "friday", "--bots", "random", "--games", 2000
    result = cli(*words, "--report", "report.html")
    assert result.code == 0
    assert result.out.partition("Who wins")[0] == golden
    assert "&lt;i&gt;Ann" in (tmp_path / "report.html").read_text("utf-8")
    people = json.loads(cli(*words, "--json").out)["people"]
    assert (people["games"], people["ratings"], people["seconds"]) == (24, [4], {"drop": [2.5, 4]})


def test_the_bots_play_with_as_many_as_the_people_did(cli, tmp_path):
    write_record(tmp_path / "a.record", played(game("midsummer", 3), 1))
    words = (
        "simulate",
        "midsummer",
        "--records",
        tmp_path,
        "--bots",
        "random",
        "--games",
        9,
        "--json",
    )
    usual, other = (json.loads(cli(*words, *more).out) for more in ((), ("--players", 4)))
    assert (usual["players"], usual["people"]["games"], other["people"]["games"]) == (3, 1, 0)
    assert not any(each["found"] for each in usual["people"]["measures"])
