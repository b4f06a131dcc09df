"""One game, for one player count, as the plain data that scripts/ reads: see scripts/types.d.ts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from attrs import asdict

from ...grammar.base.words import spaced
from ...grammar.model import statements as s
from ...grammar.model.components import UNMATCHED
from ...grammar.model.expressions import Parameter, Use
from ...grammar.model.rules import Rules
from ...grammar.model.walking import contents, statements
from ...interpreter.api.game import Game
from ...interpreter.core.program import ACTION_BITS, Slot, Template
from ...interpreter.lowering.scores import is_total_of_cards, name_of_sum, score_terms
from ..looks.pictures import Pictures
from ..looks.roles import Roles, pile_drawn_by
from ..looks.rulebook import players_rulebook
from ..looks.sentences import ending_reasons
from ..text.clues import columns_of_clues
from .scenery import scenery

_UNSHOWN = ("explain", "note", "unspoken")  # The page needs only their shape, to read past them.


def describe(game: Game, pictures: Pictures) -> dict[str, Any]:
    """Nothing here depends on how any one game goes, so any viewer may have it."""
    program, rules = game.program, game.rules
    roles, reasons = Roles(rules), ending_reasons(rules)
    return {
        "actionBits": ACTION_BITS,
        "hasPicks": bool(program.layout.picks_size),
        "hasSecrets": program.has_secrets,
        "hasPrivacy": _has_privacy(game),
        "hasPreviews": has_previews(game),
        "isContest": len(set(program.sides)) > 1,
        "score": _score(game),
        "endings": [
            {"name": end.name, "isLoss": end.is_loss, "reason": reasons.get(end.name, "")}
            for end in program.endings
        ],
        "templates": [_template(rules, template) for template in program.templates],
        "names": {table: dict(names) for table, names in program.names.items()},
        "actions": _actions(game, roles),
        "choices": program.choices,
        "combinations": _combinations(game),
        "clueColumns": list(columns_of_clues(rules)) if rules.secrecy.clued else [],
        "rulebook": asdict(players_rulebook(game)),
        **scenery(game, roles, pictures),
    }


def has_previews(game: Game) -> bool:
    """Whether the table marks where each move would land, or what it would score."""
    rules = game.rules
    if rules.pieces or rules.layout.rings:
        return True
    has_tiles = bool(game.program.layers)
    return not game.program.has_secrets and (has_tiles or "sheet" in rules.layout.shapes.values())


def _has_privacy(game: Game) -> bool:
    """Whether one seat can come to know what another does not."""
    rules = game.rules
    nodes = (node for each in rules.flow.routines for node in statements(contents(each)))
    return (
        game.program.has_sealed_moves
        or bool(rules.secrecy.hidden)
        or any(x.visibility.startswith("seen") for x in (*rules.zones, *rules.variables))
        or any(isinstance(x, s.RevealCards | s.RevealValue | s.Clue) and x.audience for x in nodes)
    )


def _score(game: Game) -> dict[str, Any] | None:
    rules, terms = game.rules, score_terms(game.rules)
    if rules.score is None:
        return None
    # `11 trophies` beside two cards would be taken for a count of them.
    is_plain = len(terms) == 1 and not is_total_of_cards(terms[0].value)
    is_named = is_plain or isinstance(rules.score, Use)
    counter = rules.score_variable
    return {
        "name": name_of_sum(rules, rules.score) if is_named else "score",
        "sign": game.program.score_sign,
        "isPublic": rules.score_is_public,
        "counter": counter.name if counter and len(counter.axes) < 2 else None,
    }


def _template(rules: Rules, template: Template) -> dict[str, Any]:
    is_worded = template.kind not in _UNSHOWN or template.form == "change"
    parts = [
        [part.kind, part.names] if isinstance(part, Slot) else part
        for part in template.parts
        if isinstance(part, Slot) or is_worded
    ]
    described = {
        "kind": template.kind,
        "topic": template.name,
        "form": template.form,
        "parts": parts,
    }
    if template.form == "change":
        described["rule"] = "in play" if template.rule == "play" else rules.label(template.rule)
    elif template.kind in ("refusal", "failure"):
        described["rule"] = template.rule
    if template.kind == "failure" and (span := template.span):
        described |= {"hint": template.hint, "at": f"{span.source.name}:{span.line}"}
    return described


def _actions(game: Game, roles: Roles) -> list[dict[str, Any]]:
    actions, rules = game.program.actions, game.rules
    helps = {x.name: " ".join(x.paragraphs) for x in rules.prose if x.subject == "action"}
    described: list[dict[str, Any]] = [
        {
            **{"name": x.name, "label": x.label or x.name, "question": x.question, "help": ""},
            **{"index": index, "steps": x.steps, "parameters": []},
        }
        for index, x in enumerate(actions)
    ]

    def parameters(index: int, checked: s.Action, params: Sequence[Parameter]) -> list[Any]:
        targets = (roles.target_of(checked, param) for param in params)
        return [
            {**asdict(parameter), "target": target and asdict(target)}
            for parameter, target in zip(actions[index].parameters, targets, strict=True)
        ]

    for index, checked in enumerate(rules.actions, 1):
        legality, steps = checked.legality, actions[index].steps
        described[index] |= {
            "parameters": parameters(index, checked, legality.singles),
            "pile": pile_drawn_by(checked),
            "goal": roles.goal_of(checked),
            "help": "" if checked.question else helps.get(checked.name, ""),
        }
        if legality.pick:
            described[steps]["parameters"] = parameters(steps, checked, [legality.pick])
            described[steps] |= {"isStep": True, "goal": described[index]["goal"]}
    return described


def _combinations(game: Game) -> dict[str, Any]:
    described = {}
    for name, each in game.rules.combinations.items():
        faces, readings = game.rules.faces, game.program.readings.get(f"move:{name}", ())
        by = () if each.by == UNMATCHED else (face.attributes.get(each.by, ()) for face in faces)
        described[name] = {
            "readings": [[x.rank, x.number, *x.faces] for x in readings],
            "ranks": [
                {
                    "name": spaced(rank.name),
                    "shape": rank.groups[0].shape if len(rank.groups) == 1 else "",
                    "width": rank.groups[0].width,
                }
                for rank in each.ranks
            ],
            "wilds": {face: values for face, values in enumerate(by) if len(values) > 1},
            "numbers": {
                face: x.attributes[each.by][0]
                for face, x in enumerate(faces)
                if len(x.attributes.get(each.by, ())) == 1
            },
        }
    return described
