"""One choice that is put to several players: `anyone may choose`, and `everyone at once`."""

from __future__ import annotations

from collections import Counter

from ...grammar.model import statements as s
from . import actions
from .actions import Made
from .scope import Failure, Flow, Scope, Value


def poll(scope: Scope, node: s.Poll) -> Flow:
    last, seats = scope.value(node.last), scope.table.rules.seats
    players = sorted(scope.items(node.players), key=lambda seat: (seat - last - 1) % seats)
    if node.is_at_once:
        yield from _at_once(scope, node.choice, players)
        return
    for player in players:
        if (yield from actions.choose(scope.naming(node.var, player), node.choice)):
            return
    yield from scope.run(node.otherwise)


def _at_once(scope: Scope, choice: s.Choose, players: list[int]) -> Flow:
    """Every move is sealed before any is made. Endings wait until all have been."""
    sealed: dict[int, Made | None] = {}
    for player in players:
        if actions.is_asked(scope, choice, player):
            sealed[player] = made = yield from actions.decide(scope, choice, player)
            things = made[1] if made else [player]
            scope.table.tell_only(frozenset({player}), "sealed", *things, gist=(player,))
        elif not choice.may and not choice.if_able:
            raise Failure("no-move", choice.span)

    for player, made in sealed.items():
        if made and not (made := _as_things_stand(scope, choice, made)):
            # An earlier move has made it illegal, so they choose again, in the open.
            if not actions.is_asked(scope, choice, player):
                continue
            made = yield from actions.decide(scope, choice, player)
        if made:
            yield from actions.carry_out(scope, choice, made)
        else:
            actions.decline(scope, choice, player)
    for player in [] if isinstance(choice, s.Ask) else players:
        yield from actions.test_endings(scope, player)


def _as_things_stand(scope: Scope, choice: s.Choose, made: Made) -> Made | None:
    """The same move, with its cards where they lie now; or None if it is no longer legal."""
    action, (player, *wanted) = made
    picked = Counter[Value](wanted.pop()) if action.legality.pick else None
    for move in actions.action_moves(scope, choice, player):
        if move.action is action and list(move.arguments) == wanted:
            arguments = [player, *move.arguments]
            if picked is None:
                return action, arguments
            pick = actions.pick_for(scope, action, arguments)
            things = pick.things(picked)
            is_legal = len(things) == picked.total() and pick.is_legal(picked)
            return (action, [*arguments, things]) if is_legal else None
    return None
