"""Checking expressions and sentences."""

from __future__ import annotations

from typing import assert_never

from attrs import evolve

from ..base.diagnostics import FileError, mistake
from ..base.source import Span
from ..base.words import a, listed
from ..model.terms import CARD, CELL, CELLS, FLAG, NUMBER, PLAYER, STATEMENT, Op, Term, Type, Var
from ..syntax import nodes as s
from . import builtins, coercion, making
from .context import Context, Entry, Scope, Use, has_value
from .making import make
from .unknown import not_found

# Stands for a variable whose own line was wrong, so that its uses are not reported too.
BROKEN = Type("statement", "broken")
_LONGEST_WRITTEN_OUT = 1000  # items of a constant range


def check(c: Context, node: s.Expr, scope: Scope, want: str = "") -> Term:
    """`want` is "zone", "number" or another kind. It only settles what a shared name means."""
    return evolve(_check(c, node, scope, want), span=node.span)


def condition(c: Context, node: s.Expr, scope: Scope) -> Term:
    return coercion.condition(check(c, node, scope, "flag"))


def number(c: Context, node: s.Expr, scope: Scope) -> Term:
    return coercion.number(check(c, node, scope, "number"))


def player(c: Context, node: s.Expr, scope: Scope) -> Term:
    return coercion.one(c, check(c, node, scope, "player"), PLAYER)


def zone(c: Context, node: s.Expr, scope: Scope) -> Term:
    return coercion.zone(check(c, node, scope, "zone"))


def winners(c: Context, node: s.Expr, scope: Scope) -> Term:
    """Who stands before `wins` or `loses`, where a rulebook would say `everyone` or `nobody`."""
    if isinstance(node, s.Name) and not c.candidates(node, has_value):
        word = c.as_built_in(node, has_value)
        if word == "everyone":
            return builtins.everyone(c, node.span)
        if word == "nobody":
            return making.const_set(PLAYER, node.span, ())
    return coercion.several(c, check(c, node, scope), PLAYER)


def _check(c: Context, node: s.Expr, scope: Scope, want: str) -> Term:
    match node:
        case s.Number(value):
            return making.const(NUMBER, node.span, value)
        case s.Quoted(text):
            return coercion.need_cards_named(c, text, node.span)
        case s.Name():
            return _named(c, Use(node, scope), want)
        case s.Of():
            return _of(c, node, scope, want)
        case s.Call(name, args):
            return _call(c, Use(name, scope, args=tuple(check(c, arg, scope) for arg in args)))
        case s.Summary(name, value, over):
            if name.text.lower() not in builtins.FOLDS:
                raise c.unknown(name, "summary", list(builtins.FOLDS))
            var, items, inner = bind(c, over, scope)
            how = builtins.FOLDS[name.text.lower()]
            return builtins.fold(c, node.span, how, var, items, number(c, value, inner))
        case s.Prefix():
            return _prefix(c, node, scope)
        case s.Operation():
            return _operation(c, node, scope)
        case s.Conditional():
            return _conditional(c, node, scope, want)
        case s.Binder():
            return bind(c, node, scope)[1]
        case s.Best(over, extreme, key):
            var, items, inner = bind(c, over, scope)
            merit = number(c, key, inner)
            if extreme == "lowest":
                merit = making.arithmetic("-", key.span, making.const(NUMBER, key.span, 0), merit)
            like = making.first(node.span, items)
            type_ = evolve(like.type, optional=like.type.optional and not _never_empty(items))
            return make(
                Op.BEST, type_, node.span, items, merit, data=var, low=like.low, high=like.high
            )
        case s.Brackets(inner_node):
            return check(c, inner_node, scope, want)
        case s.Listing(nodes):
            return union(c, node.span, [check(c, item, scope, want) for item in nodes])
        case _:
            assert_never(node)


def _never_empty(items: Term) -> bool:
    return items.op is Op.CONST and bool(items.data)


