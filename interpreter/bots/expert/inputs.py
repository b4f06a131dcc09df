"""Listing the terms of a position or a move, in the kernel's subset of Python."""

from ...core.bits import lowest_bit, popcount, shift_right, wrap
from ...core.layout import CHOICE, DIRECTION, NONE, OUT, ROUND, TO_MOVE, TURN
from ...core.program import ACTION_BITS
from ...kernel.knowledge import most_at
from ...kernel.picks import BEGUN, COUNTS
from ...kernel.zones import counts_at, order_at, sees, size_of
from ...wasm.lanes import ROW, factor_of, term
from ..rewards import margin_of
from .learnt import CUE_MEMO, MOST_TERMS, MOVE_TERMS, TERMS, Learnt
from .tables import (
    ARGUMENT_SLOT,
    ARGUMENT_WORDS,
    BASE,
    BIT_PROBE,
    CHOICE_SLOT,
    CLUE_PROBE,
    DETAIL,
    DIRECTION_SLOT,
    FACE_SLOT,
    FIRST_CUE,
    INPUT_ROW,
    IS_SEAT,
    KIND,
    LAST_CUE,
    LEAD_SLOT,
    LOW,
    LOWEST,
    MASK,
    MATCH_PROBE,
    MOST_ALIKE,
    OF_CLUES,
    OF_SEAT,
    OWNED_SLOT,
    OWNER,
    PICKED_SLOT,
    PROBE_WORDS,
    PROBES,
    READING_WORDS,
    ROUND_SLOT,
    SEAT_SLOT,
    SEAT_SLOTS,
    SHIFT,
    SIZE_SLOT,
    SLOT_WORDS,
    SPAN,
    STAND_IN_SLOT,
    STARTS,
    TOP_SLOT,
    TRAITS_BASE,
    TURN_SLOT,
    WHERE,
    WHOLE,
    WORD_PROBE,
    ZONE_WORDS,
)

_MOST_FACES = 24  # A zone with more different cards is only counted.
_MOST_CUED = 16  # and one with more cards has no cues worked out


def note(g: Learnt, end: int, slot: int, value: int, viewer: int) -> int:
    """Add a value's terms to a list, and return its new end."""
    at = slot * SLOT_WORDS
    if g.net_slots[at + IS_SEAT] and value >= 0:
        value = (value + g.seats - viewer) % g.seats
    index = max(0, min(g.net_slots[at + SPAN] - 1, value - g.net_slots[at + LOW]))
    index += g.net_slots[at + STARTS]
    base = g.net_slots[at + BASE]
    for i in range(g.net_starts[index], g.net_starts[index + 1]):
        g.net[end] = base + g.net_terms[i]
        end += 1
    return end


