"""The flags that the playtest commands share. Importing this is quick."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, NamedTuple, get_type_hints

import typer

from ..arguments.options import Bots, Json, Players, Seed, Settings, Variants

Games = Annotated[
    int | None,
    typer.Option(
        "--games",
        metavar="N",
        help="How many games to play with each set of rules. By default, as many as two cores "
        "play in under a minute.",
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs",
        metavar="N",
        help="How many cores to use. By default, all. The results are the same.",
    ),
]
ClusterAddress = Annotated[
    str | None,
    typer.Option(
        "--cluster", metavar="ADDRESS", help="Play on the Dask cluster with this scheduler."
    ),
]
CsvFile = Annotated[
    Path | None,
    typer.Option("--csv", metavar="FILE", help="Write the figures for a spreadsheet."),
]
ReportFile = Annotated[
    Path | None,
    typer.Option("--report", metavar="FILE", help="Write a report with charts, as one web page."),
]


class PlaytestFlags(NamedTuple):
    games: Games = None
    players: Players = None
    seed: Seed = None
    settings: Settings = None
    variants: Variants = None
    bots: Bots = None
    jobs: Jobs = None
    cluster: ClusterAddress = None
    csv: CsvFile = None
    report: ReportFile = None
    json: Json = False


def with_playtest_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer each flag, in place of a command's first parameter, which gets them all."""

    @wraps(command)
    def spread(**given: Any) -> None:
        command(PlaytestFlags(*map(given.pop, PlaytestFlags._fields)), **given)

    _, *own = inspect.signature(command, eval_str=True).parameters.values()
    types = get_type_hints(PlaytestFlags, include_extras=True)
    shared = inspect.signature(PlaytestFlags).parameters.values()
    parameters = [*own, *(each.replace(annotation=types[each.name]) for each in shared)]
    vars(spread)["__signature__"] = inspect.Signature(parameters)
    spread.__annotations__ = {each.name: each.annotation for each in parameters}
    return spread
