"""How long the page takes to answer a tap, from the press to the next frame that is painted.

    python tests/benchmarks/taps.py [--desktop] [--moves N] [GAME ...]

It exits with 1 if a game's median is over 100 ms.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from nightdsl.interpreter.bots import make_bots
from playwright.sync_api import sync_playwright
from support import game
from support.browser_tabs import DESKTOP, PHONE, Tab, whole_moves

GAMES = "4am 4mation jailbreak midsummer bluff deck_builder dice draft gem_trader routes tiles"
TARGET = 100
TAPS = """async () => {
  const times = [];
  const wanted = ["dialog .primary", ".move.primary", "#table .legal", ".prompt .move"];
  for (let tries = 0; times.length < 15 && tries < 300; tries++) {
    if (document.querySelector(".ended")) break;
    await new Promise((go) => setTimeout(go, 400));
    const thing = wanted.map((selector) => document.querySelector(selector)).find(Boolean);
    if (!thing) {
      table.dispatchEvent(new PointerEvent("pointerdown"));
      continue;
    }
    const start = performance.now();
    thing.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    times.push(performance.now() - start);
  }
  return times;
}"""


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="GAME", default=GAMES.split())
    parser.add_argument(
        "--desktop", dest="size", action="store_const", const=DESKTOP, default=PHONE
    )
    parser.add_argument("--moves", type=int, help="how many to play before the first tap")
    arguments = parser.parse_args()
    is_missed = False
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in arguments.names:
            state, bots = game(name).start(3), make_bots("random", game(name), 3)
            whole_moves(state, bots, arguments.moves or (4 if name in ("4mation", "bluff") else 20))
            if state.is_over:
                parser.error(f"{name} is over before the first tap")
            tab = Tab(browser.new_page(viewport=arguments.size), Path(folder))
            tab.sit(state, "person,random")
            tab.pace(300)
            times = tab.page.evaluate(TAPS)
            median = statistics.median(times)
            is_missed |= median > TARGET
            print(f"{name:14} median {median:4.0f} ms, slowest {max(times):4.0f} of {len(times)}")
            tab.page.close()
    return int(is_missed)


if __name__ == "__main__":
    sys.exit(main())
