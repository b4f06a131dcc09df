"""Effects, card texts and actions' bodies, with the triggers and endings that surround each.

An effect is checked once for each different set of argument types that it is called with.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from functools import partial

from attrs import evolve

from ..base.diagnostics import FileError, mistake
from ..base.source import Span
from ..base.words import a, listed
from ..model.rules import Action, Choice, Ending, Routine
from ..model.terms import CARD, CARDS, NUMBER, PLAYER, PLAYERS, STATEMENT, Op, Secret, Term, Var
from ..syntax import nodes as s
from ..syntax.names import MOMENTS
from . import actions, builtins, card_texts, expressions, making, secrecy
from .context import Context, Entry, Scope
from .making import block, do
from .statements import check_block, current

ROUTINE_LIMIT = 5000

Target = Entry | str  # an effect, action or card; or a moment: turn, round or game
_TARGET_KINDS = ("effect", "action", "card")


class Routines:
    def __init__(self, c: Context) -> None:
        self.c = c
        self.all: list[Routine] = []
        self.actions: dict[Entry, Action | None] = {}
        self.endings: list[Ending] = []
        self.scores: list[s.Expr] = []
        self._made: dict[Hashable, Routine] = {}
        self._waiting: deque[Callable[[], None]] = deque()
        self._hooks: dict[tuple[str, Target], list[s.Trigger | s.Ending]] = defaultdict(list)
        self._texts = card_texts.by_card(c)
        self._ending_nodes = c.all(s.Ending)
        self._shared = actions.attach_shared_rules(c)
        self._alongside = actions.offered_alongside(c)
        self._read_hooks()

    def _read_hooks(self) -> None:
        c = self.c
        for node in self._ending_nodes:
            outcome = node.outcome
            ranked = {"highest": 1, "lowest": -1, None: 0}[outcome.extreme]
            is_loss = outcome.verdict == "loses"
            self.endings.append(
                Ending(node.name.text, -ranked if is_loss else ranked, is_loss, node.name.span)
            )
            if outcome.extreme:
                self.scores.append(outcome.who)
        # Triggers come before endings at any one moment, so that an ending sees what they did.
        hooks: list[s.Trigger | s.Ending] = [*c.all(s.Trigger), *self._ending_nodes]
        for hook in hooks:
            with c.carrying_on():
                if hook.timing is None:
                    self._hooks["after", "action"].append(hook)
                    continue
                if isinstance(hook, s.Ending) and hook.timing.moment == "instead of":
                    raise mistake(
                        "syntax", hook.timing.span, "An ending comes `before` or `after`."
                    )
                for label in hook.timing.targets:
                    self._hooks[hook.timing.moment, self._target(label)].append(hook)

    def _target(self, label: s.Label) -> Target:
        c, name = self.c, label.name
        kinds = _TARGET_KINDS if label.kind is None else (label.kind.text.lower(),)
        found = c.candidates(name, lambda entry: entry.kind in kinds)
        is_moment = label.kind is None and name.text.lower() in MOMENTS
        if is_moment:
            return name.text.lower()
        if not found:
            known = [*c.labels(lambda entry: entry.kind in kinds), *MOMENTS]
            raise c.unknown(name, listed([*kinds, "moment"], "or"), known)
        if len(found) > 1:
            message = f"`{name.text}` is {listed([a(entry.kind) for entry in found])}."
            raise mistake(
                "ambiguous-name", name.span, message, f"Say which: `{found[0].kind} {name.text}`."
            )
        c.references[name.span] = found[0].name.span
        return found[0]

    def _later(self, routine: Routine, body: Callable[[], Term]) -> Routine:
        """Bodies wait their turn, so that effects can call each other, and to any depth."""
        if len(self.all) >= ROUTINE_LIMIT:
            raise mistake("too-large", routine.span, f"A game can have {ROUTINE_LIMIT:,} effects.")

        def work() -> None:
            routine.body = block(routine.span)
            with self.c.carrying_on():
                routine.body = body()

        self.all.append(routine)
        self._waiting.append(work)
        return routine

    def routine(
        self,
        key: Hashable,
        name: s.Name,
        params: Sequence[tuple[s.Name, Term]],
        body: Callable[[Scope], Term],
    ) -> Routine:
        key = (
            key,
            tuple((n.text, arg.type, frozenset(x.place for x in arg.secrets)) for n, arg in params),
        )
        if key not in self._made:
            variables = [Var("player", PLAYER)]
            scope = Scope(making.variable(variables[0], name.span))
            for param, arg in params:
                variables.append(Var(param.text, arg.type))
                secrets = frozenset(Secret(secret.place, None) for secret in arg.secrets)
                scope = scope.bind(
                    param, evolve(making.variable(variables[-1], param.span), secrets=secrets)
                )
            routine = Routine(name.text, tuple(variables), name.span)
            self._made[key] = self._later(routine, partial(body, scope))
        return self._made[key]

    def finish(self) -> None:
        while self._waiting:
            self._waiting.popleft()()

    def _own(self, kind: str, name: s.Name, body: s.Block, scope: Scope) -> Term:
        inner = check_block(self.c, body, scope, name.span)
        mark = do(Op.MARK, name.span, data=(kind, name.text))
        return block(name.span, mark, do(Op.SCOPE, name.span, inner, data="stop"))

    def _hook(self, hook: s.Trigger | s.Ending, scope: Scope) -> tuple[Term, Term]:
        """When a trigger or ending fires, and what it then does."""
        c, span = self.c, hook.name.span
        when = hook.when if isinstance(hook, s.Trigger) else hook.outcome.when
        test = expressions.condition(c, when, scope) if when else making.truth(span, True)
        if isinstance(hook, s.Ending):
            return test, self._ending(hook, scope)

        def body(inner: Scope) -> Term:
            said = (s.Say(hook.sentence, span=hook.sentence.span),) if hook.sentence else ()
            return self._own("trigger", hook.name, (*said, *hook.body), inner)

        params = [(s.Name(name, span=at), term) for name, (term, at) in scope.locals.items()]
        routine = self.routine(("trigger", span), hook.name, params, body)
        return test, do(Op.CALL, span, current(scope), *(term for _, term in params), data=routine)

    def _fired(self, moment: str, target: Target, scope: Scope) -> list[tuple[s.Name, Term, Term]]:
        fired = []
        for hook in self._hooks.get((moment, target), ()):
            with self.c.carrying_on():
                fired.append((hook.name, *self._hook(hook, scope)))
        return fired

    def _at(self, moment: str, target: Target, scope: Scope) -> list[Term]:
        return [
            do(Op.WHEN, name.span, test, then, block(name.span))
            for name, test, then in self._fired(moment, target, scope)
        ]

    def _surround(self, target: Target, body: Term, scope: Scope, ends: str = "") -> Term:
        """The first `instead of` that applies replaces it all. Otherwise: before, body, after."""
        span = body.span
        inner = block(span, *self._at("before", target, scope), body)
        if ends:
            inner = do(Op.SCOPE, span, inner, data=ends)
        whole = block(span, inner, *self._at("after", target, scope))
        for name, test, call in reversed(self._fired("instead of", target, scope)):
            whole = do(Op.INSTEAD, name.span, test, call, whole, data=name.text)
        return whole

    def moment(self, name: str, body: Term, scope: Scope) -> Term:
        whole = self._surround(name, body, Scope(scope.player), ends=name)
        return do(Op.SCOPE, body.span, whole, data=name)

    def effect(self, entry: Entry, args: Sequence[Term]) -> Routine:
        node = entry.node
        assert isinstance(node, s.Effect)
        return self.routine(
            entry,
            node.name,
            list(zip(node.params, args, strict=True)),
            lambda scope: self._surround(
                entry, self._own("effect", node.name, node.body, scope), scope
            ),
        )

    def play(self, node: s.Play) -> Routine:
        name = s.Name("play", span=evolve(node.span, end_line=node.span.line, end_column=5))

        def body(scope: Scope) -> Term:
            inner = do(
                Op.SCOPE, name.span, check_block(self.c, node.body, scope, name.span), data="stop"
            )
            return self._surround("game", inner, scope)

        return self.routine("play", name, [], body)

    def follower(self, span: Span) -> Routine:
        """One routine that follows whichever card it is given."""
        c = self.c
        this_card = s.Name("this_card", span=span)
        any_card = making.variable(Var("this_card", CARD), span)

        def text(entry: Entry, scope: Scope) -> Term:
            texts = self._texts.get(entry) or [(entry.name.span, ())]
            own = [
                self._own("card", s.Name(entry.label, span=at), body, scope) for at, body in texts
            ]
            return self._surround(entry, block(entry.name.span, *own), scope)

        def body(scope: Scope) -> Term:
            card = scope.locals["this_card"][0]
            hooked = [t for _, t in self._hooks if isinstance(t, Entry) and t.kind == "card"]
            branches = []
            for entry in dict.fromkeys([*self._texts, *hooked]):
                routine = self.routine(
                    entry, entry.name, [(this_card, any_card)], partial(text, entry)
                )
                faces = (i for i, face in enumerate(c.faces) if face.name == entry.label)
                test = making.member(span, card, making.const_set(CARDS, span, faces))
                call = do(Op.CALL, span, current(scope), card, data=routine)
                done = block(span, call, do(Op.LEAVE, span, data="stop"))
                branches.append(do(Op.WHEN, span, test, done, block(span)))
            return do(Op.SCOPE, span, block(span, *branches), data="stop")

        return self.routine("follow", s.Name("follow", span=span), [(this_card, any_card)], body)

    def action(self, entry: Entry) -> Action:
        if entry not in self.actions:
            self.actions[entry] = None
            action, scope = actions.check_action(self.c, entry, self._shared)
            self.actions[entry] = action
            node = entry.node
            assert isinstance(node, s.Action)

            def body() -> Term:
                own = self._own("action", node.name, node.body, scope)
                return block(own.span, *actions.showings(action), self._surround(entry, own, scope))

            self._later(action.routine, body)
        if (found := self.actions[entry]) is None:
            raise FileError([])  # Its mistake has been reported.
        return found

    def can(self, entry: Entry, player: Term) -> Term:
        with self.c.working_on(entry.name):
            return actions.has_move(self.c, entry, self._shared, player)

    def choice(self, node: s.Choose) -> Choice:
        offered = []
        for name in node.actions:
            with self.c.carrying_on():
                entry = self.c.find(name, "action")
                offered.append(self.action(entry))
                for extra in self._alongside[entry]:
                    extra.used = True
                    offered.append(self.action(extra))
        endings = self.routine(
            "endings",
            s.Name("endings", span=node.span),
            [],
            lambda scope: block(node.span, *self._at("after", "action", scope)),
        )
        private = any(map(actions.is_private, offered))
        return Choice(tuple(dict.fromkeys(offered)), node.may, node.if_able, private, endings)

    def _ending(self, node: s.Ending, scope: Scope) -> Term:
        c, outcome, span = self.c, node.outcome, node.name.span
        if outcome.extreme:
            alive = builtins.register("alive", PLAYERS, span)
            var = Var("player", PLAYER)
            key = expressions.number(
                c, outcome.who, evolve(scope, player=making.variable(var, span))
            )
            best = builtins.fold(c, span, builtins.FOLDS[outcome.extreme], var, alive, key)
            named = making.filtered(span, var, alive, making.compare("==", span, key, best))
        else:
            named = expressions.winners(c, outcome.who, scope)

        def team(seat: Term) -> Term:
            return making.table(NUMBER, span, c.teams, seat)

        def in_named_team(seat: Term) -> Term:
            mates = making.where(
                named, lambda other: making.compare("==", span, team(other), team(seat))
            )
            return making.any_of(mates)

        winners = making.where(builtins.everyone(c, span), in_named_team) if c.has_teams else named
        if outcome.verdict == "loses":
            losers = winners
            alive = builtins.register("alive", PLAYERS, span)
            winners = making.where(
                alive, lambda seat: making.negate(making.member(span, seat, losers))
            )
        text = making.make(Op.TEXT, STATEMENT, span, data=())
        if node.sentence:
            text = secrecy.public_sentence(expressions.sentence(c, node.sentence, scope))
        index = next(i for i, other in enumerate(self._ending_nodes) if other is node)
        return do(Op.END, span, winners, text, data=index)

    def unreached(self) -> list[s.Trigger | s.Ending]:
        """Triggers and endings whose moment never comes."""
        reached = {t.span for routine in self.all for t in routine.body.walk() if t.op is Op.END}
        reached |= {routine.span for routine in self.all}
        hooks = {id(hook): hook for hooks in self._hooks.values() for hook in hooks}
        return [hook for hook in hooks.values() if hook.name.span not in reached]


def trace_calls(routines: Sequence[Routine]) -> None:
    """Work out which routines can come to a decision, and which can end a turn, round or game."""
    callers: dict[Routine, list[Routine]] = defaultdict(list)
    for routine in routines:
        for term in routine.body.walk():
            if term.op is Op.CALL:
                routine.calls.append(term.data)
            elif term.op is Op.CHOOSE:
                routine.pauses = True
                routine.calls += [
                    term.data.endings,
                    *(action.routine for action in term.data.actions),
                ]
            elif term.op is Op.END or (term.op is Op.LEAVE and term.data != "stop"):
                routine.leaves = True
        for callee in routine.calls:
            callers[callee].append(routine)
    changed = deque(routines)
    while changed:
        callee = changed.popleft()
        for caller in callers[callee]:
            if callee.pauses > caller.pauses or callee.leaves > caller.leaves:
                caller.pauses |= callee.pauses
                caller.leaves |= callee.leaves
                changed.append(caller)
