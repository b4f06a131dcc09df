"""The page and the sheets, and how figures are rounded."""

import csv
import os
import shutil
from html.parser import HTMLParser

import pytest
from nightdsl.cli.report import figures
from nightdsl.cli.report.csv_writer import text_cell
from nightdsl.interpreter.playtest.estimates import Effect, Estimate

TITLE = "</title><img src=x onerror=alert(1)> $a^$ 夜"
CARD = "=1+<script>alert(1)</script>"
GAME = f"""game "{TITLE}"
players Zoë, Bo
cards thing from "things.csv"
zone hand per player, face up
action play(card in hand): move card to box
action wait:
    rule never "<b>No.</b>": hand is empty
    say "<i>Waiting</i>"
play:
    move thing in box to hand
    choose play or wait
ending done after game: player wins
"""


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [v for k, v in attributes if k.endswith(("src", "href")) and v[0] != "#"]

    def handle_data(self, text):
        self.text += text


@pytest.fixture
def odd_names(folder):
    (folder / "odd.ngl").write_text(GAME, encoding="utf-8")
    (folder / "things.csv").write_text(f"name\n{CARD}\nplain\n", encoding="utf-8")
    (folder / "=$x^$&.ngl").write_text('variant "<u>" of "odd.ngl"\nremove action wait\n')


def test_the_page_in_a_browser(data, odd_names, folder):
    api = pytest.importorskip("playwright.sync_api")
    data("simulate", "odd.ngl", "--games", 64, "--report", "out.html")
    program = os.environ.get("NIGHTDSL_BROWSER") or shutil.which("chromium")
    with api.sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=program)
        except api.Error:
            pytest.skip("Chromium is not installed")
        page = browser.new_context(offline=True, viewport={"width": 375, "height": 700}).new_page()
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto((folder / "out.html").as_uri())
        assert len(asked) == 1
        assert page.inner_text("h1") == TITLE
        assert page.get_by_role("cell", name=CARD, exact=True).count() >= 1
        assert page.locator("script, img").count() == 0
        assert page.locator("figure svg").first.bounding_box()["width"] > 300
        assert {"Zoë", "Bo"} <= set(page.locator("figure text").all_text_contents())
        never = [text.strip() for text in page.locator("tr.never .text").all_inner_texts()]
        assert never == ["action wait:", 'say "<i>Waiting</i>"']
        assert page.locator("tr.run", has_text="choose play").locator(".count").inner_text() == "64"
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        overflow = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).length"
        assert page.eval_on_selector_all(".scroll", overflow) == 0


def test_names_stay_text_in_a_study_of_balance(data, odd_names, folder):
    # Throwing a card away is not taking it.
    assert [x["taken_by"] for x in data("balance", "odd.ngl", "--games", 2)["cards"]] == [None] * 2
    (folder / "odd.ngl").write_text(
        GAME.replace("move card to box", "reveal card"), encoding="utf-8"
    )
    data("balance", "odd.ngl", "--games", 40, "--report", "out.html", "--csv", "out.csv")
    page = Page(folder / "out.html")
    assert not {"script", "img"} & set(page.tags) and CARD in page.text and "svg" in page.tags
    rows = csv.DictReader((folder / "out.csv").read_text("utf-8-sig").splitlines())
    assert [row["name"] for row in rows] == [f"'{CARD}", "plain"]


def test_rounded_figures_add_up():
    change = Effect(0.0149, -0.02, 0.05, 0.05)
    assert figures.adding_up(0.2641, 0.279, change, "share") == ("26%", "28%", "+2 points")


def test_names_stay_text_in_a_comparison(data, odd_names, folder):
    words = "odd.ngl", "=$x^$&.ngl", "--games", 20, "--report", "out.html", "--csv", "out.csv"
    data("compare", *words)
    page = Page(folder / "out.html")
    assert not {"script", "img", "u"} & set(page.tags) and page.links == []
    assert TITLE in page.text and page.tags.count("svg") == 3
    assert (folder / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader((folder / "out.csv").read_text("utf-8-sig").splitlines()))
    assert {row["variant"] for row in rows} == {"'=$x^$&.ngl"}
    assert f"card:{CARD}" in {row["measure"] for row in rows}


def test_a_games_own_sheet_is_never_replaced(cli, odd_names, folder):
    assert cli("simulate", "odd.ngl", "--csv", "things.csv").code == 2
    assert CARD in (folder / "things.csv").read_text(encoding="utf-8")


def test_a_sweep_is_plotted(data, folder):
    words = "--vary", "turns=2..3", "--vary", "fewest_win=true,false", "--games", 50
    data("sweep", "dice.ngl", *words, "--report", "out.html")
    page = Page(folder / "out.html")
    assert "Darker is nearer the aim" in page.text and "fewest_win=false" in page.text
    assert page.tags.count("svg") >= 5


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "＝1"])
def test_a_formula_is_quoted(text):
    assert text_cell(text).startswith("'") and text_cell("Puck") == "Puck"


@pytest.mark.parametrize(
    ("estimate", "unit", "text"),
    [
        (Estimate(0.58, 0.551, 0.609), "share", "58%, from 55 to 61"),
        (Estimate(0.5012, 0.5002, 0.5022), "share", "50.12%, from 50.02 to 50.22"),
        (Estimate(0.99999, 0.94, 1), "share", "99.999%, from 94 to 100"),
        (Estimate(0.0001, 0, 0.05), "share", "0.01%, from 0 to 5"),
        (Estimate(1234.56, 1200, 1270), "number", "1,235, from 1,200 to 1,270"),
    ],
)
def test_rounding(estimate, unit, text):
    assert figures.ranged(estimate, unit) == text
