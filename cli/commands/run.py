from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from ...grammar.base.diagnostics import Error, UsageError
from ...interpreter.api.seeds import fresh_seed
from ..arguments.options import (
    AsSeat,
    Bots,
    Explain,
    GameName,
    Json,
    Players,
    Seed,
    Settings,
    Variants,
    open_game,
    parse_seat,
    run_command,
)
from ..arguments.targets import check_target
from ..text import output

RecordFile = Annotated[
    Path | None,
    typer.Option("--record", metavar="FILE", help="Write the game down, for `nightdsl replay`."),
]


def command(
    game: GameName,
    players: Players = None,
    seed: Seed = None,
    settings: Settings = None,
    variants: Variants = None,
    bots: Bots = None,
    as_seat: AsSeat = None,
    explain: Explain = False,
    record: RecordFile = None,
    json: Json = False,
) -> None:
    """Watch bots play one game.

    The bots are `search:1000` and the seed is a fresh one, unless you say otherwise.
    """
    from ...interpreter.api.errors import RuleFailure
    from ...interpreter.bots import DEFAULT_BOTS, make_bots
    from ...interpreter.records.writer import record_of, write_record
    from ..text.as_json import game_json
    from ..text.narration import Narrator

    loaded = open_game(game, players, settings, variants)
    seat = None if as_seat is None else parse_seat(loaded, as_seat)
    seed = fresh_seed() if seed is None else seed
    seated = make_bots(DEFAULT_BOTS if bots is None else bots, loaded, seed)
    # Their full names, so that the command still repeats the game if a default changes.
    names = [bot.name for bot in seated]
    spec = names[0] if len(set(names)) == 1 else ",".join(names)
    again = run_command(
        game, seed=seed, bots=spec, players=players, options=loaded.options, variants=variants
    )
    if seat is not None:
        again += f" --as {seat + 1}"
    if record is not None:
        _check_record_file(record)

    narrator = None if json else Narrator(loaded, seat, explain)
    closed: list[OSError] = []

    def narrate(tell: Callable[[Narrator], None]) -> None:
        """If the reader has gone, as after `| head`, a game that is being recorded goes on."""
        try:
            if narrator and not closed:
                tell(narrator)
        except OSError as error:
            if record is None or not output.is_broken_pipe(error):
                raise
            closed.append(error)

    narrate(lambda x: x.begin(f"seed {seed}", f"{spec.replace(',', ' / ')} bots"))
    state = None
    try:
        playing = state = loaded.start(seed)
        while True:
            narrate(lambda x: x.catch_up(playing))
            if state.is_over:
                break
            state.apply(seated[state.to_move].choose(state))
    except Error as failure:  # of the rules, or of a user's own bot
        state = failure.state if isinstance(failure, RuleFailure) else state
        narrate(lambda x: x.break_off(state))
        output.show_error(failure)
        output.tell(f"To see it again: {again}")
        if record is not None and state is not None:
            write_record(record, record_of(state, bots=spec))
        raise typer.Exit(1) from None

    if record is not None:
        write_record(record, record_of(state, bots=spec))
    if closed:
        raise closed[0]
    if narrator:
        narrator.finish(state)
        output.show()
        output.show(output.Styled(f"To see it again: {again}", "dim"))
    else:
        output.show_json({**game_json(state, seat, explain), "bots": names, "command": again})


def _check_record_file(path: Path) -> None:
    """The same command plays a bots' game again, but nothing brings back one that people played."""
    from ...interpreter.records.reader import starts_as_record

    replaces_a_record = check_target(path, "a record", starts_as_record)
    if replaces_a_record and not _is_by_bots(path):
        raise UsageError(f"`{path}` may be a game that people played, so it will not be replaced.")


def _is_by_bots(path: Path) -> bool:
    from ...interpreter.records.reader import read_record

    try:
        return read_record(path).bots is not None
    except Error:
        return False
