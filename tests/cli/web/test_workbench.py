"""A designer's day, from a sheet of cards, in a real browser."""

from support.browser_tabs import PHONE, PLAY_TO_THE_END
from support.servers import Process

SHEET = "Name,Points,Copies\nPear,1,8\nPlum,2,6\nPeach,3,4\n"


def download(tab, job):
    with tab.page.expect_download() as saved:
        tab(f"[data-job={job}] .primary").click(timeout=120_000)
    return saved.value.path().read_bytes()


def test_a_sheet_becomes_a_game_that_is_played_changed_printed_and_shared(browsers, tmp_path):
    (sheet := tmp_path / "fruit.csv").write_text(SHEET)
    with Process("workbench", folder=tmp_path) as server:
        tab = browsers({"width": 1300, "height": 800})
        tab.page.set_default_timeout(40_000)
        tab.page.goto(server.link)
        tab.press("Start from fruit.csv")
        tab("#table .card.legal").first.click()
        tab(".prompt .primary").click()
        tab("#log .move").nth(1).wait_for(state="attached")
        tab.page.get_by_label("See every hand").click()

        rules = tmp_path / "fruit.ngl"
        good = rules.read_text()
        rules.write_text(good.replace("shuffle", "shufle"))
        assert "fruit.ngl:" in tab(".mistakes pre").inner_text()
        rules.write_text(good)
        sheet.write_text(SHEET + "<b>Quince</b>,9,1\n")
        tab("#bench > .notice").wait_for()
        tab.press("Cards")
        assert "<b>Quince</b>" in tab("dialog").inner_text()
        tab.keys("Escape")

        tab.press("Save as an example")
        tab.page.get_by_label("Name").fill("Two down")
        tab.press("Next")
        tab.press("Add to fruit.ngl")
        tab(".passed").filter(has_text="Two down").wait_for()

        tab("[data-tab=Change]").click()
        tab.page.get_by_label("Pear: points").fill("7")
        tab.page.keyboard.press("Tab")
        tab.press("Save as a variant")
        tab.page.get_by_label("Name", exact=True).fill("Sweet pears")
        tab.press("Save")
        tab.press("Stay here")
        assert "7" in (tmp_path / "fruit-sweet-pears.ngl").read_text()
        tab("[data-tab=Playtest]").click()
        tab.page.get_by_label("Playtest bots").select_option(label="Random")
        tab(".findings .notable").filter(has_text="Final score").first.wait_for()

        tab("[data-tab=Share]").click()
        for label in ("Print", "Export", "Invite", "Start the server"):
            tab.press(label)
        assert download(tab, "print").startswith(b"%PDF")
        assert b"<!doctype html>" in download(tab, "export")
        host = browsers(PHONE)
        host.page.goto(tab("[data-job=invite] a").get_attribute("href"))
        host.page.get_by_text("Variants").click()
        host.page.get_by_text("Sweet pears").wait_for()

        tab("[data-tab=Play]").click()
        tab.press("Step through")
        tab.press("Start")
        tab.press("Play from here")
        tab(".deciding").wait_for()
        assert tab("#log .move").count() == 0
        tab.page.evaluate(PLAY_TO_THE_END)
        assert tab(".ended").count() == 1
    host(".offline").wait_for()  # Its server went with the workbench.
