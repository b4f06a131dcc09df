"""Names, and the ways in which a rule can be cut short.

A value is an ordinary Python object:

    a number, player, cell or named value   int
    a condition                             bool
    `none`                                  None
    a card, a combination, a zone           Card, Meld, Zone
    any other collection                    something that yields its items, in order
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from typing import Any, Literal, Self, TypeAlias

from attrs import define, field, frozen

from ...grammar.base.source import Span
from ...grammar.model import expressions as e
from ...grammar.model import statements as s
from .chance import Chance
from .effort import Effort
from .table import Card, Table, Zone

Value: TypeAlias = Any


@frozen
class Move:
    action: s.Action | None  # None is declining a `may choose`.
    arguments: tuple[Value, ...] = ()  # without the several things of a pick
    step: Literal["pick", "done"] | None = None  # Those follow in steps of their own.


@frozen
class Decision:
    player: int
    legal_moves: Callable[[], list[Move]]  # Asked afresh, since an example may change the position.
    names: Mapping[e.Var, Value]  # those round about, and any arguments that are settled


# Statements at work. They stop at each decision, and go on when they are sent a move.
Flow: TypeAlias = Generator[Decision, Move, None]


class Stop(Exception):
    """`stop`: leaves an effect, an action, a card's text or a trigger."""


class EndTurn(Exception):
    """`end turn`, on its way out to the turn."""


class EndRound(Exception):
    """`end round`, on its way out to the round."""


@define(auto_exc=True)
class GameOver(Exception):
    ending: s.Ending
    winners: set[int]


@define(auto_exc=True)
class Failure(Exception):
    """The rules ask for something that cannot be done. See docs/diagnostics.md for the names."""

    name: str
    span: Span


@frozen
class Scope(ABC):
    """A table, and what each name stands for at one point in the rules."""

    table: Table
    chance: Chance
    effort: Effort
    names: Mapping[e.Var, Value] = field(factory=dict)

    @abstractmethod
    def value(self, node: e.Expr) -> Value:
        """See `expressions`."""

    @abstractmethod
    def run(self, block: s.Block) -> Flow:
        """See `statements`."""

    def _with(self, names: Mapping[e.Var, Value]) -> Self:
        return type(self)(self.table, self.chance, self.effort, names)

    def naming(self, var: e.Var, value: Value) -> Self:
        return self._with({**self.names, var: value})

    def naming_all(self, names: Sequence[e.Var], values: Sequence[Value]) -> Self:
        return self._with({**self.names, **dict(zip(names, values, strict=True))})

    def with_only(self, names: Sequence[e.Var], values: Sequence[Value]) -> Self:
        """A routine or a definition sees its own parameters, and none of its caller's names."""
        return self._with(dict(zip(names, values, strict=True)))

    def items(self, node: e.Expr) -> Iterator[Value]:
        """A collection's items. A `where` tests each only when that one is asked for."""
        return self.items_of(self.value(node))

    def items_of(self, collection: Value) -> Iterator[Value]:
        if isinstance(collection, Zone):  # It is in the order of the card tables, even if a pile.
            collection = [
                self.table.pick_out(face, collection) for face in sorted(collection.faces)
            ]
        for item in collection:
            self.effort.step()
            yield item.fresh_if_only_named() if isinstance(item, Card) else item

    def snapshot(self, node: e.Expr) -> Value:
        """A value as it is now, for a name to keep. A name for a zone goes on meaning the zone."""
        value = self.value(node)
        return list(value) if isinstance(value, Iterator) else value

    def all_items(self, node: e.Expr) -> Sequence[Value]:
        """All of a collection's items, as they are now."""
        collection = self.value(node)
        return collection if isinstance(collection, range) else list(self.items_of(collection))

    def for_sentence(self, gap: e.Expr) -> Value:
        """What fills a gap in a sentence."""
        value = self.value(gap)
        return list(self.items_of(value)) if isinstance(value, Zone | Iterator | range) else value
