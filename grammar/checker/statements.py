"""Checking statements."""

from __future__ import annotations

from typing import Literal, assert_never

from attrs import evolve

from ..base.diagnostics import mistake
from ..model import expressions as e
from ..model import statements as st
from ..model import types as t
from ..model.simplifying import constant, local
from ..syntax import nodes as s
from . import builtins, card_moves, coercion, components, expressions, goods, joining, tiles
from .context import Context, Scope
from .expressions import check

# The built-in effects on turn order. Each but the first takes a player.
ORDER_EFFECTS: tuple[st.OrderChange, ...] = (
    *("reverse_order", "skip_turn", "play_next", "drop_out", "rejoin", "eliminate"),
)
_LEAVES: dict[str, Literal["stop", "turn", "round"]] = {
    "stop": "stop",
    "end turn": "turn",
    "end round": "round",
}


def check_block(c: Context, nodes: s.Block, scope: Scope) -> st.Block:
    checked = []
    for node in nodes:
        kept = None
        with c.carrying_on():
            checked.append(statement := _statement(c, node, scope))
            kept = local(statement.var, node.span) if isinstance(statement, st.Let) else None
        if isinstance(node, s.Let):
            scope = scope.bind(node.name, kept)
    return tuple(checked)


def _keepable(value: e.Expr) -> e.Expr:
    if t.kind_of(value.type) in ("none", "line"):
        raise coercion.wrong(value, "something that can be kept under a name")
    return value


def _statement(c: Context, node: s.Statement, scope: Scope) -> st.Statement:
    span = node.span
    match node:
        case s.Let(name, value_node):
            value = _keepable(check(c, value_node, scope))
            var = e.Var(name.text, value.type, value)
            if isinstance(c.origin(value), e.Among):
                c.origins[var] = value
            return st.Let(var, value, span=span)
        case s.Assign():
            return _assign(c, node, scope)
        case s.CallEffect():
            return _call(c, node, scope)
        case s.Move():
            other = _slide(c, node, scope) or goods.check_move(c, node, scope)
            return other or card_moves.check_move(c, node, scope)
        case s.Deal():
            return card_moves.check_deal(c, node, scope)
        case s.Shuffle(pile):
            return st.Shuffle(coercion.pile(expressions.zone(c, pile, scope)), span=span)
        case s.Gather():
            return st.Gather(span=span)
        case s.Reveal():
            return _reveal(c, node, scope)
        case s.RevealWhether():
            return _reveal_whether(c, node, scope)
        case s.Roll(target_node):
            if dice := goods.check_roll(c, node, scope):
                return dice
            target = _changeable(c, target_node, scope)
            components.need_range(target.variable, target.span, "be rolled")
            return st.Roll(target, span=span)
        case s.Put():
            is_tile = c.parts.tiling or node.turned
            return tiles.check_put(c, node, scope) if is_tile else _put(c, node, scope)
        case s.Clear(cells):
            _refuse_on_tiles(c, node)
            return st.Clear(coercion.as_collection(_cells(c, cells, scope)), span=span)
        case s.Follow(card_node):
            card = coercion.one(c, check(c, card_node, scope, "card"), t.CARD)
            c.callees.texts()
            return st.Follow(scope.current, card, span=span)
        case s.Choose() | s.Ask():
            return _choose(c, node, scope, check_block(c, node.otherwise, scope))
        case s.Poll():
            return _poll(c, node, scope)
        case s.Say(text):
            return st.Say(expressions.sentence(c, text, scope), span=span)
        case s.Leave(what):
            return st.Leave(_LEAVES[what], span=span)
        case s.If(test, then, otherwise):
            holds = _test(c, test, scope)
            branches = check_block(c, then, scope), check_block(c, otherwise, scope)
            return st.If(holds, *branches, span=span)
        case s.RepeatTimes(times, body):
            inner = check_block(c, body, scope)
            return st.RepeatTimes(expressions.number(c, times, scope), inner, span=span)
        case s.RepeatUntil(until, body):
            return st.RepeatUntil(_test(c, until, scope), check_block(c, body, scope), span=span)
        case s.RepeatRound(until, body):
            c.callees.moment("round")
            stop = _test(c, until, scope) if until else None
            return st.RepeatRound(scope.current, stop, check_block(c, body, scope), span=span)
        case s.ForEach():
            return _for_each(c, node, scope)
        case s.TakeTurns():
            return _take_turns(c, node, scope)
        case s.AsPlayer(who, body):
            value = expressions.player(c, who, scope)
            var = e.Var("player", t.PLAYER, value)
            inner = check_block(c, body, evolve(scope, player=local(var, span)))
            return st.AsPlayer(var, value, inner, span=span)
        case _:
            assert_never(node)


