"""Strategies: which moves each line is about, and that it reads only what its seat can see."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from attrs import evolve

from ..base.diagnostics import Diagnostic, FileError, mistake
from ..base.words import did_you_mean
from ..loading.loader import Rulebook
from ..model import expressions as e
from ..model import types as t
from ..model.places import Zone
from ..model.simplifying import constant, local
from ..model.statements import Action
from ..model.strategies import Match, Preference, Strategy
from ..model.walking import descendants, mentioned
from ..syntax import nodes as s
from . import expressions
from .context import Context, Scope
from .routines import Routines
from .secrecy.memory import remembered_zones
from .secrecy.taint import place_name, secrets_in, unseen_by

# What `--bots` and a table's seats already mean by these.
TAKEN_NAMES = ("random", "search", "expert", "person")


def check_strategies(routines: Routines, rulebook: Rulebook) -> tuple[Strategy, ...]:
    """A variant need not keep the strategies that it inherits working."""
    c, found = routines.c, []
    remembered = remembered_zones(c, routines.all) if c.all(s.Strategy) else set()
    for node in c.all(s.Strategy):
        if c.find(node.name, "strategy").node is not node:
            continue
        name, sentence = node.name, node.sentence.text if node.sentence else ""
        with c.holding_back() as own:
            if name.text in TAKEN_NAMES:
                message = f"There is a bot called `{name.text}`."
                c.report(Diagnostic("declared-twice", name.span, message))
            preferences = tuple(_preferences(routines, node, remembered))
        faults = tuple(each for each in own if each.severity == "error")
        is_inherited = rulebook.variants and node.span.source is rulebook.source
        for diagnostic in () if is_inherited else own:
            c.report(diagnostic)
        found.append(
            Strategy(name.text, name.span, sentence, () if faults else preferences, faults)
        )
    return tuple(found)


def _preferences(
    routines: Routines, node: s.Strategy, remembered: set[Zone]
) -> Iterator[Preference]:
    for line in node.preferences:
        for pattern in line.patterns:
            with routines.c.carrying_on():
                if line.key and line.liking == "avoid":
                    hint = "Write `prefer`, with the other extreme."
                    raise mistake("syntax", line.key.span, "`avoid` cannot rank moves.", hint)
                matches = tuple(_matches(routines, line, pattern))
                for match in matches:
                    for value in filter(None, (match.test, match.key)):
                        _insist_on_known(routines.c, value, match.player, remembered)
                yield Preference(line.liking == "avoid", matches)


def _insist_on_known(c: Context, value: e.Expr, player: e.Var, remembered: set[Zone]) -> None:
    piles = (node.pile for node in descendants(c.simple(value)) if isinstance(node, e.CardAt))
    known = remembered.difference(*(t.found_in(pile.type) for pile in piles))
    unseen = unseen_by(secrets_in(c, value), player)
    if unknown := [x for x in unseen if not (x.place in known and x.owner is player)]:
        message = f"This depends on `{place_name(unknown)}`, which the player cannot see."
        raise mistake("leak", value.span, message, "A strategy may use only what its seat knows.")


def _words(parts: tuple[object, ...]) -> list[str]:
    """A question is known by its words, whatever is in its gaps."""
    return [part if isinstance(part, str) else "{}" for part in parts]


def _matches(routines: Routines, line: s.Preference, pattern: s.MovePattern) -> Iterator[Match]:
    c, wanted = routines.c, pattern.action
    if isinstance(wanted, s.Text):
        asked = {x: _words(x.question.parts) for x in routines.scopes if x.question}
        actions = [action for action, words in asked.items() if words == _words(wanted.parts)]
        if not actions:
            hint = did_you_mean(wanted.written, ["".join(words) for words in asked.values()])
            raise mistake("unknown-name", wanted.span, "No player is ever asked this.", hint)
    else:
        named = [x for x in routines.scopes if not (x.question and x.legality.params)]
        actions = [action for action in named if action.name == wanted.text]
        if not actions and s.is_word(wanted, "decline", "done"):
            yield from _endings(routines, line, pattern, s.is_word(wanted, "done"))
        elif not actions:
            raise _no_such_action(c, wanted, named)
        elif actions[0].question is None:
            c.references[wanted.span] = actions[0].span
    for action in actions:
        yield from _of_action(c, line, pattern, action, routines.scopes[action])


def _no_such_action(c: Context, name: s.Name, known: list[Action]) -> FileError:
    if s.is_word(name, "choose", "pick"):
        hint = 'Name the action, or quote the question: `prefer "Which card?" Ace`.'
        return mistake("unknown-name", name.span, "This does not say which choice.", hint)
    if c.candidates(name, lambda entry: entry.kind == "action"):
        return mistake("unknown-name", name.span, f"`{name.text}` is never offered to a player.")
    return c.unknown(name, "action", [*dict.fromkeys(x.name for x in known), "decline"])


def _endings(
    routines: Routines, line: s.Preference, pattern: s.MovePattern, is_done: bool
) -> Iterator[Match]:
    """Declining, or being done with any pick."""
    if pattern.argument:
        raise mistake("wrong-arguments", pattern.argument.span, "This move has no argument.")
    player = e.Var("player", t.PLAYER)
    test, key = _judged(routines.c, line, None, Scope(local(player, pattern.span)))
    if not is_done:
        yield Match(None, None, player, None, test, key)
    for action in routines.scopes if is_done else ():
        if action.legality.pick:
            yield Match(action, "done", player, None, test, key)


def _of_action(
    c: Context, line: s.Preference, pattern: s.MovePattern, action: Action, scope: Scope
) -> Iterator[Match]:
    legality, thing = action.legality, None
    kept = {*action.captures, *(param.var for param in legality.params)}
    names = {
        name: (value, at)
        for name, (value, at) in scope.locals.items()
        if isinstance(value, e.Local) and value.var in kept
    }
    scope = evolve(scope, locals=names)
    if pick := legality.pick:  # It is made in steps, so its name means one thing at a time.
        thing = e.Var(pick.var.name, t.item_of(pick.var.type), pick.choices)
        scope = scope.bind(s.Name(thing.name, span=action.span), local(thing, pattern.span))
    is_wanted = pattern.argument and _is_wanted(c, pattern.argument, action, scope)
    test, key = _judged(c, line, is_wanted, scope)
    is_of_thing = any(thing in mentioned(value) for value in (test, key) if value)
    steps: list[Literal["pick"] | None] = ["pick"] if is_of_thing else [None]
    if thing and action.question and not is_of_thing:  # Its first step may be the only sign of it.
        steps.append("pick")
    for step in steps:
        yield Match(action, step, legality.player, thing if step else None, test, key)


def _is_wanted(c: Context, argument: s.Expr, action: Action, scope: Scope) -> s.Expr:
    """That the first parameter is this, or among these. A combination goes by its rank."""
    if not action.legality.params:
        raise mistake("wrong-arguments", argument.span, f"`{action.name}` has no argument.")
    var, span = action.legality.params[0].var, argument.span
    first: s.Expr = s.Name(var.name, span=span)
    if isinstance(var.type, t.Meld):
        first = s.Of(s.Name("rank", span=span), first, span=span)
    is_several = t.is_collection(expressions.check(c, argument, scope, t.kind_of(var.type)).type)
    return s.Operation("in" if is_several else "is", first, argument, span=span)


def _judged(
    c: Context, line: s.Preference, is_wanted: s.Expr | None, scope: Scope
) -> tuple[e.Expr | None, e.Expr | None]:
    """The test that a move must pass, and the number that ranks it."""
    tests = [expressions.condition(c, node, scope) for node in (is_wanted, line.when) if node]
    key = expressions.number(c, line.key, scope) if line.key else None
    if key and line.extreme == "lowest":
        key = e.Arithmetic("-", constant(t.NUMBER, key.span, 0), key, span=key.span)
    if len(tests) == 2:
        return e.And(tests[0], tests[1], span=line.span), key
    return next(iter(tests), None), key
