import json
import os
import re
from pathlib import Path

import pytest
from nightdsl.grammar.loading.changeable import changeable
from nightdsl.grammar.loading.loader import bundled_games, load_rulebook
from nightdsl.grammar.loading.rules_listing import rules_sheet
from nightdsl.grammar.syntax import nodes as s
from support import game_names, rulebook

# Windows allows no double quote in a file's name.
OWLS = "'owls'" if os.name == "nt" else '"owls"'


@pytest.mark.parametrize(
    ("flags", "title"),
    [
        ((), f"Night {OWLS}"),
        (("--template", "grid"), f"Night {OWLS}"),
        (("--variant", "4mation"), f"4Mation (Night {OWLS})"),
        (("--copy", "4mation"), "4Mation"),
    ],
)
def test_what_new_makes_works(flags, title, cli, write):
    name = f"night-{OWLS}"
    assert cli("new", name, *flags).code == 0
    assert load_rulebook(name).title == title
    for words in (["check"], ["test"], ["fmt", "--check"], ["run", "--bots", "random"], ["rules"]):
        result = cli(*words, f"{name}.ngl")
        assert result.code == 0, result
        assert "warning" not in result.err


@pytest.mark.parametrize("game", ["4mation", "midsummer", "jailbreak", "4am"])
def test_a_new_variants_suggestions_can_be_used_as_they_stand(game, cli, write):
    assert cli("new", "--variant", game).code == 0
    *heading, suggestions = Path("my-variant.ngl").read_text("utf-8").split("\n\n", 2)
    text = "\n".join([*heading, re.sub("(?m)^# ", "", suggestions)])
    loaded = load_rulebook(write("used.ngl", text))
    assert len(loaded.changes) >= 3
    assert [d for d in loaded.declarations if not isinstance(d, s.Ruling)] == [
        d for d in rulebook(game).declarations if not isinstance(d, s.Example | s.Ruling)
    ]


def test_a_new_variant_finds_its_base_from_its_own_folder(cli, write):
    write("mine/game.ngl", 'game "Mine"')
    write("ideas/4mation.ngl", 'game "Namesake"')
    assert cli("new", "ideas/a", "--variant", "mine/game.ngl").code == 0
    assert cli("new", "ideas/b", "--variant", "4mation").code == 0
    assert Path("ideas/a.ngl").read_text().startswith('variant "A" of "../mine/game.ngl"')
    assert load_rulebook("ideas/b.ngl").title == "4Mation (B)"


def test_a_copy_is_exact_and_nothing_is_ever_overwritten(cli, write):
    assert cli("new", "--copy", "midsummer").code == 0
    again = cli("new", "my-midsummer.ngl")
    assert (again.code, "will not be replaced" in again.err) == (2, True)
    assert Path("my-midsummer.ngl").read_bytes() == bundled_games()["midsummer"].read_bytes()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--template", "dice"], "The templates are cards and grid."),
        (["--copy", "midsumer"], "Did you mean `midsummer`?"),
        (["--variant", "nothing"], "The bundled games are"),
        (["--copy", "4am", "--variant", "4am"], "only one"),
        (["folder/"], "Give the new file a name"),
    ],
)
def test_a_wrong_choice_makes_no_file(words, message, cli, write, tmp_path):
    result = cli("new", *words)
    assert (result.code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.err


@pytest.mark.parametrize(
    "words", ["midsummer-mischief --listing", "4am --listing", "midsummer-mischief", "4am"]
)
def test_rules(words, cli, golden):
    result = cli("rules", *words.split())
    assert result.code == 0
    assert result.out == golden


def test_names(cli, write):
    write("base.ngl", 'players 2\ncards a:\n| n |\n| each 1, -2 |\naction go:\n  rule r "R.": true')
    write("v.ngl", 'variant "V" of "base"\nreplace rule r "S.": false\npile deck, face up')
    assert cli("rules", "v.ngl", "--names").out.splitlines() == [
        "base.ngl:1  players",
        "base.ngl:2  cards a",
        "base.ngl:4    row 1",
        'base.ngl:4    row "-2"',
        "base.ngl:5  action go",
        "v.ngl:2       rule r",
        "v.ngl:3     pile deck",
    ]
    listed = json.loads(cli("rules", "v.ngl", "--names", "--json").out)["names"][5]
    assert listed == {
        **{"kind": "rule", "name": "r", "written": "rule r", "within": "action go"},
        **{"file": "v.ngl", "line": 2},
    }


@pytest.mark.parametrize("name", game_names())
def test_a_sheet_has_every_ruling_and_marks_every_stand_in(name):
    rulings = [d for d in rulebook(name).declarations if isinstance(d, s.Ruling)]
    sheet = rules_sheet(rulebook(name))
    entries = [
        e for section in sheet.sections if section.heading == "Rulings" for e in section.entries
    ]
    assert [(e.text, e.stand_in) for e in entries] == [(r.reason, r.is_stand_in) for r in rulings]
    assert bool(sheet.notice) == any(ruling.is_stand_in for ruling in rulings)


def test_a_sheet_shows_the_values_that_were_set(cli):
    sheet = json.loads(cli("rules", "4mation", "--set", "size=9", "--json").out)
    assert sheet["sections"][0]["entries"][0]["text"] == "A board, 9 by 9."
    assert cli("rules", "4mation", "--set", "sise=9").code == 2


def test_every_name_that_is_listed_is_on_its_line_and_can_be_removed(write):
    lines = rulebook("jailbreak").source.text.split("\n")
    base = rulebook("jailbreak").bundle.files[0][1]
    found = changeable(rulebook("jailbreak"))
    assert all(n.name in lines[n.line - 1] for n in found if n.kind != "row")
    write("base.ngl", base)
    for name in {n.kind: n for n in found}.values():
        line = f"remove {name.written}"
        if name.kind == "row":
            line = f"remove rows {name.name} from {name.within.split()[1]}"
        left = changeable(load_rulebook(write("v.ngl", f'variant "V" of "base"\n{line}')))
        assert (name.written, name.within) not in [(n.written, n.within) for n in left]


def test_a_sheet_has_only_what_the_game_uses_of_a_library(write):
    write("tools.ngl", "effect used: helper\neffect helper: stop\neffect spare: stop")
    sheet = rules_sheet(load_rulebook(write("g.ngl", 'use "tools"\nplay: used')))
    assert [entry.name for entry in sheet.sections[0].entries] == ["play", "used", "helper"]
