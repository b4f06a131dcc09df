"""Checking expressions and sentences."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from typing import assert_never

from attrs import evolve

from ..base.diagnostics import FileError, mistake
from ..base.source import Span
from ..base.words import a, listed
from ..model import expressions as e
from ..model import types as t
from ..model.simplifying import constant, fixed, local, part_of
from ..syntax import nodes as s
from . import builtins, coercion, groups, joining
from .context import Context, Entry, Scope, Use, has_value
from .unknown import not_found


def check(c: Context, node: s.Expr, scope: Scope, want: str = "") -> e.Expr:
    """`want` is "zone", "number" or another kind. It only settles what a shared name means."""
    value = _check(c, node, scope, want)
    return value if value.span is node.span else evolve(value, span=node.span)


def condition(c: Context, node: s.Expr, scope: Scope) -> e.Expr:
    return coercion.condition(c, check(c, node, scope, "flag"))


def number(c: Context, node: s.Expr, scope: Scope) -> e.Expr:
    return coercion.number(c, check(c, node, scope, "number"))


def player(c: Context, node: s.Expr, scope: Scope) -> e.Expr:
    return coercion.one(c, check(c, node, scope, "player"), t.PLAYER)


def zone(c: Context, node: s.Expr, scope: Scope) -> e.Expr:
    return coercion.zone(check(c, node, scope, "zone"))


def collection(c: Context, node: s.Expr, scope: Scope) -> e.Expr:
    return coercion.collection(check(c, node, scope, "zone"))


def known_number(c: Context, node: s.Expr, allowed: range) -> int:
    return coercion.known_number(c, check(c, node, Scope()), allowed)


def winners(c: Context, node: s.Expr, scope: Scope) -> e.Expr:
    """Who stands before `wins` or `loses`, where a rulebook would say `everyone` or `nobody`."""
    if isinstance(node, s.Name) and not c.candidates(node, has_value):
        word = c.as_built_in(node, has_value)
        if word == "everyone":
            return builtins.everyone(c, node.span)
        if word == "nobody":
            return fixed(t.PLAYERS, node.span, ())
    return coercion.several(c, check(c, node, scope), t.PLAYER)


def sentence(c: Context, node: s.Text, scope: Scope) -> e.Sentence:
    parts = tuple(part if isinstance(part, str) else check(c, part, scope) for part in node.parts)
    found = e.Sentence(parts, span=node.span)
    for gap in found.gaps:
        if t.kind_of(gap.type) in ("line", "none"):
            raise coercion.wrong(gap, "something that can be written in a sentence")
    return found


def _check(c: Context, node: s.Expr, scope: Scope, want: str) -> e.Expr:
    span = node.span
    match node:
        case s.Number(value):
            return constant(t.NUMBER, span, value)
        case s.Quoted(text):
            return coercion.cards_named(c, text, span)
        case s.Name():
            return _named(c, Use(node, scope), want)
        case s.Of():
            return _of(c, node, scope, want)
        case s.ValueOf():
            return _value_of(c, node, scope)
        case s.Call(name, [only]) if s.is_word(name, "count") and (
            over := groups.binder_in(c, only)
        ):
            return e.Count(groups.numbers(c, over, scope, check), span=span)
        case s.Call(name, args):
            return _call(c, Use(name, scope, args=tuple([check(c, arg, scope) for arg in args])))
        case s.Summary():
            return _summary(c, node, scope)
        case s.Can():
            return _can(c, node, scope)
        case s.Prefix():
            return _prefix(c, node, scope)
        case s.Operation():
            return _operation(c, node, scope)
        case s.Conditional():
            return _conditional(c, node, scope, want)
        case s.Binder():
            return bind(c, node, scope)[1]
        case s.Best():
            return _best(c, node, scope)
        case s.Brackets(inner_node):
            return _check(c, inner_node, scope, want)
        case s.Listing(nodes):
            return joining.listing(c, span, [check(c, item, scope, want) for item in nodes])
        case s.Mapping(each, over):
            var, items, inner = bind(c, over, scope)
            return joining.mapped(span, var, items, check(c, each, inner))
        case _:
            assert_never(node)


def bind(c: Context, node: s.Binder, scope: Scope) -> tuple[e.Var, e.Expr, Scope]:
    """A name for each item of a collection: the name, the items that pass, and the scope."""
    items = collection(c, node.collection, scope)

    def name_each(items: e.Expr) -> tuple[e.Var, Scope]:
        var = e.Var(node.name.text, t.item_of(items.type), items)
        return var, scope.bind(node.name, local(var, node.name.span))

    if node.test is not None:
        tried, inner = name_each(items)
        test = condition(c, node.test, inner)
        items = e.Filter(tried, items, test, type=part_of(items.type), span=node.span)
    var, inner = name_each(items)
    return var, items, inner


def _summary(c: Context, node: s.Summary, scope: Scope) -> e.Expr:
    word, span = node.name.text.lower(), node.span
    if word == "longest_path":
        var, items, inner = bind(c, node.over, scope)
        length = number(c, node.value, inner)
        return e.LongestPath(var, builtins.links(c, items), length, type=t.NUMBER, span=span)
    if word not in builtins.SUMMARIES:
        raise c.unknown(node.name, "summary", [*builtins.SUMMARIES, "longest_path"])
    how = builtins.SUMMARIES[word]
    if groups.binder_in(c, node.over):
        numbers = groups.numbers(c, node.over, scope, check, node.value)
        return builtins.summed_up(how, c, Use(node.name, scope, args=(numbers,)))
    var, items, inner = bind(c, node.over, scope)
    return e.Summary(var, items, number(c, node.value, inner), how, type=t.NUMBER, span=span)


def _can(c: Context, node: s.Can, scope: Scope) -> e.Expr:
    mover = Use(node.action, scope).player
    legality, args = c.callees.legality(c.find(node.action, "action")), []
    if len(node.args) > len(legality.singles):
        raise wrong_arguments(node.action, len(legality.singles), len(node.args))
    for param, arg in zip(legality.params, node.args, strict=False):
        type_ = param.var.type
        args.append(coercion.one(c, check(c, arg, scope, t.kind_of(type_)), type_))
    return e.Can(legality, mover, tuple(args), span=node.span)


def _best(c: Context, node: s.Best, scope: Scope) -> e.Expr:
    var, items, inner = bind(c, node.over, scope)
    key, type_, all_of_them = number(c, node.key, inner), builtins.one_of(items), c.simple(items)
    if isinstance(type_, t.Optional) and isinstance(all_of_them, e.Fixed) and all_of_them.items:
        type_ = type_.item
    if node.extreme == "lowest":
        return e.Best(var, items, key, "lowest", type=type_, span=node.span)
    return e.Best(var, items, key, "highest", type=type_, span=node.span)


def _pick(c: Context, use: Use, found: list[Entry], want: str) -> e.Expr:
    if len(found) > 1:
        use = evolve(use, is_shared=True)
        by_kind: dict[str, list[Entry]] = defaultdict(list)
        for entry in found:
            with suppress(FileError):
                type_ = _resolve(entry, use).type
                kind = "zone" if isinstance(type_, t.WholeZone) else t.kind_of(type_)
                by_kind[kind].append(entry)
        # A named value is a number too, if nothing else is.
        fits = by_kind[want] or (by_kind["name"] if want == "number" else [])
        if len(fits) != 1:
            kinds = listed([a(entry.kind) for entry in found])
            message = f"`{use.name.text}` is {kinds}, and either could be meant here."
            raise mistake("ambiguous-name", use.span, message, "Rename one of them.")
        found = fits
    c.note_use(use.name, found[0])
    return _resolve(found[0], use)


def _resolve(entry: Entry, use: Use) -> e.Expr:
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


def _named(c: Context, use: Use, want: str) -> e.Expr:
    text = use.name.text
    if text in use.scope.locals and use.owner is None:
        value, declared = use.scope.locals[text]
        if value is None:
            raise FileError([])
        c.references[use.span] = declared
        return value
    found = c.candidates(use.name, has_value)
    is_miswritten_local = text.lower() in use.scope.locals and use.owner is None
    if found and not (is_miswritten_local and found[0].is_built_in):
        return _pick(c, use, found, want)
    word = text if is_miswritten_local else c.as_built_in(use.name, has_value)
    if use.owner is not None and word in builtins.OF_PLAYER:
        scope = evolve(use.scope, player=coercion.one(c, use.owner, t.PLAYER))
        return builtins.OF_PLAYER[word](c, evolve(use, scope=scope))
    if use.owner is None and word in builtins.NAMES:
        return builtins.NAMES[word](c, use)
    if board := c.parts.board:
        for cell in (x for x in board.cells if board.cell_name(x).rpartition(" ")[2] == word):
            if use.owner is not None and use.owner.type == t.SetOf(t.Cell(board)):
                column, row = (constant(t.NUMBER, use.span, x) for x in board.coordinates(cell))
                return builtins.cell_on(c, use.owner, column, row, use.span)
            if use.owner is None and board.panels:
                message = f"Say on which board: `{word} of {board.name}`."
                raise mistake("no-owner", use.span, message)
            if use.owner is None:
                return constant(t.Cell(board), use.span, cell)
    raise not_found(c, use, want)


def _of(c: Context, node: s.Of, scope: Scope, want: str) -> e.Expr:
    word = node.name.text.lower()
    if isinstance(node.owner, s.Name) and node.owner.text not in scope.locals:
        for entry in c.candidates(node.owner, lambda entry: entry.kind == "table"):
            c.note_use(node.owner, entry)
            assert callable(entry.node)
            row: dict[str, e.Expr] = entry.node()
            if word not in row:
                raise c.unknown(node.name, "column", list(row))
            return row[word]
    if two_owners := _two_owners(c, node, scope):
        return _named(c, two_owners, want)
    owner = check(c, node.owner, scope)
    if word in c.parts.attributes and coercion.is_constant(c, owner):
        owner = coercion.toward(c, owner, t.CARD)
        copies = c.simple(owner)
        if isinstance(copies, e.Fixed) and _is_one_cards_copies(c, copies) and word != "owner":
            owner = constant(t.CARD, owner.span, copies.items[0])
    if attribute := builtins.attributes(c, owner.type).get(word):
        return attribute(
            c, node.span, coercion.required(c, owner, f"so it has no {node.name.text}")
        )
    if t.is_numeric(owner.type) and _is_plain_number(c, node.name, scope):
        return joining.copies(c, node.span, number(c, node.name, scope), owner)
    return _named(c, Use(node.name, scope, owner), want)


def _is_plain_number(c: Context, name: s.Name, scope: Scope) -> bool:
    """Whether `name of wood` can only mean that many."""
    found = c.candidates(name, has_value)
    if any(entry.takes_owner for entry in found):
        return False
    return name.text in scope.locals or any(x.kind in ("option", "ruling") for x in found)


def _two_owners(c: Context, node: s.Of, scope: Scope) -> Use | None:
    """`gems of red of opponent`, unless the last two make one value, as `colour of card` does."""
    if not any(entry.takes_owner == 2 for entry in c.candidates(node.name, has_value)):
        return None
    match node.owner:
        case s.Of(name, last) if name.text.lower() not in builtins.OF_PLAYER:
            second = check(c, last, scope)
            is_own = any(entry.takes_owner for entry in c.candidates(name, has_value))
            is_attribute = name.text.lower() in builtins.attributes(c, second.type)
            if (name.text in scope.locals and not is_attribute) or not (is_own or is_attribute):
                return Use(node.name, scope, check(c, name, scope), second_owner=second)
        case s.ValueOf(first, last):
            return Use(node.name, scope, check(c, first, scope), second_owner=check(c, last, scope))
    return None


def _value_of(c: Context, node: s.ValueOf, scope: Scope) -> e.Expr:
    owner, call = check(c, node.owner, scope), node.value
    is_for_player = t.kind_of(owner.type) == "player"
    if is_for_player and isinstance(call, s.Call) and c.candidates(call.name, _is_function):
        args = tuple([check(c, arg, scope) for arg in call.args])
        return _call(c, Use(call.name, scope, owner, args))
    return joining.copies(c, node.span, number(c, node.value, scope), owner)


def _is_one_cards_copies(c: Context, cards: e.Fixed) -> bool:
    """Copies with counters or owners are told apart, and still have one row of the table."""
    faces = set(cards.items) if t.kind_of(cards.type) == "card" else set()
    return len(faces) > 1 and len({c.parts.faces[face].name for face in faces}) == 1


def _call(c: Context, use: Use) -> e.Expr:
    if found := c.candidates(use.name, _is_function):
        return _pick(c, use, found, "")
    word = c.as_built_in(use.name, _is_function)
    if word not in builtins.FUNCTIONS:
        if word == "total":
            items = use.args[0]
            items = coercion.collection(items) if isinstance(items, e.Member) else items
            if len(use.args) == 1 and t.is_collection(items.type) and t.is_numeric(items.type):
                return builtins.summed_up("total", c, evolve(use, args=(items,)))
            hint = "Write it like `total(value of card for card in hand)`."
            raise mistake("wrong-arguments", use.span, "`total` needs a `for`.", hint)
        if word in groups.SHAPES:
            hint = f"Write `count`, `any`, `total`, `highest` or `lowest` round `x in {word}(...)`."
            raise mistake("wrong-type", use.span, "Groups can only be summed up.", hint)
        known = [*builtins.FUNCTIONS, *c.labels(lambda entry: entry.params > 0)]
        raise c.unknown(use.name, "function", known)
    least, most, shape, resolve = builtins.FUNCTIONS[word]
    if not least <= len(use.args) <= most:
        raise mistake("wrong-arguments", use.span, f"This is written `{shape}`.")
    return resolve(c, use)


def _prefix(c: Context, node: s.Prefix, scope: Scope) -> e.Expr:
    span = node.span
    if node.op == "-":
        zero = constant(t.NUMBER, span, 0)
        return e.Arithmetic("-", zero, number(c, node.operand, scope), span=span)
    if node.op == "not":
        return e.Not(condition(c, node.operand, scope), span=span)
    found: e.Expr
    if over := groups.binder_in(c, node.operand):
        how_many = e.Count(groups.numbers(c, over, scope, check), span=span)
        found = e.Compare(">", how_many, constant(t.NUMBER, span, 0), span=span)
    else:
        found = e.HasAny(collection(c, node.operand, scope), span=span)
    return found if node.op == "any" else e.Not(found, span=span)


def _operation(c: Context, node: s.Operation, scope: Scope) -> e.Expr:
    op, span = node.op, node.span
    if op in ("and", "or"):
        join = e.And if op == "and" else e.Or
        return join(condition(c, node.left, scope), condition(c, node.right, scope), span=span)
    if op in ("is", "is not", "in", "not in"):
        test = _is(c, node, scope) if op.startswith("is") else _in(c, node, scope)
        return e.Not(coercion.condition(c, test), span=span) if "not" in op else test
    if op == "without":
        items = collection(c, node.left, scope)
        taken = check(c, node.right, scope, t.kind_of(items.type))
        if t.kind_of(taken.type) == "combination":
            taken = coercion.collection(taken)
        return joining.without(span, items, coercion.common(c, _any_item(c, items), taken)[1])
    left, right = number(c, node.left, scope), number(c, node.right, scope)
    match op:
        case "<" | "<=" | ">" | ">=":
            return e.Compare(op, *coercion.common(c, left, right), span=span)
        case "+" | "-" | "*" | "/" | "mod":
            is_fixed_divisor = op in ("/", "mod") and coercion.is_constant(c, right)
            if is_fixed_divisor and coercion.known_number(c, right) <= 0:
                raise mistake(
                    "bad-number", right.span, "You can only divide by a number above zero."
                )
            return e.Arithmetic(op, left, right, span=span)
    return _range(c, span, *coercion.common(c, left, right))


def _range(c: Context, span: Span, low: e.Expr, high: e.Expr) -> e.Expr:
    named = next((end.type for end in (low, high) if isinstance(end.type, t.Named)), None)
    if named and coercion.is_constant(c, low) and coercion.is_constant(c, high):
        first, last = coercion.known_number(c, low), coercion.known_number(c, high)
        inside = [value for value in named.values.labels if first <= value <= last]
        return fixed(t.SetOf(t.Named(named.values)), span, inside)
    return e.Range(low, high, type=t.ListOf(t.NUMBER), span=span)


def _is_empty(span: Span, place: e.Expr) -> e.Expr:
    is_cells = t.kind_of(place.type) == "cell"
    if is_cells and not t.is_collection(place.type):
        return e.IsEmpty(place, span=span)
    if not isinstance(place.type, t.WholeZone):
        hint = "For none at all, write `no` before them." if t.is_collection(place.type) else ""
        if is_cells:
            hint += " To test each, use `where cell is empty`."
        raise coercion.wrong(place, "a zone or one cell", hint)
    return e.Not(e.HasAny(place, span=span), span=span)


def _is(c: Context, node: s.Operation, scope: Scope) -> e.Expr:
    span = node.span
    if s.is_word(node.right, "empty"):
        return _is_empty(span, check(c, node.left, scope, "zone"))
    left = check(c, node.left, scope)
    right = check(c, node.right, scope, t.kind_of(left.type))
    is_a_line = isinstance(c.origin(left), e.First | e.Best) and t.is_collection(left.type)
    if is_a_line and t.kind_of(right.type) == "none":
        return e.Not(e.HasAny(left, span=span), span=span)
    left, right = coercion.common(c, left, right)
    is_shared_name = t.kind_of(right.type) == "card" and isinstance(c.simple(right), e.Fixed)
    if is_shared_name and not t.is_collection(left.type):
        return e.Member(left, right, span=span)
    for side in (left, right):
        if t.is_collection(side.type):
            raise coercion.wrong(side, "one thing", "To ask if something is among them, use `in`.")
    same = e.Compare("is", left, right, span=span)
    for marker, other in ((left, right), (right, left)):
        if isinstance(marker.type, t.Optional) and _may_be_any_number(c, other):
            is_none = e.Compare("is", marker, constant(marker.type, span, None), span=span)
            return e.And(same, e.Not(is_none, span=span), span=span)  # No number is `none`.
    return same


def _may_be_any_number(c: Context, value: e.Expr) -> bool:
    known = c.simple(value)
    is_counting_number = isinstance(known, e.Constant) and (known.value or 0) >= 0
    return t.is_any_number(value.type) and not is_counting_number


def _in(c: Context, node: s.Operation, scope: Scope) -> e.Expr:
    span, items = node.span, collection(c, node.right, scope)
    kind = t.kind_of(items.type)
    if s.is_word(node.left, "player") and kind != "player":
        raise coercion.wrong(items, "a collection of players")
    thing = coercion.common(c, _any_item(c, items), check(c, node.left, scope, kind))[1]
    if kind == "line":
        raise coercion.wrong(items, "a collection of cells")
    if t.is_collection(thing.type) or kind == "card":
        return coercion.among(thing, items, span)
    if isinstance(items, e.Range) and not isinstance(thing.type, t.Optional):
        above = e.Compare("<=", items.low, thing, span=span)
        return e.And(above, e.Compare("<=", thing, items.high, span=span), span=span)
    return e.Member(thing, items, span=span)


def _any_item(c: Context, items: e.Expr) -> e.Expr:
    """Stands for an item, to see what it can go with. Those of a constant list are constant."""
    if coercion.is_constant(c, items) and t.kind_of(items.type) == "number":
        return constant(t.NUMBER, items.span, 0)
    return local(e.Var("item", t.item_of(items.type)), items.span)


def _conditional(c: Context, node: s.Conditional, scope: Scope, want: str) -> e.Expr:
    test, span = condition(c, node.test, scope), node.span
    if node.otherwise is None:
        return e.Or(e.Not(test, span=span), condition(c, node.then, scope), span=span)
    then, otherwise = check(c, node.then, scope, want), check(c, node.otherwise, scope, want)
    if want == "number" and t.NUMBER in (then.type, otherwise.type):
        then, otherwise = coercion.common(c, then, otherwise)
        if not t.is_collection(then.type) and not t.is_collection(otherwise.type):
            then, otherwise = coercion.number(c, then), coercion.number(c, otherwise)
    return joining.conditional(c, span, test, then, otherwise)
