"""The `nightdsl` command: finds the subcommand, and turns errors into messages and exit codes."""

from __future__ import annotations

import gc
import os
import pkgutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Annotated

import typer

from .. import __version__
from ..grammar.base.diagnostics import Error, UsageError
from . import commands
from .text import output
from .usage import PlainCommand

FAULT = 1
WRONG_COMMAND_LINE = 2
# What a shell reports for a program that SIGINT or SIGPIPE has ended.
INTERRUPTED = 130
BROKEN_PIPE = 141

_HELP = """Run, check, playtest and play tabletop games that are written as rulebooks.

Start with `nightdsl run midsummer`, or see every bundled game with `nightdsl list`."""


def main(arguments: Sequence[str] | None = None) -> None:
    """Runs one command line. It always ends by raising `SystemExit`."""
    # Starting up makes many objects and little garbage, so look for garbage less often.
    gc.set_threshold(100_000)
    output.prepare_streams()
    words = sys.argv[1:] if arguments is None else arguments
    with _exit_codes():
        # Given no list, typer reads the command line itself, and expands wildcards on Windows.
        typer.main.get_command(_app(words)).main(args=arguments, prog_name="nightdsl")


def command_names() -> list[str]:
    modules = pkgutil.iter_modules(commands.__path__)
    return sorted(module.name for module in modules if not module.name.startswith("_"))


def _app(words: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        help=_HELP,
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,  # Typer's own errors quote what the user typed.
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
    )
    app.callback()(_options)
    names = command_names()
    for name in [words[0]] if words and words[0] in names else names:
        command: Callable[..., None] = import_module(f"{commands.__name__}.{name}").command
        summary = (command.__doc__ or "").partition("\n")[0]  # Left alone, it is cut short.
        # Inside typer as well as round it, since typer has its own idea of a broken pipe.
        app.command(name, cls=PlainCommand, short_help=summary)(_running()(command))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        output.show(f"nightdsl {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


@contextmanager
def _running() -> Iterator[None]:
    from ..interpreter.api.parser_cache import use_parser_cache  # `--help` needs no parser.
    from ..interpreter.api.progress import training_watcher
    from .text.training import TrainingBar

    use_parser_cache()
    training_watcher.set(TrainingBar())
    with _exit_codes():
        yield


@contextmanager
def _exit_codes() -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except Error as error:
        output.show_error(error)
        sys.exit(WRONG_COMMAND_LINE if isinstance(error, UsageError) else FAULT)
    except KeyboardInterrupt:
        output.tell("Stopped.")
        sys.exit(INTERRUPTED)
    except OSError as error:
        if output.is_broken_pipe(error):
            _abandon_output()
            sys.exit(BROKEN_PIPE)
        where = f"{error.filename}: " if error.filename else ""
        output.show_error(Error(f"{where}{error.strerror or error}."))
        try:
            sys.stdout.flush()
        except OSError:
            _abandon_output()
        sys.exit(FAULT)


def _abandon_output() -> None:
    """Python flushes standard output once more as it exits, and would complain of that too."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
