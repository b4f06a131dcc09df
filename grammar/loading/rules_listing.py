"""A game's rules sheet as plain data, for the terminal and the browser to lay out as they like."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from attrs import frozen

from ..base.source import written
from ..base.words import counted, listed
from ..syntax import nodes as s
from ..syntax.names import Named, all_names, label_keys
from ..syntax.trees import nodes_in
from .cell_settings import with_cells
from .loader import Rulebook

_NOT_RULES = s.Example | s.Strategy | s.Measure | s.About | s.Layout


@frozen
class Entry:
    """`notes` are sentences, `table` starts with its header, and `steps` are rules to follow."""

    name: str
    text: str = ""
    stand_in: bool = False
    notes: tuple[str, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    steps: tuple[str, ...] = ()


@frozen
class Section:
    heading: str
    entries: tuple[Entry, ...]


@frozen
class RulesSheet:
    """`notice` says what is made up, if anything is. Show it wherever the sheet is shown."""

    title: str
    players: str
    notice: str
    sections: tuple[Section, ...]


def rules_sheet(rulebook: Rulebook, options: Mapping[str, object] | None = None) -> RulesSheet:
    """`options` are values that take the place of the file's, as `Game.options` gives them."""
    writer = _Writer(with_cells(rulebook, options or {}), options or {})
    sections = (
        Section("What differs", tuple(_differences(rulebook, options or {}))),
        writer.section("Components", s.Cards, s.Table, s.Board, s.Pieces, s.Zone, s.Variable),
        writer.section("Order of play", s.Play, s.Effect),
        writer.section("Combinations", s.Combination),
        writer.section("Actions", s.Action),
        writer.section("What the cards do", s.CardText),
        writer.section("Special rules", s.Trigger),
        writer.section("Terms", s.Values, s.Columns, s.Definition),
        writer.section("Scoring and endings", s.Standing, s.Ending),
        writer.section("Options", s.Option),
        writer.section("Rulings", s.Ruling),
    )
    made_up = [ruling.name.text for ruling in writer.stand_ins]
    notice = f"Stand-ins, made up where the rulebook is silent: {listed(made_up)}."
    return RulesSheet(
        rulebook.title,
        players_of(rulebook),
        notice if made_up else "",
        tuple(section for section in sections if section.entries),
    )


def _differences(rulebook: Rulebook, options: Mapping[str, object]) -> Iterator[Entry]:
    for title in dict.fromkeys(rulebook.variants):
        changes = (change for change in rulebook.changes if change.variant == title)
        yield Entry(title, notes=tuple(change.told(options) for change in changes))


def players_of(rulebook: Rulebook) -> str:
    text = ""
    for found in rulebook.declarations:
        if isinstance(found, s.Players):
            text = counted(found.least, "player")
            if found.names:
                text += f": {listed(name.text for name in found.names)}"
            elif found.least != found.most:
                text = f"{found.least} to {found.most} players, {found.default} by default"
    teams = [f", in {d.count} teams" for d in rulebook.declarations if isinstance(d, s.Teams)]
    return text + "".join(teams[-1:])


def _in_play(everything: list[Named]) -> list[Named]:
    """Without what a library offers and this game never mentions."""
    offered: dict[str, list[s.Declaration]] = defaultdict(list)
    pending = []
    for named in everything:
        is_optional = isinstance(named.holder, s.Effect | s.Definition | s.Action | s.Combination)
        if is_optional and named.holder.span.source.is_library:
            offered[(named.within or named).name].append(named.holder)
        elif named.node is named.holder and not isinstance(named.node, _NOT_RULES):
            pending.append(named.holder)
    reached: set[int] = set()
    while pending:
        if id(declaration := pending.pop()) not in reached:
            reached.add(id(declaration))
            for node in nodes_in(declaration):
                pending += offered.pop(node.text, ()) if isinstance(node, s.Name) else ()
    return [named for named in everything if id(named.holder) in reached]


