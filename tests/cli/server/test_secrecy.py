"""The twin-world test, on every byte that a guest is sent.

Two tables play games that differ only in what one seat has not seen, as `promises.witness` judges
it. For as long as that holds, the seat's two connections must receive the very same messages.
"""

import random

import pytest
from nightdsl.cli.server import choices, house, match
from nightdsl.interpreter.api.events import Chance
from nightdsl.interpreter.api.game import Game
from promises.twins import chances_of, twin_of
from promises.witness import Run, Watched, position_of
from support import ROOT, rulebook
from support.servers import Refused

MOVES = 24
GAMES = "midsummer", "jailbreak", "4am", "bluff", "draft", "deck_builder", "routes", "hanabi"
SMALL_GAMES = [
    ROOT / "tests" / "language" / f"{x}.ngl" for x in ("peeking", "reaction", "sealed_bids")
]


def dictate_chance(monkeypatch, chances_by_seed):
    """The server's games take their chance from these lists, and their seeds in this order."""
    seeds, start, step_after = iter(chances_by_seed), Game.start, choices.step_after

    def following(seed, history):
        rest = iter(chances_by_seed.get(seed, [])[sum(isinstance(x, Chance) for x in history) :])

        def dictate(natural):
            wanted = next(rest, natural)
            is_alike = (wanted.kind, wanted.subject) == (natural.kind, natural.subject)
            is_possible = wanted.kind != "shuffle" or sorted(wanted.values) == sorted(
                natural.values
            )
            return wanted if is_alike and is_possible else natural

        return dictate

    def dictated_step(state, move):
        state = state.copy()
        state.chance = following(state.seed, state.history)
        step = step_after(state, move)
        step.state.chance = None
        return step

    monkeypatch.setattr(house.secrets, "randbelow", lambda _: next(seeds))
    monkeypatch.setattr(
        Game,
        "start",
        lambda game, seed, chance=None: start(game, seed, chance=chance or following(seed, [])),
    )
    for module in (choices, match):
        monkeypatch.setattr(module, "step_after", dictated_step)


def messages(server, run, seat, steps, codes):
    """All that a seat hears during some steps, as it asks whatever it can."""
    host, *guests = server.table(*[""] * run.game.players)
    spy = guests[seat]

    def pry():
        spy.ask("sync")
        if spy["now"]["decision"]:
            own = spy["now"]["decision"]["moves"]
            for code in codes:
                spy.ask("why", attempts=[{"code": code, "faces": []}])
            spy.ask("explore", ways=[[code] for code in (*own[:50], *codes)])
        for ask in ("download", "replay"):
            with pytest.raises(Refused, match="not-over"):
                spy.ask(ask, viewer=seat)

    pry()
    for step, move in enumerate(run.moves[:steps]):
        guests[run.states[step].to_move].play(move.code)
        # What it cannot know of must send it nothing, so it asks only when it has seen something.
        if run.keys[step + 1][seat] != run.keys[step][seat]:
            pry()
    if spy.moves:
        spy.ask("hint")
    listed = {**host.ask("tables")[0], "id": 0, "invitation": "", "opened": 0}
    heard = [*spy.heard, *server.again(spy).heard[:1], str(listed)]
    server.hang_up()
    return heard


def shared_start(run, twin, seat):
    """How many steps of each give the seat the same experience, short of either's end."""

    def firsts(each):
        found = {}
        for step, (keys, state) in enumerate(zip(each.keys, each.states, strict=True)):
            if not state.is_over:
                found.setdefault(keys[seat], step)
        return found

    ours, theirs = firsts(run), firsts(twin)
    shared = [(ours[key], theirs[key]) for key in ours if key in theirs]
    return shared[-1] if shared else None


def twin_cases(loaded):
    dice = random.Random(1)
    for attempt in range(200):
        run = Run(loaded, attempt // 4 * 2)
        while len(run.moves) < MOVES and not run.state.is_over:
            run.apply(dice.choice(run.state.legal_moves()))
        twin = twin_of(run, attempt, dice)
        for seat in range(loaded.players) if twin else ():
            steps = shared_start(run, twin, seat)
            if steps and position_of(run.states[steps[0]]) != position_of(twin.states[steps[1]]):
                yield run, twin, seat, steps


def compare(serve, monkeypatch, name):
    loaded = Watched(rulebook(name))
    found = [case for case, _ in zip(twin_cases(loaded), range(12), strict=False)]
    # The longest, and any in which one game has a private decision that the other has not.
    cases = sorted(found, key=lambda case: (case[3][0] == case[3][1], -case[3][0]))[:3]
    server = serve(name)
    for run, twin, seat, steps in cases:
        every = sorted({move.code for x in (*run.states, *twin.states) for move in x.legal_moves()})
        codes = random.Random(seat).sample(every, min(len(every), 6))
        with monkeypatch.context() as patch:
            dictate_chance(patch, {run.seed: chances_of(run), twin.seed: chances_of(twin)})
            yield [
                messages(server, x, seat, n, codes) for x, n in zip((run, twin), steps, strict=True)
            ]


@pytest.mark.parametrize("name", [*GAMES, *SMALL_GAMES], ids=lambda x: getattr(x, "stem", x))
def test_twin_worlds_send_a_seat_the_same_bytes(serve, monkeypatch, name):
    pairs = list(compare(serve, monkeypatch, name))
    assert pairs
    for ours, theirs in pairs:
        assert ours == theirs


def test_a_leak_would_be_caught(serve, monkeypatch):
    monkeypatch.setattr("nightdsl.cli.server.frames.heard_by", lambda events, _: list(events))
    assert any(ours != theirs for ours, theirs in compare(serve, monkeypatch, "midsummer"))


def test_a_watcher_is_sent_the_same_bytes_whatever_is_dealt(serve):
    server, heard, hands = serve("midsummer"), [], []
    for _ in range(2):
        _, first, _ = server.table("", "")
        watcher = server.client(first.key)
        hands.append(first.moves and first.frames)
        heard.append(watcher.heard.copy())
    assert hands[0] != hands[1]
    assert heard[0] == heard[1]