def bind(c: Context, node: s.Binder, scope: Scope) -> tuple[Var, Term, Scope]:
    """A name for each item of a collection: the variable, the items that pass, and the scope."""
    items = coercion.collection(check(c, node.collection, scope, "zone"))
    var = Var(node.name.text, making.item_type(items.type), making.other_than(items))
    each = making.variable(var, node.name.span, items)
    if var.type.kind == "line":
        each = making.table(CELLS, node.span, c.lines[var.type.names] or ((),), each)
    inner = scope.bind(node.name, each)
    if node.test is not None:
        items = making.filtered(node.span, var, items, condition(c, node.test, inner))
    return var, items, inner


def union(c: Context, span: Span, items: list[Term]) -> Term:
    leader = next((item for item in items if item.type.kind not in ("number", "none")), items[0])
    items = [coercion.common(c, leader, item)[1] for item in items]
    if leader.type.kind in ("flag", "combination", "none", "line"):
        raise coercion.wrong(leader, "a number, player, cell, card or named value")
    type_ = Type(leader.type.kind, "" if leader.type.kind == "card" else leader.type.names, True)
    if all(item.op is Op.CONST for item in items):
        return making.const_set(
            type_, span, (i for item in items for i in making.as_many(item).data)
        )
    low, high = min(item.low for item in items), max(item.high for item in items)
    return make(Op.LIST, type_, span, *items, low=low, high=high)


def _pick(c: Context, use: Use, found: list[Entry], want: str) -> Term:
    if len(found) > 1:
        fits = []
        for entry in found:
            try:
                type_ = _resolve(c, entry, use).type
            except FileError:
                continue
            if want == ("zone" if type_.whole else type_.kind):
                fits.append(entry)
        if len(fits) != 1:
            kinds = listed([a(entry.kind) for entry in found])
            message = f"`{use.name.text}` is {kinds}, and either could be meant here."
            raise mistake("ambiguous-name", use.span, message, "Rename one of them.")
        found = fits
    c.note_use(use.name, found[0])
    return _resolve(c, found[0], use)


def _resolve(c: Context, entry: Entry, use: Use) -> Term:
    assert entry.resolve is not None
    if len(use.args) != entry.params:
        raise wrong_arguments(use.name, entry.params, len(use.args))
    if use.owner is not None and not entry.takes_owner:
        message = f"There is only one `{entry.label}`, so it needs no `of`."
        hint = "To give each player one, declare it `per player`."
        raise mistake("wrong-type", use.span, message, hint if entry.kind != "option" else "")
    return entry.resolve(use)


def wrong_arguments(name: s.Name, needed: int, given: int) -> FileError:
    things = {0: "nothing", 1: "one thing"}.get(needed, f"{needed} things")
    message = f"`{name.text}` takes {things} in brackets, but has {given or 'none'} here."
    return mistake("wrong-arguments", name.span, message)


def _is_function(entry: Entry) -> bool:
    return entry.kind == "let" and entry.params > 0


def _named(c: Context, use: Use, want: str) -> Term:
    text = use.name.text
    if text in use.scope.locals and use.owner is None:
        term, declared = use.scope.locals[text]
        if term.type == BROKEN:
            raise FileError([])
        c.references[use.span] = declared
        return term
    found = c.candidates(use.name, has_value)
    is_miswritten_local = text.lower() in use.scope.locals and use.owner is None
    if found and not (is_miswritten_local and found[0].is_built_in):
        return _pick(c, use, found, want)
    word = text if is_miswritten_local else c.as_built_in(use.name, has_value)
    if use.owner is not None and word in builtins.OF_PLAYER:
        scope = evolve(use.scope, player=coercion.one(c, use.owner, PLAYER))
        return builtins.OF_PLAYER[word](c, evolve(use, scope=scope))
    if use.owner is None and word in builtins.NAMES:
        return builtins.NAMES[word](c, use)
    if use.owner is None and c.board:
        for cell in c.board.cells:
            if c.board.cell_name(cell) == word:
                return making.const(CELL, use.span, cell)
    raise not_found(c, use, want)


