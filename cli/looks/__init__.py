"""How a game is shown to its players. Checked rules enter, and plain data leaves for any medium.

    faces     what is printed on each card, and where
    rulebook  the players' rulebook, from the game's prose and from `sentences`
    roles     how the rules use each zone, value and argument, which decides how it is drawn
    colours, pictures, maps

Nothing here draws, prints or knows a particular game.
"""
