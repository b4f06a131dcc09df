"""A game behind PettingZoo's agent-environment-cycle interface, on the compiled engine."""

from __future__ import annotations

import operator
import random
import re
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from ...grammar.base.diagnostics import Error, UsageError
from ...grammar.base.words import listed
from ..api.errors import IllegalMove
from ..api.events import last_of
from ..api.game import Game
from ..api.moves import Move
from ..api.seeds import SEED_LIMIT
from ..api.state import State
from ..api.views import read_view, seats_in
from ..core.nodes import Mode
from ..core.program import Program
from ..kernel.machine import Halted
from ..wasm import Array, Driver, Export, Runner
from . import stepping
from .actions import action_codes
from .observations import Encoder

Observation: TypeAlias = dict[str, NDArray[Any]]

_MODES: tuple[Mode, ...] = ("tracking",)
_EXPORTS = {
    function.__name__: Export(function, _MODES, is_brief=True)
    for function in (stepping.begin, stepping.step, stepping.look, stepping.score)
}


def _stepping(program: Program) -> Driver:
    return Driver(_EXPORTS, {"streams": Array(program.layout.seats)})


class Environment(AECEnv):  # type: ignore[misc]
    """Seat N is the agent `player_N`. docs/research.md describes the spaces and the rewards."""

    def __init__(self, game: Game, reward: str, render_mode: str | None) -> None:
        super().__init__()
        if reward not in ("win", "score"):
            raise UsageError(f"`reward` is 'win' or 'score', not {reward!r}.")
        if reward == "score" and not game.program.has_score:
            raise UsageError(f"{game.title} keeps no score, so its reward can only be 'win'.")
        if render_mode not in (None, "ansi"):
            raise UsageError(f"`render_mode` is 'ansi' or None, not {render_mode!r}.")
        self.game = game
        self.render_mode = render_mode
        name = "_".join(["nightdsl", *re.findall(r"\w+", game.title.lower()), "v0"])
        self.metadata = {"name": name, "render_modes": ["ansi"], "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self._reward = reward
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._codes = action_codes(game)
        if not self._codes:
            raise UsageError(f"{game.title} never offers a choice, so an agent has nothing to do.")
        self._actions = {code: action for action, code in enumerate(self._codes)}
        self._encoder = encoder = Encoder(game)
        self._runner: Runner | None = None  # made by `reset`, and given up by `close`

        self.observation_parts: Mapping[str, slice] = encoder.parts
        self.state_space = spaces.Box(encoder.low, encoder.high)
        self.action_spaces = {agent: spaces.Discrete(len(self._codes)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(encoder.low, encoder.high),
                action_mask=spaces.Box(0, 1, (len(self._codes),), np.int8),
            )
            for agent in self._seats
        }

        self.agents: list[str] = []
        self._seeds: random.Random | None = None  # None until seeded, so that copies differ
        self._seed: int | None = None  # None until `reset`, and after the rules fail
        self._played: list[int] = []
        self._legal: list[int] = []
        self._mover = -1
        self._movers_view: list[int] = []
        self._replayed: tuple[State, int] | None = None  # and how many moves it has had

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: object = None) -> None:
        """The game that `Game.start(seed)` deals. Later ones with no seed follow from it."""
        if seed is None:
            number = (self._seeds or random.SystemRandom()).randrange(SEED_LIMIT)
        else:
            number = _whole(seed, SEED_LIMIT, "A seed")
            self._seeds = random.Random(number)
        self._seed, self._played, self._replayed = number, [], None
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._advance("begin", number)

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        self._check_begun()  # There are no agents yet, so a loop would pass in silence.
        agents: Iterable[str] = super().agent_iter(max_iter)
        return agents

    def step(self, action: SupportsIndex | None) -> None:
        """An action that the mask rules out raises `IllegalMove`, and changes nothing."""
        self._check_begun()
        if not self.agents:
            raise IllegalMove("The game is over. Call `reset` to start another.")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        code = self._codes[_whole(action, len(self._codes), "An action")]
        if code not in self._legal:
            refusal = self.as_state().why_not(self.game.notation.moves([code])[0])
            raise refusal or IllegalMove("That move is not on offer.")
        self._played.append(code)
        self._advance("step", code)

    def observe(self, agent: str) -> Observation:
        seat = self._seat(agent)
        mask = np.zeros(len(self._codes), np.int8)
        if seat == self._mover:
            allowed = mask.data
            for code in self._legal:
                allowed[self._actions[code]] = 1
        return {"observation": self._encoder.encode(seat, self._look(seat)), "action_mask": mask}

    def state(self) -> NDArray[np.float32]:
        """The narrator's observation, with nothing hidden, for a centralised critic."""
        return self._encoder.encode(None, self._look(self.game.players + 1))

    def render(self) -> str | None:
        """The game so far in words, with nothing hidden."""
        if self.render_mode is None:
            logger.warn("To render, make the environment with render_mode='ansi'.")
            return None
        told = self.as_state().narration(None)
        unsaid = ("note", "explain", "question", "repeat")
        return "\n".join(event.text for event in told if event.kind not in unsaid)

    def close(self) -> None:
        """Give back the module's memory. The episode is dropped, and `reset` starts another."""
        if self._runner is not None:
            self._runner.close()
        self._runner = self._seed = self._replayed = None

    def view(self, agent: str) -> dict[str, Any]:
        """What an observation is made from, as `State.view` gives it."""
        seat = self._seat(agent)
        return read_view(self.game.program, self.game.rules, seat, self._look(seat))

    def move_of(self, action: SupportsIndex) -> Move:
        code = self._codes[_whole(action, len(self._codes), "An action")]
        return self.game.notation.moves([code])[0]

    def action_of(self, move: Move | str) -> int:
        """Text is read as a move of the agent that is to act."""
        found = self.as_state().parse_move(move) if isinstance(move, str) else move
        if found.steps:
            raise IllegalMove(f"`{found}` is several actions. Give each step of the pick in turn.")
        if found.code not in self._actions:
            raise IllegalMove("That is not a move of this game.")
        return self._actions[found.code]

    def as_state(self) -> State:
        """The episode so far, played again as a `State`. It holds every seat's secrets."""
        self._check_begun()
        (state, done), self._replayed = self._replayed or (self.game.start(self._seed), 0), None
        for code in self._played[done:]:
            state.apply(self.game.notation.moves([code])[0])
        self._replayed = state, len(self._played)
        return state.copy()

    def __getstate__(self) -> dict[str, Any]:
        block = self._runner and self._runner.read("state")
        return {**vars(self), "_runner": block, "_replayed": None}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        self.__dict__.update(saved, _runner=None)
        if saved["_runner"]:
            self._engine.write("state", saved["_runner"])

    @property
    def _engine(self) -> Runner:
        if self._runner is None:
            self._runner = self.game.engine.new_runner(_stepping)
        return self._runner

    def _advance(self, function: str, argument: int) -> None:
        engine = self._engine
        try:
            count = engine.call(function, argument)
        except Halted:
            failure = last_of(self.game.program, engine.take_events())
            if failure.template.name == "endless-game":
                self._truncate()
                return
            try:
                self.as_state()  # It fails in the same place, with the state and the reason.
            finally:
                self._seed = None
            raise Error("The rules failed in the environment alone.") from None
        self._legal = engine.read("moves", count)
        self._movers_view = engine.take_events()
        to_move, ending, winners = self._movers_view[:3]
        self._mover = -1 if ending else to_move
        if ending:
            self._end(ending - 1, seats_in(winners))
        else:
            self.agent_selection = self.possible_agents[to_move]

    def _truncate(self) -> None:
        """Agents that stall have broken no rule, so their episode is cut short with no reward."""
        self._played.pop()  # The last move was not made.
        self._legal, self._mover = [], -1
        self.truncations = dict.fromkeys(self.agents, True)

    def _end(self, ending: int, winners: tuple[int, ...]) -> None:
        program = self.game.program
        end, seats = program.endings[ending], range(self.game.players)
        scores = [self._engine.call("score", seat) for seat in seats if program.has_score]
        for seat, agent in enumerate(self.possible_agents):
            if self._reward == "score":
                reward = scores[seat] * (end.ranked or program.score_sign)
            else:
                reward = 1 if seat in winners else -1 if winners or end.is_loss else 0
            self.rewards[agent] = float(reward)
            self.terminations[agent] = True
            self.infos[agent] = {"ending": end.name, "winners": [*winners], "scores": [*scores]}
        self._accumulate_rewards()

    def _look(self, viewer: int) -> list[int]:
        self._check_begun()
        if viewer == self._mover:
            return self._movers_view
        self._engine.call("look", viewer)
        return self._engine.take_events()

    def _seat(self, agent: str) -> int:
        if agent not in self._seats:
            raise UsageError(f"There is no agent {agent!r}. There are {listed(self._seats)}.")
        return self._seats[agent]

    def _check_begun(self) -> None:
        if self._seed is None:
            raise UsageError("No game is under way. Call `reset` first.")


def _whole(value: SupportsIndex | None, limit: int, what: str) -> int:
    try:
        number = -1 if value is None else operator.index(value)
    except TypeError:
        number = -1
    if not 0 <= number < limit:
        raise UsageError(f"{what} is a whole number from 0 to {limit - 1}, not {value!r}.")
    return number
