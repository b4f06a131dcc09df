"""Users' own bots, written in Python and seated by a spec such as `mybot.py:Bot`."""

from __future__ import annotations

import functools
import importlib.util
import random
import sys
import traceback
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from attrs import evolve

from ...grammar.base.diagnostics import Error, UsageError
from ...grammar.base.words import did_you_mean, listed
from ..api.errors import IllegalMove
from ..api.moves import Move
from ..api.state import State
from ..core.bits import wrap
from .decision_count import DecisionCount
from .streams import stream_at

if TYPE_CHECKING:
    from ..api.events import Event

_OUR_FOLDER = Path(__file__).parent.parent
_FRAMES_SHOWN = 10


class BotError(Error):
    """A user's bot could not be loaded, raised an exception, or chose a move that is not legal."""


class Decision:
    """What a bot is given: all that its seat knows. It holds no reference to the real game."""

    def __init__(self, state: State, seed: int) -> None:
        self.game = state.game
        self.seat = state.to_move
        self.random = random.Random(seed)
        self._view = state.view(self.seat)
        self._moves = state.legal_moves()
        self._told = state.narration(self.seat)
        self._world = state.resample(self.seat, self.random.getrandbits(63))

    def legal_moves(self) -> list[Move]:
        return list(self._moves)

    def view(self) -> dict[str, Any]:
        """As `State.view` gives it for this seat."""
        return self._view

    def narration(self) -> list[Event]:
        """All that this seat has been told, with nothing of who else was."""
        return [evolve(event, audience=1 << self.seat) for event in self._told]

    def resample(self, seed: int | None = None) -> State:
        """A game that this seat cannot tell from the real one. With no seed, always a new one."""
        return self._world.resample(
            self.seat, self.random.getrandbits(63) if seed is None else seed
        )


def is_custom(spec: str) -> bool:
    """Whether a spec, for one seat or several, names a Python file."""
    return any(_split(word.strip()) is not None for word in spec.split(","))


class CustomBot:
    """One seat of one game. The user's class is given only `Decision`s."""

    def __init__(self, word: str, seed: int) -> None:
        self.name = word
        self._seed = seed
        self._count = DecisionCount()
        kind = bot_class(word)
        with _users_code(f"The bot `{word}` could not be made. It is given no arguments."):
            self._bot = kind()

    def choose(self, state: State) -> Move:
        seat, decided = state.to_move, self._count.before(state)
        decision = Decision(state, stream_at(wrap(self._seed), seat, decided) % 2**64)
        who = (
            f"The bot `{self.name}`, playing {state.game.seat_names[seat]} with seed {self._seed},"
        )
        with _users_code(f"{who} failed."):
            chosen = self._bot.choose(decision)
        if not isinstance(chosen, Move | str):
            raise BotError(
                f"{who} returned {'None' if chosen is None else _kind_of(chosen)}. "
                "`choose` must return one of `decision.legal_moves()`, or a move's text."
            )
        try:
            if isinstance(chosen, str):
                return state.parse_move(chosen)
            if refusal := state.why_not(chosen):
                raise refusal
        except IllegalMove as error:
            raise BotError(f"{who} chose `{str(chosen)[:80]}`, which is refused. {error}") from None
        return chosen


def bot_class(word: str) -> type[Any]:
    """The class that a spec names. Its file is run once in each process."""
    file, name = _split(word) or (word, "")
    path = Path(file)
    try:
        modified = path.stat().st_mtime_ns if path.is_file() else None
    except (OSError, ValueError):
        modified = None
    if modified is None:
        raise UsageError(f"There is no file called `{file}`, for the bot `{word}`.")
    with _users_code(f"The bot's file `{file}` could not be loaded."):
        module = _run_file(path.resolve(), modified)
    bots = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and callable(getattr(value, "choose", None))
    }
    if name in bots:
        return bots[name]
    if not bots or name in vars(module):
        problem = f"`{name}` in `{file}` is not a bot" if bots else f"There is no bot in `{file}`"
        raise UsageError(f"{problem}. A bot is a class with a method `choose(self, decision)`.")
    problem = f"There is no bot called `{name}` in `{file}`." if name else "Name the bot's class."
    choices = listed((f"`{file}:{key}`" for key in bots), "or")
    raise UsageError(f"{problem} {did_you_mean(name, bots) or f'Try {choices}.'}")


def _split(word: str) -> tuple[str, str] | None:
    """The file and the class. A Windows path has a colon of its own."""
    file, _, name = (word, "", "") if word.lower().endswith(".py") else word.rpartition(":")
    return (file, name) if file.lower().endswith(".py") else None


@functools.lru_cache(maxsize=32)
def _run_file(path: Path, modified: int) -> ModuleType:
    # A name of its own, so that a file called random.py does not replace the real one.
    name = f"nightdsl_bot_{zlib.crc32(bytes(path)):08x}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None
    module = importlib.util.module_from_spec(spec)
    sys.modules[name] = module  # dataclasses and pickle look classes up here
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    # Not by the loader, whose cached bytecode can miss an edit made within the same second.
    source = importlib.util.decode_source(path.read_bytes())
    exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    return module


@contextmanager
def _users_code(what_happened: str) -> Iterator[None]:
    """What the code prints goes to standard error, so that it cannot spoil `--json`."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        frames = [
            frame
            for frame in traceback.extract_tb(error.__traceback__)
            if not Path(frame.filename).is_relative_to(_OUR_FOLDER)
            and Path(frame.filename).name != "contextlib.py"
        ]
        lines = traceback.format_list(frames[-_FRAMES_SHOWN:])
        lines += traceback.format_exception_only(error)
        raise BotError(f"{what_happened}\n{''.join(lines).rstrip()}") from error


def _kind_of(value: object) -> str:
    return f"a value of type `{type(value).__name__}`"
