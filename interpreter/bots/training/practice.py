"""Two learners who practise side by side, from nothing or from what another expert has learnt."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from attrs import frozen

from ....grammar.base.source import written
from ....grammar.model.walking import contents, statements
from ...wasm import Driver, Export, Instance, compile_module
from ...wasm.lanes import ROW
from ..expert.features import Features
from ..expert.learnt import OUTPUTS_AT
from ..search_state import bot_fields
from . import learning
from .fields import inputs_at, learning_fields, weights_size
from .teamwork import HANDS, team_for

if TYPE_CHECKING:
    from ...api.game import Game
    from ...core.nodes import Mode

# For the usual length of training and for each learner, in the units of `learning`.
WORK = 1_650_000_000
_WORK_FOR_A_ROW = 2_500_000  # A small game has less to learn.
_MOST_GAMES = 500_000  # and so has a short one
_FEWEST_ROUNDS = 8
_ROUND_WORK = 8_000_000  # between one averaging of the learners' weights and the next


@frozen(eq=False)
class Weights:
    features: Features
    data: bytes
    cards: Mapping[str, object]  # all that the rules said of each, by its name


def _cards(game: Game) -> dict[str, object]:
    found: dict[str, object] = {}
    for index, face in enumerate(game.rules.faces):
        text = game.rules.flow.texts.get(index)
        lines = [written(node.span) for node in statements(contents(text))] if text else []
        found[face.name] = face.attributes, lines
    return found


class Practice:
    def __init__(self, game: Game) -> None:
        self.features = features = Features(game)
        self.cards = _cards(game)
        self.size = weights_size(features)
        self.usual_work = min(
            WORK, _WORK_FOR_A_ROW * (features.inputs.count + features.outputs.count)
        )
        self._fields = fields = learning_fields(game.program, features)
        modes: list[Mode] = ["tracking"] if fields["has_clues"] else []
        functions = learning.begin, learning.merge, learning.practise
        exports = {function.__name__: Export(function, modes) for function in functions}
        driver = Driver(exports, {**bot_fields(game.program, 1), **fields})
        self.module = compile_module(game.program, driver)

    def run(
        self, work: int, start: Weights | None, reach: Callable[[float], None], seed: int = 1
    ) -> Weights:
        """The learners play games of their own, and average their weights after each round."""

        def practise(done: int, pace: int, hand: int, learner: Instance) -> None:
            learner.call("practise", (HANDS * (seed - 1) + hand) << 48, done, pace)

        rounds, spare_at = max(_FEWEST_ROUNDS, work // _ROUND_WORK), self._fields["spare_at"]
        round_work = work // rounds
        fastest = learning.FULL_PACE // 2 if start else learning.FULL_PACE
        assert HANDS == 2 and isinstance(spare_at, int)
        with team_for(self.module) as team:
            first, second = team.members
            team.each(lambda _, learner: learner.call("begin", seed))
            if start:
                self._inherit(first, start)
                self._inherit(second, start)
            number = 0
            while number < rounds:
                # The learning rate stays high for the first third, and then falls.
                pace = fastest * 3 * (rounds - number) // (2 * rounds)
                pace = max(learning.FULL_PACE // 16, min(fastest, pace))
                team.each(partial(practise, round_work * (number + 1), pace))
                first.words("net", self.size, spare_at)[:] = second.words("net", self.size)
                first.call("merge")
                second.words("net", self.size)[:] = first.words("net", self.size)
                number += 1
                if number == 1 and round_work:
                    games = first.read("progress")[learning.GAMES] * self.usual_work
                    rounds = min(rounds, max(_FEWEST_ROUNDS, _MOST_GAMES * work // games))
                reach(number / rounds)
            return Weights(self.features, first.words("net", self.size).tobytes(), self.cards)

    def changed_since(self, start: Weights) -> list[str]:
        return [name for name, card in self.cards.items() if start.cards.get(name) != card]

    def _inherit(self, learner: Instance, start: Weights) -> None:
        """Copy each row of weights that means the same in both games. The rest stay random.

        What the actor thought of a card that has changed is not copied. Otherwise a card that it
        had learnt to avoid would never be tried again.
        """
        changed = set(self.changed_since(start))
        net, old = learner.words("net", self.size), memoryview(start.data).cast("q")
        ours, theirs = self.features, start.features
        net[:ROW] = old[:ROW]
        for rows, at, their_rows, their_at in (
            (ours.outputs, OUTPUTS_AT, theirs.outputs, OUTPUTS_AT),
            (ours.inputs, inputs_at(ours), theirs.inputs, inputs_at(theirs)),
        ):
            for name, row in rows.named.items():
                is_stale = rows is ours.outputs and name[1] in changed
                if name in their_rows.named and not is_stale:
                    source = their_at + their_rows.named[name]
                    net[at + row : at + row + rows.width] = old[source : source + rows.width]
        learner.write("progress", [1], learning.IS_WARM)
