"""Making a value fit the place where it is used, or saying in plain words why it does not."""

from __future__ import annotations

from attrs import evolve

from ..base.diagnostics import FileError, mistake
from ..base.source import Span
from ..base.words import a, did_you_mean
from ..model import expressions as e
from ..model import types as t
from ..model.simplifying import constant, fixed, part_of, values_in
from .context import Context

_LONGEST_WRITTEN_OUT = 1000  # items of a constant range


def describe(type_: t.Type) -> str:
    thing, kind, many = t.thing_of(type_), t.kind_of(type_), t.is_collection(type_)
    if isinstance(type_, t.WholeZone):
        return "a pile" if type_.zone.is_pile else "a zone"
    match thing:
        case t.Flag():
            return "a condition (true or false)"
        case t.Nothing():
            return "`none`"
        case t.Meld(combination):
            return f"a `{combination.name}`"
        case t.Named(values):
            return f"{'several' if many else 'one'} of the {values.noun}"
    return f"several {kind}s" if many else a(kind)


def wrong(value: e.Expr, needed: str, hint: str = "") -> FileError:
    message = f"This is {describe(value.type)}, but {needed} is needed here."
    return mistake("wrong-type", value.span, message, hint)


def why_none(c: Context, value: e.Expr) -> str:
    found = c.simple(value)
    if isinstance(found, e.CardAt | e.First | e.Best) and len(t.found_in(found.type)) == 1:
        (zone,) = t.found_in(found.type)
        if isinstance(found, e.CardAt):
            is_any_card = isinstance(found.depth, e.Constant) and found.depth.value == 1
        else:
            is_any_card = isinstance(found.items.type, t.WholeZone)
        if is_any_card:
            return f"There is no card here while `{zone.name}` is empty"
        return f"There is no such card in `{zone.name}` just now"
    if isinstance(found, e.Read):
        return f"The marker `{found.variable.name}` is on nothing just now"
    return f"This is {'nobody' if t.kind_of(value.type) == 'player' else '`none`'} just now"


def required(c: Context, value: e.Expr, consequence: str) -> e.Expr:
    """The same value, which stops the game with an explanation if it turns out to be none."""
    if not isinstance(value.type, t.Optional):
        return value
    return insisted_on(value, f"{why_none(c, value)}, {consequence}.")


def insisted_on(value: e.Expr, complaint: str) -> e.Expr:
    if not isinstance(value.type, t.Optional):
        return value
    return e.Required(value, complaint, type=value.type.item, span=value.span)


def cards_named(c: Context, name: str, span: Span) -> e.Expr:
    faces = [i for i, face in enumerate(c.parts.faces) if name in (face.name, face.unique)]
    if not faces:
        hint = did_you_mean(name, [face.name for face in c.parts.faces])
        raise mistake("unknown-name", span, f"There is no card called `{name}`.", hint)
    return constant(t.CARD, span, faces[0]) if len(faces) == 1 else fixed(t.CARDS, span, faces)


def toward(c: Context, value: e.Expr, other: t.Type) -> e.Expr:
    """Suit another type: a number may be a card's name, and a named value a die's number."""
    thing = t.thing_of(other)
    if value.type == t.NUMBER and isinstance(thing, t.Card):
        known = c.simple(value)
        if isinstance(known, e.Constant):
            return cards_named(c, str(known.value), value.span)
    if isinstance(value.type, t.Named) and isinstance(thing, t.Named):
        ours, theirs = value.type.values, thing.values
        if ours is not theirs and (ours.is_of_dice or theirs.is_of_dice):
            return e.Arithmetic("+", value, constant(t.NUMBER, value.span, 0), span=value.span)
    if t.kind_of(value.type) == "none" and not isinstance(thing, t.Number | t.Flag | t.Nothing):
        if isinstance(thing, t.Card | t.Meld):
            thing = evolve(thing, found_in=frozenset())
        if t.is_collection(other):
            return fixed(t.SetOf(thing), value.span, ())
        return constant(t.Optional(thing), value.span, None)
    return value


def alike(c: Context, value: e.Expr, other: t.Type) -> bool:
    """Whether a value is, or holds, a sort of thing that can go with another."""
    ours, theirs = t.thing_of(value.type), t.thing_of(other)
    if isinstance(ours, t.Number) and isinstance(theirs, t.Named):
        values = theirs.values
        is_ranks = any(each.rank_names is values for each in c.parts.combinations.values())
        return values.has_numerals or is_ranks or not is_constant(c, value)
    if isinstance(ours, t.Named):
        return ours.values is theirs.values if isinstance(theirs, t.Named) else theirs == t.NUMBER
    if isinstance(ours, t.Meld) and isinstance(theirs, t.Meld):
        return ours.combination is theirs.combination
    return t.kind_of(value.type) == t.kind_of(other)


def common(c: Context, left: e.Expr, right: e.Expr) -> tuple[e.Expr, e.Expr]:
    """Two values that are to be compared, or to stand in each other's place."""
    left, right = toward(c, left, right.type), toward(c, right, left.type)
    if not alike(c, left, right.type) or not alike(c, right, left.type):
        kinds = {t.kind_of(left.type), t.kind_of(right.type)}
        message = f"This is {describe(right.type)}, which cannot go with {describe(left.type)}."
        hint = "A number is never `none`." if "none" in kinds else ""
        if kinds == {"card", "name"}:
            hint = "Test an attribute: `any card in hand where rank of card is ...`."
        raise mistake("wrong-type", right.span, message, hint)
    return left, right


