"""All that lowering knows of one game, and what it has written so far."""

from __future__ import annotations

from ...grammar.base.diagnostics import mistake
from ...grammar.base.source import Span
from ...grammar.model import expressions as e
from ...grammar.model import statements as s
from ...grammar.model import types as t
from ...grammar.model.calls import CallGraph
from ...grammar.model.rules import Rules
from ...grammar.model.walking import contents, inner_statements
from ..core import nodes as core
from ..core.program import DEPTH_LIMIT
from .allocation import Allocation
from .reach import faces_by_zone
from .tables import Tables
from .tracking import Tracking
from .wording import Wording

# Statements and values lowered. The largest bundled game takes a ninth of this.
WORK_LIMIT = 200_000
# How deep blocks and calls may nest as plain functions, which the compiler goes through in one go.
_MOST_NESTING = 60
_CALL_NESTING = 4
_MOST_KEPT = 200_000


class Plan:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.seats = rules.seats
        self.graph = graph = CallGraph(rules.flow)
        self.tracking = Tracking(rules, graph)
        self.tables = Tables(rules)
        self.places = Allocation(rules, faces_by_zone(rules, graph), self.tables.readings)
        self.wording = Wording(rules, self.places, self.tables.readings)

        self.leaving = graph.possibility(_leaves)
        self.flat = _flat_routines(graph)
        self.statements = [node for own in graph.statements.values() for node in own]
        self.changes_order = any(isinstance(node, s.ChangeOrder) for node in self.statements)
        self.exits = {node.what for node in self.statements if isinstance(node, s.Leave)}
        # Nobody else knows that a player has begun to pick things, so that is a private choice too.
        self.has_picks = any(action.legality.pick for action in rules.actions)
        self.has_private_choice = bool(rules.secrecy.private) or self.has_picks
        self.disclosure_numbers = {node: i for i, node in enumerate(rules.secrecy.disclosures)}
        self.function_names = {r: f"{r.name}#{i}" for i, r in enumerate(rules.flow.routines)}

        self.functions: dict[str, core.Function] = {}
        self.choices: dict[s.Choose | s.Action, int] = {}  # An action stands for its pick's steps.
        self.picks_at = self.ask_again_at = 0  # see `Layout`
        self.sealed_at: dict[s.Poll, int] = {}  # see `kernel.sealed`
        # For each `instead of`, the address of a flag that is set while it runs.
        self.busy: dict[Span, int] = {
            span: self.places.allocate(1)
            for span in dict.fromkeys(x.span for r in rules.flow.routines for x in r.hooks.instead)
        }
        self.kept_size = 0
        self.rooms_for_ways: dict[e.Var, int] = {}  # more on that stack, while a pick is tested
        self.scratch_size = 0
        self.is_limited = True
        self._work = 0

    def is_kept_list(self, var: e.Var) -> bool:
        """Whether a name's collection must be kept as a list, as bits would lose something."""
        if isinstance(var.type, t.PartOf):
            return var in self.tracking.located or self.places.has_copies(var.type.zone)
        return isinstance(var.type, t.ListOf)

    def make_room_to_keep(self, routine: s.Routine, words: int) -> None:
        """Grow the stack of kept values. Recursion, or an example, multiplies the room needed."""
        if words:
            is_recursive = not self.graph.with_callers([routine]).isdisjoint(
                self.graph.callees[routine]
            )
            times = DEPTH_LIMIT + 1 if is_recursive else 1 + bool(self.rules.examples)
            self.kept_size = min(self.kept_size + words * times, _MOST_KEPT)

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > WORK_LIMIT and self.is_limited:
            message = "These rules are too large, once they are written out for the components."
            hint = "Work out what is used often only once, in an effect or a counter."
            raise mistake("too-large", self.rules.flow.play.span, message, hint)


def _leaves(node: e.Node) -> bool:
    """Whether a statement can end the turn, the round or the game."""
    return isinstance(node, s.EndingTest) or (isinstance(node, s.Leave) and node.what != "stop")


def _nesting(nodes: list[e.Node]) -> int:
    return max((1 + _nesting(inner_statements(node)) for node in nodes), default=0)


def _flat_routines(graph: CallGraph) -> set[s.Routine]:
    """Those that `flow` cuts up: they can pause, or calls from them go very deep or in a ring."""
    depths: dict[s.Routine, int] = {}
    waiting = [routine for routine in graph.flow.routines if routine not in graph.pauses]
    for _ in range(_MOST_NESTING // _CALL_NESTING):
        for routine in [r for r in waiting if all(callee in depths for callee in graph.callees[r])]:
            below = max((depths[callee] for callee in graph.callees[routine]), default=0)
            depth = below + _CALL_NESTING + _nesting(contents(routine))
            if depth <= _MOST_NESTING:
                depths[routine] = depth
        waiting = [routine for routine in waiting if routine not in depths]
    return set(graph.flow.routines) - set(depths)
