"""Every diagnostic has a case in diagnostics/, a golden file, and a line in the manual.

A case is NAME.ngl, or a folder NAME/ with main.ngl in it. More cases of one name are called
NAME.other-words. `nightdsl check main.ngl` is run on a copy, unless the folder has a command.txt
with other arguments. The golden file shows the source and the message together.
"""

import ast
import re
import shlex
import shutil
from functools import cache
from pathlib import Path

import nightdsl
import pytest
from nightdsl.interpreter.lowering.statements import counters
from support import ROOT, Result

MANUAL = ROOT / "docs" / "diagnostics.md"
SHOWN_FILES = 5
SHOWN_LINES = 40


def too_large(folder, _):
    (folder / "main.ngl").write_text("# and so on\n" * 50_000, newline="\n")


def too_many(folder, _):
    for number, name in enumerate(["main", *range(1, 52)], 1):
        (folder / f"{name}.ngl").write_text(f'use "{number}"\n')


def forbidden(folder, monkeypatch):
    def refuse(path, *arguments, real=Path.open, **options):
        if path == Path("main.ngl"):
            raise PermissionError(13, "Permission denied")
        return real(path, *arguments, **options)

    (folder / "main.ngl").touch()
    monkeypatch.setattr(Path, "open", refuse)


def disk_full(folder, monkeypatch):
    def refuse(_):
        raise OSError(28, "No space left on device")

    (folder / "main.ngl").write_text("players  2\n", newline="\n")
    (folder / "command.txt").write_text("fmt main.ngl")
    monkeypatch.setattr("os.fsync", refuse)


def miscompiled(folder, monkeypatch):
    text = """players 2
counter lives = 1, 0 to 3
action fall: lives -= 2
play: choose fall
ending over after game: nobody wins
"""
    (folder / "main.ngl").write_text(text, newline="\n")
    monkeypatch.setattr(counters, "_check_range", lambda *_: None)


# Cases that are too large to keep, or that git cannot hold.
MADE = {
    "file-too-large": too_large,
    "too-many-files": too_many,
    "unreadable": forbidden,
    "cannot-write": disk_full,
    "engines-disagree": miscompiled,
}
# No command gives these, so the case is passed to a function of the Python API.
RAISED_ONLY_BY = {"too-many-actions": "pettingzoo_env"}
CASES = sorted([*(ROOT / "tests" / "diagnostics").iterdir(), *map(Path, MADE)])


def case_id(case):
    return case.name.removesuffix(".ngl")


def name_of(case):
    return case.name.partition(".")[0]


def quoted_file(path, folder):
    data = path.read_bytes()
    lines = data.decode("utf-8", "backslashreplace").splitlines()
    shown = [re.sub("[\0-\b\x0b-\x1f\x7f]", "\ufffd", line[:200]) for line in lines[:SHOWN_LINES]]
    rest = [f"... ({len(data):,} bytes in all)"] if len(lines) > SHOWN_LINES else []
    return "\n".join([f"--- {path.relative_to(folder).as_posix()}", *shown, *rest, ""])


@pytest.mark.parametrize("case", CASES, ids=case_id)
def test_case(cli, golden, tmp_path, monkeypatch, case):
    if case.name in MADE:
        MADE[case.name](tmp_path, monkeypatch)
    elif case.is_dir():
        shutil.copytree(case, tmp_path, dirs_exist_ok=True)
    else:
        shutil.copy(case, tmp_path / "main.ngl")
    monkeypatch.chdir(tmp_path)
    command = tmp_path / "command.txt"
    words = command.read_text(encoding="utf-8").strip() if command.exists() else "check main.ngl"
    files = sorted(path for path in tmp_path.rglob("*") if path.is_file() and path != command)
    sources = "".join(quoted_file(path, tmp_path) for path in files[-SHOWN_FILES:])

    if function := RAISED_ONLY_BY.get(name_of(case)):
        pytest.importorskip("pettingzoo")
        with pytest.raises(nightdsl.FileError) as caught:
            getattr(nightdsl, function)("main.ngl")
        result, words = Result(1, "", str(caught.value)), f'.{function}("main.ngl")'
    else:
        result, words = cli(*shlex.split(words)), f" {words}"

    assert re.search(rf"^(error|warning)\[{name_of(case)}\]", result.err, re.MULTILINE), result.err
    assert result.code == (1 if "error[" in result.err else 0)
    assert f"{sources}--- nightdsl{words}\n{result.err.rstrip()}\n" == golden


@cache
def names_in_source():
    """The first argument of `Diagnostic`, and of each function that passes its own on to that."""
    paths = (
        path for part in ("grammar", "interpreter", "cli") for path in (ROOT / part).rglob("*.py")
    )
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in paths]
    functions = [n for tree in trees for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)]

    def calls(node):
        for call in ast.walk(node):
            if isinstance(call, ast.Call) and call.args:
                yield getattr(call.func, "id", None) or getattr(call.func, "attr", None), call.args

    makers = {("Diagnostic", 0), ("fail", 0)}  # `fail` lowers a failure that comes while playing.
    passing = []
    for function in functions:
        parameters = [each.arg for each in function.args.args if each.arg != "self"]
        for called, arguments in calls(function):
            for index, argument in enumerate(arguments):
                if isinstance(argument, ast.Name) and argument.id in parameters:
                    outer = (function.name, parameters.index(argument.id))
                    passing.append(((called, index), outer))
    while more := {outer for inner, outer in passing if inner in makers} - makers:
        makers |= more
    return {
        node.value
        for tree in trees
        for called, arguments in calls(tree)
        for index, argument in enumerate(arguments)
        if (called, index) in makers
        for node in (argument, *(getattr(argument, arm, None) for arm in ("body", "orelse")))
        if isinstance(node, ast.Constant) and re.fullmatch(r"[a-z][a-z0-9-]*", str(node.value))
    }


def test_every_diagnostic_has_a_case():
    assert names_in_source() == {name_of(case) for case in CASES}


def test_every_diagnostic_has_a_line_in_the_manual():
    lines = re.findall(r"^\| `([a-z0-9-]+)` \|", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    assert sorted(lines) == sorted(names_in_source())
