"""Tables: of cards, and of figures by player count."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import count, product
from math import prod

from attrs import evolve, frozen

from ..base.diagnostics import FileError, mistake
from ..base.source import Span
from ..base.words import did_you_mean, spaced
from ..model import expressions as e
from ..model import types as t
from ..model.components import Face, Values
from ..model.simplifying import constant, fixed
from ..syntax import nodes as s
from ..syntax.cells import FREE_TEXT_COLUMNS, KEPT_AS_TEXT, YES_NO, columns_of
from ..syntax.parser import parse_fragment
from . import coercion, expressions, joining, settings
from .context import Context, Entry, Lazy, Scope, Use

# Every zone counts each face, and every seat keeps bounds on each face in each zone.
FACE_LIMIT = 1000
CARD_LIMIT = 2000
_COPIES = range(CARD_LIMIT + 1)

LOOKS = ("colour", "symbol", "text")
# The look that each column sets. A sheet may say `color`, and rules then read it by that name.
LOOK_COLUMNS = {"color": "colour", **{look: look for look in LOOKS}}
_MIXING = "To mix numbers and words, list them first: `values faces: 1 to 9, Skip, Reverse`."
_CELLS = f"Write a whole number, a word, `yes`, `no`, `2 or 5` or `2 to 5`. {KEPT_AS_TEXT}"


@frozen
class _Reading:
    """One way to read a cell. A card with two numbers has two `values`; a blank has none."""

    type: t.Thing | None
    values: tuple[int, ...]
    text: str


def read_rows(rows: s.Rows | s.Sheet) -> tuple[list[str], tuple[tuple[s.Cell, ...], ...]]:
    assert isinstance(rows, s.Rows)  # The loader has read every sheet.
    columns = columns_of(rows)
    if not rows.rows:
        raise mistake("bad-table", rows.span, "This table has no rows under its headings.")
    return columns, rows.rows


def _single(column: str, cell: s.Cell) -> s.Expr:
    if not cell.text:
        hint = "A table by players needs a value in every column of every row."
        raise mistake("bad-table", cell.span, f"This row has no `{column}`.", hint)
    node = parse_fragment(cell.text, cell.span)
    if isinstance(node, s.Each):
        raise mistake("bad-table", cell.span, "`each` only works in a table of cards.")
    return node


def _figure(c: Context, column: str, cell: s.Cell) -> e.Expr:
    if cell.text.lower() in YES_NO:
        return constant(t.FLAG, cell.span, YES_NO[cell.text.lower()])
    return coercion.known(c, expressions.check(c, _single(column, cell), Scope()))


def _player_counts(c: Context, node: s.Expr) -> tuple[int, ...]:
    if isinstance(node, s.Operation) and node.op == "or":
        return _player_counts(c, node.left) + _player_counts(c, node.right)
    counts = expressions.check(c, node, Scope())
    if t.kind_of(counts.type) != "number":
        raise coercion.wrong(counts, "a player count, such as `3`, `2 or 3` or `4 to 6`,")
    return coercion.known_values(c, counts)


def _row_for_seats(c: Context, node: s.Table) -> dict[str, e.Expr]:
    """Every row is read, so that its mistakes show at any player count."""
    columns, rows = read_rows(node.rows)
    fitting_rows = []
    for row in rows:
        _, *cells = zip(columns, row, strict=True)
        figures = {column: _figure(c, column, x) for column, x in cells if not x.is_text}
        if c.parts.seats in _player_counts(c, _single(columns[0], row[0])):
            fitting_rows.append(figures)
    if len(fitting_rows) != 1:
        how_many = "more than one row" if fitting_rows else "no row"
        message = f"`{node.name.text}` has {how_many} for {c.parts.seats} players."
        raise mistake("bad-table", node.name.span, message, "The first column is the player count.")
    return fitting_rows[0]


def declare_table(c: Context, node: s.Table) -> None:
    c.declare(Entry("table", node.name, Lazy(c, node.name, partial(_row_for_seats, c, node))))


def _word(c: Context, column: str, name: s.Name, own: str) -> e.Expr:
    """A word that nothing has declared joins the list called `own`, which is its column's."""
    known = c.parts.attributes.get(column)
    thing = known and t.thing_of(known)
    values = thing.values if isinstance(thing, t.Named) else c.parts.values.get(own)
    for value, label in values.labels.items() if values else ():
        if values and label.lower() == name.text.lower():
            return constant(t.Named(values), name.span, value)
    kinds = ("option", "ruling", "let", "value of")
    if c.candidates(name, lambda entry: entry.kind.startswith(kinds) and bool(entry.resolve)):
        return expressions.check(c, name, Scope(), "name")
    if known and not isinstance(thing, t.Named):
        usual = coercion.describe(known)
        message = f"`{name.text}` is a word, but elsewhere `{column}` is {usual}."
        raise mistake("bad-table", name.span, message, _MIXING)
    if values and values.key != own:
        raise c.unknown(
            name, "place" if values is c.parts.places else column, list(values.labels.values())
        )
    values = values or settings.declare_list(c, s.Name(own, span=name.span))
    return settings.add_value(c, values, name, max(values.labels, default=0) + 1)


