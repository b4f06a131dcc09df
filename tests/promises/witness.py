"""What really happens in a game, and who can see it, worked out without the engine's knowledge.

The core is given taps on its card moves and stores. Who sees each is read from the declared
visibility, so a fault in the engine's audiences, views or knowledge cannot hide itself here.
"""

import sys
from functools import cached_property, partial
from typing import NamedTuple

import attrs
from nightdsl.grammar.model.statements import RevealAttribute, RevealValue
from nightdsl.grammar.model.walking import contents, statements
from nightdsl.interpreter.api.game import Game
from nightdsl.interpreter.core import layout as registers
from nightdsl.interpreter.core import nodes as core
from support.evaluator import EvaluatingEngine, takes_machine

OPEN_REGISTERS = ("ENDING", "WINNERS", "ROUND", "DIRECTION", "OUT", "SKIPPED", "NEXT")


class Fact(NamedTuple):
    """Everyone notices `kind` and `where`, unless `where` is None. Only `audience` sees `what`."""

    kind: str
    where: tuple | None
    what: object
    audience: frozenset
    position: int = -1  # in a pile, from the bottom

    def seen_by(self, seat):
        return self.what if seat in self.audience else None


def cards_in(layout, block, zone):
    """The faces in a zone: a pile's from the bottom up, and any other's sorted."""
    at = layout.zone_at[zone]
    counts, order = at + layout.counts_offset[zone], at + layout.order_offset[zone]
    if layout.zone_is_pile[zone]:
        return tuple(block[order : order + block[at]])
    faces = range(layout.first_face[zone], layout.last_face[zone])
    return tuple(face for face in faces for _ in range(block[counts + face]))


def position_of(state):
    """The truth: every zone's faces, and then every value."""
    layout = state.game.program.layout
    zones = tuple(cards_in(layout, state.block, zone) for zone in range(layout.zones))
    return zones, tuple(state.block[at] for at in layout.value_at)


