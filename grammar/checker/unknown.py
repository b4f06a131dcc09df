"""What to say of a name that means no value here, and what its author probably meant."""

from __future__ import annotations

from ..base.diagnostics import FileError, mistake
from ..base.source import written
from ..base.words import did_you_mean, listed
from ..model import types as t
from ..syntax import nodes as s
from ..syntax.cells import column_name
from . import builtins, coercion
from .context import Context, Use, has_value

_OTHER_WORDS = {
    **dict.fromkeys(["yes", "on"], "true"),
    **dict.fromkeys(["no", "off"], "false"),
    **dict.fromkeys(["me", "you", "self", "current_player"], "player"),
    **dict.fromkeys(["nobody", "nothing", "null"], "none"),
    **dict.fromkeys(["everyone", "everybody"], "players"),
}


def not_found(c: Context, use: Use, want: str) -> FileError:
    text, lower = use.name.text, use.name.text.lower()
    if use.owner is not None and t.is_collection(use.owner.type) and lower in c.parts.attributes:
        hint = f"Go through them, as in `total({lower} of card for card in ...)`."
        return coercion.wrong(use.owner, "one card", hint)
    if use.owner is not None and (known := list(builtins.attributes(c, use.owner.type))):
        message = f"`{text}` is not something that {coercion.describe(use.owner.type)} has."
        hint = did_you_mean(text, [*known, *c.labels(lambda entry: entry.takes_owner > 0)])
        return mistake("unknown-name", use.span, message, hint or f"It has {listed(known)}.")
    if use.owner is not None and text in c.parts.attributes:
        return coercion.wrong(use.owner, "one card")
    if not c.entries.get(text) and (hint := _likely_meant(c, use)):
        return mistake("unknown-name", use.span, f"Nothing is called `{text}` here.", hint)
    if want == "zone" and not c.entries.get(text):
        zones = c.labels(lambda entry: entry.kind == "zone")
        if did_you_mean(text, zones):
            return c.unknown(use.name, "zone", zones)
    return c.unknown(use.name, "name", [*use.scope.locals, *c.labels(has_value), *builtins.NAMES])


def _likely_meant(c: Context, use: Use) -> str:
    word = use.name.text.lower()
    if word != use.name.text and (word in use.scope.locals or word in c.labels(has_value)):
        return did_you_mean(use.name.text, [word])
    cards = [
        n for n, (value, _) in use.scope.locals.items() if value and t.kind_of(value.type) == "card"
    ]
    if word in c.parts.attributes and use.owner is None:
        return f"Say of which card: `{word} of {cards[-1] if cards else 'card'}`."
    if use.owner is None and (table := _table_with(c, word)):
        return f"Say of which table: `{word} of {table}`."
    if word == "score" and (scores := [m for m in c.all(s.Standing) if m.kind == "score"]):
        return f"Write what the score stands for: `{written(scores[-1].value.span)}`."
    return f"Write `{_OTHER_WORDS[word]}`." if word in _OTHER_WORDS else ""


def _table_with(c: Context, column: str) -> str:
    for table in c.all(s.Table):
        if isinstance(table.rows, s.Rows) and column in map(column_name, table.rows.header[1:]):
            return table.name.text
    return ""
