"""The dialogue: tell what has happened, show the table, and do as the person says."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Literal

from ...grammar.base.diagnostics import Error
from ...grammar.base.words import counted, did_you_mean, listed
from ...interpreter.api.errors import AmbiguousMove, IllegalMove
from ...interpreter.api.moves import Move
from ...interpreter.api.state import Played, State
from ...interpreter.records.feedback import PERSON
from ..text.board import Board
from ..text.layout import flow, padded, say, show_lines, words
from ..text.narration import Scorer, told
from ..text.output import Line, Styled, show
from ..text.position import position_lines
from .keyboard import Keyboard
from .lookup import show_rules
from .menu import Menu
from .saver import Saver
from .session import Session
from .table import Table

COMMANDS = {
    "hint": "Show the move that a bot would make, knowing only what you know.",
    "undo": "Take back the last move that a person made, and all that came after it.",
    "moves": "List every move, or with words only those that have them.",
    "table": "Show all that you know of the position.",
    "log": "Tell the game so far, as you saw it.",
    "rules": "Show the rules, or with a word only those that mention it.",
    "save": "Say where the game is saved, or with a file's name save a copy there.",
    "help": "Show this list.",
    "quit": "Stop. The game can be carried on later.",
}
_ALIASES = {"?": "help", "exit": "quit"}
_TAKE_WORDS = ("moves", "rules", "save")
_MOST_SUGGESTIONS = 200


class Dialogue:
    def __init__(self, session: Session, save: Path | None, keyboard: Keyboard) -> None:
        self._saver = Saver(session, save)
        self._session = session
        self._keyboard = keyboard
        self._game = game = session.state.game
        self._table = Table(game)
        people = session.people
        self._takes_turns_to_look = len(people) > 1 and game.program.has_secrets
        self._looking = None if self._takes_turns_to_look else people[0]
        self._heard: dict[int, int] = {}  # by seat, how many of the events have been told
        self._board: Board | None = None  # as it was after the last move that a person made
        self._has_explained_numbers = False
        self._taken_back = ""
        self._rewind()

    @property
    def _state(self) -> State:
        return self._session.state

    def run(self) -> None:
        try:
            self._saver.save()
            self._greet()
            while not self._state.is_over:
                self._step()
            self._finish()
        except EOFError:
            pass
        except Error:
            self._catch_up()
            raise
        finally:
            if not self._state.is_over:
                self._hide_cards()
            self._saver.take_leave()

    def _step(self) -> None:
        session, seat = self._session, self._state.to_move
        if not self._takes_turns_to_look:
            self._catch_up()
        if session.seats[seat] != PERSON:
            session.apply(session.bots[seat].choose(self._state))
        elif (move := self._hand_over(seat) or self._decide(seat)) == "undo":
            self._undo()
        else:
            self._board = self._state.view(seat)["board"]
            session.apply(move)
            if self._state.to_move not in session.people and not self._state.is_over:
                self._board = self._state.view(seat)["board"]
        self._saver.save()

    def _greet(self) -> None:
        session, game = self._session, self._game
        facts = [counted(game.players, "player")]
        facts += [f"{name} = {value}" for name, value in game.options.items()]
        facts.append(f"seed {session.seed}")
        if session.example is not None:
            facts.append(f'from the example "{session.example}"')
        bots = [bot.name for seat, bot in enumerate(session.bots) if seat not in session.people]
        who = f"You are {listed(game.seat_names[seat] for seat in session.people)}"
        against = (
            f", with {' / '.join(dict.fromkeys(bots))} in the other seat{'s' * (len(bots) > 1)}"
        )
        show(Styled(game.title, "bold"))
        say(", ".join(facts), "dim")
        say(f"{who}{against * bool(bots)}.")
        for notice in session.notices:
            say(notice, "yellow")
        if not self._state.is_over:
            say(f"The game is saved after every move, in {self._saver.path}.", "dim")
            say("Type a move or its number. Tab completes, and `help` says what else.", "dim")
        show()

    def _rewind(self) -> None:
        """Start each seat's story at its own last move, as after a pause or an undo."""
        earlier = self._session.earlier
        for seat in self._session.people:
            own = [s for s in earlier if s.to_move == seat or not self._takes_turns_to_look]
            self._heard[seat] = len(own[-1].events) if own else 0
        self._board = None
        self._scorer = Scorer(self._game)

    def _catch_up(self) -> None:
        if (seat := self._looking) is not None:
            self._tell(seat, self._heard[seat])
            self._heard[seat] = len(self._state.events)

    def _tell(self, seat: int | None, start: int) -> None:
        show_lines(self._scorer.lines(self._state, told(self._state.events[start:], seat)))

    def _hand_over(self, seat: int) -> Literal["undo"] | None:
        if not self._takes_turns_to_look or seat == self._looking:
            return None
        if self._keyboard.is_live:
            self._hide_cards()
            self._looking = None
            self._report_undo()
            name = self._game.seat_names[seat]
            while typed := self._keyboard.ask(f"Pass the screen to {name}, and press Enter. "):
                command = typed.lower().removeprefix("/")
                if _ALIASES.get(command, command) == "quit":
                    raise EOFError
                if command == "undo" and self._session.earlier:
                    return "undo"
                say("Press Enter alone when the others have looked away, or type undo or quit.")
        self._looking = seat
        return None

    def _hide_cards(self) -> None:
        if self._takes_turns_to_look and self._keyboard.is_live and self._looking is not None:
            self._keyboard.clear_screen()

    def _report_undo(self) -> None:
        if self._taken_back:
            say(self._taken_back)
        self._taken_back = ""

    def _decide(self, seat: int) -> Move | Literal["undo"]:
        self._report_undo()
        self._catch_up()
        menu = Menu(self._state)
        view = self._state.view(seat)
        picked = view["picking"]["picked"] if "picking" in view else []
        if not picked:  # Nothing moves until the pick is finished.
            show_lines(self._table.lines(view, self._board, menu.moves))
        say(self._state.question, "bold")
        if picked:
            say(f"Picked so far: {listed(picked)}.")
        elif "picking" in view:
            say("Pick them one at a time, or type them all on one line.", "dim")
        show_lines(menu.lines())
        if menu.has_gaps and not self._has_explained_numbers:
            note = "To choose a card, seat or amount, type its own number."
            show_lines(flow(["  "], words(note, "dim")))
            self._has_explained_numbers = True
        is_forced = len(menu.moves) == 1 and self._keyboard.is_live
        if is_forced:
            show(Styled("  That is your only move. Enter makes it.", "dim"))
        prompt = f"{self._game.seat_names[seat]}> "
        while True:
            typed = self._keyboard.ask(prompt, seat, partial(_suggestions, menu))
            command, rest = _command(typed, menu)
            if command == "undo" and self._session.earlier:
                return "undo"
            if command:
                self._obey(command, rest, menu)
            elif typed and (move := _pick(menu, typed)):
                return move
            elif not typed and is_forced:
                return menu.moves[0]

    def _obey(self, command: str, rest: str, menu: Menu) -> None:
        state, seat = self._state, self._state.to_move
        if command == "quit":
            raise EOFError
        actions: dict[str, Callable[[], None]] = {
            "hint": lambda: self._hint(menu),
            "undo": lambda: say("There is no move to take back."),
            "moves": lambda: _list_moves(menu, rest),
            "table": lambda: show_lines(position_lines(state, seat)),
            "log": lambda: self._tell(seat, 0),
            "rules": lambda: show_rules(self._game, rest),
            "save": lambda: self._saver.save_as(rest),
            "help": lambda: _help(menu),
        }
        actions[command]()

    def _hint(self, menu: Menu) -> None:
        bot = self._session.bots[self._state.to_move]
        move, who = bot.choose(self._state), "expert" if "expert" in bot.name else "search bot"
        show(f"The {who} would choose ", Styled(f"{menu.numbers[move]})", "cyan"), f" {move}")

    def _undo(self) -> None:
        history = self._state.history
        self._session.undo()
        undone, seat = history[len(self._state.history)], self._state.to_move
        assert isinstance(undone, Played)
        self._rewind()
        what = "last move"  # Its words may be a secret from whoever is at the screen.
        if self._looking is not None and (seat == self._looking or not self._takes_turns_to_look):
            what = f"`{undone.text}`"
            self._heard[self._looking] = len(self._state.events)
        self._taken_back = f"{self._game.seat_names[seat]}'s {what} is taken back."

    def _finish(self) -> None:
        state = self._state
        self._hide_cards()
        if self._takes_turns_to_look:
            self._tell_everyone()
        else:
            self._catch_up()
        if board := self._table.board(state.view(self._session.people[0]), self._board):
            show_lines([[], *board, []])
        show_lines(self._scorer.outcome(state))

    def _tell_everyone(self) -> None:
        """Tell the events that are open to all, from the first that some person has not heard."""
        self._tell(self._game.players, min(self._heard.values()))