class Watched(Game):
    """A game that adds to `facts` while that is a list."""

    facts = None

    def _viewers(self, declared, place):
        teams, seats = self.rules.teams, frozenset(range(self.players))
        owners = {s for s in seats if (teams[s] if place.per == "team" else s) == place.owner}
        return {
            "face up": seats,
            "face down": frozenset(),
            "seen by owner": frozenset(owners),
            "seen by others": seats - owners,
            "seen by team": frozenset(s for s in seats for o in owners if teams[s] == teams[o]),
        }[declared.visibility]

    @cached_property
    def zone_viewers(self):
        declared = {zone.name: zone for zone in self.rules.zones}
        return [self._viewers(declared[place.name], place) for place in self.program.zones]

    @cached_property
    def variables(self):
        declared = {variable.name: variable for variable in self.rules.variables}
        return [declared[place.name] for place in self.program.values]

    @cached_property
    def value_viewers(self):
        return list(map(self._viewers, self.variables, self.program.values))

    @cached_property
    def has_secrets(self):
        return any(len(seats) < self.players for seats in self.zone_viewers + self.value_viewers)

    @cached_property
    def _address_viewers(self):
        layout = self.program.layout
        board = range(layout.board_at, layout.board_at + layout.layers * layout.cell_words)
        public = [*board, *(getattr(registers, name) for name in OPEN_REGISTERS)]
        viewers = dict(zip(layout.value_at, self.value_viewers, strict=True))
        return viewers | dict.fromkeys(public, frozenset(range(self.players)))

    @cached_property
    def _value_reveals(self):
        nodes = (x for routine in self.rules.flow.routines for x in statements(contents(routine)))
        return {node.span for node in nodes if isinstance(node, RevealValue | RevealAttribute)}

    def __init__(self, *arguments):
        super().__init__(*arguments)
        functions = {name: self._tapped(body) for name, body in self.program.functions.items()}
        self.engine = EvaluatingEngine(attrs.evolve(self.program, functions=functions))

    def _tapped(self, node):
        if isinstance(node, core.Call) and callable(node.function) and takes_machine(node.function):
            return attrs.evolve(node, function=partial(self._call, node.function))
        if isinstance(node, core.Store) and node.array == "state":
            if isinstance(node.index, core.Const) and node.index.value not in self._address_viewers:
                return node
            tap = core.Call(None, self._store, (node.index, node.value))
            return core.If(core.Const(1), (tap, node), ())
        if isinstance(node, tuple):
            return tuple(map(self._tapped, node))
        if isinstance(node, core.Function | core.If | core.Switch | core.Block | core.Loop):
            bodies = [key for key in ("body", "then", "otherwise", "cases") if hasattr(node, key)]
            return attrs.evolve(node, **{key: self._tapped(getattr(node, key)) for key in bodies})
        return node

    def _store(self, _, address, value):
        if self.facts is not None and address in self._address_viewers:
            self.facts.append(Fact("set", (address,), value, self._address_viewers[address]))

    def _call(self, function, g, *args):
        name, self.machine = function.__name__, g
        if self.facts is not None and (tap := getattr(self, f"_before_{name}", None)):
            self.facts += tap(g, *args)
        # Looked up afresh, so that a test can break it.
        result = getattr(sys.modules[function.__module__], name)(g, *args)
        if self.facts is not None and name == "shuffle":
            faces = cards_in(g, g.state, args[0])
            self.facts.append(Fact("shuffle", args, faces, self.zone_viewers[args[0]]))
        return result

    def _seats(self, bits):
        return frozenset(seat for seat in range(self.players) if bits >> seat & 1)

    def _before_move_card(self, _, face, source, position, target, under, shown, _own):
        audience = self.zone_viewers[source] | self.zone_viewers[target] | self._seats(shown)
        yield Fact("card", (source, target, under), face, audience, max(position, -1))

    def _before_move_zone(self, g, source, target, under, shown):
        if source != target and (faces := cards_in(g, g.state, source)):
            # Whoever sees only a loose heap at the end has not seen the order.
            in_order = self.zone_viewers[source] | self._seats(shown)
            if g.zone_is_pile[target]:
                in_order |= self.zone_viewers[target]
            yield Fact("zone shown", (source,), faces, in_order)
            audience = in_order | self.zone_viewers[target]
            yield Fact("zone", (source, target, under), tuple(sorted(faces)), audience)

    def _before_gather(self, _):
        yield Fact("gather", (), None, frozenset())

    def _before_show_zone(self, g, zone, shown):
        audience = self._seats(shown) | self.zone_viewers[zone]
        yield Fact("zone shown", (zone, shown), cards_in(g, g.state, zone), audience)

    def _before_show_copies(self, _, face, copies, zone, position, shown):
        audience = self._seats(shown) | self.zone_viewers[zone]
        yield Fact("card shown", (zone, shown), (face, copies), audience, position)

    def _before_learn_count(self, g, zone, faces_at, count, shown):
        faces = tuple(g.scratch[faces_at : faces_at + g.face_words])
        yield Fact("clue", (zone, shown), (faces, count), self._seats(shown))

    def spoken(self, events):
        """The game's own words, and values that it reveals: what rules say is theirs to say."""
        for event in events:
            if event.kind in ("say", "ending") or event.span in self._value_reveals:
                yield Fact("said", None, event.text, self._seats(event.audience))


class Run:
    """One game, with a copy of the state at every decision and at the end."""

    def __init__(self, game, seed, chance=None):
        self.game, self.seed = game, seed
        self.facts, self.moves, self.states = [], [], []
        self.known = []  # by step, how many facts there were
        self.keys = []  # by step and seat: equal just when the seat has seen the same things
        self._logs = [0] * game.players
        self._heard = 0
        self._watch(lambda: game.start(seed, chance=chance))

    def apply(self, move):
        seat = self.state.to_move
        # Whether others may hear of a decline is for the comparison of two runs to judge.
        where = None if move.action == "decline" else (seat, move.action)
        self.facts.append(Fact("move", where, move.text, frozenset({seat})))
        self.moves.append(move)
        self._watch(lambda: self.state.apply(move) or self.state)

    def _watch(self, advance):
        self.game.facts = self.facts
        try:
            self.state = advance()
        finally:
            self.game.facts = None
        self.facts += self.game.spoken(self.state.events[self._heard :])
        self._heard = len(self.state.events)
        for fact in self.facts[self.known[-1] if self.known else 0 :]:
            for seat, log in enumerate(self._logs):
                if fact.where is not None or seat in fact.audience:
                    self._logs[seat] = hash(f"{log} {fact.kind} {fact.where} {fact.seen_by(seat)}")
        self.known.append(len(self.facts))
        self.keys.append([(log, self.state.to_move) for log in self._logs])
        self.states.append(self.state.copy())
        self.states[-1].chance = None
