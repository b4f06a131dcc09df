"""Legal moves, and `choose`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from functools import partial
from itertools import dropwhile, groupby, takewhile
from typing import TypeAlias

from ...grammar.model import expressions as e
from ...grammar.model import statements as s
from ...grammar.model.walking import mentioned
from . import effects
from .picks import Pick
from .scope import Decision, EndRound, EndTurn, Failure, Flow, Move, Scope, Value

DECLINE = Move(None)


# A move that has been decided on: its action, and its arguments with the player first.
Made: TypeAlias = tuple[s.Action, list[Value]]


def choose(scope: Scope, node: s.Choose) -> Generator[Decision, Move, bool]:
    """Returns whether a move was made."""
    player, made = scope.value(node.player), None
    if is_asked(scope, node, player):
        made = yield from decide(scope, node, player)
        if made is None:
            decline(scope, node, player)
    elif not node.may and not node.if_able:
        raise Failure("no-move", node.span)
    if made is None:
        yield from scope.run(node.otherwise)
        return False
    yield from carry_out(scope, node, made)
    if not isinstance(node, s.Ask):
        yield from test_endings(scope, player)
    return True


def is_asked(scope: Scope, node: s.Choose, player: int) -> bool:
    """With no legal move there is no decision, unless that would give something away."""
    return bool(action_moves(scope, node, player)) or node in scope.table.rules.secrecy.always_asked


def decide(scope: Scope, node: s.Choose, player: int) -> Generator[Decision, Move, Made | None]:
    """None if they decline."""
    first = node.actions[0]
    if first.question:
        gaps = map(scope.naming(first.legality.player, player).for_sentence, first.question.gaps)
        scope.table.tell_only(frozenset({player}), "asked", *gaps)
    elif node.question:
        asked = scope.naming(node.player.var, player) if isinstance(node.player, e.Local) else scope
        gaps = map(asked.for_sentence, node.question.gaps)
        scope.table.tell_only(frozenset({player}), "asked", *gaps)

    # Where the only move is to start picking things, there is no need to ask for that.
    starts_picking = bool(first.question and first.legality.pick and not node.may)
    if starts_picking:
        move = Move(first)
    else:
        declining = [DECLINE] if node.may else []
        move = yield Decision(
            player, lambda: action_moves(scope, node, player) + declining, scope.names
        )
    if move.action is None:
        return None
    arguments = [player, *move.arguments]
    if move.action.legality.pick:
        arguments.append((yield from _pick(scope, move.action, arguments, starts_picking)))
    return move.action, arguments


def decline(scope: Scope, node: s.Choose, player: int) -> None:
    """If it was the player's hidden cards that allowed the choice, nobody else hears of it."""
    table = scope.table
    is_private = node in table.rules.secrecy.private
    table.tell_only(frozenset({player}) if is_private else table.everyone, "declined", player)


def carry_out(scope: Scope, node: s.Choose, made: Made) -> Flow:
    action, arguments = made
    inside = scope.naming_all(action.routine.params, arguments)
    _announce(inside, action, arguments[0])
    if isinstance(node, s.Ask):  # It is part of the rule that it is written in, and no action.
        yield from inside.run(node.body)
        return
    try:
        yield from effects.run(scope, action.routine, arguments)
    except (EndTurn, EndRound):
        yield from test_endings(scope, arguments[0])
        raise


def pick_for(scope: Scope, action: s.Action, arguments: Sequence[Value]) -> Pick:
    """What there is to pick, after the arguments that come before that."""
    legality, param = action.legality, action.legality.params[-1]
    rules = dropwhile(lambda rule: param.var not in mentioned(rule.test), legality.rules)
    scope = scope.naming_all(action.routine.params[:-1], arguments)
    return Pick(scope, param, [rule.test for rule in rules])


def _pick(
    scope: Scope, action: s.Action, arguments: Sequence[Value], must_ask: bool
) -> Generator[Decision, Move, list[Value]]:
    """The things are picked one at a time, until the player is done or no more can be."""
    so_far, done = Counter[Value](), Move(action, step="done")

    def steps() -> list[Move]:
        pick = pick_for(scope, action, arguments)
        more = [Move(action, (thing,), "pick") for thing in pick.next_things(so_far)]
        return [*more, done] if pick.is_legal(so_far) else more

    while (must_ask and not so_far) or steps() != [done]:
        settled = scope.naming_all(action.routine.params[:-1], arguments)
        move = yield Decision(arguments[0], steps, settled.names)
        if move == done:
            break
        so_far.update(move.arguments)
    return pick_for(scope, action, arguments).things(so_far)


def test_endings(scope: Scope, player: int) -> Flow:
    """Those that name no moment are tested after every action, with the mover as `player`."""
    moment = scope.table.rules.flow.after_action
    yield from effects.fire(scope.with_only(moment.params, [player]), moment.hooks.after)


def _announce(scope: Scope, action: s.Action, player: int) -> None:
    """The mover hears it all. The others do not hear what the checker has found to be hidden."""
    secrecy = scope.table.rules.secrecy
    if action.sentence is None:
        parts = [(scope.names[var], var in secrecy.hidden) for var in action.routine.params]
    else:
        parts = [
            (scope.for_sentence(gap), gap in secrecy.hidden_gaps) for gap in action.sentence.gaps
        ]
    public = tuple(thing for thing, is_hidden in parts if not is_hidden)
    scope.table.tell_only(frozenset({player}), "move", *(thing for thing, _ in parts), gist=public)


def action_moves(scope: Scope, choice: s.Choose, player: int) -> list[Move]:
    return [
        Move(action, arguments)
        for action in choice.actions
        for arguments in legal_arguments(scope, action.legality, player)
    ]


def legal_arguments(
    scope: Scope, legality: e.Legality, player: int, given: Sequence[e.Expr] = ()
) -> Iterator[tuple[Value, ...]]:
    """Every way of picking an action's parameters that its rules allow.

    Rules are tested in order, each as soon as the parameters that it mentions have been picked. So
    an earlier rule can guard a later one, or the choices of a later parameter. The first parameters
    may be `given`, as in `can capture(card)`.
    """
    wanted = {
        param: partial(scope.value, x) for param, x in zip(legality.params, given, strict=False)
    }

    def complete(
        scope: Scope, params: Sequence[e.Parameter], rules: Sequence[e.Rule]
    ) -> Iterator[tuple[Value, ...]]:
        """`params` are still to be picked, and `rules` still to be tested."""
        unpicked = {param.var for param in params}
        ready = list(takewhile(lambda rule: unpicked.isdisjoint(mentioned(rule.test)), rules))
        if not all(scope.value(rule.test) for rule in ready):
            return
        if not params:
            yield ()
            return
        if params[0].amount:  # It is enough that there is some way to finish.
            if Pick(scope, params[0], [rule.test for rule in rules[len(ready) :]]).can_finish():
                yield ()
            return
        for choice, _ in groupby(scope.items(params[0].choices)):  # Equal choices are one move.
            if params[0] in wanted and choice != wanted[params[0]]():
                continue
            chosen = scope.naming(params[0].var, choice)
            for rest in complete(chosen, params[1:], rules[len(ready) :]):
                yield choice, *rest

    return complete(scope.naming(legality.player, player), legality.params, legality.rules)
