"""Telling something of hidden cards, short of what they are."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ....grammar.base.words import spaced
from ....grammar.model import statements as s
from ...core import layout, ops
from ...core import nodes as core
from ...core.nodes import Const, Expr
from ...kernel import knowledge, zones
from ..actions.moves import Moves
from ..expressions import bitsets, filters, lists, places, sentences, summaries
from ..expressions.frame import Frame
from ..wording import table_for
from ..writer import Part, named
from .moving import COUNT


def _audience(f: Frame, node: s.Clue) -> Expr:
    seats = f.bits(node.audience)[0] if node.audience else Const(f.places.everyone)
    return f.pin(ops.op("|", seats, f.places.narrator))


def _learn(f: Frame, zone: Expr, faces: Sequence[Expr], count: Expr, audience: Expr) -> None:
    """The audience learns that `count` of a zone's cards have one of these faces."""
    with f.when(core.InMode("tracking")), lists.scratch(f, len(faces)) as start:
        for at, word in enumerate(faces, start):
            f.store(at, word, "scratch")
        f.call(knowledge.learn_count, zone, start, count, audience)


def reveal_whether(f: Frame, node: s.RevealWhether) -> None:
    audience, span = _audience(f, node), node.span
    every_face = bitsets.constant(range(f.places.faces), f.places.face_words)
    passing = bitsets.joined(f, filters.narrow(f, every_face, node.var, f.simple(node.test)))
    numbers = [f.pin(places.zone_of(f, zone)) for zone in node.zones]
    with f.when(ops.op("|", core.InMode("narrating"), core.InMode("tracking"))):
        told = sentences.set_gap(
            f, node, "player", [ops.op("&", audience, (1 << f.plan.seats) - 1)]
        )
        f.tell(
            "detail" if node.audience else "note", "clue", span, ["The answer goes to ", told, "."]
        )
        total = f.local(0)
        for written, zone in zip(node.zones, numbers, strict=True):
            declared, at = places.declaration(written), f.pin(places.zone_address(f, written, zone))
            held = bitsets.joined(f, bitsets.intersect(places.present(f, declared, at), passing))
            copies = partial(places.copies_at, f, declared, at)
            count = f.local(summaries.count_copies(f, written, held, copies))
            _learn(f, zone, passing, count, audience)
            f.set(total, ops.add(total, count))
            with f.when(count):
                words: list[Part] = ["That is so of ", (COUNT, count), " in ", named("zone", zone)]
                f.tell("detail", "whether", span, [*words, "."], audience)
        with f.when(ops.negate(total)):
            f.tell("detail", "whether", span, ["That is so of no card."], audience)


def write_prover(moves: Moves) -> None:
    """(player, code): everyone learns what the move proves. Only knowledge is changed."""
    f = moves.writer("prove by")
    moves.name_arguments(f, f.params[1])
    steps = f.local(ops.state(layout.STEPS))
    every_face = bitsets.constant(range(f.places.faces), f.places.face_words)
    for proof in f.plan.rules.secrecy.proofs[moves.action]:
        with f.block() as unproved, f.excusing(unproved):
            f.leave(unproved, f.scalar(proof.supposing))
            lacking = bitsets.joined(f, filters.narrow(f, every_face, proof.card, proof.test))
            zone = f.pin(places.zone_of(f, proof.zone))
            _learn(f, zone, lacking, core.ZERO, Const(f.places.everyone))
    f.store(layout.STEPS, steps)
    f.publish()


def reveal_attribute(f: Frame, node: s.RevealAttribute) -> None:
    """The attribute is recorded as knowledge only if the card is alone in its zone."""
    audience, attribute = _audience(f, node), node.attribute
    card = lists.located(f, f.pin_item(f.placed(attribute.card)))
    by_face = f.tables.single_entries(attribute)[1]
    value = f.pin(f.tables.lookup(by_face, card.value))
    alike = [[face for face, its in enumerate(by_face) if its == own] for own in by_face]
    is_there = f.result_of(zones.copies_in, card.zone, card.value)
    with f.when(ops.op("&", is_there, ops.op("==", f.result_of(zones.size_of, card.zone), 1))):
        _learn(
            f, card.zone, f.tables.sets(alike, card.value, f.places.face_words), core.ONE, audience
        )
    words: list[Part] = [f"The {spaced(attribute.column)} of a card in ", named("zone", card.zone)]
    shown = named(table_for(attribute.type), value)
    f.tell("detail", "attribute", node.span, [*words, " is ", shown, "."], audience)
    f.tell("detail", "attribute", node.span, [*words, " is shown to others."], f.all_but(audience))
