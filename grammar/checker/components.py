"""Zones, counters, markers, flags, the board and its pieces."""

from __future__ import annotations

from functools import partial

from attrs import evolve

from .. import syntax as s
from ..checked import Board, Per, Pieces, Variable, Zone
from ..diagnostics import FileError, listed, mistake
from ..source import Span
from ..terms import CARD, CELL, CELLS, FLAG, NUMBER, NUMBER_LIMIT, PLAYER, Op, Secret, Term, Type
from . import builtins, expressions, fitting, making, settings
from .context import Context, Entry, Lazy, Scope, Use
from .making import make
from .tables import LOOKS

COLUMN_LIMIT = 26  # Columns are named by one letter.
ROW_LIMIT = 40
VALUE_LIMIT = 20_000  # Every view lists them all.

_SQUARE = {
    "north": (0, 1),
    "north_east": (1, 1),
    "east": (1, 0),
    "south_east": (1, -1),
    "south": (0, -1),
    "south_west": (-1, -1),
    "west": (-1, 0),
    "north_west": (-1, 1),
}
_HEXAGONAL = {
    "north_east": (0, 1),
    "east": (1, 0),
    "south_east": (1, -1),
    "south_west": (0, -1),
    "west": (-1, 0),
    "north_west": (-1, 1),
}


def _owners(c: Context, node: s.Zone | s.Variable) -> tuple[Per, Type, tuple[int, ...]]:
    word = node.per.text.lower() if node.per else "game"
    if node.per is None:
        return "game", NUMBER, (0,)
    if word == "player":
        return "player", PLAYER, tuple(range(c.seats))
    if word == "team":
        return "team", PLAYER, tuple(sorted(set(c.teams)))
    if isinstance(node, s.Zone):
        raise mistake("syntax", node.per.span, "A zone can be `per player` or `per team`.")
    kinds = ("kind of card", "list of values")
    if c.candidates(node.per, lambda entry: entry.kind in kinds):
        things = fitting.constant(expressions.check(c, node.per, Scope()))
        if things.type.many and things.type.kind in ("card", "name"):
            per: Per = "card" if things.type.kind == "card" else "value"
            return per, making.item_type(things.type), things.data
    if word == "cell":
        return "cell", CELL, builtins.board(c, node.per.span).cells
    known = ["player", "team", "cell", *c.labels(lambda entry: entry.kind in kinds)]
    raise c.unknown(node.per, "kind of card or list of values", known)


def _per(c: Context, node: s.Zone | s.Variable) -> tuple[Per, Type, tuple[int, ...]]:
    found = _owners(c, node)
    if node.visibility.startswith("seen") and found[1] != PLAYER:
        message = f"`{node.name.text}` belongs to nobody, so it cannot be {node.visibility}."
        raise mistake("no-owner", node.name.span, message, "Write `per player` after its name.")
    return found


def _label(c: Context, name: s.Name) -> str:
    """A library's component says whose it is, if the game has one of the same name."""
    twins = [n for n in c.declarations if isinstance(n, s.Zone | s.Variable) and n.name == name]
    shadowed = name.span.source.is_library and len(twins) > 1
    return f"library_{name.text}" if shadowed else name.text


def place(c: Context, thing: Zone | Variable, span: Span, owner: Term | None) -> Term:
    """One zone or value, by its owner: a player, or whatever else it is `per`."""
    index = making.const(NUMBER, span, 0)
    if owner is not None and isinstance(thing, Variable) and thing.owner_type != PLAYER:
        owner = fitting.one(c, owner, thing.owner_type)
        if owner.type == NUMBER and owner.low < 0:
            raise fitting.wrong(owner, fitting.describe(thing.owner_type))
        slot_of = {item: slot for slot, item in enumerate(thing.owners)}
        slots = tuple(slot_of.get(item, -1) for item in range(max(slot_of, default=0) + 2))
        last = making.const(NUMBER, span, len(slots) - 1)
        within = making.arithmetic("min", span, owner, last)
        found = making.table(evolve(CARD, optional=True), span, slots, within)
        index = making.sure(found, f"This {thing.per} has no `{thing.name}`.")
    elif owner is not None:
        owner = fitting.one(c, owner, PLAYER)
        index = making.table(NUMBER, span, c.teams, owner) if thing.per == "team" else owner
    secrets = index.secrets
    if thing.visibility != "face up":
        whose = owner.data if owner and owner.op is Op.VAR else None
        secrets |= {Secret(thing, whose, making.other_than(owner) if owner else None)}
    if isinstance(thing, Zone):
        type_ = Type("card", many=True, zone=thing, whole=True)
        return make(Op.ZONE, type_, span, index, data=thing, secrets=secrets)
    low = -1 if thing.type.optional else thing.low
    return make(
        Op.VALUE, thing.type, span, index, data=thing, secrets=secrets, low=low, high=thing.high
    )


