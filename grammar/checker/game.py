"""Checking a whole game, in the order in which its declarations depend on each other."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from attrs import asdict

from ..base.diagnostics import Diagnostic, FileError
from ..base.limits import within_stack
from ..base.source import Span
from ..loading.cell_settings import is_cell, with_cells
from ..loading.loader import Rulebook
from ..model import expressions as e
from ..model import types as t
from ..model.calls import CallGraph
from ..model.rules import Rules, SiteKind
from ..model.simplifying import local
from ..syntax import nodes as s
from ..syntax.trees import nodes_in
from . import (
    boards,
    combinations,
    components,
    definitions,
    examples,
    expressions,
    layouts,
    looks,
    maps,
    measures,
    pitfalls,
    prose,
    rulings,
    secrecy,
    settings,
    strategies,
    tables,
    tiles,
    unused,
)
from .context import Context, Entry, Lazy, Scope, in_file_order
from .routines import Routines
from .settings import Setting
from .stale_prose import stale_prose


def check(
    rulebook: Rulebook,
    players: int | None = None,
    options: Mapping[str, Setting] | None = None,
    with_examples: Collection[str] = (),
) -> Rules:
    """Raises `FileError` for mistakes in the files, and `UsageError` for wrong arguments."""
    try:
        with within_stack(rulebook.source.start):
            return _check(rulebook, players, options, with_examples)
    except FileError as error:
        raise FileError([rulebook.explained(found) for found in error.diagnostics]) from None


def _check(
    rulebook: Rulebook,
    players: int | None,
    options: Mapping[str, Setting] | None,
    with_examples: Collection[str],
) -> Rules:
    given = options or {}
    cells = {name: str(value).strip() for name, value in given.items() if is_cell(name)}
    c = Context(with_cells(rulebook, cells).declarations, rulebook.source)
    player_counts = settings.declare_players(c, rulebook.title, players)
    layouts.seat_names(c, rulebook)
    values = settings.declare_settings(c, {k: v for k, v in given.items() if k not in cells})
    _declare_all(c, values)
    displays, pictures = looks.read_looks(c, rulebook)

    routines = c.callees = Routines(c)
    play_node = c.only(c.all(s.Play), "play")
    if play_node is None:
        hint = "Add `play:`, and under it what happens, such as `take turns: choose place`."
        c.report(Diagnostic("missing", c.source.start, "This game has no `play`.", hint))
        c.stop_if_wrong()
    assert play_node is not None
    play = routines.play(play_node)
    player = e.Var("player", t.PLAYER)
    scope = Scope(local(player, play.span))
    score, hint_value = _standing(c, "score", scope), _standing(c, "hint", scope)
    own_measures = tuple(measures.check_measures(c, rulebook, scope))
    routines.finish()
    ways_to_play = strategies.check_strategies(routines, rulebook)
    rulings.check_labels(c)
    unused.check_unused(routines, scope)
    layout = layouts.read_layout(c, rulebook)
    about = tuple(prose.read_prose(c, rulebook))
    c.diagnostics += stale_prose(rulebook)
    if not c.all(s.Ending):
        hint = "Add one, such as `ending out: player wins when hand is empty`."
        c.report(Diagnostic("missing", play.span, "This game has no `ending`.", hint))
    if rulebook.variants:  # Its author cannot tidy the base game.
        in_base = [d for d in c.diagnostics if d.span and d.span.source is rulebook.source]
        c.diagnostics = [d for d in c.diagnostics if d.name != "unused" or d not in in_base]
    steps = {
        node.name.text: examples.check_example(routines, node, scope)
        for node in c.all(s.Example)
        if node.name.text in with_examples
    }
    routines.finish()

    order = {node.name.span: index for index, node in enumerate(c.all(s.Action))}
    actions = tuple(sorted(routines.checked_actions.values(), key=lambda x: order[x.span]))
    actions += tuple(routines.asked)
    graph = CallGraph(routines.flow(play))
    secrets = secrecy.trace(c, graph, actions)
    pitfalls.warn_of_pitfalls(c, graph, actions)
    with c.carrying_on():
        pitfalls.refuse_nested_polls(graph)
    simple_score = None
    with c.carrying_on():
        simple_score = score and c.simple(score)
    c.stop_if_wrong()
    return Rules(
        **asdict(c.parts, recurse=False),
        title=rulebook.title,
        players=player_counts,
        settings={name: settings.typed_as(x().type, x().value or 0) for name, x in values.items()}
        | cells,
        setting_choices={name: tuple(settings.choices_of(x().type)) for name, x in values.items()},
        looks=displays,
        pictures=pictures,
        layout=layout,
        prose=about,
        actions=actions,
        flow=graph.flow,
        endings=tuple(routines.endings.values()),
        secrecy=secrets,
        player=player,
        score=score,
        score_is_public=simple_score is not None and not secrecy.secrets_in(c, simple_score),
        score_variable=simple_score.variable if isinstance(simple_score, e.Read) else None,
        hint=hint_value,
        strategies=ways_to_play,
        measures=own_measures,
        examples=steps,
        declared=_declared(c),
        warnings=tuple(in_file_order(c.diagnostics)),
        references=c.references,
    )


def _rules_in(node: s.Declaration) -> list[s.Rule | s.Trigger]:
    if isinstance(node, s.Cards | s.Table):  # These can be very large.
        return []
    found = [each for each in nodes_in(node) if isinstance(each, s.Rule | s.Trigger)]
    return sorted(found, key=lambda rule: (rule.span.line, rule.span.column))


def _declare_rules(c: Context) -> None:
    """Two actions may each have a rule of one name, which then stands for both."""
    homes: dict[str, s.Declaration] = {}  # of the rules that are written inside something else
    for node in c.declarations:
        for rule in _rules_in(node):
            if rule is node or homes.setdefault(rule.name.text, node) is node:
                c.declare(Entry("rule", rule.name, rule, used=True))


def _declare_all(c: Context, values: Mapping[str, Lazy[e.Constant]]) -> None:
    """Every name first, so that the order of declarations does not matter; then the components."""
    components.declare_box(c)
    _declare_rules(c)
    zones, variables, columns, ranks = [], [], [], []
    for node in c.declarations:
        with c.carrying_on():
            if isinstance(node, s.Variable):
                variables.append(components.declare_variable(c, node))
            elif isinstance(node, s.Zone):
                zones.append(components.declare_zone(c, node))
            elif isinstance(node, s.Columns):
                columns.append(tables.declare_columns(c, node))
            elif isinstance(node, s.Combination):
                ranks.append((node, combinations.declare_ranks(c, node)))
            else:
                _declare_name(c, node)
    _declare_components(c, values)
    _stop_if_broken(c)
    for zone in zones:
        with c.carrying_on():
            c.parts.zones.append(zone())
    for goods in columns:
        with c.carrying_on():
            goods()
    _stop_if_broken(c)
    for combination, rank_names in ranks:
        with c.carrying_on():
            combinations.check_combination(c, combination, rank_names)
    _stop_if_broken(c)
    for variable in variables:
        with c.carrying_on():
            c.parts.variables.append(variable())
            c.parts.variables += [dice.die] if (dice := variable().dice) else []


def _declare_name(c: Context, node: s.Declaration) -> None:
    match node:
        case s.Definition():
            definitions.declare_definition(c, node)
        case s.Table():
            tables.declare_table(c, node)
        case s.Action():
            c.declare(Entry("action", node.name, node))
        case s.Effect():
            c.declare(Entry("effect", node.name, node, params=len(node.params)))
        case s.Ending():
            c.declare(Entry("ending", node.name, node, used=True))
        case s.Example():
            c.declare(Entry("example", node.name, node, used=True))
        case s.Strategy():
            c.declare(Entry("strategy", node.name, node, used=True))
        case s.Measure():
            c.declare(Entry("measure", node.name, node, used=True))


def _declare_components(c: Context, values: Mapping[str, Lazy[e.Constant]]) -> None:
    for list_node in c.all(s.Values):
        with c.carrying_on():
            settings.declare_values(c, list_node)
    for value in values.values():
        with c.carrying_on():
            value()
    if board := c.all(s.Board):
        with c.carrying_on():
            boards.declare_boards(c, board)
    if (c.parts.board or not board) and not any(x.are_tiles for x in c.all(s.Cards)):
        for pieces in c.all(s.Pieces):
            with c.carrying_on():
                boards.declare_pieces(c, pieces)
    if links := c.only([cards for cards in c.all(s.Cards) if cards.places], "map"):
        with c.carrying_on():
            maps.declare_places(c, links)
    for cards in c.all(s.Cards):
        with c.carrying_on():
            (tiles.declare_tiles if cards.are_tiles else tables.declare_cards)(c, cards)
    tables.finish_attributes(c)
    if links and c.parts.places:
        maps.check_links(c, links)


def _stop_if_broken(c: Context) -> None:
    if any(d.severity == "error" and d.name != "declared-twice" for d in c.diagnostics):
        c.stop_if_wrong()


def _standing(c: Context, kind: str, scope: Scope) -> e.Expr | None:
    """The declared score or hint. With no `score`, what an ending ranks by is the score."""
    node = c.only([node for node in c.all(s.Standing) if node.kind == kind], kind)
    ranked = (each.outcome.who for each in c.all(s.Ending) if each.outcome.extreme)
    value = node.value if node else next(ranked, None) if kind == "score" else None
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
