"""What a player is asked, where the rules do not put it in words."""

from __future__ import annotations

from ....grammar.base.words import capital, spaced
from ....grammar.model import expressions as e
from ....grammar.model import statements as s
from ....grammar.model import types as t
from ....grammar.model.rules import Rules


def question_for(rules: Rules, action: s.Action) -> str:
    """Such as "Lay which cards?", for a decision at which this is the only action."""
    verb, params = capital(rules.label(action.name)), action.legality.params
    if not params:
        return f"{verb}?"
    cards = (x for x in params if t.kind_of(x.var.type) in ("card", "combination"))
    return verb + _asking(next(cards, params[0]), rules)


def _asking(param: e.Parameter, rules: Rules) -> str:
    kind, several = t.kind_of(param.var.type), "s" * bool(param.amount)
    match kind:
        case "card":
            is_held = any(zone is not rules.zones[0] for zone in t.found_in(param.choices.type))
            return f" which card{several}?" if is_held else " which?"
        case "combination":
            return " which cards?"
        case "player":
            return f": which player{several}?"
        case "cell":
            source = param.choices.items if isinstance(param.choices, e.Filter) else param.choices
            return f" which piece{several}?" if isinstance(source, e.CellsHolding) else " where?"
    return " which?" if several else f": which {spaced(param.var.name)}?"
