"""Keeping secrets in the places that were declared for them. This is information-flow analysis.

taint           which hidden places a value depends on
announcing      which of a move's arguments the other players are told
tracing         follows hidden values through every routine, and reports those that escape
memory          which face-down zones their owners know the contents of
proofs          what a move shows of hidden cards by being legal
disclosures     what everyone can work out from what the rules are seen to do
reactions       warns where being asked to move would itself give something away
"""

from .taint import secrets_in
from .tracing import trace

__all__ = ["secrets_in", "trace"]
