"""Lowering what is done with cards: moving, dealing, shuffling and revealing."""

from __future__ import annotations

from itertools import accumulate

from ...grammar.base.source import Span
from ...grammar.model.rules import Placing
from ...grammar.model.terms import Op, Term, Type
from ..core import nodes as core
from ..core.layout import BOX
from ..core.nodes import Const, Expr, Local
from ..core.program import EventKind, Slot, Template
from ..kernel import cards, chance, events, knowledge
from . import ir, sets, values
from .writer import Part, Writer, named, number

_ZONE, _CARDS, _COUNT, _SKIP = (
    Slot("name", "zone"),
    Slot("list", "card"),
    Slot("count"),
    Slot("skip"),
)
_LONG_LIST = 6
_IF_ABLE = "If that is allowed to happen, add `if able`."


def _audience(f: Writer, zone: Expr) -> Expr:
    return f.plan.lookup(f.plan.zone_audience, zone)


def _held(f: Writer, zone: Expr, face: Expr) -> Expr:
    return ir.state(f.plan.lookup(f.plan.zone_at, zone), face, f.plan.counts_offset)


def _tell_moved(f: Writer, term: Term, what: Term, source: Expr, target: Expr) -> None:
    placing: Placing = term.data
    origin, goal = what.type.zone, term.args[-1].type.zone
    assert goal is not None
    is_setting_up = source == Const(BOX) and goal.visibility.startswith("face")
    kind: EventKind = "note" if is_setting_up or placing.manner == "quietly" else "detail"
    gets = " get " if goal.name.endswith("s") and not goal.name.endswith("ss") else " gets "
    end = ", at the bottom." if placing.under else "."
    listing, counting = (
        Template(kind, (_ZONE, gets, slot, " from ", _ZONE, end), f.rule, term.span)
        for slot in (_CARDS, _COUNT)
    )
    seen = ir.union([_audience(f, source), _audience(f, target), _shown(f, placing)])
    with f.when(core.InMode("narrating")):
        template: Expr = Const(-1 if placing.is_said else f.plan.template(listing, counting))
        if term.op is Op.MOVE and what.type.whole and origin and not origin.is_secret:
            # Everyone saw what was there, so a long list would add nothing.
            moved = core.Load("moved", ir.ZERO)
            is_long = f.pin(ir.op("<", _LONG_LIST, moved))
            template = ir.select(is_long, -1, template)
            with f.when(is_long):
                words = named("zone", target), f"{gets}all ", number(moved), " cards from "
                f.emit(kind, term.span, [*words, named("zone", source), end], f.plan.everyone)
        f.call(events.tell_cards, template, seen, target, source)


def _shown(f: Writer, placing: Placing) -> int:
    return f.plan.everyone if placing.manner == "openly" else 0


def each_in_combination(
    f: Writer, type_: Type, span: Span, reading: Expr, visit: sets.Visit
) -> None:
    readings = f.plan.rules.combinations[type_.names].readings
    starts = [0, *accumulate(len(found.faces) for found in readings)]
    faces = [face for found in readings for face in found.faces]
    start, stop = f.plan.lookup(starts, reading), f.plan.lookup(starts[1:], reading)
    with f.counting(span, start, stop, max(len(found.faces) for found in readings)) as index:
        visit(f.local(f.plan.lookup(faces, index)))


