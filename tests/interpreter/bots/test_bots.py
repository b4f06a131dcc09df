"""The bots: how they are named, that they repeat, that they do not peek, and that they try."""

from functools import cache

import nightdsl
import pytest
from nightdsl.grammar.base.diagnostics import UsageError
from nightdsl.interpreter.bots import make_bots, parse_bots
from nightdsl.interpreter.bots.choosing import think
from nightdsl.interpreter.bots.search_state import bot_fields
from nightdsl.interpreter.bots.streams import pick, stream_at
from nightdsl.interpreter.core.layout import DECISIONS
from nightdsl.interpreter.wasm import Driver, Export, Instance, compile_module
from support import game
from support.builds import play_game
from support.evaluator import Evaluator

MOST = 300


@cache
def engine_for(name):
    program = game(name).program
    exports = {"play": Export(play_game, {"tracking"}), "think": Export(think)}
    return Instance(compile_module(program, Driver(exports, bot_fields(program, MOST))))


def thoughts(name, block, simulations):
    """The choice, and all that the search learnt."""
    engine = engine_for(name)
    engine.write("state", block)
    choice = engine.call("think", simulations, 5, 0)
    assert engine.read("state") == list(block)
    return choice, engine.read("edges"), engine.read("mast")


def played(table, spec, seed):
    state, bots = table.start(seed), make_bots(spec, table, seed)
    while not state.is_over:
        state.apply(bots[state.to_move].choose(state))
    return state


def first_choices(tmp_path, text, spec="search:200", seeds=6):
    (tmp_path / "game.ngl").write_text(text, encoding="utf-8")
    table = nightdsl.load(tmp_path / "game.ngl")
    return {make_bots(spec, table, seed)[0].choose(table.start(seed)).text for seed in range(seeds)}


def test_a_spec_names_one_bot_for_all_or_one_for_each():
    rules = nightdsl.load("pig", players=3).rules
    assert [bot.effort for bot in parse_bots("search:7", rules)] == [7, 7, 7]
    assert [bot.effort for bot in parse_bots("search, random,search:1", rules)] == [1000, 0, 1]
    names = [bot.name for bot in make_bots("search,random", game("pig"), 0)]
    assert names == ["search:1000", "random"]


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("serch", "Did you mean `search`?"),
        ("random:5", "There is no bot called `random:5`"),
        ("random,", "A bot's name is missing"),
        ("random,random,random", "3 bots were named for 2 players"),
        ("mine.py:Bot", "cannot play here"),
        *(
            (f"search:{effort}", "from 1 to 1000000")
            for effort in ("", "0", "-1", "1000001", "2.5", "²", "9" * 5000)
        ),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_spec_is_explained(spec, words):
    with pytest.raises(UsageError) as raised:
        parse_bots(spec, game("pig").rules)
    assert words in str(raised.value)


def test_streams_are_even_and_unrelated_between_seats_and_seeds():
    def rolls(seed, seat):
        return [pick(stream_at(seed, seat, decided), 3) for decided in range(900)]

    first = rolls(0, 0)
    assert all(250 < first.count(face) < 350 for face in range(3))
    for other in (rolls(0, 1), rolls(1, 0), rolls(1, 1), first[1:]):
        assert 250 < sum(map(int.__eq__, first, other)) < 350


@pytest.mark.parametrize("name", ["jailbreak", "goofspiel", "tic_tac_toe"])
@pytest.mark.parametrize(("spec", "simulations"), [("random", 0), ("search:20", 20)])
def test_a_game_inside_the_module_is_the_game_that_run_plays(name, spec, simulations):
    engine, size = engine_for(name), game(name).program.layout.rules_size
    engine.call("play", 2**63 - 1, simulations)
    assert engine.read("state", size) == played(game(name), spec, 2**63 - 1).block[:size].tolist()


def test_a_bot_chooses_alike_after_an_undo_or_a_resume():
    table = game("goofspiel")
    state, bots, past = table.start(3), make_bots("random", table, 3), []
    while not state.is_over:
        past.append((state.copy(), bots[state.to_move].choose(state)))
        state.apply(past[-1][1])
    for earlier, move in reversed(past):
        assert bots[earlier.to_move].choose(earlier) == move
        assert make_bots("random", table, 3)[earlier.to_move].choose(earlier) == move
    with pytest.raises(UsageError, match="The game is over"):
        bots[0].choose(state)


@pytest.mark.parametrize("name", ["jailbreak", "goofspiel", "leduc_poker"])
def test_the_search_learns_nothing_from_what_its_seat_cannot_see(name):
    table = game(name)
    state, bots, compared = table.start(1), make_bots("random", table, 1), 0
    while not state.is_over and compared < 12:
        twin = state.resample(state.to_move, 9)
        if twin.to_move == state.to_move and len(state.legal_moves()) > 1:
            twin.block[DECISIONS] = 19_999
            assert thoughts(name, twin.block, 60) == thoughts(name, state.block, 60)
            compared += 1
        state.apply(bots[state.to_move].choose(state))
    assert compared > 1


