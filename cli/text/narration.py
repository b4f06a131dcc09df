"""Telling a game as it is played: its events, boards, scores and outcome."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ...grammar.base.words import counted, listed, width
from .board import Board, BoardArtist, changed_cells, picture_width, seat_colour, side_by_side
from .layout import wrapped
from .output import Line, Styled, show, trimmed
from .scores import score_table

if TYPE_CHECKING:
    from ...interpreter.api.events import Event
    from ...interpreter.api.game import Game
    from ...interpreter.api.ledger import Account
    from ...interpreter.api.state import State

PAGE = 80  # Fixed, so that a game reads the same in every terminal, pipe and golden file.
_GAP = 3
_DETAIL = " " * 4
_ONLY_EXPLAINED = ("note", "explain")
_STYLES = {"round": "bold", "say": "bold", "ending": "bold"}


def told(events: Iterable[Event], seat: int | None, explain: bool = False) -> list[Event]:
    """The events that a seat is shown. With no seat, those of the narrator, who sees all."""
    return [
        event
        for event in events
        if event.is_told_to(seat) and event.kind != "question"  # That is shown with the moves.
        if (explain or event.kind not in _ONLY_EXPLAINED)
    ]


def event_lines(game: Game, event: Event, explain: bool = False) -> list[Line]:
    """Moves and the game's own words stand at the margin, and what follows from them is set in."""
    where = f"  [{event.span.source.name}:{event.span.line}]" if explain and event.span else ""
    if event.kind == "round":
        rule = "─" * max(2, 40 - width(event.text))
        return [[], [Styled(f"── {event.text.removesuffix('.')} {rule}", "bold")]]
    if event.kind in ("detail", *_ONLY_EXPLAINED):
        colour = "dim" if event.kind == "detail" else "dim cyan"
        lines: list[Line] = [[Styled(text, colour)] for text in _wrapped(event.text, _DETAIL)]
    else:
        style = _STYLES.get(event.kind, "")
        lines = [_naming_seat(game, text, style) for text in _wrapped(event.text, "")]
    lines[-1].append(Styled(where, "dim cyan"))
    return [[], *lines] if event.kind == "ending" else lines


def scores_line(game: Game, scores: Sequence[int]) -> Line:
    line: Line = ["Scores:  "]
    for seat, score in enumerate(scores):
        name = Styled(game.seat_names[seat], seat_colour(game, seat))
        line += ["   " * bool(seat), name, ": ", Styled(str(score), "bold")]
    return line


def verdict(state: State) -> str:
    """Who has won, in a sentence."""
    game, outcome = state.game, state.outcome
    if outcome is None:
        return f"The game is unfinished, with {game.seat_names[state.to_move]} to move."
    names = listed(game.seat_names[seat] for seat in outcome.winners)
    if names:
        return f"{names} win{'s' * (len(outcome.winners) == 1)}."
    is_loss = any(end.is_loss for end in game.program.endings if end.name == outcome.ending)
    return "Nobody wins." if is_loss else "The game is a draw."


class Scorer:
    """Tells a game's events with its scores: a table after each round, and one at the end."""

    def __init__(self, game: Game) -> None:
        from ...interpreter.api.ledger import Ledger

        self._game = game
        self._ledger = Ledger()
        self._rounds: dict[int, Account] = {}
        self._last: Account | None = None

    def lines(self, state: State, events: Iterable[Event], explain: bool = False) -> Iterator[Line]:
        """Each event's, with a round's table before the next round begins or the game ends."""
        if self._game.rules.score_is_public:
            self._rounds |= self._ledger.rounds_ended(state)
        for event in events:
            if event.kind == "round":
                yield from self._round(int(event.text.split()[-1]) - 1)
            yield from event_lines(self._game, event, explain)

    def _round(self, number: int) -> list[Line]:
        account = self._rounds.get(number)
        return [[], *score_table(self._game, f"After round {number}", account)] if account else []

    def gains(self, state: State) -> Iterator[Line]:
        """What has changed in a score that is worked out, and so has no events of its own."""
        from ...interpreter.api.ledger import since

        now, before = self._ledger.so_far(state), self._last
        self._last = now
        rows = since(now, before).rows[1:] if before else ()
        for seat, name in enumerate(self._game.seat_names):
            if gains := [f"{x[seat]:+} for {label}" for label, x in rows if x[seat]]:
                text = f"{name} scores {listed(gains)}, and has {now.totals[seat]}."
                for line in _wrapped(text, _DETAIL):
                    yield [Styled(line, "dim")]

    def outcome(self, state: State) -> list[Line]:
        """Why the game has ended, how the scores add up, and who has won."""
        from ..looks.sentences import ending_reasons

        game, outcome = self._game, state.outcome
        assert outcome is not None
        self._rounds |= self._ledger.rounds_ended(state)
        reason = ending_reasons(game.rules).get(outcome.ending, "")
        lines: list[Line] = [[]] if reason else []
        for line in _wrapped(reason, "") if reason else ():
            lines.append([Styled(line, "bold")])
        if outcome.scores:
            last = self._round(state.view(None)["round"]) if game.rules.score_is_public else []
            table = score_table(game, "Final scores", self._ledger.so_far(state), outcome.winners)
            lines += [*last, [], *table, []]
        return [*lines, _naming_seat(game, verdict(state), "bold")]


