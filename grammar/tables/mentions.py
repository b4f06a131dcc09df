"""The names that a game's rules use and declare, before anything is known of what they mean."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..syntax import nodes as s
from ..syntax.names import names_in
from ..syntax.trees import nodes_in

# What every game has. A sheet's heading or word must not take one of these over by accident.
BUILT_IN = {
    *("player", "players", "everyone", "nobody", "active_players", "turn_player", "opponent"),
    *("partner", "others", "team", "left_player", "right_player", "next_player", "previous_player"),
    *(
        "pieces",
        "round",
        "true",
        "false",
        "none",
        "empty",
        "all_cards",
        "box",
        "directions",
        "sides",
    ),
}
_CONSTANTS = ("option", "ruling", "let")


class Mentions:
    """All is in lower case, except `values` and `constants`."""

    def __init__(self, items: Sequence[s.Item]) -> None:
        nodes = list(nodes_in(tuple(x for x in items if not isinstance(x, s.About))))
        nodes += nodes_in(tuple(x.paragraphs for x in items if isinstance(x, s.About)))
        named = [x for node in nodes if isinstance(node, s.Declaration) for x in names_in(node)]
        lists = [node for node in nodes if isinstance(node, s.Values)]
        self.values = {x.text for x in nodes_in(tuple(lists)) if isinstance(x, s.Name)}
        self.constants = {x.name for x in named if x.kind in _CONSTANTS}
        # `card draw:` uses a word, whatever else has that name.
        with_text = {x.name.lower() for x in named if isinstance(x.node, s.CardText)}
        self.declared = ({x.name.lower() for x in named} - with_text) | BUILT_IN
        # A function's name, and a column that is only placed or painted, read no card.
        unread = {id(x.name) for x in nodes if isinstance(x, s.Call | s.Display | s.SheetSetting)}
        unread |= {id(x) for node in nodes if isinstance(node, s.Placement) for x in node.things}
        names = [x for x in nodes if isinstance(x, s.Name)]
        self.words = {x.text.lower() for x in nodes if isinstance(x, s.Name | s.Quoted)}
        self._bare = {x.text.lower() for x in names if id(x) not in unread} - BUILT_IN
        self._attributes = {x.text.lower() for node in nodes for x in _columns_in(node) if x}
        patterns = (x.named.text for x in nodes if isinstance(x, s.Cards) and x.named)
        self.gaps = {gap.lower() for text in patterns for gap in re.findall(r"\{(.*?)\}", text)}
        for cell in (x.text.lower() for x in nodes if isinstance(x, s.Cell)):
            self._bare |= set(re.findall(r"^each (\w+)$", cell))

    def as_attribute(self, column: str) -> bool:
        """As in `cost of card`."""
        return column in self._attributes

    def reads(self, column: str) -> bool:
        """As an attribute, or as the list of its words."""
        return column in self._attributes or (column in self._bare and column not in self.declared)

    def names(self, text: str) -> bool:
        return text.lower() in self.words or re.sub(r"\W+", "_", text.lower()) in self.words


def _columns_in(node: s.Node) -> Sequence[s.Name | None]:
    match node:
        case s.Of():
            return [node.name]
        case s.Combination() | s.Arrangement():
            return [node.by]
        case s.Rank():
            return [node.same]
        case s.Columns():
            return node.columns
    return []
