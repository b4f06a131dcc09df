"""Collections with repeats: sorted in the scratch array, or kept on the stack of `kernel.kept`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from attrs import evolve

from ....grammar.base.source import Span
from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ....grammar.model.bounds import most_items
from ...core import nodes as core
from ...core import ops
from ...core.layout import KEPT_TOP, UNPLACED
from ...core.nodes import ONE, ZERO, Expr
from ...kernel import kept
from . import places
from .frame import Frame, Item, Visit

# A list that is known to be no longer than this has room for all that it can hold.
LONGEST_LIST = 100_000
# Any other has room for this many numbers, or for every card this many times.
_ROOM_FOR_NUMBERS = 10_000
_ROOM_PER_CARD = 4
_CROSSED_OFF = t.NUMBER_LIMIT + 1
_SIFTING_SIZE = 20


def is_cards(type_: t.Type) -> bool:
    return t.kind_of(type_) in ("card", "combination")


def room_for(f: Frame, items: e.Expr) -> int:
    if (most := _most(f, items)) <= LONGEST_LIST:
        return most
    return _ROOM_PER_CARD * f.places.cards if is_cards(items.type) else _ROOM_FOR_NUMBERS


def _most(f: Frame, items: e.Expr) -> int:
    if isinstance(items.type, t.WholeZone | t.PartOf):
        return f.places.capacity(places.declaration(items))
    match items:
        case e.Listing(listed):
            return sum(_most(f, item) if t.is_collection(item.type) else 1 for item in listed)
        case e.Filter(_, inner) | e.Without(inner):
            return _most(f, inner)
    return most_items(f.plan.rules, items)


def _fail_for_length(f: Frame, span: Span) -> None:
    hint = "Give the counters that it uses a range, so that it has room for all that it can hold."
    f.fail("too-large", span, ["This list is too long to keep."], hint)


def each_copy(f: Frame, span: Span, item: Item, visit: Visit) -> None:
    if item.copies == ONE:
        visit(item)
        return
    with f.counting(span, 0, f.local(item.copies), f.places.most_copies):
        visit(evolve(item, copies=ONE))


# Where a card lies


def located(f: Frame, card: Item) -> Item:
    """With its zone and position as they are now."""
    if card.handle == ZERO:
        return card
    zone, position = f.local(card.zone), f.local(card.position)
    with f.when(card.handle):
        word = f.result_of(kept.word_at, ops.add(card.handle, -1))
        f.set(zone, f.result_of(kept.zone_in, word))
        f.set(position, f.result_of(kept.position_of, word))
    return evolve(card, zone=zone, position=position)


def is_unplaced(card: Item) -> Expr:
    return ops.op("==", card.position, UNPLACED)


def detached(f: Frame, card: Item) -> Item:
    """A card that is only named is a new one each time that it joins or leaves a collection."""
    card = located(f, card)
    return evolve(card, handle=f.pin(ops.select(is_unplaced(card), 0, card.handle)))


def _word(f: Frame, type_: t.Type, item: Item) -> Expr:
    return f.result_of(kept.entry, *detached(f, item).parts) if is_cards(type_) else item.value


# The scratch array


@contextmanager
def scratch(f: Frame, room: int) -> Iterator[int]:
    """Where a part of it starts. No call or decision may come while the part is in use."""
    start = f.scratch_top
    f.scratch_top += room
    f.plan.scratch_size = max(f.plan.scratch_size, f.scratch_top)
    yield start
    f.scratch_top = start


def fill(f: Frame, items: e.Expr, start: int, word: Callable[[Item], Expr]) -> Expr:
    """Write a word for each of a collection's items, in no special order. Returns how many."""
    room, count = room_for(f, items), f.local(0)

    def append(item: Item) -> None:
        if room < _most(f, items):
            with f.when(ops.op("<=", room, count)):
                _fail_for_length(f, items.span)
        f.store(ops.add(count, start), word(item), "scratch")
        f.set(count, ops.add(count, 1))

    def add(part: e.Expr) -> None:
        if t.is_collection(part.type):
            f.each(part, lambda item: each_copy(f, items.span, item, append))
        else:
            item = f.placed(part)
            item = evolve(item, value=f.pin(item.value))
            is_optional = isinstance(part.type, t.Optional)
            with f.when(ops.op("!=", item.value, -1) if is_optional else ONE):
                append(item)

    if isinstance(items, e.Mapped):
        var, each = items.var, items.each

        def add_for(item: Item) -> None:
            f.name_item(var, item)
            each_copy(f, items.span, item, lambda _: add(each))

        f.each(items.items, add_for)
    else:
        for part in items.items if isinstance(items, e.Listing) else [items]:
            add(part)
    return count


