"""Sheets as designers keep them, and workbooks."""

import json
import zipfile
from pathlib import Path

import odfdo
import openpyxl
import pytest
from attrs import evolve
from nightdsl import load
from nightdsl.cli.looks.faces import card_faces
from nightdsl.grammar.base.diagnostics import FileError
from nightdsl.grammar.checker import builtins, check
from nightdsl.grammar.loading.loader import load_bundle, load_rulebook
from nightdsl.grammar.tables import mentions
from nightdsl.interpreter.records.replays import restore
from nightdsl.interpreter.records.writer import record_of

GAME = """players 2
cards thing from {source}
zone table, face up
action wait
play:
    move thing to table
    say "{said}"
    choose wait
ending over after game: nobody wins
{more}
"""


@pytest.fixture
def sheet(write):
    def sheet(text=None, said="", source='"cards.csv"', more=""):
        if text is not None:
            write("cards.csv", text.encode())
        return Path(write("game.ngl", GAME.format(source=source, said=said or "Go.", more=more)))

    return sheet


def deck(path):
    return {face.name: face.copies for face in load(path).rules.faces}


def said(path):
    return next(x.text for x in load(path).start(1).narration(None) if x.kind == "say")


def mistakes(path):
    with pytest.raises(FileError) as raised:
        load(path)
    return [(each.name, each.span and each.span.cell) for each in raised.value.diagnostics]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Card Name,Qty\nMole King,4\nVole,2x\n", {"Mole King": 4, "Vole": 2}),
        ("ID,Title,Count\n7,Mole,3\n8,Vole,0\n", {"Mole": 3, "Vole": 0}),
        ("tier,fish\n1,2\n1,3\n1,2\n", {"thing 1": 2, "thing 2": 1}),
        ("name,cost\nMole,1\n,2\nMole,3\n", {"Mole 1": 1, "thing 1": 1, "Mole 2": 1}),
        (
            "Name,Cost,Copies\nSmall,,\nMole,1,2\nBig,,\nElk,2,3\nTotal cards,,5\n",
            {"Mole": 2, "Elk": 3},
        ),
        (
            "name,qty\n-- Small --,\nMole,2\nVole,1\nSubtotal,3\nname,qty\nElk,1\n,4\n",
            {"Mole": 2, "Vole": 1, "Elk": 1},
        ),
        ("name,cost,kind\nMole,2,a\nTotal Eclipse,2,b\n", {"Mole": 1, "Total Eclipse": 1}),
        ("name,rank,suit\nAce,1,a\nJoker,,\n", {"Ace": 1, "Joker": 1}),
        ("name,cost,\nMole,1,ask about this\n", {"Mole": 1}),
    ],
)
def test_which_cards_a_sheet_holds(sheet, text, cards):
    assert deck(sheet(text)) == cards


def test_a_usual_heading_is_an_attribute_if_a_rule_reads_it_and_the_file_can_say_which(sheet):
    text = "Who,Count,Stock\nMole,3,5\n"
    assert deck(sheet(text, "{count(table)}")) == {"Mole": 3}
    assert deck(sheet(text, "{count of Mole}")) == {"Mole": 1}
    path = sheet(text, "{size of Mole}", '"cards.csv", name "Who", copies "Stock", size "Count"')
    assert (deck(path), said(path)) == ({"Mole": 5}, "3")
    assert mistakes(sheet("name,Qty,Count\nMole,1,2\n")) == [("bad-table", "C1")]


def test_cards_that_the_rules_know_by_their_first_column_keep_those_names(sheet):
    assert list(deck(sheet("id,title\nm1,The Mole\nv1,The Vole\n", "{m1}"))) == ["m1", "v1"]
    assert list(deck(sheet("Card Name\nMole King\n", "{Mole_King}"))) == ["Mole_King"]


