"""The page's styles, and its scripts as modules that need no other file."""

from __future__ import annotations

import re
from base64 import b64encode
from functools import cache
from importlib.resources import files

_ROOT = files(__package__)
# A script's name in quotes, except in a comment's `import("...")`, which names only a type.
_SCRIPT_NAME = re.compile(r'(?<!import\()"(#\w+/\w+\.js)"')


def asset(*path: str) -> str:
    return _ROOT.joinpath(*path).read_text(encoding="utf-8")


def data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


@cache
def styles(*folders: str) -> str:
    return "\n".join(
        asset(folder, name)
        for folder in folders
        for name in sorted(each.name for each in (_ROOT / folder).iterdir())
    )


@cache
def modules(entry: str) -> dict[str, str]:
    """An import map of all that a script needs, as `data:` URLs, which load even from the disk.

    Such a module has no folder, so scripts name each other from the top, as in `#table/cards.js`.
    """
    licence = asset("vendor", "preact-licence.txt")
    texts = {"preact": f"/*! Preact\n{licence}*/\n{asset('vendor', 'preact.js')}"}
    wanted = [entry]
    for name in wanted:
        if name not in texts:
            texts[name] = f"{asset('scripts', *name[1:].split('/'))}//# sourceURL={name[1:]}\n"
            wanted += _SCRIPT_NAME.findall(texts[name])
    return {name: data_url("text/javascript", text.encode()) for name, text in texts.items()}