def each_listed(f: Frame, listing: e.Listing | e.Mapped, visit: Visit) -> None:
    room, are_cards = room_for(f, listing), is_cards(listing.type)
    with scratch(f, room) as start:
        count = fill(f, listing, start, lambda item: _word(f, listing.type, item))
        f.call(kept.sort, start, count, kept.FACE_SHIFT if are_cards else 0)
        with f.counting(listing.span, start, ops.add(count, start), room) as index:
            word = f.local(core.Load("scratch", index))
            parts = (kept.face_of, kept.zone_in, kept.position_in, kept.alias_in)
            visit(Item(*(f.result_of(part, word) for part in parts)) if are_cards else Item(word))


def each_left(f: Frame, node: e.Without, visit: Visit, size: int) -> None:
    """What is to be taken out is listed first, and crossed off as it is met."""
    room = room_for(f, node.taken)
    with scratch(f, room) as start:
        count = fill(f, node.taken, start, lambda item: item.value)

        def sift(item: Item) -> None:
            left = f.local(item.copies)
            with f.counting(node.span, start, ops.add(count, start), room) as index:
                is_equal = ops.op("==", core.Load("scratch", index), item.value)
                with f.when(ops.op("&", is_equal, ops.op("<", 0, left))):
                    f.store(index, _CROSSED_OFF, "scratch")
                    f.set(left, ops.add(left, -1))
            with f.when(left):
                visit(item if item.copies == ONE else evolve(item, copies=left))

        f.each(node.items, sift, size + _SIFTING_SIZE)


# The stack of kept values


@contextmanager
def keeping(f: Frame) -> Iterator[None]:
    """Whatever is kept inside this is let go at its end."""
    before = f.kept_words
    with f.aside() as body:
        yield
    if f.kept_words == before:
        f.add(*body)
    else:
        top = f.local(ops.state(KEPT_TOP))
        f.add(*body)
        f.call(kept.release, top)


def push(f: Frame, span: Span, word: Expr) -> None:
    """The caller adds to `kept_words`."""
    with f.when(ops.negate(f.result_of(kept.push, word))):
        _fail_for_length(f, span)


def keep(
    f: Frame, items: e.Expr, sift: Callable[[Item, Visit], None] | None = None
) -> tuple[Expr, Expr]:
    """A collection as it is now: where on the stack it starts, and its length.

    With `sift`, only the items that it hands on are kept.
    """
    if isinstance(items, e.Local) and f.plan.is_kept_list(items.var) and not sift:
        _, start, count = f.bound[items.var]
        return start, count
    f.kept_words += max(1, room_for(f, items))
    start = f.local(ops.state(KEPT_TOP))

    def append(item: Item) -> None:
        push(f, items.span, _word(f, items.type, item))

    visit: Visit = (lambda item: sift(item, append)) if sift else append
    f.each(items, lambda item: each_copy(f, items.span, item, visit))
    return start, f.local(ops.op("-", ops.state(KEPT_TOP), start))


def kept_item(f: Frame, type_: t.Type, index: Expr) -> Item:
    word = f.result_of(kept.word_at, index)
    if not is_cards(type_):
        return Item(word)
    alias = f.result_of(kept.alias_in, word)
    handle = f.local(ops.select(alias, alias, ops.add(index, 1)))
    return Item(f.result_of(kept.face_of, word), handle=handle)


def each_kept(f: Frame, items: e.Expr, start: Expr, count: Expr, visit: Visit) -> None:
    with f.counting(items.span, start, ops.add(start, count), room_for(f, items)) as index:
        visit(kept_item(f, items.type, index))
