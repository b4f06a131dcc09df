"""Doing on the page what a person would."""

from nightdsl.cli.web.page import Opening, page_text
from nightdsl.interpreter.records.reader import parse_record
from nightdsl.interpreter.records.writer import record_of

DESKTOP = {"width": 1100, "height": 700}
PHONE = {"width": 375, "height": 667}
WAITING = ".deciding, .curtain, .ended, .failed, .reviewing, .setup, dialog[open]"


class Tab:
    def __init__(self, page, folder):
        self.page = page
        self.folder = folder

    def __call__(self, selector):
        return self.page.locator(selector)

    def visit(self, path):
        self.page.goto(path.as_uri())
        self.wait()

    def open(self, game, opening=None):
        path = self.folder / "page.html"
        path.write_text(page_text([game], opening), encoding="utf-8")
        self.visit(path)

    def sit(self, state, seats="person", example=None):
        """Play on from a state, with bots that do not wait. The last of `seats` fills the rest."""
        words = seats.split(",")
        words += words[-1:] * (state.game.players - len(words))
        record = record_of(state, table={"seats": ",".join(words)}, example=example)
        self.open(state.game, Opening(record, plays_on=True))
        self.page.evaluate("setPace(0)")

    def wait(self):
        """Until it is up to a person."""
        self(WAITING).first.wait_for()

    def reload(self):
        self.page.reload()
        self.wait()

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()

    def menu(self, label):
        self.press("Menu")
        self("dialog").get_by_role("button", name=label, exact=True).click()

    def pick(self, *names):
        for name in names:
            self(f'button.card[data-face="{name}"][aria-pressed="false"]').first.click()

    def cell(self, name):
        return self(f'[data-cell="{name}"]')

    def all(self, selector, attribute):
        return self(selector).evaluate_all("(all, a) => all.map(e => e.getAttribute(a))", attribute)

    def texts(self, selector):
        return self(selector).all_text_contents()

    def log(self):
        return self.texts("#log p > span:last-child")

    def download(self):
        with self.page.expect_download() as download:
            self.menu("Download record")
        path = self.folder / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def record(self):
        """What a download would hold, without the wait."""
        return parse_record(self.page.evaluate("recordText(page.screen.match)"))

    def upload(self, data):
        with self.page.expect_file_chooser() as chooser:
            if self(".setup").count():
                self.press("Open a record")
            else:
                self.menu("Open a record")
        data = data.encode() if isinstance(data, str) else data
        chooser.value.set_files({"name": "a.record", "mimeType": "text/plain", "buffer": data})


def told(state, seat):
    """The lines that the interpreter tells a seat, which the page's log must equal."""
    unlogged = "note", "explain", "question"
    return [event.text for event in state.narration(seat) if event.kind not in unlogged]