def move(f: Writer, term: Term) -> None:
    what, placing = term.args[0], term.data
    target = f.pin(sets.zone_of(f, term.args[1]))
    under, shown = int(placing.under), _shown(f, placing)

    def move_one(face: Expr, source: Expr, position: Expr, *, sure: bool = False) -> None:
        with f.aside() as moving:
            f.call(cards.move_card, face, source, position, target, under, shown)
        with f.aside() as missing:
            if not placing.if_able:
                card = named("card", face)
                words: list[Part] = [
                    "There is no ",
                    card,
                    " in ",
                    named("zone", source),
                    " to move.",
                ]
                with f.when(ir.op("<", face, 0)):
                    f.fail(
                        "too-few",
                        what.span,
                        ["There is no such card in ", named("zone", source), " to move."],
                        _IF_ABLE,
                    )
                f.fail("too-few", what.span, words, _IF_ABLE)
        is_card = ir.op("<=", 0, face) if what.type.optional else ir.ONE
        f.branch(ir.ONE if sure else ir.select(is_card, _held(f, source, face), 0), moving, missing)

    if what.type.many:
        source = f.pin(sets.zone_of(f, what))
        if what.type.whole:
            f.call(cards.move_zone, source, target, under, shown)
        else:
            sets.each_copy(
                f, what, sets.bits(f, what), lambda c: move_one(c, source, ir.NONE, sure=True)
            )
    else:
        thing, source, position = map(f.pin, values.placed(f, what))
        if what.type.kind == "combination":
            each_in_combination(
                f, what.type, what.span, thing, lambda face: move_one(face, source, ir.NONE)
            )
        else:
            move_one(thing, source, position)
    if not placing.has_more:
        _tell_moved(f, term, what, source, target)
    if what.op is Op.VAR and not what.type.many:
        _, zone, position = f.bound[what.data]
        assert isinstance(zone, Local)  # The variable follows its card.
        f.set(zone, target)
        if isinstance(position, Local):
            f.set(position, -1)


def _pick_blind(f: Writer, source: Term, zone: Expr) -> Expr:
    words = [f.pin(word) for word in sets.bits(f, source)]
    how_many = sets.copies(f, source) or (lambda _: ir.ONE)
    total, face = f.local(0), f.local(0)
    sets.each_bit(
        f, source.span, words, f.plan.faces, lambda c: f.set(total, ir.add(total, how_many(c)))
    )
    with f.when(ir.negate(total)):
        f.fail(
            "too-few", source.span, ["The cards to deal from ran out while they were being dealt."]
        )
    left = f.result_of(chance.below, total)
    with f.block() as label:

        def count_down(item: Expr) -> None:
            f.set(face, item)
            f.set(left, ir.op("-", left, how_many(item)))
            f.leave(label, ir.op("<", left, 0))

        sets.each_bit(f, source.span, words, f.plan.faces, count_down)
    return f.result_of(chance.drew, zone, face)


def deal(f: Writer, term: Term) -> None:
    count_term, source, target_term = term.args
    placing: Placing = term.data
    plan, declared = f.plan, target_term.type.zone
    assert declared is not None and source.type.zone is not None
    wanted = f.pin(values.scalar(f, count_term))
    zone = f.pin(sets.zone_of(f, source))
    hands = declared.count if placing.to_each else 1
    if not placing.if_able:
        needed, there = f.pin(ir.op("*", wanted, hands)), f.pin(sets.count(f, source))
        with f.when(ir.op("<", there, needed)):
            if source.type.zone is not plan.rules.zones[BOX]:
                with f.when(ir.op("==", ir.state(plan.zone_at[BOX]), plan.cards)):
                    empty: list[Part] = ["There are no cards in ", named("zone", zone), " yet."]
                    hint = "Every card starts in the box. `move` them here first."
                    f.fail("too-few", term.span, empty, hint)
            words: list[Part] = ["There are too few cards to deal: ", (_COUNT, needed)]
            with f.when(ir.op("==", needed, 1)):
                f.fail(
                    "too-few",
                    term.span,
                    ["There is no card to deal from ", named("zone", zone), "."],
                    _IF_ABLE,
                )
            words += [" are needed, and ", number(there), " exist in ", named("zone", zone), "."]
            f.fail("too-few", term.span, words, "Deal fewer, add cards, or write `if able`.")

    def deal_one(target: Expr) -> None:
        position: Expr = ir.NONE
        if source.type.whole and source.type.zone and source.type.zone.is_pile:
            at = sets.address(f, source, zone)
            position = f.local(ir.op("-", ir.state(at), 1))
            face: Expr = f.local(ir.state(at, position, plan.order_offset))
        elif not placing.is_blind:
            face = f.pin(sets.first(f, source))
        else:
            face = _pick_blind(f, source, zone)
        f.call(
            cards.move_card, face, zone, position, target, int(placing.under), _shown(f, placing)
        )

    def deal_to(target: Expr) -> None:
        count = wanted
        if placing.if_able:
            left = f.pin(sets.count(f, source))
            count = f.pin(ir.select(ir.op("<", left, wanted), left, wanted))
        if count == ir.ONE:
            deal_one(target)
        else:
            with f.counting(term.span, 0, count, min(plan.cards, count_term.high)):
                deal_one(target)
        _tell_moved(f, term, source, zone, target)

    if placing.to_each:
        first = plan.first_zone[declared]
        with f.counting(term.span, first, Const(first + hands), hands) as target:
            deal_to(target)
    else:
        deal_to(f.pin(sets.zone_of(f, target_term)))


