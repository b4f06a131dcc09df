"""Checking `move` and `deal`: which cards each means, and where it takes them from."""

from __future__ import annotations

from typing import Literal

from ..base.diagnostics import mistake
from ..model import expressions as e
from ..model import statements as st
from ..model import types as t
from ..model.places import Zone
from ..model.simplifying import only_item
from ..syntax import nodes as s
from . import builtins, coercion, components, expressions
from .context import Context, Scope


def _target(c: Context, node: s.Move | s.Deal, scope: Scope) -> tuple[e.Expr, st.Placing]:
    written = node.target
    if isinstance(written, s.Of) and s.is_word(written.name, "top", "bottom"):
        pile = coercion.pile(expressions.zone(c, written.owner, scope))
        return pile, st.Placing(s.is_word(written.name, "bottom"), node.manner, node.if_able)
    zone = expressions.check(c, written, scope, "zone")
    if isinstance(node, s.Deal) and node.to_each and isinstance(written, s.Name):
        zone = zone.items[0] if isinstance(zone, e.Listing) and zone.items else zone
    return coercion.zone(zone), st.Placing(False, node.manner, node.if_able)


def _is_card_name(c: Context, node: s.Expr, scope: Scope) -> bool:
    name = node.name if isinstance(node, s.Of) else node
    if isinstance(name, s.Name):
        is_local = name.text in scope.locals
        return not is_local and bool(c.candidates(name, lambda entry: entry.kind == "card"))
    return isinstance(name, s.Quoted | s.Number | s.Prefix)


def own_of(c: Context, cards: e.Expr, player: e.Expr) -> e.Expr:
    """Of the faces that share a name, those that a bare name means: the player's own, if any."""
    faces = found.items if isinstance(found := c.simple(cards), e.Fixed) else ()
    if faces and c.parts.faces[faces[0]].owner is not None:
        return e.OwnCards(faces, player, type=t.CARDS, span=cards.span)
    return cards


def _to_move(c: Context, node: s.Expr, source: e.Expr | None, scope: Scope) -> list[e.Expr]:
    """A card's name means one copy. A kind, or any other collection, means all of them."""
    what, span = coercion.toward(c, expressions.check(c, node, scope, "zone"), t.CARD), node.span
    if t.kind_of(what.type) == "combination" and source is None:
        return [coercion.insisted_on(what, "This is `none` just now, so it has no cards to move.")]
    if t.kind_of(what.type) != "card":
        raise coercion.wrong(what, "a card, or several,")
    if not t.is_collection(what.type):
        return [what]
    if _is_card_name(c, node, scope):  # It is the name of several faces.
        faces = what if source else own_of(c, what, scope.current)
        found = coercion.among(faces, source or components.box(c, span), span)
        return [e.First(found, type=builtins.one_of(found), span=span)]
    if source is not None or isinstance(what.type, t.SetOf):
        return [coercion.among(what, source or components.box(c, span), span)]
    if isinstance(what, e.Listing) and all(isinstance(x.type, t.WholeZone) for x in what.items):
        return list(what.items)  # so that each pile keeps its order
    return [what]


def check_move(c: Context, node: s.Move, scope: Scope) -> st.Move:
    target, placing = _target(c, node, scope)
    source = expressions.zone(c, node.source, scope) if node.source else None
    items = tuple(what for item in node.items for what in _to_move(c, item, source, scope))
    is_one_lot = all(_is_card_name(c, item, scope) for item in node.items)
    return st.Move(items, source, target, placing, is_one_lot, span=node.span)


def check_deal(c: Context, node: s.Deal, scope: Scope) -> st.Deal:
    count = expressions.number(c, node.count, scope)
    source = coercion.toward(c, expressions.check(c, node.source, scope, "zone"), t.CARD)
    if not isinstance(source.type, t.WholeZone | t.PartOf):
        hint = "Say where the cards are: `deal 2 from deck`, or `deal 2 from Joker in box`."
        raise coercion.wrong(source, "a zone, or some of the cards in one,", hint)
    written, placing = _target(c, node, scope)
    (origin,), (goal,) = t.found_in(source.type), t.found_in(written.type)
    if node.to_each and (not isinstance(c.simple(written), e.ZoneOf) or not goal.axes):
        raise mistake("no-owner", written.span, "`each` needs a zone that is `per player`.")
    pick = _pick(c, source, origin)
    if pick == "random" and goal.is_secret and node.manner != "openly" and not origin.is_secret:
        c.warn(
            "telling-deal",
            source.span,
            f"`{origin.name}` is face up, so everyone can tell which cards this deals.",
            "Move them to a face-down pile, shuffle it, and deal from that.",
        )
    return st.Deal(count, source, pick, goal if node.to_each else written, placing, span=node.span)


def _pick(c: Context, source: e.Expr, zone: Zone) -> Literal["top", "random", "named"]:
    if isinstance(source.type, t.WholeZone):
        return "top" if zone.is_pile else "random"
    match c.simple(source):
        case e.Filter(_, _, e.Member(_, things)) if isinstance(c.origin(source), e.Among):
            return "named" if only_item(things) else "random"
    return "random"
