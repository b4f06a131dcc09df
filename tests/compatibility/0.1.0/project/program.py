"""A user's program, which makes every call that the Python API's page gives."""

import json
import pickle
from pathlib import Path

import nightdsl

TREE = ("Plum", "Apple", "Windfall", "5", "Apple", "Pear", "Pear", "Plum", "Windfall", "4")


def stacked(chance):
    assert (chance.kind, chance.subject, sorted(chance.values)) == ("shuffle", "tree", sorted(TREE))
    return nightdsl.Chance(chance.kind, chance.subject, TREE)


def raised(kind, call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except nightdsl.Error as error:
        assert isinstance(error, kind) and str(error)
        return error
    raise AssertionError(f"No {kind.__name__} was raised.")


def named(parts, name, owner=None):
    (part,) = (part for part in parts if (part["name"], part["owner"]) == (name, owner))
    return part


game = nightdsl.load(game="orchard.ngl", players=2, options={"bruise": 2, "generous": False})
assert isinstance(game, nightdsl.Game)
assert (game.title, game.players) == ("Orchard", 2)
assert list(game.seat_names) == ["Player 1", "Player 2"]
assert dict(game.options) == {"bruise": "2", "generous": "false"}
assert nightdsl.load(Path("orchard.ngl"), 3, {"hand_size": "1"}, ["autumn.ngl"]).players == 3

# A seed's shuffle.
assert named(game.start(1).view(None)["zones"], "hand", 0)["cards"] == ["Pear", "Plum"]

# Moves.
state = game.start(seed=5, chance=stacked)
assert isinstance(state, nightdsl.State)
assert (state.game, state.seed, state.to_move) == (game, 5, 1)
assert (state.is_over, state.outcome) == (False, None)
assert [str(move) for move in state.legal_moves()] == ["keep 5", "drop Windfall", "drop 5"]
move = state.parse_move("KEEP 5")
assert isinstance(move, nightdsl.Move) and move == state.legal_moves()[0]
assert (move.text, move.action, len(move.args)) == ("keep 5", "keep", 1)
assert isinstance(move.code, int)
assert state.why_not(move) is None
assert state.why_not("keep Windfall").rule == "sound_first"
refusal = raised(nightdsl.IllegalMove, state.apply, "keep Windfall")
assert (refusal.rule, refusal.sentence) == ("sound_first", "Begin with a sound fruit.")
unclear = raised(nightdsl.AmbiguousMove, state.apply, "5")
assert isinstance(unclear, nightdsl.IllegalMove)
assert sorted(map(str, unclear.candidates)) == ["drop 5", "keep 5"]

# Copies and views.
copies = [state.copy(), state.resample(1, seed=9)]
state.apply(move)
assert [len(other.legal_moves()) for other in copies] == [3, 3]
assert pickle.loads(pickle.dumps(game.start(1))).view(None) == game.start(1).view(None)
view = json.loads(json.dumps(state.view(seat=0)))
assert [view[key] for key in ("seat", "to_move", "direction", "out")] == [0, 0, 1, []]
assert [view[key] for key in ("scores", "outcome", "board")] == [[0, 3], None, None]
assert view["zones"][0]["name"] == "box"
assert named(view["zones"], "hand", 0)["cards"] == ["Apple", "Plum"]
theirs = named(view["zones"], "hand", 1)
assert [theirs[key] for key in ("per", "pile", "visible")] == ["player", False, False]
assert [theirs[key] for key in ("size", "cards", "known")] == [1, [None], []]
bruises = named(view["values"], "bruises", 1)
assert [bruises[key] for key in ("per", "known", "value", "listed")] == ["player", True, 2, True]

# The end, and what led to it.
for text in ("keep Plum", "keep Windfall", "drop Apple"):
    state.apply(text)
outcome = state.outcome
assert isinstance(outcome, nightdsl.Outcome)
assert (state.is_over, state.to_move, state.legal_moves()) == (True, -1, [])
assert (outcome.ending, outcome.winners, outcome.scores) == ("picked", (0,), (3, 2))
shuffle, first = state.history[:2]
assert shuffle == nightdsl.Chance("shuffle", "tree", TREE)
assert first == nightdsl.Played(1, "keep 5") and (first.seat, first.text) == (1, "keep 5")
event = next(event for event in state.narration(seat=0) if event.kind == "move")
assert isinstance(event, nightdsl.Event)
assert (event.text, event.rule) == ("Player 2 keeps 5.", "keep")
assert (event.span.source.name, event.span.line) == ("orchard.ngl", 27)

# A board.
state = nightdsl.load("../games/4mation.ngl").start(1)
state.apply("d4")
board = state.view(1)["board"]
assert (board["columns"], board["rows"], board["shape"]) == (7, 7, "square")
assert (board["cells"]["a1"], board["cells"]["d4"]) == (None, {"piece": "cube", "owner": 0})

# Errors.
raised(nightdsl.UsageError, nightdsl.load, "orchard.ngl", players=9)
raised(nightdsl.ChanceMismatch, game.start, chance=lambda _: nightdsl.Chance("roll", "die", ("7",)))
Path("broken.ngl").write_text('variant "Broken" of "orchard.ngl"\nset bruse = 1\n', "utf-8")
(found,) = raised(nightdsl.FileError, nightdsl.load, "broken.ngl").diagnostics
assert isinstance(found, nightdsl.Diagnostic)
assert (found.name, found.severity) == ("unknown-name", "error")
assert (found.span.line, found.span.column) == (2, 5)
assert found.message and "bruise" in found.hint
failure = raised(nightdsl.RuleFailure, nightdsl.load("orchard.ngl", 3, {"hand_size": 4}).start, 8)
assert isinstance(failure, nightdsl.FileError) and isinstance(failure.state, nightdsl.State)
assert (failure.seed, failure.diagnostics[0].name) == (8, "too-few")
assert issubclass(nightdsl.BotError, nightdsl.Error)
