"""Training a game's expert. Rules enter, and weights leave.

experts     from memory, from the cache, or by practice and then trials
practice    two learners side by side, from nothing or from a base game's expert
trials      how far it is to look ahead, and whether it beats plain search
learning    self-play, and running the networks backwards, in the kernel's subset of Python
fields      what a module needs for an expert to learn or to play
duels       one bot against a table of another
teamwork    the threads for training and for duels
cache       keeping what was learnt
"""