def number(c: Context, value: e.Expr) -> e.Expr:
    if t.is_collection(value.type):
        hint = "Use `count(...)` for how many there are."
        if isinstance(c.origin(value), e.CardAttribute):
            hint = "Some cards have several values. Test one with `in`, or use `highest(...)`."
        if isinstance(value, e.Goods):
            hint = f"Say which: `{value.variable.name} of ...`. {hint}"
        raise wrong(value, "a number", hint)
    if not t.is_numeric(value.type):
        raise wrong(value, "a number")
    return required(c, value, "so it has no number")


def condition(c: Context, value: e.Expr) -> e.Expr:
    if isinstance(c.origin(value), e.Among):  # `Love in hand` is also whether there are any.
        return e.HasAny(value, span=value.span)
    if value.type != t.FLAG:
        many = t.is_collection(value.type)
        hint = "Put `any` or `no` before it." if many else "Compare it with something."
        raise wrong(value, "a condition (true or false)", hint)
    return value


def one(c: Context, value: e.Expr, type_: t.Type) -> e.Expr:
    """A single thing of a type. It may be `none` only if the type is optional."""
    if type_ == t.FLAG:
        return condition(c, value)
    if type_ == t.NUMBER:
        return number(c, value)
    value = toward(c, value, type_)
    many = t.is_collection(value.type)
    if many or not alike(c, value, type_):
        is_near = many and t.kind_of(value.type) == t.kind_of(type_)
        raise wrong(value, describe(type_), "Pick one with `first(...)`." if is_near else "")
    if isinstance(type_, t.Optional):
        return value
    return required(c, value, f"but {describe(type_)} is needed")


def collection(value: e.Expr) -> e.Expr:
    thing = t.thing_of(value.type)
    if t.is_collection(value.type):
        return value
    if isinstance(thing, t.Meld):
        meld = insisted_on(value, "This is `none` just now, so it has no cards.")
        return e.CardsOf(meld, type=t.ListOf(t.Card(thing.found_in)), span=value.span)
    if isinstance(thing, t.Cell):
        return as_collection(value)
    if isinstance(value, e.Member) and isinstance(value.items.type, t.ListOf):  # `6 in dice`
        return among(value.thing, value.items, value.span)
    raise wrong(value, "a collection, such as a zone or `players`,")


def among(things: e.Expr, items: e.Expr, span: Span) -> e.Expr:
    return e.Among(as_collection(things), items, type=part_of(items.type), span=span)


def collection_type(item: t.Type) -> t.Type:
    """Numbers and cards can repeat, and so can named values that are numbers at heart."""
    is_numbers = isinstance(item, t.Named) and (item.is_loose or item.values.has_numerals)
    return t.ListOf(item) if is_numbers or isinstance(item, t.Number | t.Card) else t.SetOf(item)


def as_collection(value: e.Expr) -> e.Expr:
    """A collection as it is, and one thing as a collection of one. `none` makes an empty one."""
    if t.is_collection(value.type):
        return value
    return e.Listing((value,), type=collection_type(t.thing_of(value.type)), span=value.span)


def several(c: Context, value: e.Expr, type_: t.Type) -> e.Expr:
    """One or more things of a type, as a collection."""
    value = toward(c, value, type_)
    if t.kind_of(value.type) != t.kind_of(type_):
        raise wrong(value, f"{a(t.kind_of(type_))}, or several,")
    return as_collection(value)


def zone(value: e.Expr) -> e.Expr:
    if not isinstance(value.type, t.WholeZone):
        hint = "Name their zone: `hand`, `hand of opponent`, or when dealing `each hand`."
        if isinstance(value, e.Listing) and len(zones := t.found_in(value.type)) == 1:
            (whole,) = zones
            if whole.axes and whole.axes[-1].per not in ("player", "team"):
                raise wrong(value, "a zone", f"Say which: `{whole.name} of ...`.")
        raise wrong(value, "a zone", hint if t.kind_of(value.type) == "player" else "")
    return value


def pile(value: e.Expr) -> e.Expr:
    (found,) = t.found_in(zone(value).type)
    if not found.is_pile:
        raise mistake(
            "not-a-pile",
            value.span,
            f"`{found.name}` is a zone, whose cards lie in no order.",
            f"For a top, a bottom and shuffling, declare it as `pile {found.name}`.",
        )
    return value


# What must be known before play starts


def is_constant(c: Context, value: e.Expr) -> bool:
    return isinstance(c.simple(value), e.Constant | e.Fixed)


def known(c: Context, value: e.Expr) -> e.Constant | e.Fixed:
    found = c.simple(value)
    if not isinstance(found, e.Constant | e.Fixed):
        raise mistake(
            "not-constant",
            value.span,
            "This must be known before play starts.",
            "Use numbers, options, rulings and `count(players)` here.",
        )
    return evolve(found, span=value.span)


def known_number(c: Context, value: e.Expr, allowed: range | None = None) -> int:
    (found,) = values_in(known(c, number(c, value)))
    if allowed is not None and found not in allowed:
        message = f"This is {found:,}, but it must be from {allowed[0]:,} to {allowed[-1]:,}."
        raise mistake("bad-number", value.span, message)
    return found


def known_values(c: Context, value: e.Expr) -> tuple[int, ...]:
    """Each different value of something constant, be it one thing, a list or a range."""
    match c.simple(value):
        case e.Listing(items):
            return tuple(sorted({each for item in items for each in known_values(c, item)}))
        case e.Range(first, last):
            low, high = known_number(c, first), known_number(c, last)
            if high - low >= _LONGEST_WRITTEN_OUT:
                message = f"This has over {_LONGEST_WRITTEN_OUT:,} values."
                raise mistake("too-large", value.span, message, "Use a shorter range.")
            return tuple(range(low, high + 1))
    return tuple(sorted(set(values_in(known(c, value)))))
