"""The gaps in a sentence."""

from __future__ import annotations

from ....grammar.model import expressions as e
from ....grammar.model import types as t
from ...core import nodes as core
from ...core.program import Slot
from ..wording import slot_for
from ..writer import Part
from . import bitsets, lists, summaries
from .frame import Bits, Frame, Item


def sentence(f: Frame, text: e.Sentence) -> list[Part]:
    return [part if isinstance(part, str) else gap(f, part) for part in text.parts]


def gap(f: Frame, written: e.Expr) -> Part:
    """Work a value out now, to fill a gap later. Filling it cannot fail, as it may not be done."""
    value = f.simple(written)
    slot = slot_for(written.type, brief=isinstance(value, e.Read))
    if not t.is_collection(value.type):
        return slot, f.pin(f.scalar(value))
    length = summaries.count_by_visiting(f, value)

    def emit(item: Item) -> None:
        f.add(core.Emit(item.value))

    def emit_list() -> None:
        f.add(core.Emit(length))
        f.each(value, lambda item: lists.each_copy(f, value.span, item, emit))

    return slot, emit_list


def set_gap(f: Frame, node: e.Node, names: str, words: Bits) -> Part:
    """The same for a set whose bits are at hand."""

    def emit_list() -> None:
        f.add(core.Emit(bitsets.popcount(words)))
        bitsets.each_bit(f, node.span, words, 1, lambda thing: f.add(core.Emit(thing)))

    return Slot("list", names), emit_list
