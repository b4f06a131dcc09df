"""What all commands share: exit codes, safe output, and start-up."""

import errno
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from nightdsl import __version__
from nightdsl.cli.app import command_names
from nightdsl.cli.arguments.options import run_command
from nightdsl.cli.text import output
from nightdsl.grammar.base.diagnostics import FileError
from nightdsl.interpreter.api.files import write_atomically
from support import NIGHTDSL, ROOT, run_process


def test_version(cli):
    assert cli("--version") == (0, f"nightdsl {__version__}\n", "")


@pytest.mark.parametrize("name", command_names())
def test_help_has_no_notation_for_programmers(cli, name):
    text = cli(name, "--help").out
    assert "Options:" in text
    assert [sign for sign in ("{", "<", "[[", "[required]", ">=") if sign in text] == []


def test_the_readmes_first_command_works_outside_the_clone(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli("run", "games/midsummer.ngl", "--bots", "random")
    assert (result.code, result.out.splitlines()[0]) == (0, "A Midsummer Night's Dream")
    assert cli("run", "elsewhere/midsummer.ngl").code == 2


def test_help_and_the_manual_name_every_command(cli):
    listed = cli("--help").out.partition("Commands:")[2]
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    for name in command_names():
        assert f"\n  {name} " in listed
        assert f"| `{name} " in manual or f"| `{name}`" in manual


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("runn duel.ngl", "'run'"),
        ("run midsumer", "Did you mean `midsummer`?"),
        ("run duel.ngl --players 9", "2 or 3"),
        ("run duel.ngl --set lest=2", "`least`"),
        ("run duel.ngl --set least", "NAME=VALUE"),
        ("run duel.ngl --seed -1", "from 0 to"),
        ("run duel.ngl --as 3", "1 (Player 1) and 2 (Player 2)"),
        ("run duel.ngl --bots clever", "`random`"),
        ("run duel.ngl --record nowhere/a.record", "no folder"),
        ("replay nothing.record", "no file"),
        ("replay .", "is a folder"),
        ("test duel.ngl --update", "--records"),
        ("test duel.ngl --records .", "no record in"),
        ("test duel.ngl 4am --records .", "only that game"),
    ],
)
def test_a_wrong_command_line_exits_with_2(cli, duel, words, said):
    result = cli(*words.split())
    assert (result.code, result.out) == (2, "")
    assert said in result.err


def test_a_fault_in_a_file_exits_with_1(cli, duel):
    result = cli("run", duel("shuffle deck", "shuffle dekc"))
    assert (result.code, result.out) == (1, "")
    assert "duel.ngl:25:13" in result.err


def test_ctrl_c_exits_with_130(cli, duel, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("nightdsl.cli.text.narration.Narrator.catch_up", interrupt)
    result = cli("run", "duel.ngl")
    assert (result.code, result.err) == (130, "Stopped.\n")


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*NIGHTDSL, "list"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("platform", "file", "code"), [("win32", None, 141), ("win32", "a?", 1), ("linux", None, 1)]
)
def test_windows_has_its_own_error_for_a_closed_pipe(cli, monkeypatch, platform, file, code):
    def fail(_):
        monkeypatch.setattr(sys, "platform", platform)
        raise OSError(errno.EINVAL, "Invalid argument", file)

    monkeypatch.setattr(output, "show", fail)
    assert cli("--version").code == code


def test_an_ascii_console_gets_near_characters(duel):
    duel('"Duel"', '"Duél × 夜"')
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    result = run_process("run", "duel.ngl", "--bots", "random", env=environment)
    assert (result.code, result.err) == (0, "")
    assert result.out.startswith("Duel x \\u591c\n")


def test_output_sent_to_a_file_is_utf_8_whatever_the_locale(duel):
    duel('"Duel"', '"Duél × 夜"')
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    with Path("rules.txt").open("wb") as file:
        words = [*NIGHTDSL, "rules", "duel.ngl"]
        subprocess.run(words, stdout=file, env=os.environ | locale, check=True)
    assert Path("rules.txt").read_text(encoding="utf-8").startswith("Duél × 夜\n")


def test_text_is_never_markup_or_an_escape(cli, duel, capsys):
    duel('"Duel"', '"[red]Duel[/blink] :smile:"')
    assert cli("run", "duel.ngl", "--bots", "random").out.startswith("[red]Duel[/blink] :smile:\n")
    output.show("a\x1b[2Jb")
    assert capsys.readouterr().out == "a\ufffd[2Jb\n"


def test_colour_can_be_forced_and_forbidden(cli, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" not in cli("list").out
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[" in cli("list").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in cli("list").out


def test_random_bots_need_no_heavy_import():
    script = (
        "import atexit, sys; from nightdsl.cli.app import main;"
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main()"
    )
    words = [sys.executable, "-c", script, "run", "midsummer", "--bots", "random", "--seed", "1"]
    loaded = set(subprocess.run(words, capture_output=True, check=True).stderr.decode().split())
    assert "nightdsl.cli.commands.run" in loaded
    heavy = {"jinja2", "prompt_toolkit", "rich.console", "numpy", "distributed"}
    assert loaded & {*heavy, "nightdsl.cli.commands.check"} == set()


@pytest.mark.skipif(os.name == "nt", reason="Windows' shells quote differently.")
def test_a_repeating_command_survives_the_shell():
    name = "it's $HOME; `x`.ngl"
    words = shlex.split(run_command(name, seed=1, bots="random", options={"a": "1 + 2"}))
    assert words[2:5] == [name, "--set", "a=1 + 2"]


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "save"
    write_atomically(path, "old\n")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="No space left"):
        write_atomically(path, "new\n")
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"old\n")]


def test_a_file_that_is_in_use_is_waited_for_but_not_for_long(tmp_path, monkeypatch):
    def replace(draft, target, real=Path.replace):
        if next(in_use, False):
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(draft, target)

    path = tmp_path / "save"
    monkeypatch.setattr(Path, "replace", replace)
    in_use = iter([True] * 2)
    write_atomically(path, "old\n")
    in_use = iter([True] * 100)
    with pytest.raises(FileError, match="open in another program"):
        write_atomically(path, "new\n")
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"old\n")]


@pytest.mark.skipif(os.name == "nt", reason="Windows has other links and permissions.")
def test_writing_keeps_a_link_and_its_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    write_atomically(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_a_record_is_written_though_the_pipe_has_closed(cli, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    words = "run", "hearts", "--seed", "1", "--bots", "random", "--record"
    command = [*NIGHTDSL, *words, tmp_path / "piped.record"]
    unbuffered = {**os.environ, "PYTHONUNBUFFERED": "1"}
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=unbuffered)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
    cli(*words, tmp_path / "whole.record")
    assert (tmp_path / "piped.record").read_text() == (tmp_path / "whole.record").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a limit on addresses.")
def test_a_search_runs_within_a_limit_on_addresses():
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    result = run_process("run", "tic_tac_toe", "--bots", "search:50", preexec_fn=limit)
    assert (result.code, result.err) == (0, "")