def shuffle(f: Writer, term: Term) -> None:
    pile = f.pin(sets.zone_of(f, term.args[0]))
    f.call(chance.shuffle, pile)
    f.tell("detail", term.span, ["Shuffled: ", named("zone", pile), "."])


def gather(f: Writer, term: Term) -> None:
    f.call(cards.gather)
    f.tell("note", term.span, ["Every card goes back in the box."])


def reveal(f: Writer, term: Term, audience: Expr) -> None:
    what = term.args[0]
    if what.type.many:
        zone = f.pin(sets.zone_of(f, what))
        words = [f.pin(word) for word in sets.bits(f, what)]
    else:
        thing, zone, position = map(f.pin, values.placed(f, what))
    # Whoever sees the zone sees which cards are shown.
    audience = f.pin(ir.op("|", audience, _audience(f, zone)))

    def show(face: Expr, copies: Expr, position: Expr = ir.NONE) -> None:
        with f.when(ir.op("<=", copies, _held(f, zone, face))):
            f.call(knowledge.show_copies, face, copies, zone, position, audience)
            with f.when(core.InMode("narrating")), f.counting(term.span, 0, copies, 1):
                f.call(events.note_card, face)

    with f.when(core.InMode("tracking")):
        if what.type.whole:
            f.call(knowledge.show_zone, zone, audience)
        if what.type.many:
            sets.each_bit(
                f, term.span, words, 1, lambda face: show(face, f.pin(_held(f, zone, face)))
            )
        elif what.type.kind == "combination":
            cards_of = Term(Op.CARDS_OF, Type("card", what.type.names, True), what.span, (what,))
            how_many = sets.copies(f, cards_of) or (lambda _: ir.ONE)
            with f.when(ir.op("<=", 0, thing)):
                sets.each_bit(
                    f, term.span, sets.bits(f, cards_of), 1, lambda c: show(c, f.pin(how_many(c)))
                )
        else:
            with f.when(ir.op("<=", 0, thing)):
                show(thing, ir.ONE, position)
    to: tuple[str | Slot, ...] = (
        (_SKIP, ".") if len(term.args) == 1 else (", to ", Slot("name", "player"), ".")
    )
    viewers = ir.ZERO if len(term.args) == 1 else sets.first(f, term.args[1])
    if len(term.args) > 1 and not term.args[1].is_one_thing:
        to = (_SKIP, ", to some of the players.")
    templates = [
        Template("detail", ("Shown from ", _ZONE, ": ", cards_, *to), f.rule, term.span)
        for cards_ in (_CARDS, _COUNT)
    ]
    with f.when(core.InMode("narrating")):
        template = -1 if term.data else f.plan.template(*templates)
        f.call(events.tell_cards, template, audience, zone, viewers)
