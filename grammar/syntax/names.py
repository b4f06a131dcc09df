"""Everything in a game that has a name, which is everything that a variant can change."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import assert_never

from attrs import frozen

from ..base.source import Span
from . import nodes as s

# A game has at most one of each of these, so the keyword is the name.
NAMELESS = ("players", "teams", "score", "hint", "play")
KINDS = (
    *("option", "ruling", "values", "cards", "card", "table", "zone", "pile", "counter", "marker"),
    *("flag", "board", "pieces", "display", "let", "combination", "rank", "action", "effect"),
    *("rule", "ending", "example", "dice", "columns", "map", "tiles", "strategy", "measure"),
    *("about", "layout"),
)
# These are named after what they present, and have no effect on play.
PRESENTATION = ("about", "layout", "display")
# What a trigger can come before or after, though nothing declares them.
MOMENTS = ("turn", "round", "game")
# A pile may replace a zone, and a counter a flag.
_FAMILIES = {
    "pile": "zone",
    "marker": "counter",
    "flag": "counter",
    "dice": "counter",
    "map": "cards",
    "tiles": "cards",
}


@frozen
class Named:
    """`node` is the thing itself, and `holder` the top-level declaration that is it or holds it."""

    kind: str
    name: str
    span: Span
    node: s.Node
    holder: s.Declaration

    @property
    def key(self) -> tuple[str, str]:
        return family(self.kind), self.name

    @property
    def within(self) -> Named | None:
        return None if self.node is self.holder else next(names_in(self.holder))

    def __str__(self) -> str:
        return spell(self.kind, self.name)


def family(kind: str) -> str:
    return _FAMILIES.get(kind, kind)


def spell(kind: str, name: str) -> str:
    """As a variant would write it after `remove`."""
    return f"{kind} {quote(name) if kind == 'example' else reference(name)}" if name else kind


def reference(name: str) -> str:
    return name if name.isidentifier() or name.isdecimal() else quote(name)


def quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def unquote(quoted: str) -> str:
    return re.sub(r"\\(.)", r"\1", quoted[1:-1])


def names_in(declaration: s.Declaration) -> Iterator[Named]:
    """The declaration's own names first, and then those of its ranks and rules."""
    kind, names = _heading(declaration)
    if kind and not names:
        yield Named(kind, "", declaration.span, declaration, declaration)
    for name in names:
        yield Named(kind, name.text, name.span, declaration, declaration)
    if isinstance(declaration, s.Combination):
        for rank in declaration.ranks:
            yield Named("rank", rank.name.text, rank.name.span, rank, declaration)
    if isinstance(declaration, s.Action | s.Combination):
        for rule in declaration.rules:
            yield Named("rule", rule.name.text, rule.name.span, rule, declaration)


def own_names(declaration: s.Declaration) -> list[Named]:
    return [named for named in names_in(declaration) if named.node is declaration]


def all_names(declarations: Iterable[s.Declaration]) -> list[Named]:
    """Every name, leaving out those of a library's declarations that a later file shadows."""
    everything = [named for declaration in declarations for named in names_in(declaration)]
    return visible(everything)


def visible(everything: list[Named]) -> list[Named]:
    last = {named.key: named.span.source for named in everything if named.node is named.holder}

    def is_shadowed(named: Named) -> bool:
        top = named.within or named
        return top.span.source.is_library and last.get(top.key) not in (None, top.span.source)

    return [named for named in everything if not is_shadowed(named)]


def label_keys(label: s.Label) -> list[tuple[str, str]]:
    """What a label may mean: one thing if it has a keyword, and otherwise that name of any kind."""
    if label.kind is not None:
        return [(family(label.kind.text.lower()), label.name.text)]
    if label.name.text.lower() in NAMELESS:
        return [(label.name.text.lower(), "")]
    kinds = (kind for kind in KINDS if kind not in (*_FAMILIES, "about", "layout"))
    return [(kind, label.name.text) for kind in kinds]


def _heading(declaration: s.Declaration) -> tuple[str, tuple[s.Name, ...]]:
    match declaration:
        case s.Language() | s.Title() | s.Use():
            return "", ()
        case s.Players() | s.Teams() | s.Play():
            return type(declaration).__name__.lower(), ()
        case s.Standing():
            return declaration.kind, ()
        case s.CardText():
            return "card", declaration.names
        case s.Layout(name):
            return "layout", (name,) if name else ()
        case s.Zone():
            kind = "pile" if declaration.is_pile else "zone"
        case s.Variable():
            kind = declaration.kind
        case s.Cards():
            kind = "map" if declaration.places else "tiles" if declaration.are_tiles else "cards"
        case s.Definition():
            kind = "let"
        case s.Trigger():
            kind = "rule"
        case (
            s.Option()
            | s.Ruling()
            | s.Values()
            | s.Table()
            | s.Columns()
            | s.Board()
            | s.Pieces()
            | s.Display()
            | s.About()
            | s.Rule()
            | s.Combination()
            | s.Action()
            | s.Effect()
            | s.Ending()
            | s.Example()
            | s.Strategy()
            | s.Measure()
        ):
            kind = type(declaration).__name__.lower()
        case _:
            assert_never(declaration)
    return kind, (declaration.name,)