def _use(c: Context, thing: Zone | Variable, use: Use) -> Term:
    if thing.per in ("card", "cell", "value") and use.owner is None:
        message = f"Each {thing.per} has its own `{thing.name}`."
        raise mistake("no-owner", use.span, message, f"Say whose: `{thing.name} of ...`.")
    return place(c, thing, use.span, None if thing.per == "game" else use.owner or use.player)


def declare_box(c: Context) -> None:
    c.zones.append(Zone("box", False, "game", "face up", 1))
    name = s.Name(
        "box", span=evolve(settings.start_of_file(c), source=evolve(c.source, is_library=True))
    )
    c.declare(Entry("zone", name, None, partial(_use, c, c.zones[0]), used=True))


def declare_zone(c: Context, node: s.Zone) -> None:
    per, _, owners = _per(c, node)
    zone = Zone(_label(c, node.name), node.is_pile, per, node.visibility, len(owners))
    c.zones.append(zone)
    c.declare(Entry("zone", node.name, node, partial(_use, c, zone), per != "game"))


def declare_variable(c: Context, node: s.Variable) -> None:
    found = c.variables[node.name.span] = Lazy(c, node.name, partial(_variable, c, node))
    c.declare(Entry(node.kind, node.name, node, lambda use: _use(c, found(), use), bool(node.per)))


def _domain(c: Context, node: s.Variable) -> tuple[Type, int, int, tuple[int, ...] | None]:
    if node.domain is None:
        return (
            (FLAG, 0, 1, None)
            if node.kind == "flag"
            else (NUMBER, -NUMBER_LIMIT, NUMBER_LIMIT, None)
        )
    if isinstance(node.domain, s.Name) and node.domain.text in c.combinations:
        name = c.find(node.domain, "combination").label
        return (
            Type("combination", name, optional=True),
            1,
            len(c.combinations[name].readings) - 1,
            None,
        )
    domain = expressions.check(c, node.domain, Scope())
    if node.kind == "counter":
        if domain.op is not Op.RANGE:
            raise fitting.wrong(domain, "a range, such as `0 to 10`,")
        low, high = map(fitting.fixed, domain.args)
        if low > high:
            raise mistake("bad-number", domain.span, f"There are no numbers from {low} to {high}.")
        return NUMBER, low, high, None
    if domain.type.kind in ("number", "line") or domain.op is not Op.CONST or not domain.type.many:
        hint = "A marker goes on `players`, the board, a kind of card, values or a combination."
        raise fitting.wrong(domain, "a fixed list of things", hint)
    members = domain.data or (0,)
    gaps = len(members) != members[-1] - members[0] + 1
    type_ = evolve(making.item_type(domain.type), optional=True)
    return type_, members[0], members[-1], members if gaps else None


def _variable(c: Context, node: s.Variable) -> Variable:
    per, owner_type, owners = _per(c, node)
    c.value_count += len(owners)
    if c.value_count > VALUE_LIMIT:
        if c.value_count - len(owners) > VALUE_LIMIT:
            raise FileError([])
        message = f"A game can have {VALUE_LIMIT:,} counters, markers and flags in all."
        raise mistake("too-large", node.name.span, message)
    type_, low, high, members = _domain(c, node)
    initial = -1 if type_.optional else max(low, min(high, 0))
    if node.initial is not None:
        term = fitting.constant(fitting.one(c, expressions.check(c, node.initial, Scope()), type_))
        initial = fitting.fixed(term, low, high) if type_ == NUMBER else term.data
    variable = Variable(
        _label(c, node.name),
        type_,
        per,
        owners,
        owner_type,
        node.visibility,
        initial,
        low,
        high,
        members,
        node.is_listed,
    )
    if node.visibility != "face up":
        need_range(variable, node.name.span, "be secret")
    return variable


