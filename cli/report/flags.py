"""The flags that `simulate`, `compare` and `sweep` share. Importing this is quick."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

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
