"""What people said and tried during a game, and how long they thought, as a record's `table` lines.

Replaying ignores those lines, so a record that has them opens in every release.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias, get_args

from attrs import field, frozen

PERSON = "person"  # in place of a bot's name
RATINGS = range(1, 6)

RemarkKind: TypeAlias = Literal["note", "refusal", "undo", "rating"]

_REMARK = re.compile(rf"({'|'.join(get_args(RemarkKind))}) [0-9]+")
_SECONDS = re.compile(r"[0-9]{1,9}(\.[0-9]+)?")


@frozen
class Remark:
    """`text` is the note, the rules' answer, the move that was taken back, or a rating."""

    kind: RemarkKind
    move: int  # how many had been made
    name: str
    text: str
    tried: str = ""  # the move that was refused, if the presses came to one
    rule: str = ""


@frozen
class Feedback:
    seats: Sequence[str]  # each is `PERSON` or a bot
    names: Mapping[int, str] = field(factory=dict)  # by seat
    seconds: Sequence[float | None] = ()  # by move, if a person was timed over it
    remarks: Sequence[Remark] = ()


def table_lines(feedback: Feedback) -> dict[str, str]:
    """For `Record.table`."""
    lines = {"seats": ",".join(feedback.seats)}
    lines |= {f"name {seat + 1}": name for seat, name in feedback.names.items()}
    if any(each is not None for each in feedback.seconds):
        lines["seconds"] = " ".join("-" if x is None else f"{x:.1f}" for x in feedback.seconds)
    for number, remark in enumerate(feedback.remarks, 1):
        key = f"{remark.kind} {number}"
        lines |= {key: remark.text, f"{key} after move": str(remark.move), f"{key} by": remark.name}
        details = {f"{key} tried": remark.tried, f"{key} rule": remark.rule}
        lines |= {name: value for name, value in details.items() if value}
    return lines


def feedback_in(lines: Mapping[str, str]) -> Feedback:
    seats = [word.strip() for word in lines["seats"].split(",")] if "seats" in lines else []
    names = {seat: lines.get(f"name {seat + 1}", "") for seat in range(len(seats))}
    times = lines.get("seconds", "").split()
    return Feedback(
        seats,
        {seat: name for seat, name in names.items() if name},
        [float(word) if _SECONDS.fullmatch(word) else None for word in times],
        [_remark(lines, key) for key in lines if _REMARK.fullmatch(key)],
    )


def _remark(lines: Mapping[str, str], key: str) -> Remark:
    kind = next(kind for kind in get_args(RemarkKind) if key.startswith(kind))
    move, name, tried, rule = (
        lines.get(f"{key} {part}", "") for part in ("after move", "by", "tried", "rule")
    )
    number = int(move) if re.fullmatch("[0-9]{1,9}", move) else 0
    return Remark(kind, number, name, lines[key], tried, rule)
