"""Actions: what a player picks, the rules on it, and what the others are told."""

from __future__ import annotations

from collections import defaultdict

from attrs import evolve

from ..base.diagnostics import mistake
from ..model.rules import Action, Parameter, Routine, Rule
from ..model.terms import NUMBER, PLAYER, Op, Secret, Term, Type, Var
from ..syntax import nodes as s
from . import coercion, expressions, making, secrecy
from .context import Context, Entry, Scope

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
                is_combination = name.text in c.combinations and not c.candidates(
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


def _parameter(c: Context, node: s.Parameter, scope: Scope) -> tuple[Var, Term]:
    if node.combination is not None:
        name = c.find(node.combination, "combination").label
        zone = expressions.zone(c, node.over.collection, scope)
        return Var(node.over.name.text, Type("combination", name, zone=zone.type.zone)), zone
    var, domain, _ = expressions.bind(c, node.over, scope)
    if var.type.kind == "line":
        raise coercion.wrong(domain, "a collection of numbers, players, cells, cards or values")
    if var.type == NUMBER and domain.high - domain.low >= NUMBER_CHOICES_LIMIT:
        raise mistake(
            "needs-range",
            domain.span,
            f"Nothing here keeps the numbers to pick from to {NUMBER_CHOICES_LIMIT:,} or fewer.",
            "Give the counters that it uses a range, as in `counter chips per player, 0 to 100`.",
        )
    return var, domain


def _warn_if_unseen(c: Context, term: Term, player: Var, what: str) -> None:
    if unseen := secrecy.unseen_by(term, player):
        c.warn(
            "hidden-rule",
            term.span,
            f"{what} `{secrecy.place_name(unseen)}`, which the player cannot see.",
            "The moves on offer would give it away. Test it in the action's body instead.",
        )


def _rules(c: Context, nodes: list[s.Rule], scope: Scope, player: Var) -> list[Rule]:
    rules = []
    for node in nodes:
        with c.carrying_on():
            test = expressions.condition(c, node.test, scope)
            sentence = expressions.sentence(c, node.sentence, scope)
            _warn_if_unseen(c, test, player, "This rule depends on")
            for gap in sentence.args:
                hidden = frozenset(secrecy.unseen_by(gap, player))
                secrecy.need_public(
                    evolve(gap, secrets=hidden), "This would show the player a secret."
                )
            rules.append(Rule(node.name.text, sentence, test, node.name.span))
    return rules


def _kept_from_others(
    c: Context,
    node: s.Action,
    name: s.Name,
    domain: Term,
    earlier: dict[Var, frozenset[Secret]],
    player: Var,
) -> frozenset[Secret]:
    """Why the other seats are not told an argument, or nothing if they are."""
    if not secrecy.is_face_up(domain.type.zone) and not secrecy.is_shown(c, name, node.body):
        return domain.secrets
    if secret := secrecy.kept_secret_in(c, name, node.body):
        return frozenset({Secret(c.variables[secret.name.span](), player)})
    return frozenset().union(*(why for var, why in earlier.items() if var in domain.free))


def _combination_rules(
    c: Context, param: s.Parameter, chosen: Term, scope: Scope, shared: dict[Entry, list[s.Rule]]
) -> tuple[list[s.Rule], Scope]:
    """A combination's own rules, and the names that they see."""
    assert param.combination is not None
    kind, at = c.find(param.combination, "combination"), param.over.name.span
    assert isinstance(kind.node, s.Combination)
    inside = Scope(scope.player).bind(s.Name("cards", span=at), coercion.collection(chosen))
    inside = inside.bind(s.Name(kind.label, span=at), chosen)
    return [*kind.node.rules, *shared.get(kind, [])], inside


def has_move(c: Context, entry: Entry, shared: dict[Entry, list[s.Rule]], player: Term) -> Term:
    """`can ACTION`: whether there is any choice of its parameters that passes its rules."""
    node, span = entry.node, entry.name.span
    assert isinstance(node, s.Action)
    scope, choices, rules = Scope(player), [], []
    for param in node.params:
        var, domain = _parameter(c, param, scope)
        chosen = making.variable(var, param.over.name.span, domain)
        if param.combination is not None:
            domain = making.make(Op.READINGS, evolve(var.type, many=True), span, domain)
            rules.append(_combination_rules(c, param, chosen, scope, shared))
        scope = scope.bind(param.over.name, chosen)
        choices.append((var, domain))
    rules.append(([*node.rules, *shared.get(entry, [])], scope))
    test = making.truth(span, True)
    for nodes, inside in reversed(rules):
        for rule in reversed(nodes):
            test = making.both(span, expressions.condition(c, rule.test, inside), test)
    for var, domain in reversed(choices):
        test = making.any_of(making.filtered(span, var, domain, test))
    return test


def check_action(
    c: Context, entry: Entry, shared: dict[Entry, list[s.Rule]]
) -> tuple[Action, Scope]:
    """The action, and the scope in which its body is still to be checked."""
    node = entry.node
    assert isinstance(node, s.Action)
    player = Var("player", PLAYER)
    choosing = told = Scope(making.variable(player, node.span))
    params: list[Parameter] = []
    reasons: dict[Var, frozenset[Secret]] = {}
    rules: list[Rule] = []
    for param in node.params:
        name = param.over.name
        var, domain = _parameter(c, param, choosing)
        _warn_if_unseen(c, domain, player, "These choices depend on")
        hidden = reasons[var] = _kept_from_others(c, node, name, domain, reasons, player)
        params.append(Parameter(var, domain, bool(hidden)))
        term = making.variable(var, name.span, domain)
        # The player knows what they are trying, so by itself it is no secret from them.
        choosing = choosing.bind(name, evolve(term, secrets=frozenset()))
        told = told.bind(name, evolve(term, secrets=hidden))
        if param.combination is not None:
            rules += _rules(c, *_combination_rules(c, param, term, choosing, shared), player)
    if sum(param.combination is not None for param in node.params) > 1:
        message = "An action can take only one combination."
        raise mistake("too-large", node.name.span, message, "Split it into two decisions.")
    rules += _rules(c, [*node.rules, *shared.get(entry, [])], choosing, player)

    sentence = None
    if node.sentence is not None:
        with c.carrying_on():
            sentence = expressions.sentence(c, node.sentence, told)
            for gap in sentence.args:
                if gap.op is not Op.VAR:  # A hidden argument is left out for the others.
                    secrecy.need_public(gap, "Everyone hears this, so it would give away a secret.")
            said = frozenset(gap.data.name for gap in sentence.args if gap.op is Op.VAR)
            told = evolve(told, announced=said)
    routine = Routine(entry.label, (player, *(param.var for param in params)), node.name.span)
    action = Action(
        entry.label, node.name.span, player, tuple(params), tuple(rules), sentence, routine
    )
    return action, told


def showings(action: Action) -> list[Term]:
    """Cards that a move announces are known to be in their zone, until the action moves them."""
    return [
        making.do(
            Op.REVEAL, action.span, making.variable(param.var, action.span), data=action.routine
        )
        for param in action.params
        if not param.is_hidden and not secrecy.is_face_up(param.var.type.zone)
    ]


def is_private(action: Action) -> bool:
    """Whether having any such move depends on what the other seats cannot see."""
    if any(rule.test.secrets for rule in action.rules):
        return True
    for param in action.params:
        is_any_card = param.domain.type.whole and param.var.type.kind == "card"
        looked_at = any(param.var in rule.test.free for rule in action.rules) or any(
            param.var in later.domain.free for later in action.params
        )
        if param.domain.secrets and (looked_at or not is_any_card):
            return True
    return False
