"""What every game must keep. Each promise takes a `Run` and some dice, and asserts."""

from collections import Counter, defaultdict
from functools import cache
from itertools import product

from attrs import evolve
from nightdsl import Move
from nightdsl.grammar.model import types
from nightdsl.grammar.syntax import nodes as syntax
from nightdsl.interpreter.api.moves import arguments
from nightdsl.interpreter.bots import make_bots
from nightdsl.interpreter.core.layout import CHOICE, OUT, RANDOM, TURN
from nightdsl.interpreter.kernel.knowledge import fewest_at, most_at, pins_at
from nightdsl.interpreter.records.reader import parse_record
from nightdsl.interpreter.records.replays import restore
from nightdsl.interpreter.records.writer import record_of, record_text
from promises import brute_force
from promises.memory import Memory
from promises.tables import DEEP, some
from promises.twins import twin_of
from promises.witness import position_of


def told(state, seat):
    return [(event.kind, event.text, event.rule) for event in state.narration(seat)]


def shown(state, seat, attempts=()):
    """All that a seat can get out of a state."""
    is_asked = state.to_move == seat
    return {
        "view": state.view(seat),
        "narration": told(state, seat),
        "legal moves": is_asked and [(move.code, move.text) for move in state.legal_moves()],
        "refusals": is_asked and [str(state.why_not(text)) for text in attempts],
    }


def same_to(seat, ours, theirs, attempts=()):
    """A seat is shown the same of two states, and imagines the same worlds from them."""
    expected = shown(theirs, seat, attempts)
    for part, found in shown(ours, seat, attempts).items():
        assert found == expected[part], f"a secret shows in the {part}"
    world, other = ours.resample(seat, 5), theirs.resample(seat, 5)
    assert world.block == other.block, "a resample depends on what the seat has not seen"
    assert (world.events, world.history) == (other.events, other.history)


def _moments(run):
    """For each seat and all that it has seen, the states in which it had seen just that."""
    found = defaultdict(list)
    for keys, state in zip(run.keys, run.states, strict=True):
        for seat, key in enumerate(keys):
            found[seat, key].append(state)
    return found


def lookalikes(run, twin):
    """Each seat, and the states of two runs in which it has seen the same, of different truths."""
    ours, truth = _moments(run), cache(position_of)
    return [
        (seat, ours[seat, key], theirs)
        for (seat, key), theirs in _moments(twin).items()
        if (seat, key) in ours and truth(theirs[0]) != truth(ours[seat, key][0])
    ]


def _distinct(states, seat):
    narrations = [told(state, seat) for state in states]
    return [s for i, s in enumerate(states) if i == 0 or narrations[i] != narrations[i - 1]]


def secrets_stay_secret(run, dice):
    """Changing unseen cards, rolls or choices changes nothing that a seat is shown or resamples.

    Returns how many pairs of different positions were compared.
    """
    if not run.game.has_secrets:
        return 0
    compared = 0
    texts = sorted({move.text for state in run.states for move in state.legal_moves()})
    for attempt in range(40):
        if attempt >= (4 if DEEP else 2) and compared >= 6:
            break
        if not (twin := twin_of(run, attempt, dice)):
            continue
        pairs = lookalikes(run, twin)
        # A decision that only one of the two has is where a leak is likeliest.
        uneven = [pair for pair in pairs if len(pair[1]) != len(pair[2])]
        for seat, ours, theirs in [*some(pairs[:-1], dice, 4), *pairs[-1:], *some(uneven, dice, 3)]:
            if ours[-1] is run.states[-1] or theirs[-1] is twin.states[-1]:
                ours, theirs = ours[:1], theirs[:1]  # One was cut short, perhaps before a decline.
            attempts = dice.sample(texts, min(3, len(texts)))
            for state in [*ours[1:], *theirs[1:]]:
                if told(state, seat) == told(ours[0], seat):
                    same_to(seat, ours[0], state, attempts)
            ours, theirs = _distinct(ours, seat), _distinct(theirs, seat)
            assert len(ours) == len(theirs), "a seat is told of a choice that hidden cards caused"
            for pair in zip(ours, theirs, strict=True):
                same_to(seat, *pair, attempts)
            compared += 1
    return compared


