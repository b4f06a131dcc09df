"""Bots that play any game.

`make_bots` turns a spec such as `search:500,random` into one bot for each seat. A bot's choice
depends only on the game's seed, its seat, how many decisions that seat has made, and what the seat
knows. So it is the same after an undo or a resumed save, and inside the compiled engine.
"""

from .players import Bot, make_bots
from .spec import DEFAULT_BOTS, DEFAULT_SIMULATIONS, BotSpec, parse_bots

__all__ = ["DEFAULT_BOTS", "DEFAULT_SIMULATIONS", "Bot", "BotSpec", "make_bots", "parse_bots"]
