from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..arguments.options import Port
from ..text import output

AnyGame = Annotated[
    str | None,
    typer.Argument(
        metavar="[GAME]",
        help="An .ngl file, or a name from `nightdsl list`. With none, it offers some to try.",
    ),
]


def command(game: AnyGame = None, port: Port = 0) -> None:
    """Open one page on which to play, change, test, balance, print and share a game.

    It follows the game's files as you save them. Only this computer can reach it.
    """
    import threading
    import webbrowser

    from ..server import serving
    from ..server.sockets import application
    from ..server.store import new_key
    from ..web.page import served_page
    from ..workbench.bench import Bench
    from ..workbench.designer import admit
    from ..workbench.project import Project

    project = None if game is None else Project.of(game, Path())
    bench, key = Bench(Path()), new_key()
    listener = serving.listen(serving.LOOPBACK, port)
    link = f"{serving.address_of(listener, serving.LOOPBACK)}#{key}"

    async def begin() -> None:
        # A browser that runs in the terminal does not return until it is closed.
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        if project:
            await bench.open(project)

    output.tell("The workbench is at this link. Leave this running, and stop it with Ctrl-C.")
    output.show(link)
    page = served_page("nightdsl", "#workbench/main.js")
    serving.run(application(page, partial(admit, bench, key)), listener, begin)
