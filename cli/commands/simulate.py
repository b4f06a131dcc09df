from __future__ import annotations

from contextlib import ExitStack

from ..arguments.options import GameName, open_game
from ..report.flags import PlaytestFlags, with_playtest_flags


@with_playtest_flags
def command(
    flags: PlaytestFlags,
    game: GameName,
) -> None:
    """Playtest a game: who wins, how long it takes, and which rules matter.

    The bots are `expert:50` and the seed is 0, unless you say otherwise.
    """
    from tempfile import TemporaryFile

    from ...interpreter.playtest.simulation import simulate
    from ..report.csv_writer import GameRows
    from ..report.data import simulation_json
    from ..report.running import Outputs, finish, origin_of, playing
    from ..report.simulation import document

    loaded = open_game(game, flags.players, flags.settings, flags.variants)
    origin = origin_of(game, flags)
    outputs = Outputs(flags.json, flags.csv, flags.report)
    outputs.check()
    with ExitStack() as stack:
        rows = GameRows(loaded, stack.enter_context(TemporaryFile())) if flags.csv else None
        with playing(flags, origin) as session:
            result = simulate(
                session,
                loaded,
                flags.games,
                flags.bots,
                flags.seed or 0,
                rows.add if rows else None,
            )
        told = document(result, origin)
        outputs.deliver(
            told,
            lambda: simulation_json(result, told, origin, session.stopped is not None),
            lambda: rows.pieces() if rows else (),
        )
    finish(session, result.samples)
