"""The page's scripts and styles, each joined into one text."""

from __future__ import annotations

import re
from functools import cache
from importlib.resources import files

_STYLES = ("base", "table", "prompt", "cards", "board", "dialogs")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def asset(*path: str) -> str:
    return files(__package__).joinpath(*path).read_text(encoding="utf-8")


@cache
def styles() -> str:
    return "\n".join(asset("styles", f"{name}.css") for name in _STYLES)


@cache
def script(entry: str) -> str:
    """A module after all that it imports, since a page on the disk may not load other files.

    They then share one scope, so no two modules may declare the same name at their top level.
    """
    joined: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in joined:
            text = asset("scripts", name)
            for needed in _IMPORT.findall(text):
                add(needed)
            joined[name] = _EXPORT.sub("", _IMPORT.sub("", text))

    add(entry)
    return "\n".join(['"use strict";', *joined.values()])
