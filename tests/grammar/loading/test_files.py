"""Finding files, reading them as people type them, and refusing what a game may not bring in."""

import os
import pickle
import re
import unicodedata

import pytest
from nightdsl.grammar.base import limits
from nightdsl.grammar.base.diagnostics import FileError, UsageError
from nightdsl.grammar.loading.files import make_source
from nightdsl.grammar.loading.loader import Bundle, load_bundle, load_rulebook
from support import rulebook

CLEAN = """\
game "Café des rêves"
players Zoë, Noël
option but = -4 "Il s'appelle le but, dit-on."
cards bête:
    | name | worth |
    | Fée  | -1    |
action pose(x in main) "{player} pose {x}.":  # "un" commentaire
    rule libre "Déjà pris.": x is not Fée
    if but > 0:
        say "Oui"
example "Un":
    do "pose a", "pose b"
"""


def quoted(left, right):
    return re.sub(r'"([^"]*)"', rf"{left}\1{right}", CLEAN)


TYPED_AS = {
    "CRLF with a BOM": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "UTF-32": CLEAN.encode("utf-32"),
    "Windows-1252": quoted("“", "”").encode("cp1252"),
    "tabs": CLEAN.replace("    ", "\t").encode(),
    "non-breaking spaces": CLEAN.replace(" ", "\xa0").encode(),
    "zero-width spaces": CLEAN.replace("e", "e\u200b").encode(),
    "no final newline": CLEAN.rstrip().encode(),
    "an end-of-file mark": f"{CLEAN}\x1a".encode(),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "German quotes": quoted("„", "“").encode(),
    "French quotes": quoted("«", "»").encode(),
    "only opening quotes curly": quoted("“", '"').encode(),
    "only closing quotes curly": quoted('"', "”").encode(),
    "dashes": CLEAN.replace("-4", "–4").replace("-1", "−1").encode(),
    "wide punctuation": CLEAN.translate(str.maketrans(":()=", "：（）＝")).encode(),
    "capital keywords": re.sub(
        r"\b(game|if|is not|rule)\b", lambda m: m[0].upper(), CLEAN
    ).encode(),
}


@pytest.mark.parametrize("how", TYPED_AS)
def test_a_file_is_the_same_game_however_it_was_typed(how, write):
    clean = load_rulebook(write("clean.ngl", CLEAN))
    typed = load_rulebook(write("typed.ngl", TYPED_AS[how]))
    assert typed.declarations == clean.declarations
    assert [d.span.line for d in typed.declarations] == [d.span.line for d in clean.declarations]
    assert make_source("again", typed.source.text).text == typed.source.text


@pytest.mark.parametrize("line", ['game "Say “hi” – now，"', "game “Say “hi” – now，”  # it’s “x"])
def test_typography_inside_a_sentence_is_kept(line, write):
    assert load_rulebook(write("g.ngl", line)).title == "Say “hi” – now，"


def test_a_mistake_keeps_its_line_and_column(write, refusal):
    text = "game “É”\r\n\r\noption\xa0a = 1 “é” $\r\n"
    assert str(refusal(write("g.ngl", text.encode("utf-16"))).span) == "g.ngl:3:18"


