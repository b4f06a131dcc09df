"""The ranks of a combination, and the groups of cards that make each."""

from __future__ import annotations

from attrs import evolve

from ..base.diagnostics import mistake
from ..model import expressions as e
from ..model import types as t
from ..model.components import UNMATCHED, Combination, Group, Rank, Values
from ..model.simplifying import constant
from ..syntax import nodes as s
from . import coercion, expressions, settings
from .context import Context, Entry, Scope

GROUP_SIZES = range(1, 31)
_WIDTHS = {"pairs": 2, "triples": 3}


def declare_ranks(c: Context, node: s.Combination) -> Values:
    """Their names, which other declarations may use before the cards are known."""
    name = node.name.text
    c.declare(Entry("combination", node.name, node))
    ranks = settings.new_values(c, f"rank:{name}", f"ranks of `{name}`")
    for index, rank in enumerate(node.ranks, 1):
        settings.add_value(c, ranks, rank.name, index, of=name)
    return ranks


def check_combination(c: Context, node: s.Combination, rank_names: Values) -> None:
    by = _column(c, node.by) if node.by else _unmatched(c, node)
    if node.by and not t.is_numeric(c.parts.attributes[by]):
        raise mistake("wrong-type", node.by.span, f"`{node.by.text}` is not a number or a word.")
    ranks = tuple(
        Rank(
            rank.name.text,
            tuple(_group(c, group) for group in rank.groups),
            _column(c, rank.same) if rank.same else None,
        )
        for rank in node.ranks
    )
    name = node.name
    c.parts.combinations[name.text] = Combination(name.text, name.span, by, ranks, rank_names)


def _column(c: Context, name: s.Name) -> str:
    if name.text.lower() in c.parts.attributes:
        return name.text.lower()
    if not c.candidates(name, lambda entry: entry.kind == "let" and entry.params == 1):
        raise c.unknown(name, "column of cards", list(c.parts.attributes))
    return _worked_out(c, name)


def _unmatched(c: Context, node: s.Combination) -> str:
    for group in (group for rank in node.ranks for group in rank.groups if group.shape != "cards"):
        hint = f"Name the column, as in `combination {node.name.text} by rank:`."
        raise mistake("missing", group.span, f"Nothing says what must be {group.shape}.", hint)
    c.parts.attributes[UNMATCHED] = t.NUMBER
    for index, face in enumerate(c.parts.faces):
        c.parts.faces[index] = evolve(face, attributes={**face.attributes, UNMATCHED: (0,)})
    return UNMATCHED


def _worked_out(c: Context, name: s.Name) -> str:
    """A `let` of one card, as a column that no rule can name."""
    column, card = f"{name.text}(card)", s.Name("card", span=name.span)
    call, things = s.Call(name, (card,), span=name.span), set[t.Thing]()
    for index, face in enumerate(c.parts.faces):
        found = expressions.check(c, call, Scope().bind(card, constant(t.CARD, name.span, index)))
        if not t.is_numeric(found.type) and t.kind_of(found.type) != "none":
            raise coercion.wrong(found, "a number or a named value, or several,")
        things.add(t.thing_of(found.type))
        values = {column: own} if (own := coercion.known_values(c, found)) else {}
        c.parts.faces[index] = evolve(face, attributes={**face.attributes, **values})
    named = {thing.values for thing in things if isinstance(thing, t.Named)}
    matched = t.Named(named.pop(), is_loose=True) if len(named) == 1 else t.NUMBER
    c.parts.attributes[column] = t.ListOf(matched)
    return column


def _group(c: Context, node: s.Group) -> Group:
    size = expressions.check(c, node.size, Scope())
    simple = c.simple(size)
    ends = (simple.low, simple.high) if isinstance(simple, e.Range) else (size, size)
    low, high = (coercion.known_number(c, end, GROUP_SIZES) for end in ends)
    sizes = range(low, GROUP_SIZES.stop if node.or_more else high + 1)
    if node.shape == "alike":
        return Group(sizes, "alike")
    if node.shape == "cards":
        return Group(sizes, "cards")
    return Group(sizes, "in a row", _WIDTHS.get(node.shape.split()[0], 1))
