"""The checker. A rulebook's declarations enter, with a player count and options; `Rules` leave.

Independent mistakes are reported together. Mistakes in the components stop it before the rules are
read, since nearly every rule would repeat them.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from ..base.diagnostics import Diagnostic, FileError
from ..base.source import Span
from ..model.rules import Rules, SiteKind
from ..model.terms import PLAYER, Term, Var
from ..syntax import nodes as s
from ..syntax.trees import building_trees
from . import (
    boards,
    combinations,
    components,
    examples,
    expressions,
    looks,
    making,
    rulings,
    secrecy,
    settings,
    tables,
    unused,
)
from .context import Context, Entry, Lazy, Scope, in_file_order
from .routines import Routines, trace_calls
from .settings import Setting

if TYPE_CHECKING:
    from ..loading.loader import Rulebook

__all__ = ["Setting", "check"]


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
    displays = looks.read_looks(c)

    routines = c.routines = Routines(c)
    play_node = c.only(c.all(s.Play), "play")
    if play_node is None:
        hint = "Add `play:`, and under it what happens, such as `take turns: choose place`."
        c.report(Diagnostic("missing", c.source.start, "This game has no `play`.", hint))
        c.stop_if_wrong()
    assert play_node is not None
    play = routines.play(play_node)
    player = Var("player", PLAYER)
    scope = Scope(making.variable(player, play.span))
    score, hint_term = _measure(c, "score", scope), _measure(c, "hint", scope)
    routines.finish()
    rulings.check_labels(c)
    unused.check_unused(c, scope)
    if not c.all(s.Ending):
        hint = "Add one, such as `ending out: player wins when hand is empty`."
        c.report(Diagnostic("missing", play.span, "This game has no `ending`.", hint))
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
        looks=displays,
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
            boards.declare_board(c, board)
    if c.board or not board:
        for pieces in c.all(s.Pieces):
            with c.carrying_on():
                boards.declare_pieces(c, pieces)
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
