"""Which of a move's arguments the other players are told, and whether they hear of it at all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import evolve

from ...model import expressions as e
from ...model import statements as st
from ...model import types as t
from ...model.calls import CallGraph
from ...model.places import Zone
from ...model.walking import (
    contents,
    descendants,
    inner_statements,
    mentioned,
    operands,
    statements,
)
from ..context import Context
from .taint import NO_SECRETS, Secret, Secrets, secrets_in

Names = frozenset[e.Var]


class Announcer:
    def __init__(self, c: Context, graph: CallGraph) -> None:
        self.c, self.graph = c, graph
        self._cuts_short = graph.possibility(lambda x: isinstance(x, st.Leave) and x.what != "stop")
        self._has_secret_values = any(variable.is_secret for variable in c.parts.variables)

    def hidden_arguments(self, action: st.Action) -> dict[e.Var, Secrets]:
        """Why each argument is not announced, or nothing if it is."""
        reasons: dict[e.Var, Secrets] = {}
        for param in action.legality.params:
            earlier = NO_SECRETS.union(*(reasons.get(x, ()) for x in mentioned(param.choices)))
            doubts = (evolve(x, is_doubtful=True) for x in self._may_stay_hidden(action, param))
            reasons[param.var] = self._stays_hidden(action, param) or earlier or frozenset(doubts)
        return reasons

    def _stays_hidden(self, action: st.Action, param: e.Parameter) -> Secrets:
        """What the action's own statements say: it is a hidden card, or it goes into a secret."""
        ((_, body),) = action.routine.bodies
        is_from_one_zone = not isinstance(param.choices.type, t.ListOf)
        if is_from_one_zone and _is_from_hiding(param) and not self._shows(body, param.var):
            return secrets_in(self.c, param.choices)
        names = {param.var}
        for statement in body if self._has_secret_values else ():
            if not names.isdisjoint(mentioned(statement)):
                if variable := _secret_set_by(statement):
                    return frozenset({Secret(variable, action.legality.player)})
                if isinstance(statement, st.Let):
                    names.add(statement.var)
        return NO_SECRETS

    def _may_stay_hidden(self, action: st.Action, param: e.Parameter) -> Secrets:
        """The same by way of triggers, an early end to the turn, or a `move` that names a zone."""
        is_cards = t.kind_of(param.var.type) in ("card", "combination")
        is_shown = is_cards and self._is_sure_to_show(action.routine, param.var)
        if _is_from_hiding(param) and not is_shown:
            return secrets_in(self.c, param.choices)
        if not self._has_secret_values and not any(zone.is_secret for zone in self.c.parts.zones):
            return NO_SECRETS
        for statement, names in _influenced(action.routine, param.var):
            if isinstance(statement, st.Assign) and statement.target.variable.is_secret:
                if not is_shown:
                    return frozenset({Secret(statement.target.variable)})
            elif not is_shown and (zone := self._moves_unseen(statement, names)):
                if is_cards:
                    return frozenset({Secret(zone)})
                self.c.warn(
                    "telling-move",
                    statement.span,
                    f"Everyone is told `{param.var.name}`, and so can tell which cards this moves.",
                    "Let the player pick the card itself. If all may know, add `openly`.",
                )
        return NO_SECRETS

    def _shows(self, body: st.Block, var: e.Var, *, whatever_it_calls: bool = False) -> bool:
        """Whether some statements show everyone a card, outside any `if`."""
        for statement in body:
            match statement:
                case st.RevealCards(cards, None) if _is_name(cards, var):
                    return True
                case st.Move(items, _, target, placing) if any(_is_name(x, var) for x in items):
                    return placing.manner == "openly" or not _is_secret(target)
            if any(isinstance(inner, st.Leave) for inner in statements([statement])):
                return False
            if whatever_it_calls and self._cuts_short.during(statement):
                return False
        return False

    def _is_sure_to_show(self, routine: st.Routine, var: e.Var) -> bool:
        for trigger in routine.hooks.instead:
            ((_, body),) = trigger.call.routine.bodies
            passed = _passed(trigger.call, frozenset({var}))
            if not any(self._shows(body, each, whatever_it_calls=True) for each in passed):
                return False
        if self._cuts_short.during(*routine.hooks.before):
            return False
        return self._shows(routine.bodies[0][1], var, whatever_it_calls=True)

    def _moves_unseen(self, statement: e.Node, names: Names) -> Zone | None:
        """The mover's hidden zone from which these names pick cards, for another hidden place."""
        if not isinstance(statement, st.Move | st.Deal) or statement.placing.manner == "openly":
            return None
        target = statement.target
        if not (target.is_secret if isinstance(target, Zone) else _is_secret(target)):
            return None
        picks: list[tuple[e.Expr, e.Expr]] = []
        for what in statement.items if isinstance(statement, st.Move) else [statement.source]:
            parts = descendants(self.c.simple(what))
            picks += [(x.each, x.items) for x in parts if isinstance(x, e.Filter)]
            if isinstance(statement, st.Move) and statement.source:
                picks.append((what, self.c.simple(statement.source)))
        for test, source in picks:
            if isinstance(source, e.ZoneOf) and source.zone.is_secret and mentioned(test) & names:
                owners = [x.var.name if isinstance(x, e.Local) else "" for x in source.owners]
                if owners in ([], ["player"]):
                    return source.zone
        return None

    def is_private(self, action: st.Action) -> bool:
        """Whether having any such move depends on what the other seats cannot see."""
        params, rules = action.legality.params, action.legality.rules
        if any(secrets_in(self.c, rule.test) for rule in rules):
            return True
        if (pick := action.legality.pick) and pick.amount:
            is_picky = pick.amount.is_different and secrets_in(self.c, pick.choices)
            if is_picky or any(secrets_in(self.c, end) for end in pick.values[1:]):
                return True
        tests = [*(rule.test for rule in rules), *(x for param in params for x in param.values)]
        looked_at = {var for test in tests for var in mentioned(self.c.simple(test))}
        return any(
            secrets_in(self.c, param.choices)
            and (param.var in looked_at or not isinstance(param.choices.type, t.WholeZone))
            for param in params
        )


