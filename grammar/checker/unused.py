"""What never comes into play."""

from __future__ import annotations

from ..syntax import nodes as s
from ..syntax.trees import nodes_in
from .context import Scope, Use
from .routines import Routines


def check_unused(routines: Routines, scope: Scope) -> None:
    """Warn of it, and still look for mistakes in it."""
    c = routines.c
    is_sound = not any(d.severity == "error" for d in c.diagnostics)
    own = [e for es in c.entries.values() for e in es if not e.name.span.source.is_library]
    unreached = routines.unreached()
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
                routines.action(entry)
            elif entry.kind == "effect" and not entry.params:
                routines.effect(entry, [])
            elif entry.kind == "let" and not entry.params and entry.resolve:
                entry.resolve(Use(entry.name, scope))
    for hook in unreached if is_sound else ():
        if not hook.span.source.is_library:
            message = f"The moment for `{hook.name.text}` never comes."
            c.warn("unused", hook.name.span, message, "Check what it is `before` or `after`.")
    if is_sound and c.all(s.CardText) and not routines.follows_cards:
        text = c.all(s.CardText)[0]
        c.warn("unused", text.names[0].span, "No card is ever followed.", "Write `follow card`.")
