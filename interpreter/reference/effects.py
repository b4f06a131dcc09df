"""Effects, card texts, and the triggers `before`, `after` and `instead of`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from ...grammar.model import statements as s
from .endings import end_game
from .scope import Flow, Scope, Stop, Value


def with_triggers(scope: Scope, hooks: s.Hooks, thing: Flow, *ended_by: type[Exception]) -> Flow:
    """Do something that triggers may be watching: a routine, a turn, a round or the game.

    The first `instead of` that applies runs in place of all the rest: neither the thing itself
    nor any trigger or ending `before` or `after` it. While it runs it does not apply again, so its
    statements can do the very thing that it replaces.

    Whatever leaves the thing early skips its `after` triggers too, unless it is one of `ended_by`.
    """
    replacing = scope.table.replacing
    for trigger in hooks.instead:
        if trigger.span not in replacing and applies(scope, trigger):
            replacing.add(trigger.span)
            try:
                yield from call(scope, trigger.call)
            finally:
                replacing.remove(trigger.span)
            return
    with suppress(*ended_by):
        yield from fire(scope, hooks.before)
        yield from thing
    yield from fire(scope, hooks.after)


def applies(scope: Scope, hook: s.Hook) -> bool:
    return hook.when is None or bool(scope.value(hook.when))


def fire(scope: Scope, hooks: Sequence[s.Hook]) -> Flow:
    """Triggers in file order, and then endings. Each sees what those before it have done."""
    for hook in hooks:
        if applies(scope, hook):
            if isinstance(hook, s.Trigger):
                yield from call(scope, hook.call)
            else:
                end_game(scope, hook)


def call(scope: Scope, node: s.Call) -> Flow:
    yield from run(scope, node.routine, [scope.snapshot(argument) for argument in node.args])


def follow(scope: Scope, node: s.Follow) -> Flow:
    """A card with no text does nothing."""
    card = scope.value(node.card)
    if text := scope.table.rules.flow.texts.get(card.face):
        yield from run(scope, text, [scope.value(node.player), card])


def run(scope: Scope, routine: s.Routine, arguments: Sequence[Value]) -> Flow:
    """An effect, an action, a card's text, a trigger or `play`. The first argument is `player`."""
    inside = scope.with_only(routine.params, arguments)
    scope.effort.depth += 1
    try:
        yield from with_triggers(inside, routine.hooks, _own_statements(inside, routine))
    finally:
        scope.effort.depth -= 1


def _own_statements(scope: Scope, routine: s.Routine) -> Flow:
    for _, body in routine.bodies:  # A card can have several texts, and `stop` leaves only one.
        with suppress(Stop):
            yield from scope.run(body)
