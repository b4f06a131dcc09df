"""The front end asks nothing of its host, so that it can run in a browser."""

import json
import subprocess
import sys

from support import rulebook

# It runs in a process of its own, since this one has wasmtime in it already.
SCRIPT = """
import gc, json, os, sys
from nightdsl.grammar.checker import check
from nightdsl.grammar.loading.loader import Bundle, load_bundle
from nightdsl.interpreter.lowering import lower

def watch(event, arguments):
    is_own_code = event == "open" and str(arguments[0]).endswith((".py", ".pyc", ".lark"))
    if event.startswith(("open", "os.mk", "os.rename", "_thread.", "subprocess", "socket")):
        asked.extend([] if is_own_code else [f"{event} {arguments[0]}"])

files, main = json.load(sys.stdin)
asked, before = [], (sys.getrecursionlimit(), gc.isenabled(), gc.get_threshold())
sys.dont_write_bytecode = True
os.geteuid = sys.setrecursionlimit = gc.disable = gc.set_threshold = gc.freeze = None
sys.addaudithook(watch)
program = lower(check(load_bundle(Bundle(tuple(map(tuple, files)), main))))
assert before == (sys.getrecursionlimit(), gc.isenabled(), gc.get_threshold())
print(json.dumps([len(program.zones), asked, "wasmtime" in sys.modules]))
"""


def test_a_game_loads_with_no_disk_threads_or_wasmtime():
    bundle = rulebook("kuhn_poker").bundle
    given = json.dumps([bundle.files, bundle.main])
    printed = subprocess.check_output([sys.executable, "-c", SCRIPT], input=given, text=True)
    zones, asked, has_wasmtime = json.loads(printed)
    assert (zones > 1, asked, has_wasmtime) == (True, [], False)