def _test(c: Context, node: s.Expr, scope: Scope) -> e.Expr:
    """A condition whose mistake should not hide those in the block under it."""
    with c.carrying_on():
        return expressions.condition(c, node, scope)
    return constant(t.FLAG, node.span, False)


def _choose(c: Context, node: s.Choose | s.Ask, scope: Scope, otherwise: st.Block) -> st.Choose:
    if isinstance(node, s.Ask):
        return c.callees.ask(node, scope, otherwise)
    offered = tuple(dict.fromkeys(x for name in node.actions for x in c.callees.actions(name)))
    c.callees.moment("action")
    question = expressions.sentence(c, node.question, scope) if node.question else None
    manner = node.may, node.if_able, otherwise
    return st.Choose(scope.current, offered, *manner, question=question, span=node.span)


def _poll(c: Context, node: s.Poll, scope: Scope) -> st.Statement:
    span, last = node.span, scope.current
    players: e.Expr = e.ActivePlayers(span=span)
    if node.players is not None:
        players = coercion.several(c, check(c, node.players, scope), t.PLAYER)
    elif not node.is_at_once:
        players = joining.without(span, players, last)
    if node.is_at_once:  # The order in which the moves are made starts with the current player.
        last = e.Relative("right_player", last, type=t.PLAYER, span=span)
    var = e.Var("player", t.PLAYER)
    choice = _choose(c, node.choice, evolve(scope, player=local(var, span)), ())
    otherwise = check_block(c, node.choice.otherwise, scope)
    return st.Poll(var, players, last, node.is_at_once, choice, otherwise, span=span)


def _take_turns(c: Context, node: s.TakeTurns, scope: Scope) -> st.Statement:
    c.callees.moment("turn")
    var = e.Var("player", t.PLAYER)
    turn = evolve(scope, player=local(var, node.span))
    body = check_block(c, node.body, turn)
    first = expressions.player(c, node.start, scope) if node.start else scope.current
    until = _test(c, node.until, turn) if node.until else None
    return st.TakeTurns(var, first, until, node.once, body, span=node.span)


def _for_each(c: Context, node: s.ForEach, scope: Scope) -> st.Statement:
    var, items, inner = expressions.bind(c, node.over, scope)
    if node.start is not None and var.type != t.PLAYER:
        raise mistake("wrong-type", node.start.span, "Only players can be gone through `from`.")
    start = expressions.player(c, node.start, scope) if node.start else None
    return st.ForEach(var, items, start, check_block(c, node.body, inner), span=node.span)


def _as_variable(c: Context, value: e.Expr) -> e.Read | None:
    """A `let` that only names a counter can stand for it."""
    found = value if isinstance(value, e.Read) else c.simple(value)
    return evolve(found, span=value.span) if isinstance(found, e.Read) else None


def _refuse_on_tiles(c: Context, node: s.Node) -> None:
    if c.parts.tiling:
        raise mistake(
            "cannot-change", node.span, "A tile is laid with `put`, and then stays there."
        )


def _changeable(c: Context, node: s.Expr, scope: Scope) -> e.Read:
    value = check(c, node, scope)
    if target := _as_variable(c, value):
        if c.parts.tiling and target.variable in (c.parts.tiling.cell, c.parts.tiling.turned):
            _refuse_on_tiles(c, node)
        return target
    hint = "Options and `let` names are fixed. Declare a `counter` for what changes."
    if isinstance(value.type, t.WholeZone):
        hint = "Use `move` or `deal` to change what a zone holds."
    if isinstance(value, e.Goods | e.Filter) and isinstance(node, s.Name):
        hint = f"Say which: `{node.text} of ...`."
    raise mistake("cannot-change", node.span, "Only a counter, marker or flag can be set.", hint)


def _assign(c: Context, node: s.Assign, scope: Scope) -> st.Statement:
    target = _changeable(c, node.target, scope)
    value = check(c, node.value, scope, t.kind_of(target.type))
    if node.op != "=":
        if target.type != t.NUMBER:
            raise coercion.wrong(target, "a counter")
        op: e.Operator = "+" if node.op == "+=" else "-"
        value = e.Arithmetic(op, target, coercion.number(c, value), span=node.span)
    reason = expressions.sentence(c, node.reason, scope) if node.reason else None
    if reason and (target.type != t.NUMBER or target.variable.is_secret):
        message = "A reason is told to everyone, so it is for a counter that is face up."
        raise mistake("wrong-type", reason.span, message, "Use `say` for anything else.")
    return st.Assign(target, coercion.one(c, value, target.type), reason, span=node.span)


