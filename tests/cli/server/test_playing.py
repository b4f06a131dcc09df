"""Seats, moves, undo and feedback, through a real socket."""

import random

import pytest
from nightdsl.interpreter.api.state import Played
from nightdsl.interpreter.records.feedback import Remark, feedback_in
from nightdsl.interpreter.records.reader import parse_record
from nightdsl.interpreter.records.replays import restore
from support import ROOT, game
from support.servers import Refused, play_out

POLLS = ROOT / "tests" / "language" / "polls.ngl"


def refusal(client, ask, **fields):
    with pytest.raises(Refused) as refused:
        client.ask(ask, **fields)
    return refused.value.name


def record_of(host):
    """It stops the game, if that is not over."""
    host.ask("close", table=host.table["id"])
    return parse_record(host.ask("download", table=host.table["id"])["text"])


def moves_of(host):
    return [(x.seat, x.text) for x in record_of(host).steps if isinstance(x, Played)]


def test_the_game_begins_when_the_seats_are_full_and_nothing_is_shown_before(serve):
    server = serve("kuhn_poker")
    invitation = server.client().ask("open", game=0, bots=["", ""])["invitation"]
    ann, bob, late = (server.client(invitation) for _ in range(3))
    ann.ask("sit", seat=1, name="Ann")
    ann.ask("stand")
    ann.ask("sit", seat=0, name="  Ann\n")
    ann.ask("sit", seat=0, name="Ann")
    assert (ann["roster"]["status"], ann.frames, ann.moves) == ("waiting", [], [])
    assert refusal(ann, "sit", seat=1, name="Again") == "seat-taken"
    assert refusal(bob, "sit", seat=0, name="Bob") == "seat-taken"
    for name in ("ANN", "player 2", " ", "\u202e", "x" * 25):
        assert refusal(bob, "sit", seat=1, name=name) == "bad-name"
    bob.ask("sit", seat=1, name="Bob")
    assert (len(ann.moves), bob.moves, late.moves) == (2, [], [])
    assert [each["name"] for each in late["roster"]["sitters"]] == ["Ann", "Bob"]
    assert (late["roster"]["seat"], late["roster"]["watchers"], len(late.frames)) == (None, 1, 1)
    assert refusal(ann, "stand") == "begun"


def test_a_move_counts_once_and_only_from_its_own_seat(serve):
    server = serve("tic_tac_toe")
    host, ann, bob = server.table("", "")
    first, second, *_ = ann.moves
    ticket, watcher = ann["now"]["ticket"], server.client(ann.key)
    assert refusal(bob, "play", ticket=ticket, codes=[first]) == "not-your-turn"
    assert refusal(watcher, "play", ticket=ticket, codes=[first]) == "no-seat"
    for codes in ([], [first + 1], [first, second], [2**53]):
        assert refusal(ann, "play", ticket=ticket, codes=codes) == "illegal-move"
    ann.ask("play", ticket=ticket, codes=[first])
    assert refusal(ann, "play", ticket=ticket, codes=[first]) == "stale"
    bob.play(bob.moves[-1])
    assert refusal(server.again(ann), "play", ticket=ticket, codes=[second]) == "stale"
    assert [seat for seat, _ in moves_of(host)] == [0, 1]


def test_the_rules_own_sentence_refuses_a_move(serve):
    _, ann, bob = serve("4mation").table("", "")
    ann.play(taken := ann.moves[0])
    state = game("4mation").start(1)
    state.apply(move := state.legal_moves()[0])
    with pytest.raises(Refused) as refused:
        bob.play(taken)
    assert refused.value.message == state.why_not(move).sentence


