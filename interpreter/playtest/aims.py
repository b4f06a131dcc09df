"""What a sweep can aim at, and how far a setting is from that."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence

from attrs import frozen

from ...grammar.base.diagnostics import UsageError
from ...grammar.base.words import did_you_mean, listed
from ..api.game import Game
from . import measures
from .balance.restricted import ALWAYS, NEVER, ONCE
from .balance.things import Catalogue
from .batches import lead_sign
from .estimates import Estimate
from .measures import Measure, Unit

GAP = "gap"
TAKEN = "taken"
# What is measured by restricted play: the change under one restriction, less that under any other.
RESTRICTIONS = {"worth": (ALWAYS, NEVER), "never": (NEVER,), "once": (ONCE,), "always": (ALWAYS,)}
_LABELS = {
    TAKEN: "`{}` is taken",
    "worth": "Worth of `{}`",
    "never": "Never taking `{}`",
    "once": "Taking `{}` once",
    "always": "Always taking `{}`",
}

_AIM = (
    "An aim is `fair`, or MEASURE=TARGET with a number, `lowest` or `highest`, "
    "as in `--aim decisions=40`."
)
_EXTREMES = {"lowest": -math.inf, "highest": math.inf}
_LIKE_A_MISS = 0.1  # Ten points of a rate weigh as much as a tenth of a number.


@frozen
class Aim:
    """To bring a measure near a target, which is infinite for `lowest` and `highest`."""

    text: str
    measure: str
    label: str
    unit: Unit
    target: float
    thing: str = ""  # the card, action or option that it is about

    @property
    def restrictions(self) -> tuple[int, ...]:
        return RESTRICTIONS.get(self.measure.partition(":")[0], ()) if self.thing else ()

    def miss(self, estimate: Estimate) -> Estimate:
        """How far it is from the aim, on a scale where less is better."""
        value, low, high = estimate.value, estimate.low, estimate.high
        if math.isinf(self.target):
            return Estimate(value, low, high) if self.target < 0 else Estimate(-value, -high, -low)
        under, over = self.target - low, high - self.target
        return Estimate(abs(value - self.target), max(0.0, -under, -over), max(under, over))

    def weighed(self, miss: float) -> float:
        """On a scale that it shares with other aims."""
        if self.unit != "number":
            return miss / _LIKE_A_MISS
        if math.isinf(self.target):
            return math.copysign(math.log1p(abs(miss)), miss) / _LIKE_A_MISS
        return miss / (_LIKE_A_MISS * max(1, abs(self.target)))


def total_miss(aims: Sequence[Aim], estimates: Mapping[str, Estimate]) -> Estimate | None:
    """None if some aim could not be measured."""
    if any(aim.measure not in estimates for aim in aims):
        return None
    misses = [(aim, aim.miss(estimates[aim.measure])) for aim in aims]
    ends = ("value", "low", "high")
    return Estimate(*(sum(aim.weighed(getattr(x, end)) for aim, x in misses) for end in ends))


def offered(game: Game) -> dict[str, Measure]:
    """The measures that can be aimed at in this game, by name."""
    found = [measures.GAP] if measures.has_rivals(game) else []
    found += [measures.wins(game, seat) for seat in measures.sides(game)]
    found += [measures.DRAWS, measures.DECISIONS, measures.ROUNDS, measures.CHOICES]
    if game.program.has_score:
        found.append(measures.mean_score(game))
        if measures.has_rivals(game):
            found.append(measures.SPREAD)
    if lead_sign(game.program):
        found.append(measures.LEADER)
    found += [measures.ending(game, name) for name in measures.ending_names(game)]
    return {measure.name: measure for measure in (*found, *measures.all_own(game))}


def parse_aim(text: str, known: Mapping[str, Measure], game: Game) -> Aim:
    """A share's target is in per cent."""
    name, equals, wanted = (part.strip() for part in text.partition("="))
    if name == "fair" and not equals:
        if GAP not in known:
            raise UsageError(f"Nobody has a rival here, so the aim cannot be fair seats. {_AIM}")
        return Aim(name, GAP, known[GAP].label, known[GAP].unit, -math.inf)
    measure, label, unit, thing = _aimed_at(name, known, game)
    if wanted in _EXTREMES:
        return Aim(f"{name}={wanted}", measure, label, unit, _EXTREMES[wanted], thing)
    is_share = unit != "number"
    if not re.fullmatch(r"[-+]?[0-9]{1,12}(\.[0-9]{1,12})?" + "%?" * is_share, wanted):
        raise UsageError(f"`{text}` has no target. {_AIM}")
    target, least = float(wanted.removesuffix("%")), -100 if thing and unit == "edge" else 0
    if is_share and not least <= target <= 100:
        raise UsageError(f"`{name}` is in per cent, so its target runs from {least} to 100.")
    return Aim(
        f"{name}={wanted}", measure, label, unit, target / 100 if is_share else target, thing
    )


def _aimed_at(name: str, known: Mapping[str, Measure], game: Game) -> tuple[str, str, Unit, str]:
    kind, colon, word = name.partition(":")
    if colon and kind in _LABELS:
        catalogue = Catalogue(game)
        first, *others = (catalogue.things[number] for number in catalogue.find(word))
        if others and others[0].name != first.name:
            raise UsageError(f"`{word}` is several things. Name one, such as `{first.name}`.")
        unit: Unit = (
            "share" if kind == TAKEN else "number" if measures.is_for_score(game) else "edge"
        )
        return f"{kind}:{first.name}", _LABELS[kind].format(first.name), unit, first.name
    if measure := known.get(name) or known.get(f"measure:{name}"):
        return measure.name, measure.label, measure.unit, ""
    names = [each.removeprefix("measure:") for each in known]
    hint = did_you_mean(name, ["fair", *names]) or _AIM
    every = listed([*names, *(f"{kind}:CARD" for kind in _LABELS)])
    raise UsageError(f"This game has no measure `{name}`. It has {every}. {hint}")