def _note_cards(g: Learnt, end: int, at: int, limit: int) -> int:
    zone = g.net_zones[at]
    touched = 0
    for word in range(g.face_words):
        bits = g.state[g.zone_at[zone] + 1 + word]
        while bits and end < limit:
            face = word * 64 + lowest_bit(bits)
            bits &= wrap(bits - 1)
            copies = g.state[counts_at(g, zone) + face]
            end = note(g, end, g.net_zones[at + FACE_SLOT], g.net_count_at[face] + copies, 0)
            if g.net_zones[at + OWNED_SLOT] >= 0:
                end = note(g, end, g.net_zones[at + OWNED_SLOT], g.net_count_at[face] + copies, 0)
            for i in range(g.net_trait_starts[face], g.net_trait_starts[face + 1]):
                trait = g.net_traits[i] >> 32
                g.sums[trait] += factor_of(g.net_traits[i]) * copies
                touched |= 1 << trait
    while touched:
        trait = lowest_bit(touched)
        touched &= touched - 1
        unit = g.net_trait_units[trait]
        row = trait * (MOST_ALIKE + 1)
        if unit:
            size = max(-3 * WHOLE, min(3 * WHOLE, g.sums[trait] * WHOLE // (2 * unit)))
            g.net[end] = g.net_zones[at + TRAITS_BASE] + term(row * INPUT_ROW, size)
        else:
            row += min(MOST_ALIKE, g.sums[trait])
            g.net[end] = g.net_zones[at + TRAITS_BASE] + term(row * INPUT_ROW, WHOLE)
        g.sums[trait] = 0
        end += 1
    if g.net_zones[at + TOP_SLOT] >= 0:
        top = g.state[order_at(g, zone) + size_of(g, zone) - 1]
        end = note(g, end, g.net_zones[at + TOP_SLOT], top, 0)
    return end


def note_places(g: Learnt, step: int, end: int, is_hidden: int) -> int:
    """The zones and values that the seat to move sees, or else those that it does not."""
    viewer = g.state[TO_MOVE]
    part = 2 * viewer + is_hidden
    limit = step + TERMS + MOST_TERMS
    for at in range(g.net_value_starts[part], g.net_value_starts[part + 1], 3):
        value = g.state[g.net_values[at]]
        if value != g.net_values[at + 1] and end < limit:
            end = note(g, end, g.net_values[at + 2], value, viewer)
    for at in range(g.net_zone_starts[part], g.net_zone_starts[part + 1], ZONE_WORDS):
        zone = g.net_zones[at]
        if size_of(g, zone) == 0 or end >= limit:
            continue
        if g.net_zones[at + SIZE_SLOT] >= 0:
            end = note(g, end, g.net_zones[at + SIZE_SLOT], size_of(g, zone), 0)
        faces = 0
        for word in range(g.face_words):
            faces += popcount(g.state[g.zone_at[zone] + 1 + word])
        if g.net_zones[at + FACE_SLOT] >= 0 and faces <= _MOST_FACES:
            end = _note_cards(g, end, at, limit)
    if is_hidden and g.has_stand_ins[0]:
        end = note(g, end, STAND_IN_SLOT, 0, 0)
    if g.has_score and g.score_is_public != is_hidden:
        for seat in range(g.seats):
            slot = SEAT_SLOTS + 2 * ((seat + g.seats - viewer) % g.seats)
            end = note(g, end, slot, g.scored[seat], 0)
            g.measures[seat] = g.scored[seat]
        if g.sides > 1:
            end = note(g, end, LEAD_SLOT, margin_of(g, viewer) // 16, 0)
    return end


def _cue(g: Learnt, number: int, subject: int) -> int:
    """For the seat to move."""
    memo = (number * 67 + subject) % CUE_MEMO * 3
    key = subject * 64 + number
    if g.cued[memo] != g.clock[0] or g.cued[memo + 1] != key:
        g.cued[memo] = g.clock[0]
        g.cued[memo + 1] = key
        g.cued[memo + 2] = g.cue(number, g.state[TO_MOVE], subject)
        g.labour[0] += g.net_cue_sizes[number]
    return g.cued[memo + 2]


def clue_state(g: Learnt, zone: int, cue: int) -> int:
    """How far everyone's clues narrow a zone's cards down, and what a cue makes of them."""
    most = most_at(g, g.seats, zone)
    possible = 0
    passing = 0
    held = 0
    for face in range(g.first_face[zone], g.last_face[zone]):
        if g.state[most + face]:
            passes = cue >= 0 and _cue(g, cue, face) > 0
            possible += g.copies[face]
            passing += g.copies[face] * passes
            if sees(g, g.state[TO_MOVE], zone) and g.state[counts_at(g, zone) + face]:
                held = max(held, 1 + passes)
    known = (possible * 5 <= g.cards * 2) + (possible * 12 <= g.cards)
    chance = (passing > 0) + (passing * 3 > possible) + (passing * 3 > 2 * possible)
    return (known * 5 + chance + (passing == possible)) * 3 + held


def _note_readings(g: Learnt, end: int, limit: int) -> int:
    viewer = g.state[TO_MOVE]
    for at in range(g.net_reading_starts[viewer], g.net_reading_starts[viewer + 1], READING_WORDS):
        cue = g.net_readings[at]
        where = g.net_readings[at + 1]
        slot = g.net_readings[at + 3]
        if end >= limit:
            break
        if g.net_readings[at + 2] == OF_SEAT:
            g.labour[0] += g.net_cue_sizes[cue]
            end = note(g, end, slot, g.cue(cue, where, 0), 0)
        elif g.has_clues and g.net_readings[at + 2] == OF_CLUES:
            if size_of(g, where):
                g.clue_states[where] = clue_state(g, where, cue)
                end = note(g, end, slot, g.clue_states[where], 0)
        elif size_of(g, where) <= _MOST_CUED:
            for word in range(g.face_words):
                bits = g.state[g.zone_at[where] + 1 + word]
                while bits:
                    end = note(g, end, slot, _cue(g, cue, word * 64 + lowest_bit(bits)), 0)
                    bits &= wrap(bits - 1)
    return end


def take_scores(g: Learnt) -> None:
    for seat in range(g.seats if g.has_score else 0):
        g.scored[seat] = g.score(seat)


def note_view(g: Learnt, step: int) -> int:
    """List the terms of all that the seat to move sees. The scores must have been taken."""
    viewer = g.state[TO_MOVE]
    g.clock[0] += 1
    end = step + TERMS + 1
    g.net[step + TERMS] = term(0, WHOLE)
    end = note(g, end, CHOICE_SLOT, g.state[CHOICE], 0)
    end = note(g, end, ROUND_SLOT, g.state[ROUND], 0)
    end = note(g, end, TURN_SLOT, g.state[TURN], viewer)
    if g.layers:  # On a board, it matters which end is home.
        end = note(g, end, SEAT_SLOT, viewer, 0)
    if g.state[DIRECTION] < 0:
        end = note(g, end, DIRECTION_SLOT, 0, 0)
    for seat in range(g.seats if g.state[OUT] else 0):
        if (g.state[OUT] >> seat) & 1:
            end = note(g, end, SEAT_SLOTS + 2 * ((seat + g.seats - viewer) % g.seats) + 1, 0, 0)
    choice = g.state[CHOICE]
    for at in range(g.net_capture_starts[choice], g.net_capture_starts[choice + 1], 2):
        end = note(g, end, g.net_captures[at + 1], g.state[g.net_captures[at]], viewer)
    limit = step + TERMS + MOST_TERMS
    for thing in range(g.picks_size if g.state[g.picks_at + BEGUN] else 0):
        copies = min(4, g.state[g.picks_at + COUNTS + thing])
        if copies and end < limit:
            end = note(g, end, PICKED_SLOT, thing, 0)
            g.net[end - 1] += (copies - 1) * WHOLE
    for layer in range(g.layers):
        at = 2 * (viewer * g.layers + layer)
        pieces = 0
        for word in range(g.cell_words):
            bits = g.state[g.board_at + layer * g.cell_words + word]
            pieces += popcount(bits)
            while bits and end < limit:
                end = note(g, end, g.net_layers[at], word * 64 + lowest_bit(bits), 0)
                bits &= wrap(bits - 1)
        if end < limit:
            end = note(g, end, g.net_layers[at + 1], pieces, 0)
    return note_places(g, step, _note_readings(g, end, limit), 0)


def _note_probe(g: Learnt, end: int, at: int) -> int:
    kind = g.net_probes[at + KIND]
    where = g.net_probes[at + WHERE]
    detail = g.net_probes[at + DETAIL]
    if kind == WORD_PROBE:
        found = g.state[where]
        is_there = found != detail
    elif kind == BIT_PROBE:
        found = 0
        is_there = shift_right(g.state[where], detail) & 1 == 1
    else:
        found = size_of(g, where) if kind == CLUE_PROBE else 0
        for word in range(g.face_words if kind == MATCH_PROBE else 0):
            found += popcount(g.state[g.zone_at[where] + 1 + word] & g.net_masks[detail + word])
        is_there = found > 0
        if g.zone_is_clued[where]:
            found = g.clue_states[where]
    if is_there:
        return note(g, end, g.net_probes[at + PROBE_WORDS - 1], found, g.state[TO_MOVE])
    return end


def note_move(g: Learnt, end: int, move: int) -> int:
    """List the terms of a move in the position that was last noted."""
    seat = g.state[TO_MOVE]
    action = move & (1 << ACTION_BITS) - 1
    limit = end + MOVE_TERMS
    g.net[end] = term((g.seats + action) * ROW, WHOLE)
    end += 1
    aim = NONE  # a player whom the move names, and to whom its later arguments apply
    first = g.net_argument_starts[action]
    for at in range(first, g.net_argument_starts[action + 1], ARGUMENT_WORDS):
        index = move >> g.net_arguments[at + SHIFT] & g.net_arguments[at + MASK]
        value = index + g.net_arguments[at + LOWEST]
        slot = g.net_arguments[at + ARGUMENT_SLOT]
        if end >= limit:
            break
        end = note(g, end, slot, value, seat)
        for i in range(g.net_arguments[at + FIRST_CUE], g.net_arguments[at + LAST_CUE], 3):
            cue = g.net_argument_cues[i]
            found = g.cue(cue, value, 0) if g.net_argument_cues[i + 1] else _cue(g, cue, value)
            end = note(g, end, g.net_argument_cues[i + 2], found, 0)
        if g.net_arguments[at + PROBES] >= 0:
            listed = g.net_arguments[at + PROBES] + index * g.seats + seat
            for i in range(g.net_probe_starts[listed], g.net_probe_starts[listed + 1], PROBE_WORDS):
                if aim == NONE or g.net_probes[i + OWNER] == NONE or g.net_probes[i + OWNER] == aim:
                    end = _note_probe(g, end, i)
        if g.net_slots[slot * SLOT_WORDS + IS_SEAT]:
            aim = value
    return end
