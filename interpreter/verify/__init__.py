"""Finding faults, in a designer's rules and in our own engine. Rulebooks enter, and findings leave.

trials          plays up to a thousand random games at each player count, for `nightdsl check`
examples        runs a file's examples, for `nightdsl test`
given_chance    the rolls, draws and shuffles that an example asks for
lockstep        plays one game on the compiled engine and the reference interpreter at once
accounts        what each of those two says of a game, in a form that can be compared
"""
