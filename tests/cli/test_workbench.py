"""The workbench, through its socket. tests/cli/web/test_workbench.py has its page."""

import multiprocessing
from contextlib import ExitStack

import openpyxl
import pytest
from nightdsl.cli.server import limits
from nightdsl.cli.workbench.bench import Bench
from nightdsl.interpreter.records.reader import parse_record
from support import ROOT
from support.servers import Refused, play_out, workbench

RULES = """game "Ferry"
players 2 to 3, 2 by default
option limit = 60 "The most that the ferry can carry."
cards crate from "crates.csv"
pile ferry, face up
pile dock, face down
zone hand per player, seen by owner
action load(card in hand):
    rule light "That is too heavy.": weight of card < 100
    move card to ferry
    deal 1 from dock to hand if able
play:
    move crate to dock
    shuffle dock
    deal 2 from dock to each hand
    take turns: choose load
ending sunk: player loses when total(weight of c for c in ferry) > limit
"""
CRATES = "name,weight,copies\nSack,3,10\nBarrel,5,10\nAnvil,9,10\n"


@pytest.fixture
def bench(tmp_path, monkeypatch):
    """Gives a designer who has both seats. Nothing starts by itself unless `trials` says."""
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 10**6)
    (tmp_path / "ferry.ngl").write_text(RULES)
    (tmp_path / "crates.csv").write_text(CRATES)
    begin = Bench._begin
    with ExitStack() as stack:

        def start(game=tmp_path / "ferry.ngl", trials=()):
            monkeypatch.setattr(
                Bench, "_begin", lambda *a, **k: begin(*a, **k) if a[1] in trials else None
            )
            start.server = stack.enter_context(workbench(tmp_path, game))
            designer = start.server.client()
            if designer["desk"]:
                designer.ask("arrange", bots=[""] * len(designer["desk"]["bots"]), sees_all=False)
            return designer

        yield start


def save(designer, path, old, new):
    """As an editor does, by renaming. It waits for new rules, or for other mistakes."""
    before = designer.told.get("game"), designer["project"]["mistakes"]
    text = path.read_text()
    assert old in text
    (draft := path.with_suffix(".tmp")).write_text(text.replace(old, new))
    draft.replace(path)
    designer.until(
        lambda x: (
            (x.told.get("game"), x["project"]["mistakes"]) != before
            and not x["project"]["isLoading"]
        )
    )


def steps(designer):
    return parse_record(designer.ask("download")["text"]).steps


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_mistake_shows_its_line_and_the_last_good_rules_stay_playable(bench, tmp_path):
    designer, path = bench(), tmp_path / "ferry.ngl"
    save(designer, path, "shuffle dock", "shuffle dok")
    [mistake] = designer["project"]["mistakes"]
    assert "ferry.ngl:14:13" in mistake
    play_out([designer], most=3)
    played = steps(designer)
    save(designer, path, "shuffle dok", "shuffle dock # mended")
    assert (designer["project"]["mistakes"], steps(designer), len(played)) == ([], played, 4)


def test_it_waits_for_a_first_good_version_and_outlives_its_file(bench, tmp_path):
    (path := tmp_path / "ferry.ngl").write_text(RULES.replace("players", "plyers", 1))
    designer = bench()
    assert (designer["desk"], len(designer["project"]["mistakes"])) == (None, 1)
    save(designer, path, "plyers", "players")
    path.unlink()
    designer.until(lambda x: x["project"]["mistakes"])
    assert designer.moves


def test_the_game_goes_on_as_far_as_new_rules_allow_and_comes_back_with_the_old(bench, tmp_path):
    designer, path = bench(), tmp_path / "ferry.ngl"
    play_out([designer], most=5)
    played = steps(designer)
    save(designer, path, "weight of card < 100", "count(ferry) < 2 or weight of card > 100")
    assert "the rules fail" in designer["desk"]["notices"][0]
    save(designer, path, "count(ferry) < 2 or weight of card > 100", "true")
    assert (designer["desk"]["notices"], steps(designer)) == ([], played)
    save(designer, path, "limit = 60", "limit = 2")
    [notice] = designer["desk"]["notices"]
    assert ("After move 1, the rules end the game" in notice, steps(designer)) == (True, played[:2])


def test_a_new_card_in_the_sheet_goes_under_the_others(bench, tmp_path):
    designer = bench()
    play_out([designer], most=4)
    shuffle, *moves = steps(designer)
    save(designer, tmp_path / "crates.csv", "Sack", "Piano,20,1\nSack")
    now, *same = steps(designer)
    assert (now.values, same) == ((*shuffle.values, "Piano"), moves)
    assert "new ones go underneath" in designer["desk"]["notices"][0]


def test_a_workbook_in_a_folder_below_is_followed(bench, tmp_path):
    def write(weight):
        book = openpyxl.Workbook()
        for row in (["name", "weight", "copies"], ["Sack", weight, 30]):
            book.active.append(row)
        book.save(tmp_path / "cards" / "crates.xlsx")

    (tmp_path / "cards").mkdir()
    write(3)
    (tmp_path / "ferry.ngl").write_text(RULES.replace("crates.csv", "cards/crates.xlsx"))
    designer = bench()
    write(4)
    designer.until(lambda x: x["form"]["cards"][0]["rows"][0][1]["weight"] == "4")
    assert designer["project"]["mistakes"] == []


def test_saves_are_still_followed_after_the_watcher_has_choked(bench, tmp_path):
    designer = bench()
    save(designer, tmp_path / "ferry.ngl", "limit = 60", "limit = 61")
    (tmp_path / "\udcff.csv").write_text("")
    save(designer, tmp_path / "ferry.ngl", "limit = 61", "limit = 62")
    assert designer.ask("games")["sheets"] == ["crates.csv"]


