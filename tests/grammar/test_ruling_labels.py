"""A ruling can name any kind of declaration."""

import pytest
from nightdsl import load
from nightdsl.grammar.loading.files import find_game


@pytest.mark.parametrize("name", ["dice", "routes", "tiles", "gem_trader"])
def test_a_ruling_can_be_for_dice_a_map_tiles_or_columns(tmp_path, name):
    text = find_game(name)[0].read_text("utf-8")
    starts = (line.replace(":", " ").replace(",", " ").split()[:2] for line in text.splitlines())
    label = next(x for x in starts if x[:1] in (["dice"], ["map"], ["tiles"], ["columns"]))
    for table in find_game(name)[0].parent.glob("*.csv"):
        (tmp_path / table.name).write_bytes(table.read_bytes())
    (path := tmp_path / "a.ngl").write_text(
        f'{text}ruling ours "Ours." for {" ".join(label)}\n', "utf-8"
    )
    assert load(path).start(1).legal_moves()
