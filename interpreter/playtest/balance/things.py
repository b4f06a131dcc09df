"""What a player can take or leave: cards, actions, and the named values that actions offer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from attrs import frozen

from ....grammar.base.diagnostics import UsageError
from ....grammar.base.words import did_you_mean, some, spaced
from ....grammar.model import expressions as e
from ....grammar.model import statements as s
from ....grammar.model import types as t
from ....grammar.model.places import Zone
from ....grammar.model.walking import contents
from ...api.game import Game
from ...core.program import NAMED_IN, Parameter
from ...wasm import Fields
from ..batches import Batch, module_for
from ..driver import BY_CHANCE
from ..jobs import JobRunner, Seating

Kind: TypeAlias = Literal["card", "action", "option"]
_NAMES_LISTED = 60
_PILOT_GAMES = 400


@frozen
class Thing:
    kind: Kind
    name: str
    family: str  # Things are judged beside others of their family: a kind of card, or an action.
    how: str  # the action by which a seat is made to take it; empty for a card that none offers


@frozen
class _Slot:
    """An argument of a move. A pick's is an argument of its steps."""

    action: s.Action
    index: int  # among the program's actions
    field: Parameter
    zones: frozenset[Zone]

    @property
    def is_from_supply(self) -> bool:
        return any(zone.per not in ("player", "team") for zone in self.zones)

    @property
    def takes_cards(self) -> bool:
        """Throwing a card away says nothing of what it is worth to have."""
        is_of_cards = self.field.kind in ("card", "combination")
        return is_of_cards and (self.is_from_supply or not _only_discards(self.action))

    @property
    def rank(self) -> tuple[bool, ...]:
        """The lowest is the likeliest to be the move that a card is wanted for."""
        is_asked = self.action.question is not None
        is_mixed = not any(zone.per in ("player", "team") for zone in self.zones)
        return not self.is_from_supply, is_asked, is_mixed


def _only_discards(action: s.Action) -> bool:
    match contents(action.routine):
        case [s.Move(target=e.ZoneOf(zone))]:
            return zone.per not in ("player", "team")
    return False


@lru_cache(maxsize=1)
def _moves_by_kind(game: Game) -> dict[str, set[str]]:
    """The actions that each kind of card is part of, in some random games."""
    found: dict[str, set[str]] = defaultdict(set)
    kinds = {face.name: face.kind for face in game.rules.faces}
    if kinds:
        batch = Batch(module_for(game, BY_CHANCE), Seating([0] * game.players), 0, _PILOT_GAMES)
        hits = JobRunner().run(batch).tally.counts.hits
        for site, times in zip(game.program.sites, hits, strict=True):
            if site.kind == "use" and times:
                found[kinds[site.name]].add(site.how.removeprefix(NAMED_IN))
    return found


def _slots(game: Game) -> Iterator[_Slot]:
    for index, action in enumerate(game.rules.actions, 1):
        described, legality = game.program.actions[index], action.legality
        for param, field in zip(legality.singles, described.parameters, strict=True):
            yield _Slot(action, index, field, t.found_in(param.var.type))
        if legality.pick:
            [field] = game.program.actions[described.steps].parameters
            yield _Slot(action, described.steps, field, t.found_in(legality.pick.var.type))


class Catalogue:
    """A card is taken by every move that gets it from a shared zone. If none does, it is taken by
    the first action that plays it, passing over any that only throws it away."""

    def __init__(self, game: Game) -> None:
        self._game, self._slots = game, list(_slots(game))
        self._numbers: dict[tuple[Kind, str], int] = {}
        self._main: dict[str, _Slot] = {}  # by kind of card
        self.things: list[Thing] = []
        seen = _moves_by_kind(game)
        for slot in sorted(self._slots, key=lambda slot: slot.rank):
            for kind, labels in seen.items():
                if slot.action.label in labels and slot.takes_cards:
                    self._main.setdefault(kind, slot)
        for face in game.rules.faces:
            if face.copies and not (game.rules.tiling and face.kind == "features"):
                main = self._main.get(face.kind)
                self._add(Thing("card", face.name, face.kind, main.action.label if main else ""))
        for action in game.rules.actions:
            self._add(Thing("action", action.label, "", action.label))
        for slot in self._slots:
            if slot.field.kind == "name":
                label = slot.action.label
                for name in game.program.names[slot.field.names].values():
                    self._add(Thing("option", f"{label} {name}", label, label))

    def _add(self, thing: Thing) -> None:
        if (thing.kind, thing.name) not in self._numbers:
            self._numbers[thing.kind, thing.name] = len(self.things)
            self.things.append(thing)

    def _roles(self, slot: _Slot, value: int) -> list[int]:
        """Twice the number of each thing that an argument takes, plus 1 if that is its main way."""
        program, field = self._game.program, slot.field
        if field.kind == "name":
            name = f"{slot.action.label} {program.names[field.names].get(value)}"
            return (
                [2 * self._numbers["option", name] + 1] if ("option", name) in self._numbers else []
            )
        faces = (
            program.readings[field.names][value].faces if field.kind == "combination" else [value]
        )
        roles = []
        cards = (self._game.rules.faces[face] for face in faces)
        for name, kind in dict.fromkeys((card.name, card.kind) for card in cards):
            is_main = kind in self._main and self._main[kind].action is slot.action
            if ("card", name) in self._numbers and (is_main or slot.is_from_supply):
                roles.append(2 * self._numbers["card", name] + is_main)
        return roles

    def fields(self) -> Fields:
        """The tables of `restricted.Restricted`."""
        actions = [self._numbers["action", action.label] for action in self._game.rules.actions]
        kinds = ("name", "card", "combination") if self._game.rules.faces else ("name",)
        slots = sorted((x for x in self._slots if x.field.kind in kinds), key=lambda x: x.index)
        count = len(self._game.program.actions)
        first_rows, row_starts, roles = [], [0], []
        for slot in slots:
            first_rows.append(len(row_starts) - 1)
            for value in range(slot.field.low, slot.field.high + 1):
                roles += self._roles(slot, value)
                row_starts.append(len(roles))
        tables = {
            "action_things": [-1, *actions, *[-1] * (count - len(actions) - 1)],
            "slot_starts": [sum(x.index < index for x in slots) for index in range(count + 1)],
            "slot_shifts": [slot.field.shift for slot in slots],
            "slot_masks": [(1 << slot.field.bits) - 1 for slot in slots],
            "slot_rows": first_rows,
            "role_starts": row_starts,
            "roles": roles,
        }
        return {name: tuple(table) or (0,) for name, table in tables.items()}

    def find(self, word: str) -> list[int]:
        """The things of this name; or else those of this kind of card."""
        wanted = spaced(word).strip().casefold()
        for names in ([x.name for x in self.things], [x.family for x in self.things]):
            if found := [n for n, x in enumerate(names) if x and spaced(x).casefold() == wanted]:
                return found
        known = [
            f"Its {kind}s are {some(own, _NAMES_LISTED)}."
            for kind in ("card", "action", "option")
            if (own := self.names(kind))
        ]
        hint = " ".join([did_you_mean(word, [x.name for x in self.things]), *known]).strip()
        raise UsageError(f"This game has no card, action or option called `{word}`. {hint}")

    def names(self, kind: str) -> Sequence[str]:
        return [thing.name for thing in self.things if thing.kind == kind]
