"""Why a move is or is not allowed, with the lines of the rules that decide it."""

from __future__ import annotations

from ...grammar.base.source import Span
from ...interpreter.api.errors import IllegalMove, RuleFailure
from ...interpreter.api.state import State
from ..server.advice import Objection
from ..server.messages import Json
from ..text.narration import told

_MOST_EVENTS = 12


def _line(span: Span) -> str:
    return f"{span.source.name}:{span.line}  {span.source.line(span.line).strip()}"


def _answer(
    state: State, tried: str, sentence: str, spans: list[Span], sequel: list[str] | None = None
) -> Json:
    """There is a `sequel` only if the move is allowed."""
    return {
        "who": "" if state.is_over else state.game.seat_names[state.to_move],
        "tried": tried,
        "sentence": sentence,
        "lines": list(map(_line, spans)),
        "sequel": sequel,
    }


def objection_json(state: State, found: Objection) -> Json:
    span = found.event.template.span if found.event else None
    return _answer(state, found.tried, found.sentence(state.game.program), [span] if span else [])


def explanation(state: State, text: str) -> Json:
    """For a move as it would be typed."""
    try:
        move = state.parse_move(text)
    except IllegalMove as refusal:
        return _answer(state, text, refusal.sentence, [refusal.span] if refusal.span else [])
    later, before = state.copy(), len(state.events)
    failures = []
    try:
        later.apply(move)
    except RuleFailure as failure:
        failures = [f"The rules fail. {failure.diagnostics[0].message}"]
    events = [event.text for event in told(later.events[before:], None)]
    sequel = [*events[:_MOST_EVENTS], *["…"] * (len(events) > _MOST_EVENTS), *failures]
    actions = (each for each in state.game.rules.actions if each.name == move.action)
    spans = [rule.span for action in actions for rule in action.legality.rules]
    sentence = "It keeps each of these rules." if spans else "No rule limits it."
    return _answer(state, move.text, sentence, list(dict.fromkeys(spans)), sequel)