class _Writer:
    def __init__(self, rulebook: Rulebook, options: Mapping[str, object]) -> None:
        self._named = _in_play(all_names(rulebook.declarations))
        declared = [named.node for named in self._named]
        self.stand_ins = [d for d in declared if isinstance(d, s.Ruling) and d.is_stand_in]
        self._made_up = {
            key for ruling in self.stand_ins for label in ruling.labels for key in label_keys(label)
        }
        self._values = {
            d.name.text: str(options.get(d.name.text, written(d.value.span)))
            for d in declared
            if isinstance(d, s.Option | s.Ruling) and d.value is not None
        }
        self._shared = [d for d in declared if isinstance(d, s.Rule) and d.targets]

    def section(self, heading: str, *kinds: type[s.Node]) -> Section:
        groups: dict[int, list[Named]] = {}
        for kind in kinds:
            for named in self._named:
                if isinstance(named.node, kind) and named.kind != "hint":  # A hint is for bots.
                    groups.setdefault(id(named.node), []).append(named)
        return Section(heading, tuple(map(self._entry, groups.values())))

    def _entry(self, names: list[Named]) -> Entry:
        node = names[0].holder
        name = ", ".join(named.name or named.kind for named in names)
        is_made_up = any(named.key in self._made_up for named in names)
        match node:
            case s.Cards() | s.Table():
                assert isinstance(node.rows, s.Rows)
                rows = (node.rows.header, *node.rows.rows)
                table = tuple(tuple(self._value(cell.text) for cell in row) for row in rows)
                return Entry(name, self._component(node), is_made_up, table=table)
            case s.Board() | s.Pieces() | s.Zone() | s.Variable():
                return Entry(name, self._component(node), is_made_up)
            case s.Combination():
                ranks = tuple(self._shown(rank).partition(": ")[::2] for rank in node.ranks)
                by = f" by {node.by.text}" if node.by else ""
                text = f"Cards that go together{by}, from the lowest rank up."
                return Entry(name, text, is_made_up, self._rules(node), (("rank", "cards"), *ranks))
            case s.Action():
                params = ", ".join(written(param.span) for param in node.params)
                name += f"({params})" if params else ""
                text, notes = self._sentence(node.sentence), self._rules(node)
                return Entry(name, text, is_made_up, notes, steps=_steps(node.body))
            case s.Values():
                return Entry(name, ", ".join(map(self._shown, node.items)), is_made_up)
            case s.Columns():
                columns = listed(column.text for column in node.columns)
                return Entry(name, f"A card's {columns}, as goods.", is_made_up)
            case s.Definition():
                params = ", ".join(param.text for param in node.params)
                name += f"({params})" if params else ""
                return Entry(name, self._shown(node.value), is_made_up)
            case s.Standing():
                return Entry(name, self._shown(node.value), is_made_up)
            case s.Effect() if node.params:
                name += f"({', '.join(param.text for param in node.params)})"
                return Entry(name, "", is_made_up, steps=_steps(node.body))
            case s.Play() | s.Effect() | s.CardText():
                return Entry(name, "", is_made_up, steps=_steps(node.body))
            case s.Trigger():
                when = f" when {written(node.when.span)}" if node.when else ""
                steps = (f"{written(node.timing.span)}{when}:", *_steps(node.body, "    "))
                return Entry(name, self._sentence(node.sentence), is_made_up, steps=steps)
            case s.Ending():
                timing = f"{written(node.timing.span)}: " if node.timing else ""
                steps = (timing + self._shown(node.outcome),)
                return Entry(name, self._sentence(node.sentence), is_made_up, steps=steps)
        assert isinstance(node, s.Option | s.Ruling)
        name += f" = {self._values[name]}" if node.value is not None else ""
        is_made_up = is_made_up or (isinstance(node, s.Ruling) and node.is_stand_in)
        return Entry(name, node.reason, is_made_up)

    def _component(self, node: s.Cards | s.Table | s.Board | s.Pieces | s.Zone | s.Variable) -> str:
        per = () if isinstance(node, s.Table) else node.per or ()
        axes = [per] if isinstance(per, s.Name) else per
        each = f" for each {listed(axis.text for axis in axes)}" if axes else ""
        match node:
            case s.Cards() if node.are_tiles:
                return "Tiles, with a row for each feature. Its rim is read like a clock's face."
            case s.Cards() if node.places:
                return f"A map: links between the {node.places.text}."
            case s.Cards():
                assert isinstance(node.rows, s.Rows)
                has_column = any(cell.text.lower() == "copies" for cell in node.rows.header)
                copies = node.copies and not has_column and self._shown(node.copies)
                return f"Cards{each}.{f' Copies of each: {copies}.' if copies else ''}"
            case s.Table():
                return "What changes with the number of players."
            case s.Board():
                shape = f", {node.shape.text}" if node.shape else ""
                holes = f", without {listed(map(self._shown, node.without))}" * bool(node.without)
                size = f"{self._shown(node.columns)} by {self._shown(node.rows)}"
                return f"A board{each}, {size}{shape}{holes}."
            case s.Pieces():
                return f"{f'{self._shown(node.count)} pieces' if node.count else 'Pieces'}{each}."
            case s.Zone():
                return f"{'A pile' if node.is_pile else 'Cards'}{each}, {node.visibility}."
        if node.dice and node.domain:
            return f"{self._shown(node.dice)} dice{each}, showing {self._shown(node.domain)}."
        start = f", starting at {self._shown(node.initial)}" if node.initial else ""
        seen = "" if node.visibility == "face up" else f", {node.visibility}"
        return f"A {node.kind}{each}{start}{seen}."

    def _rules(self, node: s.Action | s.Combination) -> tuple[str, ...]:
        shared = (rule for rule in self._shared if node.name in rule.targets)
        return tuple(
            self._sentence(rule.sentence)
            + (" (stand-in)" if ("rule", rule.name.text) in self._made_up else "")
            for rule in (*node.rules, *shared)
        )

    def _sentence(self, text: s.Text | None) -> str:
        """Gaps that only a game in progress can fill are shown in square brackets."""
        parts = []
        for part in text.parts if text else ():
            if isinstance(part, str):
                parts.append(part)
            else:
                shown = self._shown(part)
                parts.append(shown if re.fullmatch(r"-?\d+", shown) else f"[{shown}]")
        return "".join(parts)

    def _shown(self, node: s.Node) -> str:
        return self._value(written(node.span))

    def _value(self, text: str) -> str:
        """The text, with each option that is a plain number shown as that number."""

        def number(word: re.Match[str]) -> str:
            value = self._values.get(word[0], "")
            return value if re.fullmatch(r"-?\d+", value) else word[0]

        is_formula = text in self._values or not self._is_prose(text)
        return re.sub(r"\w+(?!\w| of\b|\()", number, text) if is_formula else text

    @staticmethod
    def _is_prose(text: str) -> bool:
        return text[:1].isupper() and " " in text


