"""Warnings for rules that are well defined, but do not do what they seem to say."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from ..base.diagnostics import mistake
from ..base.words import listed
from ..model import expressions as e
from ..model import statements as st
from ..model import types as t
from ..model.calls import CallGraph
from ..model.places import Zone
from ..model.walking import descendants, mentioned, operands, statements
from .context import Context


def warn_of_pitfalls(c: Context, graph: CallGraph, actions: Sequence[st.Action]) -> None:
    with c.carrying_on():
        _final_rules_skipped(c, graph)
        _copies_from_the_box(c, graph, actions)
        for own in graph.statements.values():
            _emptied_zones(c, own)
            _lists_out_of_order(c, own)
        for action in actions:
            _same_card_twice(c, action, graph.statements.get(action.routine, ()))


def refuse_nested_polls(graph: CallGraph) -> None:
    """An `everyone at once` has room for one move from each player."""
    for routine, own in graph.statements.items():
        for poll in (node for node in own if isinstance(node, st.Poll) and node.is_at_once):
            callees = (x for node in statements([poll]) for x in graph.set_off_by(node))
            if not graph.with_callers([routine]).isdisjoint(callees):
                message = "A move that is chosen here can lead back here, before the rest are made."
                raise mistake("circular", poll.span, message, "Put this in a `repeat` instead.")


def _lists_out_of_order(c: Context, nodes: Sequence[e.Node]) -> None:
    for node in nodes:
        if isinstance(node, st.ForEach) and isinstance(node.items, e.Listing):
            values = [
                x.value
                for x in node.items.items
                if isinstance(x, e.Constant) and x.value is not None
            ]
            if values != sorted(values):
                message = "These are gone through from the lowest up, and not as they are written."
                hint = "To count down, subtract: `for each n in 1 to 3`, and then `4 - n`."
                c.warn("list-order", node.items.span, message, hint)


def _final_rules_skipped(c: Context, graph: CallGraph) -> None:
    play = graph.flow.play
    earlier = {
        node.ending.name: None
        for own in graph.statements.values()
        for node in own
        if isinstance(node, st.EndingTest) and node not in play.hooks.after
    }
    for hook in play.hooks.after if earlier else ():
        if isinstance(hook, st.Trigger):
            endings = listed([f"`{name}`" for name in earlier], "or")
            c.warn(
                "skipped-rule",
                hook.span,
                f"`{hook.call.routine.name}` will not run if the game ends by {endings}.",
                "`after game` means after the last line of `play`.\n"
                "To run it in every game, stop play with `until`, and test endings `after game`.\n"
                "If it is only for a game that gets that far, move it to the end of `play`.",
            )


def _copies_from_the_box(c: Context, graph: CallGraph, actions: Sequence[st.Action]) -> None:
    """A card that is only named comes from the box, though it may look like one that is in play."""
    everything = [node for own in graph.statements.values() for node in own]
    in_play: set[e.Variable | e.Var] = {
        node.target.variable
        for node in everything
        if isinstance(node, st.Assign) and t.found_in(node.value.type) - {c.parts.zones[0]}
    }
    for action in actions:
        legality = action.legality
        tests = [*(rule.test for rule in legality.rules), *(x.choices for x in legality.params)]
        held = [x for test in tests for x in descendants(test) if _is_test_of_holding(c, x)]
        for param in legality.params:
            names = {param.var, param.choices.var if isinstance(param.choices, e.Filter) else None}
            if param.var.type == t.CARD and any(names & mentioned(test) for test in held):
                in_play.add(param.var)
    for move in everything:
        for item in move.items if isinstance(move, st.Move) and not move.source else ():
            found = item.value if isinstance(item, e.Required) else item
            named = found.variable if isinstance(found, e.Read) else None
            if (found.var if isinstance(found, e.Local) else named) in in_play:
                message = "This says which card, but not where it is, so it is taken from the box."
                hint = "Say where it is: `move ... from ZONE to ...`, be that even the box."
                c.warn("from-the-box", item.span, message, hint)


def _is_test_of_holding(c: Context, node: e.Node) -> bool:
    """`card in hand`, of a card that may be the very one that is then moved."""
    if not isinstance(node, e.Among) or not isinstance(node.things, e.Listing):
        return False
    is_name = all(isinstance(item, e.Local) for item in node.things.items)
    return is_name and bool(t.found_in(node.items.type) - {c.parts.zones[0]})


def _emptied_zones(c: Context, own: Sequence[e.Node]) -> None:
    """`let held = hand` names the zone. Counting it after emptying it is sure to be a mistake."""
    zones: set[e.Var] = set()
    emptied: set[e.Var] = set()
    for node in own:
        counted = (x for value in operands(node) for x in descendants(value)) if emptied else ()
        for part in counted:
            items = part.items if isinstance(part, e.Count | e.Summary) else None
            if isinstance(items, e.Local) and items.var in emptied:
                c.warn(
                    "zone-not-kept",
                    items.span,
                    f"`{items.var.name}` names a zone, and its cards have just been moved away.",
                    "To keep the cards that it held, put it in square brackets in the `let`.",
                )
        if isinstance(node, st.Let) and isinstance(node.var.type, t.WholeZone):
            zones.add(node.var)
        if isinstance(node, st.Move):
            whole = [item.type for item in node.items]
            emptied |= {var for var in zones if var.type in whole}
        if isinstance(node, st.Move | st.Deal) and not isinstance(node.target, Zone):
            emptied -= {var for var in zones if var.type == node.target.type}


def _same_card_twice(c: Context, action: st.Action, own: Sequence[e.Node]) -> None:
    legality = action.legality
    moved = {
        item.var
        for node in own
        if isinstance(node, st.Move)
        for item in node.items
        if isinstance(item, e.Local)
    }
    cards = [param for param in legality.singles if param.var in moved]
    for first, second in combinations(cards, 2):
        zones = c.simple(first.choices), c.simple(second.choices)
        both = {first.var, second.var}
        is_guarded = any(both <= mentioned(rule.test) for rule in legality.rules)
        if _are_one_zone(*zones) and not is_guarded:
            c.warn(
                "same-card",
                second.choices.span,
                f"Nothing stops `{first.var.name}` and `{second.var.name}` from being one card.",
                f"Add a rule such as `{second.var.name} is not {first.var.name} or"
                f" count({first.var.name} in ZONE) > 1`.",
            )


def _are_one_zone(first: e.Expr, second: e.Expr) -> bool:
    if not isinstance(first, e.ZoneOf) or not isinstance(second, e.ZoneOf):
        return False
    owners = [[x.var if isinstance(x, e.Local) else x for x in z.owners] for z in (first, second)]
    return first.zone is second.zone and owners[0] == owners[1]
