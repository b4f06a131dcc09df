"""What starts by itself after a change. Each has a process of its own, and sends what it finds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from attrs import asdict, frozen

from ...grammar.base.diagnostics import Error
from ...grammar.base.words import players_in_words
from ...grammar.loading.loader import Bundle, load_bundle
from ...interpreter.api.game import Game
from ...interpreter.api.parser_cache import use_parser_cache
from ...interpreter.playtest.comparison import Comparison
from ...interpreter.playtest.sequential import Look, watch
from ...interpreter.playtest.workers import Threads
from ...interpreter.verify.examples import run_examples
from ...interpreter.verify.trials import find_faults
from ..report import comparison, simulation
from ..report.document import Table
from ..report.parts import Origin
from ..server.messages import Json
from .project import problems

Send: TypeAlias = Callable[[Json], None]


@frozen
class Version:
    """Rules as they stood at one time, whatever has become of the files."""

    bundle: Bundle
    options: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, game: Game) -> Version:
        return cls(game.rulebook.bundle, tuple(sorted(game.options.items())))


def check(version: Version, send: Send) -> None:
    """As `nightdsl test` and `nightdsl check` do. Examples set their own options."""
    use_parser_cache()
    rulebook = load_bundle(version.bundle)
    try:
        results = [
            {"name": each.name, "failure": each.failure and str(each.failure)}
            for each in run_examples(rulebook)
        ]
    except Error as error:
        results = [{"name": "The examples", "failure": "\n\n".join(problems(error))}]
    send({"examples": results})
    try:
        findings = find_faults(rulebook, None, dict(version.options))
    except Error as error:
        send({"faults": problems(error)})
        return
    faults = [
        f"{fault.diagnostic}\nThis is with {players_in_words(fault.players)}."
        if len(fault.players) < len(findings.players)
        else str(fault.diagnostic)
        for fault in findings.faults
    ]
    send({"faults": faults})


def _table_json(table: Table) -> Json:
    return {"columns": table.columns, "rows": table.rows, "marked": sorted(table.marked)}


def playtest(name: str, versions: Sequence[Version], players: int, bots: str, send: Send) -> None:
    """Of one version, or of the pinned one and then another."""
    use_parser_cache()

    def tell(look: Look) -> None:
        result, is_last = look.result, look.games == look.wanted
        if isinstance(result, Comparison):
            told = comparison.document(result, ["the pinned rules", "these rules"], Origin(name))
        else:
            told = simulation.document(result, Origin(name))
        tables = [table for section in told.sections for table in section.tables]
        send(
            {
                "games": look.games,
                "wanted": look.wanted,
                "findings": [asdict(x) for x in told.findings if is_last or x.topic != "bots"],
                "failures": [x.detail for each in told.sections for x in each.replays if x.detail],
                "table": _table_json(tables[0]) if tables else None,
            }
        )

    try:
        rules = [Game(load_bundle(each.bundle), players, dict(each.options)) for each in versions]
        with Threads() as workers:
            watch(workers, rules, tell, bots)
    except Error as error:
        send({"failures": problems(error)})
