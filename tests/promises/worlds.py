"""Every way that a tiny game can go."""

from itertools import permutations

from attrs import evolve
from promises.twins import alternatives
from promises.witness import Run, cards_in


def outcomes(game, natural):
    if natural.kind == "shuffle":
        return sorted(set(permutations(natural.values)))
    g = game.machine
    return alternatives(game, natural, [cards_in(g, g.state, zone) for zone in range(g.zones)])


def every_run(game):
    """Each combination of chance and moves, once. `path` counts through them like an odometer."""
    path = []
    number = depth = 0

    def pick(options):
        nonlocal depth
        if depth == len(path):
            path.append([0, len(options)])
        depth += 1
        return options[path[depth - 1][0]]

    while True:
        run = Run(
            game, number, lambda natural: evolve(natural, values=pick(outcomes(game, natural)))
        )
        while not run.state.is_over:
            run.apply(pick(run.state.legal_moves()))
        yield run
        while path and path[-1][0] + 1 == path[-1][1]:
            path.pop()
        if not path:
            return
        path[-1][0] += 1
        number, depth = number + 1, 0
