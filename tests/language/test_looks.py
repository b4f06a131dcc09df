"""How things look, and what cards combine by, however their names are spelt."""

import json

import nightdsl
from nightdsl.cli.looks.faces import card_faces
from nightdsl.cli.text.board import seat_colour

GAME = """players Red_Fox, Grey_Owl
display Grey_Owl, colour "green"
display wild_flower, symbol "*"
cards pack, 2 copies:
    | Name  | Color   | Number | Sort        |
    | Daisy | #aa0000 | 1 or 2 | wild_flower |
    | Rose  | #00aa00 | 3      | garden      |
zone hand per player, seen by owner
combination set by Number:
    pair: 2 alike
action lay(new: set from hand): move new to box
play:
    move pack to hand
    choose lay
ending done: player wins
"""


def saved(tmp_path, text=GAME):
    path = tmp_path / "game.ngl"
    path.write_text(text, encoding="utf-8")
    return path


def test_a_name_of_several_words_keeps_its_look(tmp_path):
    game = nightdsl.load(saved(tmp_path))
    assert seat_colour(game, 1) == "green"
    assert [face.symbol for face in card_faces(game.rules)] == ["*", ""]


def test_a_column_called_color_colours_the_cards(tmp_path):
    faces = card_faces(nightdsl.load(saved(tmp_path)).rules)
    assert [face.colour for face in faces] == ["#aa0000", "#00aa00"]
    assert "color" not in json.dumps([face.notes for face in faces])


def test_a_column_called_color_is_read_by_that_name(tmp_path):
    text = GAME.replace("#aa0000", "red").replace("#00aa00", "green")
    text = text.replace("player wins", "player wins when color of Rose is green")
    state = nightdsl.load(saved(tmp_path, text)).start(1)
    state.apply("lay Rose Rose")
    assert state.outcome.winners == (0,)


def test_the_table_shows_what_cards_combine_by_whatever_its_capitals(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli("play", saved(tmp_path), stdin="quit\n")
    assert (result.code, result.err) == (0, "")
    assert "Daisy (1 or 2)" in result.out
