from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...grammar.base.diagnostics import UsageError
from ...grammar.base.words import did_you_mean, listed
from ...interpreter.api.files import write_atomically
from ..arguments.options import shell_word
from ..arguments.targets import check_new
from ..text.output import show

if TYPE_CHECKING:
    from ...grammar.loading.loader import Rulebook


def command(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="The .ngl file to make.")
    ] = None,
    template: Annotated[
        str | None,
        typer.Option("--template", metavar="KIND", help="`cards` (the default) or `grid`."),
    ] = None,
    variant: Annotated[
        str | None,
        typer.Option("--variant", metavar="GAME", help="Start a variant of this game."),
    ] = None,
    copy: Annotated[
        str | None, typer.Option("--copy", metavar="GAME", help="Copy this bundled game.")
    ] = None,
    sheet: Annotated[
        Path | None,
        typer.Option("--from", metavar="SHEET", help="Start a game with this spreadsheet's cards."),
    ] = None,
) -> None:
    """Start a card game, a grid game, a variant, a copy, or a game from your own cards."""
    from ...grammar.loading.files import bundled_games, games_folder
    from ...grammar.syntax.names import quote

    if sum(choice is not None for choice in (template, variant, copy, sheet)) > 1:
        raise UsageError("Give only one of --template, --variant, --copy and --from.")
    if variant is not None:
        path = _new_path(file, "my-variant")
        text = "".join(f"{line}\n" for line in _variant(variant, path))
    elif sheet is not None:
        from ..text.sheet_game import game_from_sheet

        path = _new_path(file, str(sheet.with_suffix(".ngl")) if sheet.name else "my-game")
        text = game_from_sheet(sheet, path, _title(path))
    elif copy is not None:
        original = _pick(copy, bundled_games(), "bundled game")
        path = _new_path(file, f"my-{original.stem}")
        text = _with_own_tables(original, path)
    else:
        templates = {p.stem: p for p in sorted((games_folder() / "templates").glob("*.ngl"))}
        original = _pick("cards" if template is None else template, templates, "template")
        path = _new_path(file, "my-game")
        text = f"game {quote(_title(path))}\n" + original.read_text("utf-8").partition("\n")[2]
    write_atomically(path, text)
    word = shell_word(f"./{path}" if str(path).startswith("-") else str(path))
    show(f"Made {path}. Open it in any text editor, and try:")
    for name in ("run", "check", "rules"):
        show(f"  nightdsl {name} {word}")


def _with_own_tables(original: Path, path: Path) -> str:
    """The game's text, once its spreadsheets have been copied, under names that go with `path`."""
    from ...grammar.syntax.names import quote

    text = original.read_text(encoding="utf-8")
    copies = {
        table: path.with_name(path.stem + table.name.removeprefix(original.stem))
        for table in sorted(original.parent.glob("*.csv"))
        if quote(table.name) in text
    }
    for copy in copies.values():
        check_new(copy)
    for table, copy in copies.items():
        write_atomically(copy, table.read_bytes())
        text = text.replace(quote(table.name), quote(copy.name))
    return text


def _pick(name: str, known: dict[str, Path], what: str) -> Path:
    key = name.lower().removesuffix(".ngl")
    if key not in known:
        hint = did_you_mean(name, known) or f"The {what}s are {listed(known)}."
        raise UsageError(f"There is no {what} called `{name}`. {hint}")
    return known[key]


def _new_path(file: str | None, otherwise: str) -> Path:
    typed = otherwise if file is None else file
    if not typed.strip() or typed.endswith(("/", os.sep)) or Path(typed).name in ("", ".."):
        raise UsageError(f"Give the new file a name, such as `{otherwise}.ngl`.")
    path = Path(typed if typed.lower().endswith(".ngl") else f"{typed}.ngl")
    if path.is_symlink():  # Even one that leads nowhere yet.
        raise UsageError(f"`{path}` is a link to another file. Name a new file.")
    check_new(path)
    return path


def _title(path: Path) -> str:
    words = "".join(c if c.isprintable() else " " for c in re.sub("[-_]", " ", path.stem)).strip()
    return words[:1].upper() + words[1:]


def _variant(game: str, path: Path) -> Iterator[str]:
    from ...grammar.loading.loader import load_rulebook
    from ..report.variant_writer import variant_heading

    rulebook = load_rulebook(game)
    yield variant_heading(_title(path), path, game)
    yield ""
    yield "# Say only what differs. To use a line below, take away its `#` and change it."
    yield "# `nightdsl rules GAME --names` lists everything that you can replace or remove."
    for suggestion in _suggestions(rulebook):
        yield ""
        yield from (f"# {line}" for line in suggestion)


def _suggestions(rulebook: Rulebook) -> Iterator[list[str]]:
    """Lines that are right for this game, and so far change nothing."""
    from ...grammar.base.source import written
    from ...grammar.syntax import nodes as s
    from ...grammar.syntax.names import all_names, quote

    nodes = [n.node for n in all_names(rulebook.declarations) if not n.span.source.is_library]
    settings = [
        f"set {node.name.text} = {written(node.value.span)}"
        for node in nodes
        if isinstance(node, s.Option | s.Ruling) and node.value is not None
    ]
    if settings:
        yield settings
    if rule := next((node for node in nodes if isinstance(node, s.Rule)), None):
        lines = rule.span.source.text.split("\n")[rule.span.line - 1 : rule.span.end_line]
        first, *rest = (line[rule.span.column - 1 :].rstrip() for line in lines)
        yield [f"replace {first}", *rest]
    if ending := next((node for node in nodes if isinstance(node, s.Ending)), None):
        sentence = f" {quote(ending.sentence.written)}" if ending.sentence else ""
        timing = f" {written(ending.timing.span)}" if ending.timing else ""
        heading = f"replace ending {ending.name.text}{sentence}{timing}:"
        yield [heading, f"    {written(ending.outcome.span)}"]
