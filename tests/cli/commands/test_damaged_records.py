"""However a record is damaged, the outcome is a game or a diagnostic."""

import random
import re

import nightdsl
import pytest
from nightdsl.grammar.loading.decoding import decode
from nightdsl.interpreter.records.reader import parse_record
from nightdsl.interpreter.records.replays import restore
from nightdsl.interpreter.records.writer import header_text, record_of, record_text
from support import game

WORDS = ["", "0", "-1", "9" * 5000, "٣", '"', '"\\ud800"', ":", ",", "|", "\0", "\x1b[2J", "none"]


def mutated(text, chance):
    lines = text.split("\n")
    here, there = chance.randrange(len(lines)), chance.randrange(len(lines))
    match chance.randrange(6):
        case 0:
            del lines[here]
        case 1:
            lines.insert(there, lines[here])
        case 2:
            lines[here], lines[there] = lines[there], lines[here]
        case 3:
            lines[here] = lines[here][: chance.randrange(len(lines[here]) + 1)]
        case _:
            words = re.split(r"(\w+)", lines[here])
            words[chance.randrange(len(words))] = chance.choice(WORDS + lines[there].split())
            lines[here] = "".join(words)
    return "\n".join(lines)


def outcome(data, known=None):
    try:
        restore(parse_record(decode(data, "a.record")), known)
    except nightdsl.Error as error:
        assert "\x1b" not in str(error)
        return error.diagnostics[0].name
    return "a game"


def saved(loaded, moves):
    state = loaded.start(1)
    while moves and not state.is_over:
        state.apply(state.legal_moves()[0])
        moves -= 1
    return record_text(record_of(state, bots="random", table={"seats": "you"}, save=True))


@pytest.mark.parametrize("name", ["4am", "4mation", "jailbreak", "midsummer"])
def test_damage_to_the_moves(name):
    chance, header = random.Random(name), header_text(game(name))
    moves = saved(game(name), 10).removeprefix(header)
    texts = (header + mutated(moves, chance) for _ in range(40))
    outcomes = {outcome(text.encode(), game(name)) for text in texts}
    assert outcomes >= {"a game", "damaged-record", "rules-disagree"}


def test_damage_anywhere(duel):
    chance, text = random.Random(1), saved(nightdsl.load("duel.ngl", options={"least": 0}), 9)
    outcomes = {outcome(mutated(text, chance).encode()) for _ in range(80)}
    for _ in range(30):
        data = bytearray(text.encode())
        data[chance.randrange(len(data))] = chance.randrange(256)
        outcomes.add(outcome(bytes(data)))
    assert outcomes >= {"a game", "damaged-record", "rules-disagree", "syntax"}
