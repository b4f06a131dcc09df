"""What an expert adds to a module's `g`."""

from __future__ import annotations

from attrs import asdict

from ...core.program import Program
from ...wasm import Array, Fields
from ...wasm.lanes import ROW
from ..expert.features import Features
from ..expert.learnt import CUE_MEMO, MOVE_TERMS, OUTPUTS_AT, STEP_WORDS
from ..expert.network import HALVINGS
from ..expert.tables import INPUT_ROW
from . import learning


def inputs_at(features: Features) -> int:
    return OUTPUTS_AT + features.outputs.count * ROW


def weights_size(features: Features) -> int:
    return inputs_at(features) + features.inputs.count * INPUT_ROW


def _steps_at(features: Features) -> int:
    return weights_size(features) + ROW + MOVE_TERMS + STEP_WORDS


def playing_fields(program: Program, features: Features, weights: bytes) -> Fields:
    """Those of a `Learnt`, beyond `bot_fields`."""
    layout, tables = program.layout, asdict(features.tables)
    is_scored = len(set(program.sides)) == 1 or any(end.ranked for end in program.endings)
    by_move = ("logits", "odds", "candidates_left", "priors", "results", "tries", "move_ends")
    return {
        **{f"net_{name}": tuple(map(int, table)) or (0,) for name, table in tables.items()},
        **dict.fromkeys(by_move, Array(layout.move_limit)),
        **dict.fromkeys(("scored", "margins", "worths"), Array(layout.seats)),
        "has_expert": 1,
        "has_score": program.has_score,
        "net": Array(_steps_at(features) + STEP_WORDS, weights),
        "inputs_at": inputs_at(features),
        "weights_size": weights_size(features),
        "work_at": weights_size(features),
        "steps_at": _steps_at(features),
        "score_weight": program.score_sign if program.has_score and is_scored else 0,
        "halvings": HALVINGS,
        "sums": Array(64),
        "rated": Array(2 * features.outputs.count),
        **dict.fromkeys(("clock", "labour", "has_stand_ins"), Array(1)),
        "has_clues": any(layout.zone_is_clued),
        "clue_states": Array(layout.zones),
        "cued": Array(3 * CUE_MEMO),
        "real_tail": Array((layout.block_size - layout.rules_size) * any(layout.zone_is_clued)),
    }


def learning_fields(program: Program, features: Features) -> Fields:
    """Those of a `Learner`, beyond `bot_fields`."""
    layout, size = program.layout, weights_size(features)
    lists_at = _steps_at(features) + (learning.STRETCH + 1) * STEP_WORDS
    spare_at = lists_at + features.outputs.count + STEP_WORDS
    return {
        **playing_fields(program, features, b""),
        "net": Array(spare_at + size + learning.KEPT_TERMS + layout.move_limit * STEP_WORDS // 2),
        "kept_terms_at": spare_at + size,
        "lists_at": lists_at,
        "spare_at": spare_at,
        "notes": Array(learning.STRETCH * (learning.NOTE_WORDS + 2 * layout.seats)),
        "offers": Array(3 * learning.STRETCH * layout.move_limit),
        "returns": Array(layout.seats),
        "blame": Array(features.outputs.count),
        **dict.fromkeys(("uses", "boosts"), Array(size // ROW)),
        "progress": Array(learning.PROGRESS_WORDS),
    }
