"""Training a game's expert. Rules enter, and weights leave.

experts     from memory, from the cache, or by two learners side by side and then trials
learning    self-play, and running the networks backwards, in the kernel's subset of Python
fields      what a module needs for an expert to learn or to play
duels       one bot against a table of another
teamwork    the threads for training and for duels
cache       keeping what was learnt
"""