def test_a_column_that_no_rule_reads_is_printed_as_it_stands(sheet):
    text = "name,seats,odds,code,art,notes,effect\n"
    text += "Mole,3+,-3/2,007,a/m.png,Try this one at less,Dig.\n"
    (face,) = card_faces(load(sheet(text)).rules)
    assert face.notes == ("seats 3+", "odds -3/2", "code 007")
    faces = card_faces(load(sheet("suit,rank,# of cards\nRed,A,1\nRed,2,2\n")).rules)
    assert [each.notes[-1] for each in faces] == ["rank A", "rank 2"]
    assert face.text == "Dig. Notes: Try this one at less."


@pytest.mark.parametrize(
    ("text", "sentence", "expected"),
    [
        ("name,home\nMole,river-bank\n", "{home of Mole is river_bank}", "yes"),
        (
            'name,can\nMole,"swim, dig"\nBat,fly\n',
            "{count(can of Mole)} {dig in can of Mole}",
            "2 yes",
        ),
        (
            "name,gain\nMole,+1\nBat,-\nElk,-2\n",
            "{gain of Mole} {gain of Bat} {gain of Elk}",
            "1 0 -2",
        ),
        ("name,pays,gets\nMole,fish,wood\nBat,wood,fish\n", "{pays of Mole is gets of Bat}", "yes"),
        ("name,cost\nMole,goal-1\n", "{cost of Mole}", "4"),
    ],
)
def test_cells_mean_what_they_say(sheet, text, sentence, expected):
    assert said(sheet(text, sentence, more='option goal = 5 "The goal."')) == expected


@pytest.mark.parametrize(
    ("cell", "name"), [("3+", "bad-table"), ("X", "bad-table"), ("-3/2", "number-format")]
)
def test_a_column_that_cannot_be_read_gets_one_message(sheet, cell, name):
    rows = "".join(f"Card {n},{cell}\n" for n in range(30))
    path = sheet(f"Cards\n\nname,power\nMole,2\n{rows}", "{power of Mole}")
    assert mistakes(path) == [(name, "B5")]


def test_the_cure_for_words_among_numbers_works(sheet):
    text = "name,power\nMole,2\nBat,X\n"
    with pytest.raises(FileError) as raised:
        load(sheet(text, "{power of Bat}"))
    cure = raised.value.diagnostics[0].hint.split("`")[1]
    assert said(sheet(text, "{power of Bat}", more=cure)) == "X"


def test_a_variant_changes_a_sheet_by_its_own_headings(sheet, write):
    sheet("Card Name,Qty\nMole,4\n")
    lines = "replace rows in thing:\n    | Card Name | Qty |\n    | Mole | 6 |\n"
    assert deck(write("more.ngl", f'variant "More" of "game.ngl"\n{lines}')) == {"Mole": 6}


def test_check_says_what_it_read(cli, sheet):
    path = sheet("Name,Qty\nSmall,\nMole,2\nVole,1\nTotal,3\n")
    assert "cards.csv: read 3 cards, 2 different." in cli("check", path, "--games", 0).out
    (found,) = json.loads(cli("check", path, "--games", 0, "--json").out)["files"][0]["sheets"]
    assert (found["renamed"], found["left_out"]) == ({"qty": "copies"}, ["A2", "A5"])


def save(path, **tabs):
    if path.suffix == ".ods":
        document = odfdo.Document("spreadsheet")
        document.body.clear()
        for name, rows in tabs.items():
            table = odfdo.Table(name)
            table.set_values(rows)
            document.body.append(table)
        return document.save(path)
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    return book.save(path)


UNITS = [[None], [None, "Title", "Qty", "Cost"], [None, "Hélène", 2, 3.0], [None, "Mole", 1, -1]]


@pytest.mark.parametrize("name", ["cards.xlsx", "cards.ods"])
def test_a_workbook_s_tab_is_read_and_a_record_needs_no_workbook(sheet, name):
    path = sheet(said="{cost of Mole}", source=f'"{name}"')
    book = path.with_name(name)
    save(book, Notes=[["Read me"]], Units=UNITS)
    assert (deck(path), said(path)) == ({"Hélène": 2, "Mole": 1}, "-1")

    save(book, Secret=[["name", "cost"], ["Unannounced", 9]], Units=UNITS)
    assert mistakes(path) == [("which-tab", "")]
    bundle = load_rulebook(sheet(source=f'"{name}", tab "units"')).bundle
    save(book, Units=[*UNITS, [None, "Bat", 1, 2.5]])
    assert mistakes(sheet(said="{cost of Mole}", source=f'"{name}"')) == [("number-format", "D5")]
    book.unlink()
    assert [face.name for face in check(load_bundle(bundle)).faces] == ["Hélène", "Mole"]
    assert "Unannounced" not in str(bundle)


