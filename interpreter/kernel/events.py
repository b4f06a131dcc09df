"""Events: a template's number, an audience, and then a value for each slot of the template.

A slot that lists things is given its length first. The templates numbered here open every game's
list; the rest come from the game's own rules.
"""

from .machine import Machine

SHUFFLED = 0  # chance outcomes, which are told to nobody: a pile, and its faces from the top
ROLLED = 1  # a value's index, and the number
DREW = 2  # a zone, and the face taken from it at random


def everyone(g: Machine) -> int:
    return (4 << g.seats) - 1


def narrator(g: Machine) -> int:
    return 2 << g.seats


def note_card(g: Machine, face: int) -> None:
    if g.moved[0] + 1 < len(g.moved):
        g.moved[0] += 1
        g.moved[g.moved[0]] = face


def tell_cards(g: Machine, template: int, audience: int, before: int, after: int) -> None:
    """Name the noted cards, between two values. Others get the next template, and a count."""
    count = g.moved[0]
    g.moved[0] = 0
    if count == 0 or template < 0:
        return
    g.emit(template)
    g.emit(audience | narrator(g))
    g.emit(before)
    g.emit(count)
    for i in range(count):
        g.emit(g.moved[i + 1])
    g.emit(after)
    others = everyone(g) & ~(audience | narrator(g))
    if others:
        g.emit(template + 1)
        g.emit(others)
        g.emit(before)
        g.emit(count)
        g.emit(after)
