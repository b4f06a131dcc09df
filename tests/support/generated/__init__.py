"""Games made up from a seed, to hold the compiled engine to the reference interpreter.

phrases     the pieces that a game is made from
writer      puts them together at random
trial       plays one game on both, and shrinks any that they disagree about

To try many: python -m support.generated 0 50000 (from the folder `tests`).
"""
