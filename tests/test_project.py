"""The repository's own rules: what is packaged, and a sound grammar. See also `make layers`."""

import ast
import os
import re
import subprocess
import sys
import tomllib

import pytest
from nightdsl.grammar.syntax.parser import build_lark
from support import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
SETUP = PROJECT["tool"]["setuptools"]
FOLDERS = ("grammar", "interpreter", "cli", "games")


def files(pattern):
    found = (path for folder in FOLDERS for path in (ROOT / folder).rglob(pattern))
    unwanted = {"__pycache__", "node_modules"}
    return sorted(path for path in found if path.is_file() and not unwanted & set(path.parts))


def package_of(path):
    folder = path.parent.relative_to(ROOT).as_posix()
    return f"nightdsl/{folder}".replace("/interpreter/public", "").replace("/", ".")


def part_of(module):
    part = [*module.split("."), ""][1]
    return part if part in FOLDERS else ""


def nodes(path):
    return ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def test_every_package_is_listed():
    assert sorted(SETUP["packages"]) == sorted({package_of(path) for path in files("*.py")})


def test_every_game_and_grammar_and_web_file_is_packaged():
    patterns = [pattern for patterns in SETUP["package-data"].values() for pattern in patterns]
    packaged = {path for pattern in patterns for path in files(pattern.removeprefix("**/"))}
    needed = {".ngl", ".lark", ".csv", ".tsv", ".html", ".css", ".js", ".jinja", ".svg", ".typed"}
    assert {path for path in files("*") if path.suffix in needed} - packaged == set()


def test_imports_are_relative():
    # The public names lie outside their package's folder, where tools misread a dot.
    absolute = [
        f"{path.relative_to(ROOT)}: {ast.unparse(node)}"
        for path in files("*.py")
        for node in nodes(path)
        if package_of(path) != "nightdsl" and re.match(r"(from|import) nightdsl\b", _import(node))
    ]
    assert absolute == []


def _import(node):
    return ast.unparse(node) if isinstance(node, ast.Import | ast.ImportFrom) else ""


def test_only_the_command_line_prints():
    printing = {
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path in files("*.py")
        if part_of(package_of(path)) != "cli"
        for node in nodes(path)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"
    }
    assert printing == set()


def test_the_grammar_has_no_conflicts():
    # Lark raises GrammarError for a conflict when it is strict, and silently picks a side if not.
    assert build_lark(strict=True).options.strict


def test_every_dependency_is_pinned_to_a_plain_version():
    def canonical(requirement):
        return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()

    plain = r'[\w.-]+==[\w.]+; python_version < "[\d.]+"'
    pins = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()[1:]
    assert [pin for pin in pins if not re.fullmatch(plain, pin)] == []
    extras = PROJECT["project"]["optional-dependencies"].values()
    wanted = [*PROJECT["project"]["dependencies"], *(name for extra in extras for name in extra)]
    assert set(map(canonical, wanted)) - set(map(canonical, pins)) == {"nightdsl"}


@pytest.mark.parametrize(("setting", "summary"), [("", "2 skipped"), ("1", "1 failed, 1 error")])
def test_skipping_can_be_forbidden(tmp_path, setting, summary):
    (tmp_path / "test_a.py").write_text("import pytest\ndef test(): pytest.skip('no browser')")
    (tmp_path / "test_b.py").write_text("import pytest\npytest.importorskip('not_installed')")
    environment = {"PYTHONPATH": str(ROOT / "tests"), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "conftest", "--continue-on-collection-errors"],
        cwd=tmp_path,
        env={**os.environ, **environment, "NIGHTDSL_NO_SKIPS": setting},
        capture_output=True,
        text=True,
    )
    assert summary in done.stdout
