"""Run as a program, this prints what the tables that it is given come to with one seed."""

import hashlib
import json
import sys

from nightdsl.interpreter.bots import make_bots
from support import game


def fingerprint(name, players, decisions):
    state = game(name, players).start(2**63 - 1)
    bots, offered = make_bots("random", state.game, 7), []
    while not state.is_over and len(offered) < decisions:
        offered.append(state.legal_moves())
        state.apply(bots[state.to_move].choose(state))
    told = [(state.view(seat), state.narration(seat)) for seat in range(players)]
    everything = offered, state.history, told, state.block, state.resample(0, 3).block
    return hashlib.sha256(ascii(everything).encode()).hexdigest()


if __name__ == "__main__":
    print(json.dumps([fingerprint(*table) for table in json.load(sys.stdin)]))
