"""Games made up at random from a seed. Many break their own rules, which is part of the test."""

import random

COMPONENTS = """
players {seats}
cards token:
    | name | number | copies | worth |
    | Ash  | 1      | 3      | -2    |
    | Elm  | 2      | 2      | 0     |
    | Fir  | 3      | 4      | 5     |
    | Oak  | 2 or 4 | 2      | 1     |
    | Yew  | 1 to 5 | {wilds}| 7     |
combination group by number:
    set: 1 or more alike
    run: 2 or more in a row
board grid, {board}
pieces stone per player
pile deck, face down
pile heap, face up
zone hand per player, seen by owner
zone table, face up
counter points per player
counter pot
counter die, 1 to 6
counter bid per player, 0 to 3, seen by owner
counter turns
marker latest on group
marker spot on grid
score points
ending time after turn: highest points wins when turns > 25
ending row: player wins when line(3, stone)
ending done after game: nobody wins
"""

# Each <word> stands for one of that list. Past a certain depth, only a list's first three are used.
PHRASES = {
    "number": [
        *("2", "pot", "points", "0", "-3", "die", "count(<zone>)", "count(<cells>)", "round"),
        *("(<number> + <number>)", "(<number> - <number>)", "(<number> * <number>)"),
        *("(<number> / 3)", "(<number> mod (die + 1))", "lowest(<number>, <number>)"),
        *("(points of <player>)", "(if <test> then <number> else <number>)"),
        "total(worth of c for c in table)",
        "(worth of top of heap)",
    ],
    "player": ["player", "left_player", "seat(2)", "next_player", "seat(<number>)"],
    "zone": ["table", "heap", "deck", "hand", "(hand of <player>)"],
    "cells": [
        *("stone", "grid", "neighbours(spot)", "(stone of <player>)", "neighbours(<cells>)"),
        *("step(<cells>, east)", "reach(<cells>, <cells>)", "reach(stone, <cells>, north_west)"),
        "(c in <cells> where c is empty)",
    ],
    "test": [
        *("any table", "pot < 3", "spot is none", "<number> < <number>", "<number> is <number>"),
        *("(<test> and <test>)", "(<test> or <test>)", "(not <test>)", "Oak in heap"),
        "(any <cells>)",
    ],
    "group_test": [
        *("size of new <= 2", "rank of new is run", "count(Yew in new) <= 1"),
        *("number of new > <number>", "size of new in <number> to 3", "<test>"),
        *("(latest is none or number of new >= number of latest)", "(not <group_test>)"),
        *("(<group_test> or <group_test>)", "(<group_test> and <group_test>)"),
        "(if <test> then <group_test> else <group_test>)",
        "(size of new > 4 and rank of latest is run)",
        "size of new * pot < 5",
    ],
    "step": [
        *("points += <number>", "pot = <number> mod 7", "roll die", "shuffle deck"),
        *("deal <number> mod 3 from deck to hand if able", "deal 1 from hand to heap if able"),
        *("move table to deck", "move heap to bottom of deck", "move top of deck to heap"),
        *("move bottom of deck to hand of <player> if able", "reveal hand to <player>"),
        *("put stone on first(<cells>)", "clear <cells>", "reverse_order", "skip_turn(<player>)"),
        *("if <test>: <step>", "repeat (<number> mod 3) times: <step>", "for each player: <step>"),
        *("if <test>: end turn", "if <test>: stop", "twist", 'say "It is {<number>}."'),
        "if <test>: as <player>: may choose wager",
    ],
}

RULES = """
action lay(new: group from hand):
    rule first "No.": <group_test>
    rule second "No.": <group_test> or <group_test>
    move new to table
    latest = new
    <step>
action drop(card in hand):
    rule fits "No.": worth of card > <number> or <test>
    move card to heap
    <step>
action place(cell in <cells>):
    rule free "No.": cell is empty
    put stone on cell
    spot = cell
    <step>
action wager(amount in 0 to 3): bid = amount
action wait: <step>
effect twist:
    <step>
    <step>
rule extra after lay, place when <test>: <step>
rule swap instead of twist when <test>: <step>
play:
    move token to deck
    shuffle deck
    deal 3 from deck to each hand
    deal 1 from deck to heap
    take turns:
        turns += 1
        may choose drop
        choose lay or place or wait or wager
        <step>
"""


def _fill(text, dice, depth=0):
    while (start := _next_gap(text)) is not None:
        before, word, after = start
        phrase = dice.choice(PHRASES[word][: 3 if depth > 2 else None])
        text = before + _fill(phrase, dice, depth + 1) + after
    return text


def _next_gap(text):
    for word in PHRASES:
        before, found, after = text.partition(f"<{word}>")
        if found:
            return before, word, after
    return None


def _unfolded(line):
    """Only one simple statement may follow a colon, so each goes on a line of its own."""
    if line.lstrip().startswith(("rule first", "rule second", "rule fits", "rule free")):
        return line
    indent = line[: len(line) - len(line.lstrip())]
    head, colon, rest = line.replace("new: ", "new:\0").partition(": ")
    head = head.replace("\0", " ")
    return f"{head}:\n{_unfolded(f'{indent}    {rest}')}" if colon else head


def generated_game(seed):
    dice = random.Random(seed)
    board = dice.choice(("3 by 4", "8 by 8", "9 by 9", "13 by 12", "5 by 5, hexagonal"))
    components = COMPONENTS.format(seats=dice.randint(2, 4), wilds=dice.randint(2, 4), board=board)
    return components + "\n".join(map(_unfolded, _fill(RULES, dice).split("\n")))
