from __future__ import annotations

import signal
import sys
from typing import Annotated

import typer

from ...grammar.base.diagnostics import missing_extra
from ..text.output import tell

# Some editors add this to every server's command line.
Stdio = Annotated[bool, typer.Option("--stdio", hidden=True)]


def command(stdio: Stdio = False) -> None:
    """Serve an editor: mistakes as you type, hover, completion and formatting."""
    try:
        from ..editor.server import make_server
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in ("pygls", "lsprotocol"):
            raise
        raise missing_extra("pygls", "editor") from None
    if sys.stdin.isatty():
        tell("This is for an editor to start and talk to: see docs/editor.md. Ctrl-C stops it.")
    # There is nothing to save, and pygls would first wait for a thread that is reading the input.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    server = make_server()
    # pygls closes what it writes to, and standard output is still to be flushed.
    with open(sys.stdout.fileno(), "wb", closefd=False) as replies:
        server.start_io(stdout=replies)
    if not server.was_shut_down:  # The protocol asks for this.
        raise typer.Exit(1)