def _call(c: Context, node: s.CallEffect, scope: Scope) -> st.Statement:
    name = node.name
    args = [check(c, arg, scope) for arg in node.args]
    is_own = c.candidates(name, lambda entry: entry.kind == "effect")
    word = c.as_built_in(name, lambda entry: entry.kind == "effect")
    if not is_own and word in ORDER_EFFECTS:
        needed = int(word != "reverse_order")
        if len(args) != needed:
            raise expressions.wrong_arguments(name, needed, len(args))
        who = coercion.one(c, args[0], t.PLAYER) if args else scope.current
        return st.ChangeOrder(word, who, span=node.span)
    entry = c.find(name, "effect", ORDER_EFFECTS)
    if len(args) != entry.params:
        raise expressions.wrong_arguments(name, entry.params, len(args))
    routine = c.callees.effect(entry, [_keepable(arg).type for arg in args])
    return st.Call(routine, (scope.current, *args), span=node.span)


def _audience(c: Context, node: s.Expr | None, scope: Scope) -> e.Expr | None:
    return coercion.several(c, check(c, node, scope), t.PLAYER) if node else None


def _reveal_whether(c: Context, node: s.RevealWhether, scope: Scope) -> st.Statement:
    name, cards = node.over.name, expressions.bind(c, node.over, scope)[1]
    listed = c.simple(cards)
    zones = listed.items if isinstance(listed, e.Listing) else (cards,)
    if not all(isinstance(zone.type, t.WholeZone) for zone in zones):
        raise coercion.wrong(cards, "a whole zone, or several,", "Put the rest in the test.")
    var = e.Var(name.text, t.CARD)
    test = expressions.condition(c, node.test, scope.bind(name, local(var, name.span)))
    return st.RevealWhether(var, test, zones, _audience(c, node.audience, scope), span=node.span)


def _reveal(c: Context, node: s.Reveal, scope: Scope) -> st.Statement:
    what = check(c, node.what, scope, "zone")
    variable = _as_variable(c, what)
    is_meld = t.kind_of(what.type) == "combination"
    if isinstance(what, e.CardAttribute) and t.found_in(what.card.type):
        if t.is_collection(what.type):
            raise coercion.wrong(what, "one value", "Use `reveal whether` to tell of one of them.")
        return st.RevealAttribute(what, _audience(c, node.audience, scope), span=node.span)
    if not variable and not is_meld and not t.found_in(what.type):
        raise coercion.wrong(what, "a secret counter or marker, or cards that are in a zone,")
    audience = _audience(c, node.audience, scope)
    if variable:
        return st.RevealValue(variable, audience, span=node.span)
    return st.RevealCards(what, audience, span=node.span)


def _slide(c: Context, node: s.Move, scope: Scope) -> st.Statement | None:
    if c.parts.board is None:
        return None
    start, cell = check(c, node.items[0], scope, "zone"), t.Cell(c.parts.board)
    if t.kind_of(start.type) != "cell":
        return None
    _refuse_on_tiles(c, node)
    if len(node.items) > 1 or node.source or node.manner or node.if_able:
        raise mistake("syntax", node.span, "A piece is moved like this: `move a1 to b2`.")
    goal = coercion.one(c, check(c, node.target, scope), cell)
    return st.Slide(coercion.one(c, start, cell), goal, span=node.span)


def _cells(c: Context, nodes: tuple[s.Expr, ...], scope: Scope) -> e.Expr:
    """One cell, or a collection of them."""
    found = [check(c, node, scope, "cell") for node in nodes]
    cell = t.Cell(builtins.board(c, nodes[0].span))
    for each in found:
        coercion.several(c, each, cell)
    if len(found) == 1:
        return coercion.toward(c, found[0], cell)
    return joining.listing(c, nodes[0].span.through(nodes[-1].span), found)


def _put(c: Context, node: s.Put, scope: Scope) -> st.Statement:
    written = check(c, node.piece, scope, "cell")
    piece = written if isinstance(written, e.CellsHolding) else c.simple(written)
    if not isinstance(piece, e.CellsHolding) or len(piece.kinds) != 1:
        raise coercion.wrong(written, "a kind of piece", "To place cards, use `move`.")
    cells = _cells(c, node.cells, scope)
    if not node.if_able:
        cells = coercion.insisted_on(cells, "There is no such cell to put the piece on.")
    cells = coercion.as_collection(cells)
    return st.Put(piece.kinds[0], piece.owner, cells, node.if_able, span=node.span)