@pytest.mark.parametrize("name", ["leduc_poker", "tic_tac_toe"])
def test_the_search_runs_as_plain_python_too(name):
    program = game(name).program
    g = Evaluator(program, Driver({}, bot_fields(program, MOST))).machine
    g.state = list(game(name).start(1).block)
    engine_for.cache_clear()
    compiled = thoughts(name, list(g.state), 80)
    assert (think(g, 80, 5, 0), g.edges, g.mast) == compiled


def test_more_simulations_than_the_tree_has_room_for():
    state = game("tic_tac_toe").start(0)
    choice, _, _ = thoughts("tic_tac_toe", state.block, 20 * MOST)
    assert choice in [move.code for move in state.legal_moves()]


def test_tic_tac_toe_is_solved_and_the_search_stops_there():
    table = game("tic_tac_toe")
    assert {played(table, "search:5000", seed).outcome.winners for seed in range(4)} == {()}
    state = table.start(0)
    for index in (0, 2, 0, 1):  # a1 and b1 against a2 and b2
        state.apply(state.legal_moves()[index])
    engine = engine_for("tic_tac_toe")
    engine.write("simulated", [0])
    assert thoughts("tic_tac_toe", state.block, MOST)[0] == state.legal_moves()[0].code
    assert engine.read("simulated")[0] <= 6


@pytest.mark.parametrize("name", ["pig", "goofspiel", "euchre"])
def test_it_beats_random_players_at_dice_sealed_bids_and_in_teams(name):
    table, wins = game(name), 0
    for seed in range(12):
        ours = [table.program.teams[seat] == seed % 2 for seat in range(table.players)]
        spec = ",".join("search:100" if is_ours else "random" for is_ours in ours)
        wins += seed % 2 in played(table, spec, seed).outcome.winners
    assert wins >= 9


def test_it_lets_a_partner_win(tmp_path):
    text = """
players 4
teams 2
marker chosen on players
action crown(who in others): chosen = who
play: choose crown
ending crowned: chosen wins
"""
    assert first_choices(tmp_path, text) == {"crown Player 3"}


def test_it_prefers_a_draw_to_a_defeat_for_all(tmp_path):
    text = """
players 2
counter danger
action dare(depth in 0 to 5): danger = depth
play: choose dare
ending doom: everyone loses when danger is not 3
ending quiet: nobody wins
"""
    assert first_choices(tmp_path, text) == {"dare 3"}


@pytest.mark.parametrize(("way", "best"), [("highest", "take 9"), ("lowest", "take 1")])
def test_alone_it_plays_for_points(tmp_path, way, best):
    text = f"""
players 1
counter points
action take(amount in 1 to 9): points += amount
play: choose take
ending done after game: {way} points wins
"""
    assert first_choices(tmp_path, text) == {best}


def test_it_ignores_points_that_decide_nothing(tmp_path):
    text = """
players 2
counter points per player
counter die, 1 to 6
score points
action take(amount in 1 to 4):
    points += amount * 100
    roll die
play: choose take
ending modest: player wins when points is 200 and die > 2
ending greedy: opponent wins
"""
    assert first_choices(tmp_path, text) == {"take 2"}


LONG_WALK = """
players 2
counter steps per player
action walk(way in 0 to 7): steps = if way is 5 then steps + 1 else 0
play:
    repeat 30 times: take turns once: choose walk
ending arrived: player wins when steps is 20
ending lost after game: nobody wins
""".replace("times: take", "times:\n        take")


def test_a_hint_guides_it_where_playouts_say_nothing(tmp_path):
    assert len(first_choices(tmp_path, LONG_WALK)) > 2
    assert first_choices(tmp_path, LONG_WALK + "hint steps\n") == {"walk 5"}


def test_rules_that_fail_in_a_made_up_world_do_not_stop_it(tmp_path):
    text = """
players 2
cards token:
    | worth |
    | 0     |
    | 1     |
pile deck, face down
counter points per player
action gamble: points = 5 / worth of top of deck
action resign: points = -1
play:
    move token to deck
    shuffle deck
    choose gamble or resign
ending done after game: highest points wins
"""
    assert first_choices(tmp_path, text) == {"gamble"}


def test_a_game_that_never_ends_does_not_stop_it(tmp_path):
    text = """
players 2
action wait(turns in 1 to 2)
play:
    take turns: choose wait
ending never: nobody wins when round is 9
"""
    assert first_choices(tmp_path, text, "search:20") <= {"wait 1", "wait 2"}


def test_it_mixes_its_sealed_choices(tmp_path):
    text = """
players 2
counter sign per player, 0 to 2, seen by owner
action show(shape in 0 to 2): sign = shape
play:
    take turns once: choose show
ending level after game: nobody wins when sign of seat(1) is sign of seat(2)
ending beaten after game:
    first(p in players where sign of p is (sign of opponent of p + 1) mod 3) wins
"""
    assert first_choices(tmp_path, text, seeds=20) == {"show 0", "show 1", "show 2"}
