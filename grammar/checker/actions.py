"""Actions: what a player picks, and the rules on it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from attrs import evolve, frozen

from ..base.diagnostics import FileError, mistake
from ..model import expressions as e
from ..model import types as t
from ..model.bounds import bounds
from ..model.simplifying import constant, local, part_of
from ..syntax import nodes as s
from . import coercion, expressions
from .context import Context, Entry, Scope, has_value

NUMBER_CHOICES_LIMIT = 10_000


def attach_shared_rules(c: Context) -> dict[Entry, list[s.Rule]]:
    """The rules that stand at the top level, by the action or combination that each is `for`."""
    shared: dict[Entry, list[s.Rule]] = {}
    for node in c.all(s.Rule):
        with c.carrying_on():
            if not node.targets:
                raise mistake(
                    "rule-for-nothing",
                    node.name.span,
                    f"The rule `{node.name.text}` does not say what it is a rule for.",
                    "Indent it under an action, or end its first line `for ACTION:`.",
                )
            for name in node.targets:
                is_combination = name.text in c.parts.combinations and not c.candidates(
                    name, lambda entry: entry.kind == "action"
                )
                entry = c.find(name, "combination" if is_combination else "action")
                entry.used = is_combination
                shared.setdefault(entry, []).append(node)
    return shared


def offered_alongside(c: Context) -> dict[Entry, list[Entry]]:
    """For each action, those that join it in every `choose`."""
    joining: dict[Entry, list[Entry]] = defaultdict(list)
    for node in c.all(s.Action):
        own = [entry for entry in c.entries[node.name.text] if entry.node is node]
        for name in node.alongside:
            with c.carrying_on():
                joining[c.find(name, "action")] += own
    return joining


def _combination_of(c: Context, node: s.Parameter, scope: Scope) -> Entry | None:
    """In `new: set from hand` the word names a combination, unless it can only be a number."""
    amount = node.amount
    if amount and isinstance(name := amount.size, s.Name) and not amount.or_more:
        is_value = name.text in scope.locals or c.candidates(name, has_value)
        if not amount.is_different and (name.text in c.parts.combinations or not is_value):
            return c.find(name, "combination")
    return None


def _amount(c: Context, node: s.Amount, scope: Scope) -> e.Amount:
    low: e.Expr = constant(t.NUMBER, node.span, 0)
    high: e.Expr = constant(t.NUMBER, node.span, t.NUMBER_LIMIT)
    match node.size:
        case s.Operation("to", first, last) if not node.or_more:
            low, high = expressions.number(c, first, scope), expressions.number(c, last, scope)
        case size if size is not None:
            low = expressions.number(c, size, scope)
            high = high if node.or_more else low
    return e.Amount(low, high, node.is_different)


def _parameter(c: Context, node: s.Parameter, kind: Entry | None, scope: Scope) -> e.Parameter:
    if kind is not None:
        zone = expressions.zone(c, node.over.collection, scope)
        meld = t.Meld(c.parts.combinations[kind.label], t.found_in(zone.type))
        melds = e.Melds(zone, type=t.SetOf(meld), span=zone.span)
        return e.Parameter(e.Var(node.over.name.text, meld, melds), melds)
    var, choices, _ = expressions.bind(c, node.over, scope)
    if t.is_collection(var.type):
        raise coercion.wrong(choices, "a collection of numbers, players, cells, cards or values")
    if t.is_numeric(var.type):
        low, high = bounds(c.parts, c.simple(choices))
        if high - low >= NUMBER_CHOICES_LIMIT:
            raise _needs_range(choices)
    if node.amount is None:
        return e.Parameter(var, choices)
    several = e.Var(var.name, part_of(choices.type), choices)
    return e.Parameter(several, choices, _amount(c, node.amount, scope))


def _needs_range(choices: e.Expr) -> FileError:
    return mistake(
        "needs-range",
        choices.span,
        f"Nothing here keeps the numbers to pick from to {NUMBER_CHOICES_LIMIT:,} or fewer.",
        "Give the counters that it uses a range, as in `counter chips per player, 0 to 100`.",
    )


@frozen
class Heading:
    """An action as far as `can` needs it. Its sentences come later, since they may use `can`."""

    legality: e.Legality
    scope: Scope
    refusals: list[tuple[s.Text, Scope]]  # one for each rule


def check_heading(
    c: Context,
    parameters: Sequence[s.Parameter],
    own_rules: Sequence[s.Rule],
    shared: Mapping[Entry, list[s.Rule]],
    at: s.Name,
    outer: Scope,
) -> Heading:
    """`outer` has the names round a choice that is written among statements."""
    player = e.Var("player", t.PLAYER)
    scope = evolve(outer, player=local(player, at.span))
    params: list[e.Parameter] = []
    written: list[tuple[s.Rule, Scope]] = []
    for param in parameters:
        name, kind = param.over.name, _combination_of(c, param, scope)
        if params and params[-1].amount:
            message = f"`{params[-1].var.name}` picks several things, so it must come last."
            hint = "Put the others before it, or ask for this in the action, with `choose`."
            raise mistake("pick-not-last", param.span, message, hint)
        params.append(_parameter(c, param, kind, scope))
        picked = local(params[-1].var, name.span)
        scope = scope.bind(name, picked)
        if kind is not None:
            assert isinstance(kind.node, s.Combination)
            cards = coercion.collection(picked)
            inside = Scope(scope.player).bind(s.Name("cards", span=name.span), cards)
            inside = inside.bind(s.Name(kind.label, span=name.span), picked)
            written += [(rule, inside) for rule in (*kind.node.rules, *shared.get(kind, ()))]
    if sum(isinstance(param.var.type, t.Meld) for param in params) > 1:
        message = "An action can take only one combination."
        raise mistake("too-large", at.span, message, "Split it into two decisions.")
    written += [(rule, scope) for rule in own_rules]

    rules, sentences = [], []
    for rule, names in written:
        with c.carrying_on():
            test = expressions.condition(c, rule.test, names)
            rules.append(e.Rule(rule.name.text, rule.name.span, test))
            sentences.append((rule.sentence, names))
    return Heading(e.Legality(player, tuple(params), tuple(rules)), scope, sentences)
