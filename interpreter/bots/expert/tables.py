"""The constant tables from which a module lists the terms of a position or a move."""

from attrs import define, field

from ...wasm.lanes import ROW

WHOLE = 16  # A factor of one.
INPUT_ROW = 2 * ROW  # the actor's lanes, and then the critic's
MOST_ALIKE = 6  # More cards than this with one attribute look the same.

# A slot, in `Tables.slots`.
STARTS = 0  # where its values' terms are listed, in `Tables.starts`
LOW = 1
SPAN = 2
BASE = 3  # is added to each term
IS_SEAT = 4
SLOT_WORDS = 5

# The slots that every game has, and then for each seat those of its score and its standing.
CHOICE_SLOT, ROUND_SLOT, SEAT_SLOT, TURN_SLOT, DIRECTION_SLOT, LEAD_SLOT, PICKED_SLOT = range(7)
STAND_IN_SLOT = 7
SEAT_SLOTS = 8

# A zone, in `Tables.zones`: these, after its number.
SIZE_SLOT, FACE_SLOT, OWNED_SLOT, TOP_SLOT, TRAITS_BASE, ZONE_WORDS = range(1, 7)

# A reading, in `Tables.readings`: a cue's number, a seat or a zone, how it is read, and a slot.
READING_WORDS = 4
OF_SEAT, OF_CARDS, OF_CLUES = range(3)
CLUE_STATES = 3 * 5 * 3  # how much is known of a card, how likely it is to pass, and if it does

# An argument, in `Tables.arguments`.
SHIFT, MASK, LOWEST, ARGUMENT_SLOT, PROBES, FIRST_CUE, LAST_CUE, ARGUMENT_WORDS = range(8)

# A probe, in `Tables.probes`: these, and then a slot.
KIND, WHERE, DETAIL, OWNER, PROBE_WORDS = 0, 1, 2, 3, 5
WORD_PROBE = 0  # an address, and the value that goes without saying
BIT_PROBE = 1  # an address, and a bit
MATCH_PROBE = 2  # a zone, and where in `Tables.masks` the faces are that match
CLUE_PROBE = 3  # a zone


@define
class Tables:
    """Each is a constant field of `g`, under its name with `net_` before it."""

    slots: list[int] = field(factory=list)
    starts: list[int] = field(factory=list)
    terms: list[int] = field(factory=list)
    count_at: list[int] = field(factory=list)  # by face: add its copies, for a zone's face slot
    trait_starts: list[int] = field(factory=list)  # by face
    traits: list[int] = field(factory=list)  # each a term, whose row is a trait's number
    trait_units: list[int] = field(factory=list)  # 0 for a named value, which is only counted
    # For each seat, what it sees and then the rest.
    zone_starts: list[int] = field(factory=list)
    zones: list[int] = field(factory=list)
    value_starts: list[int] = field(factory=list)
    values: list[int] = field(factory=list)  # an address, what it starts as, and a slot
    layers: list[int] = field(factory=list)  # by seat and layer: slots for a cell and for how many
    capture_starts: list[int] = field(factory=list)  # by choice
    captures: list[int] = field(factory=list)  # an address and a slot
    argument_starts: list[int] = field(factory=list)  # by action
    arguments: list[int] = field(factory=list)
    reading_starts: list[int] = field(factory=list)  # by seat
    readings: list[int] = field(factory=list)
    cue_sizes: list[int] = field(factory=list)
    probe_starts: list[int] = field(factory=list)  # by argument, its value and the seat
    probes: list[int] = field(factory=list)
    masks: list[int] = field(factory=list)
    argument_cues: list[int] = field(factory=list)  # a cue, if it is of a seat, and a slot
