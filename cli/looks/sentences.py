"""What can be said of a game from its declarations. Of an intricate rule, less is said."""

from __future__ import annotations

from collections.abc import Iterator

from ...grammar.base.words import a, capital, counted, is_plural, listed, spaced
from ...grammar.checker.prose import in_words
from ...grammar.model import expressions as e
from ...grammar.model import statements as s
from ...grammar.model import types as t
from ...grammar.model.components import UNMATCHED, Combination, Rank
from ...grammar.model.places import Place, Zone
from ...grammar.model.rules import Rules
from ...grammar.model.simplifying import simplified
from ...interpreter.lowering.scores import name_of_sum

_SEEN = {
    "face up": "face up",
    "face down": "face down",
    "seen by owner": "hidden from the others",
    "seen by team": "hidden from the other teams",
    "seen by others": "seen by everyone but its owner",
}


def filled(rules: Rules, sentence: e.Sentence, player: str = "a player") -> str:
    """A gap that only a game in progress can fill is left as dots."""

    def gap(written: e.Expr) -> str:
        value = simplified(rules, written)
        if isinstance(value, e.Constant) and value.value is not None:
            return in_words(rules, value.type, (value.value,))
        return player if value.type in (t.PLAYER, t.Optional(t.PLAYER)) else "…"

    text = "".join(part if isinstance(part, str) else gap(part) for part in sentence.parts)
    return capital(text.replace("….", "…"))


def _place(rules: Rules, place: Place) -> str:
    return f"{'your' if place.per in ('player', 'team') else 'the'} {rules.label(place.name)}"


def _own(rules: Rules, value: e.Expr, player: e.Var) -> str:
    """A shared place or the mover's own, in words; or nothing."""
    match simplified(rules, value):
        case e.ZoneOf(place, owners) | e.Read(place, owners) | e.Goods(place, owners) if all(
            isinstance(owner, e.Local) and owner.var is player for owner in owners
        ):
            return _place(rules, place)
    return ""


def _number(rules: Rules, value: e.Expr) -> int | None:
    found = simplified(rules, value)
    return found.value if isinstance(found, e.Constant) and t.is_numeric(found.type) else None


def zone_words(rules: Rules, zone: Zone) -> str:
    what = "A pile" if zone.is_pile else "Cards"
    whose = {"player": "Each player has their own. ", "team": "Each team has its own. "}
    return f"{whose.get(zone.per, '')}{what}, {_SEEN[zone.visibility]}."


def rank_words(combination: Combination, rank: Rank, rules: Rules) -> str:
    by = "" if combination.by == UNMATCHED else rules.label(combination.by.partition("(")[0])
    parts = []
    for group in rank.groups:
        low, high = group.sizes[0] // group.width, group.sizes[-1] // group.width
        size = (
            str(low) if low == high else f"{low} to {high}" if high - low < 4 else f"{low} or more"
        )
        things = {2: "pairs", 3: "triples"}.get(group.width, "card" if high == 1 else "cards")
        shape = {"alike": f" of one {by}" * (high > 1), "in a row": " in a row", "cards": ""}
        parts.append(f"{size} {things}{shape[group.shape]}")
    return listed(parts) + (f", all of one {rules.label(rank.same)}." if rank.same else ".")


def action_words(rules: Rules, action: s.Action) -> str:
    """What is chosen, what plainly follows, and what a refused player would be told."""
    player = action.legality.player
    chosen = [_chosen(rules, param, player) for param in action.legality.params]
    words = [f"Choose {listed(chosen)}."] if chosen else []
    if not action.routine.hooks.instead:
        effects = [_effect(rules, x, action) for x in action.routine.bodies[0][1]]
        words += filter(None, effects)
        if any(effects) and not all(effects):  # Or what is said would look like all of it.
            words.append("(It does more than this.)")
    if not words and action.sentence:
        words.append(filled(rules, action.sentence, "the player"))
    limits = [f"“{filled(rules, sentence)}”" for sentence in action.refusals]
    return " ".join([*words, *(["You may be refused:", *limits] if limits else [])])


def _chosen(rules: Rules, param: e.Parameter, player: e.Var) -> str:
    source = simplified(rules, param.choices)
    while isinstance(source, e.Filter | e.Melds):
        source = source.items if isinstance(source, e.Filter) else source.zone
    where = _own(rules, source, player)
    thing = t.thing_of(param.var.type)
    noun = {"card": "card", "player": "player", "cell": "space"}.get(t.kind_of(thing))
    if isinstance(thing, t.Meld):
        noun = f"{rules.label(thing.combination.name)} of cards"
    elif isinstance(source, e.CellsHolding):
        noun = "piece"
    elif isinstance(source, e.Range):
        ends = _number(rules, source.low), _number(rules, source.high)
        noun = f"number from {ends[0]} to {ends[1]}" if None not in ends else "number"
    words = a(noun or spaced(param.var.name))
    if param.amount:
        size = _number(rules, param.amount.low) if param.amount.low is param.amount.high else None
        words = counted(size, noun) if size and noun else f"some {noun or 'thing'}s"
    return f"{words} from {where}" if where else words


