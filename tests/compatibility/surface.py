"""What other people's programs can lean on: flags, JSON keys, and Python names and arguments."""

import inspect
import json
from importlib import import_module

import nightdsl
import typer
from nightdsl.cli.app import command_names

QUICK = ["--games", "20", "--bots", "random", "--jobs", "1"]
# Each is run with --json, in a release's folder.
COMMANDS = {
    "run": ["4am", "--seed", "1", "--bots", "random"],
    "replay": ["records/4mation.record"],
    "check": ["games/triggers.ngl", "--games", "1"],
    "test": ["games/hexagons.ngl"],
    "list": [],
    "rules": ["midsummer-wilder"],
    "simulate": ["kuhn_poker", *QUICK],
    "compare": ["4mation", "4mation-five", *QUICK],
    "sweep": ["pig", "--vary", "goal=10..11", *QUICK],
}
# What these hold depends on how the bots played, and the keys of those come from the game.
BY_CHANCE = {"findings", "histogram", "lines"}
BY_NAME = {"cells", "endings", "measures", "options"}
MEMBERS = {
    "Game": "title players seat_names options start",
    "State": "to_move legal_moves apply parse_move why_not is_over outcome view narration "
    "resample copy history game seed",
    "Move": "text action args code",
    "Outcome": "ending winners scores",
    "Event": "text kind rule span",
}


def flags():
    for name in command_names():
        app = typer.Typer(add_completion=False)
        app.command()(import_module(f"nightdsl.cli.commands.{name}").command)
        yield f"nightdsl {name}"
        for param in typer.main.get_command(app).params:
            yield from (f"nightdsl {name} {flag}" for flag in param.opts if flag.startswith("-"))


def keys(data, path):
    """Every path to a value."""
    yield path
    last = path.rpartition(".")[2]
    if last in BY_CHANCE:
        return
    if isinstance(data, dict):
        for key, value in data.items():
            yield from keys(value, f"{path}.{'*' if last in BY_NAME else key}")
    elif isinstance(data, list):
        for item in data:
            yield from keys(item, f"{path}[]")


def json_keys(run):
    for name, arguments in COMMANDS.items():
        yield from keys(json.loads(run(name, *arguments, "--json")), f"json {name}")


def with_arguments(name, thing):
    yield f"python {name}"
    if inspect.isroutine(thing):
        for place, param in enumerate(inspect.signature(thing).parameters.values()):
            yield f"python {name} {'*' if param.kind is param.KEYWORD_ONLY else place} {param.name}"


def python_names():
    state = nightdsl.load("tic_tac_toe").start(1)
    move = state.legal_moves()[0]
    while not state.is_over:
        state.apply(state.legal_moves()[0])
    samples = [state.game, state, move, state.outcome, state.narration(0)[0]]
    for name in nightdsl.__all__:
        yield from with_arguments(name, getattr(nightdsl, name))
    for (kind, members), sample in zip(MEMBERS.items(), samples, strict=True):
        for member in members.split():
            yield from with_arguments(f"{kind}.{member}", getattr(sample, member))


def surface(run):
    """`run` takes a command's words, and returns what it printed."""
    return {*flags(), *json_keys(run), *python_names()}
