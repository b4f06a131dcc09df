"""A table of tiles, with a row for each feature, and the statement that lays one."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from string import ascii_uppercase

from attrs import evolve

from ..base.diagnostics import mistake
from ..base.source import Span
from ..base.words import listed, spaced
from ..model import expressions as e
from ..model import statements as st
from ..model import types as t
from ..model.components import Face, Pieces
from ..model.places import Axis, Zone
from ..model.simplifying import constant, fixed
from ..model.tiling import PORTS, Tiling, port_at
from ..syntax import nodes as s
from . import boards, builtins, coercion, expressions, owners, settings, tables
from .context import BUILT_IN, Context, Entry, Scope

TABLE_SIZE = 41  # No tile may lie on the outermost cells, so it can grow 19 each way.
TERRAIN_LIMIT = 15
_HOURS = range(1, PORTS + 1)
_OWN_COLUMNS: dict[str, t.Type] = {"tile": t.CARD, "features": t.CARDS, "borders": t.CARDS}


def _designs(c: Context, node: s.Cards) -> dict[str, list[Face]]:
    """The features of each different tile, which have its name and its copies."""
    columns, rows = tables.read_rows(node.rows)
    if missing := [f"`{x}`" for x in ("tile", "terrain", "rim") if x not in columns]:
        raise mistake("bad-table", node.name.span, f"Tiles need a column for {listed(missing)}.")
    if taken := [x for x in ("name", "features", "borders") if x in columns]:
        raise mistake("bad-table", node.name.span, f"Tiles cannot have a column `{taken[0]}`.")
    columns = ["name" if column == "tile" else column for column in columns]
    designs = defaultdict(list)
    for row in rows:
        for feature in tables.faces_of(c, node, columns, row):
            designs[feature.name].append(feature)
    terrain = c.parts.attributes.get("terrain")
    if not isinstance(terrain, t.Named) or max(terrain.values.labels) > TERRAIN_LIMIT:
        message = f"Each feature needs one word for its `terrain`, of up to {TERRAIN_LIMIT}."
        raise mistake("bad-table", node.name.span, message)
    return designs


def _rim(features: Sequence[Face]) -> list[int]:
    """For each port of a tile, the index of the feature that has it."""
    name, owner = features[0].name, {}
    for index, feature in enumerate(features):
        if "terrain" not in feature.attributes:
            raise mistake("bad-table", feature.span, "This feature has no `terrain`.")
        for hour in feature.attributes.get("rim", ()):
            if hour not in _HOURS or hour in owner:
                why = "already has a feature at" if hour in owner else "has no"
                hint = "A rim is read like a clock's face, and its top side is 11, 12 and 1."
                raise mistake("bad-table", feature.span, f"`{name}` {why} {hour} o'clock.", hint)
            owner[hour] = index
    if bare := [str(hour) for hour in _HOURS if hour not in owner]:
        message = f"`{name}` has no feature at {listed(bare)} o'clock."
        raise mistake("bad-table", features[0].span, message)
    return [owner[hour] for hour in sorted(owner, key=port_at)]


def _labels(c: Context, features: Sequence[Face]) -> Iterator[str]:
    """`road`, or if there are several `field A` and `field B`."""
    terrains = [
        settings.typed_as(c.parts.attributes["terrain"], x.attributes["terrain"][0])
        for x in features
    ]
    seen = Counter[str]()
    for terrain in terrains:
        letter = ascii_uppercase[seen[terrain] % len(ascii_uppercase)]
        yield spaced(terrain) + f" {letter}" * (terrains.count(terrain) > 1)
        seen[terrain] += 1


def _add_faces(c: Context, node: s.Cards) -> tuple[dict[int, tuple[int, ...]], range]:
    """All the tiles, and then all their features. Returns the rims, and the features."""
    designs, faces = _designs(c, node), c.parts.faces
    copies = [(own, nth) for own in designs.values() for nth in range(1, own[0].copies + 1)]
    if len(faces) + sum(1 + len(own) for own, _ in copies) > tables.FACE_LIMIT:
        raise tables.too_many(node.name.span)
    rims, features, first = {}, list[Face](), len(faces) + len(copies)
    for own, nth in copies:
        design, rim, start = own[0], _rim(own), first + len(features)
        shown = design.name + f" {nth}" * (design.copies > 1)
        rims[len(faces)] = tuple(start + index for index in rim)
        for index, (feature, label) in enumerate(zip(own, _labels(c, own), strict=True)):
            ports = [port for port in range(PORTS) if rim[port] == index]
            beside = {rim[(port + step) % PORTS] for port in ports for step in (-1, 1)} - {index}
            links = {"tile": (len(faces),), "borders": tuple(start + x for x in sorted(beside))}
            names = f"{design.name} {label}", label, f"{shown} {label}", "features"
            facts = {**feature.attributes, **links}
            features.append(Face(*names, 1, None, facts, feature.looks, feature.span))
        parts = {"features": tuple(range(start, start + len(own)))}
        faces.append(
            evolve(design, shown=shown, unique=shown, copies=1, attributes=parts, looks={})
        )
    faces += features
    return rims, range(first, len(faces))


def declare_tiles(c: Context, node: s.Cards) -> None:
    if c.parts.board or c.all(s.Pieces):
        message = "Tiles make their own board, on which there are no pieces."
        hint = "For what stands on a tile, use a marker `per features`."
        raise mistake("declared-twice", node.name.span, message, hint)
    rims, features = _add_faces(c, node)
    for column, type_ in _OWN_COLUMNS.items():
        if c.parts.attributes.setdefault(column, type_) is not type_:
            raise mistake("bad-table", node.name.span, f"Other cards have a column `{column}`.")
    board = boards.whole_board(c, "table", TABLE_SIZE, TABLE_SIZE, is_hexagonal=False)
    axes = (Axis("card", tuple(rims)),)
    cell, turned = (
        e.Variable(name, axes, "face up", t.Optional(type_), None, range(size), False)
        for name, type_, size in (
            ("cell", t.Cell(board), len(board.cells)),
            ("turned", t.Named(board.ways), len(board.directions)),
        )
    )
    laid, piece = Zone("laid", (), "face up", is_pile=False), Pieces(node.name.text, None, False)
    c.parts.board, c.parts.pieces = board, [piece]
    c.parts.tiling = Tiling(board, piece, laid, rims, features, cell, turned)
    c.parts.zones.append(laid)
    c.parts.variables += [cell, turned]

    def declare(kind: str, name: str, span: Span, value: e.Expr) -> None:
        c.declare(settings.constant_entry(kind, s.Name(name, span=span), value))

    declare("kind of card", node.name.text, node.name.span, fixed(t.CARDS, node.span, rims))
    declare("kind of card", "features", BUILT_IN, fixed(t.CARDS, node.span, features))
    for name, span in {x.name: x.span for x in c.parts.faces[min(rims, default=0) :]}.items():
        declare("card", name, span, coercion.cards_named(c, name, span))
    for kind, place in (("zone", laid), ("marker", cell), ("marker", turned)):
        resolve = partial(owners.use_place, c, place)
        built_in = s.Name(place.name, span=BUILT_IN)
        c.declare(Entry(kind, built_in, None, resolve, len(place.axes), used=True))


def check_put(c: Context, node: s.Put, scope: Scope) -> st.PutTile:
    tiling, span = builtins.tiling(c, node.span), node.span
    if len(node.cells) > 1 or node.if_able:
        raise mistake("syntax", span, "A tile is laid like this: `put tile on spot turned east`.")
    tile = coercion.one(c, expressions.check(c, node.piece, scope, "card"), t.CARD)
    cell = coercion.one(c, expressions.check(c, node.cells[0], scope, "cell"), t.Cell(tiling.board))
    way: e.Expr = constant(t.Named(tiling.board.ways), span, 0)
    if node.turned is not None:
        way = coercion.one(c, expressions.check(c, node.turned, scope, "name"), way.type)
    laid = e.ZoneOf(tiling.laid, (), type=t.WholeZone(tiling.laid), span=span)
    move = st.Move((tile,), None, laid, st.Placing(manner="quietly"), False, span=span)
    return st.PutTile(tile, cell, way, move, span=span)
