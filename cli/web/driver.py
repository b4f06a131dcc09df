"""The module that a page runs: the table's exports, and a way for a record to dictate chance."""

from __future__ import annotations

from attrs import frozen

from ...interpreter.bots.exports import TABLE
from ...interpreter.bots.search_state import SearchState, bot_fields
from ...interpreter.bots.training.experts import Expert
from ...interpreter.core.program import Program
from ...interpreter.kernel.events import DREW, SHUFFLED
from ...interpreter.kernel.resample import resample
from ...interpreter.kernel.zones import copies_in, order_at
from ...interpreter.wasm import Array, Driver, Export

# A stronger search still runs, but its tree stops growing. This takes 2 MB, which suits a phone.
_MOST_SIMULATIONS = 20_000
# For the chance between two decisions: enough to shuffle the largest game's cards several times.
_SCRIPT_WORDS = 1 << 16


class Stage(SearchState):
    # Where the next outcome is, and where they end. Each is a template, a subject, and a list.
    script: list[int]
    tally: list[int]  # by face


@frozen
class PageRecipe:
    expert: Expert | None = None
    can_pretend: bool = False  # It can make up a world, in which to see where a move would land.

    def __call__(self, program: Program) -> Driver:
        fields = {
            **bot_fields(program, _MOST_SIMULATIONS),
            **(self.expert.fields if self.expert else {}),
            "script": Array(_SCRIPT_WORDS),
            "tally": Array(program.layout.faces + 1),
        }
        more = (
            {"resample": Export(resample, {"tracking"}, is_brief=True)} if self.can_pretend else {}
        )
        return Driver({**TABLE, **more}, fields, follow_script)


def follow_script(g: Stage, template: int, subject: int, value: int) -> int:
    """Take the script's next outcome, if it could happen here.

    If not, chance falls by itself, and the page sees that the event differs from the record.
    """
    if not g.narrating:
        return value
    at = g.script[0]
    if at >= g.script[1]:
        return value
    g.script[0] = at + 3 + g.script[at + 2]
    if g.script[at] != template or g.script[at + 1] != subject:
        return value
    if template == SHUFFLED:
        _stack(g, subject, at + 3, g.script[at + 2])
        return value
    wanted = g.script[at + 3]
    if template == DREW:
        for i in range(g.candidates[0]):
            value = wanted if g.candidates[2 * i + 1] == wanted else value
        return value
    return wanted if g.value_low[subject] <= wanted and wanted <= g.value_high[subject] else value


def _stack(g: Stage, pile: int, first: int, size: int) -> None:
    """Put a pile in the script's order, which is from the top, if those are the pile's cards."""
    for face in range(g.faces):
        g.tally[face] = 0
    for i in range(size):
        g.tally[g.script[first + i]] += 1
    for face in range(g.faces):
        if g.tally[face] != copies_in(g, pile, face):
            return
    for i in range(size):
        g.state[order_at(g, pile) + size - 1 - i] = g.script[first + i]
