"""Doing on the page what a person would."""

from nightdsl import load
from nightdsl.cli.web.page import Opening, page_text
from nightdsl.interpreter.api.events import Chance
from nightdsl.interpreter.bots import make_bots
from nightdsl.interpreter.core import layout
from nightdsl.interpreter.records.reader import parse_record
from nightdsl.interpreter.records.writer import record_of

from support import ROOT, game

DESKTOP = {"width": 1100, "height": 700}
PHONE = {"width": 390, "height": 720}
LANDSCAPE = {"width": 720, "height": 390}
WAITING = ".deciding, .curtain, .ended, .failed, .reviewing, .setup, dialog[open]"
RECORD = '(await import("#local/record.js")).recordText(page.played.match)'
MAKE_MOVES = (ROOT / "tests" / "support" / "make_moves.js").read_text(encoding="utf-8")
# A hasty player presses on, then a finished move, then a highlight, then any move.
PLAY_TO_THE_END = """async () => {
  const wanted = ["dialog .primary", ".move.primary", "#table .legal", ".prompt .move"];
  while (!document.querySelector(".ended, .failed")) {
    wanted.map((selector) => document.querySelector(selector)).find(Boolean)?.click();
    await new Promise((go) => setTimeout(go, 5));
  }
}"""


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
        self.pace(0)

    def inside(self, expression, argument=None):
        """Evaluates JavaScript in which `page` is the page's own `Page`, and `it` the argument."""
        script = f"""async (it) => {{
          const {{ page }} = await import("#screens/main.js");
          return {expression};
        }}"""
        return self.page.evaluate(script, argument)

    def pace(self, wait):
        self.inside('(await import("#table/settings.js")).setSetting("pace", it)', wait)

    def make(self, moves):
        """Makes moves, each a list of codes, by pressing things. Returns the codes on offer."""
        return self.page.evaluate(MAKE_MOVES, moves)

    def settle(self):
        """Until keys and presses count again."""
        self("body:not([data-settling])").wait_for()

    def keys(self, *keys):
        for key in keys:
            self.settle()
            self.page.keyboard.press(key)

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

    def take_screen(self):
        """Past the curtain, however many steps it has."""
        self.wait()
        while self(".curtain").count():
            self(".curtain .primary").click()
            self.settle()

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
        return parse_record(self.inside(RECORD))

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
    logged = "round", "move", "say", "detail", "ending"
    return [event.text for event in state.narration(seat) if event.kind in logged]


def whole_moves(state, bots, most):
    """Plays on. Returns each move's codes, of which a pick has several, and those on offer."""
    moves, offers = [], []
    while not state.is_over and len(moves) < most:
        offers.append([move.code for move in state.legal_moves()])
        moves.append([])
        made = state.block[layout.DECISIONS]
        while state.block[layout.DECISIONS] == made and not state.is_over:
            move = bots[state.to_move].choose(state)
            moves[-1].append(move.code)
            state.apply(move)
    return moves, offers


def written(tab, text):
    path = tab.folder / "written.ngl"
    path.write_text(text, encoding="utf-8")
    return load(path)


def after(name, *moves, seed=1):
    state = game(name).start(seed)
    for move in moves:
        state.apply(move)
    return state


def bots_play(state, moves):
    bots = make_bots("random", state.game, state.seed)
    for _ in range(moves):
        if not state.is_over:
            state.apply(bots[state.to_move].choose(state))
    return state


def moves_in(record):
    return [step.text for step in record.steps if not isinstance(step, Chance)]
