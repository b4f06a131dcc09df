"""What `about` tells the players, with its gaps filled for this player count and options."""

from __future__ import annotations

from collections.abc import Iterator

from ..base.diagnostics import FileError, mistake
from ..base.words import did_you_mean, listed, spaced
from ..loading.loader import Rulebook
from ..model import expressions as e
from ..model import types as t
from ..model.presentation import TOPICS, Prose, Subject
from ..model.rules import Components
from ..syntax import nodes as s
from . import coercion, expressions
from .context import Context, Scope

_COMPONENTS = (
    *("zone", "counter", "marker", "flag", "dice", "board", "piece", "kind of card"),
    "combination",
)


def read_prose(c: Context, rulebook: Rulebook) -> Iterator[Prose]:
    """The game's prose replaces a library's. Any that no longer fits a variant is left out."""
    nodes: dict[str, s.About] = {}
    for node in c.all(s.About):
        first = nodes.get(node.name.text)
        if first and not first.span.source.is_library:
            c.twice(node.name.span, first.name.span, "There is already prose about this.")
        nodes[node.name.text] = node
    for node in nodes.values():
        with c.forgiving(rulebook.is_inherited(node)):
            subject = _subject(c, node)
            name = node.name.text.lower() if subject == "topic" else node.name.text
            yield Prose(subject, name, tuple(_paragraphs(c, node, rulebook)))


def _subject(c: Context, node: s.About) -> Subject:
    name = node.name
    if node.is_heading:
        return "heading"
    if name.text.lower() in TOPICS:
        return "topic"
    if c.candidates(name, lambda entry: entry.kind == "action"):
        return "action"
    if c.candidates(name, lambda entry: entry.kind in _COMPONENTS):
        return "component"
    known = [*TOPICS, *c.labels(lambda entry: entry.kind in ("action", *_COMPONENTS))]
    message = f"Prose is about {listed(TOPICS)}, or an action or a component, not `{name.text}`."
    hint = did_you_mean(name.text, known) or 'Put a heading of your own in quotes: `about "Tips":`.'
    raise mistake("unknown-name", name.span, message, hint)


def _paragraphs(c: Context, node: s.About, rulebook: Rulebook) -> Iterator[str]:
    for paragraph in node.paragraphs:
        try:
            when = paragraph.when and expressions.condition(c, paragraph.when, Scope())
            text = "".join(
                part if isinstance(part, str) else _figure(c, part) for part in paragraph.text.parts
            )
            if not when or any(_known(c, when)):
                yield text
        except FileError as error:
            if not rulebook.is_inherited(node):
                for diagnostic in error.diagnostics:
                    c.report(diagnostic)
            elif not node.span.source.is_library:
                message = "This prose does not fit the variant, and is left out of its rulebook."
                hint = f"Write `replace about {node.name.text}:` in the variant, with new prose."
                c.warn("stale-prose", paragraph.span, message, hint)


def _known(c: Context, value: e.Expr) -> tuple[int, ...]:
    found = coercion.known(c, value)
    if isinstance(found, e.Fixed):
        return found.items
    return () if found.value is None else (found.value,)


def _figure(c: Context, node: s.Expr) -> str:
    value = expressions.check(c, node, Scope())
    return in_words(c.parts, value.type, _known(c, value))


def in_words(parts: Components, type_: t.Type, values: tuple[int, ...]) -> str:
    """Things that are known before play, as a sentence would name them."""

    def name(value: int) -> str:
        match t.thing_of(type_):
            case t.Named(named):
                return spaced(named.labels.get(value, str(value)))
            case t.Card():
                return spaced(parts.faces[value].shown)
            case t.Cell(board):
                return board.cell_name(value)
            case t.PLAYER:
                return parts.seat_names[value]
            case t.FLAG:
                return "yes" if value else "no"
        return str(value)

    return listed(dict.fromkeys(map(name, values))) or "none"
