"""Playing a deal freely, and then under restrictions, in the kernel's subset of Python.

One side is watched, and the sides take turns at that. Under a restriction its bot still chooses
freely first, and chooses again only if that move breaks it. So the two games are the same until the
restriction first matters, and one in which it never would need not be played at all.

An *offer* is a decision at which some moves take a thing and some do not.
"""

from ...bots.choosing import bot_move, random_move, start_game
from ...bots.expert.learnt import Learnt
from ...core.layout import TO_MOVE, WINNERS
from ...core.program import ACTION_BITS
from ...kernel.chance import mix
from ...kernel.machine import Halted, clear_words, copy_words
from ..driver import BY_CHANCE

FREE, NEVER, ONCE, ALWAYS = range(4)
ARM_WORDS = 4  # An arm is two things, each followed by how it is restricted.
# For each arm: the deals in which the watched side had an offer, how much better it did than in
# free play, how often it took the first thing, and the deals in which the rules failed.
DEALS, CHANGE, COPIES, FAILED, OUTCOME_WORDS = range(5)

# For each thing, in free play by every seat. `CHANCE` is the takes that random play would make.
OFFERS, TAKES, CHANCE, WINNERS_TAKES = range(4)
OFFERED_SEATS, OFFERED_RESULT, TAKERS, TAKERS_RESULT, LATENESS, HABIT_WORDS = range(4, 10)
FINE = 1024  # `CHANCE` and `LATENESS` count in these parts.

# In `totals`. `PLAYED` counts restricted games too.
PLAYED, FINISHED, RESULT, TOTAL_WORDS = range(4)
# For each pair of cards, by seat: the product of their takes, and that times the result.
PAIR_WORDS = 2

# For each seat and thing, in this game
_MET, _TAKEN, _FIRST_TAKE, SEAT_WORDS = range(4)
# For each thing, what the watched side did in this game
_HAD_OFFER, _TOOK, _HAD_MAIN, _REFUSED, _REFUSED_FIRST = 1, 2, 4, 8, 16
# For each thing, at this decision: how many moves take it, and how many in its main way
_ANY, _MAIN, _LAST_MOVE, _LAST_MAIN, MATCH_WORDS = range(5)


class Restricted(Learnt):
    """The type of `g` in the module that `weighing.Scales` compiles."""

    chooser: int
    is_for_score: int
    score_sign: int
    things: int
    paired: int  # how many things, from the first, have their pairs counted
    first_seats: tuple[int, ...]  # of each side

    action_things: tuple[int, ...]  # by action
    slot_starts: tuple[int, ...]  # likewise
    slot_shifts: tuple[int, ...]
    slot_masks: tuple[int, ...]
    slot_rows: tuple[int, ...]
    role_starts: tuple[int, ...]  # by row, which is a slot's value
    roles: tuple[int, ...]  # see `Catalogue`

    bots: list[int]
    arms: list[int]
    outcomes: list[int]
    habits: list[int]
    totals: list[int]
    pairs: list[int]

    by_seat: list[int]
    conduct: list[int]  # of the watched side, by thing
    ends: list[int]  # by seat
    matches: list[int]
    serial: list[int]  # one element: how many moves have been looked at
    listed: list[int]  # things
    in_move: list[int]  # roles
    menu: list[int]
    arm: list[int]  # the one in force


def weigh(g: Restricted, first: int, deals: int, arms: int) -> None:
    clear_words(g.outcomes, 0, arms * OUTCOME_WORDS)
    clear_words(g.habits, 0, len(g.habits))
    clear_words(g.totals, 0, len(g.totals))
    clear_words(g.pairs, 0, len(g.pairs))
    for seed in range(first, first + deals):
        side = g.first_seats[seed % g.sides]
        g.totals[PLAYED] += 1
        try:
            made = _play_freely(g, seed, side)
            for seat in range(g.seats):
                g.ends[seat] = _result(g, seat)
        except Halted:  # The plain games of the study report this.
            g.emitted[0] = 0
            clear_words(g.matches, 0, len(g.matches))
            continue
        _note_habits(g, made)
        for arm in range(arms):
            _try_arm(g, arm, seed, side)