def _command(typed: str, menu: Menu) -> tuple[str, str]:
    """A game may have a move of the same name as a command. After a slash it is the command."""
    word, _, rest = typed.removeprefix("/").partition(" ")
    word = _ALIASES.get(word.lower(), word.lower())
    if word not in COMMANDS or (rest and word not in _TAKE_WORDS and word != "help"):
        return "", ""
    is_move = not typed.startswith("/") and menu.could_be_a_move(typed)
    return ("", "") if is_move else (word, rest.strip())


def _pick(menu: Menu, typed: str) -> Move | None:
    try:
        return menu.pick(typed)
    except AmbiguousMove as ambiguity:
        say("Which do you mean?" if len(ambiguity.candidates) > 1 else "Do you mean this?")
        show_lines(menu.lines(ambiguity.candidates))
    except IllegalMove as refusal:
        near = "" if menu.could_be_a_move(typed) else did_you_mean(typed[:40], COMMANDS)
        sentence = f"`{typed}` is not a move here. {near}" if near else refusal.sentence
        rule: list[Line] = [[Styled(f"(rule {refusal.rule})", "dim")]] if refusal.rule else []
        show_lines(flow([], [*words(sentence, "yellow"), *rule]))
    return None


def _list_moves(menu: Menu, text: str) -> None:
    if moves := menu.matching(text):
        show_lines(menu.lines(moves, in_full=True))
    else:
        say(f"None of your moves has `{text}` in it.")


def _help(menu: Menu) -> None:
    move = menu.moves[0]
    say(
        f"To move, type its number or its words: `{menu.numbers[move]}` or `{move}`. Capitals and "
        "commas do not matter, and the first word can be left out if more follows."
    )
    for command, meaning in COMMANDS.items():
        name = f"/{command}" if menu.could_be_a_move(command) else command
        show_lines(flow(padded([Styled(f"  {name}", "bold")], 10), words(meaning)))


def _suggestions(menu: Menu, typed: str) -> Iterator[tuple[str, str]]:
    start = typed.strip().lower()
    numbered = [move for move, number in menu.numbers.items() if str(number) == start]
    for move in numbered or menu.matching(typed)[:_MOST_SUGGESTIONS]:
        yield move.text, f"{menu.numbers[move]})"
    for command in COMMANDS:
        if command.startswith(start.removeprefix("/")):
            yield f"/{command}" if menu.could_be_a_move(command) else command, ""
