"""A whole position as lines of text, in the names that the rules use."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping
from itertools import groupby
from typing import TYPE_CHECKING, Any

from ...grammar.base.words import counted, listed, width
from .board import BoardArtist
from .layout import padded
from .narration import PAGE, scores_line, verdict
from .output import Line, Styled

if TYPE_CHECKING:
    from ...interpreter.api.game import Game
    from ...interpreter.api.state import State


def position_lines(state: State, seat: int | None = None) -> list[Line]:
    """All that a seat may know. With no seat, everything."""
    game, view = state.game, state.view(seat)
    if state.outcome is not None:
        status = f"The game has ended by `{state.outcome.ending}`. {verdict(state)}"
    elif view["to_move"] is not None:
        status = f"{game.seat_names[view['to_move']]} is to move."
    else:
        status = "Nobody is to move."
    if view["round"]:
        status += f" It is round {view['round']}."
    if view["out"]:
        status += f" Out of play: {listed(game.seat_names[seat] for seat in view['out'])}."
    lines: list[Line] = [[status]]
    if view["board"]:
        artist = BoardArtist(game)
        lines += filter(None, [*artist.draw(view["board"]), artist.legend()])

    rows = [(_name(game, zone), _cards(zone)) for zone in view["zones"] if zone["size"]]
    rows += [(_name(game, value), _value(value)) for value in view["values"]]
    _box, *declared = view["zones"]
    if empty := [_name(game, zone) for zone in declared if not zone["size"]]:
        rows.append(("(empty)", ", ".join(empty)))
    room = max((width(name) for name, _ in rows), default=0) + 2
    for name, text in rows:
        for index, part in enumerate(textwrap.wrap(text, max(30, PAGE + 16 - room))):
            label = name * (index == 0)
            lines.append([*padded([Styled(label, "dim")], room), part])
    if view["scores"]:
        lines.append(scores_line(game, view["scores"]))
    return lines


def _name(game: Game, place: Mapping[str, Any]) -> str:
    owner = place["owner"]
    if place["per"] == "player":
        owner = game.seat_names[owner]
    elif place["per"] == "team":
        owner = f"team {owner + 1}"
    parts = (place["name"], place.get("second_owner"), owner)
    return " of ".join(str(part) for part in parts if part is not None)


def _cards(zone: Mapping[str, Any]) -> str:
    names = zone["cards"] if zone["pile"] else [*filter(None, zone["cards"]), *zone["known"]]
    if not any(names):
        return counted(zone["size"], "card")
    runs = [(name or "?", len(list(run))) for name, run in groupby(names)]
    text = ", ".join(name if copies == 1 else f"{name} ×{copies}" for name, copies in runs)
    if len(names) < zone["size"]:
        return f"{text} and {zone['size'] - len(names)} more"
    return f"from the top: {text}" if zone["pile"] and len(runs) > 1 else text


def _value(value: Mapping[str, Any]) -> str:
    if not value["known"]:
        return "hidden"
    shown = value["value"]
    return str(shown).lower() if shown is None or isinstance(shown, bool) else str(shown)
