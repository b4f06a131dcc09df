"""The cards of a zone, as the items of one row of the table."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, TypeAlias

from ...grammar.base.words import counted, width
from ...grammar.model.components import UNMATCHED, Face
from ...grammar.model.types import found_in, kind_of
from ...interpreter.api.game import Game
from ..looks.faces import CardFace, card_faces, without_icons
from ..text.board import terminal_colour
from ..text.clues import clue_words
from ..text.output import Line, Styled, plain

View: TypeAlias = Mapping[str, Any]  # a view, or one of its zones or values

MOST_NAMES = 14  # A fuller zone, unless it is the seat's own, is only counted.
MOST_ON_SALE = 20  # likewise, of a shared zone that players pick from
_MOST_LETTERS = 60  # likewise, of a zone that stands in a player's row


class CardLister:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._faces = {face.shown: face for face in game.rules.faces}
        self._ranked_by = [x.by for x in game.rules.combinations.values() if x.by != UNMATCHED]
        self._printed: dict[str, set[str]] = defaultdict(set)
        for face, card in zip(game.rules.faces, card_faces(game.rules), strict=True):
            self._printed[face.shown].add(without_icons(game.rules, _print(card)))
        params = (param for action in game.rules.actions for param in action.legality.params)
        zones = {zone for param in params for zone in found_in(param.choices.type)}
        self._markets = {x.name for x in zones - {game.rules.zones[0]} if not x.is_secret}

    def is_market(self, zone: View) -> bool:
        """Whether it is a shared, face-up zone that players pick cards from."""
        return zone["name"] in self._markets and zone["per"] not in ("player", "team")

    def printed_on(self, name: str) -> str:
        """Nothing, if cards of that name differ, as the features of tiles do."""
        return min(self._printed[name]) if len(self._printed[name]) == 1 else ""

    def items(self, zone: View, is_own: bool = False) -> list[Line]:
        clues = clue_words(self._game.rules, zone.get("possible", ()))
        items = self._cards(zone, is_own)
        return [*items, [Styled(f"({clues})", "dim")]] if clues else items

    def _cards(self, zone: View, is_own: bool) -> list[Line]:
        size, cards = zone["size"], zone["cards"]
        if zone["pile"] and any(cards):
            runs = [(name, len(list(run))) for name, run in groupby(cards)]
        else:
            runs = list(Counter(filter(None, [*cards, *zone["known"]])).items())
            if all(re.fullmatch("-?[0-9]+", name) for name, _ in runs):
                runs.sort(key=lambda run: int(run[0]))
        most = MOST_ON_SALE if self.is_market(zone) else MOST_NAMES
        if not runs or (len(runs) > most and not is_own and not zone["pile"]):
            return only_counted(zone)
        if zone["pile"] and len(runs) > 1:
            return self._pile(zone)
        items = [item for name, copies in runs for item in self._copies(name, copies, is_own)]
        items = _listed(items)
        is_long = sum(width(plain(item)) + 1 for item in items) > _MOST_LETTERS
        if is_long and not is_own and zone["per"] != "game":
            return only_counted(zone)
        if sum(copies for _, copies in runs) < size:
            return [[counted(size, "card") + ","], [Styled("including", "dim")], *items]
        return items

    def _pile(self, zone: View) -> list[Line]:
        """Its top and bottom cards, where known. The command `table` lists the rest."""
        items: list[Line] = [[counted(zone["size"], "card")]]
        for name, where in ((zone["cards"][0], "on top"), (zone["cards"][-1], "at the bottom")):
            if name is not None and (where == "on top" or not zone["visible"]):
                items[-1].append(",")
                items.append([*self._card(name, False), Styled(f" {where}", "dim")])
        return items

    def _copies(self, name: str | None, copies: int, is_own: bool) -> list[Line]:
        card = self._card(name or "?", is_own)
        if copies == 1 or (width(plain(card)) <= 3 and (is_own or copies <= 3)):
            return [card] * copies
        return [[*card, f" ×{copies}"]]

    def _card(self, name: str, with_numbers: bool) -> Line:
        face = self._faces.get(name)
        colour = terminal_colour(face.looks) if face else ""
        line: Line = [Styled(name, f"{'bold' * with_numbers} {colour}")]
        if with_numbers and face and (numbers := self._numbers(face)):
            line.append(Styled(f" ({numbers})", "dim"))
        return line

    def _numbers(self, face: Face) -> str:
        """What the card counts as in a combination, unless its name says so."""
        for attribute in self._ranked_by:
            values = face.attributes.get(attribute, ())
            if kind_of(self._game.rules.attributes[attribute]) != "number" or not values:
                continue
            if len(values) > 2 and list(values) == list(range(values[0], values[-1] + 1)):
                return f"{values[0]} to {values[-1]}"
            if len(values) > 1 or str(values[0]) not in face.shown:
                return " or ".join(map(str, values))
        return ""


def _print(card: CardFace) -> str:
    """A card that is all in its name, like the 3 of hearts, has no figures."""
    figures = ", ".join(card.notes) if card.title else ""
    return " ".join(filter(None, (figures and f"({figures})", card.text)))


def _listed(cards: Sequence[Line]) -> list[Line]:
    """With commas, and a suit named once: `9, jack of clubs; 2 of hearts`."""
    items: list[Line] = []
    for suit, run in groupby(cards, lambda card: plain(card).partition(" of ")[2]):
        *others, last = run
        if suit and others and all(len(card) == 1 for card in others):
            [name, *_] = last
            style = name.style if isinstance(name, Styled) else ""
            ranks = "".join(plain(card).partition(" of ")[0] + ", " for card in others)
            items.append([Styled(ranks, style), *last, ";"])
        else:
            items += [[*card, ";" if suit else ","] for card in (*others, last)]
    return [*items[:-1], items[-1][:-1]]


def only_counted(zone: View) -> list[Line]:
    return [[counted(zone["size"], "card")]]
