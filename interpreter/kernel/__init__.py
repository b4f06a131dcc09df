"""What every game needs at run time, written once for both engines.

The interpreter runs these functions as they are, and the compiler translates them to the core. So
they keep to a small subset of Python: each takes the `Machine` as `g` and then integers, and uses
only integer variables, `if`, `while`, `for` over `range`, `min`, `max`, the machine's fields, the
helpers in `machine.py` and other kernel functions. Nothing here recurses or allocates. The
`compiled` package lists the whole subset.
"""
