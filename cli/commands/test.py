from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...grammar.base.diagnostics import Diagnostic, FileError, UsageError
from ...grammar.base.words import counted, listed
from ..arguments.folders import games_named
from ..arguments.options import GameNames, Json, Variants
from ..text import output
from ..text.as_json import diagnostic_json, difference_json
from ..text.output import Styled

if TYPE_CHECKING:
    from ...grammar.loading.loader import Rulebook
    from ...interpreter.records.golden import Replayed

Records = Annotated[
    Path | None,
    typer.Option(
        "--records",
        metavar="FOLDER",
        help="Also replay every record in this folder under the game's present rules.",
    ),
]
Update = Annotated[
    bool, typer.Option("--update", help="Accept the change: write again each record that differs.")
]

Report = dict[str, Any]


def command(
    names: GameNames,
    variants: Variants = None,
    records: Records = None,
    update: Update = False,
    json: Json = False,
) -> None:
    """Run a game's examples, and replay records against its rules."""
    from ...grammar.loading.loader import load_rulebook
    from ...interpreter.api.game import Game
    from ...interpreter.records.golden import Replayer, record_paths

    games = games_named(names)
    if update and records is None:
        raise UsageError("--update accepts a change to records. Name them with `--records FOLDER`.")
    if records is not None and len(games) > 1:
        raise UsageError("--records replays one game's records, so name only that game.")
    paths = [] if records is None else record_paths(records)

    reports = []
    for name in games:
        report: Report = {"file": name, "diagnostics": [], "examples": [], "records": []}
        report["inherited"] = []
        try:
            rulebook = load_rulebook(name, variants or ())
            Game(rulebook)  # Even with no example, rules that have mistakes must not pass.
            report["examples"] += _run_examples(rulebook, json)
            report["inherited"] += _try_inherited(rulebook)
            replayer = Replayer(rulebook, update)
            report["records"] += (_told(path, replayer.replay(path), json) for path in paths)
        except FileError as error:
            report["diagnostics"] = list(map(diagnostic_json, error.diagnostics))
            _show_all(error.diagnostics, json)
        results = [*report["examples"], *report["records"]]
        report["ok"] = not report["diagnostics"] and all(result["ok"] for result in results)
        reports.append(report)
        if not json:
            output.show(f"{name}: ", Styled(_summary(report), "green" if report["ok"] else "red"))
            _show_inherited(report["inherited"])

    is_fine = all(report["ok"] for report in reports)
    if json:
        output.show_json({"ok": is_fine, "files": reports})
    elif not update and any(record["difference"] for record in reports[0]["records"]):
        output.tell("If the change was meant, accept it by running this again with --update.")
    if not is_fine:
        raise typer.Exit(1)


def _try_inherited(rulebook: Rulebook) -> Iterator[Report]:
    from ...interpreter.verify.examples import inherited_that_hold

    held = inherited_that_hold(rulebook)
    for example in rulebook.inherited:
        yield {"name": example.name.text, "holds": example.name.text in held}


def _show_inherited(examples: Sequence[Report]) -> None:
    changed = [example["name"] for example in examples if not example["holds"]]
    if examples:
        holding = f"{len(examples) - len(changed)} of {len(examples)}"
        rest = " These no longer do:" if changed else ""
        output.show(f"  Examples from before the change that still hold: {holding}.{rest}")
    for name in changed:
        output.show(Styled(f"    {name}", "dim"))


def _run_examples(rulebook: Rulebook, quiet: bool) -> Iterator[Report]:
    from ...interpreter.verify.examples import run_examples
    from ..text.position import position_lines

    for result in run_examples(rulebook):
        failure, state = result.failure, result.state if result.failure else None
        if failure and not quiet:
            output.tell(Styled(f'The example "{result.name}" failed.', "bold"))
            output.show_diagnostics([failure])
            if state is not None:
                output.tell("The position:")
                for line in position_lines(state):
                    output.tell("  ", *output.trimmed(line))
            output.tell()
        yield {
            "name": result.name,
            "ok": failure is None,
            "diagnostic": failure and diagnostic_json(failure),
            "view": state and state.view(None),
        }


def _told(path: Path, replayed: Replayed, quiet: bool) -> Report:
    difference = replayed.difference
    if replayed.mistakes:
        _show_all(replayed.mistakes, quiet)
    elif replayed.update and not quiet:
        output.show(f"Updated {path.as_posix()}: {replayed.update}.")
    elif difference and not replayed.update:
        _show_all([difference.diagnostic], quiet)
    return {
        "file": path.as_posix(),
        "ok": replayed.is_ok,
        "updated": bool(replayed.update),
        "difference": difference and difference_json(difference),
        "diagnostics": list(map(diagnostic_json, replayed.mistakes)),
    }


def _show_all(diagnostics: Sequence[Diagnostic], quiet: bool) -> None:
    if not quiet:
        output.show_diagnostics(diagnostics)
        output.tell()


def _summary(report: Mapping[str, Any]) -> str:
    if report["diagnostics"]:
        return f"{counted(len(report['diagnostics']), 'error')}, so nothing was tested."
    examples, records = report["examples"], report["records"]
    failed = sum(not example["ok"] for example in examples)
    if failed:
        parts = [f"{failed} of {counted(len(examples), 'example')} failed"]
    else:
        parts = [f"{counted(len(examples), 'example')} passed" if examples else "no examples"]
    if failed := sum(not record["ok"] for record in records):
        parts.append(f"{failed} of {counted(len(records), 'record')} failed")
    if updated := sum(record["updated"] for record in records):
        parts.append(f"{counted(updated, 'record')} updated")
    if records and not failed and not updated:
        parts.append(f"{counted(len(records), 'record')} agreed")
    return f"{listed(parts)}."