@pytest.mark.parametrize(
    ("content", "name"),
    [
        *((f'game "a{c}b"', "control-character") for c in "\x1b\x07\x00\x9b\u202e\u2066"),
        ("# \x1b]0;title\x07", "control-character"),
        ("game “Open", "curly-quotes"),
        ("play:\n    if a:\n\tstop", "mixed-indent"),
        ('game "a"'.encode("utf-16")[:-1], "not-text"),
        (b"{\\rtf1\\ansi game}", "not-text"),
        (b"PK\x03\x04", "not-text"),
        ("language 2\nspell fireball", "unknown-language"),
        ("set goal = 1", "misplaced-line"),
        ('variant "V" of "4am"\ngame "G"', "misplaced-line"),
        ('variant "V" of "4am"\nreplace use "cards"', "misplaced-line"),
        ('variant "V" of "g"', "file-cycle"),
        ('use "g"', "file-cycle"),
        ('use "nowhere"', "missing-file"),
        (f'use "{"x" * 5000}"', "missing-file"),
        ('use "notes.txt"', "wrong-kind-of-file"),
        ('cards a from "notes.txt"', "wrong-kind-of-file"),
        ('cards a from "../private.csv"', "outside-folder"),
        ('cards a from "tables/../../private.csv"', "outside-folder"),
        ('use "//?/C:/cards"', "outside-folder"),
        ('use "/??/C:/cards"', "outside-folder"),
        ('use "/./??/C:/cards"', "outside-folder"),
        ("#" * (limits.FILE_BYTES + 1), "file-too-large"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_is_refused_and_that_the_message_is_safe_to_print(content, name, write, refusal):
    write("private.csv", "name\nsecret")
    write("game/notes.txt", "name\nsecret")
    found = refusal(write("game/g.ngl", content))
    assert found.name == name
    assert str(found).replace("\n", "").isprintable()
    assert "secret" not in str(found)


@pytest.mark.skipif(os.name == "nt", reason="On Windows, making a link takes a privilege.")
def test_a_link_cannot_lead_to_another_kind_of_file_or_folder(write, refusal, tmp_path):
    write("notes.txt", "secret")
    write("private.csv", "name\nsecret")
    write("game/a.ngl", 'use "link"')
    write("game/b.ngl", 'cards a from "link.csv"')
    (tmp_path / "game/link.ngl").symlink_to(tmp_path / "notes.txt")
    (tmp_path / "game/link.csv").symlink_to(tmp_path / "private.csv")
    assert refusal("game/a.ngl").name == "wrong-kind-of-file"
    assert refusal("game/b.ngl").name == "outside-folder"


def test_a_pipe_or_a_folder_is_never_opened(write, refusal, tmp_path):
    (tmp_path / "folder.csv").mkdir()
    assert refusal(write("a.ngl", 'cards a from "folder.csv"')).name == "not-a-file"
    if hasattr(os, "mkfifo"):
        os.mkfifo("pipe.ngl")
        assert refusal(write("b.ngl", 'use "pipe"')).name == "not-a-file"
        assert refusal("pipe.ngl").name == "not-a-file"


def test_files_are_limited_in_number_and_in_total_size(write, refusal):
    for n in range(limits.FILES):
        write(f"{n}.ngl", f'use "{n + 1}"')
    write(f"{limits.FILES}.ngl", "let deepest = 1")
    assert len(load_rulebook("1.ngl").declarations) == 1
    assert refusal("0.ngl").name == "too-many-files"
    for name in "abc":
        write(f"{name}.ngl", name.join("# ") * (limits.TOTAL_CHARACTERS // 8))
    assert refusal(write("g.ngl", 'use "a"\nuse "b"\nuse "c"')).name == "file-too-large"


def test_a_game_is_found_by_path_or_name_and_a_wrong_name_lists_the_right_ones(write):
    write("mine.ngl", 'game "Mine"')
    assert load_rulebook("mine").title == "Mine"
    assert load_rulebook("Jailbreak").title == "1 A.M. Jailbreak"
    with pytest.raises(UsageError, match=r"(?s)Did you mean `midsummer`.*4am, 4mation"):
        load_rulebook("midsumer")
    with pytest.raises(UsageError, match="is a folder"):
        load_rulebook(".")


def test_an_editors_unsaved_text_takes_the_place_of_the_file(write, tmp_path):
    write("g.ngl", 'game "Saved"')
    unsaved = {tmp_path / "g.ngl": 'game "Typed"', tmp_path / "v.ngl": 'variant "V" of "g"'}
    assert load_rulebook(tmp_path / "v.ngl", unsaved=unsaved).title == "Typed (V)"


def test_a_bundle_needs_no_disk_and_names_no_folder_even_when_file_names_clash(write, tmp_path):
    write("secret/game.ngl", 'game "G"\nuse "lib/game"\ncards a from "t.csv"')
    write("secret/t.csv", "name\nFox")
    write("secret/lib/game.ngl", 'cards b from "t.csv"')
    write("secret/lib/t.csv", "name\nOwl")
    write("other/game.ngl", 'variant "V" of "../secret/game.ngl"\nadd rows to a from "t.csv"')
    write("other/t.csv", "name\nCat")
    loaded = load_rulebook(tmp_path / "secret/game.ngl", [tmp_path / "other/game.ngl"])
    for path in list(tmp_path.rglob("*.*")):
        path.unlink()

    again = load_bundle(pickle.loads(pickle.dumps(loaded.bundle)))

    assert (again.declarations, again.title) == (loaded.declarations, "G (V)")
    assert not any("secret" in name for name, _ in loaded.bundle.files)


def test_a_bundled_variants_bundle_holds_its_base_and_libraries():
    bundle = rulebook("4am-bust").bundle
    assert [name for name, _ in bundle.files] == ["4am-bust.ngl", "4am.ngl", "piles.ngl"]
    assert load_bundle(bundle).declarations == rulebook("4am-bust").declarations


@pytest.mark.parametrize(
    ("text", "name"), [('game "\x1b[2J"', "control-character"), ('use "real"', "missing-file")]
)
def test_a_bundle_is_checked_again_and_cannot_reach_the_disk(text, name, write):
    write("real.ngl", "let a = 1")
    with pytest.raises(FileError) as caught:
        load_bundle(Bundle((("g.ngl", text),), "g.ngl"))
    assert caught.value.diagnostics[0].name == name


def test_variants_on_the_disk_can_be_added_to_a_bundle(write):
    write("g.ngl", 'game "G"\noption a = 1 "A."\noption b = 1 "B."')
    bundle = load_rulebook(write("v.ngl", 'variant "V" of "g"\nset a = 2')).bundle
    write("g.ngl", 'game "G"\noption a = 8 "A."\noption b = 8 "B."\noption c = 8 "C."')

    loaded = load_bundle(bundle, [write("w.ngl", 'variant "W" of "v"\nset a = 3')])

    assert [d.value.value for d in loaded.declarations[1:]] == [3, 1]
    assert load_bundle(loaded.bundle).declarations == loaded.declarations
