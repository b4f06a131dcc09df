"""One whole game in Firefox. Playwright cannot drive Debian's, so this speaks WebDriver BiDi."""

import json
import re
import shutil
import subprocess

import pytest
from nightdsl.cli.web.page import Opening, page_text
from nightdsl.interpreter.records.reader import parse_record
from nightdsl.interpreter.records.replays import restore
from nightdsl.interpreter.records.writer import record_of
from support import game
from support.browser_tabs import PLAY_TO_THE_END, RECORD, told
from websockets.sync.client import connect

PLAY = f"""(async () => {{
  (await import("#table/settings.js")).setSetting("pace", 0);
  const {{ page }} = await import("#screens/main.js");
  await ({PLAY_TO_THE_END})();
  const log = [...document.querySelectorAll("#log p > span:last-child")].map((x) => x.textContent);
  const hasThread = (await import("#local/table.js")).thinker.worker instanceof Worker;
  return JSON.stringify([{RECORD}, log, hasThread]);
}})()"""


@pytest.fixture
def firefox(tmp_path):
    """Sends a command, and returns its result."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("this test needs Firefox on PATH")
    command = [program, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))
            with connect(f"{address[0]}/session", proxy=None) as socket:

                def send(method, **params):
                    socket.send(json.dumps({"id": 1, "method": method, "params": params}))
                    return json.loads(socket.recv(timeout=240))["result"]

                yield send
        finally:
            process.kill()


def test_a_game_is_played_to_its_end_against_a_bot_on_its_own_thread(firefox, tmp_path):
    loaded, path = game("midsummer", 2), tmp_path / "page.html"
    record = record_of(loaded.start(7), table={"seats": "person,search:20"})
    path.write_text(page_text([loaded], Opening(record, plays_on=True)), encoding="utf-8")
    firefox("session.new", capabilities={})
    tab = {"context": firefox("browsingContext.create", type="tab")["context"]}
    firefox("browsingContext.navigate", url=path.as_uri(), wait="complete", **tab)
    played = firefox("script.evaluate", expression=PLAY, target=tab, awaitPromise=True)
    assert played["type"] == "success", played
    text, log, has_thread = json.loads(played["result"]["value"])
    state = restore(parse_record(text), loaded)
    assert (state.is_over, log, has_thread) == (True, told(state, 0), True)
