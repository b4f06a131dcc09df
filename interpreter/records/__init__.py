"""Games as text. A `State` enters and a record leaves, or the other way round.

    writer, reader  the format
    replays         playing one again, under its own rules or others
    golden          a folder of them, replayed as a designer's tests
    feedback        what people said and tried during a game
    examples        a game so far, written as an `example`

A record holds its own rules, and moves and chance in words, so it outlives any change of engine.
"""
