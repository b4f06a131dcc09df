"""The block of integers that is a state, and where each thing is in it.

A block has two parts. The rules' part holds the registers below, then counters, the board, zones,
the paused flow and the values that it keeps. The tail holds what each viewer knows; rules never
read it, and playouts leave it alone.

A viewer is a seat, or the onlooker (numbered `seats`), who sees only what everyone sees. An
audience is a bit for each viewer, and one more for the narrator, who sees everything.
"""

from __future__ import annotations

from attrs import define

RESUME = 0  # where the flow carries on
TO_MOVE = 1  # the seat that must decide, or -1
CHOICE = 2  # which `choose` is waiting
ENDING = 3  # 0 while the game goes on, else the ending's index plus 1
WINNERS = 4  # a bit for each seat
RANDOM = 5  # the generator's state
DECISIONS = 6
ROUND = 7
TURN = 8  # the seat whose turn it is
DIRECTION = 9  # 1 for clockwise, or -1
OUT = 10  # a bit for each seat that takes no turns, the eliminated included
ELIMINATED = 11
SKIPPED = 12  # a bit for each seat that misses its next turn
NEXT = 13  # the seat that has been given the next turn, or -1
DEPTH = 14  # how many calls are on the stack
STACK_TOP = 15
LEAVING = 16  # set while `end turn`, `end round` or an ending unwinds the flow
STEPS = 17  # since the last decision
IN_TURN = 18  # 1 while some `take turns` is under way
NEXT_LAPSES = 19  # 1 if NEXT was given during a turn, and so does not outlast the round
KEPT_TOP = 20  # how many words are on the stack of kept values
REGISTERS = 21

NONE = -1  # no seat, card, cell or position
UNPLACED = -2  # the position of a card that has only been named. Its zone is the box.
BOX = 0  # the zone in which every card starts


@define(kw_only=True, slots=False)
class Layout:
    """Where things are in one game's block. To the compiler, all of this is constant."""

    seats: int
    rules_size: int
    block_size: int
    move_limit: int
    sites: int

    faces: int
    cards: int
    copies: tuple[int, ...]  # by face

    # A zone has room only for the faces that can reach it: from its first to before its last.
    # It is its size, a bit for each face present, a count for each face that it has room for, and
    # for a pile the faces from the bottom up. Each offset is from the zone's own address.
    zones: int
    face_words: int
    zone_at: tuple[int, ...]
    first_face: tuple[int, ...]
    last_face: tuple[int, ...]
    counts_offset: tuple[int, ...]  # of where the count of face 0 would be
    order_offset: tuple[int, ...]
    zone_is_pile: tuple[int, ...]
    zone_audience: tuple[int, ...]
    zone_is_clued: tuple[int, ...]  # A view says which faces it may hold.

    # What a viewer knows of a zone that is not face up: for each face the fewest copies, then for
    # each the most, and for a pile each position's face plus 1, or 0. The bounds count only the
    # cards whose position is unknown.
    knowledge_at: int
    knowledge_size: int  # of one viewer
    zone_knowledge: tuple[int, ...]  # where each zone's part starts
    zone_knowledge_size: tuple[int, ...]

    # The stack of cards and lists that rules keep under names: see `kernel.kept`.
    kept_at: int
    kept_size: int
    scratch_size: int  # of the machine's array in which lists are sorted

    # The move that is being made in steps, if the game has any: see `kernel.picks`.
    picks_at: int
    picks_size: int  # how many different things there can be to pick, or 0

    # In a game with `everyone at once`, a bit for each seat that is to choose again before any
    # sealed move is made. Only a bot sets them, in a made-up world.
    ask_again_at: int

    # The seat whose private choice the others may not know of, plus 1, and then a copy of the
    # rules' part from just before it. 0 if the game has no such choice.
    checkpoint_at: int

    # What the rules have disclosed of hidden places, if they ever do: see `kernel.evidence`.
    evidence_at: int
    evidence_size: int  # of its log
    watched: tuple[int, ...]  # the addresses of what is public, and that a disclosure may read

    # Counters, markers and flags. A secret one is followed by the audience that knows it.
    values: int
    value_at: tuple[int, ...]
    value_is_secret: tuple[int, ...]
    value_audience: tuple[int, ...]  # who sees it being set
    value_low: tuple[int, ...]
    value_high: tuple[int, ...]
    value_may_be_none: tuple[int, ...]

    # A layer is a bit for each cell, for one kind of piece of one owner.
    cells: int
    cell_words: int
    layers: int
    board_at: int

    # Tiles, if the game has any: see `kernel.tiles`.
    tiles_at: int
    table_size: int
    first_tile: int
    first_feature: int
    features: int
    tile_rims: tuple[int, ...]  # for each tile and port, the feature, counted from the first
    terrains: tuple[int, ...]  # by feature

    score_is_public: int
