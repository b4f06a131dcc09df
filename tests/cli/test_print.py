"""`nightdsl print`, judged by reading the PDF back."""

from collections import Counter

import pypdfium2
import pytest
from nightdsl.cli.printing import fonts
from PIL import Image
from support import ROOT, game

MM = 72 / 25.4
LONG = " ".join(f"word{n}" for n in range(90)) + " " + "Z" * 70
GAME = f"""game "Trial"
players 2
cards thing:
    | name   | copies | cost | text   |
    | Badger | 7      | 1    | Dig.   |
    | Heron  | 4      | 2    | {LONG} |
    | ../Con | 1      | 3    | TEXT   |
zone table, face up
action take(card in table): move card to box
play:
    move thing to table
    take turns: choose take
ending bare: player wins when table is empty
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "trial.ngl").write_text(GAME, encoding="utf-8")
    return tmp_path


def pages(path):
    return list(pypdfium2.PdfDocument(path.read_bytes()))


def words(path):
    return [page.get_textpage().get_text_bounded() for page in pages(path)]


def outlines(page, width):
    """Of the things that are about that wide, in millimetres, less half the line round each."""
    boxes = ([side / MM for side in each.get_bounds()] for each in page.get_objects())
    return sorted(box for box in boxes if abs(box[2] - box[0] - width) < 0.3)


def test_every_copy_is_there_with_all_its_text_inside_the_card(cli, folder):
    assert cli("print", "trial.ngl").code == 0
    found = Counter(" ".join(words(folder / "trial.pdf")[:2]).split())
    assert (found["Badger"], found["Heron"], found["word89"]) == (7, 4, 4)
    page = pages(folder / "trial.pdf")[0]
    cards = outlines(page, 63)
    inside = "".join(
        page.get_textpage().get_text_bounded(
            *(MM * (x + 2 * way) for x, way in zip(box, (1, 1, -1, -1), strict=True))
        )
        for box in cards
    )
    assert Counter("".join(inside.split())) == Counter(
        "".join(words(folder / "trial.pdf")[0].split())
    )


@pytest.mark.parametrize(
    ("flags", "paper", "card"),
    [
        ([], (210, 297), (63, 88)),
        (["--paper", "Letter", "--card-size", "tarot"], (215.9, 279.4), (70, 120)),
        (["--card-size", "50x75"], (210, 297), (50, 75)),
    ],
)
def test_cards_are_their_size_and_each_has_a_back_behind_it(cli, folder, flags, paper, card):
    assert cli("print", "trial.ngl", "--backs", *flags).code == 0
    all_pages = pages(folder / "trial.pdf")
    assert [side / MM for side in all_pages[0].get_size()] == pytest.approx(paper, abs=0.1)
    count = 0
    for front, back in zip(all_pages[::2], all_pages[1::2], strict=False):
        fronts, backs = outlines(front, card[0]), outlines(back, card[0] * 0.84)
        assert [box[3] - box[1] for box in fronts] == pytest.approx(
            [card[1]] * len(fronts), abs=0.3
        )
        turned = sorted(
            (round(paper[0] - (a + c) / 2, 1), round((b + d) / 2, 1)) for a, b, c, d in backs
        )
        own = sorted((round((a + c) / 2, 1), round((b + d) / 2, 1)) for a, b, c, d in fronts)
        assert [*sum(turned, ())] == pytest.approx([*sum(own, ())], abs=0.11)
        count += len(fronts)
    assert count == 12


def test_each_page_of_a_large_board_has_its_caption_in_a_font_of_ours(cli, folder):
    assert cli("print", "4mation", "--set", "size=13", "-o", "out.pdf").code == 0
    parts = [x for x in pages(folder / "out.pdf") if "join." in x.get_textpage().get_text_bounded()]
    assert len(parts) == 4
    for page in parts:
        *_, caption = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
        assert "DejaVu" in caption.get_font().get_base_name()


def test_saving_ink_uses_much_less(cli, folder):
    def ink(*flags):
        cli("print", "tiles", *flags)
        image = pages(folder / "tiles.pdf")[0].render(scale=0.3).to_pil().convert("L")
        return sum(count * (255 - shade) for shade, count in enumerate(image.histogram()))

    assert ink("--save-ink") < ink() / 4


def test_only_what_has_changed_is_printed(cli, folder):
    changes = ("--set", "Badger.cost=2", "--set", "Heron.copies=6")
    result = cli("print", "trial.ngl", "--changed-from", "trial.ngl", *changes)
    found = Counter(" ".join(words(folder / "trial.pdf")).split())
    assert (found["Badger"], found["Heron"], found["TEXT"]) == (7, 2, 0)
    assert "Take out of the old set: Badger ×7." in result.err
    same = cli("print", "trial.ngl", "--changed-from", "trial.ngl", "-o", "same.pdf")
    assert (same.code, (folder / "same.pdf").exists()) == (0, False)


def test_images_are_written_for_each_card_and_for_a_virtual_tabletop(cli, folder):
    for _ in range(2):
        assert cli("print", "trial.ngl", "--png", "each", "--tabletop", "all").code == 0
    sizes = {path.name: Image.open(path).size for path in folder.rglob("*.png")}
    assert sizes == {
        **dict.fromkeys(("Badger.png", "Heron.png", "Con_.png", "back_of_cards.png"), (744, 1039)),
        "cards-sheet-1-with-12.png": (4090, 4004),
        "cards-sheet-back.png": (409, 572),
    }
    Image.new("RGB", (5, 5)).save(folder / "each" / "Badger.png")
    assert cli("print", "trial.ngl", "--png", "each").code == 2
    assert Image.open(folder / "each" / "Badger.png").size == (5, 5)


def test_other_scripts_are_set_and_a_character_with_no_font_is_named(cli, folder, monkeypatch):
    monkeypatch.setattr(fonts, "_machine_fonts", list)
    (folder / "trial.ngl").write_text(GAME.replace("TEXT", "Жук שלום 龍"), encoding="utf-8")
    result = cli("print", "trial.ngl")
    assert (result.code, result.err.count("No font"), "U+9F8D" in result.err) == (0, 1, True)
    assert "Жук" in words(folder / "trial.pdf")[1]


@pytest.mark.parametrize(
    "arguments",
    [["--paper", "a9"], ["--card-size", "500x5"], ["-o", "trial.ngl"], ["-o", "theirs.pdf"]],
)
def test_a_wrong_command_writes_nothing(cli, folder, arguments):
    (folder / "theirs.pdf").write_bytes(b"%PDF-1.4 a publisher's")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert cli("print", "trial.ngl", *arguments).code == 2
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("4mation", {"cube": 48, "g7": 1}),
        ("gem_trader", {"gold": 5}),
        ("routes", {"column": 8}),
        ("dice", {"Anything": 1, "dice": 1}),
        ("backgammon", {"checkers": 30}),
        ("battleship", {"j10": 4}),
        ("hexagons", {"e5": 1}),
        ("kalah", {"(South)": 6}),
    ],
)
def test_boards_tokens_sheets_and_the_rulebook_are_there(cli, folder, name, expected):
    small = ROOT / "tests" / "language" / f"{name}.ngl"
    is_small = name in ("hexagons", "kalah")
    assert cli("print", small if is_small else name, "-o", "out.pdf").code == 0
    found = Counter(" ".join(words(folder / "out.pdf")).split())
    assert {word: min(found[word], least) for word, least in expected.items()} == expected
    assert is_small or game(name).title in " ".join(words(folder / "out.pdf"))
