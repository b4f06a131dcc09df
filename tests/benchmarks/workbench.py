"""`nightdsl workbench`: the time from a save to a playable table, and whether memory grows.

    .venv/bin/python tests/benchmarks/workbench.py [--saves 200]

Each save changes a number in the rules, with twenty moves played, and the playtest and the checks
of the last save running. The time runs until Chromium has drawn the new rules' table.
"""

import argparse
import re
import shutil
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from support import ROOT
from support.servers import Process, play_out

TARGET_SECONDS = 2
MOST_GROWTH = 1.1
FEW_SAVES = 8
RULEBOOKS = "4mation", "midsummer", "jailbreak", "4am"


def measure(browser, name, saves, folder):
    path = Path(shutil.copy(ROOT / "games" / f"{name}.ngl", folder))
    text, times, memory = path.read_text("utf-8"), [], []
    with Process("workbench", path, folder=folder) as server:
        designer, page = server.client(), browser.new_page()
        designer.until(lambda x: x["desk"])
        designer.ask("arrange", bots=[""] * len(designer["desk"]["bots"]), sees_all=True)
        play_out([designer], lambda moves: moves[0], 20)
        designer.close()
        page.goto(server.link)
        page.locator(".deciding, .ended").wait_for()
        for save in range(saves):
            time.sleep(2 if saves == FEW_SAVES else 0.3)
            # An ending that never comes is new code to compile, and leaves the moves as they are.
            ending = f"ending late: nobody wins when round > {5000 + save}"
            changed = re.sub('^game "', f'game "{save}: ', text, count=1, flags=re.MULTILINE)
            started = time.monotonic()
            path.write_text(f"{changed}\n{ending}\n", "utf-8")
            page.wait_for_function(
                "(title) => document.querySelector('.playing:has(.deciding, .ended) h1')"
                "?.textContent.startsWith(title)",
                arg=f"{save}: ",
                polling="raf",
            )
            times.append(time.monotonic() - started)
            memory.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)
        page.close()
    print(
        f"{name}: {saves} saves, median {median(times):.2f} s, slowest {max(times):.2f} s"
        f" ({max(times) / TARGET_SECONDS:.2f} of the target)",
        flush=True,
    )
    return max(times), memory


def main(saves):
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        slowest = max(measure(browser, name, FEW_SAVES, Path(folder))[0] for name in RULEBOOKS)
        _, memory = measure(browser, "midsummer", saves, Path(folder))
    quarters = [median(memory[n * saves // 4 : (n + 1) * saves // 4]) for n in range(4)]
    growth = quarters[-1] / quarters[0]
    print(f"Memory by quarter: {', '.join(f'{x:.0f}' for x in quarters)} MB ({growth:.2f} times)")
    return slowest > TARGET_SECONDS or growth > MOST_GROWTH


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--saves", type=int, default=200)
    sys.exit(main(parser.parse_args().saves))
