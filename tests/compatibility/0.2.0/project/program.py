"""A user's program, which makes each call that release 0.2.0 added to the Python API."""

import json
from pathlib import Path

import nightdsl

assert tuple(map(int, nightdsl.__version__.split(".")[:2])) >= (0, 2)

game = nightdsl.load("market.ngl", players=2, options={"Silk.points": 7})
state, bots = game.start(seed=3), nightdsl.make_bots(game, bots="search:20,random", seed=3)
assert [bot.name for bot in bots] == ["search:20", "random"]
assert state.question == "How do you spend the day?"
while not state.is_over:
    state.apply(bots[state.to_move].choose(state))

nightdsl.write_record(state, path=Path("mine.record"))
record = nightdsl.read_record("mine.record")
assert (record["title"], record["players"], record["seed"]) == ("Market Day", 2, 3)
assert (record["options"], record["names"]) == ({"Silk.points": "7"}, [None, None])
assert record["outcome"]["scores"] == list(state.outcome.scores)
assert nightdsl.replay("mine.record").outcome == state.outcome
assert nightdsl.replay("mine.record", game=game).history == state.history

noted = nightdsl.read_record("../records/with_notes.record")
assert noted["moves"][0] == {"seat": 0, "move": "place a1", "seconds": 2.5}
assert [(x["kind"], x["name"]) for x in noted["remarks"]] == [
    ("refusal", "Guest 2"),
    ("note", "Guest 2"),
    ("rating", "Guest 1"),
]
refusal, note, rating = noted["remarks"]
assert (refusal["tried"], refusal["move"], type(refusal["rule"])) == ("place a1", 1, str)
assert (note["text"], rating["text"]) == ("Must I go\nbeside it?", "4")

quick = {"games": 200, "bots": "random", "seed": 1, "jobs": 1}
found = nightdsl.simulate("market.ngl", players=2, options={"wage": 3}, variants=[], **quick)
assert (found["games"], found["options"], json.loads(json.dumps(found))) == (
    200,
    {"wage": "3"},
    found,
)

found = nightdsl.simulate("4mation", records="../records", report="people.html", **quick)
assert (found["people"]["games"], found["people"]["ratings"]) == (1, [4])
assert Path("people.html").stat().st_size

found = nightdsl.compare("market.ngl", others=[{"wage": 9}], **quick)
assert found["variants"][0]["changed"]

found = nightdsl.sweep(
    "market.ngl", vary={"wage": [0, 9]}, aims=["score=highest"], tries=2, **quick
)
assert found["best"] == {"wage": "9"}

found = nightdsl.balance("market.ngl", only=["Silk"], **quick)
assert [each["name"] for each in found["cards"]] == ["Silk"]
