"""The part of a game's description that says how its things look, and where they lie."""

from __future__ import annotations

from typing import Any

from attrs import asdict

from ...grammar.base.words import spaced
from ...grammar.model.expressions import Variable
from ...grammar.model.rules import Rules
from ...grammar.model.tiling import Tiling
from ...interpreter.api.game import Game
from ..looks.colours import ink_on, on_paper
from ..looks.faces import CardFace, card_faces
from ..looks.icons import card_fill, icons_of, link_fill, look_of, seat_look, terrain_of
from ..looks.pictures import Pictures
from ..looks.roles import Roles


def scenery(game: Game, roles: Roles, pictures: Pictures) -> dict[str, Any]:
    rules = game.rules
    faces = card_faces(rules)
    return {
        "seats": [
            {**asdict(seat_look(rules, seat, pictures)), "name": name, "team": rules.teams[seat]}
            for seat, name in enumerate(rules.seat_names)
        ],
        "icons": {name: asdict(look) for name, look in icons_of(rules, pictures).items()},
        "faces": [
            _face(x, pictures.of_cards.get(y.name)) for x, y in zip(faces, rules.faces, strict=True)
        ],
        "zones": _zones(game, roles),
        "values": _values(game, roles),
        "board": _board(game, roles, pictures),
        "map": _map(rules, faces, pictures) if rules.places else None,
        "rows": rules.layout.rows,
        "rings": {name: asdict(ring) for name, ring in rules.layout.rings.items()},
    }


def _face(face: CardFace, picture: int | None) -> dict[str, Any]:
    fill = card_fill(face)
    colours = {"colour": on_paper(fill), "fill": fill, "ink": ink_on(fill)}
    return {**asdict(face), **colours, "picture": picture}


def _zones(game: Game, roles: Roles) -> list[dict[str, Any]]:
    rules, layout = game.rules, game.program.layout
    declared = [zone for zone in rules.zones for _ in zone.instances]
    orders = {
        name: [face.attributes.get(column, (0,))[:1] or (0,) for face in rules.faces]
        for name, column in rules.layout.orders.items()
    }
    described = []
    for index, (place, zone) in enumerate(zip(game.program.zones, declared, strict=True)):
        reachable = rules.faces[layout.first_face[index] : layout.last_face[index]]
        is_links = index and reachable and all(face.kind == rules.map for face in reachable)
        described.append(
            {
                **asdict(place),
                "label": rules.label(zone.name),
                "isPile": zone.is_pile,
                "isClued": zone.is_secret and zone in rules.secrecy.clued,
                "isOpen": not zone.is_secret,
                "isPickedFrom": roles.is_picked_from(zone),
                "audience": layout.zone_audience[index],
                "role": "links" if is_links and not zone.is_secret else roles.of_zone(zone),
                "shape": rules.layout.shapes.get(zone.name, ""),
                "order": [key for (key,) in orders.get(zone.name, ())],
            }
        )
    return described


def _values(game: Game, roles: Roles) -> list[dict[str, Any]]:
    rules = game.rules

    def facts(variable: Variable) -> dict[str, Any]:
        return {
            "label": rules.label(variable.name),
            "role": roles.of_value(variable),
            "is_listed": rules.is_shown(variable),
            "shape": rules.layout.shapes.get(variable.name, ""),
        }

    declared = [each for x in rules.variables for each in [facts(x)] * len(x.instances)]
    return [asdict(x) | own for x, own in zip(game.program.values, declared, strict=True)]


def _tiles(rules: Rules, tiling: Tiling) -> dict[str, Any]:
    return {
        "kind": rules.faces[next(iter(tiling.rims))].kind,
        "middle": tiling.middle,
        "designs": [
            {"face": face, "rim": rim, "features": rules.faces[face].attributes["features"]}
            for face, rim in tiling.rims.items()
        ],
        "fills": {feature: terrain_of(rules, feature)[1] for feature in tiling.features},
    }


def _board(game: Game, roles: Roles, pictures: Pictures) -> dict[str, Any] | None:
    rules, board = game.rules, game.rules.board
    if board is None:
        return None
    supplies = {pieces.name: pieces.count for pieces in rules.pieces}
    ways = zip(board.ways.labels, board.directions, strict=True)
    return {
        "name": board.name,
        "label": rules.label(board.name),
        "picture": pictures.of_names.get(spaced(board.name)),
        "columns": board.columns,
        "rows": board.rows,
        "shape": board.shape,
        "cells": board.cells,
        "panels": [asdict(panel) for panel in board.panels],
        "directions": dict(ways),
        "wayNames": f"values:{board.ways.key}",
        "sides": rules.layout.sides,
        "isChequered": roles.pieces_slide and board.shape == "square",
        "tiles": _tiles(rules, rules.tiling) if rules.tiling else None,
        "layers": [
            {
                **asdict(look_of(rules, layer.name, pictures, "grey")),
                **{"name": layer.name, "owner": layer.owner, "supply": supplies[layer.name]},
            }
            for layer in game.program.layers
        ],
    }


def _map(rules: Rules, faces: list[CardFace], pictures: Pictures) -> dict[str, Any]:
    from ..looks.maps import links_of, positions  # It needs NumPy, which is slow to import.

    assert rules.places is not None
    labels = rules.places.labels
    return {
        "name": rules.map,
        "label": rules.label(rules.map),
        "picture": pictures.of_names.get(spaced(rules.map)),
        "placeNames": f"values:{rules.places.key}",
        "places": [
            {"value": place, "name": spaced(labels[place]), "x": x, "y": y}
            for place, (x, y) in positions(rules).items()
        ],
        "links": [
            {**asdict(link), "fill": link_fill(faces[link.face])} for link in links_of(rules)
        ],
    }
