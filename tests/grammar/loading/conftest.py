import textwrap

import pytest
from nightdsl.grammar.base.diagnostics import FileError
from nightdsl.grammar.loading.loader import load_rulebook


@pytest.fixture
def write(tmp_path, monkeypatch):
    """`write("a.ngl", text_or_bytes)` makes a file in the current folder, which starts empty."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        path.write_bytes(textwrap.dedent(content).encode() if is_text else content)
        return name

    return write


@pytest.fixture
def refusal():
    """The one diagnostic with which loading fails."""

    def refusal(game, *variants):
        with pytest.raises(FileError) as caught:
            load_rulebook(game, variants)
        (diagnostic,) = caught.value.diagnostics
        return diagnostic

    return refusal
