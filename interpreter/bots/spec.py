"""Reading `--bots`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal

from attrs import evolve, frozen

from ...grammar.base.diagnostics import FileError, UsageError
from ...grammar.base.words import counted, did_you_mean, listed
from ...grammar.model.rules import Rules

DEFAULT_BOTS = "search"
DEFAULT_SIMULATIONS = 1000
MOST_SIMULATIONS = 1_000_000  # The tree grows by a node a simulation, and must fit in memory.
EXPERT_EFFORT = 250
EXPERT_COST = 4  # One of its simulations takes no longer than this many of plain search.
MOST_LENGTH = 100
PANEL = 3  # separately trained experts, who take turns at a playtest's games

# Inside a module a bot is one number: its simulations, a flag, and its strategy's number.
EFFORT_MASK = (1 << 20) - 1
IS_EXPERT = 1 << 20
STRATEGY_SHIFT = 21

_KINDS = ("random", "search", "expert")
_BOT = re.compile(
    r"(search|expert)(?:(?<=expert)@([^:/]*))?(?:(?<!search)/([^:]*))?(?::(.*))?", re.DOTALL
)
_ABOUT_KINDS = (
    "The bots are `random`, `search` and `expert`, with `:N` for N simulations per decision. "
    "A bot of your own is `FILE.py:CLASS`."
)


@frozen
class BotSpec:
    """A bot that runs inside a module. With a strategy, it chooses among what that leaves."""

    kind: Literal["random", "search", "expert"] = "random"
    effort: int = 0  # simulations per decision
    strategy: str = ""
    strategy_number: int = 0  # from 1
    length: float = 1  # of an expert's training, in times the usual
    member: int = 0  # which of the `PANEL`, from 1; or 0 if that has not been said

    @classmethod
    def search(cls, effort: int) -> BotSpec:
        return cls("search" if effort else "random", effort)

    @property
    def name(self) -> str:
        own = self.kind if self.length == 1 else f"{self.kind}@{self.length:g}"
        own += f"/{self.member}" * bool(self.member)
        own += f":{self.effort}" * bool(self.effort)
        if self.strategy and (self.kind, self.effort) == (_HELPER.kind, _HELPER.effort):
            return self.strategy
        return f"{self.strategy}+{own}" if self.strategy else own

    @property
    def code(self) -> int:
        is_expert = IS_EXPERT * (self.kind == "expert")
        return self.effort | is_expert | self.strategy_number << STRATEGY_SHIFT

    @property
    def untrained(self) -> BotSpec:
        """What plays in its place, if the expert falls back."""
        if self.kind != "expert":
            return self
        effort = min(self.cost, MOST_SIMULATIONS)
        return evolve(self, kind="search", effort=effort, length=1, member=0)

    @property
    def cost(self) -> int:
        """Of a decision, in simulations of plain search."""
        return self.effort * (EXPERT_COST if self.kind == "expert" else 1)


_HELPER = BotSpec.search(200)  # decides what a strategy leaves open, unless another is named


def seat_words(spec: str, seats: int) -> tuple[str, ...]:
    """Each seat's part of a spec, which names one bot for all, or one for each."""
    words = tuple(word.strip() for word in spec.split(","))
    if len(words) == 1:
        return words * seats
    if len(words) != seats:
        raise UsageError(
            f"{len(words)} bots were named for {counted(seats, 'player')}. "
            "Name one bot for every seat, or one for each."
        )
    return words


def parse_bots(spec: str, rules: Rules) -> tuple[BotSpec, ...]:
    """One for each seat, for games that are played inside a module."""
    from .custom import is_custom

    words = seat_words(spec, rules.seats)
    if own := [word for word in words if is_custom(word)]:
        raise UsageError(f"`{own[0]}` is written in Python, and cannot play here.")
    return tuple(parse_bot(word, rules) for word in words)


def parse_bot(word: str, rules: Rules) -> BotSpec:
    name, plus, rest = (part.strip() for part in word.partition("+"))
    names = [strategy.name for strategy in rules.strategies]
    if name not in names:
        if plus:
            raise _unknown("strategy", name, names, names)
        return _plain(word, names)
    if faults := rules.strategies[names.index(name)].faults:
        hint = f"The strategy `{name}` does not fit this variant. `replace` it there."
        raise FileError([evolve(faults[0], hint=hint)])
    helper = _plain(rest, names) if plus else _HELPER
    return evolve(helper, strategy=name, strategy_number=names.index(name) + 1)


def _plain(word: str, strategies: Sequence[str]) -> BotSpec:
    if word == "random":
        return BotSpec()
    if not (found := _BOT.fullmatch(word)):
        raise _unknown("bot", word, [*_KINDS, *strategies], strategies)
    kind, length, member, effort = found.groups()
    usual = EXPERT_EFFORT if kind == "expert" else DEFAULT_SIMULATIONS
    effort = str(usual) if effort is None else effort
    if not re.fullmatch("[0-9]{1,19}", effort) or not 1 <= int(effort) <= MOST_SIMULATIONS:
        raise UsageError(
            f"`{word}` needs a number of simulations from 1 to {MOST_SIMULATIONS}, "
            f"as in `{kind}:200`."
        )
    if kind == "search":
        return BotSpec.search(int(effort))
    if member not in (None, *map(str, range(1, PANEL + 1))):
        raise UsageError(f"The experts are `expert/1` to `expert/{PANEL}`, and not `{word}`.")
    times = 1 if length is None else parse_length(length)
    return BotSpec("expert", int(effort), length=times, member=int(member or 0))


def parse_length(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,3})?", text) or not 0 < float(text) <= MOST_LENGTH:
        raise UsageError(
            f"A length of training runs from 0.001 to {MOST_LENGTH} times the usual, not `{text}`."
        )
    return float(text)


def _unknown(what: str, word: str, known: Sequence[str], strategies: Sequence[str]) -> UsageError:
    problem = f"There is no {what} called `{word}`." if word else f"A {what}'s name is missing."
    own = f"This game's strategies: {listed([f'`{x}`' for x in strategies])}." if strategies else ""
    near = did_you_mean(word.partition(":")[0], [each for each in known if each != word])
    return UsageError(" ".join(filter(None, (problem, near, _ABOUT_KINDS, own))))