@pytest.mark.parametrize("cell", ["=1+1", "#DIV/0!"])
def test_a_formula_is_never_run_and_never_taken_for_a_blank(sheet, cell):
    path = sheet(said="{cost of Mole}", source='"cards.xlsx"')
    save(path.with_name("cards.xlsx"), Units=[["name", "cost"], ["Mole", cell]])
    assert mistakes(path) == [("formula-error", "B2")]


def test_a_damaged_locked_or_oversized_workbook_is_refused(sheet):
    path = sheet(source='"cards.xlsx"')
    book = path.with_name("cards.xlsx")
    save(book, Units=UNITS)
    for data in (
        book.read_bytes()[:-99],
        b"\xd0\xcf\x11\xe0" + bytes(600),
        b"PK\x05\x06" + bytes(18),
    ):
        book.write_bytes(data)
        assert mistakes(path) == [("bad-workbook", "")]
    with zipfile.ZipFile(book, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(20_000_000))
    assert mistakes(path) == [("file-too-large", "")]


@pytest.mark.parametrize("name", ["my cards.xlsx", "cards.csv"])
def test_new_starts_a_game_that_runs_with_a_sheet(cli, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    rows = [["Card Name", "Qty", "Points", "Seats"], ["deck", 2, 1, "3+"], ["Mole King", 5, 3, ""]]
    if name.endswith(".csv"):
        (tmp_path / name).write_text("".join(f"{','.join(map(str, row))}\n" for row in rows))
    else:
        save(tmp_path / name, Units=rows, Spare=rows)
    assert cli("new", "--from", name).code == 0
    made = (tmp_path / name).with_suffix(".ngl")
    checked = cli("check", made.name, "--games", 5)
    assert (checked.code, checked.err, "read 7 cards" in checked.out) == (0, "", True)
    assert (
        sum(
            json.loads(cli("run", made.name, "--bots", "random", "--json").out)["outcome"]["scores"]
        )
        == 17
    )
    assert cli("new", "--from", name).code == 2


def test_a_heading_or_a_word_takes_no_name_that_the_rules_need(sheet):
    text = "name,players,target,effect\nMole,2-4,player,dig\nBat,3+,box,fly\n"
    assert said(sheet(text, "{count(players)} {count(box)}", more='card dig: say "Dug."')) == "2 0"


def test_a_record_in_which_names_had_underscores_still_replays(sheet):
    path = sheet("Card Name\nMole King\nBat\nOld Elk\n")
    rules = (
        path.read_text().replace("zone table", "pile table").replace('say "Go."', "shuffle table")
    )
    path.write_text(rules)
    state = load(path).start(1)
    state.apply("wait")
    record = record_of(state)
    shuffle, wait = record.steps
    older = evolve(shuffle, values=tuple(name.replace(" ", "_") for name in shuffle.values))
    assert restore(evolve(record, steps=(older, wait), seed=2)).history == state.history


def test_sheets_know_every_built_in_name():
    assert set(builtins.NAMES) <= mentions.BUILT_IN | mentions.BUILT_IN_ON_A_BOARD


@pytest.mark.parametrize(("more", "count"), [("", "2"), ("board grid, 2 by 2", "4")])
def test_a_column_can_be_called_sides_unless_there_is_a_board(sheet, more, count):
    assert said(sheet("name,sides\nMole,light\nVole,dark\n", "{count(sides)}", more=more)) == count


def test_a_marker_can_be_on_the_words_of_a_column_called_team(sheet):
    more = "marker chosen on team = dark"
    assert said(sheet("name,team\nMole,light\nVole,dark\n", "{chosen}", more=more)) == "dark"
