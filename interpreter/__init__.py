"""Running games. A checked game enters, is lowered to the core, and is played as a `State`.

docs/architecture.md lists the packages, and explains the words that they use.
"""
