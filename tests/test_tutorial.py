"""The tutorial, followed as a reader would: each file saved, each edit made, each command run."""

import re
import shlex
from pathlib import Path

from support import ROOT

BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
DECLARATION = re.compile(r"^(\w+(?: \w+)?).*\n(?: .*\n)*", re.MULTILINE)


def edited(text, fragment):
    """A declaration takes the place of its namesake, and a lone statement that of its like."""
    if fragment.startswith(" "):
        return re.sub(rf"{fragment.partition(':')[0]}:.*\n", fragment, text)
    for new in DECLARATION.finditer(fragment):
        old = next((found for found in DECLARATION.finditer(text) if found[1] == new[1]), None)
        text = text.replace(old[0], new[0]) if old else text + new[0]
    return text


def plain(output):
    """Line numbers depend on where the reader leaves blank lines, and wrapping on their screen."""
    return " ".join(re.sub(r"(?<=\.ngl):\d+|^\d+ (?=\|)", "", output, flags=re.MULTILINE).split())


def test_every_command_prints_what_the_tutorial_says(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    commands = 0
    for block in BLOCK.finditer(page):
        kind, text = block.groups()
        saved = Path(re.findall(r"`(\w+\.ngl)`", page[: block.start()])[-1])
        if kind == "ngl":
            saved.write_text(text, encoding="utf-8")
        elif kind == "text" and not text.startswith("Player"):
            saved.write_text(edited(saved.read_text(encoding="utf-8"), text), encoding="utf-8")
        elif kind == "console":
            command, _, quoted = text.partition("\n")
            result = cli(*shlex.split(command)[2:])
            printed = plain(result.err + result.out)
            for passage in quoted.split("...\n"):
                assert plain(passage) in printed, command
            commands += 1
    assert commands >= 5
