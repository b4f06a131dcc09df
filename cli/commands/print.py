from __future__ import annotations

from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...grammar.base.diagnostics import UsageError, missing_extra
from ...grammar.base.words import counted, listed, some
from ...interpreter.api.files import write_atomically
from ..arguments.options import GameName, Players, Settings, Variants, open_game
from ..arguments.targets import check_target
from ..text import output

if TYPE_CHECKING:
    from ..printing.deck import Card, Deck
    from ..printing.prototype import Style


def command(
    game: GameName,
    file: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Where to write the PDF. By default, GAME.pdf."
        ),
    ] = None,
    players: Players = None,
    paper: Annotated[
        str, typer.Option("--paper", metavar="SIZE", help="`a4` (the default) or `letter`.")
    ] = "a4",
    card_size: Annotated[
        str,
        typer.Option(
            "--card-size",
            metavar="SIZE",
            help="`poker` (the default), `bridge`, `euro`, `mini`, `mini-euro`, `tarot`, `square`, "
            "or millimetres, as in `50x75`.",
        ),
    ] = "poker",
    backs: Annotated[
        bool,
        typer.Option("--backs", help="Add backs, for printing on both sides by the long edge."),
    ] = False,
    no_cut_marks: Annotated[
        bool, typer.Option("--no-cut-marks", help="Leave out the cut marks.")
    ] = False,
    save_ink: Annotated[
        bool, typer.Option("--save-ink", help="Outline what would be filled, and leave out art.")
    ] = False,
    changed_from: Annotated[
        str | None,
        typer.Option(
            "--changed-from",
            metavar="OLD",
            help="Print only the cards that differ from those of the game OLD.",
        ),
    ] = None,
    png: Annotated[
        Path | None,
        typer.Option("--png", metavar="FOLDER", help="Write each card as a PNG in this folder."),
    ] = None,
    tabletop: Annotated[
        Path | None,
        typer.Option(
            "--tabletop",
            metavar="FOLDER",
            help="Write sheets of 10 by 7 cards in this folder, for virtual tabletops.",
        ),
    ] = None,
    settings: Settings = None,
    variants: Variants = None,
) -> None:
    """Make a prototype to print, cut out and play: cards, boards, tokens and the rulebook."""
    from ..printing.deck import Deck
    from ..printing.paper import card_size_called, paper_called
    from ..printing.prototype import Style

    if (png or tabletop) and not find_spec("pypdfium2"):
        raise missing_extra("pypdfium2", "png")
    page = paper_called(paper)
    style = Style(page, card_size_called(card_size, page), backs, not no_cut_marks, save_ink)
    deck = Deck(open_game(game, players, settings, variants))
    file = file or (None if png or tabletop else Path(f"{Path(game).stem}.pdf"))
    if file:
        is_there = check_target(file, "a PDF", lambda start: start.startswith(b"%PDF-"))
        if is_there and b"/Creator (nightdsl)" not in file.read_bytes():
            raise UsageError(f"`{file}` is a PDF from elsewhere, so it will not be replaced.")
    cards = deck.cards
    if changed_from is not None:
        cards, gone = deck.changed_from(
            Deck(open_game(changed_from, deck.game.players, None, None))
        )
        if gone:
            output.tell(f"Take out of the old set: {some([_with_copies(x) for x in gone], 40)}.")
        if not cards:
            output.tell("No card is new or different, so there is nothing to print.")
            return
    warnings = [
        *(_write_pdf(file, deck, style, cards, is_whole=changed_from is None) if file else ()),
        *(_write_images(png, tabletop, deck, style, cards) if png or tabletop else ()),
    ]
    for warning in dict.fromkeys(warnings):
        output.tell(output.Styled("warning: ", "yellow"), warning)


def _with_copies(card: Card) -> str:
    return card.name + f" ×{card.copies}" * (card.copies > 1)


def _write_pdf(
    file: Path, deck: Deck, style: Style, cards: Sequence[Card], *, is_whole: bool
) -> list[str]:
    from ..looks.rulebook import rulebook_warning
    from ..printing.prototype import Prototype

    prototype = Prototype(deck, style)
    prototype.add_cards(cards)
    if is_whole:
        prototype.add_the_rest()
    write_atomically(file, prototype.canvas.finished(deck.game.title))
    counts = {
        noun: sum(x.copies for x in cards if x.is_tile == (noun == "tile"))
        for noun in ("card", "tile")
    }
    things = listed(counted(count, noun) for noun, count in counts.items() if count)
    output.tell(
        f"Wrote {file}: {deck.game.title} for {counted(deck.game.players, 'player')}, "
        f"{counted(prototype.canvas.pdf.pages_count, 'page')}{things and ' with '}{things}. "
        "Print it at its actual size."
    )
    return [*prototype.warnings(), *filter(None, [is_whole * rulebook_warning(deck.game.rules)])]


def _write_images(
    png: Path | None, tabletop: Path | None, deck: Deck, style: Style, cards: Sequence[Card]
) -> Iterator[str]:
    from ..printing.images import Images

    if not cards:
        raise UsageError("This game has no cards or tiles to make images of.")
    kinds = [Images(deck, style, cards, are_tiles=each) for each in (False, True)]
    taken: set[str] = set()
    singles = (file for kind in kinds for file in kind.each_card(taken))
    for folder, files in ((png, singles), (tabletop, (x for kind in kinds for x in kind.sheets()))):
        if folder:
            output.tell(f"Wrote {counted(_write_all(folder, files), 'image')} in {folder}.")
    yield from (warning for kind in kinds for warning in kind.prototype.warnings())


def _write_all(folder: Path, files: Iterator[tuple[str, bytes]]) -> int:
    """Each file is checked first, since the designer's own art may have the same name."""
    try:
        folder.mkdir(exist_ok=True)
    except (OSError, ValueError):
        raise UsageError(f"There is no folder `{folder}`, and it cannot be made.") from None
    count = 0
    for name, data in files:
        check_target(
            folder / name, "an image that nightdsl made", lambda start: b"nightdsl" in start
        )
        write_atomically(folder / name, data)
        count += 1
    return count
