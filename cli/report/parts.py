"""The pieces that all kinds of report have."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from attrs import frozen

from ...grammar.base.source import Source
from ...grammar.base.words import counted, listed
from ...grammar.loading.rules_listing import rules_sheet
from ...grammar.syntax import nodes as syntax
from ...interpreter.api.game import Game
from ...interpreter.playtest import coverage
from ...interpreter.playtest.lineups import Lineup
from ...interpreter.playtest.sampling import Sample
from ..arguments.options import run_command, shell_word
from .document import Finding, Line, Listing, Replay, Section

_FAILURES_SHOWN = 10
_GROUPS_SHOWN = 4

COUNTED = "A rule counts when it rules out a move, and a card when it is in a move or followed."
METHOD = (
    "Bots played these games, and people may play otherwise. `search:N` tries N simulated games "
    "before each decision. `expert:N` has first learnt the game by playing it. Each knows only "
    "what its seat may know.",
    "“From 55 to 61” is a 95% interval: the true figure for these bots lies within such a range "
    "19 times in 20. A point is one percentage point.",
    "A fair share is the mean of the seats' win rates, which allows for draws and shared wins.",
    "An effect of the size that can be detected would be found 4 times in 5. A smaller one may "
    "well be missed.",
)


@frozen
class Origin:
    """How the games were named on the command line, for the commands that repeat them."""

    name: str
    variants: Sequence[str] = ()
    players: int | None = None
    settings: Sequence[str] = ()
    others: Mapping[Game, str] | None = None  # compared games that were named, not made by settings

    def replay(self, sample: Sample, seed: int) -> str:
        return self.run(sample.game, sample.lineup_at(seed), seed)

    def run(self, game: Game, lineup: Lineup, seed: int) -> str:
        counts = game.rules.players
        return run_command(
            (self.others or {}).get(game, self.name),
            seed=seed,
            bots=lineup.spec,
            players=game.players if counts.least < counts.most else None,
            options=game.options,
            variants=self.variants,
        )

    def again(
        self, command: str, more: Sequence[str], games: int | None, lineup: Lineup, seed: int
    ) -> str:
        """With every default written out, so that it still holds if one of them changes."""
        words = ["nightdsl", command, self.name, *more]
        for variant in self.variants:
            words += ["--with", variant]
        if self.players is not None:
            words += ["--players", str(self.players)]
        for setting in self.settings:
            words += ["--set", setting]
        words += ["--games", str(games)] if games else []
        words += ["--bots", lineup.spec, "--seed", str(seed)]
        return " ".join(map(shell_word, words))


def bots(lineup: Lineup) -> str:
    return f"{lineup.spec.replace(',', ' / ')} bots"


def side_name(game: Game, seat: int) -> str:
    teams = game.program.sides
    if len(set(teams)) == 1 and game.players > 1:
        return "The team"
    members = [
        name for name, team in zip(game.seat_names, teams, strict=True) if team == teams[seat]
    ]
    return members[0] if len(members) == 1 else f"The team of {listed(members)}"


def settings_of(values: Mapping[str, str]) -> str:
    return ",".join(f"{name}={value}" for name, value in values.items())


def notices(sample: Sample) -> list[str]:
    found = []
    if sample.games < sample.wanted:
        found.append(f"Stopped after {sample.games:,} of {counted(sample.wanted, 'game')}.")
    if notice := rules_sheet(sample.game.rulebook, sample.game.options).notice:
        found.append(notice)
    return found


def about_failures(named: Sequence[tuple[str, Sequence[Sample]]]) -> Iterator[Finding]:
    """Each group of samples comes with words that tell it from the others."""
    counts = [
        f"{failed:,} of {counted(sum(sample.games for sample in group), 'game')}{words}"
        for words, group in named
        if (failed := sum(sample.failed for sample in group))
    ]
    if counts:
        shown = counts[:_GROUPS_SHOWN] + ["others"] * (len(counts) > _GROUPS_SHOWN)
        text = f"The rules failed in {listed(shown)}. Those count as games that no seat won."
        yield Finding("failures", text, "fault")


def failure_section(samples: Sequence[Sample], origin: Origin) -> list[Section]:
    """Each fault once, with a game from the first sample that met it."""
    alike: dict[tuple[str, str], list[coverage.Failure]] = {}
    for failure in coverage.failures(samples):
        kind = failure.diagnostic.name, str(failure.diagnostic.span)
        alike.setdefault(kind, []).append(failure)
    replays = []
    for first, *rest in list(alike.values())[:_FAILURES_SHOWN]:
        games = counted(first.games + sum(each.games for each in rest), "game")
        what = f"{games} failed here, this one after {counted(first.decisions, 'decision')}"
        command = origin.replay(first.sample, first.seed)
        replays.append(Replay(what, command, str(first.diagnostic)))
    more = len(alike) - len(replays)
    note = f"`--json` lists {counted(more, 'other fault')}." if more else ""
    return [Section("Games that failed", note, replays=replays)] if replays else []


def listings(sample: Sample) -> list[Listing]:
    return [
        Listing(source.name, list(_lines(sample.game, source, counts)))
        for source, counts in coverage.lines(sample).items()
    ]


def _lines(game: Game, source: Source, counts: Mapping[int, tuple[int, bool]]) -> Iterator[Line]:
    rulebook = game.rulebook
    examples = {
        each.span.line
        for each in (*rulebook.declarations, *rulebook.inherited)
        if isinstance(each, syntax.Example) and each.span.source is source
    }
    is_example = False
    for number, text in enumerate(source.text.rstrip("\n").split("\n"), 1):
        # Examples take no part in a playtest, so each is cut down to its heading.
        is_example = is_example and not text[:1].strip()
        if number in examples:
            is_example = True
            yield Line(number, f"{text} …", "", "aside")
        elif number in counts:
            hits, has_gap = counts[number]
            yield Line(
                number, text, f"{hits:,}", "never" if not hits else "part" if has_gap else "run"
            )
        elif not is_example:
            yield Line(number, text, "", "aside" if text.lstrip().startswith("#") else "")


def source_section(heading: str, sample: Sample, is_open: bool = True) -> Section:
    note = (
        f"Beside each line is how often it came into play in {counted(sample.games, 'game')}. "
        "Red lines never did, and amber lines did only in part."
    )
    return Section(heading, note, listings=listings(sample), is_open=is_open, page_only=True)