def _is_name(value: e.Expr, var: e.Var) -> bool:
    return isinstance(value, e.Local) and value.var is var


def _is_secret(cards: e.Expr) -> bool:
    return any(zone.is_secret for zone in t.found_in(cards.type))


def _is_from_hiding(param: e.Parameter) -> bool:
    return _is_secret(param.choices)


def _secret_set_by(statement: st.Statement) -> e.Variable | None:
    """A secret counter, marker or flag that a statement sets, itself or through effects."""
    waiting: list[Sequence[e.Node]] = [[statement]]
    seen: set[st.Routine] = set()
    while waiting:
        for node in statements(waiting.pop()):
            if isinstance(node, st.Assign) and node.target.variable.is_secret:
                return node.target.variable
            if isinstance(node, st.Call) and node.routine not in seen:
                seen.add(node.routine)
                waiting += [body for _, body in node.routine.bodies]
    return None


def _passed(call: st.Call, names: Names) -> Names:
    pairs = zip(call.routine.params, call.args, strict=True)
    return frozenset(param for param, arg in pairs if mentioned(arg) & names)


def _influenced(routine: st.Routine, var: e.Var) -> Iterator[tuple[e.Node, Names]]:
    """Each statement that a name has a say in, through `let`, `if`, effects and triggers."""
    waiting = [(routine, frozenset({var}), False)]
    seen = set(waiting)

    def walk(
        nodes: Sequence[e.Node], names: Names, is_under: bool
    ) -> Iterator[tuple[e.Node, Names]]:
        for node in nodes:
            is_used = any(mentioned(value) & names for value in operands(node))
            if is_used or is_under:
                yield node, names
            if is_used and isinstance(node, st.Let | st.ForEach | st.AsPlayer):
                names |= {node.var}
            if isinstance(node, st.Call) and (is_used or is_under):
                callee = node.routine, _passed(node, names), is_under
                waiting.extend({callee} - seen)
                seen.add(callee)
            yield from walk(inner_statements(node), names, is_used or is_under)

    while waiting:
        callee, names, is_under = waiting.pop()
        yield from walk(contents(callee), names, is_under)
