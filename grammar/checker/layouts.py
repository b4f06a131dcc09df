"""Where things go on the table, on a card's face and on the map: what `layout` says."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from attrs import evolve

from ..base.diagnostics import FileError, mistake
from ..base.words import counted, did_you_mean, listed
from ..loading.loader import Rulebook
from ..model import expressions as e
from ..model.places import Place, Zone
from ..model.presentation import BOARD_SIDES, FACE_SPOTS, Ring, TableLayout
from ..syntax import nodes as s
from . import coercion, expressions
from .context import Context, Scope

_ZONE_SHAPES = ("spread", "stacked", "heap", "unlisted")
_COUNTER_SHAPES = ("ring", "opposed", "sheet", "unlisted")


def seat_names(c: Context, rulebook: Rulebook) -> None:
    """Cards can be named after seats, so this comes before everything else."""
    for node in c.all(s.Layout):
        for line in node.lines if node.name is None else ():
            if isinstance(line, s.Arrangement) and s.is_word(line.word, "seats"):
                with c.forgiving(rulebook.is_inherited(node)):
                    c.parts.seat_names = _seats(c, line)


def _seats(c: Context, line: s.Arrangement) -> tuple[str, ...]:
    names = [name.text.strip() for name in _names(line)]
    players = c.only(c.all(s.Players), "players")
    assert players is not None
    if players.names:
        raise _bad(line, "The seats already have names.", "Change them after `players`.")
    different = {name.casefold() for name in names if name and not name.isdecimal()}
    if len(different) < max(len(names), players.most):
        message = f"This needs {counted(players.most, 'different name')}, and none a number."
        raise _bad(line, message)
    return tuple(names[: c.parts.seats])


def read_layout(c: Context, rulebook: Rulebook) -> TableLayout:
    layout = TableLayout()
    firsts: dict[str, s.Layout] = {}
    for node in c.all(s.Layout):
        first = firsts.setdefault(node.name.text if node.name else "", node)
        if first is not node and not first.span.source.is_library:
            c.twice(node.span, first.span, "This is laid out twice.")
        for line in node.lines:
            with c.forgiving(rulebook.is_inherited(node)):
                if node.name is None:
                    _table(c, layout, line, rulebook.is_inherited(node))
                else:
                    _thing(c, layout, node.name, line)
    return layout


def _bad(at: s.Node, message: str, hint: str = "") -> FileError:
    return mistake("bad-layout", at.span, message, hint)


def _names(line: s.Arrangement) -> Iterator[s.Name]:
    if not line.things or line.by:
        raise _bad(line, f"`{line.word.text}` is followed by names, with commas between.")
    for thing in line.things:
        if not isinstance(thing, s.Name | s.Quoted):
            raise _bad(thing, "This should be just a name.")
        yield s.Name(thing.text, span=thing.span)


def _word(line: s.Arrangement | s.Placement, known: Collection[str], what: str) -> s.Arrangement:
    if isinstance(line, s.Arrangement) and s.is_word(line.word, *known):
        return line
    hint = did_you_mean(line.word.text, known) if isinstance(line, s.Arrangement) else ""
    words = listed([f"`{word}`" for word in known], "or")
    raise _bad(line, f"A line in the layout of {what} starts with {words}.", hint)


def _places(c: Context) -> list[Place]:
    return [*c.parts.zones[1:], *c.parts.variables]


def _table(
    c: Context, layout: TableLayout, written: s.Arrangement | s.Placement, is_inherited: bool
) -> None:
    line = _word(written, ("row", "seats"), "the table")
    if s.is_word(line.word, "seats"):
        return
    shared = [place.name for place in _places(c) if place.per not in ("player", "team")]
    shared += [*c.labels(lambda entry: entry.kind == "board"), *filter(None, [c.parts.map])]
    shared += [node.name.text for node in c.all(s.Cards) if node.are_tiles]
    row: list[str] = []
    for name in _names(line):
        with c.forgiving(is_inherited):
            if name.text not in shared:
                raise c.unknown(name, "shared zone, counter, board or map", shared)
            if any(name.text in earlier for earlier in (*layout.rows, row)):
                raise _bad(name, f"`{name.text}` is in a row already.")
            row.append(name.text)
    layout.rows.append(tuple(row))


def _thing(
    c: Context, layout: TableLayout, name: s.Name, line: s.Arrangement | s.Placement
) -> None:
    places = {place.name: place for place in reversed(_places(c))}
    kinds = c.labels(lambda entry: entry.kind == "kind of card")
    boards = c.labels(lambda entry: entry.kind == "board")
    if name.text not in (*places, *kinds, *boards):
        raise c.unknown(name, "zone, counter, board or kind of card", [*places, *kinds, *boards])
    if name.text in places and (isinstance(line, s.Arrangement) or name.text not in kinds):
        place = places[name.text]
        if isinstance(place, Zone):
            _zone(c, layout, place, _word(line, _ZONE_SHAPES, "a zone"))
        else:
            assert isinstance(place, e.Variable)
            _counter(c, layout, place, _word(line, _COUNTER_SHAPES, "a counter"))
    elif isinstance(line, s.Arrangement):
        example = "`Red at top, bottom`" if name.text in boards else "`cost at top left`"
        raise _bad(line, f"A line in this layout says where something goes, as in {example}.")
    elif name.text in boards:
        _board(c, layout, line)
    elif name.text == c.parts.map and line.spots[0].text.isdecimal():
        _place(c, layout, line)
    else:
        _face(c, layout, name.text, line)


def _zone(c: Context, layout: TableLayout, zone: Zone, line: s.Arrangement) -> None:
    if line.things:
        raise _bad(line.things[0], "Only `by` and a column can follow.", "Write `stacked by cost`.")
    layout.shapes[zone.name] = line.word.text.lower()
    if line.by:
        if line.by.text.lower() not in c.parts.attributes:
            raise c.unknown(line.by, "column", list(c.parts.attributes))
        layout.orders[zone.name] = line.by.text.lower()


def _counter(c: Context, layout: TableLayout, counter: e.Variable, line: s.Arrangement) -> None:
    word, name = line.word.text.lower(), counter.name
    if line.by or (line.things and word != "ring"):
        raise _bad(line, f"Nothing more can follow `{word}` here.")
    if word == "opposed":
        if name not in layout.rings or c.parts.seats != 2:
            raise _bad(line, "`opposed` comes after `ring`, in a game for two.")
        layout.rings[name] = evolve(layout.rings[name], is_opposed=True)
        return
    values = counter.axes[-1].values if counter.axes else None
    if word != "unlisted" and (
        values is None or (len(counter.axes) > 1 and counter.per != "player")
    ):
        hint = f"Declare it like `counter {name} per player per spaces`."
        raise _bad(line, f"A {word} is for a counter that is `per` a list of values.", hint)
    if word == "ring":
        every = counter.axes[-1].owners
        given = (expressions.check(c, thing, Scope()) for thing in line.things or ())
        spaces = [value for each in given for value in coercion.known_values(c, each)]
        if not set(spaces) <= set(every):
            raise _bad(line, f"Some of these are not among what `{name}` is `per`.")
        layout.rings[name] = Ring(tuple(dict.fromkeys(spaces)) or every, False)
    layout.shapes[name] = word


def _spot(spot: s.Name, known: Collection[str]) -> str:
    if spot.text not in known:
        raise _bad(spot, f"The places here are {listed(known)}.", did_you_mean(spot.text, known))
    return spot.text


def _face(c: Context, layout: TableLayout, kind: str, line: s.Placement) -> None:
    own = {
        column
        for face in c.parts.faces
        if face.kind == kind
        for column in (*face.attributes, *face.details)
    }
    own |= {name for name, columns in c.parts.bundles.items() if own.intersection(columns)}
    if line.spots[1:]:
        raise _bad(line.spots[1], "A column goes in one place on a card.")
    for thing in line.things:
        column = thing.text if thing.text in own else thing.text.lower()
        if column not in own:
            raise c.unknown(thing, f"column of `{kind}`", sorted(own))
        layout.faces.setdefault(kind, {})[column] = _spot(line.spots[0], FACE_SPOTS)


def _board(c: Context, layout: TableLayout, line: s.Placement) -> None:
    seats = {name.replace(" ", "_"): seat for seat, name in enumerate(c.parts.seat_names)}
    for thing in line.things:
        if (seat := seats.get(thing.text.replace(" ", "_"))) is None:
            raise c.unknown(thing, "seat", list(seats))
        layout.sides |= {_spot(spot, BOARD_SIDES): seat for spot in line.spots}


def _place(c: Context, layout: TableLayout, line: s.Placement) -> None:
    assert c.parts.places is not None
    places = {label: value for value, label in c.parts.places.labels.items()}
    numbers = [int(spot.text) for spot in line.spots if spot.text.isdecimal()]
    if line.things[1:] or len(numbers) != 2 or len(line.spots) != 2 or max(numbers) > 100:
        hint = "Write `Alby at 20, 75`: how far across and how far down, each from 0 to 100."
        raise _bad(line, "A place is at two numbers.", hint)
    if (place := places.get(line.things[0].text.replace(" ", "_"))) is None:
        raise c.unknown(line.things[0], "place", list(places))
    layout.places[place] = numbers[0], numbers[1]