def need_range(variable: Variable, span: Span, purpose: str) -> None:
    """Rolling and resampling pick any value from the lowest to the highest."""
    if variable.high - variable.low >= NUMBER_LIMIT or variable.domain:
        hint = f"Give it one, as in `counter {variable.name}, 1 to 6`."
        message = f"`{variable.name}` needs an unbroken range of values to {purpose}."
        raise mistake("needs-range", span, message, "" if variable.domain else hint)


def declare_board(c: Context, node: s.Board) -> None:
    columns = fitting.fixed(expressions.check(c, node.columns, Scope()), 1, COLUMN_LIMIT)
    rows = fitting.fixed(expressions.check(c, node.rows, Scope()), 1, ROW_LIMIT)
    if node.shape and node.shape.text.lower() != "hexagonal":
        raise c.unknown(node.shape, "shape of board", ["hexagonal"])
    cells = tuple(range(columns * rows))
    ways = _HEXAGONAL if node.shape else _SQUARE
    c.board = Board(
        node.name.text, columns, rows, "hexagonal" if node.shape else "square", cells, ways
    )
    holes = {
        cell
        for hole in node.without
        for cell in expressions.written_out(
            fitting.several(c, expressions.check(c, hole, Scope()), CELL)
        )
    }
    c.board = evolve(c.board, cells=tuple(cell for cell in cells if cell not in holes))
    everywhere = making.const_set(CELLS, node.span, c.board.cells)
    c.declare(settings.constant_entry("board", node.name, everywhere))
    built_in = evolve(node.span, source=evolve(node.span.source, is_library=True))
    settings.declare_list(c, "directions", s.Name("directions", span=built_in))
    c.names["directions"] = {}
    for index, way in enumerate(ways):
        settings.add_value(c, "directions", s.Name(way, span=built_in), index)


def declare_pieces(c: Context, node: s.Pieces) -> None:
    if c.board is None:
        raise mistake(
            "no-board", node.span, "Pieces need a board.", "Declare one: `board grid, 3 by 3`."
        )
    if node.per and node.per.text.lower() != "player":
        raise mistake("syntax", node.per.span, "Pieces can only be `per player`.")
    count = (
        fitting.fixed(expressions.check(c, node.count, Scope()), 0, 10_000) if node.count else None
    )
    pieces = Pieces(node.name.text, count, bool(node.per), c.layers)
    c.pieces.append(pieces)

    def resolve(use: Use) -> Term:
        owner = [fitting.one(c, use.owner or use.player, PLAYER)] if pieces.per_player else []
        return make(Op.PIECES, CELLS, use.span, *owner, data=(pieces.layer,))

    c.declare(Entry("piece", node.name, node, resolve, pieces.per_player))


def read_looks(c: Context) -> dict[str, dict[str, str]]:
    """Display hints. A card takes those of its values and its kind, under any of its own."""
    looks: dict[str, dict[str, str]] = {}
    kinds = ("player", "piece", "card", "kind of card", "value of")
    showable = c.labels(lambda entry: entry.kind.startswith(kinds))
    for node in c.all(s.Display):
        with c.carrying_on():
            if node.name.text not in showable:
                raise c.unknown(node.name, "player, piece, card or value", showable)
            for name, value in node.looks:
                look = name.text.lower().replace("color", "colour")
                if look not in LOOKS:
                    message = f"`display` can set {listed(LOOKS)}, but not `{name.text}`."
                    raise mistake("unknown-name", name.span, message)
                looks.setdefault(node.name.text, {})[look] = value
    for index, face in enumerate(c.faces):
        words = [
            c.names[c.attributes[column].names].get(values[0], "")
            for column, values in face.attributes.items()
            if c.attributes[column].kind == "name" and len(values) == 1
        ]
        inherited = {k: v for word in [face.kind, *words] for k, v in looks.get(word, {}).items()}
        c.faces[index] = evolve(face, looks={**inherited, **face.looks, **looks.get(face.name, {})})
    return looks
