"""Checking statements."""

from __future__ import annotations

from typing import assert_never

from attrs import evolve

from ..base.diagnostics import mistake
from ..base.source import Span
from ..model.rules import Placing
from ..model.terms import CARD, CELL, NUMBER, PLAYER, Op, Term, Var
from ..syntax import nodes as s
from . import coercion, components, expressions, making, secrecy
from .context import Context, Scope
from .expressions import BROKEN, check, condition
from .making import block, do

# The built-in effects on turn order, and whether each takes a player.
ORDER_EFFECTS = {
    "reverse_order": 0,
    "skip_turn": 1,
    "play_next": 1,
    "drop_out": 1,
    "rejoin": 1,
    "eliminate": 1,
}


def check_block(c: Context, nodes: s.Block, scope: Scope, span: Span) -> Term:
    checked = []
    for node in nodes:
        after = scope
        if isinstance(node, s.Let):
            after = scope.bind(node.name, Term(Op.CONST, BROKEN, node.span))
        with c.carrying_on():
            term, after = _statement(c, node, scope)
            checked += [do(Op.MARK, node.span, data=("line", "")), term]
        scope = after
    return block(span, *checked)


def current(scope: Scope) -> Term:
    assert scope.player is not None
    return scope.player


def keepable(term: Term) -> Term:
    """A value that can be put in a variable."""
    if term.type.kind in ("none", "line") or (term.type.many and term.type.kind == "number"):
        raise coercion.wrong(term, "something that can be kept under a name")
    if term.type.whole:
        chosen = evolve(term, secrets=secrecy.which_zone(term))
        secrecy.need_public(
            chosen, "Which zone this is would be a secret, with nowhere to keep it."
        )
    return term


def _statement(c: Context, node: s.Statement, scope: Scope) -> tuple[Term, Scope]:
    """The statement, and the scope of those after it."""
    match node:
        case s.Let(name, value_node):
            value = keepable(check(c, value_node, scope))
            var = Var(name.text, value.type)
            kept = evolve(making.variable(var, name.span, value), how=value.how)
            return do(Op.LET, node.span, value, data=var), scope.bind(name, kept)
        case s.Move():
            return _move(c, node, scope)
        case s.Reveal():
            return _reveal(c, node, scope)
    return _simple(c, node, scope), scope


def _simple(c: Context, node: s.Statement, scope: Scope) -> Term:
    span = node.span
    match node:
        case s.Let() | s.Move() | s.Reveal():
            raise AssertionError("These can change the scope, so `_statement` checks them.")
        case s.Assign():
            return _assign(c, node, scope)
        case s.CallEffect():
            return _call(c, node, scope)
        case s.Deal():
            return _deal(c, node, scope)
        case s.Shuffle(pile):
            return do(Op.SHUFFLE, span, coercion.pile(expressions.zone(c, pile, scope)))
        case s.Gather():
            return do(Op.GATHER, span)
        case s.Roll(target_node):
            target = _changeable(c, target_node, scope)
            components.need_range(target.data, target.span, "be rolled")
            return do(Op.ROLL, span, target)
        case s.Put():
            return _put(c, node, scope)
        case s.Clear(cells):
            return do(Op.CLEAR, span, _cells(c, cells, scope, span))
        case s.Follow(card_node):
            card = coercion.one(c, check(c, card_node, scope, "card"), CARD)
            secrecy.need_public(card, "Following this card would show everyone what it is.")
            return do(Op.CALL, span, current(scope), card, data=c.routines.follower(span))
        case s.Choose():
            return do(Op.CHOOSE, span, current(scope), data=c.routines.choice(node))
        case s.Say(text):
            return do(Op.SAY, span, secrecy.public_sentence(expressions.sentence(c, text, scope)))
        case s.Leave(what):
            return do(Op.LEAVE, span, data=what.removeprefix("end "))
        case s.If(test_node, then, otherwise):
            test = _carry_on(c, test_node, scope)
            branches = [check_block(c, body, scope, span) for body in (then, otherwise)]
            return do(Op.WHEN, span, test, *branches)
        case s.RepeatTimes(times, body):
            inner = check_block(c, body, scope, span)
            return do(Op.REPEAT, span, expressions.number(c, times, scope), inner)
        case s.RepeatUntil(until, body):
            return do(Op.UNTIL, span, _carry_on(c, until, scope), check_block(c, body, scope, span))
        case s.RepeatRound(until, body):
            inner = c.routines.moment("round", check_block(c, body, scope, span), scope)
            return do(Op.ROUNDS, span, _until(c, until, scope, span), inner)
        case s.ForEach():
            return _for_each(c, node, scope)
        case s.TakeTurns(once, start, until, body):
            var = Var("player", PLAYER)
            turn = evolve(scope, player=making.variable(var, span))
            inner = c.routines.moment("turn", check_block(c, body, turn, span), turn)
            first = expressions.player(c, start, scope) if start else current(scope)
            stop = _until(c, until, turn, span)
            return do(Op.TURNS, span, first, stop, inner, data=var, how="once" if once else "")
        case s.AsPlayer(who, body):
            value = expressions.player(c, who, scope)
            var = Var("player", PLAYER)
            inner = check_block(
                c, body, evolve(scope, player=making.variable(var, span, value)), span
            )
            return block(span, do(Op.LET, span, value, data=var), inner)
        case _:
            assert_never(node)


