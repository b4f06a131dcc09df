"""Effects, card texts, actions and moments, each with the triggers and endings that watch it."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence

from attrs import evolve

from ..base.diagnostics import FileError, mistake
from ..base.source import Span
from ..base.words import a, listed, spaced
from ..model import expressions as e
from ..model import statements as st
from ..model import types as t
from ..model.rules import Flow
from ..model.simplifying import local
from ..model.walking import descendants, mentioned
from ..syntax import nodes as s
from ..syntax.names import MOMENTS
from . import card_texts, expressions
from .actions import Heading, attach_shared_rules, check_heading, offered_alongside
from .context import Context, Entry, Scope
from .statements import check_block

ROUTINE_LIMIT = 5000

# An effect, action or card; or a moment: turn, round, game, or "action" for the end of any.
Target = Entry | str
Bodies = Sequence[tuple[Span, s.Block]]
Params = Sequence[tuple[s.Name, t.Type]]

_TARGET_KINDS = ("effect", "action", "card")


class Routines:
    """Checks each routine once something uses it.

    Its body waits its turn, so that effects can call each other, and to any depth.
    """

    def __init__(self, c: Context) -> None:
        self.c = c
        self.all: list[st.Routine] = []
        self.checked_actions: dict[Entry, st.Action] = {}
        self.asked: list[st.Action] = []  # the actions of choices that are written in place
        self.scopes: dict[st.Action, Scope] = {}  # the names that each action's rules see
        self.endings = {node.name.span: _ending(node) for node in c.all(s.Ending)}
        self.follows_cards = False
        self._made: dict[Hashable, st.Routine] = {}
        self._headings: dict[Entry, Heading | None] = {}
        self._waiting: deque[Callable[[], None]] = deque()
        self._watching: dict[tuple[str, Target], list[s.Trigger | s.Ending]] = defaultdict(list)
        self._reached: set[Span] = set()
        self._texts = card_texts.by_card(c)
        self._text_routines: dict[int, st.Routine] = {}
        self._shared = attach_shared_rules(c)
        self._alongside = offered_alongside(c)
        # Triggers come before endings at any one moment, so that an ending sees what they did.
        hooks: list[s.Trigger | s.Ending] = [*c.all(s.Trigger), *c.all(s.Ending)]
        for hook in hooks:
            with c.carrying_on():
                self._note_timing(hook)

    def _note_timing(self, hook: s.Trigger | s.Ending) -> None:
        if hook.timing is None:
            self._watching["after", "action"].append(hook)
        elif isinstance(hook, s.Ending) and hook.timing.moment == "instead of":
            raise mistake("syntax", hook.timing.span, "An ending comes `before` or `after`.")
        else:
            for label in hook.timing.targets:
                self._watching[hook.timing.moment, self._target(label)].append(hook)

    def _target(self, label: s.Label) -> Target:
        c, name = self.c, label.name
        kinds = _TARGET_KINDS if label.kind is None else (label.kind.text.lower(),)
        found = c.candidates(name, lambda entry: entry.kind in kinds)
        if label.kind is None and name.text.lower() in MOMENTS:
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

    # What statements ask for

    def effect(self, entry: Entry, types: Sequence[t.Type]) -> st.Routine:
        node = entry.node
        assert isinstance(node, s.Effect)
        params = list(zip(node.params, types, strict=True))
        return self.routine("effect", node.name, params, [(node.name.span, node.body)], entry)

    def moment(self, name: str) -> None:
        self.routine("moment", s.Name(name, span=self.c.source.start), [], [], name)

    def texts(self) -> None:
        """Any card may be followed, so all their texts come into play together."""
        if self.follows_cards:
            return
        self.follows_cards = True
        watched = [x for _, x in self._watching if isinstance(x, Entry) and x.kind == "card"]
        by_name = {}
        for card in dict.fromkeys([*self._texts, *watched]):
            this_card = s.Name("this_card", span=card.name.span), t.CARD
            texts = self._texts.get(card) or [(card.name.span, ())]
            by_name[card.label] = self.routine("card", card.name, [this_card], texts, card)
        faces = enumerate(self.c.parts.faces)
        self._text_routines = {i: by_name[face.name] for i, face in faces if face.name in by_name}

    def legality(self, action: Entry) -> e.Legality:
        return self._heading(action).legality

    def actions(self, name: s.Name) -> list[st.Action]:
        """The action of this name, and any that are offered alongside it."""
        found = []
        with self.c.carrying_on():
            entry = self.c.find(name, "action")
            found.append(self.action(entry))
            for extra in self._alongside[entry]:
                extra.used = True
                found.append(self.action(extra))
        return found

    # Making routines

    def play(self, node: s.Play) -> st.Routine:
        name = s.Name("play", span=evolve(node.span, end_line=node.span.line, end_column=5))
        return self.routine("play", name, [], [(name.span, node.body)], "game")

    def _heading(self, entry: Entry) -> Heading:
        with self.c.working_on(entry.name):
            if entry not in self._headings:
                self._headings[entry] = None
                node, shared = entry.node, self._shared
                assert isinstance(node, s.Action)
                rules = [*node.rules, *shared.get(entry, ())]
                heading = check_heading(self.c, node.params, rules, shared, node.name, Scope())
                self._headings[entry] = heading
        if (found := self._headings[entry]) is None:
            raise FileError([])  # Its mistake has been reported.
        return found

    def action(self, entry: Entry) -> st.Action:
        if entry not in self.checked_actions:
            node, heading = entry.node, self._heading(entry)
            assert isinstance(node, s.Action)
            legality, span = heading.legality, node.name.span
            params = legality.player, *(param.var for param in legality.params)
            routine = st.Routine("action", entry.label, span, params)
            self._later(routine, heading.scope, [(span, node.body)], entry)
            refusals = tuple(self._sentence(text, scope) for text, scope in heading.refusals)
            sentence = self._sentence(node.sentence, heading.scope) if node.sentence else None
            action = st.Action(entry.label, span, legality, refusals, sentence, routine)
            self.checked_actions[entry], self.scopes[action] = action, heading.scope
        return self.checked_actions[entry]

    def ask(self, node: s.Ask, scope: Scope, otherwise: st.Block) -> st.Ask:
        """It is an action that is declared nowhere else, and sees the names round about."""
        params = [] if isinstance(node.param, s.Name) else [node.param]
        name = node.param if isinstance(node.param, s.Name) else node.param.over.name
        heading = check_heading(self.c, params, node.rules, self._shared, name, scope)
        legality, span = heading.legality, name.span
        player = local(legality.player, span)
        question = self._sentence(node.question, evolve(scope, player=player))
        refusals = tuple(self._sentence(text, names) for text, names in heading.refusals)
        body = check_block(self.c, node.body, heading.scope)

        values = (value for param in legality.params for value in param.values)
        uses = [*values, *(rule.test for rule in legality.rules), question, *refusals]
        own = legality.player, *(param.var for param in legality.params)
        names = (x.var for x in descendants(*uses) if isinstance(x, e.Local))
        free = frozenset[e.Var]().union(*map(mentioned, uses)).difference(own)
        captures = tuple(var for var in dict.fromkeys(names) if var in free)

        label = "choose" if params else name.text
        what = local(own[1], span) if params else f"to {spaced(label)}"
        sentence = e.Sentence((player, " chooses ", what, "."), span=span)
        routine = st.Routine("action", label, span, own, ((span, body),))
        action = st.Action(label, span, legality, refusals, sentence, routine, question, captures)
        self.asked.append(action)
        self.scopes[action] = heading.scope
        manner = node.may, node.if_able, otherwise
        locals_ = tuple(local(var, span) for var in captures)
        return st.Ask(scope.current, (action,), *manner, locals_, body, span=node.span)

    def _sentence(self, text: s.Text, scope: Scope) -> e.Sentence:
        with self.c.carrying_on():
            return expressions.sentence(self.c, text, scope)
        return e.Sentence((), span=text.span)

    def routine(
        self,
        kind: st.RoutineKind,
        name: s.Name,
        params: Params,
        bodies: Bodies,
        target: Target = "",
    ) -> st.Routine:
        """One for each different set of parameters. `target` is what its triggers call it."""
        key = kind, target or name.span, tuple((param.text, type_) for param, type_ in params)
        if key not in self._made:
            variables = [e.Var("player", t.PLAYER)]
            scope = Scope(local(variables[0], name.span))
            for param, type_ in params:
                variables.append(e.Var(param.text, type_))
                scope = scope.bind(param, local(variables[-1], param.span))
            routine = st.Routine(kind, name.text, name.span, tuple(variables))
            self._later(routine, scope, bodies, target)
            self._made[key] = routine
        return self._made[key]

    def _later(self, routine: st.Routine, scope: Scope, bodies: Bodies, target: Target) -> None:
        if len(self.all) >= ROUTINE_LIMIT + len(MOMENTS):
            raise mistake("too-large", routine.span, f"A game can have {ROUTINE_LIMIT:,} effects.")

        def work() -> None:
            routine.bodies = tuple((at, check_block(self.c, body, scope)) for at, body in bodies)
            instead, before, after = (
                self._hooks(moment, target, scope) for moment in ("instead of", "before", "after")
            )
            triggers = tuple(hook for hook in instead if isinstance(hook, st.Trigger))
            routine.hooks = st.Hooks(triggers, before, after)

        self.all.append(routine)
        self._waiting.append(work)

    def finish(self) -> None:
        while self._waiting:
            self._waiting.popleft()()

    # Triggers and endings

    def _hooks(self, moment: str, target: Target, scope: Scope) -> tuple[st.Hook, ...]:
        found: list[st.Hook] = []
        for node in self._watching.get((moment, target), ()):
            self._reached.add(node.name.span)
            with self.c.carrying_on():
                if isinstance(node, s.Trigger):
                    found.append(self._trigger(node, scope))
                else:
                    found.append(self._ending_test(node, scope))
        return tuple(found)

    def _trigger(self, node: s.Trigger, scope: Scope) -> st.Trigger:
        """It sees the parameters of what it watches."""
        span = node.name.span
        when = expressions.condition(self.c, node.when, scope) if node.when else None
        args = {s.Name(name, span=at): value for name, (value, at) in scope.locals.items() if value}
        said = (s.Say(node.sentence, span=node.sentence.span),) if node.sentence else ()
        params = [(name, value.type) for name, value in args.items()]
        routine = self.routine("trigger", node.name, params, [(span, (*said, *node.body))])
        call = st.Call(routine, (scope.current, *args.values()), span=span)
        return st.Trigger(when, call, span=span)

    def _ending_test(self, node: s.Ending, scope: Scope) -> st.EndingTest:
        c, outcome, ending = self.c, node.outcome, self.endings[node.name.span]
        when = expressions.condition(c, outcome.when, scope) if outcome.when else None
        who: e.Expr | st.Ranking
        if ending.extreme:
            first = s.TieBreak(ending.extreme, outcome.who, span=ending.span)
            who = self._ranking([first, *outcome.tie_breaks], scope)
        elif outcome.tie_breaks:
            message = "Only players who are ranked by `highest` or `lowest` can tie."
            hint = "Start with what counts most, as in `highest points, then lowest turns wins`."
            raise mistake("syntax", outcome.tie_breaks[0].span, message, hint)
        else:
            who = expressions.winners(c, outcome.who, scope)
        sentence = expressions.sentence(c, node.sentence, scope) if node.sentence else None
        return st.EndingTest(ending, when, who, sentence, span=ending.span)

    def _ranking(self, keys: Sequence[s.TieBreak], scope: Scope) -> st.Ranking:
        each, span = e.Var("player", t.PLAYER), keys[0].span
        key = expressions.number(self.c, keys[0].key, evolve(scope, player=local(each, span)))
        rest = self._ranking(keys[1:], scope) if keys[1:] else None
        if keys[0].extreme == "highest":
            return st.Ranking("highest", each, key, rest, span=span)
        return st.Ranking("lowest", each, key, rest, span=span)

    def unreached(self) -> list[s.Trigger | s.Ending]:
        """Triggers and endings whose moment never comes."""
        hooks = {id(hook): hook for hooks in self._watching.values() for hook in hooks}
        return [hook for hook in hooks.values() if hook.name.span not in self._reached]

    def flow(self, play: st.Routine) -> Flow:
        """A moment that never comes has nothing watching it."""
        moments = [
            self._made.get(("moment", name, ()))
            or st.Routine("moment", name, play.span, (e.Var("player", t.PLAYER),))
            for name in ("turn", "round", "action")
        ]
        turn, round_, after_action = moments
        routines = tuple(dict.fromkeys([*self.all, *moments]))
        return Flow(routines, play, turn, round_, after_action, self._text_routines)


def _ending(node: s.Ending) -> st.Ending:
    name, is_loss = node.name, node.outcome.verdict == "loses"
    if node.outcome.extreme is None:
        return st.Ending(name.text, name.span, None, is_loss)
    is_highest = node.outcome.extreme == "highest"
    return st.Ending(name.text, name.span, "highest" if is_highest else "lowest", is_loss)
