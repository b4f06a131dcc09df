"""What the table is told of a move."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ....grammar.model import expressions as e
from ....grammar.model import statements as s
from ....grammar.model import types as t
from ....grammar.model.simplifying import local
from ....grammar.model.walking import contents, mentioned, statements
from ...core import nodes as core
from ...core import walking
from ...core.nodes import ONE, Expr
from ..expressions import lists, melds, sentences
from ..expressions.frame import Frame, Item
from ..writer import WATCHED, Part, named
from . import steps
from .moves import Moves

# A part of the sentence, and what the other players hear in its place.
Wordings = list[tuple[Part, Part]]


def announce(f: Frame, moves: Moves, player: Expr, code: Expr) -> None:
    announcer = _write_announcer(moves)
    # A sentence's gaps can fail, and must do so whether or not anyone is listening.
    can_fail = any(isinstance(node, core.Halt) for node in walking.statements(announcer.body))
    with f.when(ONE if can_fail else WATCHED):
        f.call(announcer.name, player, code)


def announce_sealed(caller: Frame, moves: Moves, player: Expr, code: Expr) -> None:
    """Tell the player alone what they have chosen, since it may be a while before it is made."""
    f = moves.writer("seal")
    with _naming_arguments(f, moves):
        words = [part for part, _ in _plain_sentence(f, moves, " has chosen to ")]
        f.tell("move", "sealed", moves.action.span, words, f.just(f.params[0]))
    caller.call(f.publish(), player, code)


@contextmanager
def _naming_arguments(f: Frame, moves: Moves) -> Iterator[None]:
    moves.name_arguments(f, f.params[1])
    with lists.keeping(f):
        if moves.pick:
            with steps.picked_so_far(f, moves) as (offered, _):
                offered.name_way()
        yield


def _write_announcer(moves: Moves) -> core.Function:
    """(player, code): tell the table, and count the cards used."""
    f, span = moves.writer("announce"), moves.action.span
    player = f.params[0]
    with _naming_arguments(f, moves):
        with f.when(core.InMode("counting")):
            for param in moves.action.legality.params:
                _count_cards(f, moves.action, local(param.var, span))
        _tell(f, moves, player)
    return f.plan.functions[f.publish()]


def _tell(f: Frame, moves: Moves, player: Expr) -> None:
    span = moves.action.span
    wordings = _own_sentence(f, moves) if moves.action.sentence else _plain_sentence(f, moves)
    full, vague = [part for part, _ in wordings], [part for _, part in wordings]
    if vague == full:
        f.tell("move", "move", span, full)
    else:
        f.tell("move", "move", span, full, f.just(player))
        f.tell("move", "move", span, vague, f.all_but(f.just(player)))


def _count_cards(f: Frame, action: s.Action, argument: e.Local) -> None:
    if not lists.is_cards(argument.type):
        return
    wording, zones = f.plan.wording, t.found_in(argument.type)
    is_named = not zones and not _handles(action, argument.var)
    faces = {face for zone in zones for face in f.places.faces_of[zone]}
    is_anywhere = not zones or isinstance(argument.type, t.Meld)
    uses = wording.use_sites(
        action.label, is_named, range(f.places.faces) if is_anywhere else faces
    )

    def hit(card: Item) -> None:
        f.hit(f.tables.lookup(uses, card.value), card.copies)
        if not is_named:
            f.hit(f.tables.lookup(wording.face_sites, card.value), card.copies)

    if isinstance(argument.type, t.Card):
        hit(Item(f.scalar(argument)))
    elif isinstance(argument.type, t.Meld):
        melds.each_card(f, argument.type, argument.span, Item(f.scalar(argument)), hit)
    elif t.kind_of(argument.type) == "card":
        f.each(argument, hit)


def _handles(action: s.Action, card: e.Var) -> bool:
    """Whether it moves or follows the card, or passes it to an effect, which may."""
    return any(
        card in mentioned(node)
        for node in statements(contents(action.routine))
        if isinstance(node, s.Move | s.PutTile | s.Follow | s.Call)
    )


def _either(part: Part, type_: t.Type, *, is_hidden: bool) -> tuple[Part, Part]:
    kind = t.kind_of(type_)
    vague = "a card" if kind == "card" and not t.is_collection(type_) else "some cards"
    is_cards = lists.is_cards(type_)
    return part, (vague if is_cards else "something secret") if is_hidden else part


def _own_sentence(f: Frame, moves: Moves) -> Wordings:
    assert moves.action.sentence is not None
    hidden = f.plan.rules.secrecy.hidden_gaps
    return [
        (part, part)
        if isinstance(part, str)
        else _either(sentences.gap(f, part), part.type, is_hidden=part in hidden)
        for part in moves.action.sentence.parts
    ]


def _plain_sentence(f: Frame, moves: Moves, verb: str = " chooses to ") -> Wordings:
    is_plain_pick = moves.action.question and moves.action.legality.params
    words = verb.removesuffix(" to ") if is_plain_pick else verb + moves.described.label
    opening = named("player", f.params[0]), words
    wordings: Wordings = [(part, part) for part in opening]
    for position, var in enumerate(param.var for param in moves.action.legality.params):
        comma, shown = ", " if position else ": ", sentences.gap(f, local(var, moves.action.span))
        is_hidden = var in f.plan.rules.secrecy.hidden
        wordings += [(comma, comma), _either(shown, var.type, is_hidden=is_hidden)]
    return [*wordings, (".", ".")]
