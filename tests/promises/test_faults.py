"""Each promise notices an engine that has been broken on purpose."""

import random
import re
from functools import wraps

import pytest
from nightdsl.interpreter.api import drivers, state
from nightdsl.interpreter.core import layout
from nightdsl.interpreter.kernel import cards, events, knowledge, resample, turns, view
from nightdsl.interpreter.lowering import readings
from nightdsl.interpreter.records import replays
from promises import checks, test_every_world, test_turn_order
from promises.tables import random_run, watched

FAULTS = []


def fault(owner, name, promise, game, words):
    """The function stands in for `owner.name`, and is handed the original first."""

    def register(broken):
        FAULTS.append(pytest.param(owner, name, broken, promise, game, words, id=broken.__name__))

    return register


@fault(view, "sees", checks.secrets_stay_secret, "midsummer", "view")
def a_view_shows_every_hand(_, g, viewer, zone):
    return 1


@fault(events, "tell_cards", checks.secrets_stay_secret, "jailbreak", "narration")
def the_deal_is_read_aloud(tell, g, template, audience, *rest):
    tell(g, template, events.everyone(g), *rest)


@fault(cards, "track_card", checks.secrets_stay_secret, "4am", "view|resample")
def everyone_remembers_cards_that_moved_face_down(track, g, *move):
    track(g, *move[:-1], events.everyone(g))


@fault(resample, "fill_hidden", checks.secrets_stay_secret, "hearts", "resample depends")
def a_resample_keeps_the_true_hands(_, g, seat, most_tests):
    pass


@fault(resample, "fill_hidden", checks.secrets_stay_secret, "whispers", "resample depends")
def a_resample_keeps_secret_numbers(fill, g, seat, most_tests):
    values = [g.state[at] for at in g.value_at]
    fill(g, seat, most_tests)
    for at, value in zip(g.value_at, values, strict=True):
        g.state[at] = value


@fault(knowledge, "take_checkpoint", checks.secrets_stay_secret, "jailbreak", "resample depends")
def a_resample_shows_who_can_shoot_ahead(_, g, *where):
    pass


@fault(state.State, "narration", checks.secrets_stay_secret, "jailbreak", "choice|narration")
def everyone_hears_a_private_decline(_, self, seat):
    return [e for e in self.events if e.is_told_to(seat) or "declines" in e.text]


@fault(state.State, "narration", checks.secrets_stay_secret, "goofspiel", "narration")
def the_second_bidder_hears_the_first_bid(_, self, seat):
    return [e for e in self.events if e.is_told_to(None if e.kind == "move" else seat)]


@fault(state.State, "why_not", checks.secrets_stay_secret, "midsummer", "refusals")
def a_refusal_names_another_hand(why_not, self, move):
    return f"{why_not(self, move)} {self.view(None)['zones']}"


@fault(drivers, "resample", checks.resamples_are_possible, "pig", "keeps the future")
def a_resample_keeps_the_coming_dice(redraw, g, seat, seed, most_tests):
    return redraw(g, seat, g.state[layout.RANDOM], most_tests)


@fault(knowledge, "_unpin", checks.knowledge_is_true, "shell", "wrong card|ruled out")
def a_shuffle_forgets_nothing(_, g, *where):
    pass


@fault(knowledge, "_arrive", checks.resamples_are_possible, "jailbreak", "cannot hold")
def daybreak_is_forgotten_under_the_deck(arrive, g, viewer, zone, position, size, face):
    if g.zone_is_pile[zone] and face >= 0:
        g.state[knowledge.fewest_at(g, viewer, zone) + face] += 1
        g.state[knowledge.most_at(g, viewer, zone) + face] += 1
        face = -1
    arrive(g, viewer, zone, position, size, face)


@fault(resample, "_can_take", checks.resamples_are_possible, "4am", "cannot hold")
def any_card_can_be_in_any_deck(_, g, *where):
    return True


@fault(replays, "wrap", checks.saves_carry_on, "pig", "save loads")
def a_save_loses_the_generator(_, value):
    return 0


@fault(state.State, "copy", checks.copies_are_independent, "4mation", "its original")
def a_copy_shares_its_history(copy, self):
    twin = copy(self)
    twin.history = self.history
    return twin


@fault(state, "look", checks.thinking_changes_nothing, "midsummer", "looking")
def looking_uses_up_random_numbers(look, seen, viewer):
    seen.block[layout.RANDOM] ^= 1
    return look(seen, viewer)


@fault(state.State, "legal_moves", checks.there_is_always_a_move, "4mation", "twice")
def a_move_is_listed_twice(legal_moves, self):
    return legal_moves(self) + legal_moves(self)[:1]


@fault(cards, "move_card", checks.nothing_is_lost, "4am", "cards changed")
def a_card_is_lost_on_the_way(move, g, face, source, position, target, *rest):
    move(g, face, source, position, target, *rest)
    if source == layout.BOX and g.state[g.zone_at[source]] == g.cards - 1:
        cards.add_copies(g, target, face, -1)


@fault(readings._Lister, "fillings", checks.combinations_are_complete, "melds", "unknown")
def jokers_complete_nothing(fillings, self, places, faces):
    return fillings(self, places, [face for face in faces if self.faces[face].name != "Joker"])


@fault(readings._Lister, "fillings", checks.combinations_are_complete, "melds", "do not make")
def any_card_completes_a_run(fillings, self, places, faces):
    is_short_run = len(places) == 3
    return fillings(self, (*places[:-1], (None, 1)) if is_short_run else places, faces)


@fault(turns, "find_turn", checks.dropouts_take_no_turns, "musical_chairs", "dropout")
def a_dropout_can_be_handed_the_turn(_, g, seat, *rest):
    return (seat + 1) % g.seats + 1


@pytest.fixture
def sabotage(monkeypatch):
    def replace(owner, name, broken):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, wraps(original)(lambda *args: broken(original, *args)))

    # Games that were built on the broken engine must not outlive it, nor sound ones stand in.
    watched.cache_clear()
    yield replace
    watched.cache_clear()


@pytest.mark.parametrize(("owner", "name", "broken", "promise", "game", "words"), FAULTS)
def test_a_promise_catches(sabotage, owner, name, broken, promise, game, words):
    sabotage(owner, name, broken)
    for seed in range(20):
        run = random_run(watched(game, 3 if game == "musical_chairs" else None), seed)
        try:
            promise(run, random.Random(seed))
        except AssertionError as failure:
            assert re.search(words, str(failure).partition("\n")[0])
            return
    pytest.fail("The fault went unnoticed.")


def test_listing_every_world_catches_a_peek_that_everyone_shares(sabotage):
    sabotage(knowledge, "show_copies", lambda show, g, *at: show(g, *at[:-1], events.everyone(g)))
    with pytest.raises(AssertionError, match="view"):
        test_every_world.check_secrecy("peek")


def test_listing_every_world_catches_a_peek_that_is_forgotten(sabotage):
    sabotage(knowledge, "show_copies", lambda *_: None)
    with pytest.raises(AssertionError, match="impossible world"):
        test_every_world.check_resamples("peek")


def test_the_model_of_turn_order_catches_a_reversal_that_is_ignored(sabotage):
    sabotage(turns, "beside", lambda beside, g, seat, step: beside(g, seat, 1))
    with pytest.raises(AssertionError):
        test_turn_order.check_turn_order(3)
