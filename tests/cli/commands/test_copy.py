import pytest
from nightdsl import load
from nightdsl.grammar.loading.files import bundled_games

WITH_TABLES = [name for name, path in bundled_games().items() if '.csv"' in path.read_text("utf-8")]


@pytest.mark.parametrize("name", WITH_TABLES)
def test_a_copy_has_its_own_spreadsheets(cli, tmp_path, name):
    assert cli("new", tmp_path / "mine", "--copy", name).code == 0
    assert load(tmp_path / "mine.ngl").start(1).view(None) == load(name).start(1).view(None)
    (tmp_path / "mine.ngl").unlink()
    assert "will not be replaced" in cli("new", tmp_path / "mine", "--copy", name).err
