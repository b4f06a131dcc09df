"""What every game needs at run time: shuffling, moving cards, knowledge, views and resampling.

These functions are compiled into each game's module, so they keep to a small subset of Python:
each takes the `Machine` as `g` and then integers, and nothing recurses or allocates. The `wasm`
package lists the whole subset. They are also ordinary Python, which is how the tests watch them.
"""
