import pytest
from nightdsl.grammar.base import limits
from nightdsl.grammar.loading.loader import load_bundle, load_rulebook

ROWS = [
    ["name", "number", "text"],
    ["Puck", "0", 'Say "boo"; hide, or run.'],
    ["Hélène", "2 or 5", ""],
    ["Love", "-1", "Any"],
]
CSV = 'name,number,text\nPuck,0,"Say ""boo""; hide, or run."\nHélène,2 or 5,\nLove,-1,Any\n'
SEMICOLONS = CSV.replace(",", ";").replace("hide;", "hide,")
TABS = "\n".join("\t".join(row) for row in ROWS)
SAVED_AS = {
    "plain": CSV.encode(),
    "Excel's CSV UTF-8": CSV.replace("\n", "\r\n").encode("utf-8-sig"),
    "Excel's CSV in Europe": SEMICOLONS.replace("\n", "\r\n").encode("cp1252"),
    "Excel's Unicode text": TABS.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": TABS.encode("utf-16-be"),
    "old Mac line ends": CSV.replace("\n", "\r").encode(),
    "bars": "\n".join("|".join(row) for row in ROWS).encode(),
    "a declared separator": f"sep=;\n{SEMICOLONS}".encode(),
    "a title": f"Cards\n{SEMICOLONS}".encode(),
    "a padded title and blank rows": f"My cards,,\n,,\n{CSV},,\n\n".encode(),
    "a title with a comma": f"Cards, second draft\n\n{TABS}".encode(),
    "a title in two cells": f"Cards,draft,\n{CSV}".encode(),
    "blank columns": "".join(f",{line},,\n" for line in CSV.splitlines()).encode(),
    "short rows": CSV.replace("5,", "5").encode(),
    "stray spaces": CSV.replace("Puck,0,", " Puck\xa0, 0 , ").replace(" or 5", "  or 5").encode(),
    "a line break in a cell": CSV.replace("; ", ";\n").encode(),
    "formatted numbers": CSV.replace(",0,", ",0.00,").replace("-1", "−1").encode(),
    "an accountant's numbers": CSV.replace("-1", "(1)").replace(",0,", ",０,").encode(),
    "a row of totals": f"{CSV}Total,-1,\n".encode(),
    "decomposed accents": CSV.replace("é", "e\u0301").encode(),
}


@pytest.fixture
def game(write):
    def game(content, name="cards.csv"):
        write(name, content if isinstance(content, bytes) else content.encode())
        return write("game.ngl", f'cards character from "{name}"\nlet n(c) = number of c')

    return game


def cells(rulebook):
    rows = rulebook.declarations[0].rows
    return [[cell.text for cell in row] for row in (rows.header, *rows.rows)]


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_table_reads_the_same_however_it_was_saved(how, game):
    loaded = load_rulebook(game(SAVED_AS[how]))
    assert cells(loaded) == ROWS
    assert cells(load_bundle(loaded.bundle)) == ROWS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("number\neach 1, 2\neach 3, 4\n", [["number"], ["each 1, 2"], ["each 3, 4"]]),
        ('number\n"each 1, 2"\n', [["number"], ["each 1, 2"]]),
        ("Cards\nName\nFox\n", [["Name"], ["Fox"]]),
        ("My cards\n\nsuit\nHearts\n", [["name"], ["Hearts"]]),
        ("Players;Hand Size\n2;each 1, 2, 3", [["Players", "Hand_Size"], ["2", "each 1, 2, 3"]]),
        ("kind,who\nCurse,players\n", [["name", "who"], ["Curse", "players"]]),
        ("name,worth\n2 May,3\n", [["name", "worth"], ["2 May", "3"]]),
        ("kind,worth\nMarket 2,1\n", [["name", "worth"], ["Market 2", "1"]]),
        ("rank\neach 1, 2\neach 1, 2\n", [["rank"], ["each 1, 2"], ["each 1, 2"]]),
    ],
)
def test_tables_that_could_be_misread(text, expected, game):
    assert cells(load_rulebook(game(text, "cards.tsv"))) == expected


@pytest.mark.parametrize(
    "cell",
    [
        *("2-May", "05-Feb", "Feb-05", "02. Mai", "5 Feb", "05-févr", "2月5日", "2/5", "2-5"),
        *("2/5/2026", "2026-02-05", "05.02.2026", "2026-02-05 00:00:00", "5 Feb 2026"),
    ],
)
def test_a_cell_that_became_a_date_is_pointed_out(cell, game, refusal):
    found = refusal(game(f'Cards\n\nname,text,number\nPuck,"two\nlines",{cell}\n'))
    assert (found.name, str(found.span)) == ("date-in-cell", "cards.csv:C4")
    assert cell in found.message


@pytest.mark.parametrize(
    "cell",
    ["1,000", "1.000", "1\xa0000", "1'000", "2.5", "1.2E+01", "-3E+00", "$5", "5 €", "50%", "-3/2"],
)
def test_a_number_in_a_format_that_is_not_read_is_pointed_out(cell, game, refusal):
    found = refusal(game(f"name;text;number\n{cell};{cell};{cell}\n"))
    assert (found.name, found.span.cell) == ("number-format", "C2")


@pytest.mark.parametrize(
    ("content", "name", "line"),
    [
        ("", "bad-table", 1),
        ("name,number\n,\n", "bad-table", 1),
        ("name,number\nPuck,1\nTotal,7\n", "bad-table", 3),
        ("name,number\nPuck,#REF!\n", "formula-error", 2),
        ("name,text\nPuck,run\nLove,hide, or run\n", "unnamed-column", 3),
        ('name,text\nPuck,"run\nLove,hide\n', "unclosed-cell", 2),
        ("name,text\nPuck,\x1b[2J\n", "control-character", 2),
        ("name\n" + "x\n" * (limits.TABLE_ROWS + 1), "table-too-large", 1),
        ("x," * (limits.TABLE_COLUMNS + 1) + "\n1,2\n", "table-too-large", 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_faulty_table_is_refused_at_its_line(content, name, line, game, refusal):
    found = refusal(game(content))
    assert (found.name, found.span.line) == (name, line)


def test_a_variant_takes_rows_from_a_sheet_whose_first_column_is_not_the_name(game, write):
    game("Number,Name\n1,Fox\n2,Owl\n")
    write("changes/new.csv", "NAME;NUMBER\nfox;7\n")
    lines = 'replace rows in character from "new.csv"\nremove card Owl'
    loaded = load_rulebook(write("changes/v.ngl", f'variant "V" of "../game.ngl"\n{lines}'))
    assert cells(loaded) == [["Number", "Name"], ["7", "Fox"]]