def _steps(body: s.Block, indent: str = "") -> tuple[str, ...]:
    """The statements as the file has them, which is meant to read like a rulebook."""
    return tuple(indent + line for statement in body for line in _statement(statement))


def _statement(statement: s.Statement) -> tuple[str, ...]:
    """Blocks are put together again, since a variant may have taken statements out of them."""
    inner = statement.then if isinstance(statement, s.If) else getattr(statement, "body", None)
    if isinstance(statement, s.Choose | s.Ask):
        return _choice(statement)
    if isinstance(statement, s.Poll):
        first, *rest = _choice(statement.choice)
        who = f" in {written(statement.players.span)}" if statement.players else ""
        if statement.is_at_once:
            return f"everyone{who} at once:", *(f"    {line}" for line in (first, *rest))
        return f"anyone{who} {first}", *rest
    if inner is None:
        return (written(statement.span),)
    heading = re.match(r'(?:"(?:[^"\\]|\\.)*+"|[^":])*+', written(statement.span))
    assert heading is not None
    lines = _block(heading[0], inner)
    if isinstance(statement, s.If) and statement.otherwise:
        lines += _block("else", statement.otherwise)
    return lines


def _choice(choice: s.Choose | s.Ask) -> tuple[str, ...]:
    opening, ending = "may choose" if choice.may else "choose", " if able" * choice.if_able
    otherwise = _block("else", choice.otherwise)
    if isinstance(choice, s.Choose):
        actions = " or ".join(action.text for action in choice.actions)
        question = f" {written(choice.question.span)}" if choice.question else ""
        return f"{opening} {actions}{question}{ending}", *otherwise
    asked = written(choice.param.span.through(choice.question.span))
    rules = (f"    {written(rule.span)}" for rule in choice.rules)
    return f"{opening} {asked}{ending}:", *rules, *_steps(choice.body, "    "), *otherwise


def _block(heading: str, body: s.Block) -> tuple[str, ...]:
    steps = _steps(body)
    if len(steps) == 1 and len(heading) + len(steps[0]) < 72 and ":" not in steps[0]:
        return (f"{heading}: {steps[0]}",)
    return (f"{heading}:", *(f"    {step}" for step in steps)) if steps else ()
