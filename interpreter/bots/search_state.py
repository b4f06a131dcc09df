"""What the bots add to a module's `g`: facts about the game, and room to think."""

from __future__ import annotations

from ..core.program import Program
from ..wasm.subset import Array, Fields, Workspace
from .spec import MOST_SIMULATIONS

WIN = 1024  # Rewards run from 0 to this.
EDGE_WORDS = 4
MAST_BITS = 12
LONGEST_PLAYOUT = 1000  # decisions; a game that goes on longer is judged as it stands
_WORLD_WORDS = 1 << 18  # More would fall out of the cache, and save nothing.


class SearchState(Workspace):
    """The type of `g` in a module that was given `bot_fields`."""

    allies: tuple[int, ...]  # by seat, a bit for each seat of its team
    sides: int
    has_secrets: int
    has_hint: int
    ending_ranks: tuple[int, ...]  # by the ENDING register: 1, -1 or 0, as `End.ranked`
    ending_unwon: tuple[int, ...]  # likewise, everyone's reward if nobody wins
    has_margins: int  # some ending ranks the seats by score
    has_expert: int  # The module has the fields of `expert.learnt.Learnt` too.
    strategy_lines: tuple[int, ...]  # as in `Program`

    streams: list[int]  # by seat
    simulated: list[int]  # one element: the simulations so far, as a measure of work done
    real: list[int]  # the rules' part of the position that is being searched
    offered: list[int]  # its moves
    worlds: list[int]  # the first few worlds that were made up, to be used again
    world_count: list[int]
    edges: list[int]
    edge_count: list[int]  # the edges in use, and how many there is room for in this search
    path: list[int]  # the edges taken in this simulation
    movers: list[int]  # who made each of its decisions
    trail: list[int]  # the slot of `mast` for each of them
    mast: list[int]
    rewards: list[int]  # by seat, as are the rest
    hinted: list[int]
    measures: list[int]
    usual: list[int]  # the running totals that put rewards, scores and hints on a scale


def bot_fields(program: Program, most_simulations: int = MOST_SIMULATIONS) -> Fields:
    """The fields of a `SearchState`. A search beyond `most_simulations` stops growing its tree."""
    layout, teams = program.layout, program.sides
    seats, sides = layout.seats, len(set(teams))
    ranks = [end.ranked if program.has_score else 0 for end in program.endings]
    if sides == 1 and program.has_score:  # With no rival, the score is what there is to play for.
        ranks = [program.score_sign] * len(ranks)
    # A playout that is cut short is judged by score only if no winner is ever chosen otherwise.
    ways_to_win = {
        rank for rank, end in zip(ranks, program.endings, strict=True) if not end.is_loss
    }
    draw = WIN // max(2, sides)
    return {
        "allies": tuple(sum(1 << i for i in range(seats) if teams[i] == team) for team in teams),
        "sides": sides,
        "has_secrets": program.has_secrets,
        "has_hint": program.has_hint,
        "ending_ranks": (ways_to_win.pop() if len(ways_to_win) == 1 else 0, *ranks),
        "ending_unwon": (draw, *(0 if end.is_loss else draw for end in program.endings)),
        "has_margins": any(ranks),
        "has_expert": 0,
        "strategy_lines": program.strategy_lines,
        "streams": Array(seats),
        "simulated": Array(1),
        "real": Array(layout.rules_size),
        "offered": Array(layout.move_limit),
        "worlds": Array(max(_WORLD_WORDS, layout.rules_size) if program.has_secrets else 0),
        "world_count": Array(1),
        "edges": Array(EDGE_WORDS << (2 * most_simulations + 1).bit_length()),
        "edge_count": Array(2),
        "path": Array(LONGEST_PLAYOUT),
        "movers": Array(LONGEST_PLAYOUT),
        "trail": Array(LONGEST_PLAYOUT),
        "mast": Array(1 << MAST_BITS),
        "rewards": Array(seats),
        "hinted": Array(seats),
        "measures": Array(seats),
        "usual": Array(3 * (seats + 2)),
    }
