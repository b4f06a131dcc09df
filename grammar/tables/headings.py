"""A sheet's headings as the names of columns: as the file says, or else as is usual."""

from __future__ import annotations

import re
from itertools import count

from attrs import evolve

from ..base.diagnostics import mistake
from ..base.words import did_you_mean, listed, some
from ..syntax import nodes as s
from ..syntax.cells import column_name
from .mentions import Mentions

# Of several for names or for text, the first here is taken.
_USUAL = {
    "name": ("card_name", "cardname", "card_title", "title", "card"),
    "copies": (
        *("qty", "quantity", "count", "card_count", "number_of_copies", "no_of_copies"),
        *("num_copies", "number_of_cards", "no_of_cards", "copies_in_deck", "in_deck"),
        *("anzahl", "aantal", "cantidad", "quantité"),
    ),
    "text": (
        *("card_text", "rules_text", "rule_text", "rules", "effect", "card_effect", "ability"),
        *("ability_text", "effect_text", "abilities", "effects", "description"),
    ),
}


def with_columns_named(rows: s.Rows, table: s.Node, mentions: Mentions) -> s.Rows:
    assert rows.sheet is not None
    names = [_plain(cell.text) or f"column_{n}" for n, cell in enumerate(rows.header, 1)]
    settings = [x for x in rows.sheet.settings if not s.is_word(x.name, "tab")]
    stated = {_position(rows, each.value): each.name.text.lower() for each in settings}
    # A heading that is the name which another column has been given makes way for it.
    names = [f"other_{name}" if name in stated.values() else name for name in names]
    names = [stated.get(index, name) for index, name in enumerate(names)]
    if isinstance(table, s.Cards) and not table.are_tiles:
        for column in (column for column in _USUAL if column not in names):
            free = ["" if index in stated else x for index, x in enumerate(names)]
            if usual := _usual(column, free, rows, table, mentions):
                names[names.index(usual)] = column
    for index, name in enumerate(names):
        if name in names[:index] and name not in _USUAL and not mentions.reads(name):
            names[index] = next(x for n in count(2) if (x := f"{name}_{n}") not in names)
    pairs = list(zip(rows.header, names, strict=True))
    return evolve(
        rows,
        header=tuple(x if column_name(x) == name else evolve(x, text=name) for x, name in pairs),
        renamed=tuple((column_name(x), name) for x, name in pairs if column_name(x) != name),
    )


def _plain(heading: str) -> str:
    """`Cost ($)` is `cost`, and `# of cards` is `no_of_cards`."""
    lower = heading.lower()
    return (
        lower
        if lower.isidentifier()
        else re.sub(r"[\W_]+", "_", lower.replace("#", "no")).strip("_")
    )


def _position(rows: s.Rows, heading: s.Quoted) -> int:
    headings = [cell.text.lower() for cell in rows.header]
    wanted = re.sub("[ -]", "_", heading.text.strip().lower())
    if wanted in headings:
        return headings.index(wanted)
    shown = [cell.text.replace("_", " ") for cell in rows.header]
    hint = did_you_mean(heading.text, shown) or f"It has {some(shown, 12)}."
    raise mistake("unknown-name", heading.span, f"The sheet has no heading `{heading.text}`.", hint)


def _usual(column: str, names: list[str], rows: s.Rows, table: s.Cards, mentions: Mentions) -> str:
    found = [x for x in _USUAL[column] if x in names and x not in mentions.gaps]
    # `card` is also what rules call any card, so only `card of` would be a use of that column.
    found = [x for x in found if not (mentions.as_attribute if x == "card" else mentions.reads)(x)]
    if column == "text":  # Its words may be values, as in `card draw:`.
        texts = {x: [row[names.index(x)].text for row in rows.rows] for x in found}
        found = [x for x in found if not any(map(mentions.names, filter(None, texts[x])))]
    if column == "name" and found and found[0] != _plain(rows.header[0].text):
        firsts = [row[0].text for row in rows.rows]
        is_known_by_first = len(set(firsts)) == len(firsts) and any(map(mentions.names, firsts))
        return "" if table.named or is_known_by_first else found[0]
    if column == "copies" and len(found) > 1:
        cells = [cell for cell in rows.header if _plain(cell.text) in found]
        message = f"{listed([f'`{cell.text}`' for cell in cells])} could each be the copies."
        hint = f'Say which after the file\'s name, as in `, copies "{cells[0].text}"`.'
        raise mistake("bad-table", cells[1].span, message, hint)
    return next(iter(found), "")
