"""One game at the table: its position, its seats, the way back, and its save."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from attrs import Factory, define, evolve, frozen

from ...grammar.base.diagnostics import UsageError, mistake
from ...grammar.loading.loader import Rulebook
from ...grammar.syntax import nodes as syntax
from ...interpreter.api.game import Game
from ...interpreter.api.moves import Move
from ...interpreter.api.state import State
from ...interpreter.bots import DEFAULT_BOTS, Bot, make_bots
from ...interpreter.bots.custom import is_custom
from ...interpreter.core.layout import DECISIONS, RANDOM
from ...interpreter.records.feedback import PERSON
from ...interpreter.records.reader import read_record
from ...interpreter.records.replays import Disagreement, agreed_part, game_for, replay
from ...interpreter.records.writer import SUFFIX, Record, record_of
from ...interpreter.verify.examples import example_state
from ..arguments.options import shell_word
from .saves import SaveFile, changed_file, resume_command, rules_folder, texts_of
from .seating import choose_seats, one_person


@frozen
class Wishes:
    """What `--as` and `--bots` say."""

    people: Sequence[str] | None = None
    bots: str | None = None


@frozen
class ResumedFrom:
    """The file that a game was resumed from. It is written to again unless it `is_kept`."""

    path: Path
    content: bytes
    is_kept: bool


@define
class Session:
    state: State
    seed: int
    seats: list[str]
    bots: list[Bot]  # A person's seat has one too, for hints.
    example: str | None = None
    origin: ResumedFrom | None = None
    folder: str | None = None  # see `rules_folder`
    earlier: list[State] = Factory(list)  # from before each move that a person made
    notices: list[str] = Factory(list)

    def choose_save(self, named: Path | None) -> SaveFile:
        origin, rulebook = self.origin, self.state.game.rulebook
        if named is not None and not (origin and named.exists() and named.samefile(origin.path)):
            save = SaveFile.named(named)
        elif origin is None:
            save = SaveFile.like(Path(PurePosixPath(rulebook.bundle.main).stem + SUFFIX))
        elif origin.is_kept:
            save = SaveFile.like(origin.path)
            self.notices.append(f"{origin.path} is left as it was.")
        else:
            save = SaveFile(origin.path, origin.content)
        self.folder = rules_folder(rulebook, save.path) or self.folder
        return save

    @property
    def people(self) -> list[int]:
        return [seat for seat, word in enumerate(self.seats) if word == PERSON]

    def apply(self, move: Move) -> None:
        if self.state.to_move in self.people and _starts_a_move(self.state, self.earlier):
            self.earlier.append(self.state.copy())
        self.state.apply(move)

    def undo(self) -> None:
        self.state = self.earlier.pop()
        # A user's own bot may remember what has now not happened.
        self.bots = _seat_bots(self.state.game, self.seats, self.seed)

    def record(self) -> Record:
        seats = [
            word if word == PERSON else bot.name
            for word, bot in zip(self.seats, self.bots, strict=True)
        ]
        table = {"seats": ",".join(seats), **({"folder": self.folder} if self.folder else {})}
        record = record_of(self.state, table=table, save=not self.state.is_over)
        return evolve(record, seed=self.seed, example=self.example)


def _starts_a_move(state: State, earlier: Sequence[State]) -> bool:
    """The steps of a pick are one move, and are taken back together."""
    return not earlier or earlier[-1].block[DECISIONS] != state.block[DECISIONS]


def begin(game: Game, seed: int, wishes: Wishes) -> Session:
    return _sit_down(game.start(seed), seed, 0, wishes)


def begin_at(rulebook: Rulebook, example: str, seed: int, wishes: Wishes) -> Session:
    """`example` is its title, or a part that only one title has."""
    declarations = (*rulebook.declarations, *rulebook.inherited)
    titles = {each.name.text for each in declarations if isinstance(each, syntax.Example)}
    meant = sorted(title for title in titles if example.casefold() in title.casefold())
    if example not in titles and len(meant) > 1:
        listing = "".join(f"\n  {title}" for title in meant)
        raise UsageError(f"`{example}` could be several examples:{listing}")
    title = example if example in titles or not meant else meant[0]
    state = example_state(rulebook, title)
    if state.is_over:
        raise UsageError(f'The game is over at the end of "{title}", so there is nothing to play.')
    state.block[RANDOM] = seed
    session = _sit_down(state, seed, state.to_move, wishes)
    session.example = title
    return session


def _sit_down(state: State, seed: int, seat: int, wishes: Wishes) -> Session:
    game = state.game
    seats = choose_seats(game, wishes.people, wishes.bots, one_person(game, seat))
    return Session(state, seed, seats, _seat_bots(game, seats, seed))


def resume(
    path: Path, rulebook: Rulebook | None, options: Mapping[str, str], wishes: Wishes
) -> Session:
    """By the rules in the save, unless others are given."""
    record = read_record(path)
    content = path.read_bytes() if path.is_file() else b""
    game = game_for(record, rulebook, options)
    is_changed = (
        rulebook is not None and texts_of(rulebook.bundle) != texts_of(record.bundle)
    ) or (bool(options) and game.options != dict(record.options))
    seats = choose_seats(game, wishes.people, wishes.bots, _saved_seats(record, game, wishes, path))
    notices, playable = [], record
    try:
        state, earlier = _replayed(record, game, seats)
    except Disagreement as disagreement:
        if is_changed:
            raise _advised(disagreement, path) from None
        found = disagreement.difference.diagnostic
        playable = agreed_part(record, game, disagreement.difference)
        state, earlier = _replayed(playable, game, seats)
        notices.append(f"{found.message} {found.hint}")
        notices += [] if state.is_over else ["Play goes on from there."]
    bots = _seat_bots(game, seats, record.seed)

    if is_changed:
        notices.append("These rules differ from the saved ones, but allow every move so far.")
    elif rulebook is None and (changed := changed_file(record, path)):
        notices.append(
            f"{changed.name} has changed since this game was saved, and play goes on by the saved "
            "rules. To use the new ones, name the game as well as the save."
        )
    is_kept = not state.is_over and (bool(notices) or record.generator is None)
    is_kept |= playable is not record
    origin, folder = ResumedFrom(path, content, is_kept), record.table.get("folder")
    return Session(
        state, record.seed, seats, bots, record.example, origin, folder, earlier, notices
    )


def _saved_seats(record: Record, game: Game, wishes: Wishes, path: Path) -> list[str]:
    seats = [word.strip() for word in record.table.get("seats", "").split(",")]
    if PERSON not in seats:
        return one_person(game, 0)
    others = ",".join(word for word in seats if word != PERSON)
    if wishes.bots is None and is_custom(others):
        raise UsageError(
            "This game was played against a bot in a Python file, and a save never starts a "
            f"program by itself. If you trust it, add `--bots {shell_word(others)}`."
        )
    try:
        if len(seats) != game.players:
            raise UsageError(f"It should name {game.players} seats.")
        if wishes.bots is None:
            _seat_bots(game, seats, 0)
    except UsageError as error:
        message = f"The line `table seats` in {path} is damaged. {error}"
        raise mistake("damaged-record", None, message, "Mend the line, or delete it.") from None
    return seats


def _replayed(record: Record, game: Game, seats: Sequence[str]) -> tuple[State, list[State]]:
    earlier: list[State] = []
    for state in replay(record, game):
        if not state.is_over and seats[state.to_move] == PERSON and _starts_a_move(state, earlier):
            earlier.append(state.copy())
            earlier[-1].chance = None
    return state, [each for each in earlier if len(each.history) < len(state.history)]


def _advised(disagreement: Disagreement, path: Path) -> Disagreement:
    found = disagreement.difference.diagnostic
    advice = (
        f"The rules have changed since this game was saved. {path} is left as it was.\n"
        f"To carry on by the saved rules: {resume_command(path)}"
    )
    advised = evolve(found, hint=f"{found.hint}\n{advice}".strip())
    return Disagreement(evolve(disagreement.difference, diagnostic=advised))


def _seat_bots(game: Game, seats: Sequence[str], seed: int) -> list[Bot]:
    adviser = next((word for word in seats if re.fullmatch("expert[@/:0-9.]*", word)), DEFAULT_BOTS)
    spec = ",".join(adviser if word == PERSON else word for word in seats)
    return make_bots(spec, game, seed)
