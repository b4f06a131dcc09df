"""Combinations the slow way: every subset of a hand, with every value that its cards can take."""

from collections import Counter
from itertools import combinations, permutations, product

from nightdsl.grammar.syntax import nodes as syntax


def _sizes(group, settings, most):
    def number(node):
        return node.value if isinstance(node, syntax.Number) else int(settings[node.text])

    is_range = isinstance(group.size, syntax.Operation)
    low, high = map(number, (group.size.left, group.size.right) if is_range else [group.size] * 2)
    return range(low, (most if group.or_more else high) + 1)


def _numbers(groups, values, settings):
    """Each number that cards with exactly these values can be announced as."""
    if len(groups) > 1:
        assert all(group.shape == "alike" for group in groups), "Teach this test the new shape."
        for order in permutations(counts := Counter(values)):
            if len(order) == len(groups) and all(
                counts[value] in _sizes(group, settings, len(values))
                for value, group in zip(order, groups, strict=True)
            ):
                yield order[0]
    elif len(values) in _sizes(groups[0], settings, len(values)):
        span = {"alike": [values[0]] * len(values), "cards": list(values)}
        if list(values) == span.get(
            groups[0].shape, list(range(values[0], values[0] + len(values)))
        ):
            yield values[0]


def readings(rules, node, hand):
    """Every (rank, number, faces) that a hand makes under the declaration `node`."""
    found = set()
    largest = max(
        sum(_sizes(group, rules.settings, len(hand)).stop - 1 for group in rank.groups)
        for rank in node.ranks
    )
    # A handful and its values, grown a card at a time. Copies would only repeat the work.
    handfuls = {(): {()}}
    for size in range(1, min(largest, len(hand)) + 1):
        for faces in set(combinations(sorted(hand), size)):
            own = rules.faces[faces[-1]].attributes.get(node.by.text, ())
            handfuls[faces] = {
                tuple(sorted((*values, value)))
                for values, value in product(handfuls[faces[:-1]], own)
            }
    del handfuls[()]
    for (faces, choices), (index, rank) in product(handfuls.items(), enumerate(node.ranks, 1)):
        if rank.same:
            suits = [set(rules.faces[face].attributes.get(rank.same.text, ())) for face in faces]
            if not set.intersection(*suits):
                continue
        numbers = {n for values in choices for n in _numbers(rank.groups, values, rules.settings)}
        if rank.groups[0].shape == "cards":  # Loose cards are one move, however they are read.
            numbers = sorted(numbers)[:1]
        found.update((index, number, faces) for number in numbers)
    return found
