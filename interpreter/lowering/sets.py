"""Lowering collections: as a bit for each thing where that can be done, and as loops where not."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate

from ...grammar.base.source import Span
from ...grammar.model.terms import Op, Term, Type, Var
from ..core import bits as words64
from ..core import layout
from ..core import nodes as core
from ..core.nodes import Const, Expr
from . import boards, filters, ir, readings, values
from .writer import Writer

Bits = list[Expr]
Visit = Callable[[Expr], None]

# A short fixed list is written out item by item, so that what depends on the item folds away.
UNROLL_ITEMS = 8
UNROLL_SIZE = 600


def zone_of(f: Writer, term: Term) -> Expr:
    """The zone that a collection of cards is in: the box, if it is in none."""
    if term.type.zone is None:
        return Const(layout.BOX)
    match term.op:
        case Op.ZONE:
            return ir.add(values.scalar(f, term.args[0]), f.plan.first_zone[term.data])
        case Op.VAR:
            return f.bound[term.data][0]
        case Op.IF:
            return values.choose(f, term, lambda f, side: [zone_of(f, side)])[0]
    return zone_of(f, term.args[0])


def reading_of(f: Writer, term: Term) -> Expr:
    if not term.type.names:
        return ir.NONE
    match term.op:
        case Op.CARDS_OF:
            return values.scalar(f, term.args[0])
        case Op.VAR:
            return f.bound[term.data][1]
        case Op.IF:
            return values.choose(f, term, lambda f, side: [reading_of(f, side)])[0]
    return reading_of(f, term.args[0])


def address(f: Writer, term: Term, zone: Expr) -> Expr:
    """Where a zone starts in the block. The zones of one declaration are evenly spaced."""
    plan, declared = f.plan, term.type.zone
    assert declared is not None
    first, stride = plan.first_zone[declared], plan.zone_width(declared)
    if declared.count == 1:
        return Const(plan.zone_at[first])
    return ir.add(ir.op("*", ir.op("-", zone, first), stride), plan.zone_at[first])


def copies(f: Writer, term: Term) -> Callable[[Expr], Expr] | None:
    """How many of a face a collection holds, or None if it can only be one."""
    plan = f.plan
    if term.type.kind != "card" or all(face.copies <= 1 for face in plan.rules.faces):
        return None
    if term.type.zone is not None:
        at = f.pin(address(f, term, zone_of(f, term)))
        return lambda face: ir.state(at, face, plan.counts_offset)
    if not term.type.names:
        return None
    reading = reading_of(f, term)
    readings = plan.rules.combinations[term.type.names].readings
    if isinstance(reading, Const):
        faces = readings[reading.value].faces
        return partial(plan.lookup, [faces.count(face) for face in range(plan.faces)])
    key = "copies", term.type.names
    if key not in plan.cache:
        counts = tuple(r.faces.count(face) for r in readings for face in range(plan.faces))
        plan.cache[key] = plan.table(counts)
    row = f.pin(ir.op("*", reading, plan.faces))
    return lambda face: core.Load(str(plan.cache[key]), ir.add(row, face))


def looked_up(f: Writer, sets: Sequence[Sequence[int]], index: Expr, words: int) -> Bits:
    if isinstance(index, Const):
        inside = 0 <= index.value < len(sets)
        return [Const(word) for word in ir.mask(sets[index.value] if inside else (), words)]
    index = f.pin(index) if words > 1 else index
    masks = [ir.mask(items, words) for items in sets]
    return [f.plan.lookup([mask[word] for mask in masks], index) for word in range(words)]


def single(f: Writer, thing: Expr, words: int, *, maybe_none: bool = False) -> Bits:
    thing = f.pin(thing)
    if words == 1 and not maybe_none:
        return [ir.op("<<", 1, thing)]
    return [ir.op("<<", ir.op("==", ir.op(">>", thing, 6), word), thing) for word in range(words)]


def bits(f: Writer, term: Term) -> Bits:
    plan = f.plan
    words = plan.words(term.type)
    match term.op:
        case Op.CONST:
            return [Const(word) for word in ir.mask(term.data, words)]
        case Op.VAR | Op.ZONE if term.type.zone is not None:
            at = f.pin(address(f, term, zone_of(f, term)))
            present = [ir.state(at, 1 + word) for word in range(words)]
            return present if term.type.whole else intersect(present, f.bound[term.data][2:])
        case Op.VAR:
            return list(f.bound[term.data][-words:])
        case Op.REGISTER:
            gone = ir.state(layout.OUT if term.data == "in" else layout.ELIMINATED)
            return [ir.without((1 << plan.seats) - 1, gone if plan.changes_order else 0)]
        case Op.TABLE:
            return looked_up(f, term.data, values.scalar(f, term.args[0]), words)
        case Op.CARDS_OF:
            readings = plan.rules.combinations[term.type.names].readings
            reading = values.scalar(f, term.args[0])
            if isinstance(reading, Const) and reading.value >= 0:
                return [Const(word) for word in ir.mask(readings[reading.value].faces, words)]
            return looked_up(f, [r.faces for r in readings], reading, words)
        case Op.IF:
            return list(values.choose(f, term, bits))
        case Op.LIST:
            found = [_listed(f, item, term.type) for item in term.args]
            return [ir.union(item[word] for item in found) for word in range(words)]
        case Op.FILTER:
            return filters.narrow(f, bits(f, term.args[0]), term.data, term.args[0], term.args[1])
    return boards.cells(f, term)


def _listed(f: Writer, item: Term, type_: Type) -> Bits:
    words = f.plan.words(type_)
    if item.type.kind != "number":
        if item.type.many:
            return bits(f, item)
        return single(f, values.scalar(f, item), words, maybe_none=item.type.optional)
    found = [f.local(0) for _ in range(words)]  # numbers among named values

    def add(number: Expr) -> None:
        with f.when(ir.within(number, 0, f.plan.universe(type_) - 1)):
            for word, bit in zip(found, single(f, number, words), strict=True):
                f.set(word, ir.op("|", word, bit))

    if item.type.many:
        each(f, item, add)
    else:
        add(f.pin(values.scalar(f, item)))
    return list(found)


def intersect(left: Sequence[Expr], right: Sequence[Expr]) -> Bits:
    return [ir.op("&", a, b) for a, b in zip(left, right, strict=True)]


def nonzero(words: Sequence[Expr]) -> Expr:
    return ir.op("!=", ir.union(words), 0)


def has_bit(f: Writer, words: Sequence[Expr], index: Expr) -> Expr:
    if len(words) == 1:
        return ir.bit(words[0], index)
    if isinstance(index, Const):
        return ir.bit(words[(index.value >> 6) % len(words)], index)
    return nonzero(intersect(words, single(f, index, len(words))))


def each_bit(f: Writer, span: Span, words: Sequence[Expr], most: int, visit: Visit) -> None:
    """Visit each set bit, lowest first. The bits are copied first, so the visit may change them."""
    left = {index: f.local(word) for index, word in enumerate(words) if word != ir.ZERO}
    if not left:
        return
    item = f.local()
    with f.loop(span, most) as label:
        otherwise: list[core.Stmt] = [core.Break(label)]
        for index, word in reversed(left.items()):
            with f.aside() as then:
                f.set(item, ir.add(ir.unary("lowest_bit", word), 64 * index))
                f.set(word, ir.without_lowest(word))
            otherwise = [core.If(word, tuple(then), tuple(otherwise))]
        f.add(*otherwise)
        visit(item)


def fixed_items(term: Term) -> Sequence[int] | None:
    if term.op is Op.RANGE and all(end.op is Op.CONST for end in term.args):
        return range(term.args[0].data, term.args[1].data + 1)
    return term.data if term.op is Op.CONST else None


def can_unroll(f: Writer, items: Sequence[int], size: int) -> bool:
    return len(items) <= UNROLL_ITEMS and f.unrolled * len(items) * size <= UNROLL_SIZE


def unroll(f: Writer, items: Sequence[int], visit: Visit) -> None:
    outer = f.unrolled
    f.unrolled *= len(items)
    for item in items:
        visit(Const(item))
    f.unrolled = outer


def each(f: Writer, term: Term, visit: Visit, size: int = UNROLL_SIZE) -> None:
    """Visit each different item, in order. `size` is roughly how much code one visit makes."""
    span, plan = term.span, f.plan
    if (items := fixed_items(term)) is not None:
        if can_unroll(f, items, size):
            unroll(f, items, visit)
        elif items:
            with f.counting(span, 0, Const(len(items)), len(items)) as index:
                is_range = isinstance(items, range)
                visit(f.local(ir.add(index, items[0]) if is_range else plan.lookup(items, index)))
    elif term.op is Op.FILTER and not filters.is_wide(f, term.data, term.args[1]):
        bind, test = binder(f, term.data, term.args[0]), term.args[1]

        def sift(item: Expr) -> None:
            bind(item)
            with f.when(values.scalar(f, test)):
                visit(item)

        each(f, term.args[0], sift, size + test.size)
    elif term.op is Op.READINGS:
        readings.each_held(f, term.type, term.args[0], visit)
    elif term.type.kind != "number":
        each_bit(f, span, bits(f, term), plan.universe(term.type), visit)
    elif term.op is Op.RANGE:
        low, high = (values.scalar(f, end) for end in term.args)
        with f.counting(span, low, ir.add(high, 1), term.high - term.low + 1) as number:
            visit(number)
    elif term.op is Op.TABLE:
        starts = [0, *accumulate(map(len, term.data))]
        row = f.pin(values.scalar(f, term.args[0]))
        start, stop = plan.lookup(starts, row), plan.lookup(starts[1:], row)
        with f.counting(span, start, stop, max(map(len, term.data))) as index:
            visit(f.local(plan.lookup([n for numbers in term.data for n in numbers], index)))
    else:
        _each_listed_number(f, term, visit)


def _each_listed_number(f: Writer, term: Term, visit: Visit) -> None:
    """Numbers may be listed twice and in any order, so each pass looks for the next one up."""
    beyond = 1 << 62
    last = f.local(-beyond)
    with f.loop(term.span, None) as label:
        following = f.local(beyond)

        def consider(number: Expr) -> None:
            is_nearer = ir.op("&", ir.op("<", last, number), ir.op("<", number, following))
            f.set(following, ir.select(is_nearer, number, following))

        def search(part: Term) -> None:
            if part.op is Op.LIST:
                for item in part.args:
                    search(item)
            elif part.op is Op.IF:
                test = f.pin(values.scalar(f, part.args[0]))
                for holds, side in zip((test, ir.negate(test)), part.args[1:], strict=True):
                    with f.when(holds):
                        search(side)
            elif part.type.many:
                each(f, part, consider)
            else:
                consider(f.pin(values.scalar(f, part)))

        search(term)
        f.leave(label, ir.op("==", following, beyond))
        f.set(last, following)
        visit(following)


def binder(f: Writer, var: Var, items: Term) -> Visit:
    """Give a variable each item in turn. A card keeps the zone that it was found in."""
    rest = (f.pin(zone_of(f, items)), ir.NONE) if values.is_placed(var.type) else ()

    def bind(item: Expr) -> None:
        f.bound[var] = (item, *rest)

    return bind


def contains(f: Writer, items: Term, thing: Expr, type_: Type) -> Expr:
    thing = f.pin(thing)
    if isinstance(thing, Const) and items.op is Op.CONST:
        return Const(int(thing.value in items.data))
    if items.type.kind != "number":
        found = has_bit(f, bits(f, items), thing)
        if type_.optional or type_.kind == "number":
            return ir.op("&", found, ir.within(thing, 0, f.plan.universe(items.type) - 1))
        return found
    match items.op:
        case Op.RANGE:
            low, high = (values.scalar(f, end) for end in items.args)
            return ir.op("&", ir.op("<=", low, thing), ir.op("<=", thing, high))
        case Op.LIST:
            return ir.union(
                contains(f, arg, thing, type_)
                if arg.type.many
                else ir.op("==", values.scalar(f, arg), thing)
                for arg in items.args
            )
        case Op.IF:
            return values.choose(f, items, lambda f, side: [contains(f, side, thing, type_)])[0]
    found = f.local(0)
    each(f, items, lambda item: f.set(found, ir.op("|", found, ir.op("==", item, thing))), 3)
    return found


def _is_bits(f: Writer, term: Term) -> bool:
    """Whether the bits can be had without a loop over the items."""
    if term.op is Op.FILTER:
        return filters.is_wide(f, term.data, term.args[1]) and _is_bits(f, term.args[0])
    return term.type.kind not in ("number", "combination")


def count(f: Writer, term: Term) -> Expr:
    if term.type.whole:
        return ir.state(address(f, term, zone_of(f, term)))
    how_many = copies(f, term)
    if how_many is None and _is_bits(f, term):
        return ir.add(*(ir.unary("popcount", word) for word in bits(f, term)))
    if how_many is not None and _is_bits(f, term):
        words = bits(f, term)
        known = [word.value for word in words if isinstance(word, Const)]
        if len(known) == len(words) and sum(map(words64.popcount, known)) <= UNROLL_ITEMS:
            return ir.add(*(how_many(Const(item)) for item in ir.items(known)))
        summed = f.local(0)
        most = f.plan.universe(term.type)
        each_bit(f, term.span, words, most, lambda c: f.set(summed, ir.add(summed, how_many(c))))
        return summed
    total = f.local(0)
    each(f, term, lambda item: f.set(total, ir.add(total, how_many(item) if how_many else 1)), 3)
    return total


def _find(f: Writer, term: Term, missing: int, keep: Callable[[Expr], Expr]) -> Expr:
    result = f.local(missing)
    with f.block() as label:

        def found(item: Expr) -> None:
            f.set(result, keep(item))
            f.leave(label)

        each(f, term, found, 3)
    return result


def has_any(f: Writer, term: Term) -> Expr:
    if term.type.whole:
        return ir.op("!=", count(f, term), 0)
    return nonzero(bits(f, term)) if _is_bits(f, term) else _find(f, term, 0, lambda _: ir.ONE)


def first(f: Writer, term: Term) -> Expr:
    if not _is_bits(f, term):
        return _find(f, term, 0 if term.type.kind == "number" else -1, lambda item: item)
    result: Expr = ir.NONE
    for index, word in reversed(list(enumerate([f.pin(word) for word in bits(f, term)]))):
        result = ir.select(word, ir.add(ir.unary("lowest_bit", word), 64 * index), result)
    return result


def _each_value(f: Writer, term: Term, visit: Callable[[Expr, Expr], None]) -> None:
    items, value = term.args
    bind = binder(f, term.data, items)

    def evaluate(item: Expr) -> None:
        bind(item)
        visit(item, f.pin(values.scalar(f, value)))

    each(f, items, evaluate, value.size + 5)


def fold(f: Writer, term: Term) -> Expr:
    result, seen = f.local(0), f.local(0)
    how_many = copies(f, term.args[0]) if term.how == "+" else None

    def visit(item: Expr, value: Expr) -> None:
        if term.how == "+":
            f.set(result, ir.add(result, ir.op("*", value, how_many(item) if how_many else 1)))
            return
        beaten = ir.op("<", result, value) if term.how == "max" else ir.op("<", value, result)
        f.set(result, ir.select(ir.op("|", beaten, ir.negate(seen)), value, result))
        f.set(seen, 1)

    _each_value(f, term, visit)
    return result


def best(f: Writer, term: Term) -> Expr:
    result, record = f.local(0 if term.type.kind == "number" else -1), f.local(-(1 << 62))

    def visit(item: Expr, value: Expr) -> None:
        is_better = f.pin(ir.op("<", record, value))
        f.set(result, ir.select(is_better, item, result))
        f.set(record, ir.select(is_better, value, record))

    _each_value(f, term, visit)
    return result


def each_copy(f: Writer, term: Term, words: Sequence[Expr], visit: Visit) -> None:
    """Visit each card among these bits of a collection, once for every copy."""
    how_many = copies(f, term)
    most = max((face.copies for face in f.plan.rules.faces), default=1)

    def visit_copies(item: Expr) -> None:
        if how_many is None:
            visit(item)
            return
        with f.counting(term.span, 0, f.local(how_many(item)), most):
            visit(item)

    each_bit(f, term.span, words, f.plan.universe(term.type), visit_copies)


def emitter(f: Writer, term: Term) -> Callable[[], None]:
    """What emits a collection as a list. It was counted first, so emitting it cannot fail."""
    total = f.pin(count(f, term))

    def emit() -> None:
        f.add(core.Emit(total))
        if term.type.kind == "number":
            each(f, term, lambda item: f.add(core.Emit(item)))
        else:
            each_copy(f, term, bits(f, term), lambda item: f.add(core.Emit(item)))

    return emit
