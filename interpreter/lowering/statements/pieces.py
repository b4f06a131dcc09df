"""Putting, moving and clearing pieces."""

from __future__ import annotations

from ....grammar.model import statements as s
from ...core import ops
from ...core.nodes import ZERO
from ..expressions import bitsets, boards, sentences
from ..expressions.frame import Bits, Frame
from ..writer import Part, named


def _empty(f: Frame, words: Bits) -> None:
    for layer in range(len(f.places.layers)):
        for index, word in enumerate(words):
            at = boards.layer_at(f, layer, index)
            f.store(at, ops.without(ops.state(at), word))


def _fill(f: Frame, layer: ops.Operand, words: Bits) -> None:
    for index, word in enumerate(words):
        at = boards.layer_at(f, layer, index)
        f.store(at, ops.op("|", ops.state(at), word))


def put(f: Frame, node: s.Put) -> None:
    kind, seat = node.kind, f.pin(f.scalar(node.owner)) if node.owner else ZERO
    layer, words = ops.add(seat, f.places.first_layer[kind]), bitsets.joined(f, f.bits(node.cells))
    with f.block() as label:
        if kind.count is not None:
            after = bitsets.joined(f, boards.in_layers(f, [layer]), words)
            with f.when(ops.op("<", kind.count, bitsets.popcount(after))):
                if not node.if_able:
                    message = f"All {kind.count} of `{kind.name}` are on the board already."
                    hint = f"End the game first, test `supply({kind.name})`, or add `if able`."
                    f.fail("too-few", node.span, [message], hint)
                f.leave(label)
        whose: list[Part] = [named("player", seat), "'s "] if kind.per_player else ["A "]
        where = sentences.set_gap(f, node, "cell", words)
        with f.when(bitsets.nonzero(words)):
            f.tell("note", "put", node.span, [*whose, f"{kind.name} goes on ", where, "."])
        _empty(f, words)
        _fill(f, layer, words)


def clear(f: Frame, node: s.Clear) -> None:
    words = bitsets.joined(f, f.bits(node.cells))
    with f.when(bitsets.nonzero(words)):
        where = sentences.set_gap(f, node, "cell", words)
        f.tell("note", "cleared", node.span, ["Cleared: ", where, "."])
    _empty(f, words)


def slide(f: Frame, node: s.Slide) -> None:
    start, goal = f.pin(f.scalar(node.start)), f.pin(f.scalar(node.goal))
    leaving, arriving = (
        bitsets.joined(f, bitsets.single(f, cell, f.places.cell_words)) for cell in (start, goal)
    )
    layers = range(len(f.places.layers))
    held = [f.pin(bitsets.has_bit(f, boards.in_layers(f, [layer]), start)) for layer in layers]
    origin = named("cell", start)
    with f.when(ops.negate(ops.union(held))):
        f.fail("nothing-there", node.span, ["There is no piece on ", origin, " to move."])
    _empty(f, bitsets.joined(f, leaving, arriving))
    for layer, is_held in enumerate(held):
        _fill(f, layer, [ops.op("&", word, ops.op("-", 0, is_held)) for word in arriving])
    words = ["A piece moves from ", origin, " to ", named("cell", goal), "."]
    f.tell("note", "slid", node.span, words)