def _values(c: Context, column: str, node: s.Expr, own: str) -> e.Expr:
    if isinstance(node, s.Operation) and node.op == "or":
        sides = [_values(c, column, side, own) for side in (node.left, node.right)]
        return joining.listing(c, node.span, sides)
    if isinstance(node, s.Name):
        return _word(c, column, node, own)
    return expressions.check(c, node, Scope())


def _read(c: Context, column: str, cell: s.Cell) -> list[_Reading]:
    """The readings of a cell: several if it says `each`."""
    text = cell.text
    is_text = cell.is_text or column in FREE_TEXT_COLUMNS
    is_colour = LOOK_COLUMNS.get(column) == "colour"
    if (is_text or is_colour) and (quoted := re.fullmatch(r'"([^"]*)"', text)):
        return [_Reading(None, (), quoted[1])]
    if column == "name" and (each := re.fullmatch(r'(?i:each) (\d.*|"(.*)")', text)):
        if each[2] is not None and '"' not in each[2]:
            return [_Reading(None, (), each[2])]
    elif is_text or not text:
        return [_Reading(None, (), text)]
    if text.lower() in YES_NO:
        return [_Reading(t.FLAG, (YES_NO[text.lower()],), text)]
    if is_colour and text.startswith("#"):
        return [_Reading(None, (), text)]
    if re.fullmatch(r"\d+\s*[-/]\s*\d+", text):
        hint = "For either of two numbers write `2 or 5`, and for all between them `2 to 5`."
        raise mistake("bad-table", cell.span, f"`{text}` could mean several things.", hint)
    try:
        node = parse_fragment(text, cell.span)
    except FileError:
        if not re.fullmatch(r"[^\W\d][\w' -]*", text):
            if not cell.span.cell:
                raise
            message = f"The rules read `{column}`, and `{text}` is not a number or a word."
            raise mistake("bad-table", cell.span, message, _CELLS) from None
        node = s.Name(re.sub(r"\W+", "_", text), span=cell.span)  # several words, as one name
    readings = []
    for item in node.items if isinstance(node, s.Each) else [node]:
        is_list = isinstance(item, s.Name) and c.candidates(item, lambda x: "list" in x.kind)
        found = (
            expressions.check(c, item, Scope())
            if is_list
            else _values(c, column, item, cell.words_of or column)
        )
        type_ = t.thing_of(found.type)
        if not isinstance(type_, t.Number | t.Named | t.Flag):
            raise coercion.wrong(found, "a number, a word, `yes` or `no`")
        values = coercion.known_values(c, found)
        for group in [(value,) for value in values] if isinstance(node, s.Each) else [values]:
            labels = [settings.typed_as(type_, value) for value in group]
            readings.append(_Reading(type_, group, "/".join(labels)))
    return readings


def _note_type(c: Context, column: str, reading: _Reading, span: Span) -> None:
    """A column is a collection once any card has several values. `finish_attributes` ends this."""
    if reading.type is None:
        return
    known = c.parts.attributes.get(column, reading.type)
    thing = t.thing_of(known)
    if not coercion.alike(c, constant(reading.type, span, 0), thing):
        found, usual = coercion.describe(reading.type), coercion.describe(thing)
        message = f"This is {found}, but elsewhere `{column}` is {usual}."
        raise mistake("bad-table", span, message, _MIXING)
    type_ = thing if isinstance(thing, t.Named) else reading.type
    is_several = t.is_collection(known) or len(reading.values) > 1
    c.parts.attributes[column] = t.ListOf(type_) if is_several else type_


def _name(node: s.Cards, texts: dict[str, str], span: Span) -> str:
    def fill(gap: re.Match[str]) -> str:
        if gap[1].lower() not in texts:
            assert node.named is not None
            message = f"This table has no column called `{gap[1]}`."
            raise mistake("unknown-name", node.named.span, message, did_you_mean(gap[1], texts))
        return spaced(texts[gap[1].lower()])

    name = texts.get("name", next(iter(texts.values())))
    if node.named and not (node.places and texts.get("name")):
        name = re.sub(r"\{([^{}]*)\}", fill, node.named.text)
    if not name.strip():
        raise mistake("bad-table", span, "This card has no name.")
    return " ".join(name.split())


