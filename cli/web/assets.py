"""The page's styles, and its scripts as modules that need no other file."""

from __future__ import annotations

from base64 import b64encode
from functools import cache
from importlib.resources import files

_ROOT = files(__package__)


def asset(*path: str) -> str:
    return _ROOT.joinpath(*path).read_text(encoding="utf-8")


def data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


@cache
def styles() -> str:
    names = sorted(each.name for each in (_ROOT / "styles").iterdir())
    return "\n".join(asset("styles", name) for name in names)


@cache
def modules() -> dict[str, str]:
    """An import map. A page on the disk may not load files, so each module is a `data:` URL.

    Such a module has no folder, so scripts name each other from the top, as in `#table/cards.js`.
    """
    licence = asset("vendor", "preact-licence.txt")
    texts = {"preact": f"/*! Preact\n{licence}*/\n{asset('vendor', 'preact.js')}"}
    for folder in sorted((_ROOT / "scripts").iterdir(), key=lambda each: each.name):
        for name in sorted(each.name for each in folder.iterdir()) if folder.is_dir() else ():
            path = f"{folder.name}/{name}"
            texts[f"#{path}"] = f"{asset('scripts', folder.name, name)}//# sourceURL={path}\n"
    return {name: data_url("text/javascript", text.encode()) for name, text in texts.items()}
