"""Games and variants by their headings alone, since parsing every file would take seconds."""

from __future__ import annotations

from pathlib import Path

from attrs import frozen

from ...grammar.base.diagnostics import FileError
from ...grammar.loading.files import bundled_games, find_game, make_source, read_text
from ...grammar.syntax import nodes as syntax
from ...grammar.syntax.parser import parse

_STARTS = ("game ", "variant ", "players ", "replace players ")


@frozen
class Heading:
    title: str
    base: str | None = None  # of a variant: the name of its game's file, without `.ngl`
    players: syntax.Players | None = None  # unless it is a variant that leaves them alone


def heading_of(path: Path) -> Heading:
    """Raises `FileError`."""
    lines = read_text(path, path.name).splitlines()
    text = "\n".join(line.removeprefix("replace ") for line in lines if line.startswith(_STARTS))
    title, base, players = path.stem, None, None
    for item in parse(make_source(path.name, text)):
        if isinstance(item, syntax.Title):
            title = item.text
        elif isinstance(item, syntax.Variant):
            title, base = item.title, Path(item.base.text).name.removesuffix(".ngl")
        elif isinstance(item, syntax.Players):
            players = item
    return Heading(title, base, players)


def variants_of(game: str) -> dict[Path, str]:
    """The titles of those that are beside a game, or in a folder `variants` there, or bundled."""
    file, _ = find_game(game)
    near = [path for pattern in ("*.ngl", "variants/*.ngl") for path in file.parent.glob(pattern)]
    bundled = [path for path in bundled_games().values() if file in bundled_games().values()]
    headings = {}
    for path in dict.fromkeys([*sorted(near), *bundled]):
        try:
            headings[path] = heading_of(path)
        except FileError:
            continue  # It may be anything, and nobody has asked for it.
    family = [file]
    for parent in family:
        family += [x for x in headings if headings[x].base == parent.stem and x not in family]
    return {path: headings[path].title for path in family[1:]}
