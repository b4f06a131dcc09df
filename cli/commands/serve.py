from __future__ import annotations

import re
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from ...grammar.base.diagnostics import UsageError
from ...grammar.base.words import counted, some
from ..arguments.folders import games_named
from ..arguments.options import GameNames, Port
from ..text import output

HostName = Annotated[
    str,
    typer.Option(
        "--host",
        metavar="H",
        help="The address to listen on. By default only this computer can connect; 0.0.0.0 lets "
        "in every computer on its network.",
    ),
]
PublicAddress = Annotated[
    str | None,
    typer.Option(
        "--url", metavar="URL", help="The address at which guests reach it, as through a proxy."
    ),
]
DatabaseFile = Annotated[
    Path | None,
    typer.Option(
        "--database",
        metavar="FILE",
        help="Where the tables are kept. By default, in your own data folder.",
    ),
]


def command(
    names: GameNames,
    port: Port = 8642,
    host: HostName = "127.0.0.1",
    url: PublicAddress = None,
    database: DatabaseFile = None,
) -> None:
    """Host games for people in other places, who need only a browser and your invitation."""
    from ..server import serving
    from ..server.door import Door
    from ..server.house import House
    from ..server.offers import Offered
    from ..server.sockets import application, origin_of
    from ..server.store import Store
    from ..web.page import served_page

    if url is not None and not re.fullmatch(r"https?://[\w.:\[\]-]+(/[^\s?#]*)?", url):
        raise UsageError("--url takes a whole address, such as `https://example.org/play/`.")
    offers = list(map(Offered, games_named(names)))
    listener = serving.listen(host, port)
    database = database or _usual_database()
    store = Store(database)
    address = f"{url.rstrip('/')}/" if url else serving.address_of(listener, host)

    output.tell(f"Serving {some([each.title for each in offers])}.")
    output.tell("Open this link to set up a table. Keep it to yourself: it is the host's key.")
    output.show(f"{address}#{store.host_key}")
    if serving.is_local(listener) and not url:
        output.tell("Only this computer can connect. `--host 0.0.0.0` lets in your whole network.")
    if live := store.count_live():
        output.tell(f"Carrying on with {counted(live, 'table')}.")
    output.tell(f"Tables are kept in {database}. Ctrl-C stops the server, and loses nothing.")
    door = Door(House(store), offers, address)
    app = application(served_page("nightdsl", "#online/main.js"), door.admit, [origin_of(address)])
    with closing(store):
        serving.run(app, listener)


def _usual_database() -> Path:
    import platformdirs

    folder = platformdirs.user_data_path("nightdsl", appauthor=False, ensure_exists=True)
    return folder / "tables.sqlite"
