"""A second game with the same moves, in which something that a seat never saw is different."""

from collections import Counter, defaultdict

from attrs import evolve
from nightdsl.interpreter.api.events import Chance
from nightdsl.interpreter.core.layout import CHOICE
from promises.witness import Run, cards_in, position_of


def chances_of(run):
    return [step for step in run.state.history if isinstance(step, Chance)]


def alternatives(game, chance, zones):
    """The other outcomes of a roll or a blind draw. `zones` holds the faces that were there."""
    names = game.program.names
    if chance.kind == "draw":
        zone = next(i for i, name in names["zone_key"].items() if name == chance.subject)
        return sorted({(names["card_key"][face],) for face in zones[zone]})
    index = next(i for i, name in names["value_key"].items() if name == chance.subject)
    variable, table = game.variables[index], game.program.values[index].names
    return [(names[table][value] if table else str(value),) for value in variable.allowed]


def _unseen(run, seat, start, stop):
    """Of the shuffle at fact `start`, the places whose cards stay unseen, and unnamed by moves."""
    first = run.facts[start]
    zones = defaultdict(list, {first.where[0]: list(enumerate(first.what))})
    unseen = set(range(len(first.what)))
    for fact in run.facts[start + 1 : stop]:
        if fact.kind not in ("card", "zone", "card shown", "zone shown"):
            continue
        held, sees = zones[fact.where[0]], seat in fact.audience
        if fact.kind.startswith("zone"):
            picked = list(held)
        else:
            face = fact.what if fact.kind == "card" else fact.what[0]
            picked = [card for card in held if card[1] == face][-1:]
            sees |= fact.position < 0
        unseen -= {place for place, _ in picked if sees}
        if fact.kind in ("card", "zone"):
            zones[fact.where[0]] = [card for card in held if card not in picked]
            zones[fact.where[1]] += picked
    return sorted(len(first.what) - 1 - place for place in unseen)


def _other_luck(run, seat, dice):
    """The run's chance outcomes, with one changed. This only aims: the witness is the judge."""
    chances = chances_of(run)
    if not chances:
        return None
    index = dice.randrange(len(chances))
    chance = chances[index]
    if chance.kind == "shuffle":
        nth = sum(earlier.kind == "shuffle" for earlier in chances[:index])
        start = [i for i, fact in enumerate(run.facts) if fact.kind == "shuffle"][nth]
        places = _unseen(run, seat, start, dice.choice([n for n in run.known if n > start]))
        # Where hands decide what is legal, as in following suit, only a small change survives.
        places = dice.sample(places, min(len(places), dice.choice((2, 3, len(places)))))
        values = list(chance.values)
        for place, other in zip(places, places[1:] + places[:1], strict=True):
            values[place] = chance.values[other]
    elif chance.kind == "roll":
        values = dice.choice(alternatives(run.game, chance, None))
    else:
        values = [dice.choice(run.game.rules.faces).unique]
    chances[index] = evolve(chance, values=tuple(values))
    return chances if chances[index] != chance else None


def _other_move(run, dice):
    """The run's moves, with one argument changed in a way that changes only hidden things."""
    for step in dice.sample(range(len(run.moves)), min(len(run.moves), 10)):
        made, state = run.moves[step], run.states[step].copy()
        others = [
            move
            for move in state.legal_moves()
            if move.action == made.action
            and sum(a != b for a, b in zip(move.args, made.args, strict=True)) == 1
        ]
        if others:
            state.apply(other := dice.choice(others))
            ours, theirs = position_of(run.states[step + 1]), position_of(state)
            viewers = run.game.zone_viewers + run.game.value_viewers
            changes = zip(viewers, ours[0] + ours[1], theirs[0] + theirs[1], strict=True)
            aware = [seats for seats, a, b in changes if a != b]
            if aware and len(frozenset().union(*aware)) < run.game.players:
                return [*run.moves[:step], other, *run.moves[step + 1 :]]
    return None


def _following(chances, game):
    """Dictate these outcomes, as nearly as the cards that are really there allow."""
    waiting = iter(chances)

    def dictate(natural):
        wanted = next(waiting, natural)
        if (wanted.kind, wanted.subject) != (natural.kind, natural.subject):
            return natural
        if natural.kind == "draw":
            g = game.machine
            there = alternatives(game, natural, [cards_in(g, g.state, z) for z in range(g.zones)])
            return wanted if wanted.values in there else natural
        if natural.kind == "roll":
            return wanted
        if len(wanted.values) != len(natural.values):
            return natural
        values = list(wanted.values)
        surplus = Counter(values) - Counter(natural.values)
        lacking = Counter(natural.values) - Counter(values)
        for old, new in zip(surplus.elements(), lacking.elements(), strict=True):
            values[len(values) - 1 - values[::-1].index(old)] = new
        return evolve(wanted, values=tuple(values))

    return dictate


def replayed(run, chances, moves):
    """Play until a move is refused, or every seat has seen a difference."""
    game = run.game
    # Another seed, since the generator's state is a secret as well.
    twin = Run(game, run.seed + 1, _following(chances, game))
    familiar = {(seat, log) for keys in run.keys for seat, (log, _) in enumerate(keys)}
    waiting = moves[::-1]
    while waiting and any((seat, log) in familiar for seat, (log, _) in enumerate(twin.keys[-1])):
        legal = {move.text: move for move in twin.state.legal_moves()}
        choice = game.program.choices[twin.state.block[CHOICE]]
        offered = {game.program.actions[index].name for index in choice}
        if waiting[-1].text in legal:
            twin.apply(legal[waiting.pop().text])
        elif waiting[-1].action == "decline":  # Other cards, so this time nobody asked.
            waiting.pop()
        elif "decline" in legal and waiting[-1].action not in offered:
            twin.apply(legal["decline"])
        else:
            break
    return twin


def twin_of(run, attempt, dice):
    """By turns with other luck and with another secret move. None if there is nothing to change."""
    if attempt % 2:
        moves = _other_move(run, dice)
        return moves and replayed(run, chances_of(run), moves)
    chances = _other_luck(run, dice.randrange(run.game.players), dice)
    return chances and replayed(run, chances, run.moves)