def _of(c: Context, node: s.Of, scope: Scope, want: str) -> Term:
    if isinstance(node.owner, s.Name) and node.owner.text not in scope.locals:
        for entry in c.candidates(node.owner, lambda entry: entry.kind == "table"):
            c.note_use(node.owner, entry)
            assert callable(entry.node)
            row: dict[str, Term] = entry.node()
            if node.name.text.lower() not in row:
                raise c.unknown(node.name, "column", list(row))
            return row[node.name.text.lower()]
    owner = check(c, node.owner, scope)
    if node.name.text.lower() in c.attributes and owner.op is Op.CONST:
        owner = coercion.toward(c, owner, Type("card"))
        if _is_one_cards_copies(c, owner) and not s.is_word(node.name, "owner"):
            owner = making.const(CARD, owner.span, owner.data[0])
    if attribute := builtins.attributes(c, owner.type).get(node.name.text.lower()):
        complaint = f"{coercion.why_none(owner)}, so it has no {node.name.text}."
        return attribute(c, node.span, making.sure(owner, complaint))
    return _named(c, Use(node.name, scope, owner), want)


def _is_one_cards_copies(c: Context, term: Term) -> bool:
    """Copies with counters or owners are told apart, and still have one row of the table."""
    is_cards = term.type.kind == "card" and term.type.many
    return is_cards and len(term.data) > 1 and len({c.faces[f].name for f in term.data}) == 1


def _call(c: Context, use: Use) -> Term:
    if found := c.candidates(use.name, _is_function):
        return _pick(c, use, found, "")
    word = c.as_built_in(use.name, _is_function)
    if word not in builtins.FUNCTIONS:
        if word == "total":
            hint = "Write it like `total(value of card for card in hand)`."
            raise mistake("wrong-arguments", use.span, "`total` needs a `for`.", hint)
        known = [*builtins.FUNCTIONS, *c.labels(lambda entry: entry.params > 0)]
        raise c.unknown(use.name, "function", known)
    least, most, shape, resolve = builtins.FUNCTIONS[word]
    if not least <= len(use.args) <= most:
        raise mistake("wrong-arguments", use.span, f"This is written `{shape}`.")
    return resolve(c, use)


def _prefix(c: Context, node: s.Prefix, scope: Scope) -> Term:
    if node.op == "-":
        zero = making.const(NUMBER, node.span, 0)
        return making.arithmetic("-", node.span, zero, number(c, node.operand, scope))
    if node.op == "can":
        assert isinstance(node.operand, s.Name)
        player = Use(node.operand, scope).player
        return c.routines.can(c.find(node.operand, "action"), player)
    if node.op == "not":
        return making.negate(condition(c, node.operand, scope))
    found = making.any_of(coercion.collection(check(c, node.operand, scope, "zone")))
    return found if node.op == "any" else making.negate(found)


def _operation(c: Context, node: s.Operation, scope: Scope) -> Term:
    op, span = node.op, node.span
    if op in ("and", "or"):
        join = making.both if op == "and" else making.either
        return join(span, condition(c, node.left, scope), condition(c, node.right, scope))
    if op in ("is", "is not", "in", "not in"):
        test = _is(c, node, scope) if op.startswith("is") else _in(c, node, scope)
        return making.negate(coercion.condition(test)) if "not" in op else test
    left, right = number(c, node.left, scope), number(c, node.right, scope)
    if op == "to":
        return _range(c, span, left, right)
    if op in ("<", "<=", ">", ">="):
        left, right = coercion.common(c, left, right)
        if op.startswith(">"):
            left, right = right, left
        return making.compare(op.replace(">", "<"), span, left, right)
    return making.arithmetic(op, span, left, right)


def _range(c: Context, span: Span, low: Term, high: Term) -> Term:
    low, high = coercion.common(c, low, high)
    named = next((end.type for end in (low, high) if end.type.kind == "name"), None)
    if named and low.op is high.op is Op.CONST:
        inside = [value for value in c.names[named.names] if low.data <= value <= high.data]
        return making.const_set(named, span, inside)
    return make(Op.RANGE, Type("number", many=True), span, low, high, low=low.low, high=high.high)


def written_out(term: Term) -> tuple[int, ...]:
    """Every value of something constant, be it one thing, a list or a range."""
    if term.op is Op.LIST:
        return tuple(sorted({value for arg in term.args for value in written_out(arg)}))
    if term.op is Op.RANGE:
        low, high = (coercion.fixed(arg) for arg in term.args)
        if high - low >= _LONGEST_WRITTEN_OUT:
            raise mistake(
                "too-large",
                term.span,
                f"This has over {_LONGEST_WRITTEN_OUT:,} values.",
                "Use a shorter range.",
            )
        return tuple(range(low, high + 1))
    values: tuple[int, ...] = making.as_many(coercion.constant(term)).data
    return values


