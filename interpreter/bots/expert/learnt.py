"""What an expert has in a module: its weights, its tables, and room to work.

The weights and most of that room lie in the array `net`. Weights and results count in `ONE`s, and
hidden units in 256ths.
"""

from ...wasm.lanes import ROW
from ..search_state import SearchState

ONE = 1 << 20
# The first row of `net` holds these settings, and no weights.
SPREAD = 0  # how far a final margin usually is from the mean, in sixteenths of a point
NOISE = 1  # how far a move's result usually is from what was expected
IS_HASTY = 2  # 1 if looking ahead has proved worse than taking the actor's word
REACH = 3  # how many choices it plays through for each unit of effort
OUTPUTS_AT = ROW  # a row for each seat's value, for each action, and then for their arguments

MOST_TERMS = 1024  # Any more in a position are left out.
MOVE_TERMS = 64  # likewise, from the next argument on
CUE_MEMO = 1024

# A step is what is kept of one decision.
ACTOR = 0
CRITIC = ROW
TERMS = 2 * ROW
STEP_WORDS = TERMS + MOST_TERMS + 512  # One slot's terms may run over.


class Learnt(SearchState):
    """The type of `g` in a module that has an expert. See `tables.Tables` for its tables."""

    net: list[int]
    inputs_at: int
    weights_size: int
    work_at: int  # a row, a move's terms, and then the steps
    steps_at: int
    has_score: int
    has_clues: int
    score_weight: int  # 1 if a higher score is better, -1 if a lower, and 0 if it decides nothing
    halvings: tuple[int, ...]

    net_slots: tuple[int, ...]
    net_starts: tuple[int, ...]
    net_terms: tuple[int, ...]
    net_count_at: tuple[int, ...]
    net_trait_starts: tuple[int, ...]
    net_traits: tuple[int, ...]
    net_trait_units: tuple[int, ...]
    net_zone_starts: tuple[int, ...]
    net_zones: tuple[int, ...]
    net_value_starts: tuple[int, ...]
    net_values: tuple[int, ...]
    net_layers: tuple[int, ...]
    net_capture_starts: tuple[int, ...]
    net_captures: tuple[int, ...]
    net_argument_starts: tuple[int, ...]
    net_arguments: tuple[int, ...]
    net_reading_starts: tuple[int, ...]
    net_readings: tuple[int, ...]
    net_cue_sizes: tuple[int, ...]
    net_probe_starts: tuple[int, ...]
    net_probes: tuple[int, ...]
    net_masks: tuple[int, ...]
    net_argument_cues: tuple[int, ...]

    sums: list[int]  # by trait
    clue_states: list[int]  # by zone
    cued: list[int]  # by cue and subject: the position for which it was worked out, and the result
    has_stand_ins: list[int]  # one element: whether this game of practice is against random players
    labour: list[int]  # one element: the sizes of all the cues that have been worked out
    move_ends: list[int]  # where each move's terms end, if they are kept
    real_tail: list[int]  # in a game with clues
    rated: list[int]  # by output row: the decision at which it was last rated, and the result
    clock: list[int]  # one element: how many positions have been looked at
    logits: list[int]  # by move, as powers of two
    odds: list[int]  # by move
    scored: list[int]  # by seat
    margins: list[int]  # by seat
    worths: list[int]  # by seat
    candidates_left: list[int]
    priors: list[int]  # by move, as are the rest
    results: list[int]
    tries: list[int]
