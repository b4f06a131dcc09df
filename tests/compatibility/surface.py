"""What other people's programs and variants can lean on: flags, keys, columns and names."""

import inspect
import json
import tempfile
from importlib import import_module
from pathlib import Path

import nightdsl
import typer
from nightdsl.cli.app import command_names

QUICK = ["--games", "20", "--bots", "random", "--jobs", "1"]
# Each is run with --json, in a release's folder.
COMMANDS = {
    "run": ["4am", "--seed", "1", "--bots", "random"],
    "replay": ["records/4mation.record"],
    "check": ["../0.1.0/games/triggers.ngl", "--games", "1"],
    "test": ["../0.1.0/games/hexagons.ngl"],
    "list": [],
    "rules": ["midsummer-wilder"],
    "simulate": ["kuhn_poker", *QUICK],
    "compare": ["4mation", "4mation-five", *QUICK],
    "sweep": ["pig", "--vary", "goal=10..11", *QUICK],
    "balance": ["pig", "--set", "goal=10", *QUICK],
}
WITH_PEOPLE = ["4mation", "--records", "records", *QUICK]
WITH_CSV = ("simulate", "compare", "sweep", "balance")
# What these hold depends on how the bots played, and the keys of those come from the game.
BY_CHANCE = {"findings", "histogram", "lines"}
BY_NAME = {"cells", "endings", "measures", "options", "seconds"}
MEMBERS = {
    "Game": "title players seat_names options start",
    "State": "to_move legal_moves apply parse_move why_not is_over outcome view narration "
    "resample copy history game seed question",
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


def keys_and_columns(run):
    people = json.loads(run("simulate", *WITH_PEOPLE, "--json"))["people"]
    yield from keys(people, "json simulate.people")
    with tempfile.TemporaryDirectory() as folder:
        for name, arguments in COMMANDS.items():
            sheet = Path(folder, f"{name}.csv")
            more = ["--csv", sheet] if name in WITH_CSV else []
            yield from keys(json.loads(run(name, *arguments, *more, "--json")), f"json {name}")
            if more:
                headings = sheet.read_text(encoding="utf-8-sig").splitlines()[0]
                yield from (f"csv {name} {heading}" for heading in headings.split(","))


def bundled_names(run):
    """Each bundled name, and all that a variant can name in a game or its libraries."""
    for game in json.loads(run("list", "--json"))["games"]:
        yield f"game {game['name']}"
        if game["kind"] != "variant":
            names = json.loads(run("rules", game["name"], "--names", "--json"))["names"]
            yield from (f"game {game['name']}: {name['written']}" for name in names)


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
    return {*flags(), *keys_and_columns(run), *bundled_names(run), *python_names()}
