"""Lowering what the table is told of a move."""

from __future__ import annotations

from ...grammar.base.words import spaced
from ...grammar.model.terms import Op, Type, Var
from ..core import nodes as core
from ..core.nodes import Expr
from . import cards, ir, values, wording
from .moves import Moves
from .writer import Part, Writer, named

_VAGUE = {"card": "a card", "combination": "some cards"}


def _count_cards(f: Writer, moves: Moves, type_: Type, value: Expr) -> None:
    def hit(face: Expr) -> None:
        f.hit(f.plan.lookup(f.plan.face_sites, face))

    if type_.kind == "card":
        hit(value)
    elif type_.kind == "combination":
        cards.each_in_combination(f, type_, moves.action.span, value, hit)


def _words(f: Writer, moves: Moves) -> list[tuple[Part, Var | None]]:
    """Each part of the sentence, and the parameter that it shows, if any."""
    action = moves.action
    if action.sentence is not None:
        gaps = iter(action.sentence.args)
        return [
            (
                part,
                None if isinstance(part, str) or (gap := next(gaps)).op is not Op.VAR else gap.data,
            )
            for part in values.sentence(f, action.sentence)
        ]
    words: list[tuple[Part, Var | None]] = [
        (named("player", f.params[0]), None),
        (f": {spaced(action.name)}", None),
    ]
    for index, param in enumerate(action.params):
        shown = named(wording.table_for(param.var.type), f.bound[param.var][0])
        words += [(", " if index else " ", None), (shown, param.var)]
    return [*words, (".", None)]


def write_announcer(moves: Moves) -> str:
    """(player, code): tell the table, and count the cards used."""
    f = moves.writer("announce", 2)
    plan, action = moves.plan, moves.action
    player, code = f.params
    for index, param in enumerate(action.params):
        value = moves.unpack(f, code, index)[0]
        with f.when(core.InMode("counting")):
            _count_cards(f, moves, param.var.type, value)
    hidden = {param.var for param in action.params if param.is_hidden}
    words = _words(f, moves)
    full = [part for part, _ in words]
    vague = [
        _VAGUE.get(var.type.kind, "something secret") if var and var in hidden else part
        for part, var in words
    ]
    if vague == full:
        f.tell("move", action.span, full)
    else:
        mover = ir.op("|", ir.op("<<", 1, player), plan.narrator)
        f.tell("move", action.span, full, mover)
        f.tell("move", action.span, vague, ir.without(plan.everyone, mover))
    return f.publish()
