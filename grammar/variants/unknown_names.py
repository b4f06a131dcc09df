"""What to say when a variant names something that its game does not have."""

from __future__ import annotations

from collections.abc import Sequence

from ..base.diagnostics import FileError, mistake
from ..base.source import Span
from ..base.words import did_you_mean, listed
from ..syntax.names import family, reference
from .draft import Draft

_NAMES_LISTED = 12


def missing(draft: Draft, kinds: Sequence[str], name: str, at: Span, game: Span) -> FileError:
    """Shows the likeliest thing that was meant, or else the game that lacks it."""
    is_any_kind = len(kinds) > 2
    message = f"The game has no {listed(kinds, 'or')} called `{name}`."
    if is_any_kind:
        message = f"The game has nothing called `{name}`."
    hint, place = "", (game, "The game is:")
    everything = draft.everything()
    families = {family(kind) for kind in kinds}
    alike = {named.name: named.span for named in everything if named.key[0] in families}
    if "card" in kinds:
        alike |= {card.text: card.span for card, _ in draft.cards()}

    if not name:
        message = f"The game has no `{kinds[0]}` line."
        hint = "To add one, leave out `replace`."
    elif namesake := next((named for named in everything if named.name == name), None):
        if namesake.key[0] in families:
            message = f"Nothing after `for` has a rule called `{name}`."
        within = f", in `{namesake.within}`" if namesake.within else ""
        place = (namesake.span, f"It has `{namesake}`{within}:")
    elif hint := did_you_mean(name, alike):
        place = (alike[hint.partition("`")[2].rpartition("`")[0]], "The nearest name is here:")
    elif not is_any_kind and 0 < len(alike) <= _NAMES_LISTED:
        hint = f"It has {listed(map(reference, alike))}."
    else:
        hint = "`nightdsl rules GAME --names` lists what a variant can change."
    return mistake("unknown-name", at, message, hint, place)
