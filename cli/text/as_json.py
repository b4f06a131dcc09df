"""Games, diagnostics and differences as `--json` has them. Playtests are in `report.data`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ...grammar.base.diagnostics import Diagnostic
from ...grammar.base.source import Span
from .narration import told

if TYPE_CHECKING:
    from ...grammar.syntax.nodes import Players
    from ...interpreter.api.state import State
    from ...interpreter.records.replays import Difference


def game_json(state: State, seat: int | None, explain: bool) -> dict[str, Any]:
    """What `run --json` and `replay --json` print. With a seat, only what that seat saw."""
    from ...interpreter.api.state import Played

    game, outcome = state.game, state.outcome
    moves = [{"seat": s.seat, "move": s.text} for s in state.history if isinstance(s, Played)]
    return {
        "title": game.title,
        "players": game.players,
        "seat_names": list(game.seat_names),
        "options": dict(game.options),
        "seed": state.seed,
        "outcome": outcome
        and {
            "ending": outcome.ending,
            "winners": list(outcome.winners),
            "scores": list(outcome.scores),
        },
        "moves": moves if seat is None else None,
        "events": [
            {
                "kind": event.kind,
                "text": event.text,
                "rule": event.rule or None,
                "file": event.span and event.span.source.name,
                "line": event.span and event.span.line,
            }
            for event in told(state.events, seat, explain)
        ],
        "view": state.view(seat),
    }


def players_json(players: Players) -> dict[str, int]:
    return {"least": players.least, "most": players.most, "default": players.default}


def diagnostic_json(diagnostic: Diagnostic) -> dict[str, Any]:
    return {
        "name": diagnostic.name,
        "severity": diagnostic.severity,
        "message": diagnostic.message,
        "hint": diagnostic.hint,
        **_place(diagnostic.span),
        "also": [{"message": words, **_place(span)} for span, words in diagnostic.also],
    }


def difference_json(difference: Difference) -> dict[str, Any]:
    diagnostic = diagnostic_json(difference.diagnostic)
    return {"kind": difference.kind, "move": difference.move, "diagnostic": diagnostic}


def _place(span: Span | None) -> dict[str, Any]:
    return {
        "file": span and span.source.name,
        "line": span and span.line,
        "column": span and span.column,
        **({"cell": span.cell} if span and span.cell else {}),
    }
