"""Every statement, and the few that need no file of their own."""

from __future__ import annotations

from typing import assert_never

from ...grammar.model import statements as s
from . import actions, board, clues, counters, effects, goods, polls, tiles, turns, zones
from .scope import EndRound, EndTurn, Flow, Scope, Stop

_LEAVING = {"stop": Stop, "turn": EndTurn, "round": EndRound}


def run(scope: Scope, block: s.Block) -> Flow:
    scope.effort.step()
    for node in block:
        if isinstance(node, s.Let):  # The name lasts for the rest of the block.
            scope = scope.naming(node.var, scope.snapshot(node.value))
        yield from _statement(scope, node)


def _statement(scope: Scope, node: s.Statement) -> Flow:
    match node:
        # Decisions and turns
        case s.Choose():
            yield from actions.choose(scope, node)
        case s.Poll():
            yield from polls.poll(scope, node)
        case s.TakeTurns():
            yield from turns.take_turns(scope, node)
        case s.RepeatRound():
            yield from turns.repeat_round(scope, node)
        case s.ChangeOrder():
            turns.change_order(scope, node)
        case s.AsPlayer(var, player, body):
            yield from scope.naming(var, scope.value(player)).run(body)

        # Cards, counters and pieces
        case s.Move():
            zones.move(scope, node)
        case s.Deal():
            zones.deal(scope, node)
        case s.Shuffle():
            zones.shuffle(scope, node)
        case s.Gather():
            zones.gather(scope.table)
        case s.RevealCards():
            zones.reveal(scope, node)
        case s.RevealWhether():
            clues.reveal_whether(scope, node)
        case s.RevealAttribute():
            clues.reveal_attribute(scope, node)
        case s.Assign():
            counters.assign(scope, node)
        case s.Roll():
            counters.roll(scope, node)
        case s.RevealValue():
            counters.reveal(scope, node)
        case s.MoveGoods():
            goods.move(scope, node)
        case s.RollDice():
            goods.roll(scope, node)
        case s.Put():
            board.put(scope, node)
        case s.PutTile():
            tiles.put(scope, node)
        case s.Slide():
            board.slide(scope, node)
        case s.Clear():
            board.clear(scope, node)

        # Control
        case s.If(test, then, otherwise):
            yield from scope.run(then if scope.value(test) else otherwise)
        case s.RepeatTimes(count, body):
            for _ in range(scope.value(count)):
                yield from scope.run(body)
        case s.RepeatUntil(until, body):
            while not scope.value(until):
                yield from scope.run(body)
        case s.ForEach():
            yield from _for_each(scope, node)
        case s.Call():
            yield from effects.call(scope, node)
        case s.Follow():
            yield from effects.follow(scope, node)
        case s.Say(sentence):
            scope.table.tell("said", *map(scope.for_sentence, sentence.gaps))
        case s.Leave(what):
            raise _LEAVING[what]
        case s.Let():
            pass  # `run` has seen to it.
        case _:
            assert_never(node)


def _for_each(scope: Scope, node: s.ForEach) -> Flow:
    """The items are those that were there at the start, whatever the body does."""
    first = scope.value(node.start) if node.start else None
    items = scope.all_items(node.items)
    if first is not None:  # Clockwise, whichever way the turns are going.
        items = sorted(items, key=lambda seat: (seat - first) % scope.table.rules.seats)
    for item in items:
        yield from scope.naming(node.var, item).run(node.body)
