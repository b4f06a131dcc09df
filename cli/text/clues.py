"""What is known of some hidden cards, in the words of the card tables."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from ...grammar.base.words import listed, spaced
from ...grammar.model import types as t
from ...grammar.model.rules import Rules

_MOST_VALUES = 8  # A column with more is more likely a card's points than something to ask about.


def columns_of_clues(rules: Rules) -> Iterator[list[str]]:
    """For each column that is worth telling of, the word that each face has in it."""
    for column, type_ in rules.attributes.items():
        thing = t.thing_of(type_)
        labels = thing.values.labels if isinstance(thing, t.Named) else {}
        cells = (face.attributes.get(column, ()) for face in rules.faces)
        words = [spaced(" or ".join(labels.get(x, str(x)) for x in cell)) for cell in cells]
        if t.is_numeric(thing) and len(set(words)) <= _MOST_VALUES:
            yield words


def clue_words(rules: Rules, possible: Collection[str]) -> str:
    """Such as `red; not 1 or 2`. It is empty if nothing has been ruled out."""
    parts = []
    for words in columns_of_clues(rules):
        left = {
            word for face, word in zip(rules.faces, words, strict=True) if face.shown in possible
        }
        everything = [word for word in dict.fromkeys(words) if word]
        kept, gone = ([x for x in everything if (x in left) == keep] for keep in (True, False))
        if kept and gone:
            parts.append(
                listed(kept, "or") if len(kept) <= len(gone) else f"not {listed(gone, 'or')}"
            )
    return "; ".join(parts)
