from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer
from attrs import asdict, evolve

from ...grammar.base.diagnostics import Diagnostic, FileError
from ...grammar.base.words import counted, listed, players_in_words
from ..arguments.folders import games_named
from ..arguments.options import GameNames, Json, Settings, Variants, parse_settings, run_command
from ..text import output
from ..text.as_json import diagnostic_json
from ..text.output import Styled
from ..text.sheet_counts import SheetCount, sheet_counts

if TYPE_CHECKING:
    from ...grammar.loading.loader import Rulebook
    from ...interpreter.verify.trials import Fault, Findings, Repeat

OneCount = Annotated[
    int | None, typer.Option("--players", metavar="N", help="Check only this player count.")
]
Games = Annotated[
    int | None,
    typer.Option(
        "--games",
        metavar="N",
        min=0,
        help="How many games to play at each player count. By default, up to 1,000.",
    ),
]


def command(
    names: GameNames,
    players: OneCount = None,
    settings: Settings = None,
    variants: Variants = None,
    games: Games = None,
    json: Json = False,
) -> None:
    """Find mistakes and design faults, at every player count."""
    from ...grammar.loading.loader import load_rulebook
    from ...interpreter.verify.trials import TRIAL_BOTS, Fault, Findings, find_faults

    options = parse_settings(settings)
    reports = []
    for name in games_named(names):
        sheets: list[SheetCount] = []
        try:
            rulebook = load_rulebook(name, variants or ())
            findings = find_faults(rulebook, players, options, games)
            findings, sheets = _with_files(findings, rulebook, options)
        except FileError as error:
            findings = Findings((), tuple(Fault(each, ()) for each in error.diagnostics))

        def again(repeat: Repeat, name: str = name) -> str:
            return run_command(
                name,
                seed=repeat.seed,
                bots=TRIAL_BOTS,
                players=repeat.players,
                options=options,
                variants=variants,
            )

        reports.append({**_report(name, findings, again), "sheets": list(map(asdict, sheets))})
        if not json:
            for fault in findings.faults:
                output.show_diagnostics([_explained(fault, findings.players, again)])
                output.tell()
            for sheet in sheets:
                output.show(str(sheet))
            output.show(f"{name}: ", *_summary(findings))
    is_fine = all(report["ok"] for report in reports)
    if json:
        output.show_json({"ok": is_fine, "files": reports})
    if not is_fine:
        raise typer.Exit(1)


def _with_files(
    findings: Findings, rulebook: Rulebook, options: Mapping[str, str]
) -> tuple[Findings, list[SheetCount]]:
    """Add any faults of the pictures to the findings, and count what each spreadsheet gave."""
    from ...grammar.checker import check
    from ...interpreter.verify.trials import Fault
    from ..looks.pictures import read_pictures

    sheets: list[SheetCount] = []
    try:
        if findings.played_at or all(x.diagnostic.severity != "error" for x in findings.faults):
            rules = check(rulebook, findings.players[0], options)
            sheets = sheet_counts(rulebook, rules)
            read_pictures(rulebook, rules)
    except FileError as error:
        faults = (Fault(each, findings.players) for each in error.diagnostics)
        findings = evolve(findings, faults=(*findings.faults, *faults))
    return findings, sheets


def _explained(fault: Fault, counts: Sequence[int], again: Callable[[Repeat], str]) -> Diagnostic:
    notes = [fault.diagnostic.hint]
    games = f" in {counted(fault.games, 'trial game')}" if fault.games else ""
    only = f" with {players_in_words(fault.players)}" if len(fault.players) < len(counts) else ""
    if games or only:
        notes.append(f"This was found{games}{only}.")
    if repeat := fault.repeat:
        moves = ", ".join(f"`{move}`" for move in repeat.moves)
        way = f"The shortest way found is {counted(repeat.length, 'move')}{moves and ': '}{moves}."
        notes.append(way if repeat.length else "It happens before the first move.")
        notes.append(f"To see it: {again(repeat)}")
    return evolve(fault.diagnostic, hint="\n".join(filter(None, notes)))


def _summary(findings: Findings) -> output.Line:
    severities = [fault.diagnostic.severity for fault in findings.faults]
    found = [counted(n, kind) for kind in ("error", "warning") if (n := severities.count(kind))]
    colour = "red" if "error" in severities else "yellow" if found else "green"
    line: output.Line = [Styled(f"{listed(found) or 'no faults'} found.", colour)]
    if findings.games:
        games, players = counted(findings.games, "trial game"), players_in_words(findings.played_at)
        line.append(f" Played {games} with {players}.")
    return line


def _report(name: str, findings: Findings, again: Callable[[Repeat], str]) -> dict[str, Any]:
    return {
        "file": name,
        "ok": all(fault.diagnostic.severity != "error" for fault in findings.faults),
        "player_counts": list(findings.players),
        "games": findings.games,
        "diagnostics": [
            {
                **diagnostic_json(fault.diagnostic),
                "player_counts": list(fault.players),
                "games": fault.games,
                "repeat": fault.repeat
                and {
                    "players": fault.repeat.players,
                    "seed": fault.repeat.seed,
                    "moves": fault.repeat.length,
                    "command": again(fault.repeat),
                },
            }
            for fault in findings.faults
        ],
    }
