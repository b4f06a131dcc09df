"""From a game's name or path to one list of declarations, with everything that it brings in."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from attrs import field, frozen

from . import syntax as s
from .files import Bundle, Disk, Packed, bundled_games
from .parser import parse
from .source import Source
from .typography import check_indents

__all__ = ["Bundle", "Rulebook", "bundled_games", "load_bundle", "load_rulebook"]


@frozen
class Rulebook:
    title: str
    source: Source
    declarations: tuple[s.Declaration, ...] = field(repr=False)
    changes: tuple[object, ...] = field(repr=False)
    bundle: Bundle = field(repr=False)


def load_rulebook(
    game: str | os.PathLike[str],
    variants: Sequence[str | os.PathLike[str]] = (),
    *,
    unsaved: Mapping[Path, str] | None = None,
) -> Rulebook:
    """`game` and each variant is a path or a bundled name. `unsaved` text stands in for a file's."""
    disk = Disk(unsaved or {})
    source, name = disk.open(game)
    return _load(disk, source, lambda: Bundle(tuple(disk.texts.items()), name))


def load_bundle(bundle: Bundle) -> Rulebook:
    packed = Packed(bundle)
    return _load(packed, packed.open(bundle.main), lambda: bundle)


def _load(files, source, bundle):
    seen, out = set(), []

    def visit(source):
        seen.add(source)
        check_indents(source)
        items = parse(source)
        for item in items:
            if (
                isinstance(item, s.Use)
                and (used := files.bring_in(item.path, "library")) not in seen
            ):
                visit(used)
        out.extend(item for item in items if not isinstance(item, s.Use | s.Language))

    visit(source)
    title = next((d.text for d in out if isinstance(d, s.Title)), PurePosixPath(source.name).stem)
    return Rulebook(title, source, tuple(out), (), bundle())
