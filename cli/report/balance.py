"""The report on what each card, action and option is worth."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import evolve

from ...grammar.base.words import counted
from ...interpreter.playtest import measures
from ...interpreter.playtest.balance.study import Balance
from ...interpreter.playtest.balance.tournament import Tournament
from ...interpreter.playtest.balance.verdicts import Worth
from ...interpreter.playtest.estimates import Estimate
from ...interpreter.playtest.measures import Unit
from . import figures, parts, trust
from .balance_findings import effect_unit, findings
from .document import Document, Intervals, Mark, Section, Table, Tile
from .parts import Origin
from .scoring import measures_section

_SHOWN = 40  # rows in a terminal or a chart
_KINDS = ("card", "option", "action")
_ORDER = ("strong", "fair", "unclear", "weak")
_METHOD = (
    "Winners can afford good things, so how a card's takers fare is no proof. Each deal was played "
    "freely, and then again with one side restricted: never to take the thing, to take it at the "
    "first chance, and to take it at every chance.",
    "A card is strong if a seat needs it, or gains by it, far more than with the median card of "
    "its kind. It is weak if a seat can do without it, and loses more by taking it than with the "
    "median card that the bots do take. The verdicts allow for the number of things tested.",
    "The bots were not retrained for a restriction, and do not plan round it.",
)


def document(
    result: Balance, origin: Origin, only: Sequence[str], deals: int | None, is_stopped: bool
) -> Document:
    main, game = result.main, result.main.game
    facts = [
        counted(game.players, "player"),
        f"{counted(result.games, 'game')} on {counted(result.deals, 'deal')}",
    ]
    sections = parts.failure_section(result.samples, origin)
    for number, section in enumerate(x for kind in _KINDS for x in _things(result, kind)):
        sections.append(
            section if number else evolve(section, note=f"{_key(result)} {section.note}")
        )
    if result.tournament and result.tournament.matches:
        sections.append(_tournament(result.tournament))
    sections += measures_section(main)
    sections += trust.section(result.trust)
    sections.append(Section("How to read this", points=[*_METHOD, *parts.METHOD], page_only=True))
    words = [word for name in only for word in ("--only", name)]
    return Document(
        "Balance report",
        game.title,
        [*filter(None, [*facts, parts.bots(main.lineup), parts.settings_of(game.options)])],
        trust.with_trust(result.trust, main, findings(result)),
        sections,
        origin.again("balance", words, deals, main.lineup, result.seed),
        [] if result.trust.is_in_doubt else list(_tiles(result)),
        ["Stopped early. This is what had finished."] * is_stopped + parts.notices(main),
    )


def _tiles(result: Balance) -> Iterator[Tile]:
    cards = [each for each in result.of_kind("card") if each.habit]
    things = cards or result.things
    labels = {
        "strong": "Too strong",
        "fair": "Fair",
        "unclear": "Unclear",
        "weak": "Not worth taking",
    }
    for verdict, label in labels.items():
        count = sum(each.verdict == verdict for each in things)
        yield Tile(str(count), label, f"of {counted(len(things), 'card' if cards else 'choice')}")


def _standing(each: Worth) -> tuple[int, float]:
    return _ORDER.index(each.verdict), -each.worth.value if each.worth else 0


def _ends(things: Sequence[Worth]) -> list[Worth]:
    """The best and the worst, of too many to show."""
    return (
        list(things) if len(things) <= _SHOWN else [*things[: _SHOWN // 2], *things[-_SHOWN // 2 :]]
    )


def _key(result: Balance) -> str:
    unit = effect_unit(result)
    return (
        "“Offers” is for one player in a game. “First” is how far into the game a taker first "
        "took it. The last three are changes in "
        f"{'score' if unit == 'number' else 'win rate, in points'}, for a seat that takes it "
        "never, at the first chance, or always."
    )


def _things(result: Balance, kind: str) -> Iterator[Section]:
    things = sorted((each for each in result.of_kind(kind) if each.habit), key=_standing)
    if not things:
        return
    unit, shown = effect_unit(result), _ends(things)
    tables = [_table(result, kind, things)]
    note = ""
    if len(shown) < len(things):
        tables = [
            evolve(tables[0], page_only=True),
            evolve(_table(result, kind, shown), terminal_only=True),
        ]
        note = f"`--report`, `--csv` and `--json` list all {len(things)}."

    def chart(title: str, effects: Sequence[Estimate | None]) -> Intervals:
        pairs = zip(shown, effects, strict=True)
        marks = [
            Mark(x.thing.name, effect, x.verdict in ("strong", "weak"))
            for x, effect in pairs
            if effect
        ]
        return Intervals(title, unit, marks, (0, "free play"))

    charts = [
        chart("If a seat may never take it", [each.never for each in shown]),
        chart("If it takes it whenever it can", [each.always for each in shown]),
    ]
    yield Section(f"{kind.capitalize()}s", note, tables, [each for each in charts if each.marks])


def _table(result: Balance, kind: str, things: Sequence[Worth]) -> Table:
    unit, of_result = effect_unit(result), measures.result(result.main.game).unit

    def row(each: Worth) -> list[str]:
        habit = each.habit
        assert habit is not None
        effects = each.never, each.once, each.always
        return [
            each.thing.name,
            "trap" if each.is_trap else each.verdict,
            figures.digits(habit.offers, "number", 1),
            figures.percent(habit.taken.value),
            "" if habit.first_taken is None else f"{habit.first_taken:.0%}",
            figures.amount(habit.takers.value, of_result, 0) if habit.takers else "",
            *(_signed(effect.value, unit) if effect else "" for effect in effects),
        ]

    takers = "Takers score" if of_result == "number" else "Takers win"
    columns = [
        kind.capitalize(),
        "Verdict",
        "Offers",
        "Taken",
        "First",
        takers,
        "Never",
        "Once",
        "Always",
    ]
    marked = frozenset(n for n, each in enumerate(things) if each.verdict in ("strong", "weak"))
    return Table(columns, list(map(row, things)), 2, marked)


def _signed(value: float, unit: Unit) -> str:
    rounded = round(value * figures.scale(unit), unit == "number")
    return f"{rounded:+,g}" if rounded else "0"


def _tournament(table: Tournament) -> Section:
    rows = [[x.one.name, x.rest.name, *trust.match_cells(x)] for x in table.matches]
    columns = ["One side", "Against", *trust.match_columns(table.matches[0], "The other")]
    decided = frozenset(
        n
        for n, x in enumerate(table.matches)
        if x.rest in table.beats[x.one] or x.one in table.beats[x.rest]
    )
    note = "In marked rows, one beats the other by more than luck."
    return Section("Strategies and bots", note, [Table(columns, rows, 2, decided)])
