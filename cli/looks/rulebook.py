"""The players' rulebook: the game's own prose, and what can be told from its declarations."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from attrs import frozen

from ...grammar.base.source import written
from ...grammar.base.words import capital, counted, is_plural, listed, spaced
from ...grammar.loading.rules_listing import players_of
from ...grammar.model import statements as st
from ...grammar.model.places import Place
from ...grammar.model.presentation import Subject
from ...grammar.model.rules import Rules
from ...grammar.syntax import nodes as s
from ...interpreter.api.errors import RuleFailure
from ...interpreter.api.game import Game
from ...interpreter.lowering.scores import name_of_sum, score_terms
from . import sentences
from .faces import card_faces

_OPENINGS = 4  # What is the same in this many starts is taken to be always so.
_MOST_NAMED = 20  # of cards that have nothing but a name
# Players need not hear that one of these has been removed.
_UNSAID = ("example", "strategy", "measure", "about", "layout", "display", "let", "ruling")


@frozen
class Entry:
    name: str
    text: str
    face: int | None = None  # if it is a card


@frozen
class Chapter:
    heading: str
    paragraphs: tuple[str, ...] = ()
    entries: tuple[Entry, ...] = ()


@frozen
class PlayersRulebook:
    """Its figures are for one number of players. Any text may hold `[icons]`."""

    title: str
    players: str
    chapters: tuple[Chapter, ...]


def players_rulebook(game: Game) -> PlayersRulebook:
    author = _Author(game)
    chapters = (
        Chapter("Aim", author.prose("topic", "aim") or author.aim()),
        Chapter("In this variant", tuple(dict.fromkeys(author.changes()))),
        Chapter("Set-up", author.prose("topic", "setup") or tuple(author.opening())),
        Chapter("A turn", author.prose("topic", "turn"), tuple(author.actions())),
        *author.combinations(),
        *(Chapter(x.name, x.paragraphs) for x in game.rules.prose if x.subject == "heading"),
        Chapter("Scoring", author.prose("topic", "scoring") or author.scoring()),
        author.ending(),
        Chapter("On the table", (), tuple(author.components())),
        *author.cards(),
        Chapter("Made up for this edition", tuple(author.stand_ins())),
    )
    kept = tuple(chapter for chapter in chapters if chapter.paragraphs or chapter.entries)
    return PlayersRulebook(game.title, players_of(game.rulebook), kept)


def rulebook_warning(rules: Rules) -> str:
    """For the designer, before the rulebook goes to anyone else."""
    if any((each.subject, each.name) == ("topic", "turn") for each in rules.prose):
        return ""
    return (
        "The rulebook is made from your declarations, and leaves out the order of play and much of "
        'what actions do. Tell players those with `about turn: "..."`.'
    )


class _Author:
    def __init__(self, game: Game) -> None:
        self._game, self._rules = game, game.rules
        self._endings = list(sentences.ending_tests(game.rules))

    def prose(self, subject: Subject, name: str) -> tuple[str, ...]:
        found = (x for x in self._rules.prose if (x.subject, x.name) == (subject, name))
        return next((each.paragraphs for each in found), ())

    def aim(self) -> tuple[str, ...]:
        """The first ending that somebody can win."""
        said = (sentences.ending_words(self._rules, *ending) for ending in self._endings)
        wins = [words for words in said if " win" in words and not words.startswith("That player")]
        return tuple(wins[:1])

    def changes(self) -> Iterator[str]:
        declared = self._game.rulebook.declarations
        reasons = {x.name: x.reason for x in declared if isinstance(x, s.Option)}
        for change in self._game.rulebook.changes:
            match change.item:
                case s.Set(name) if name in reasons:
                    yield f"{reasons[name].removesuffix('.')}: {self._rules.settings[name.text]}."
                case s.Overrule(_, reason):
                    yield reason
                case s.ChangeRows(op, _, s.Rows(_, rows)):
                    cards = listed(row[0].text for row in rows)
                    yield f"{'New' if op == 'add' else 'Changed'}: {cards}."
                case s.RemoveRows(keys):
                    yield f"Left out: {listed(key.text for key in keys)}."
                case s.Remove(label) if not (label.kind and label.kind.text.lower() in _UNSAID):
                    yield f"Left out: {self._rules.label(label.name.text)}."
                case s.Replace(node) | node if isinstance(node, s.Rule | s.Trigger | s.Ending):
                    if node.sentence:
                        yield self._sentence(node.sentence)

    def _sentence(self, text: s.Text) -> str:
        gaps = {**self._rules.settings, "player": "a player"}
        parts = (x if isinstance(x, str) else gaps.get(written(x.span), "…") for x in text.parts)
        return capital("".join(parts))

    def opening(self) -> Iterator[str]:
        """How the table stands at the first decision."""
        rules = self._rules
        try:
            views = [self._game.start(seed).view(None) for seed in range(_OPENINGS)]
        except RuleFailure:
            return
        facts = []

        def starts(place: Place, how: str) -> str:
            whose = {"game": "The", "player": "Each player's"}.get(place.per, "Each")
            label = rules.label(place.name)
            return f"{whose} {label} start{'s' * (not is_plural(label))} {how}."

        for zone in rules.zones[1:]:
            sizes = {x["size"] for view in views for x in view["zones"] if x["name"] == zone.name}
            if len(sizes) == 1 and (size := sizes.pop()):
                facts.append(starts(zone, f"with {counted(size, 'card')}"))
        for variable in filter(rules.is_shown, rules.variables):
            own = (x for view in views for x in view["values"] if x["name"] == variable.name)
            found = {each["value"] for each in own}
            if len(found) == 1 and (value := found.pop()) and value is not True:
                facts.append(starts(variable, f"at {value}"))
        boards = [view["board"]["cells"] for view in views if view["board"]]
        if boards and all(board == boards[0] for board in boards):
            for owner, count in Counter(x["owner"] for x in boards[0].values() if x).items():
                whose = "The board has" if owner is None else f"{rules.seat_names[owner]} has"
                facts.append(f"{whose} {counted(count, 'piece')} in place.")
        if self._game.program.has_sealed_moves:
            facts.append("Some choices are made by everyone at once, in secret.")
        elif len({view["to_move"] for view in views}) == 1 and views[0]["to_move"] is not None:
            facts.append(f"{rules.seat_names[views[0]['to_move']]} decides first.")
        if facts:
            yield " ".join(facts)

    def actions(self) -> Iterator[Entry]:
        """A game that tells its own turn lists only the actions that it has prose for."""
        rules, declarations = self._rules, self._game.rulebook.declarations
        chosen = {action for each in self._game.program.choices for action in each}
        offered = {self._game.program.actions[index].name for index in chosen}
        has_prose = self.prose("topic", "turn")
        for action in (x for x in rules.actions if x.question is None and x.name in offered):
            is_new = bool(self._game.rulebook.changes) and not (
                action.span.source is self._game.rulebook.source or action.span.source.is_library
            )
            text = " ".join(self.prose("action", action.name))
            if text or is_new or not has_prose:
                yield Entry(
                    capital(rules.label(action.name)), text or sentences.action_words(rules, action)
                )
        for node in () if has_prose else declarations:
            if isinstance(node, s.Trigger) and node.sentence:
                yield Entry("It can also happen", self._sentence(node.sentence))

    def combinations(self) -> Iterator[Chapter]:
        rules = self._rules
        for each in rules.combinations.values():
            ranks = (
                Entry(capital(spaced(x.name)), sentences.rank_words(each, x, rules))
                for x in each.ranks
            )
            heading = f"What makes a {rules.label(each.name)}"
            yield Chapter(heading, self.prose("component", each.name), tuple(ranks))

    def scoring(self) -> tuple[str, ...]:
        rules = self._rules
        terms = [(x.sign, name_of_sum(rules, x.node)) for x in score_terms(rules)]
        added, taken = ([*dict.fromkeys(x for sign, x in terms if sign == way)] for way in (1, -1))
        if not added or added == ["score"]:
            return ()
        less = f", less your {listed(taken)}" if taken else ""
        goal = "Lower is better." if self._game.program.score_sign < 0 else ""
        return (f"Your score comes from your {listed(added)}{less}. {goal}".strip(),)

    def ending(self) -> Chapter:
        if prose := self.prose("topic", "ending"):
            return Chapter("The end", prose)
        entries = (self._ending(*each) for each in self._endings)
        return Chapter("The end", (), tuple(entries))

    def _ending(self, test: st.EndingTest, is_last: bool) -> Entry:
        name = capital(spaced(test.ending.name))
        return Entry(name, sentences.ending_words(self._rules, test, is_last))

    def components(self) -> Iterator[Entry]:
        """A game that tells its own set-up lists only the things that it has prose for."""
        rules, found = self._rules, {}
        if not self.prose("topic", "setup"):
            if (board := rules.board) and not rules.tiling:
                found[board.name] = f"{counted(len(board.cells), 'space')}."
            for pieces in rules.pieces:
                each = " for each player" * pieces.per_player
                found[pieces.name] = f"{pieces.count or 'As many as are needed'}{each}."
            found |= {zone.name: sentences.zone_words(rules, zone) for zone in rules.zones[1:]}
        elsewhere = {*rules.combinations, *(face.kind for face in rules.faces)}
        for prose in rules.prose:
            if prose.subject == "component" and prose.name not in elsewhere:
                found[prose.name] = " ".join(prose.paragraphs)
        return (Entry(capital(rules.label(name)), text) for name, text in found.items())

    def cards(self) -> Iterator[Chapter]:
        """Cards whose names say everything, like those of a standard pack, are only counted."""
        rules, looks = self._rules, card_faces(self._rules)
        features = set(rules.tiling.features) if rules.tiling else set()
        kinds: dict[str, dict[str, list[int]]] = {}
        for index, face in enumerate(rules.faces):
            if index not in features and not face.owner and face.copies:
                kinds.setdefault(face.kind, {}).setdefault(face.name, []).append(index)
        for kind, cards in kinds.items():
            entries = []
            for name, (first, *rest) in cards.items():
                look, copies = looks[first], sum(rules.faces[x].copies for x in (first, *rest))
                worth = [f"counts as {look.index}"] if look.title and look.index not in name else []
                facts = ", ".join([*worth, *look.notes])
                text = " ".join(
                    filter(
                        None, (facts and capital(facts) + "." * (facts[-1] not in ".!?"), look.text)
                    )
                )
                entries.append(Entry(spaced(name) + f" ×{copies}" * (copies > 1), text, first))
            size = sum(rules.faces[x].copies for same in cards.values() for x in same)
            each = " for each player" * any(
                x.owner is not None for x in rules.faces if x.kind == kind
            )
            is_tiles = rules.tiling is not None and entries[0].face in rules.tiling.rims
            if not (is_tiles or any(entry.text for entry in entries)):
                names = (
                    listed(entry.name for entry in entries) if len(entries) <= _MOST_NAMED else ""
                )
                entries, each = [], each + f": {names}" * bool(names)
            noun = "tile" if is_tiles else "link" if kind == rules.map else "card"
            prose = (*self.prose("component", kind), f"{counted(size, noun)}{each}.")
            heading = f"{capital(noun)}s" + f": {rules.label(kind)}" * (len(kinds) > 1)
            yield Chapter(heading, prose, () if kind == rules.map else tuple(entries))

    def stand_ins(self) -> Iterator[str]:
        rulings = (x for x in self._game.rulebook.declarations if isinstance(x, s.Ruling))
        return (ruling.reason for ruling in rulings if ruling.is_stand_in)