def _result(g: Restricted, seat: int) -> int:
    if g.is_for_score == 0:
        return (g.state[WINNERS] >> seat) & 1
    total = 0
    for each in range(g.seats):
        total += g.score(each)
    return g.score_sign * total


def _choose(g: Restricted, count: int) -> int:
    if g.chooser == BY_CHANCE:
        return random_move(g, count)
    return bot_move(g, count, g.bots[g.state[TO_MOVE]])


def _read_move(g: Restricted, move: int) -> int:
    """Put its roles in `in_move`, and return how many there are."""
    action = move & (1 << ACTION_BITS) - 1
    g.in_move[0] = 2 * g.action_things[action] + 1
    found = int(g.action_things[action] >= 0)
    for slot in range(g.slot_starts[action], g.slot_starts[action + 1]):
        row = g.slot_rows[slot] + (move >> g.slot_shifts[slot] & g.slot_masks[slot])
        for at in range(g.role_starts[row], g.role_starts[row + 1]):
            g.in_move[found] = g.roles[at]
            found += 1
    return found


def _count_matches(g: Restricted, move: int, listed: int, amount: int) -> int:
    """Mark the things that a move takes. Any that are new to this decision join `listed`."""
    g.serial[0] += 1
    for i in range(_read_move(g, move)):
        at = (g.in_move[i] >> 1) * MATCH_WORDS
        if g.matches[at + _ANY] == 0:
            g.listed[listed] = g.in_move[i] >> 1
            listed += 1
        if g.matches[at + _LAST_MOVE] != g.serial[0]:
            g.matches[at + _LAST_MOVE] = g.serial[0]
            g.matches[at + _ANY] += amount
        if g.in_move[i] & 1 and g.matches[at + _LAST_MAIN] != g.serial[0]:
            g.matches[at + _LAST_MAIN] = g.serial[0]
            g.matches[at + _MAIN] += amount
    return listed


def _play_freely(g: Restricted, seed: int, side: int) -> int:
    clear_words(g.by_seat, 0, len(g.by_seat))
    clear_words(g.conduct, 0, len(g.conduct))
    made = 0
    count = start_game(g, seed)
    while count:
        listed = 0
        for i in range(count if count > 1 else 0):
            listed = _count_matches(g, g.moves[i], listed, 1)
        move = _choose(g, count)
        if listed:
            _count_matches(g, move, listed, 0)
        for i in range(listed):
            _note_choice(g, g.listed[i], count, made, side)
        made += 1
        count = g.advance(move)
    return made


def _note_choice(g: Restricted, thing: int, count: int, made: int, side: int) -> None:
    seat = g.state[TO_MOVE]
    at = thing * MATCH_WORDS
    flags = 0
    if g.matches[at + _ANY] < count:
        is_taken = g.matches[at + _LAST_MOVE] == g.serial[0]
        own = (seat * g.things + thing) * SEAT_WORDS
        g.by_seat[own + _MET] = 1
        if g.by_seat[own + _TAKEN] == 0:
            g.by_seat[own + _FIRST_TAKE] = made
        g.by_seat[own + _TAKEN] += is_taken
        g.habits[thing * HABIT_WORDS + OFFERS] += 1
        g.habits[thing * HABIT_WORDS + TAKES] += is_taken
        g.habits[thing * HABIT_WORDS + CHANCE] += g.matches[at + _ANY] * FINE // count
        flags = _HAD_OFFER | _TOOK * is_taken
    if 0 < g.matches[at + _MAIN] < count:
        flags |= _HAD_OFFER | _HAD_MAIN
        if g.matches[at + _LAST_MAIN] != g.serial[0]:
            flags |= _REFUSED if g.conduct[thing] & _HAD_MAIN else _REFUSED | _REFUSED_FIRST
    if (g.allies[side] >> seat) & 1:
        g.conduct[thing] |= flags
    g.matches[at + _ANY] = 0
    g.matches[at + _MAIN] = 0


def _taken(g: Restricted, seat: int, thing: int) -> int:
    return g.by_seat[(seat * g.things + thing) * SEAT_WORDS + _TAKEN]


