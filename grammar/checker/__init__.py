"""The checker. A rulebook's declarations enter, with a player count and options; `Rules` leave.

Independent mistakes are reported together. Mistakes in the components stop it before the rules are
read, since nearly every rule would repeat them.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from attrs import evolve

from .. import syntax as s
from ..checked import Rules, SiteKind
from ..diagnostics import Diagnostic, FileError, mistake
from ..names import nodes_in
from ..source import Span
from ..terms import PLAYER, Term, Var
from ..trees import building_trees
from . import (
    card_texts,
    combinations,
    components,
    examples,
    expressions,
    making,
    secrecy,
    settings,
    tables,
)
from .context import Context, Entry, Lazy, Scope, Use, in_file_order
from .routines import Routines, trace_calls
from .settings import Setting

if TYPE_CHECKING:
    from ..loader import Rulebook

__all__ = ["Setting", "check"]

# What a ruling's `for` may name, and what the checker calls each.
_LABELS = {
    **{kind: kind for kind in ("action", "board", "card", "combination", "counter", "effect")},
    **{
        kind: kind
        for kind in ("ending", "flag", "let", "marker", "option", "rule", "table", "zone")
    },
    "cards": "kind of card",
    "pieces": "piece",
    "pile": "zone",
    "values": "list of values",
}


@building_trees()
def check(
    rulebook: Rulebook,
    players: int | None = None,
    options: Mapping[str, Setting] | None = None,
    with_examples: Collection[str] = (),
) -> Rules:
    """Raises `FileError` for mistakes in the files, and `UsageError` for wrong arguments."""
    try:
        return _check(rulebook, players, options, with_examples)
    except FileError as error:
        raise FileError([rulebook.explained(found) for found in error.diagnostics]) from None


def _check(
    rulebook: Rulebook,
    players: int | None,
    options: Mapping[str, Setting] | None,
    with_examples: Collection[str],
) -> Rules:
    c = Context(rulebook.declarations, rulebook.source)
    player_counts = settings.declare_players(c, rulebook.title, players)
    values = settings.declare_settings(c, options or {})
    _declare_names(c)
    _declare_components(c, values)
    looks = components.read_looks(c)

    routines = c.routines = Routines(c)
    play_node = c.only(c.all(s.Play), "play")
    if play_node is None:
        hint = "Add `play:`, and under it what happens, such as `take turns: choose place`."
        c.report(Diagnostic("missing", settings.start_of_file(c), "This game has no `play`.", hint))
        c.stop_if_wrong()
    assert play_node is not None
    play = routines.play(play_node)
    player = Var("player", PLAYER)
    scope = Scope(making.variable(player, play.span))
    score, hint_term = _measure(c, "score", scope), _measure(c, "hint", scope)
    routines.finish()
    _check_labels(c)
    _check_unused(c, scope)
    if rulebook.variants:  # Its author cannot tidy the base game.
        in_base = [d for d in c.diagnostics if d.span and d.span.source is rulebook.source]
        c.diagnostics = [d for d in c.diagnostics if d.name != "unused" or d not in in_base]
    steps = {
        node.name.text: examples.check_example(c, node, scope)
        for node in c.all(s.Example)
        if node.name.text in with_examples
    }
    routines.finish()
    trace_calls(routines.all)
    for routine in routines.all:
        secrecy.check_decisions(c, routine)
        secrecy.check_reactions(c, routine)
    c.stop_if_wrong()

    found = routines.actions.values()
    order = {node.name.span: index for index, node in enumerate(c.all(s.Action))}
    return Rules(
        title=rulebook.title,
        players=player_counts,
        seat_names=c.seat_names,
        teams=c.teams,
        settings={name: settings.shown(c, value()) for name, value in values.items()},
        names=c.names,
        looks=looks,
        faces=tuple(c.faces),
        attributes=c.attributes,
        zones=tuple(c.zones),
        variables=tuple(variable() for variable in c.variables.values()),
        board=c.board,
        pieces=tuple(c.pieces),
        line_counts={length: len(lines) for length, lines in c.lines.items()},
        combinations=c.combinations,
        actions=tuple(sorted(filter(None, found), key=lambda action: order[action.span])),
        routines=tuple(routines.all),
        play=play,
        endings=tuple(routines.endings),
        player=player,
        score=score,
        hint=hint_term,
        examples=steps,
        declared=_declared(c),
        warnings=tuple(in_file_order(c.diagnostics)),
        references=c.references,
    )


def _rules_in(node: s.Declaration) -> tuple[s.Rule | s.Trigger, ...]:
    if isinstance(node, s.Action | s.Combination):
        return node.rules
    return (node,) if isinstance(node, s.Rule | s.Trigger) else ()


def _declare_names(c: Context) -> None:
    components.declare_box(c)
    for node in c.declarations:
        for rule in _rules_in(node):
            c.declare(Entry("rule", rule.name, rule, used=True))
        with c.carrying_on():
            match node:
                case s.Definition():
                    settings.declare_definition(c, node)
                case s.Table():
                    tables.declare_table(c, node)
                case s.Zone():
                    components.declare_zone(c, node)
                case s.Variable():
                    components.declare_variable(c, node)
                case s.Combination():
                    combinations.declare_ranks(c, node)
                case s.Action():
                    c.declare(Entry("action", node.name, node))
                case s.Effect():
                    c.declare(Entry("effect", node.name, node, params=len(node.params)))
                case s.Ending():
                    c.declare(Entry("ending", node.name, node, used=True))
                case s.Example():
                    c.declare(Entry("example", node.name, node, used=True))


def _declare_components(c: Context, values: Mapping[str, Lazy[Term]]) -> None:
    for list_node in c.all(s.Values):
        with c.carrying_on():
            settings.declare_values(c, list_node)
    for value in values.values():
        with c.carrying_on():
            value()
    if board := c.only(c.all(s.Board), "board"):
        with c.carrying_on():
            components.declare_board(c, board)
    if c.board or not board:
        for pieces in c.all(s.Pieces):
            with c.carrying_on():
                components.declare_pieces(c, pieces)
    for cards in c.all(s.Cards):
        with c.carrying_on():
            tables.declare_cards(c, cards)
    tables.finish_attributes(c)
    _stop_if_broken(c)
    for combination in c.all(s.Combination):
        with c.carrying_on():
            if c.combinations_tried <= combinations.WORK_LIMIT:
                combinations.list_combination(c, combination)
    _stop_if_broken(c)
    for variable in c.variables.values():
        with c.carrying_on():
            variable()


def _stop_if_broken(c: Context) -> None:
    if any(d.severity == "error" and d.name != "declared-twice" for d in c.diagnostics):
        c.stop_if_wrong()


def _measure(c: Context, kind: str, scope: Scope) -> Term | None:
    """The declared score or hint. With no `score`, what an ending ranks by is the score."""
    node = c.only([node for node in c.all(s.Measure) if node.kind == kind], kind)
    value = node.value if node else next(iter(c.routines.scores if kind == "score" else ()), None)
    with c.carrying_on():
        return expressions.number(c, value, scope) if value else None
    return None


def _check_labels(c: Context) -> None:
    for node in c.all(s.Ruling):
        if node.value is None and not node.labels:
            message = f"The ruling `{node.name.text}` is attached to nothing."
            hint = "Give it a value with `=`, or end it with what carries it out: `for rule climb`."
            c.report(Diagnostic("ruling-for-nothing", node.name.span, message, hint))
        for label in node.labels:
            with c.carrying_on():
                if label.kind is None and label.name.text.lower() in ("play", "score", "players"):
                    continue
                kind = label.kind.text.lower() if label.kind else ""
                if kind not in _LABELS:
                    message = "Say what kind of thing this is, as in `rule climb` or `zone deck`."
                    raise mistake("syntax", label.span, message)
                if kind == "card":
                    card_texts.find(c, label.name)
                    continue
                # Being named by a ruling does not put a thing into play.
                used = {e: e.used for e in c.entries.get(label.name.text, ())}
                entry = c.find(label.name, _LABELS[kind])
                entry.used = used[entry]


def _check_unused(c: Context, scope: Scope) -> None:
    """Warn of what never comes into play, and still look for mistakes in it."""
    is_sound = not any(d.severity == "error" for d in c.diagnostics)
    own = [e for es in c.entries.values() for e in es if not e.name.span.source.is_library]
    unreached = c.routines.unreached()
    unused = [entry for entry in own if not entry.used]
    mentioned = {
        node.text
        for entry in unused
        for node in nodes_in(entry.node)
        if isinstance(node, s.Name) and node is not entry.name
    }
    for entry in unused:
        if is_sound and entry.label not in mentioned:
            hint = "Remove it, or use it."
            if entry.kind == "action":
                hint = f"Offer it with `choose {entry.label}`, or declare it `alongside` another."
            c.warn(
                "unused", entry.name.span, f"The {entry.kind} `{entry.label}` is never used.", hint
            )
        with c.carrying_on():
            if entry.kind == "action":
                c.routines.action(entry)
            elif entry.kind == "effect" and not entry.params:
                c.routines.effect(entry, [])
            elif entry.kind == "let" and not entry.params and entry.resolve:
                entry.resolve(Use(entry.name, scope))
    for hook in unreached if is_sound else ():
        if not hook.span.source.is_library:
            message = f"The moment for `{hook.name.text}` never comes."
            c.warn("unused", hook.name.span, message, "Check what it is `before` or `after`.")
    if is_sound and c.all(s.CardText) and not any(r.name == "follow" for r in c.routines.all):
        text = c.all(s.CardText)[0]
        c.warn("unused", text.names[0].span, "No card is ever followed.", "Write `follow card`.")
    if not c.all(s.Ending):
        hint = "Add one, such as `ending out: player wins when hand is empty`."
        start = evolve(c.all(s.Play)[-1].span, end_line=c.all(s.Play)[-1].span.line, end_column=5)
        c.report(Diagnostic("missing", start, "This game has no `ending`.", hint))


def _declared(c: Context) -> tuple[tuple[SiteKind, str, Span], ...]:
    found: list[tuple[SiteKind, s.Name]] = []
    for node in c.declarations:
        if node.span.source.is_library:
            continue
        found += [("rule" if isinstance(r, s.Rule) else "trigger", r.name) for r in _rules_in(node)]
        match node:
            case s.Action():
                found.append(("action", node.name))
            case s.Effect():
                found.append(("effect", node.name))
            case s.Ending():
                found.append(("ending", node.name))
    return tuple((kind, name.text, name.span) for kind, name in found)
