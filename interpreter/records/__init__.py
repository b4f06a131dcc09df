"""Games as text: `writer` and `reader` for the format, and `replays` to play one again.

A record holds its own rules, and moves and chance in words, so it outlives any change of engine.
"""
