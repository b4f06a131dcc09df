"""Making a value fit the place where it is used, or saying in plain words why it does not."""

from __future__ import annotations

from attrs import evolve

from ..base.diagnostics import FileError, mistake
from ..base.source import Span
from ..base.words import a, did_you_mean
from ..model.terms import CARD, CARDS, NUMBER, Op, Term, Type
from . import making
from .context import Context


def describe(type_: Type) -> str:
    if type_.whole and type_.zone:
        return "a pile" if type_.zone.is_pile else "a zone"
    if type_.kind == "flag":
        return "a condition (true or false)"
    if type_.kind == "none":
        return "`none`"
    if type_.kind == "combination":
        return f"a `{type_.names}`"
    if type_.kind == "name":
        noun = type_.names.removeprefix("rank:")
        noun = f"ranks of `{noun}`" if noun != type_.names else f"`{noun}`"
        return f"several of the {noun}" if type_.many else f"one of the {noun}"
    return f"several {type_.kind}s" if type_.many else a(type_.kind)


def wrong(term: Term, needed: str, hint: str = "") -> FileError:
    message = f"This is {describe(term.type)}, but {needed} is needed here."
    return mistake("wrong-type", term.span, message, hint)


def why_none(term: Term) -> str:
    if term.op in (Op.AT, Op.FIRST, Op.BEST) and term.type.zone:
        if term.args[0].type.whole and (term.op is not Op.AT or term.args[1].data == 1):
            return f"There is no card here while `{term.type.zone.name}` is empty"
        return f"There is no such card in `{term.type.zone.name}` just now"
    if term.op is Op.VALUE:
        return f"The marker `{term.data.name}` is on nothing just now"
    return f"This is {'nobody' if term.type.kind == 'player' else '`none`'} just now"


def cards_named(c: Context, name: str, span: Span) -> Term | None:
    faces = [i for i, face in enumerate(c.faces) if name in (face.name, face.unique)]
    if len(faces) == 1:
        return making.const(CARD, span, faces[0])
    return making.const_set(CARDS, span, faces) if faces else None


def need_cards_named(c: Context, name: str, span: Span) -> Term:
    if found := cards_named(c, name, span):
        return found
    hint = did_you_mean(name, [face.name for face in c.faces])
    raise mistake("unknown-name", span, f"There is no card called `{name}`.", hint)


def toward(c: Context, term: Term, other: Type) -> Term:
    """Read a bare number as a card's name, or `none` as a missing thing, to suit another type."""
    if term.op is Op.CONST and term.type == NUMBER and other.kind == "card":
        return need_cards_named(c, str(term.data), term.span)
    if term.type.kind == "none" and other.kind not in ("number", "flag", "none"):
        if other.many:
            return making.const_set(Type(other.kind, other.names), term.span, [])
        return evolve(term, type=Type(other.kind, other.names, optional=True))
    return term


def alike(c: Context, left: Term, right: Term) -> bool:
    """Whether two terms are, or hold, the same sort of thing."""
    kinds = {left.type.kind, right.type.kind}
    if kinds == {"number", "name"}:
        number, named = (left, right) if left.type.kind == "number" else (right, left)
        has_numerals = any(label.isdigit() for label in c.names[named.type.names].values())
        return has_numerals or number.op is not Op.CONST or named.type.names.startswith("rank:")
    return len(kinds) == 1 and (kinds == {"card"} or left.type.names == right.type.names)


def number(term: Term) -> Term:
    if term.type.many or term.type.kind not in ("number", "name"):
        hint = "Use `count(...)` for how many there are." if term.type.many else ""
        if term.op is Op.TABLE and term.type.many:
            hint = "Some cards have several values. Test one with `in`, or use `highest(...)`."
        raise wrong(term, "a number", hint)
    return making.sure(term, f"{why_none(term)}, so it has no number.")


def condition(term: Term) -> Term:
    if term.how == "matching":  # `Love in hand` is both those cards, and whether there are any.
        return making.any_of(term)
    if term.type.kind != "flag" or term.type.many:
        hint = "Put `any` or `no` before it." if term.type.many else "Compare it with something."
        raise wrong(term, "a condition (true or false)", hint)
    return term


def one(c: Context, term: Term, type_: Type) -> Term:
    """A single thing of a type. It may be `none` only if the type is optional."""
    if type_.kind == "flag":
        return condition(term)
    if type_.kind == "number":
        return number(term)
    term = toward(c, term, type_)
    if term.type.many or not alike(c, term, Term(Op.VAR, type_, term.span)):
        hint = "Pick one with `first(...)`." if term.type.kind == type_.kind else ""
        raise wrong(term, describe(type_), hint if term.type.many else "")
    complaint = f"{why_none(term)}, but {describe(type_)} is needed."
    return term if type_.optional else making.sure(term, complaint)


def collection(term: Term) -> Term:
    if term.type.kind == "combination" and not term.type.many:
        term = making.sure(term, "This is `none` just now, so it has no cards.")
        type_ = Type("card", term.type.names, many=True)
        return making.make(Op.CARDS_OF, type_, term.span, term)
    if term.type.kind == "cell":
        return making.as_many(term)
    if not term.type.many:
        raise wrong(term, "a collection, such as a zone or `players`,")
    return term


def several(c: Context, term: Term, type_: Type) -> Term:
    """One or more things of a type, as a collection."""
    term = toward(c, term, type_)
    if term.type.kind != type_.kind:
        raise wrong(term, f"{a(type_.kind)}, or several,")
    return making.as_many(term)


def zone(term: Term) -> Term:
    if not term.type.whole:
        hint = "Name their zone: `hand`, `hand of opponent`, or when dealing `each hand`."
        raise wrong(term, "a zone", hint if term.type.kind == "player" else "")
    return term


def pile(term: Term) -> Term:
    found = zone(term).type.zone
    if found and not found.is_pile:
        raise mistake(
            "not-a-pile",
            term.span,
            f"`{found.name}` is a zone, whose cards lie in no order.",
            f"For a top, a bottom and shuffling, declare it as `pile {found.name}`.",
        )
    return term


def fixed(term: Term, least: int | None = None, most: int | None = None) -> int:
    """A number that is known before play starts."""
    value: int = constant(number(term)).data
    if least is not None and most is not None and not least <= value <= most:
        message = f"This is {value:,}, but it must be from {least:,} to {most:,}."
        raise mistake("bad-number", term.span, message)
    return value


def constant(term: Term) -> Term:
    if term.op is not Op.CONST:
        raise mistake(
            "not-constant",
            term.span,
            "This must be known before play starts.",
            "Use numbers, options, rulings and `count(players)` here.",
        )
    return term


def common(c: Context, left: Term, right: Term) -> tuple[Term, Term]:
    """Two terms that are to be compared, or to stand in each other's place."""
    left, right = toward(c, left, right.type), toward(c, right, left.type)
    if not alike(c, left, right):
        message = f"This is {describe(right.type)}, which cannot go with {describe(left.type)}."
        hint = "A number is never `none`." if "none" in (left.type.kind, right.type.kind) else ""
        if {left.type.kind, right.type.kind} == {"card", "name"}:
            hint = "Test an attribute: `any card in hand where rank of card is ...`."
        raise mistake("wrong-type", right.span, message, hint)
    return left, right


def most_items(c: Context, items: Term) -> int:
    """The largest that a collection can be."""
    match items.type.kind:
        case "card":
            return max(len(c.faces), sum(face.copies for face in c.faces))
        case "player":
            return c.seats
        case "cell":
            return len(c.board.cells) if c.board else 0
    return items.high - items.low + 1