def _carry_on(c: Context, node: s.Expr, scope: Scope) -> Term:
    """A condition whose mistake should not hide those in the block under it."""
    with c.carrying_on():
        return condition(c, node, scope)
    return making.truth(node.span, False)


def _until(c: Context, node: s.Expr | None, scope: Scope, span: Span) -> Term:
    return _carry_on(c, node, scope) if node else making.truth(span, False)


def _for_each(c: Context, node: s.ForEach, scope: Scope) -> Term:
    var, items, inner = expressions.bind(c, node.over, scope)
    start = []
    if node.start is not None:
        if var.type.kind != "player":
            raise mistake("wrong-type", node.start.span, "Only players can be gone through `from`.")
        start = [expressions.player(c, node.start, scope)]
    return do(
        Op.FOR, node.span, items, check_block(c, node.body, inner, node.span), *start, data=var
    )


def _changeable(c: Context, node: s.Expr, scope: Scope) -> Term:
    target = check(c, node, scope)
    if target.op is not Op.VALUE:
        hint = "Options and `let` names are fixed. Declare a `counter` for what changes."
        if target.type.whole:
            hint = "Use `move` or `deal` to change what a zone holds."
        raise mistake(
            "cannot-change", node.span, "Only a counter, marker or flag can be set.", hint
        )
    return target


def _assign(c: Context, node: s.Assign, scope: Scope) -> Term:
    target = _changeable(c, node.target, scope)
    value = check(c, node.value, scope, target.type.kind)
    if node.op != "=":
        if target.type != NUMBER:
            raise coercion.wrong(target, "a counter")
        value = making.arithmetic(node.op[0], node.span, target, coercion.number(value))
    return do(Op.ASSIGN, node.span, target, coercion.one(c, value, target.type))


def _call(c: Context, node: s.CallEffect, scope: Scope) -> Term:
    name = node.name
    args = [check(c, arg, scope) for arg in node.args]
    is_own = c.candidates(name, lambda entry: entry.kind == "effect")
    word = c.as_built_in(name, lambda entry: entry.kind == "effect")
    if not is_own and word in ORDER_EFFECTS:
        if len(args) != ORDER_EFFECTS[word]:
            raise expressions.wrong_arguments(name, ORDER_EFFECTS[word], len(args))
        who = coercion.one(c, args[0], PLAYER) if args else current(scope)
        return do(Op.ORDER, node.span, who, data=word)
    entry = c.find(name, "effect", list(ORDER_EFFECTS))
    if len(args) != entry.params:
        raise expressions.wrong_arguments(name, entry.params, len(args))
    routine = c.routines.effect(entry, [keepable(arg) for arg in args])
    return do(Op.CALL, node.span, current(scope), *args, data=routine)


def _target(c: Context, node: s.Expr, scope: Scope) -> tuple[Term, bool]:
    """Where cards go, and whether they go underneath."""
    if isinstance(node, s.Of) and node.name.text.lower() in ("top", "bottom"):
        pile = coercion.pile(expressions.zone(c, node.owner, scope))
        return pile, node.name.text.lower() == "bottom"
    return expressions.zone(c, node, scope), False


def _box(c: Context, span: Span) -> Term:
    return components.place(c, c.zones[0], span, None)


def _is_card_name(c: Context, node: s.Expr, scope: Scope) -> bool:
    name = node.name if isinstance(node, s.Of) else node
    if isinstance(name, s.Name):
        return name.text not in scope.locals and bool(
            c.candidates(name, lambda e: e.kind == "card")
        )
    return isinstance(name, s.Quoted | s.Number | s.Prefix)


def one_named(c: Context, term: Term, player: Term) -> Term:
    """Of the faces that share a name, those that a bare name means: the player's own, if any."""
    if term.op is Op.CONST and term.type.many and c.faces[term.data[0]].owner is not None:
        own = tuple(tuple(f for f in term.data if c.faces[f].owner == p) for p in range(c.seats))
        return making.table(term.type, term.span, own, player)
    return term


def _to_move(c: Context, node: s.Expr, source: Term | None, scope: Scope) -> Term:
    """A card's name means one copy. A kind, or any other collection, means all of them."""
    what = coercion.toward(c, check(c, node, scope, "zone"), CARD)
    if what.type.kind == "combination" and source is None:
        return making.sure(what, "This is `none` just now, so it has no cards to move.")
    if what.type.kind != "card":
        raise coercion.wrong(what, "a card, or several,")
    if what.type.zone and source is None:
        return what
    if not what.type.many and source is None:
        return what  # It remembers where it is, or is in the box.
    if source is None and _is_card_name(c, node, scope):
        what = one_named(c, what, current(scope))
    found = evolve(expressions.matching(what, source or _box(c, node.span)), span=node.span)
    if what.type.many and not _is_card_name(c, node, scope):
        return found
    return making.first(node.span, found)