def allows_the_truth(state, viewers):
    """The bounds that each viewer keeps, which `view` shows only in part, fit the cards."""
    layout, block = state.game.program.layout, state.block
    for viewer, (zone, faces) in product(viewers, enumerate(position_of(state)[0])):
        if not layout.zone_audience[zone] >> viewer & 1:
            fewest, most, pins = (at(layout, viewer, zone) for at in (fewest_at, most_at, pins_at))
            loose = [0] * layout.faces
            for position, face in enumerate(faces):
                pinned = block[pins + position] - 1 if layout.zone_is_pile[zone] else -1
                assert pinned in (-1, face), "a viewer is sure of the wrong card"
                loose[face] += pinned < 0
            room = range(layout.first_face[zone], layout.last_face[zone])
            bounds = [(block[fewest + face], loose[face], block[most + face]) for face in room]
            assert all(low <= n <= high for low, n, high in bounds), "the truth is ruled out"


def knowledge_is_true(run, dice):
    """What a seat believes is so, and it is shown all that is declared to be visible to it."""
    game = run.game
    names = game.program.names["card"]
    for state, seat in some(product(run.states, range(game.players)), dice, 30):
        allows_the_truth(state, (seat, game.players))
        view, truth = state.view(seat), state.view(None)
        zones = zip(view["zones"], position_of(state)[0], game.zone_viewers, strict=True)
        for zone, faces, viewers in zones:
            cards = [names[face] for face in (faces[::-1] if zone["pile"] else faces)]
            assert zone["visible"] == (seat in viewers)
            assert zone["cards"] == cards or seat not in viewers
            places = list(zip(zone["cards"], cards, strict=True))
            assert all(seen in (None, card) for seen, card in places)
            assert Counter(zone["known"]) <= Counter(card for seen, card in places if not seen)
        values = zip(view["values"], truth["values"], game.value_viewers, strict=True)
        for value, real, viewers in values:
            assert value == real if value["known"] or seat in viewers else value["value"] is None


def resamples_are_possible(run, dice):
    """A resample looks the same to the seat, keeps what it saw, and can be played on."""
    game = run.game
    memories = [Memory(game, seat) for seat in range(game.players)]
    for step, seat in some(product(range(len(run.states)), range(game.players)), dice, 8):
        state, seed = run.states[step], dice.getrandbits(60)
        world = state.resample(seat, seed)
        assert shown(world, seat) == shown(state, seat), "the seat can tell a resample apart"
        assert world.block[RANDOM] != state.block[RANDOM], "a resample keeps the future"
        memories[seat].catch_up(run.facts, run.known[step])
        zones, values = position_of(world)
        for heap, faces, place in zip(memories[seat].heaps, zones, game.program.zones, strict=True):
            assert heap.allows(faces), f"{place} cannot hold {faces}: {heap}"
        for value, variable in zip(values, game.variables, strict=True):
            is_none = isinstance(variable.type, types.Optional) and value == -1
            assert value in variable.allowed or is_none or not variable.is_secret
        for _ in range(2):
            if not world.is_over:
                assert world.legal_moves(), "a resample has no legal move"
                world.apply(dice.choice(world.legal_moves()))
        conserved(world)
        allows_the_truth(world, range(game.players + 1) if DEEP else [dice.randrange(game.players)])


def _live(state):
    """The block, but for the old generator in a checkpoint, which is replaced before any use."""
    block, checkpoint = state.block[:], state.game.program.layout.checkpoint_at
    if checkpoint:
        block[checkpoint + 1 + RANDOM] = 0
    return block


def _goes_on_alike(state, run, step, count):
    for move, expected in list(zip(run.moves, run.states[1:], strict=True))[step : step + count]:
        state.apply(move.text)
        assert _live(state) == _live(expected), "the game goes on differently"
    end = run.states[min(step + count, len(run.moves))]
    assert (state.history, state.events, state.outcome) == (end.history, end.events, end.outcome)


def saves_carry_on(run, dice):
    """Saving and loading at any decision gives the same game from there on."""
    # Loading replays every move, so to save at each step of a long game costs its length squared.
    steps = range(len(run.states))
    for step in dice.sample(steps, min(len(steps), 12 if DEEP else 1)):
        # With another seed, so that what was saved has to bring back the past and the future.
        save = evolve(record_of(run.states[step], save=True), seed=run.seed + 1)
        loaded = restore(parse_record(record_text(save)), run.game)
        assert _live(loaded) == _live(run.states[step]), "a save loads as another position"
        _goes_on_alike(loaded, run, step, 20)


def copies_are_independent(run, dice):
    """Playing on a copy changes nothing in its original, nor the other way about."""
    for step in some(range(len(run.moves)), dice, 3):
        original = run.states[step]
        before = original.block[:], original.history[:], told(original, None)
        first = original.copy()
        second = first.copy()
        for _ in range(3):
            if not first.is_over:
                first.apply(dice.choice(first.legal_moves()))
                first.narration(None)
        after = original.block, original.history, told(original, None)
        assert after == before, "a copy changed its original"
        _goes_on_alike(second, run, step, 2)


