"""What a study of balance found, in plain words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...grammar.base.words import counted, listed, some
from ...interpreter.playtest import measures
from ...interpreter.playtest.balance.changes import LARGE
from ...interpreter.playtest.balance.study import Balance
from ...interpreter.playtest.balance.verdicts import Worth
from ...interpreter.playtest.estimates import Effect
from ...interpreter.playtest.measures import Unit
from . import figures, parts
from .document import Finding
from .scoring import measure_failures

_TOLD = 5  # things of one verdict, each in a sentence of its own
_LISTED = 8


def effect_unit(result: Balance) -> Unit:
    return "number" if measures.is_for_score(result.main.game) else "edge"


def findings(result: Balance) -> Iterator[Finding]:
    yield from parts.about_failures([("", result.samples)])
    yield from measure_failures(result.main)
    if ways := dict.fromkeys(f"`{x.thing.how}`" for x in result.of_kind("card") if x.habit):
        yield Finding("method", f"Here, to take a card is to choose it for {listed(ways, 'or')}.")
    things = [each for each in result.things if each.thing.kind != "action"]
    strong = sorted((x for x in things if x.verdict == "strong"), key=_by_need)
    yield from _each(result, "strong", strong, "Also too strong")
    yield from _each(result, "trap", [x for x in result.things if x.is_trap], "Also traps")
    weak = [x for x in result.things if x.verdict == "weak" and not x.is_trap]
    weak.sort(key=lambda each: each.once.value if each.once else 0)
    yield from _each(result, "weak", weak, "Also not worth taking")
    yield from _pairs(result)
    if sure := [x for x in result.of_kind("action") if x.verdict == "strong"]:
        text = (
            f"Always choosing {_names(sure, 'or')} does as well as the bots do, so there may be "
            "little to decide."
        )
        yield Finding("actions", text)
    yield from _strategies(result)
    yield from _rest(result)


def _by_need(each: Worth) -> float:
    return each.never.value - max(0, each.always.value) if each.never and each.always else 0


def _names(things: Sequence[Worth], last: str = "and") -> str:
    names = [f"`{each.thing.name}`" for each in things]
    return listed(names, last) if len(names) <= _LISTED else some(names, _LISTED)


def _change(result: Balance, effect: Effect | None) -> str:
    """`loses 12 points (9 to 15)`."""
    assert effect is not None
    unit = effect_unit(result)
    if not effect.is_found:
        return f"does about as well ({figures.bounds(effect, unit, True)})"
    size = effect if effect.value > 0 else Effect(-effect.value, -effect.high, -effect.low, 0)
    verb = "gains" if effect.value > 0 else "loses"
    return f"{verb} {figures.value(size, unit)} ({figures.bounds(size, unit)})"


def _each(result: Balance, topic: str, things: Sequence[Worth], others: str) -> Iterator[Finding]:
    for each in things[:_TOLD]:
        assert each.habit is not None
        name = (
            f"`{each.thing.name}`"
            if each.thing.kind != "action"
            else f"The action `{each.thing.name}`"
        )
        never = f"A seat that may not take it {_change(result, each.never)}"
        always = f"that takes it whenever it can {_change(result, each.always)}"
        if topic == "strong":
            text = (
                f"{name} is too strong, unless the game is meant to turn on it. {never}, and one "
                f"{always}."
            )
        elif topic == "trap":
            taken = figures.value(each.habit.taken, "share")
            text = f"{name} is a trap. The bots take {taken} of its offers. {never}."
        else:
            once = f"made to take it once {_change(result, each.once)}"
            text = (
                f"{name} is not worth taking when there is a choice. {never}, one {once}, and one "
                f"{always}."
            )
        yield Finding(topic, text, "notable")
    if things[_TOLD:]:
        yield Finding(topic, f"{others}: {_names(things[_TOLD:])}.", "notable")


def _pairs(result: Balance) -> Iterator[Finding]:
    for pair in result.pairs:
        if pair.is_found:
            first, second = (f"`{name}`" for name in pair.names)
            text = (
                f"{first} and {second} are only strong together. Beside a seat that takes neither, "
                f"one that takes both {_change(result, pair.together)}. With only the first it "
                f"{_change(result, pair.alone[0])}, and with only the second it "
                f"{_change(result, pair.alone[1])}."
            )
            yield Finding("pair", text, "notable")


def _strategies(result: Balance) -> Iterator[Finding]:
    if staples := result.staples:
        names, share = listed(f"`{name}`" for name in staples.names), figures.percent(staples.share)
        text = (
            f"The bots win by the same few cards: {share} of those that winners take are {names}."
        )
        yield Finding("staples", text, "notable")
    table = result.tournament
    if not table or not table.matches:
        return
    champion, has_strategies = table.champion, any(bot.strategy for bot in table.entrants)
    if champion and champion.strategy:
        text = (
            f"The strategy `{champion.name}` beats every other strategy and bot. It may be the "
            "one way to win."
        )
        yield Finding("dominant", text, "notable")
    elif ring := table.ring:
        steps = [
            f"`{a.name}` beats `{b.name}`" for a, b in zip(ring, [*ring[1:], ring[0]], strict=True)
        ]
        yield Finding("ring", f"They beat each other in a ring: {listed(steps)}.")
    elif champion and has_strategies:
        yield Finding("strategies", f"No strategy dominates: `{champion.name}` beats them all.")
    elif has_strategies:
        yield Finding("strategies", "No strategy is known to beat all the rest.")


def _rest(result: Balance) -> Iterator[Finding]:
    cards = result.of_kind("card")
    if fair := [each for each in cards if each.verdict == "fair"]:
        size = figures.amount(LARGE[1] * result.deviation, effect_unit(result), 0)
        are = "is" if len(fair) == 1 else "are"
        text = (
            f"{counted(len(fair), 'card')} of {len(cards)} {are} fair: worth taking at times, and "
            f"not {size} better than the usual."
        )
        yield Finding("fair", text)
    unclear = [each for each in result.things if each.verdict == "unclear"]
    if failing := [each for each in unclear if each.failed]:
        text = (
            "The rules failed, or the game never ended, when a seat was restricted in "
            f"{_names(failing)}."
        )
        yield Finding("unclear", text)
    if result.deals and (unseen := [each for each in unclear if not each.habit]):
        yield Finding(
            "unclear", f"No player ever had the choice of taking or leaving {_names(unseen, 'or')}."
        )
    if disputed := [each for each in unclear if each.habit and not (each.failed or each.wanted)]:
        yield Finding("unclear", f"The experts disagree about {_names(disputed)}.")
    if doubted := [each for each in unclear if each.habit and each.wanted and not each.failed]:
        text = (
            f"Too few games to judge {_names(doubted)}. Try more `--games`, or `--only` one of "
            "them."
        )
        yield Finding("unclear", text)
