"""The pictures that a game names. Only their pixels are kept, so none can carry a script."""

from __future__ import annotations

import io
import re
import warnings
from pathlib import Path

from attrs import define, field

from ...grammar.base.diagnostics import Diagnostic, FileError, mistake
from ...grammar.base.limits import MISTAKES_SHOWN
from ...grammar.base.words import printable, spaced
from ...grammar.checker.prose import in_words
from ...grammar.loading.loader import Rulebook
from ...grammar.model import types as t
from ...grammar.model.components import Face
from ...grammar.model.presentation import Picture
from ...grammar.model.rules import Rules

MOST_BYTES = 10_000_000
MOST_PIXELS = 25_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
# The longest side that is kept, of a board's or a map's picture and of any other.
_WIDE, _SMALL = 1600, 480
_GAP = re.compile(r"\{(\w+)\}")


@define
class Pictures:
    """Each is a WebP image, and is known by its position in `images`."""

    images: list[bytes] = field(factory=list)
    of_names: dict[str, int] = field(factory=dict)
    of_cards: dict[str, int] = field(factory=dict)  # by a card's name


def read_pictures(rulebook: Rulebook, rules: Rules, *, for_print: bool = False) -> Pictures:
    """Raises `FileError`. A record holds no pictures, so a game that comes from one has none."""
    found, mistakes = Pictures(), list[Diagnostic]()
    read: dict[Path, int | None] = {}
    wide = {spaced(rules.map), spaced(rules.board.name if rules.board else "")}

    def number(picture: Picture, path: str, side: int) -> int | None:
        """Its position in `images`. Each file is read once."""
        if (holder := rulebook.paths.get(picture.span.source)) is None:
            return None
        file = holder.parent / path.replace("\\", "/")
        if file not in read:
            try:
                image = _pixels(picture, holder.parent, file, 2 * side if for_print else side)
            except FileError as error:
                read[file] = None
                mistakes.extend(error.diagnostics)
            else:
                read[file] = len(found.images)
                found.images.append(image)
        return read[file]

    of_cards = {spaced(name) for face in rules.faces for name in (face.name, face.kind)} - wide
    for name, picture in rules.pictures.items():
        side = _WIDE if name in wide else _SMALL
        if name not in of_cards and (at := number(picture, picture.path, side)) is not None:
            found.of_names[name] = at
    printed = {column for face in rules.faces for column in face.details}
    for face in rules.faces:
        names = (name for name in map(spaced, (face.name, face.kind)) if name in of_cards)
        own = next((rules.pictures[name] for name in names if name in rules.pictures), None)
        if own is None:
            continue
        path = _filled(rules, own.path, face, printed)
        has_blank_cell = "{" in own.path and path == _GAP.sub("", own.path)
        if not has_blank_cell and (at := number(own, path, _SMALL)) is not None:
            found.of_cards[face.name] = at
    if mistakes:
        raise FileError(mistakes[:MISTAKES_SHOWN])
    return found


def _filled(rules: Rules, pattern: str, face: Face, printed: set[str]) -> str:
    """A picture's path, with this card's cell in place of each `{column}`."""

    def cell(gap: re.Match[str]) -> str:
        column = gap[1].lower()
        if column == "name":
            return face.name
        if column in face.attributes:
            return in_words(rules, t.thing_of(rules.attributes[column]), face.attributes[column])
        return face.details.get(column, "" if column in printed else gap[0])

    return _GAP.sub(cell, pattern)


def _pixels(picture: Picture, folder: Path, file: Path, side: int) -> bytes:
    from PIL import Image, ImageOps  # Most games have no pictures.

    def fault(name: str, message: str, hint: str = "") -> FileError:
        shown = file.relative_to(folder) if file.is_relative_to(folder) else file
        return mistake(name, picture.span, f"`{printable(shown.as_posix())}` {message}", hint)

    too_large = f"is too large: at most {MOST_BYTES:,} bytes and {MOST_PIXELS:,} pixels."
    try:
        # The first test touches nothing, since on Windows a path can name another computer.
        if not (file.is_relative_to(folder) and file.resolve().is_relative_to(folder.resolve())):
            hint = "Copy it there. This keeps a stranger's game out of your photographs."
            raise fault("outside-folder", "is not in this file's folder, or below it.", hint)
        if not file.is_file():
            hint = "A path starts from the folder that holds this file."
            raise fault("missing-file", "is not there.", hint)
        if file.stat().st_size > MOST_BYTES:
            raise fault("file-too-large", too_large, "Save a smaller copy.")
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise fault("file-too-large", too_large, "Save a smaller copy.")
            upright = ImageOps.exif_transpose(image)
            if upright.mode.startswith("I"):  # `convert` clips 16-bit greys, so all would be white.
                upright = upright.point(lambda shade: shade / 256)
            upright = upright.convert("RGBA")
    except Image.DecompressionBombError:
        raise fault("file-too-large", too_large, "Save a smaller copy.") from None
    except (OSError, ValueError, SyntaxError):
        hint = "Save it as one of those. An SVG file can hold scripts, and so is not used."
        raise fault("wrong-kind-of-file", "is not a whole PNG, JPEG, WebP or GIF.", hint) from None
    upright.thumbnail((side, side))
    kept = io.BytesIO()
    upright.save(kept, "WEBP", quality=85)
    return kept.getvalue()