def thinking_changes_nothing(run, dice):
    """The seed and the moves make the game, whatever else is asked of the state between them."""
    state, bots = run.game.start(run.seed), make_bots("random", run.game, run.seed)
    steps = range(len(run.moves) if DEEP else min(len(run.moves), 30))
    busy = set(some(steps, dice, 3))
    for step in steps:
        if step in busy:
            world = state.resample(state.to_move, step)
            world.apply(bots[state.to_move].choose(state))
            shown(state, state.to_move, [dice.choice(run.moves).text])
        state.apply(run.moves[step])
        assert state.block == run.states[step + 1].block, "looking at a game changed it"


def there_is_always_a_move(run, dice):
    """Until the end someone has a move. Each is listed once, and its text means only itself."""
    for state in run.states:
        moves = state.legal_moves()
        assert bool(moves) != state.is_over
        assert state.to_move in ([-1] if state.is_over else range(run.game.players))
        codes, texts = {move.code for move in moves}, set(map(str, moves))
        assert len(moves) == len(codes) == len(texts), "a move is listed twice"
        for move in some(moves, dice, 1):
            assert state.why_not(move) is None
            assert state.parse_move(move.text.upper()) == move


def conserved(state):
    rules, layout = state.game.rules, state.game.program.layout
    zones = position_of(state)[0]
    assert [len(faces) for faces in zones] == [state.block[at] for at in layout.zone_at]
    cards = Counter(face for faces in zones for face in faces)
    assert cards == Counter({i: face.copies for i, face in enumerate(rules.faces)}), "cards changed"
    taken = 0
    supply = {pieces.name: pieces.count for pieces in rules.pieces}
    for index, layer in enumerate(state.game.program.layers):
        at = layout.board_at + index * layout.cell_words
        cells = sum(
            word % 2**64 << 64 * i for i, word in enumerate(state.block[at:][: layout.cell_words])
        )
        assert not cells & taken, "two pieces share a cell"
        assert supply[layer.name] is None or cells.bit_count() <= supply[layer.name]
        taken |= cells
    assert not taken or not taken & ~sum(1 << cell for cell in rules.board.cells)


def nothing_is_lost(run, dice):
    """Every card is in one zone. Pieces keep to their supply and to the board, one to a cell."""
    for state in run.states:
        conserved(state)


def combinations_are_complete(run, dice):
    """A combination is offered if the hand makes it and no named rule refuses it, and else not.

    Returns how many decisions were checked.
    """
    game, program = run.game, run.game.program
    declared = {
        d.name.text: d for d in game.rulebook.declarations if isinstance(d, syntax.Combination)
    }
    indexes = {action.name: index for index, action in enumerate(program.actions)}
    asked = [
        (state, action)
        for state, action in product(run.states, game.rules.actions)
        if [types.kind_of(param.var.type) for param in action.legality.params] == ["combination"]
        and not state.is_over
        and indexes[action.name] in program.choices[state.block[CHOICE]]
    ]
    for state, action in (asked := some(asked, dice, 3)):
        type_, index = action.legality.params[0].var.type, indexes[action.name]
        (zone,) = type_.found_in
        (field,) = program.actions[index].parameters
        (hand,) = (
            faces
            for place, faces in zip(program.zones, position_of(state)[0], strict=True)
            if place.name == zone.name and place.owner in (None, state.to_move)
        )
        table = [(r.rank, r.number, r.faces) for r in program.readings[field.names]]
        moves = [move for move in state.legal_moves() if move.action == action.name]
        offered = {table[arguments(program, move.code)[0][1]] for move in moves}
        possible = brute_force.readings(game.rules, declared[type_.combination.name], hand)
        assert offered <= possible, "a combination is offered that the cards do not make"
        assert possible <= set(table), "a combination is unknown to the engine"
        for reading in possible - offered:
            refusal = state.why_not(
                Move(index | table.index(reading) << field.shift, "", action.name, ())
            )
            assert refusal and refusal.rule, "a combination is withheld for no reason"
    return len(asked)


def dropouts_take_no_turns(run, dice):
    """A turn never passes to a player who was already out and has not come back."""
    for before, after in zip(run.states, run.states[1:], strict=False):
        turn = after.block[TURN]
        if turn != before.block[TURN] and turn == after.to_move:
            assert not (before.block[OUT] & after.block[OUT]) >> turn & 1, "a dropout has a turn"


PROMISES = (
    secrets_stay_secret,
    knowledge_is_true,
    resamples_are_possible,
    saves_carry_on,
    copies_are_independent,
    thinking_changes_nothing,
    there_is_always_a_move,
    nothing_is_lost,
    combinations_are_complete,
    dropouts_take_no_turns,
)
