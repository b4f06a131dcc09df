"""Bots, in a process of their own, with a thread for each decision.

So a quick bot waits for no slow one, and all give way to the server. On the server's own threads
they would hold it up, whenever the system paused one of them while it had Python's lock.
"""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import lru_cache
from multiprocessing.managers import RemoteError

from attrs import frozen

from ...grammar.base.diagnostics import Error
from ...grammar.loading.loader import Bundle, load_bundle
from ...interpreter.api.game import Game
from ...interpreter.api.parser_cache import use_parser_cache
from ...interpreter.api.state import Played, State
from ...interpreter.bots import make_bots
from ...interpreter.bots.exports import Thinking
from . import limits
from .background import in_child
from .choices import Choice

RETRY_SECONDS = 10  # after a bot could not move
_KEPT_GAMES = 16


@frozen
class _Rules:
    bundle: Bundle
    players: int
    options: tuple[tuple[str, str], ...]


@frozen
class _Question:
    rules: _Rules
    bot: str
    seed: int
    block: Sequence[int]
    decided: int  # how many decisions the seat has made, which is where its random stream is


@lru_cache(_KEPT_GAMES)
def _prepared(rules: _Rules) -> tuple[Game, threading.Lock]:
    """With a lock, so that its expert is trained only once."""
    game = Game(load_bundle(rules.bundle), rules.players, dict(rules.options))
    game.engine.give_back(Thinking(), game.engine.new_runner(Thinking()))
    return game, threading.Lock()


class _Thinker:
    def __init__(self) -> None:
        use_parser_cache()
        self._compiling = threading.Lock()

    def answer(self, asked: _Question) -> list[int] | str:
        """The codes of a whole move, or why there are none."""
        try:
            with self._compiling:
                game, training = _prepared(asked.rules)
            with training if asked.bot == "expert" else nullcontext():
                bot = make_bots(asked.bot, game, asked.seed)[0]
            state = State(game, asked.seed, asked.block)
            state.history += [Played(state.to_move, "")] * asked.decided
            choice = Choice(state.to_move, state)
            while not choice.is_whole:
                choice = choice.after(bot.choose(choice.state))
        except Error as error:
            return str(error)
        return [move.code for move in choice.moves]


class _Caller:
    """Starts the process when it is first needed, and again if it has died."""

    def __init__(self) -> None:
        self.threads = ThreadPoolExecutor(limits.THINKING_THREADS, "nightdsl thinking")
        self._starting = threading.Lock()
        self._thinker: _Thinker | None = None

    def ask(self, question: _Question) -> list[int]:
        thinker = None
        try:
            with self._starting:
                thinker = self._thinker = self._thinker or in_child(_Thinker)
            answer = thinker.answer(question)
        except (EOFError, OSError, RemoteError, MemoryError) as error:
            self._thinker = None if self._thinker is thinker else self._thinker
            raise Error("The bots' process has stopped. It will be started again.") from error
        if isinstance(answer, str):
            raise Error(answer)
        return answer


_caller = _Caller()


async def think(bot: str, seed: int, choice: Choice) -> list[int]:
    """The rest of a choice. The first expert takes about a minute, unless it is in the cache."""
    state, game = choice.state, choice.state.game
    rules = _Rules(game.rulebook.bundle, game.players, tuple(game.options.items()))
    decided = sum(isinstance(x, Played) and x.seat == choice.seat for x in state.history)
    question = _Question(rules, bot, seed, state.block, decided)
    return await asyncio.get_running_loop().run_in_executor(_caller.threads, _caller.ask, question)
