"""The table in the terminal, for `nightdsl play`. It is drawn only from a seat's view.

`session` is the game in hand, from its beginning or from a save, with `seating` and `saves`.
`dialogue` shows `table` (with `cards` and `values`) and `menu`, and reads from `keyboard`. It
answers `rules` with `lookup`, and has `saver` save after every move.
"""