def _note_habits(g: Restricted, made: int) -> None:
    g.totals[FINISHED] += 1
    for seat in range(g.seats):
        result = g.ends[seat]
        g.totals[RESULT] += result
        cards = 0
        for thing in range(g.things):
            own = (seat * g.things + thing) * SEAT_WORDS
            at = thing * HABIT_WORDS
            g.habits[at + OFFERED_SEATS] += g.by_seat[own + _MET]
            g.habits[at + OFFERED_RESULT] += g.by_seat[own + _MET] * result
            if g.by_seat[own + _TAKEN]:
                g.habits[at + TAKERS] += 1
                g.habits[at + TAKERS_RESULT] += result
                g.habits[at + WINNERS_TAKES] += g.by_seat[own + _TAKEN] * result
                g.habits[at + LATENESS] += g.by_seat[own + _FIRST_TAKE] * FINE // made
                g.listed[cards] = thing
                cards += thing < g.paired
        for i in range(cards):
            for j in range(i + 1):
                both = _taken(g, seat, g.listed[i]) * _taken(g, seat, g.listed[j])
                at = (g.listed[i] * g.paired + g.listed[j]) * PAIR_WORDS
                g.pairs[at] += both
                g.pairs[at + 1] += both * result


def _would_matter(g: Restricted, thing: int, how: int) -> int:
    if how == FREE:
        return 0
    return g.conduct[thing] & (
        _TOOK if how == NEVER else _REFUSED_FIRST if how == ONCE else _REFUSED
    )


def _try_arm(g: Restricted, arm: int, seed: int, side: int) -> None:
    copy_words(g.arm, 0, g.arms, arm * ARM_WORDS, ARM_WORDS)
    at = arm * OUTCOME_WORDS
    if (g.conduct[g.arm[0]] | g.conduct[g.arm[2]]) & _HAD_OFFER == 0:
        return
    copies = 0
    if _would_matter(g, g.arm[0], g.arm[1]) or _would_matter(g, g.arm[2], g.arm[3]):
        g.totals[PLAYED] += 1
        try:
            copies = _play_restricted(g, seed, side)
            change = _result(g, side) - g.ends[side]
            g.outcomes[at + CHANGE] += change
        except Halted:
            g.emitted[0] = 0
            g.outcomes[at + FAILED] += 1
            return
    else:
        for seat in range(g.seats):
            copies += _taken(g, seat, g.arm[0]) * ((g.allies[side] >> seat) & 1)
    g.outcomes[at + DEALS] += 1
    g.outcomes[at + COPIES] += copies


def _obedience(g: Restricted, move: int) -> int:
    """Up by 1 for each thing that the move takes as it must, and down for each that it must not."""
    roles = _read_move(g, move)
    total = 0
    for at in range(0, ARM_WORDS, 2):
        found = 0
        for i in range(roles):
            if g.in_move[i] >> 1 == g.arm[at]:
                found |= 1 if g.arm[at + 1] == NEVER else g.in_move[i] & 1
        if g.arm[at + 1] != FREE:
            total += -found if g.arm[at + 1] == NEVER else found
    return total


def _play_restricted(g: Restricted, seed: int, side: int) -> int:
    """Returns how often the side was made to take something."""
    copies = 0
    count = start_game(g, seed)
    while count:
        seat = g.state[TO_MOVE]
        best = -ARM_WORDS
        kept = 0
        if count > 1 and (g.allies[side] >> seat) & 1:
            for i in range(count):
                obedience = _obedience(g, g.moves[i])
                if obedience > best:
                    best = obedience
                    kept = 0
                if obedience == best:
                    g.menu[kept] = g.moves[i]
                    kept += 1
        move = _choose(g, count)
        if 0 < kept < count:
            if _obedience(g, move) < best:
                stream = g.streams[seat]
                g.streams[seat] = mix(stream)
                copy_words(g.moves, 0, g.menu, 0, kept)
                move = _choose(g, kept)
                g.streams[seat] = stream
            copies += best > 0
            if g.arm[1] == ONCE:
                g.arm[1] = FREE
        count = g.advance(move)
    return copies