def test_seats_stepping_back_and_asking_why(bench):
    designer = bench()
    seen = designer.frames[0]
    designer.ask("arrange", bots=["", "random"], sees_all=False)
    assert designer.frames[0] != seen
    designer.play(designer.moves[0])
    designer.until(lambda x: x["now"]["decision"])
    move = steps(designer)[1].text
    designer.undo()
    assert len(steps(designer)) == 1
    designer.ask("explain", text=move)
    explained = designer["desk"]["explained"]
    assert ("rule light" in explained["lines"][0], "draws" in explained["sequel"][-1]) == (
        True,
        True,
    )
    designer.ask("change", players=3, options={f"{x}.weight": "100" for x in ("Sack", "Barrel")})
    designer.ask("change", players=3, options={})
    assert len(designer["desk"]["bots"]) == 3
    designer.ask("explain", text="load Feather")
    assert designer["desk"]["explained"]["sequel"] is None


def test_changes_on_the_page_touch_no_file_until_they_are_saved_as_a_variant(bench, tmp_path, cli):
    designer, before = bench(), files(tmp_path)
    designer.ask("change", players=2, options={"limit": "many"})
    assert "whole number" in designer["project"]["mistakes"][0]
    designer.ask("change", players=2, options={"limit": "9", "Anvil.weight": "8"})
    assert (files(tmp_path), designer["form"]["settings"][0]["value"]) == (before, "60")
    name = designer.ask("variant", title='../Calm "water"')
    assert files(tmp_path).keys() - before.keys() == {name} == {"ferry-calm-water.ngl"}
    with pytest.raises(Refused, match="exists"):
        designer.ask("variant", title="Calm water")
    assert cli("fmt", "--check", tmp_path / name).code == 0
    designer.ask("visit", name=name)
    anvil = dict(designer["form"]["cards"][0]["rows"])["Anvil"]
    assert (designer["form"]["settings"][0]["value"], anvil["weight"]) == ("9", "8")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_position_is_added_as_an_example_and_the_rest_of_the_file_stays(
    bench, tmp_path, cli, line_end
):
    (path := tmp_path / "ferry.ngl").write_bytes(
        before := RULES.replace("\n", line_end).encode("utf-8-sig")
    )
    designer = bench()
    designer.ask("change", players=3, options={"limit": "50"})
    designer.ask("arrange", bots=["", "", ""], sees_all=False)
    play_out([designer], most=3)
    text = designer.ask("example", title="Three in")
    assert (path.read_bytes(), "with 3 players, limit = 50:" in text) == (before, True)
    designer.ask("example", title="Three in", is_saved=True)
    assert path.read_bytes() == before + f"\n{text}".replace("\n", line_end).encode()
    assert "1 example passed" in cli("test", path).out
    with pytest.raises(Refused, match="would have a mistake"):
        designer.ask("example", title="Three in", is_saved=True)


def test_a_playtest_starts_by_itself_and_a_newer_change_stops_it(bench, tmp_path):
    designer = bench(trials=["playtest"])
    designer.ask("playtest", bots="random")
    designer.until(lambda x: x["playtest"].get("games"))
    [first] = [x for x in multiprocessing.active_children() if "Manager" not in x.name]
    assert not designer["playtest"]["isComparison"]
    save(designer, tmp_path / "ferry.ngl", "limit = 60", "limit = 20")
    assert designer["playtest"] == {"status": "running", "isComparison": True}
    designer.until(lambda x: x["playtest"].get("games"))
    assert "Decisions per game: 11." in " ".join(
        x["text"] for x in designer["playtest"]["findings"]
    )
    assert not first.is_alive()
    designer.ask("pin")
    assert not designer["playtest"]["isComparison"]


def test_examples_and_faults_are_found_by_themselves(bench, tmp_path):
    examples = 'example "Good":\n    expect limit is 60\nexample "Bad":\n    expect limit is 1\n'
    (tmp_path / "ferry.ngl").write_text(RULES.replace("deal 2", "deal 11") + examples)
    designer = bench(trials=["checks"])
    designer.until(lambda x: x["checks"]["status"] == "done")
    assert [bool(x["failure"]) for x in designer["checks"]["examples"]] == [False, True]
    assert "with 3 players" in designer["checks"]["faults"][0]


def test_with_no_game_it_offers_some_and_opens_only_those(bench, tmp_path):
    (tmp_path / "notes.ngl").write_text("game plan: (")
    designer = bench(None)
    gallery = designer.ask("games")
    assert (gallery["own"], gallery["sheets"]) == ([["ferry.ngl", "Ferry"]], ["crates.csv"])
    elsewhere = str(ROOT / "games" / "4am.ngl")
    for ask, fields in [
        ("visit", {}),
        ("create", {"source": "from"}),
        ("create", {"source": "copy"}),
    ]:
        with pytest.raises(Refused, match="not there"):
            designer.ask(ask, name=elsewhere, **fields)
    designer.ask("visit", name="pig")
    with pytest.raises(Refused, match="bundled"):
        designer.ask("example", title="Mine", is_saved=True)
    (tmp_path / "my-pig.ngl").write_text("Mine")
    designer.ask("create", source="copy", name="pig")
    assert (designer["project"]["name"], (tmp_path / "my-pig.ngl").read_text()) == (
        "my-pig-2.ngl",
        "Mine",
    )


def test_other_sites_and_other_keys_cannot_drive_it(bench):
    bench()
    with pytest.raises(Refused, match="wrong-origin"):
        bench.server.client(origin="https://example.org")
    with pytest.raises(Refused, match="wrong-key"):
        bench.server.client("x" * 22)
