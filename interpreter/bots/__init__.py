"""Bots that play any game. A position enters, and one of its legal moves leaves.

`make_bots` turns a spec such as `search:500,random` into one bot for each seat. A bot's choice
depends only on the game's seed, its seat, how many decisions that seat has made, and what the seat
knows. So it is the same after an undo or a resumed save, and inside the compiled engine.

    spec, players       reading `--bots`, and bots as Python objects
    custom              users' own bots
    decision_count      how far a seat has got in its stream of random numbers
    exports             what to compile, for a bot or for a table in the browser
    search_state        the fields that bots add to a module
    expert/, training/  the expert, and how it learns

The rest are in the kernel's subset of Python, and run inside a module:

    choosing            asking any bot for its move
    streams             each seat's random numbers
    strategies          following a designer's strategy
    search, tree        Monte Carlo tree search
    rewards             what the end of a playout is worth to each seat
"""

from .players import Bot, make_bots
from .spec import DEFAULT_BOTS, DEFAULT_SIMULATIONS, BotSpec, parse_bots

__all__ = ["DEFAULT_BOTS", "DEFAULT_SIMULATIONS", "Bot", "BotSpec", "make_bots", "parse_bots"]
