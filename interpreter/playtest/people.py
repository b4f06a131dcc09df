"""People's recorded games, counted just as the bots' are, to be set beside them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from attrs import frozen

from ...grammar.base.diagnostics import FileError
from ..api import dictation
from ..api.events import Chance
from ..api.game import Game
from ..api.state import Played, State
from ..bots import BotSpec
from ..records.feedback import PERSON, Feedback, feedback_in
from ..records.golden import record_paths
from ..records.reader import read_record
from ..records.replays import Disagreement, is_of_another_game, restore
from ..records.writer import Record
from ..wasm import Instance
from . import driver, measures
from .batches import Batch, module_for
from .estimates import RISK, Estimate, contrast, share
from .jobs import Seating
from .lineups import Lineup
from .measures import Measure
from .sampling import BLOCKS, Sample, Step


@frozen
class Recorded:
    path: Path
    record: Record
    feedback: Feedback


@frozen
class Folder:
    """`left_out` gives the reason for each file that is not among the `games`."""

    games: Sequence[Recorded]
    left_out: Mapping[Path, str]

    @property
    def usual_players(self) -> int | None:
        counts = Counter(each.record.players for each in self.games)
        return next((players for players, _ in counts.most_common(1)), None)


@frozen
class Beside:
    measure: Measure
    people: Estimate
    bots: Estimate
    is_found: bool  # whether luck cannot explain the difference


@frozen
class People:
    """What was said in any of the `games` is reported, even if its figures are `left_out`."""

    games: Sequence[Recorded]
    counted: Sequence[Recorded]
    left_out: Mapping[Path, str]
    sample: Sample


def read_folder(folder: Path) -> Folder:
    games: list[Recorded] = []
    left_out = {}
    for path in record_paths(folder):
        try:
            record = read_record(path)
        except FileError as error:
            left_out[path] = error.diagnostics[0].message
            continue
        feedback = feedback_in(record.table)
        if twin := next((x for x in games if _is_same_game(x.record, record)), None):
            # A guest's download has no notes, and the host's does.
            if len(record.table) > len(twin.record.table):
                games[games.index(twin)], path = Recorded(path, record, feedback), twin.path
            left_out[path] = "Another file has the same game."
        elif record.bots or (
            feedback.seats and PERSON not in feedback.seats and not feedback.names
        ):
            left_out[path] = "Only bots played it."
        else:
            games.append(Recorded(path, record, feedback))
    return Folder(games, left_out)


def _is_same_game(one: Record, other: Record) -> bool:
    return (one.seed, one.steps) == (other.seed, other.steps)


def count_games(game: Game, folder: Folder) -> People:
    """A game counts if it was finished, and these rules agree with it at every move."""
    left_out, states, kept = dict(folder.left_out), [], []
    for each in folder.games:
        try:
            if reason := _unfit(game, each.record):
                left_out[each.path] = reason
            else:
                states.append((each, restore(each.record, game)))
        except Disagreement as disagreement:
            left_out[each.path] = disagreement.difference.diagnostic.message
        if each.path in left_out and is_of_another_game(each.record, game):
            left_out[each.path] = f"It is a game of {each.record.title}."
        else:
            kept.append(each)
    sample = _sample(game, [state for _, state in states])
    return People(kept, [each for each, _ in states], dict(sorted(left_out.items())), sample)


def _unfit(game: Game, record: Record) -> str:
    if record.players != game.players:
        return f"It had {record.players} players, and these figures are for {game.players}."
    if record.example is not None:
        return "It began from an example."
    return "" if record.result else "It was not finished."


def _sample(game: Game, states: Sequence[State]) -> Sample:
    lineup = Lineup((PERSON,) * game.players, (BotSpec(),) * game.players, driver.BY_SCRIPT)
    sample = Sample(game, lineup, 0, len(states))
    module = module_for(game, driver.BY_SCRIPT, is_dictated=True)
    engine = Instance(module)
    for number, state in enumerate(states):
        script = list(_codes(state))
        batch = Batch(module, Seating(lineup.codes), first=number, games=1, scripts=iter([script]))
        engine.host = partial(dictation.overrule, game.program, engine, _chance_of(state))
        sample.add(Step([sample], number, 1, number % BLOCKS), batch.run(engine))
    return sample


def _chance_of(state: State) -> dictation.Dictate:
    chances = (step for step in state.history if isinstance(step, Chance))
    return lambda _: next(chances)


def _codes(finished: State) -> Iterator[int]:
    state = finished.game.start(finished.seed, chance=_chance_of(finished))
    for step in finished.history:
        if isinstance(step, Played):
            move = state.parse_move(step.text)
            yield move.code
            state.apply(move)


def beside(people: Sample, bots: Sample) -> list[Beside]:
    """The risk of any false finding among them all is held to `RISK`."""
    game = bots.game
    if not people.games:
        return []
    shown = [
        *(measures.wins(game, seat) for seat in measures.sides(game)),
        *(each for each in measures.general(bots) if each is not measures.FAILED),
        *measures.endings_to_compare(game, measures.ending_names(game)),
    ]
    found = []
    for measure in shown:
        ours, theirs = measure.estimate(people), measure.estimate(bots)
        ratio = measure.ratio(people)
        if ours and theirs and ratio:
            risk = RISK / len(shown)
            if measure.unit == "share" and not measure.is_of_players:
                wide = share(sum(ratio.above), sum(ratio.below), risk)
            else:
                wide = contrast([ratio], risk=risk)
            is_found = wide.high < theirs.low or theirs.high < wide.low
            found.append(Beside(measure, ours, theirs, is_found))
    return found
