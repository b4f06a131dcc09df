"""Strategies: what they keep of the moves, how they are seated, and what they may read."""

import nightdsl
import pytest
from nightdsl.grammar.base.diagnostics import UsageError
from nightdsl.interpreter.bots import make_bots
from support import game

SHOP = """players 2
cards ware, 2 copies:
    | name | cost |
    | Nail | 1    |
    | Rope | 2    |
    | Lamp | 3    |
zone shelf, face up
zone hand per player, seen by owner
pile deck per player, face down
pile sack, face down
pile lucky per player, face down
counter coins per player = 2
action buy(card in shelf): move card to hand
action bundle(some: 1 or more from shelf): move some to hand
action haggle:
    let offer = 2
    may choose card in shelf "Swap which for {offer}?": move card to deck
action rest
play:
    move ware to shelf
    deal 1 from sack to lucky if able
    repeat 3 times: choose buy or bundle or haggle or rest
ending done after game: nobody wins
"""


def shop(tmp_path, *lines):
    text = SHOP + "strategy mine:\n" + "".join(f"    {line}\n" for line in lines)
    (tmp_path / "shop.ngl").write_text(text, encoding="utf-8")
    return nightdsl.load(tmp_path / "shop.ngl")


def left_open(table, *before):
    state = table.start(1)
    for move in before:
        state.apply(move)
    return {make_bots("mine+random", table, seed)[0].choose(state).text for seed in range(60)}


@pytest.mark.parametrize(
    ("lines", "before", "moves"),
    [
        (["prefer buy Lamp, buy Nail"], [], {"buy Lamp"}),
        (["prefer buy [Nail, Rope]"], [], {"buy Nail", "buy Rope"}),
        (["prefer buy with highest cost of card when cost of card <= coins"], [], {"buy Rope"}),
        (["prefer buy with lowest cost of card"], [], {"buy Nail"}),
        (["prefer buy when coins > 5", "prefer rest"], [], {"rest"}),
        (["prefer buy", "avoid buy Nail"], [], {"buy Rope", "buy Lamp"}),
        (["avoid buy, bundle, haggle, rest"], [], {"rest"}),
        (["prefer bundle Rope"], ["bundle"], {"pick Rope"}),
        (["prefer bundle when cost of some > 2", "prefer done"], ["bundle", "Lamp"], {"pick Lamp"}),
        (["prefer bundle Lamp", "prefer done"], ["bundle", "pick Lamp", "pick Lamp"], {"done"}),
        (
            ['prefer "Swap which for {offer}?" when cost of card is offer'],
            ["haggle"],
            {"choose Rope"},
        ),
        (["prefer decline"], ["haggle"], {"decline"}),
        (["prefer rest when Lamp in deck", "prefer buy Nail"], ["haggle", "Lamp"], {"rest"}),
    ],
)
def test_each_line_narrows_what_the_lines_above_have_left(tmp_path, lines, before, moves):
    assert left_open(shop(tmp_path, *lines), *before) == moves


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("prefer buy when card in hand of opponent", "leak"),
        ("prefer buy when card in sack", "leak"),
        ("prefer buy when card in lucky", "leak"),
        ("prefer buy when card in deck of opponent", "leak"),
        ("prefer buy when card is top of deck", "leak"),
        ("prefer bye", "unknown-name"),
        ('prefer "Swap what?"', "unknown-name"),
        ("prefer choose Lamp", "unknown-name"),
        ("prefer rest Lamp", "wrong-arguments"),
        ("avoid buy with lowest cost of card", "syntax"),
    ],
)
def test_a_wrong_line_is_refused(tmp_path, line, name):
    with pytest.raises(nightdsl.FileError) as raised:
        shop(tmp_path, line)
    [found] = raised.value.diagnostics
    assert (found.name, found.span.line) == (name, SHOP.count("\n") + 2)


def test_a_line_that_fails_as_it_runs_is_found_by_check(tmp_path, cli):
    shop(tmp_path, "prefer rest when cost of first(hand) > 1")
    for command in (["check"], ["run", "--bots", "mine"]):
        result = cli(*command, tmp_path / "shop.ngl")
        assert result.code == 1
        assert "nothing-there" in result.err


def test_a_variant_may_break_a_strategy_that_it_inherits_and_add_its_own(tmp_path, cli):
    shop(tmp_path, "prefer haggle")
    variant = tmp_path / "firm.ngl"
    lines = [
        'variant "Firm" of "shop.ngl"',
        "remove action haggle",
        "strategy lazy:",
        "    prefer rest",
    ]
    variant.write_text("\n".join([*lines, ""]), encoding="utf-8")
    assert cli("check", variant).code == 0
    assert cli("run", variant, "--bots", "lazy").out.count("rest") == 3
    refused = cli("run", variant, "--bots", "mine")
    assert refused.code == 1
    assert "does not fit this variant" in refused.err


def test_names_say_who_decides_the_rest():
    specs = "hold_at_twenty, hold_at_twenty + random"
    names = [bot.name for bot in make_bots(specs, game("pig"), 0)]
    assert names == ["hold_at_twenty", "hold_at_twenty+random"]
    with pytest.raises(UsageError, match="Did you mean `hold_at_twenty`"):
        make_bots("hold_at_twnety", game("pig"), 0)


def test_a_playtest_plays_the_game_that_run_plays(cli, tmp_path):
    bots = "sensible+random,sensible+search:5,random,sensible+random"
    cli("simulate", "hearts", "--bots", bots, "--games", 1, "--csv", tmp_path / "a.csv")
    heading, row = (x.split(",") for x in (tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    seed, table = int(row[heading.index("seed")]), game("hearts")
    state, seated = table.start(seed), make_bots(bots, table, seed)
    while not state.is_over:
        state.apply(seated[state.to_move].choose(state))
    assert list(state.outcome.scores) == [int(score) for score in row[-4:]]
