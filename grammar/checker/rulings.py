"""What a ruling's `for` names."""

from __future__ import annotations

from ..base.diagnostics import Diagnostic, mistake
from ..syntax import nodes as s
from . import card_texts
from .context import Context

# Each kind that it may name, and what the checker calls that.
_AS_THEY_ARE = (
    *("action", "board", "card", "combination", "counter", "effect", "ending", "flag", "let"),
    *("columns", "dice", "marker", "option", "rule", "table", "zone"),
)
_LABELS = {
    **{kind: kind for kind in _AS_THEY_ARE},
    **dict.fromkeys(("cards", "map", "tiles"), "kind of card"),
    "pieces": "piece",
    "pile": "zone",
    "values": "list of values",
}


def check_labels(c: Context) -> None:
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
