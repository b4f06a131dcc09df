"""Lark's trees to syntax nodes. Lark's own types go no further than this."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, TypeAlias

import lark
from attrs import evolve

from ..base.diagnostics import mistake
from ..base.source import Source, Span
from . import nodes as s
from .cells import cells_in, is_ruled
from .names import unquote

_GAP = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")

# The rules whose children are a node's fields, in order.
_PLAIN: dict[str, Callable[..., s.Node]] = {
    "each": s.Each,
    "use": s.Use,
    "values": s.Values,
    "cards": s.Cards,
    "table": s.Table,
    "columns": s.Columns,
    "sheet": s.Sheet,
    "sheet_setting": s.SheetSetting,
    "pieces": s.Pieces,
    "card_text": s.CardText,
    "trigger": s.Trigger,
    "play": s.Play,
    "ending": s.Ending,
    "set": s.Set,
    "replace": s.Replace,
    "remove": s.Remove,
    "remove_rows": s.RemoveRows,
    "timing": s.Timing,
    "outcome": s.Outcome,
    "tie_break": s.TieBreak,
    "given": s.Given,
    "given_chance": s.GivenChance,
    "do": s.Do,
    "allow": s.Allow,
    "refuse": s.Refuse,
    "skip": s.Skip,
    "expect": s.Expect,
    "expect_moves": s.ExpectMoves,
    "expect_ending": s.ExpectEnding,
    "repeat_times": s.RepeatTimes,
    "repeat_until": s.RepeatUntil,
    "repeat_round": s.RepeatRound,
    "as_player": s.AsPlayer,
    "assign": s.Assign,
    "let": s.Let,
    "shuffle": s.Shuffle,
    "gather": s.Gather,
    "reveal": s.Reveal,
    "roll": s.Roll,
    "clear": s.Clear,
    "follow": s.Follow,
    "say": s.Say,
    "conditional": s.Conditional,
    "prefix": s.Prefix,
    "number": s.Number,
    "call": s.Call,
    "brackets": s.Brackets,
    "listing": s.Listing,
    "language": s.Language,
    "teams": s.Teams,
    "strategy": s.Strategy,
    "measure": s.Measure,
    "layout": s.Layout,
    "arrangement": s.Arrangement,
    "placement": s.Placement,
    "paragraph": s.Paragraph,
    "preference": s.Preference,
    "pattern": s.MovePattern,
}
# The rules that stand for their own words, and those that only say "this word was there".
_PHRASES = {
    "visibility",
    "shape",
    "moment",
    "verdict",
    "liking",
    "extreme",
    "assignment",
    "comparator",
    "manner",
    "unlisted",
}
_FLAGS = {"more", "once", "may", "every", "if_able", "different"}

# Whether `may` is written; or, after `anyone`, the players that it is `in`.
_May: TypeAlias = bool | tuple[s.Expr | None] | None


class Builder:
    def __init__(self, source: Source, parse_gap: Callable[[str, Span], s.Expr | s.Each]) -> None:
        self._source = source
        self._parse_gap = parse_gap

    def build(self, node: lark.Tree[lark.Token] | lark.Token | None) -> Any:
        if node is None:
            return None
        if isinstance(node, lark.Token):
            return self._token(node)
        if node.data in _FLAGS:
            return True
        children = [self.build(child) for child in node.children]
        if node.data in _PHRASES:
            return " ".join(filter(None, children))
        if node.data == "many":
            return tuple(children)
        span = self._span(node.meta)
        if node.data in _PLAIN:
            return _PLAIN[node.data](*children, span=span)
        return getattr(self, f"_{node.data}")(span, *children)

    def _span(self, place: Any) -> Span:
        return Span(self._source, place.line, place.column, place.end_line, place.end_column)

    def _token(self, token: lark.Token) -> object:
        span = self._span(token)
        match token.type:
            case "NAME":
                return s.Name(str(token), span=span)
            case "NUMBER":
                return int(token)
            case "STRING":
                return s.Quoted(unquote(token), span=span)
            case "TABLE_ROW":
                return cells_in(str(token), span)
        return token.lower()

    # Small parts

    def _name(self, _: Span, name: s.Name) -> s.Name:
        return name

    def _quoted(self, _: Span, quoted: s.Quoted) -> s.Quoted:
        return quoted

    def _reference(self, span: Span, word: s.Name | s.Quoted | int) -> s.Name:
        return s.Name(str(word) if isinstance(word, int) else word.text, span=span)

    def _label(self, span: Span, first: s.Name, second: s.Name | None) -> s.Label:
        return s.Label(first, second, span=span) if second else s.Label(None, first, span=span)

    def _look(self, _: Span, name: s.Name, value: s.Quoted) -> tuple[s.Name, str]:
        return name, value.text

    def _text(self, span: Span, quoted: s.Quoted) -> s.Text:
        parts: list[str | s.Expr] = []
        at = 0
        for gap in _GAP.finditer(quoted.text):
            parts.append(quoted.text[at : gap.start()])
            at = gap.end()
            where = self._find(gap[0], span)
            if gap[0] in ("{{", "}}"):
                parts.append(gap[0][0])
                continue
            inner = gap[1] and self._parse_gap(gap[1], evolve(where, column=where.column + 1))
            if not inner or isinstance(inner, s.Each):
                raise mistake(
                    "syntax",
                    where,
                    "Braces in a sentence must hold a value, as in `{player}`.",
                    "For a brace that is only a brace, write it twice.",
                )
            parts.append(inner)
        parts.append(quoted.text[at:])
        return s.Text(quoted.text, tuple(part for part in parts if part != ""), span=span)

    def _find(self, text: str, within: Span) -> Span:
        """Where some of a string's text stands, though the string may run over several lines."""
        for number in range(within.line, within.end_line + 1):
            start = within.column - 1 if number == within.line else 0
            if (found := self._source.line(number).find(text, start)) >= 0:
                return Span(self._source, number, found + 1, number, found + 1 + len(text))
        return within

    def _rows(self, span: Span, header: tuple[s.Cell, ...], *rows: tuple[s.Cell, ...]) -> s.Rows:
        filled = [row for row in rows if not is_ruled(cell.text for cell in row)]
        return s.Rows(header, tuple(filled), span=span)

    # Expressions

    def _operation(self, span: Span, left: s.Expr, op: str, right: s.Expr) -> s.Operation:
        return s.Operation(op, left, right, span=span)

    def _of(self, span: Span, left: s.Expr, owner: s.Expr) -> s.Of | s.ValueOf:
        if isinstance(left, s.Name):
            return s.Of(left, owner, span=span)
        return s.ValueOf(left, owner, span=span)

    def _can(self, span: Span, _: str, action: s.Name, *brackets: Any) -> s.Can:
        return s.Can(action, next((x for x in brackets if isinstance(x, tuple)), ()), span=span)

    def _mapping(self, span: Span, value: s.Expr, over: s.Expr) -> s.Mapping:
        return s.Mapping(value, _binder(over), span=span)

    def _where(self, _: Span, left: s.Expr, test: s.Expr) -> s.Expr:
        """`where` belongs to the nearest `name in things` on its left."""
        span = left.span.through(test.span)
        match left:
            case s.Operation("and" | "or", _, right):
                return evolve(left, right=self._where(span, right, test), span=span)
            case s.Prefix("not" | "any" | "no", operand):
                return evolve(left, operand=self._where(span, operand, test), span=span)
            case s.Binder(test=inner) if inner is not None:
                return evolve(left, test=self._where(span, inner, test), span=span)
        return evolve(_binder(left), test=test, span=span)

    def _best(self, span: Span, over: s.Expr, extreme: str, key: s.Expr) -> s.Best:
        return s.Best(_binder(over), extreme, key, span=span)

    def _summary(self, span: Span, name: s.Name, value: s.Expr, over: s.Expr) -> s.Summary:
        return s.Summary(name, value, _binder(over), span=span)

    def _implication(self, span: Span, test: s.Expr, then: s.Expr) -> s.Conditional:
        return s.Conditional(test, then, None, span=span)

    def _requirement(self, span: Span, *lines: s.Expr) -> s.Expr:
        if len(lines) == 1:
            return lines[0]
        half = len(lines) // 2
        left, right = self._requirement(span, *lines[:half]), self._requirement(span, *lines[half:])
        return s.Operation("and", left, right, span=span)

    # Statements

    def _call_effect(self, span: Span, call: s.Expr) -> s.CallEffect:
        match call:
            case s.Name():
                return s.CallEffect(call, (), span=span)
            case s.Call(name, args):
                return s.CallEffect(name, args, span=span)
        raise mistake(
            "syntax",
            span,
            "This is a value, but a statement is needed here.",
            "A statement does something, as in `points += 1` or `move card to table`.",
        )

    def _move(self, span: Span, items: Any, source: Any, target: Any, *rest: Any) -> s.Move:
        return s.Move(items, source, target, rest[0], bool(rest[1]), span=span)

    def _deal(self, span: Span, count: Any, source: Any, each: Any, *rest: Any) -> s.Deal:
        target, manner, if_able = rest
        return s.Deal(count, source, bool(each), target, manner, bool(if_able), span=span)

    def _reveal_whether(self, span: Span, test: s.Expr, over: s.Expr, to: Any) -> s.RevealWhether:
        return s.RevealWhether(test, _binder(over), to, span=span)

    def _put(self, span: Span, piece: s.Expr, cells: Any, if_able: bool | None) -> s.Put:
        return s.Put(piece, cells, bool(if_able), span=span)

    def _put_turned(self, span: Span, tile: s.Expr, cells: Any, way: s.Expr) -> s.Put:
        return s.Put(tile, cells, False, way, span=span)

    def _anyone(self, _: Span, players: s.Expr | None) -> tuple[s.Expr | None]:
        return (players,)

    def _choose(self, span: Span, may: _May, *rest: Any) -> s.Statement:
        *actions, question, if_able = rest
        choice = s.Choose(bool(may), tuple(actions), bool(if_able), (), question, span=span)
        return _polled(may, choice)

    def _with_else(self, span: Span, node: s.Statement, otherwise: s.Block | None) -> s.Statement:
        if otherwise is None:
            return node
        choice = node.choice if isinstance(node, s.Poll) else node
        if not isinstance(choice, s.Choose | s.Ask) or not (choice.may or choice.if_able):
            message = "This `else` follows no `if`, and no choice that can be passed over."
            hint = "Line it up with an `if`, a `may choose` or a `choose ... if able`."
            raise mistake("syntax", otherwise[0].span, message, hint)
        choice = evolve(choice, otherwise=otherwise)
        return evolve(node, choice=choice, span=span) if isinstance(node, s.Poll) else choice

    def _at_once(self, span: Span, players: s.Expr | None, body: s.Block) -> s.Poll:
        choice = body[0]
        if len(body) > 1 or not isinstance(choice, s.Choose | s.Ask) or choice.otherwise:
            message = "What everyone does at once is one `choose`, with no `else`."
            hint = "Put the rest in the actions, or after this."
            raise mistake("syntax", body[-1].span, message, hint)
        return s.Poll(True, players, choice, span=span)

    def _asked(self, span: Span, name: s.Name, things: s.Expr, *tests: s.Expr) -> s.Parameter:
        over: s.Expr = s.Binder(name, things, None, span=name.span.through(things.span))
        for test in tests:
            over = self._where(span, over, test)
        return self._parameter(span, over)

    def _ask(self, span: Span, may: _May, param: s.Parameter | s.Name, *rest: Any) -> s.Statement:
        question, if_able, (rules, body) = rest
        if not body:
            name = param if isinstance(param, s.Name) else param.over.name
            message = f"This does not say what is done with `{name.text}`."
            hint = "End the line with `:`, and indent under it the statements that use the choice."
            raise mistake("syntax", param.span, message, hint)
        return _polled(
            may, s.Ask(bool(may), param, question, bool(if_able), rules, body, span=span)
        )

    def _leave(self, span: Span, *words: str) -> s.Leave:
        return s.Leave(" ".join(words), span=span)

    def _branch(
        self, span: Span, test: s.Expr, then: s.Block, other: s.Block | s.If | None
    ) -> s.If:
        return s.If(test, then, (other,) if isinstance(other, s.If) else other or (), span=span)

    def _for_each(self, span: Span, over: s.Expr, start: Any, body: s.Block) -> s.ForEach:
        if isinstance(over, s.Name) and s.is_word(over, "player"):
            over = s.Binder(over, s.Name("players", span=over.span), None, span=over.span)
        return s.ForEach(_binder(over), start, body, span=span)

    def _take_turns(self, span: Span, once: bool | None, *rest: Any) -> s.TakeTurns:
        return s.TakeTurns(bool(once), *rest, span=span)

    # Declarations

    def _game(self, span: Span, title: s.Quoted) -> s.Title:
        return s.Title(title.text, span=span)

    def _player_range(
        self, span: Span, least: int, most: int | None, usual: int | None
    ) -> s.Players:
        most, usual = least if most is None else most, least if usual is None else usual
        return s.Players(least, most, usual, (), span=span)

    def _player_names(self, span: Span, names: tuple[s.Name, ...]) -> s.Players:
        return s.Players(len(names), len(names), len(names), names, span=span)

    def _option(self, span: Span, name: s.Name, value: s.Expr, reason: s.Quoted) -> s.Option:
        return s.Option(name, value, reason.text, span=span)

    def _ruling(self, span: Span, name: s.Name, value: Any, stand_in: Any, *rest: Any) -> s.Ruling:
        reason, labels = rest
        return s.Ruling(name, value, bool(stand_in), reason.text, labels or (), span=span)

    def _map(self, span: Span, name: s.Name, places: s.Name, rows: s.Rows | s.Sheet) -> s.Cards:
        return s.Cards(
            name, None, None, s.Quoted("{from} to {to}", span=name.span), rows, places, span=span
        )

    def _tiles(self, span: Span, name: s.Name, rows: s.Rows | s.Sheet) -> s.Cards:
        return s.Cards(name, None, None, None, rows, are_tiles=True, span=span)

    def _zone(self, span: Span, name: s.Name, per: Any, visibility: str) -> s.Zone:
        return s.Zone(name, False, per, visibility, span=span)

    def _pile(self, span: Span, name: s.Name, per: Any, visibility: str) -> s.Zone:
        return s.Zone(name, True, per, visibility, span=span)

    def _counter(self, span: Span, name: s.Name, per: Any, initial: Any, *rest: Any) -> s.Variable:
        return s.Variable("counter", name, per, rest[0], initial, *_showing(rest[1]), span=span)

    def _marker(self, span: Span, name: s.Name, per: Any, on: s.Expr, *rest: Any) -> s.Variable:
        return s.Variable("marker", name, per, on, rest[0], *_showing(rest[1]), span=span)

    def _flag(self, span: Span, name: s.Name, per: Any, initial: Any, seen: Any) -> s.Variable:
        return s.Variable("flag", name, per, None, initial, *_showing(seen), span=span)

    def _dice(self, span: Span, name: s.Name, per: Any, count: s.Expr, faces: s.Expr) -> s.Variable:
        return s.Variable("dice", name, per, faces, None, "face up", dice=count, span=span)

    def _board(self, span: Span, name: s.Name, per: Any, *rest: Any) -> s.Board:
        columns, rows, shape, holes = rest
        return s.Board(name, per, columns, rows, shape, holes or (), span=span)

    def _display(self, span: Span, name: s.Name, *looks: tuple[s.Name, str]) -> s.Display:
        return s.Display(name, looks, span=span)

    def _spot(self, span: Span, *words: s.Name | int | None) -> s.Name:
        given = (x.text if isinstance(x, s.Name) else str(x) for x in words if x is not None)
        return s.Name(" ".join(given).lower(), span=span)

    def _about(self, span: Span, topic: s.Name | s.Quoted, paragraphs: Any) -> s.About:
        name = s.Name(topic.text, span=topic.span)
        return s.About(name, isinstance(topic, s.Quoted), paragraphs, span=span)

    def _definition(self, span: Span, name: s.Name, params: Any, value: s.Expr) -> s.Definition:
        return s.Definition(name, params or (), value, span=span)

    def _score(self, span: Span, value: s.Expr) -> s.Standing:
        return s.Standing("score", value, span=span)

    def _hint(self, span: Span, value: s.Expr) -> s.Standing:
        return s.Standing("hint", value, span=span)

    def _group(self, span: Span, size: s.Expr, more: bool | None, shape: str) -> s.Group:
        return s.Group(size, bool(more), shape, span=span)

    def _rank(self, span: Span, name: s.Name, *rest: Any) -> s.Rank:
        return s.Rank(name, rest[:-1], rest[-1], span=span)

    def _combination(
        self, span: Span, name: s.Name, by: s.Name | None, *lines: Any
    ) -> s.Combination:
        rules, ranks = _split_rules(lines)
        return s.Combination(name, by, ranks, rules, span=span)

    def _rule(self, span: Span, name: s.Name, sentence: s.Text, test: s.Expr) -> s.Rule:
        return s.Rule(name, sentence, (), test, span=span)

    def _shared_rule(self, span: Span, name: s.Name, sentence: s.Text, *rest: Any) -> s.Rule:
        return s.Rule(name, sentence, rest[0] or (), rest[1], span=span)

    def _parameter(self, span: Span, over: s.Expr) -> s.Parameter:
        return s.Parameter(_binder(over), None, span=span)

    def _amount(self, span: Span, size: s.Expr | None = None, more: bool | None = None) -> s.Amount:
        return s.Amount(size, bool(more), False, span=span)

    def _several(self, span: Span, name: s.Name, amount: s.Amount, *rest: Any) -> s.Parameter:
        amount = evolve(amount, is_different=bool(rest[0]))
        return s.Parameter(s.Binder(name, rest[1], None, span=span), amount, span=span)

    def _action_body(self, _: Span, *lines: Any) -> tuple[tuple[s.Rule, ...], s.Block]:
        return _split_rules(lines)

    def _action(self, span: Span, name: s.Name, params: Any, *rest: Any) -> s.Action:
        sentence, alongside, (rules, body) = rest
        return s.Action(name, params or (), sentence, rules, body, alongside or (), span=span)

    def _effect(self, span: Span, name: s.Name, params: Any, body: s.Block) -> s.Effect:
        return s.Effect(name, params or (), body, span=span)

    def _setting(self, _: Span, *parts: Any) -> tuple[Any, ...]:
        return parts

    def _example(self, span: Span, title: s.Quoted, settings: Any, *rest: Any) -> s.Example:
        players = next((parts[0] for parts in settings or () if len(parts) == 1), None)
        options = tuple(parts for parts in settings or () if len(parts) == 2)
        return s.Example(s.Name(title.text, span=title.span), players, options, *rest, span=span)

    # Variants

    def _variant(self, span: Span, title: s.Quoted, base: s.Quoted) -> s.Variant:
        return s.Variant(title.text, base, span=span)

    def _keep(self, span: Span, topics: tuple[s.Name | s.Quoted, ...]) -> s.Keep:
        return s.Keep(tuple(s.Name(topic.text, span=topic.span) for topic in topics), span=span)

    def _add_rows(self, span: Span, table: s.Name, rows: s.Rows | s.Sheet) -> s.ChangeRows:
        return s.ChangeRows("add", table, rows, span=span)

    def _replace_rows(self, span: Span, table: s.Name, rows: s.Rows | s.Sheet) -> s.ChangeRows:
        return s.ChangeRows("replace", table, rows, span=span)

    def _overrule(self, span: Span, name: s.Name, reason: s.Quoted, *lines: Any) -> s.Overrule:
        return s.Overrule(name, reason.text, lines, span=span)


def _polled(may: _May, choice: s.Choose | s.Ask) -> s.Statement:
    return s.Poll(False, may[0], choice, span=choice.span) if isinstance(may, tuple) else choice


def _showing(words: str | None) -> tuple[str, bool]:
    """Who may know a value, and whether the tables list it."""
    return ("face up", words is None) if words in (None, "unlisted") else (words, True)


def _split_rules(lines: tuple[Any, ...]) -> tuple[tuple[s.Rule, ...], tuple[Any, ...]]:
    rules = tuple(line for line in lines if isinstance(line, s.Rule))
    return rules, tuple(line for line in lines if not isinstance(line, s.Rule))


def _binder(node: s.Expr) -> s.Binder:
    match node:
        case s.Binder():
            return node
        case s.Operation("in", s.Name() as name, collection):
            return s.Binder(name, collection, None, span=node.span)
    raise mistake(
        "syntax",
        node.span,
        "This needs a name for each item, and what the items are in.",
        "Write it like `card in hand`.",
    )