def _is(c: Context, node: s.Operation, scope: Scope) -> Term:
    span = node.span
    if s.is_word(node.right, "empty"):
        left = check(c, node.left, scope, "zone")
        if left.type.kind == "cell" and not left.type.many:
            is_cell = making.truth(span, True)
            if left.type.optional:  # Off the board is not empty.
                is_cell = making.compare("<=", span, making.const(NUMBER, span, 0), left)
            is_taken = making.member(span, left, builtins.occupied(c, span))
            return making.both(span, is_cell, making.negate(is_taken))
        if not left.type.whole:
            hint = "For none at all, write `no` before them." if left.type.many else ""
            if left.type.kind == "cell":
                hint += " To test each, use `where cell is empty`."
            raise coercion.wrong(left, "a zone or one cell", hint)
        return making.negate(making.any_of(left))
    left = check(c, node.left, scope)
    left, right = coercion.common(c, left, check(c, node.right, scope, left.type.kind))
    if (
        right.type.many
        and right.type.kind == "card"
        and right.op is Op.CONST
        and not left.type.many
    ):
        return making.member(span, left, right)  # a name that several faces share
    for side in (left, right):
        if side.type.many:
            raise coercion.wrong(side, "one thing", "To ask if something is among them, use `in`.")
    if left.op is Op.OWNER and not right.type.optional:
        return making.member(span, left.args[0], builtins.pieces_of(c, span, right))
    return making.compare("==", span, left, right)


def _in(c: Context, node: s.Operation, scope: Scope) -> Term:
    items = coercion.collection(check(c, node.right, scope, "zone"))
    if s.is_word(node.left, "player") and items.type.kind != "player":
        raise coercion.wrong(items, "a collection of players")
    thing = check(c, node.left, scope, items.type.kind)
    thing = coercion.common(c, evolve(items, type=making.item_type(items.type)), thing)[1]
    if thing.type.many or thing.type.kind == "card":
        return matching(thing, items)
    return making.member(node.span, thing, items)


def matching(things: Term, items: Term) -> Term:
    """The items that are among `things`. As a condition, whether there are any."""
    things = making.as_many(things)
    found = making.where(items, lambda item: make(Op.MEMBER, FLAG, items.span, item, things))
    return evolve(found, how="matching")


def _conditional(c: Context, node: s.Conditional, scope: Scope, want: str) -> Term:
    test = condition(c, node.test, scope)
    if node.otherwise is None:
        return making.either(node.span, making.negate(test), condition(c, node.then, scope))
    then, otherwise = (check(c, side, scope, want) for side in (node.then, node.otherwise))
    if "flag" in (then.type.kind, otherwise.type.kind):
        then, otherwise = coercion.condition(then), coercion.condition(otherwise)
    then, otherwise = coercion.common(c, then, otherwise)
    if test.op is Op.CONST:
        return then if test.data else otherwise
    if then.type.many or otherwise.type.many:
        then, otherwise = making.as_many(then), making.as_many(otherwise)
        if then.type != otherwise.type:
            message = "Both sides of this `if` must be the same sort of collection, in one zone."
            raise mistake("wrong-type", node.span, message, "Use an `if` statement instead.")
    type_ = then.type if then.type.kind != "number" else otherwise.type
    type_ = evolve(type_, optional=then.type.optional or otherwise.type.optional)
    low, high = min(then.low, otherwise.low), max(then.high, otherwise.high)
    return make(Op.IF, type_, node.span, test, then, otherwise, low=low, high=high)


def sentence(c: Context, node: s.Text, scope: Scope) -> Term:
    gaps = [check(c, part, scope) for part in node.parts if not isinstance(part, str)]
    for gap in gaps:
        if gap.type.kind in ("line", "none"):
            raise coercion.wrong(gap, "something that can be written in a sentence")
    words = tuple(part if isinstance(part, str) else None for part in node.parts)
    return make(Op.TEXT, STATEMENT, node.span, *gaps, data=words)
