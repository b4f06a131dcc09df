from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ..arguments.options import (
    AsSeat,
    Explain,
    Json,
    Settings,
    Variants,
    parse_seat,
    parse_settings,
)
from ..text import output

RecordFile = Annotated[Path, typer.Argument(metavar="FILE", help="A record or a saved game.")]
OtherRules = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="GAME",
        help="Use these rules in place of the record's own, and name the first move at which "
        "they disagree with it.",
    ),
]


def command(
    file: RecordFile,
    rules: OtherRules = None,
    settings: Settings = None,
    variants: Variants = None,
    as_seat: AsSeat = None,
    explain: Explain = False,
    json: Json = False,
) -> None:
    """Play a recorded game again, under its own rules or others."""
    from ...grammar.loading.loader import load_bundle, load_rulebook
    from ...interpreter.records.reader import read_record
    from ...interpreter.records.replays import Disagreement, game_for, replay
    from ..text.as_json import difference_json, game_json
    from ..text.narration import Narrator

    record = read_record(file)
    rulebook = None
    if rules is not None:
        rulebook = load_rulebook(rules, variants or ())
    elif variants:
        rulebook = load_bundle(record.bundle, variants)
    game = game_for(record, rulebook, parse_settings(settings))
    seat = None if as_seat is None else parse_seat(game, as_seat)

    narrator = None if json else Narrator(game, seat, explain)
    if narrator:
        start = [] if record.example is None else [f'from the example "{record.example}"']
        narrator.begin(f"replayed from {file.name}", *start)
    try:
        for state in replay(record, game):
            if narrator:
                narrator.catch_up(state)
    except Disagreement as disagreement:
        if narrator:
            narrator.break_off(None)
        else:
            output.show_json(
                {"title": game.title, "difference": difference_json(disagreement.difference)}
            )
        raise

    if narrator:
        narrator.finish(state)
        if rules or variants or settings:
            output.show()
            output.show("These rules agree with the record at every move.")
    else:
        output.show_json({**game_json(state, seat, explain), "difference": None})
