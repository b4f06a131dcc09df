"""Legal moves, and `choose`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from ...grammar.model import expressions as e
from ...grammar.model import statements as s
from ...grammar.model.walking import mentioned
from . import effects
from .scope import Decision, EndRound, EndTurn, Failure, Flow, Move, Scope, Value

DECLINE = Move(None)


def choose(scope: Scope, node: s.Choose) -> Flow:
    """With no legal move there is no decision. Declining is only offered beside another move."""
    table, player = scope.table, scope.value(node.player)
    decision = Decision(player, node)
    if not action_moves(scope, decision):
        if node.may or node.if_able:
            return
        raise Failure("no-move", node.span)
    move = yield decision
    if move.action is None:
        # If it was the player's hidden cards that allowed the choice, nobody else hears of it.
        is_private = node in table.rules.secrecy.private
        table.tell_only(frozenset({player}) if is_private else table.everyone, "declined", player)
        return
    arguments = [player, *move.arguments]
    _announce(scope.with_only(move.action.routine.params, arguments), move.action, player)
    try:
        yield from effects.run(scope, move.action.routine, arguments)
    except (EndTurn, EndRound):
        yield from _test_endings(scope, player)
        raise
    yield from _test_endings(scope, player)


def _test_endings(scope: Scope, player: int) -> Flow:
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


def legal_moves(scope: Scope, decision: Decision) -> list[Move]:
    moves = action_moves(scope, decision)
    return [*moves, DECLINE] if decision.choice.may else moves


def action_moves(scope: Scope, decision: Decision) -> list[Move]:
    return [
        Move(action, arguments)
        for action in decision.choice.actions
        for arguments in legal_arguments(scope, action.legality, decision.player)
    ]


def legal_arguments(scope: Scope, legality: e.Legality, player: int) -> Iterator[tuple[Value, ...]]:
    """Every way of picking an action's parameters that its rules allow.

    Rules are tested in order, each as soon as the parameters that it mentions have been picked. So
    an earlier rule can guard a later one, or the choices of a later parameter.
    """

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
        for choice, _ in groupby(scope.items(params[0].choices)):  # Equal choices are one move.
            chosen = scope.naming(params[0].var, choice)
            for rest in complete(chosen, params[1:], rules[len(ready) :]):
                yield choice, *rest

    return complete(scope.with_only([legality.player], [player]), legality.params, legality.rules)