def _made_public(scope: Scope, node: s.Expr) -> Scope:
    if isinstance(node, s.Name) and node.text in scope.locals:
        term, declared = scope.locals[node.text]
        if term.op is Op.VAR and not term.type.many:
            known = {**scope.locals, node.text: (evolve(term, secrets=frozenset()), declared)}
            return evolve(scope, locals=known)
    return scope


def _move(c: Context, node: s.Move, scope: Scope) -> tuple[Term, Scope]:
    span = node.span
    if c.board and (start := check(c, node.items[0], scope, "zone")).type.kind == "cell":
        if len(node.items) > 1 or node.source or node.manner or node.if_able:
            raise mistake("syntax", span, "A piece is moved like this: `move a1 to b2`.")
        goal = coercion.one(c, check(c, node.target, scope), CELL)
        return do(Op.SLIDE, span, coercion.one(c, start, CELL), goal), scope
    target, under = _target(c, node.target, scope)
    source = expressions.zone(c, node.source, scope) if node.source else None
    assert target.type.zone is not None
    seen = target.type.zone.visibility
    # Nobody but the mover will see the cards there, so nobody else needs telling.
    is_own = seen == "seen by owner" and secrecy.belongs_to(target, current(scope))
    moves = []
    by_name = all(_is_card_name(c, item, scope) for item in node.items)  # so from one zone
    for item in node.items:
        what = _to_move(c, item, source, scope)
        named = isinstance(item, s.Name) and item.text in scope.announced
        is_said = named and (not what.secrets or seen == "face down" or is_own)
        has_more = by_name and item is not node.items[-1]
        placing = Placing(under, node.manner, node.if_able, has_more=has_more, is_said=is_said)
        moves.append(do(Op.MOVE, item.span, what, target, data=placing))
        if (node.manner == "openly" or seen == "face up") and not node.if_able:
            scope = _made_public(scope, item)
    return block(span, *moves), scope


def _deal(c: Context, node: s.Deal, scope: Scope) -> Term:
    count = expressions.number(c, node.count, scope)
    source = coercion.toward(c, check(c, node.source, scope, "zone"), CARD)
    if source.type.kind != "card" or not source.type.zone or not source.type.many:
        hint = "Say where the cards are: `deal 2 from deck`, or `deal 2 from Joker in box`."
        raise coercion.wrong(source, "a zone, or some of the cards in one,", hint)
    target, under = _target(c, node.target, scope)
    if node.to_each and (target.op is not Op.ZONE or target.data.per == "game"):
        raise mistake("no-owner", target.span, "`each` needs a zone that is `per player`.")
    is_from_top = source.type.whole and source.type.zone.is_pile
    is_one_card = source.how == "matching" and source.op is Op.FILTER
    is_blind = not is_from_top and not (is_one_card and source.args[1].args[1].is_one_thing)
    is_hidden = not secrecy.is_face_up(target.type.zone) and node.manner != "openly"
    if is_blind and is_hidden and secrecy.is_face_up(source.type.zone):
        c.warn(
            "telling-deal",
            source.span,
            f"`{source.type.zone.name}` is face up, so everyone can tell which cards this deals.",
            "Move them to a face-down pile, shuffle it, and deal from that.",
        )
    placing = Placing(under, node.manner, node.if_able, node.to_each, is_blind)
    return do(Op.DEAL, node.span, count, source, target, data=placing)


def _reveal(c: Context, node: s.Reveal, scope: Scope) -> tuple[Term, Scope]:
    what = check(c, node.what, scope, "zone")
    is_placed = what.type.kind == "combination" or what.type.zone is not None
    if what.op is not Op.VALUE and not is_placed:
        raise coercion.wrong(what, "a secret counter or marker, or cards that are in a zone,")
    if node.audience is None:
        return do(Op.REVEAL, node.span, what), _made_public(scope, node.what)
    audience = coercion.several(c, check(c, node.audience, scope), PLAYER)
    return do(Op.REVEAL, node.span, what, audience), scope


def _cells(c: Context, nodes: tuple[s.Expr, ...], scope: Scope, span: Span) -> Term:
    cells = [check(c, node, scope, "cell") for node in nodes]
    for cell in cells:
        coercion.several(c, cell, CELL)
    return cells[0] if len(cells) == 1 else expressions.union(c, span, cells)


def _put(c: Context, node: s.Put, scope: Scope) -> Term:
    piece = check(c, node.piece, scope, "cell")
    kinds = [p for p in c.pieces if piece.op is Op.PIECES and piece.data == (p.layer,)]
    if not kinds:
        raise coercion.wrong(piece, "a kind of piece", "To place cards, use `move`.")
    cells = _cells(c, node.cells, scope, node.span)
    if not cells.type.many and not node.if_able:
        cells = making.sure(cells, "There is no such cell to put the piece on.")
    owner = piece.args[0] if piece.args else making.const(NUMBER, node.span, 0)
    return do(Op.PUT, node.span, owner, cells, data=(kinds[0], node.if_able))
