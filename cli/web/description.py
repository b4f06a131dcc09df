"""One game, for one player count, as the plain data that scripts/ reads."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from attrs import asdict

from ...grammar.base.words import spaced
from ...grammar.model.expressions import Local, Parameter
from ...grammar.model.rules import Rules
from ...grammar.model.statements import Action
from ...grammar.model.tiling import Tiling
from ...grammar.model.types import Named, thing_of
from ...interpreter.api.game import Game
from ...interpreter.core import layout
from ...interpreter.core.program import ACTION_BITS, Slot, Template
from ...interpreter.records.writer import header_text
from ...interpreter.wasm import Module
from ..text.clues import columns_of_clues
from ..text.faces import card_faces
from .roles import Roles, pile_drawn_by

_UNSHOWN = ("explain", "note", "unspoken")  # The page needs only their shape, to read past them.


def describe(game: Game, module: Module) -> dict[str, Any]:
    program, rules = game.program, game.rules
    roles = Roles(rules)
    counter = rules.score_variable
    return {
        "header": header_text(game),
        "memory": {"arrays": dict(module.arrays), "eventsAt": module.events_at},
        "registers": {
            "toMove": layout.TO_MOVE,
            "choice": layout.CHOICE,
            "decisions": layout.DECISIONS,
            "random": layout.RANDOM,
        },
        "actionBits": ACTION_BITS,
        "seats": [
            {"name": name, "team": team, **rules.look(name)}
            for name, team in zip(game.seat_names, program.teams, strict=True)
        ],
        "hasPicks": bool(program.layout.picks_size),
        "hasSecrets": program.has_secrets,
        "scoreName": rules.score and (counter.name if counter else "score"),
        "endings": [{"name": end.name, "isLoss": end.is_loss} for end in program.endings],
        "templates": [_template(template) for template in program.templates],
        "names": {table: dict(names) for table, names in program.names.items()},
        "looks": {name: dict(looks) for name, looks in rules.looks.items()},
        "actions": _actions(game, roles),
        "choices": program.choices,
        "readings": {
            table: [reading.faces for reading in readings]
            for table, readings in program.readings.items()
        },
        "faces": card_faces(game),
        "clueColumns": list(columns_of_clues(rules)) if rules.secrecy.clued else [],
        "zones": _zones(game, roles),
        "values": _values(game, roles),
        "board": _board(game, roles),
    }


def _template(template: Template) -> dict[str, Any]:
    parts = [
        [part.kind, part.names] if isinstance(part, Slot) else part
        for part in template.parts
        if isinstance(part, Slot) or template.kind not in _UNSHOWN
    ]
    described: dict[str, Any] = {"kind": template.kind, "parts": parts}
    if template.kind in ("refusal", "failure"):
        described["rule"] = template.rule
    if template.kind == "failure":
        span = template.span
        described |= {"hint": template.hint, "at": span and f"{span.source.name}:{span.line}"}
    return described


def _actions(game: Game, roles: Roles) -> list[dict[str, Any]]:
    actions = game.program.actions
    described: list[dict[str, Any]] = [
        {"name": action.name, "parameters": [], "sentence": []} for action in actions
    ]

    def parameters(index: int, checked: Action, params: Sequence[Parameter]) -> list[Any]:
        return [
            {**asdict(parameter), "source": roles.source_of(checked, param)}
            for parameter, param in zip(actions[index].parameters, params, strict=True)
        ]

    for index, checked in enumerate(game.rules.actions, 1):
        legality, steps = checked.legality, actions[index].steps
        described[index] |= {
            "parameters": parameters(index, checked, legality.singles),
            "pile": pile_drawn_by(checked),
            "sentence": _sentence(checked),
        }
        if legality.pick:
            described[index]["steps"] = steps
            described[steps]["parameters"] = parameters(steps, checked, [legality.pick])
            described[steps]["isStep"] = True
    return described


def _sentence(action: Action) -> list[str | None]:
    """The action's own words, which say what it is for. None is the mover's name."""
    if action.sentence is None:
        return []
    mover = action.legality.player
    return [
        part
        if isinstance(part, str)
        else None
        if isinstance(part, Local) and part.var is mover
        else "…"
        for part in action.sentence.parts
    ]


def _zones(game: Game, roles: Roles) -> list[dict[str, Any]]:
    declared = [zone for zone in game.rules.zones for _ in zone.instances]
    audiences = game.program.layout.zone_audience
    return [
        {
            **asdict(place),
            "isPile": zone.is_pile,
            "isClued": zone.is_secret and zone in game.rules.secrecy.clued,
            "isOpen": not zone.is_secret,
            "isPickedFrom": roles.is_picked_from(zone),
            "audience": audience,
            "role": roles.of_zone(zone),
        }
        for place, zone, audience in zip(game.program.zones, declared, audiences, strict=True)
    ]


def _values(game: Game, roles: Roles) -> list[dict[str, Any]]:
    declared = [
        role
        for variable in game.rules.variables
        for role in [roles.of_value(variable)] * len(variable.instances)
    ]
    return [
        {**asdict(place), "role": role}
        for place, role in zip(game.program.values, declared, strict=True)
    ]


def _tiles(rules: Rules, tiling: Tiling) -> dict[str, Any]:
    terrain = thing_of(rules.attributes["terrain"])
    assert isinstance(terrain, Named)
    terrains = {x: rules.faces[x].attributes["terrain"][0] for x in tiling.features}
    return {
        "middle": tiling.middle,
        "designs": [
            {"face": face, "rim": rim, "features": rules.faces[face].attributes["features"]}
            for face, rim in tiling.rims.items()
        ],
        "terrains": {x: spaced(terrain.values.labels[own]) for x, own in terrains.items()},
    }


def _board(game: Game, roles: Roles) -> dict[str, Any] | None:
    board = game.rules.board
    if board is None:
        return None
    supplies = {pieces.name: pieces.count for pieces in game.rules.pieces}
    return {
        "name": board.name,
        "columns": board.columns,
        "rows": board.rows,
        "shape": board.shape,
        "cells": board.cells,
        "panels": [asdict(panel) for panel in board.panels],
        "isChequered": roles.pieces_slide and board.shape == "square",
        "tiles": _tiles(game.rules, game.rules.tiling) if game.rules.tiling else None,
        "layers": [
            {"name": layer.name, "owner": layer.owner, "supply": supplies[layer.name]}
            for layer in game.program.layers
        ],
    }
