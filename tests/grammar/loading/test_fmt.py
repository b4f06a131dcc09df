import random
import re
from pathlib import Path

import pytest
from nightdsl.grammar.loading.files import games_folder, make_source
from nightdsl.grammar.syntax.formatter import format_source

MESSY = """

  # A heading
GAME   “Messy”   #why


Players 2 To 4,3 BY default
ruling Move=-1 Stand-In "One"
          "two." for cards Card
cards Card:
|name|n|   # header
|---|---|
\t# between rows
  |狐|each -1,2
| a\\|b ||
let f (a,b) =not(a- -b>=[ 1,2 ])or count (
        a
   )
action go( x in hand ):
  rule r "A  # b":If x : x is Card
  if x :
      stop
      # ends the block
  # before else
  Else:
# commented out
   n+=1
# the end

"""
TIDY = """\
# A heading
game "Messy"  #why

players 2 to 4, 3 by default
ruling Move = -1 stand-in "One"
    "two." for cards Card
cards Card:
    | name | n         |  # header
    |------|-----------|
    # between rows
    | 狐   | each -1,2 |
    | a\\|b |           |
let f(a, b) = not (a - -b >= [1, 2]) or count(
    a
)
action go(x in hand):
    rule r "A  # b": if x: x is Card
    if x:
        stop
        # ends the block
    # before else
    else:
        # commented out
        n += 1
# the end
"""


def laid_out(text):
    return format_source(make_source("g.ngl", text))


@pytest.mark.parametrize(
    ("text", "expected"), [(MESSY, TIDY), (TIDY, TIDY), ("", ""), ("\n\n", ""), ("# a", "# a\n")]
)
def test_layout(text, expected):
    assert laid_out(text) == expected


@pytest.mark.parametrize("path", sorted(games_folder().rglob("*.ngl")), ids=lambda path: path.stem)
def test_a_bundled_file_comes_back_from_a_scrambled_layout(path):
    text = path.read_text("utf-8")
    chance = random.Random(1)
    unit = chance.choice(["\t", "  ", "   "])

    def scrambled(line):
        code = line.lstrip(" ")
        indent = unit * ((len(line) - len(code)) // 4)
        if code.startswith("|"):
            code = re.sub(r" *\| *", lambda _: " " * chance.randrange(3) + "|", code)
        elif '"' not in code and "#" not in code:
            code = re.sub(", | ", lambda gap: chance.choice([gap[0], " " + gap[0]]), code)
        return indent + code + " " * chance.randrange(3)

    assert laid_out("\n".join(map(scrambled, text.split("\n")))) == text


def test_check_changes_nothing_and_fmt_then_satisfies_it(cli, write):
    path = Path(write("games/messy.ngl", MESSY.encode("utf-16")))
    write("games/tidy.ngl", TIDY.encode())
    write("games/.hidden/other.ngl", MESSY.encode())

    checked = cli("fmt", "--check", "games")
    assert checked[:2] == (1, "Would tidy games/messy.ngl\n1 file was tidy already.\n")
    assert path.read_text("utf-16") == MESSY

    assert cli("fmt", "games").code == 0
    assert path.read_bytes() == TIDY.encode()
    assert cli("fmt", "--check", "games").code == 0


def test_windows_line_ends_are_kept(cli, write):
    path = Path(write("g.ngl", b"players  2\r\n"))
    assert cli("fmt", path).code == 0
    assert path.read_bytes() == b"players 2\r\n"


def test_a_file_with_a_mistake_is_left_alone_and_the_others_are_tidied(cli, write):
    result = cli("fmt", write("bad.ngl", "players   two 2"), write("good.ngl", "players   2"))
    assert (result.code, result.out) == (1, "Tidied good.ngl\n")
    assert "bad.ngl:1:15" in result.err
    assert Path("bad.ngl").read_text() == "players   two 2"


@pytest.mark.parametrize("name", ["missing.ngl", "midsummer", "cards.csv", ".", ""])
def test_only_ngl_files_that_are_named_by_path_are_rewritten(name, cli, write):
    write("cards.csv", "name\nFox")
    assert cli("fmt", name).code == 2


def test_a_read_only_file_is_left_alone(cli, tmp_path):
    path = tmp_path / "locked.ngl"
    path.write_text("players  2\n")
    path.chmod(0o444)
    result = cli("fmt", path)
    assert (result.code, path.read_text()) == (1, "players  2\n")
    assert "read-only" in result.err