class Narrator:
    """Call `begin`, then `catch_up` after set-up and after each move, and last `finish`."""

    def __init__(self, game: Game, seat: int | None = None, explain: bool = False) -> None:
        self._game = game
        self._seat = seat
        self._explain = explain
        self._artist = BoardArtist(game)
        self._scorer = Scorer(game)
        self._heard = 0
        self._is_set_up = False
        self._board: Board | None = None
        self._scores: Sequence[int] | None = None
        # Boards wait until they fill the page's width, so that a long game is a few screens.
        self._strip: list[list[Line]] = []
        self._last_was_blank = False

    def begin(self, *facts: str) -> None:
        game = self._game
        settings = [f"{name} = {value}" for name, value in game.options.items()]
        seen = [] if self._seat is None else [f"as seen by {game.seat_names[self._seat]}"]
        about = ", ".join([counted(game.players, "player"), *settings, *facts, *seen])
        self._show([[Styled(game.title, "bold")], [Styled(about, "dim")]])
        if legend := self._artist.legend():
            self._show([legend])
        self._show([[]])

    def catch_up(self, state: State) -> None:
        events = self._fresh_events(state)
        view = state.view(self._seat)
        breaks = (i for i, event in enumerate(events) if event.kind in ("round", "ending"))
        ending = next(breaks, len(events)) if self._is_set_up else len(events)
        self._tell(state, events[:ending])
        if not view["board"]:
            self._tell_scores(state, view)
        if state.is_over or not self._artist.tiles:  # A table of tiles is too large to repeat.
            self._add_board(view["board"])
        self._tell(state, events[ending:])
        # Scores wait until the row of boards is shown, or they would come after every move.
        if not state.is_over and not self._strip:
            self._tell_scores(state, view)
        self._is_set_up = True

    def break_off(self, state: State | None) -> None:
        """Tell what is still untold of a game that cannot go on."""
        if state is not None:
            self._tell(state, self._fresh_events(state))
        self._show_strip()
        self._show([[]])

    def finish(self, state: State) -> None:
        self._show_strip()
        if state.is_over:
            self._show(self._scorer.outcome(state))
            return
        scores = state.view(self._seat)["scores"]
        self._show([[], *([scores_line(self._game, scores)] if scores else [])])
        self._show([_naming_seat(self._game, verdict(state), "bold")])

    def _fresh_events(self, state: State) -> list[Event]:
        events, self._heard = state.events[self._heard :], len(state.events)
        return told(events, self._seat, self._explain)

    def _tell(self, state: State, events: Iterable[Event]) -> None:
        for event in events:
            if event.kind in ("round", "ending"):
                self._show_strip()
            self._show(self._scorer.lines(state, [event], self._explain))

    def _tell_scores(self, state: State, view: Mapping[str, Any]) -> None:
        """A score that is a counter has been told already, with its reason."""
        scores, before, rules = view["scores"], self._scores, self._game.rules
        self._scores = scores
        if scores is None or scores == before:
            return
        is_worked_out = rules.score_variable is None and not view["board"]
        self._show(self._scorer.gains(state) if is_worked_out else ())
        if any(scores) if before is None else view["board"] and rules.score_variable is None:
            line = scores_line(self._game, scores)
            self._show([["  ", *line], []] if view["board"] else [[_DETAIL, *line]])

    def _add_board(self, board: Board | None) -> None:
        if board is None:
            return
        changed = changed_cells(self._board, board)
        self._board = board
        if not changed:
            return
        picture = self._artist.draw(
            board, changed if self._is_set_up and not self._artist.tiles else ()
        )
        self._strip.append(picture)
        is_full = (len(self._strip) + 1) * (picture_width(picture) + _GAP) > PAGE + _GAP - 2
        if is_full or not self._is_set_up:
            self._show_strip()

    def _show_strip(self) -> None:
        if self._strip:
            rows = side_by_side(self._strip, _GAP)
            self._show([[], *(["  ", *row] for row in rows), []])
            self._strip = []

    def _show(self, lines: Iterable[Line]) -> None:
        for line in lines:
            if line:
                show(*trimmed(line))
            elif not self._last_was_blank:
                show()
            self._last_was_blank = not line


def _wrapped(text: str, indent: str) -> list[str]:
    if len(indent) + len(text) <= PAGE:
        return [indent + text]
    return wrapped(text, indent, indent + "  ", PAGE) or [indent]


def _naming_seat(game: Game, text: str, style: str) -> Line:
    """A sentence that opens with a seat's name has it in that seat's colour."""
    for seat, name in enumerate(game.seat_names):
        rest = text.removeprefix(name)
        if rest != text and not rest[:1].isalnum():
            return [Styled(name, f"bold {seat_colour(game, seat)}"), Styled(rest, style)]
    return [Styled(text, style)]
