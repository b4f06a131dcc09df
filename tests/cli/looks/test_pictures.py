"""Pictures reach a page as pixels alone, or not at all."""

import base64
import io
import re

import pytest
from nightdsl.cli.looks import pictures
from PIL import Image, PngImagePlugin

GAME = """game "Gallery"
players 2
cards work:
    | name |
    | Dawn |
    | Dusk |
zone wall, face up
action take(card in wall): move card to box
play:
    move work to wall
    take turns: choose take
ending bare: player wins when wall is empty
display work, picture "PATH"
"""
SCRIPT = "<script>alert(1)</script>"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "game").mkdir()
    monkeypatch.chdir(tmp_path / "game")
    return tmp_path / "game"


def gallery(folder, path):
    (folder / "gallery.ngl").write_text(GAME.replace("PATH", path), encoding="utf-8")
    return "gallery.ngl"


def test_each_card_has_its_own_and_only_the_pixels_are_kept(cli, folder):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", SCRIPT)
    for name, colour in (("Dawn", "red"), ("Dusk", "blue")):
        Image.new("RGB", (960, 200), colour).save(folder / f"{name}.png", pnginfo=notes)
    assert cli("export", gallery(folder, "{name}.png")).code == 0
    page = (folder / "gallery.html").read_text(encoding="utf-8")
    kept = [base64.b64decode(x) for x in re.findall(r'data:image/webp;base64,([^"]+)', page)]
    images = [Image.open(io.BytesIO(each)).convert("RGB") for each in kept]
    assert [each.size for each in images] == [(480, 100)] * 2
    assert [each.getpixel((9, 9))[0] > 200 for each in images] == [True, False]
    assert not any(SCRIPT.encode() in each for each in kept)


def test_greys_of_sixteen_bits_keep_their_shade(cli, folder):
    Image.new("I;16", (20, 20), 0x4000).save(folder / "scan.png")
    assert cli("export", gallery(folder, "scan.png")).code == 0
    page = (folder / "gallery.html").read_text(encoding="utf-8")
    [kept] = re.findall(r'data:image/webp;base64,([^"]+)', page)
    image = Image.open(io.BytesIO(base64.b64decode(kept))).convert("L")
    assert image.getpixel((9, 9)) == pytest.approx(0x40, abs=3)


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("absent.png", "missing-file"),
        ("../outside.png", "outside-folder"),
        ("drawing.png", "wrong-kind-of-file"),
        ("cut.png", "wrong-kind-of-file"),
        ("vast.png", "file-too-large"),
    ],
)
def test_a_picture_that_cannot_be_used_is_a_diagnostic(cli, folder, monkeypatch, path, name):
    monkeypatch.setattr(pictures, "MOST_PIXELS", 10_000)
    Image.new("RGB", (101, 100)).save(folder / "vast.png")
    Image.effect_noise((50, 50), 99).save(folder.parent / "outside.png")
    (folder / "cut.png").write_bytes((folder.parent / "outside.png").read_bytes()[:400])
    (folder / "drawing.png").write_text(f"<svg>{SCRIPT}</svg>")
    for command in ("check", "export"):
        result = cli(command, gallery(folder, path))
        assert (result.code, f"error[{name}]" in result.out + result.err) == (1, True)
    assert not (folder / "gallery.html").exists()
