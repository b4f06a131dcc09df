import pytest


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """Saves go to the working folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def play(cli):
    """`play("4mation", typed=["d4", "quit"])`, with piped input, seed 3 and random bots."""

    def run(*arguments, typed=()):
        words = [str(argument) for argument in arguments]
        if "--resume" not in words:
            words += ["--seed", "3"]
            words += [] if {"--bots", "all"} & set(words) else ["--bots", "random"]
        return cli("play", *words, stdin="".join(f"{line}\n" for line in typed))

    return run
