"""Lowering. Typed rules enter, and a `Program` leaves: core functions, and one block's layout.

The compiler may assume that no function recurses, that every index is in range, and that every loop
is short or counts its steps. What the program must do is set by `reference`.

    plan            what is known of the game, and the functions written so far. It uses:
      readings        every way of making each combination
      reach           which faces can get to each zone
      tracking        which names must keep up with their cards
      allocation      the address of everything
      tables          constant tables
      wording         names, and sentences with gaps
    writer          one core function, as it is being written
    expressions/    values
    actions/        listing, announcing and refusing moves
    statements/     routines
    scores          the parts that a score is the sum of
    measures        a designer's measures, and where points come from
    strategies      how well each line of a strategy likes a move
    cues            the game's own `let`s and conditions, for the expert to see
    flow            the routines that can pause, as one function
    assembly        all of those together
"""

from .assembly import lower

__all__ = ["lower"]