@pytest.mark.parametrize(
    ("path", "options"),
    [("draft", {}), (POLLS, {"stage": "bidding"}), (POLLS, {"stage": "sharing"})],
    ids=["draft", "bids", "picks"],
)
def test_everyone_at_once_is_asked_at_once_and_may_answer_in_any_order(serve, path, options):
    host, *guests = serve(path).table("", "", "", options=options)
    first, *others = guests
    assert all(guest.moves for guest in guests)
    before = list(first.frames), first.moves
    for guest in reversed(others):
        while guest.moves:
            guest.play(max(guest.moves))
    assert (first.frames, first.moves) == before  # Whatever they were picking is not disturbed.
    assert first["roster"]["waiting"] == [0]
    others[0].undo()  # Nobody has seen it, so nobody is asked.
    assert others[0].moves
    dice = random.Random(1)
    play_out(guests[::-1], dice.choice)
    assert first["roster"]["status"] == "finished"
    assert restore(record := record_of(host)).is_over
    assert [each.kind for each in feedback_in(record.table).remarks] == ["undo"]


def test_undo_needs_every_other_person_and_brings_the_same_luck(serve):
    host, ann, bob, cat = serve("dice").table("", "", "")
    opening, move = (ann.moves, list(ann.frames)), ann.ask("hint")
    ann.play(*move)
    after = list(ann.frames)
    assert refusal(bob, "undo", ticket=bob["now"]["ticket"]) == "no-move"
    for agrees in (False, True):
        ann.undo()
        number = ann["roster"]["proposal"]["number"]
        bob.ask("consent", proposal=number, agrees=True)
        cat.ask("consent", proposal=number - 1, agrees=True)
        ann.ask("sync")
        assert (ann["roster"]["proposal"]["undecided"], ann.frames) == ([2], after)
        cat.ask("consent", proposal=number, agrees=agrees)
        ann.ask("sync")
        assert (ann["roster"]["proposal"], ann.frames) == (None, opening[1] if agrees else after)
    assert ann.moves == opening[0]
    ann.play(*move)
    assert ann.frames == after
    assert [each.kind for each in feedback_in(record_of(host).table).remarks] == ["undo"]


def test_a_move_lets_a_request_to_undo_lapse(serve):
    _, ann, bob = serve("tic_tac_toe").table("", "")
    ann.play(ann.moves[0])
    ann.undo()
    number = ann["roster"]["proposal"]["number"]
    bob.play(bob.moves[0])
    bob.ask("consent", proposal=number, agrees=True)
    assert len(ann.moves) == 7


def test_a_request_to_undo_lapses_if_a_seat_changes_hands(serve):
    host, ann, _ = serve("tic_tac_toe").table("", "")
    ann.play(ann.moves[0])
    ann.undo()
    host.ask("reseat", table=1, seat=1, bot="random")
    ann.until(lambda _: ann["now"]["decision"])
    ann.undo()
    assert len(ann.moves) == 9


def test_a_bot_that_cannot_move_is_reported_and_tried_again(serve, monkeypatch):
    async def fail(*_):
        raise MemoryError

    monkeypatch.setattr("nightdsl.cli.server.rooms.RETRY_SECONDS", 0.01)
    with monkeypatch.context() as patch:
        patch.setattr("nightdsl.cli.server.rooms.think", fail)
        _, ann = serve("tic_tac_toe").table("random", "")
        ann.until(lambda _: "cannot move" in ann["roster"]["trouble"])
    ann.until(lambda _: ann["now"]["decision"])
    assert ann["roster"]["trouble"] == ""


def test_undo_takes_back_a_whole_everyone_at_once(serve):
    host, ann, bob = serve("draft").table("", "")
    hands = ann.moves, bob.moves
    play_out([bob, ann], lambda moves: moves[0], 2)
    bob.undo()
    ann.ask("consent", proposal=1, agrees=True)
    assert ((ann.moves, bob.moves), moves_of(host)) == (hands, [])


