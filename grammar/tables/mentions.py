"""The names that a game's rules use and declare, before anything is known of what they mean."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..syntax import nodes as s
from ..syntax.names import names_in
from ..syntax.trees import nodes_in

# A sheet's heading or word must not take over one of these by accident. Sheets are read before the
# checker runs, so its names are repeated here, and a test keeps the two lists in step.
BUILT_IN = {
    *("player", "players", "everyone", "nobody", "active_players", "turn_player", "opponent"),
    *("partner", "others", "team", "left_player", "right_player", "next_player", "previous_player"),
    *("round", "true", "false", "none", "empty", "all_cards", "box"),
}
_IN_PLAY = BUILT_IN - {"players", "everyone", "all_cards"}
# These mean nothing in a game with no board or tiles, which may use them for its columns.
BUILT_IN_ON_A_BOARD = {"pieces", "directions", "sides", "open_spots"}
_CONSTANTS = ("option", "ruling", "let")


class Mentions:
    """Every name here is in lower case, except those in `values` and `constants`."""

    def __init__(self, items: Sequence[s.Item]) -> None:
        nodes = list(nodes_in(tuple(x for x in items if not isinstance(x, s.About))))
        nodes += nodes_in(tuple(x.paragraphs for x in items if isinstance(x, s.About)))
        named = [x for node in nodes if isinstance(node, s.Declaration) for x in names_in(node)]
        lists = [node for node in nodes if isinstance(node, s.Values)]
        self.values = {x.text for x in nodes_in(tuple(lists)) if isinstance(x, s.Name)}
        self.constants = {x.name for x in named if x.kind in _CONSTANTS}
        built_in = BUILT_IN | BUILT_IN_ON_A_BOARD if any(map(_is_board, nodes)) else BUILT_IN
        # `card draw:` uses a word, whatever else has that name.
        with_text = {x.name.lower() for x in named if isinstance(x.node, s.CardText)}
        self.declared = ({x.name.lower() for x in named} - with_text) | built_in
        # A function's name, and a column that is only placed or painted, read no card.
        unread = {id(x.name) for x in nodes if isinstance(x, s.Call | s.Display | s.SheetSetting)}
        unread |= {id(x) for node in nodes if isinstance(node, s.Placement) for x in node.things}
        names = [x for x in nodes if isinstance(x, s.Name)]
        self.words = {x.text.lower() for x in nodes if isinstance(x, s.Name | s.Quoted)}
        self._bare = {x.text.lower() for x in names if id(x) not in unread} - built_in
        self._attributes = {x.text.lower() for node in nodes for x in _columns_in(node) if x}
        patterns = (x.named.text for x in nodes if isinstance(x, s.Cards) and x.named)
        self.gaps = {gap.lower() for text in patterns for gap in re.findall(r"\{(.*?)\}", text)}
        for cell in (x.text.lower() for x in nodes if isinstance(x, s.Cell)):
            self._bare |= set(re.findall(r"^each (\w+)$", cell))

    def as_attribute(self, column: str) -> bool:
        """Whether a rule reads the column from a card, as in `cost of card`."""
        return column in self._attributes

    def reads(self, column: str) -> bool:
        """Whether a rule uses the column, as an attribute or as the list of its words."""
        return column in self._attributes or (column in self._bare and column not in self.declared)

    def names(self, text: str) -> bool:
        """Whether the rules have this text as a name, or in quotes."""
        return text.lower() in self.words or re.sub(r"\W+", "_", text.lower()) in self.words


def _is_board(node: s.Node) -> bool:
    return isinstance(node, s.Board) or (isinstance(node, s.Cards) and node.are_tiles)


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
        case s.Variable(kind="marker", domain=s.Name() as name) if name.text.lower() in _IN_PLAY:
            return [name]  # No marker can be on what changes, so this is the column's words.
    return []
