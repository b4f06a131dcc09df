"""What was read from each sheet, so that a designer can see whether it is their deck."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from attrs import frozen

from ...grammar.base.words import counted, listed, some

if TYPE_CHECKING:
    from ...grammar.loading.loader import Rulebook
    from ...grammar.model.rules import Rules


@frozen
class SheetCount:
    file: str
    cards: int
    different: int
    renamed: dict[str, str]  # from heading to column
    left_out: list[str]  # a cell of each row

    def __str__(self) -> str:
        text = f"{self.file}: read {counted(self.cards, 'card')}, {self.different} different."
        roles = {x: y for x, y in self.renamed.items() if y in ("name", "copies", "text")}
        if roles:
            text += f" Took {listed(f'`{x}` as {y}' for x, y in roles.items())}."
        if self.left_out:
            text += f" Left out the headings or totals at {some(self.left_out, 12)}."
        return text


def sheet_counts(rulebook: Rulebook, rules: Rules) -> list[SheetCount]:
    from ...grammar.syntax import nodes as s

    features = rules.tiling.features if rules.tiling else ()
    faces = defaultdict(list)
    for face in (x for index, x in enumerate(rules.faces) if index not in features):
        faces[face.kind, face.span.source].append(face)
    tables = {x.name.text: x.rows for x in rulebook.declarations if isinstance(x, s.Cards)}
    counts = []
    for (kind, source), own in faces.items():
        rows = tables.get(kind)
        if source.cells and isinstance(rows, s.Rows):
            is_base = rows.span.source is source
            left_out = sorted(rows.left_out * is_base, key=lambda cell: cell.span.line)
            counts.append(
                SheetCount(
                    source.name,
                    sum(face.copies for face in own),
                    len({face.name for face in own if face.copies}),
                    dict(rows.renamed * is_base),
                    [cell.span.cell for cell in left_out],
                )
            )
    return counts
