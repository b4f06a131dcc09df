"""Following hidden values through every routine, and reporting those that would escape.

A routine is gone through once for each different way in which its arguments are secret.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import assert_never

from attrs import define, evolve, field

from ...base.diagnostics import Diagnostic
from ...model import expressions as e
from ...model import statements as st
from ...model import types as t
from ...model.calls import CallGraph
from ...model.places import Zone
from ...model.rules import Secrecy
from ...model.walking import contents, descendants, mentioned, operands, statements, used_parameters
from ..context import Context
from .announcing import Announcer
from .disclosures import Discloser
from .proofs import proofs_of
from .reactions import Reactions
from .taint import NO_SECRETS, Secret, Secrets, choosers_of, place_name, secrets_in, unseen_by

_HOW_TO_SHOW = "Move the card somewhere face up first, or put the value in a public counter."
_HOW_TO_PUBLISH = "A secret counter stays one after `reveal`. Copy it into a public counter first."
_HOW_TO_KEEP = (
    "Secrets may only be kept in zones and secret counters. Move the cards to a zone "
    "of their own before the decision, and take them from there after it."
)


def trace(c: Context, graph: CallGraph, actions: Sequence[st.Action]) -> Secrecy:
    tracer = _Tracer(c, graph, actions)
    for action in actions:
        with c.carrying_on():
            if action.question is None:  # The others are traced where they are written.
                tracer.routine(action.routine, tracer.heading(action))
    for routine in graph.flow.routines:
        if routine.kind not in ("action", "trigger", "effect") or len(routine.params) == 1:
            tracer.later(routine, [NO_SECRETS] * len(routine.params))
    tracer.finish()
    if not any(diagnostic.severity == "error" for diagnostic in c.diagnostics):
        tracer.found.disclosures = Discloser(c, graph, tracer.tainted).search()
    return tracer.found


@define
class _Names:
    """What is known of the names in scope at one point of a routine."""

    carried: dict[e.Var, Secrets]
    stale: set[e.Var] = field(factory=set)  # A decision has been made since these were given.
    announced: frozenset[e.Var] = frozenset()  # The move's own sentence has named these.
    out_of_turn: frozenset[e.Var] = frozenset()  # players who are reacting
    mover: e.Var | None = None  # in an action

    def inner(self) -> _Names:
        """For a block inside this one. What it learns of a name does not outlast it."""
        return evolve(self, carried=dict(self.carried))

    def give(self, var: e.Var, secrets: Secrets) -> None:
        self.carried[var] = NO_SECRETS if isinstance(var.type, t.WholeZone) else secrets
        self.stale.discard(var)


class _Tracer:
    def __init__(self, c: Context, graph: CallGraph, actions: Sequence[st.Action]) -> None:
        self.c, self.graph, self.found = c, graph, Secrecy()
        self.announcer, self.reactions = Announcer(c, graph), Reactions(c, graph)
        self.tainted: dict[e.Node, set[e.Var]] = {}  # the names in each that may carry a secret
        self._private: set[st.Action] = set()
        for action in actions:
            with c.carrying_on():
                self._private |= {action} if self.announcer.is_private(action) else set()
        self._seen: set[tuple[st.Routine, tuple[Secrets, ...]]] = set()
        self._waiting: deque[tuple[st.Routine, tuple[Secrets, ...]]] = deque()

    def later(self, routine: st.Routine, secrets: Sequence[Secrets]) -> None:
        if routine.kind != "action" and (work := (routine, tuple(secrets))) not in self._seen:
            self._seen.add(work)
            self._waiting.append(work)

    def finish(self) -> None:
        while self._waiting:
            routine, secrets = self._waiting.popleft()
            self.routine(routine, _Names(dict(zip(routine.params, secrets, strict=True))))

    # Reporting

    def _escapes(self, name: str, value: e.Node, secrets: Secrets, message: str, hint: str) -> None:
        if any(not secret.is_doubtful for secret in secrets):
            self.c.report(Diagnostic(name, value.span, message, hint))
        else:
            message = "The other players may not have been told this, and here it would show."
            hint = "`reveal` it at the start of the action, or move it somewhere face up first."
            self.c.warn("telling-move", value.span, message, hint)

    def need_public(self, value: e.Expr, secrets: Secrets, message: str) -> None:
        if secrets:
            where = f"It comes from `{place_name(secrets)}`, which not everyone can see."
            self._escapes("leak", value, secrets, message, f"{where} {_HOW_TO_SHOW}")

    def _kept(self, value: e.Node, secrets: Secrets, what: str) -> None:
        message = f"{what} something hidden from `{place_name(secrets)}` across a decision."
        has_cards = any(isinstance(secret.place, Zone) for secret in secrets)
        hint = _HOW_TO_KEEP if has_cards else _HOW_TO_PUBLISH
        self._escapes("secret-kept", value, secrets, message, hint)

    def secrets(self, value: e.Expr, names: _Names) -> Secrets:
        return secrets_in(self.c, value, names.carried)

    # Actions

    def heading(self, action: st.Action) -> _Names:
        """All but an action's statements. Returns the names that those start with."""
        c, legality = self.c, action.legality
        # The player knows what they are trying, so by itself it is no secret from them.
        for value in (value for param in legality.params for value in param.values):
            self._warn_if_unseen(value, legality.player, "These choices depend on")
        for rule in legality.rules:
            self._warn_if_unseen(rule.test, legality.player, "This rule depends on")
        for sentence in filter(None, [*action.refusals, action.question]):
            for gap in sentence.gaps:
                unseen = unseen_by(secrets_in(c, gap), legality.player)
                self.need_public(gap, unseen, "This would show the player a secret.")
        hidden = self.announcer.hidden_arguments(action)
        self.found.hidden |= {var for var, why in hidden.items() if why}
        if proofs := tuple(proofs_of(c, action, self.found.hidden)):
            self.found.proofs[action] = proofs
        names = _Names({legality.player: NO_SECRETS, **hidden}, mover=legality.player)
        for gap in action.sentence.gaps if action.sentence else ():
            secrets = self.secrets(gap, names)
            if isinstance(name := c.simple(gap), e.Local):
                names.announced |= {name.var}
            if secrets and (isinstance(name, e.Local) or all(x.is_doubtful for x in secrets)):
                self.found.hidden_gaps.add(gap)
            else:
                message = "Everyone hears this, so it would give away a secret."
                self.need_public(gap, secrets, message)
        return names

    def _warn_if_unseen(self, value: e.Expr, player: e.Var, what: str) -> None:
        if unseen := unseen_by(secrets_in(self.c, value), player):
            self.c.warn(
                "hidden-rule",
                value.span,
                f"{what} `{place_name(unseen)}`, which the player cannot see.",
                "The moves on offer would give it away. Test it in the action's body instead.",
            )

    # Routines and statements

    def routine(self, routine: st.Routine, names: _Names) -> None:
        hooks = routine.hooks
        for index, trigger in enumerate(hooks.instead, 1):
            otherwise = contents(routine)[index:]
            self.block([trigger], evolve(names, stale=set()), otherwise)
        self.block(hooks.before, names)
        for _, body in routine.bodies:
            can_stop = any(isinstance(x, st.Leave) for x in statements(body))
            self.block(body, names.inner() if can_stop else names)
        self.block(hooks.after, names)

    def block(
        self, nodes: Sequence[e.Node], names: _Names, otherwise: Sequence[e.Node] = ()
    ) -> None:
        for node in nodes:
            assert isinstance(node, st.Statement | st.Hook)
            with self.c.carrying_on():
                self.statement(node, names, otherwise)

    def _use(self, values: Sequence[e.Expr], names: _Names) -> None:
        """No name carries a secret across a decision, where resampling could not reach it."""
        for value in values:
            simple = self.c.simple(value)
            kept = {var for var in mentioned(simple) & names.stale if names.carried.get(var)}
            for part in descendants(simple) if kept else ():
                if isinstance(part, e.Local) and part.var in kept:
                    self._kept(part, names.carried[part.var], f"`{part.var.name}` would remember")

    def _sentence(self, sentence: e.Sentence | None, names: _Names) -> None:
        for gap in sentence.gaps if sentence else ():
            message = "Everyone hears this sentence, so it would give away a secret."
            self.need_public(gap, self.secrets(gap, names), message)

    def _keep(self, value: e.Expr, names: _Names) -> Secrets:
        """What a name that is given this value depends on."""
        if not isinstance(value.type, t.WholeZone):
            return self.secrets(value, names)
        which = [self.secrets(x, names) for x in choosers_of(self.c.simple(value))]
        message = "Which zone this is would be a secret, with nowhere to keep it."
        self.need_public(value, NO_SECRETS.union(*which), message)
        return NO_SECRETS

    def _show(self, value: e.Expr, names: _Names) -> None:
        if isinstance(value, e.Local) and not t.is_collection(value.type):
            names.carried[value.var] = NO_SECRETS

    def statement(
        self, node: st.Statement | st.Hook, names: _Names, otherwise: Sequence[e.Node]
    ) -> None:
        self._use(_needed(node), names)
        used = (var for value in operands(node) for var in mentioned(value))
        self.tainted.setdefault(node, set()).update(filter(names.carried.get, used))
        match node:
            case st.Let(var, value):
                names.give(var, self._keep(value, names))
                if var.name.lower() == "player":
                    names.out_of_turn |= {var}
            case st.Move():
                self._move(node, names)
            case st.RevealCards(cards, None):
                self._show(cards, names)
            case st.RevealWhether(_, test, zones):
                message = "The answer would tell of more than these cards."
                self.need_public(test, self.secrets(test, names), message)
                self.found.clued.update(*(t.found_in(zone.type) for zone in zones))
            case st.RevealAttribute(attribute):
                self.found.clued |= t.found_in(attribute.card.type)
            case st.Assign(target) | st.Roll(target) | st.RevealValue(target):
                if any(self.secrets(owner, names) for owner in target.owners):
                    self.found.secret_owners.add(target)
                if isinstance(node, st.Assign):
                    self._sentence(node.reason, names)
            case st.Say(sentence) | st.EndingTest(_, _, _, sentence):
                self._sentence(sentence, names)
            case st.Follow(_, card):
                message = "Following this card would show everyone what it is."
                self.need_public(card, self.secrets(card, names), message)
            case st.Call(routine, args):
                given = [self._keep(arg, names) for arg in args]
                self.later(routine, [NO_SECRETS, *map(_of_anyone, given[1:])])
            case st.Choose():
                self._note_if_private(node, names)
                self._choose(node, names)
            case st.Poll():
                self._poll(node, names)
            case st.Trigger(when, call):
                self._branches(when, [[call], []], names, otherwise)
            case st.If(test, then, other):
                self._branches(test, [then, other], names)
            case st.AsPlayer(var, value, body):
                inner = names.inner()
                inner.give(var, self.secrets(value, names))
                inner.out_of_turn |= {var}
                self.block(body, inner)
            case (
                st.ForEach()
                | st.RepeatTimes()
                | st.RepeatUntil()
                | st.RepeatRound()
                | st.TakeTurns()
            ):
                self._loop(node, names)
            case st.RevealCards() | st.Deal() | st.Shuffle() | st.Gather() | st.Leave():
                pass
            case st.Put() | st.Slide() | st.Clear() | st.ChangeOrder():
                pass
            case st.PutTile():
                self._move(node.move, names)
            case st.MoveGoods() | st.RollDice():
                pass
            case _:
                assert_never(node)
        if self.graph.pauses.at(node):
            names.stale.update(names.carried)

    def _move(self, node: st.Move, names: _Names) -> None:
        (zone,), target = t.found_in(node.target.type), self.c.simple(node.target)
        # Nobody but the mover will see the cards there, so nobody else needs telling.
        owners = target.owners if isinstance(target, e.ZoneOf) else ()
        is_movers = any(isinstance(x, e.Local) and x.var is names.mover for x in owners)
        is_own = is_movers and zone.visibility == "seen by owner"
        is_unseen = is_own or zone.visibility == "face down"
        for item in node.items:
            is_announced = isinstance(item, e.Local) and item.var in names.announced
            if is_announced and (is_unseen or not self.secrets(item, names)):
                self.found.said.add(item)
            if (node.placing.manner == "openly" or not zone.is_secret) and not node.placing.if_able:
                self._show(item, names)

    def _choose(self, node: st.Choose, names: _Names) -> None:
        if isinstance(node, st.Ask):
            self._ask(node, names)
        for gap in node.question.gaps if node.question else ():
            unseen = self.secrets(gap, names)
            if isinstance(node.player, e.Local):
                unseen = unseen_by(unseen, node.player.var)
            self.need_public(gap, unseen, "This would show the player a secret.")
        names.stale.update(names.carried)
        self.block(node.otherwise, names.inner())

    def _poll(self, node: st.Poll, names: _Names) -> None:
        """A player who may decline is asked whatever they hold, so being asked shows nothing."""
        choice = node.choice
        for value in (node.players, node.last):
            if secrets := self.secrets(value, names):
                self._kept(value, secrets, "Who is asked would be")
        if not self._private.isdisjoint(choice.actions):
            if choice.may:
                self.found.always_asked.add(choice)
            elif choice.if_able:
                self.reactions.warn_of_reaction(choice)
        inner = names.inner()
        inner.give(node.var, NO_SECRETS)
        inner.out_of_turn |= {node.var}
        self._choose(choice, inner)
        self.block(node.otherwise, names.inner())

    def _note_if_private(self, node: st.Choose, names: _Names) -> None:
        if (node.may or node.if_able) and not self._private.isdisjoint(node.actions):
            self.found.private.add(node)
            if isinstance(node.player, e.Local) and node.player.var in names.out_of_turn:
                self.reactions.warn_of_reaction(node)

    def _ask(self, node: st.Ask, names: _Names) -> None:
        """The names that it captures are still needed while it waits, to list the moves again."""
        names.stale.update(names.carried)
        self._use(node.captures, names)
        own, inner = self.heading(node.actions[0]), names.inner()
        for var, secrets in own.carried.items():
            inner.give(var, secrets)
        if isinstance(node.player, e.Local) and node.player.var in names.out_of_turn:
            inner.out_of_turn |= {node.actions[0].legality.player}
        self.block(node.body, inner)

    def _branches(
        self,
        test: e.Expr | None,
        branches: Sequence[Sequence[e.Node]],
        names: _Names,
        otherwise: Sequence[e.Node] = (),
    ) -> None:
        if test is not None and self.secrets(test, names):
            self.reactions.warn_of_branches([*branches, otherwise])
        before = set(names.stale)
        for branch in branches:
            inner = names.inner()
            inner.stale = set(before)
            self.block(branch, inner)
            names.stale |= inner.stale

    def _loop(self, node: _Loop, names: _Names) -> None:
        pauses = self.graph.pauses.during(node)
        over = node.items if isinstance(node, st.ForEach) else None
        counted = node.count if isinstance(node, st.RepeatTimes) else over
        secrets = self.secrets(counted, names) if counted else NO_SECRETS
        if counted and secrets and pauses:
            self._kept(counted, secrets, "This loop would remember")
        # A decision in one pass comes before all of the next.
        if pauses:
            names.stale.update(names.carried)
        inner = names.inner()
        if isinstance(node, st.ForEach):
            inner.give(node.var, NO_SECRETS if pauses else secrets)
            inner.out_of_turn |= {node.var}
        elif not isinstance(node, st.RepeatTimes) and node.until:
            self._use([node.until], inner)
        self.block(node.body, inner)


_Loop = st.ForEach | st.RepeatTimes | st.RepeatUntil | st.RepeatRound | st.TakeTurns


def _needed(node: st.Statement | st.Hook) -> list[e.Expr]:
    """A routine is not given an argument that it never mentions."""
    if isinstance(node, st.Call):
        used = used_parameters(node.routine)
        return [arg for var, arg in zip(node.routine.params, node.args, strict=True) if var in used]
    return operands(node)


def _of_anyone(secrets: Secrets) -> Secrets:
    """As a routine's parameter, to which the caller's names mean nothing."""
    return frozenset(Secret(x.place, is_doubtful=x.is_doubtful) for x in secrets)
