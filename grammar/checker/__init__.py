"""The checker. A rulebook's declarations enter, with a player count and options; `Rules` leave.

It resolves names and works out types, and changes the shape of nothing. `secrecy` then traces
hidden things through the typed rules, and `pitfalls` warns of what would not do as it seems to.

Independent mistakes are reported together. Mistakes in the components stop it before the rules are
read, since nearly every rule would repeat them.
"""

from .game import check
from .settings import Setting

__all__ = ["Setting", "check"]