def faces_of(
    c: Context, node: s.Cards, columns: list[str], row: tuple[s.Cell, ...]
) -> Iterator[Face]:
    span = row[columns.index("name") if "name" in columns else 0].span
    cells = [_read(c, column, cell) for column, cell in zip(columns, row, strict=True)]
    if prod(map(len, cells)) > FACE_LIMIT:
        raise too_many(span)
    usual = expressions.known_number(c, node.copies, _COPIES) if node.copies else 1
    for readings in product(*cells):
        by_column = dict(zip(columns, readings, strict=True))
        copies = usual
        if (own := by_column.pop("copies", None)) and own.text:
            at = row[columns.index("copies")].span
            if own.type != t.NUMBER or len(own.values) != 1:
                raise mistake("bad-table", at, "`copies` must be one number.")
            copies = coercion.known_number(c, constant(t.NUMBER, at, own.values[0]), _COPIES)
        for column, reading in by_column.items():
            _note_type(c, column, reading, row[columns.index(column)].span)
        texts = {column: reading.text for column, reading in by_column.items()}
        name = _name(node, texts or {"name": ""}, span)
        values = {column: reading.values for column, reading in by_column.items() if reading.values}
        looks = {look: texts[column] for column, look in LOOK_COLUMNS.items() if texts.get(column)}
        printed = (x for x, cell in zip(columns, row, strict=True) if cell.is_text and cell.text)
        details = {column: texts[column] for column in printed if column not in LOOK_COLUMNS}
        yield Face(name, name, name, node.name.text, copies, None, values, looks, span, details)


def _told_apart(link: Face, named: dict[str, Face]) -> Face:
    """Two places may have several links between them."""
    names = (f"{link.name} {nth}" if nth > 1 else link.name for nth in count(1))
    name = next(name for name in names if name.lower() not in named)
    return evolve(link, name=name, shown=name, unique=name)


def too_many(span: Span) -> FileError:
    message = f"A game can have {FACE_LIMIT:,} different cards, and {CARD_LIMIT:,} in all."
    return mistake("too-large", span, message)


def _instances(c: Context, node: s.Cards, face: Face, counted: bool) -> Iterator[Face]:
    """Each player's own card is a face of its own, and so is each copy that carries counters."""
    for owner in range(c.parts.seats) if node.per else [None]:
        attributes = face.attributes if owner is None else {**face.attributes, "owner": (owner,)}
        for copy in range(1, face.copies + 1) if counted and face.copies > 1 else [0]:
            shown = f"{face.name} {copy}" if copy else face.name
            yield evolve(
                face,
                shown=shown,
                unique=shown if owner is None else f"{shown} ({c.parts.seat_names[owner]})",
                copies=1 if copy else face.copies,
                owner=owner,
                attributes=attributes,
            )


def _card_set(c: Context, faces: tuple[int, ...], is_name: bool, use: Use) -> e.Expr:
    """A kind that is `per player` means the player's own. A card's name means anyone's."""
    has_owners = any(c.parts.faces[face].owner is not None for face in faces)
    owner = use.owner or (use.scope.player if has_owners and not is_name else None)
    if owner is None:
        if is_name and len(faces) == 1:
            return constant(t.CARD, use.span, faces[0])
        return fixed(t.CARDS, use.span, faces)
    if owner.type == t.PLAYERS and isinstance(seats := c.simple(owner), e.Fixed):
        return fixed(t.CARDS, use.span, (f for f in faces if c.parts.faces[f].owner in seats.items))
    return e.OwnCards(faces, coercion.one(c, owner, t.PLAYER), type=t.CARDS, span=use.span)


def _warn_of_guesses(c: Context, rows: s.Rows | s.Sheet) -> None:
    assert isinstance(rows, s.Rows)
    for cell in rows.doubtful[:1]:
        message = f"This row has only a name, `{cell.text}`, and is taken to be a card."
        hint = "If it heads a section, end it with a colon. If it is a card, fill in another cell."
        c.warn("maybe-not-a-card", cell.span, message, hint)
    for cell in rows.uncounted[:1]:
        message = "This row has no quantity, and is taken to have the usual number of copies."
        c.warn("maybe-not-a-card", cell.span, message, "Write its number, or 0 to leave it out.")