def test_bots_fill_seats_agree_to_undo_and_stand_in(serve):
    server = serve("connect_four")
    host, ann = server.table("", "search:50")
    ann.play(ann.moves[0])
    ann.until(lambda _: ann["now"]["decision"])
    assert len(ann.frames) == 3
    ann.undo()
    assert len(ann.frames) == 1
    ann.ask("delegate", to_bot=True)
    ann.ask("delegate", to_bot=False)
    ann.close()
    host.ask("reseat", table=host.table["id"], seat=0, bot="random")
    ann = server.again(ann)
    ann.until(lambda _: ann["roster"]["status"] == "finished")
    assert (ann["roster"]["seat"], record_of(host).table["seats"]) == (0, "random,search:50")


def test_a_seat_that_is_opened_again_is_lost_to_its_token(serve):
    server = serve("kuhn_poker")
    host, ann, _ = server.table("", "")
    watcher = server.client(ann.key)
    host.ask("reseat", table=host.table["id"], seat=0)
    assert (ann.moves, ann["roster"]["seat"], ann.frames) == ([], None, watcher.frames)
    watcher.ask("sit", seat=0, name="Cat")
    assert len(watcher.moves) == 2


def test_the_playtest_comes_back_to_the_host_alone(serve):
    host, ann, bob = serve("4mation").table("", "")
    table, first = host.table["id"], ann.moves[0]
    ann.play(first, seconds=12.34)
    for _ in range(2):
        bob.ask("why", attempts=[{"code": first, "faces": []}])
        bob.ask("note", frame=0, text='<b>Why?</b>\n"Two", lines: \x1b')
    assert refusal(bob, "rate", rating=3) == "bad-request"
    for client, ask in ((host, "download"), (ann, "download")):
        assert refusal(client, ask, table=table) == "not-over"
        assert refusal(client, "replay", table=table, viewer=3) == "not-over"
    play_out([ann, bob])
    for rating in (2, 4):
        ann.ask("rate", rating=rating)
    record = record_of(host)
    feedback = feedback_in(record.table)
    note, refused, rating = feedback.remarks
    assert note == Remark("note", 0, "Guest 2", '<b>Why?</b>\n"Two", lines: \ufffd')
    assert (refused.move, refused.tried) == (1, record.steps[0].text)
    assert (rating.text, rating.move, feedback.seconds[:2]) == ("4", record.moves, [12.3, None])
    assert len(host.ask("replay", table=table, viewer=3)["remarks"]) == 3
    own = parse_record(ann.ask("download")["text"])
    assert (own.steps, own.table) == (record.steps, {"seats": "person,person"})
    assert "Why?" not in "".join(ann.heard) + str(ann.ask("replay", viewer=3))


def test_options_and_variants_are_offered_and_played(serve, tmp_path):
    server = serve("midsummer")
    host = server.client()
    offer = host.ask("offer", game=0)
    variant, _ = offer["variants"][0]
    assert "starting_points" in [each["name"] for each in offer["settings"]]
    assert refusal(host, "offer", game=0, options={"starting_points": "x"}) == "mistake"
    assert refusal(host, "offer", game=0, variants=[str(ROOT / "README.md")]) == "no-such-variant"
    host, *_ = server.table("", "", "", variants=[variant], options={"starting_points": "20"})
    record = record_of(host)
    assert (record.players, record.options) == (3, {"starting_points": "20"})
    assert record.bundle.variants == (f"{variant}.ngl",)


FAILING = """game "Failing"
players 2
counter n per player
action wait: n += 1
action divide: n = 1 / n
play:
    take turns: choose wait or divide
ending done: player wins when n > 5
"""


def test_rules_that_fail_end_the_game_and_the_record_shows_how(serve, tmp_path, cli):
    (path := tmp_path / "failing.ngl").write_text(FAILING)
    server = serve(path)
    _, ann, bob = server.table("", "")
    ann.play(ann.moves[0])
    bob.play(bob.moves[1])
    frames = bob.frames
    assert bob["roster"]["status"] == "failed"
    (record := tmp_path / "a.record").write_text(bob.ask("download")["text"])
    assert "the rules fail" in cli("replay", record).err
    bob = serve(path).again(bob)
    assert (bob["roster"]["status"], bob["roster"]["trouble"], bob.frames) == ("failed", "", frames)
