"""Text enters, and a syntax tree leaves.

`scanner` makes tokens, `parser` feeds them to the Lark grammar in `ngl.lark`, and `builder` turns
Lark's trees into `nodes`. Later stages may assume that every node has a span, and that nothing is
nested deeper than `parser.NESTING_LIMIT`. No name has been looked up yet.
"""