def declare_cards(c: Context, node: s.Cards) -> None:
    if node.per and node.per.text.lower() != "player":
        raise mistake("syntax", node.per.span, "Cards can only be `per player`.")
    columns, rows = read_rows(node.rows)
    _warn_of_guesses(c, node.rows)
    places = (x for x in c.declarations if isinstance(x, s.Variable | s.Zone))
    counted = any(node.name in place.per for place in places)
    first = len(c.parts.faces)
    named = {face.name.lower(): face for face in c.parts.faces}
    total = sum(face.copies for face in c.parts.faces)
    for row in rows:
        with c.carrying_on():
            for face in faces_of(c, node, columns, row):
                face = _told_apart(face, named) if node.places else face
                if other := named.get(face.name.lower()):
                    c.twice(face.span, other.span, f"There is already a card called `{face.name}`.")
                    break
                named[face.name.lower()] = face
                start = len(c.parts.faces)
                c.parts.faces += _instances(c, node, face, counted)
                total += sum(added.copies for added in c.parts.faces[start:])
                resolve = partial(_card_set, c, tuple(range(start, len(c.parts.faces))), True)
                name = s.Name(face.name, span=face.span)
                c.declare(Entry("card", name, None, resolve, bool(node.per), used=True))
                if len(c.parts.faces) > FACE_LIMIT or total > CARD_LIMIT:
                    break
        if len(c.parts.faces) > FACE_LIMIT or total > CARD_LIMIT:
            raise too_many(node.name.span)
    if node.per:
        c.parts.attributes["owner"] = t.PLAYER
    resolve = partial(_card_set, c, tuple(range(first, len(c.parts.faces))), False)
    c.declare(Entry("kind of card", node.name, node, resolve, bool(node.per), used=True))


def declare_columns(c: Context, node: s.Columns) -> Lazy[list[e.Constant]]:
    goods = Lazy(c, node.name, partial(_goods_named, c, node))

    def resolve(use: Use) -> e.Expr:
        span, type_ = use.span, t.ListOf(goods()[0].type)
        if use.owner is None:
            message = f"Each card has its own `{node.name.text}`."
            raise mistake("no-owner", span, message, f"Say whose: `{node.name.text} of card`.")
        card = coercion.one(c, use.owner, t.CARD)
        numbers = (
            e.CardAttribute(x.text.lower(), card, type=t.NUMBER, span=span) for x in node.columns
        )
        lots = (e.Copies(*x, type=type_, span=span) for x in zip(numbers, goods(), strict=True))
        return e.Listing(tuple(lots), type=type_, span=span)

    c.declare(Entry("columns", node.name, node, resolve, takes_owner=True))
    return goods


def _goods_named(c: Context, node: s.Columns) -> list[e.Constant]:
    if node.name.text.lower() in c.parts.attributes:
        message = f"The cards already have a column called `{node.name.text}`."
        raise mistake("declared-twice", node.name.span, message, "Rename one of them.")

    def count_in(values: Values) -> int:
        return sum(name.text in values.labels.values() for name in node.columns)

    values = max(c.parts.values.values(), key=count_in, default=Values("", ""))
    goods = {label: value for value, label in values.labels.items()}
    for index, name in enumerate(node.columns):
        if name.text not in goods:
            raise c.unknown(name, "good", list(goods) if count_in(values) else [])
        if name in node.columns[:index]:
            raise mistake("declared-twice", name.span, f"`{name.text}` is listed twice.")
        if name.text.lower() not in c.parts.attributes:
            raise c.unknown(name, "column", list(c.parts.attributes))
        if c.parts.attributes[name.text.lower()] != t.NUMBER:
            message = f"The column `{name.text}` must hold one number for each card."
            raise mistake("bad-table", name.span, message)
    c.parts.bundles[node.name.text] = tuple(name.text.lower() for name in node.columns)
    return [constant(t.Named(values), name.span, goods[name.text]) for name in node.columns]


def finish_attributes(c: Context) -> None:
    """A word or an owner that some card lacks can be `none`. A missing number is 0."""
    for column, type_ in c.parts.attributes.items():
        thing, cells = t.thing_of(type_), [face.attributes.get(column) for face in c.parts.faces]
        if isinstance(thing, t.Named):
            used = {value for cell in cells for value in cell or ()}
            thing = evolve(thing, is_loose=not used <= thing.values.labels.keys())
        if isinstance(type_, t.ListOf):
            c.parts.attributes[column] = coercion.collection_type(thing)
        elif not t.is_collection(type_):
            may_lack = None in cells and isinstance(thing, t.Named | t.Player | t.Card)
            c.parts.attributes[column] = t.Optional(thing) if may_lack else thing