def _effect(rules: Rules, node: s.Statement, action: s.Action) -> str:
    player, params = action.legality.player, [param.var for param in action.legality.params]
    match node:
        case s.Move([e.Local(var)], _, target) if var in params and _own(rules, target, player):
            them = "them" if t.is_collection(var.type) or isinstance(var.type, t.Meld) else "it"
            return f"Move {them} to {_own(rules, target, player)}."
        case s.Deal(count, source, _, target) if not isinstance(target, Zone):
            size, ends = _number(rules, count), [_own(rules, x, player) for x in (source, target)]
            if size and all(ends):
                return f"Take {counted(size, 'card')} from {ends[0]} to {ends[1]}."
        case s.Assign(target, e.Arithmetic("+" | "-" as op, left, right)) if left is target:
            size, counter = _number(rules, right), _own(rules, target, player)
            if size and counter and rules.is_shown(target.variable):
                return f"Add {size} to {counter}." if op == "+" else f"Take {size} from {counter}."
        case s.Put(kind, _, e.Listing([e.Local(var)])) if var in params:
            return f"Put {a(rules.label(kind.name))} there."
        case s.Slide(e.Local(var)) if var in params:
            return "Move the piece."
    return ""


def ending_tests(rules: Rules) -> Iterator[tuple[s.EndingTest, bool]]:
    """Each ending once, with whether it waits for `play` to finish."""
    hooks = ((hook, x is rules.flow.play) for x in rules.flow.routines for hook in x.hooks.all)
    found = {x.ending: (x, is_last) for x, is_last in hooks if isinstance(x, s.EndingTest)}
    return (found[ending] for ending in rules.endings if ending in found)


def ending_words(rules: Rules, test: s.EndingTest, is_last: bool) -> str:
    """When it comes, and who wins."""
    if test.sentence and test.sentence.parts:
        cause = filled(rules, test.sentence)
    elif test.when:
        cause = capital(_condition(rules, simplified(rules, test.when)))
    else:
        cause = "The last turn has been played." * is_last
    is_said = " win" in cause and isinstance(test.who, s.Ranking) and not test.who.tie_break
    return cause if is_said else f"{cause} {outcome_words(rules, test)}".strip()


def _condition(rules: Rules, holds: e.Expr) -> str:
    match holds:
        case e.HasLine(_, length):
            return f"a player has {length} in a line."
        case e.HasAny(e.Filter(var, _, test)) if var.type == t.PLAYER:
            return _condition(rules, test)
        case e.Not(e.HasAny(e.ZoneOf(zone, owners))):
            whose = "a player's" if owners else "the"
            return f"there are no cards left in {whose} {rules.label(zone.name)}."
        case e.Compare("<=" | "<" | "is" as op, e.Constant(int(goal)), e.Read(counter)):
            return _reaching(rules, counter, "reach", goal + (op == "<"))
        case e.Compare("is", e.Read(counter), e.Constant(int(goal))):
            return _reaching(rules, counter, "reach", goal)
        case e.Compare("<=" | "<" as op, e.Read(counter), e.Constant(int(goal))):
            return _reaching(rules, counter, "fall", goal - (op == "<"))
        case e.Compare("is", e.Round(), e.Constant(int(last))):
            return f"round {last} has been reached."
    return ""


def _reaching(rules: Rules, counter: e.Variable, verb: str, goal: int) -> str:
    if counter.type != t.NUMBER or not rules.is_shown(counter):
        return ""
    label = rules.label(counter.name)
    forms = {"reach": ("reaches", "reach"), "fall": ("falls to", "fall to")}[verb]
    return f"{'a player’s' if counter.axes else 'the'} {label} {forms[is_plural(label)]} {goal}."


def _extreme(rules: Rules, ranking: s.Ranking) -> str:
    name = name_of_sum(rules, ranking.key)
    if isinstance(ranking.key, e.Count):
        is_cards = t.kind_of(ranking.key.items.type) == "card"
        name = name if is_plural(name) else f"{name} cards" if is_cards else f"{name}s"
    elif not isinstance(ranking.key, e.Use | e.Read):
        name = "score"
    ways = ("most", "fewest") if is_plural(name) else ("highest", "lowest")
    return f"the {ways[ranking.extreme == 'lowest']} {name}"


def outcome_words(rules: Rules, test: s.EndingTest) -> str:
    verb = "loses" if test.ending.is_loss else "wins"
    if not isinstance(test.who, s.Ranking):
        match simplified(rules, test.who):
            case e.Fixed(()) | e.Listing(()):
                return "It is a draw." if verb == "wins" else "Everyone wins."
            case e.Fixed(seats) if len(seats) == rules.seats:
                return f"Everyone {verb}."
            case e.Listing([e.Local()]):
                return f"That player {verb}."
        return ""
    breaks, ranking = [], test.who.tie_break
    while ranking:
        breaks.append(_extreme(rules, ranking))
        ranking = ranking.tie_break
    ties = f" A tie goes to {', and then '.join(breaks)}." if breaks else ""
    return f"Whoever has {_extreme(rules, test.who)} {verb}.{ties}"


def ending_reasons(rules: Rules) -> dict[str, str]:
    """What a table adds to each ending's own sentence: a reason if it has none, and tie-breaks."""
    reasons = {}
    for test, is_last in ending_tests(rules):
        name, is_ranked = test.ending.name, isinstance(test.who, s.Ranking)
        if test.sentence and test.sentence.parts:
            has_breaks = isinstance(test.who, s.Ranking) and test.who.tie_break
            reasons[name] = outcome_words(rules, test) if has_breaks else ""
        else:
            cause = capital(_condition(rules, simplified(rules, test.when))) if test.when else ""
            if not cause and not (is_last and is_ranked):
                cause = f"The game is over: {spaced(name)}."
            reasons[name] = f"{cause} {outcome_words(rules, test) * is_ranked}".strip()
    return reasons
