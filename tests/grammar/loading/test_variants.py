"""A variant gives the same declarations as editing a copy of its game by hand."""

import pytest
from nightdsl.grammar.base.diagnostics import FileError, UsageError
from nightdsl.grammar.checker import check
from nightdsl.grammar.loading.loader import bundled_games, load_bundle, load_rulebook
from nightdsl.grammar.syntax import nodes as s
from nightdsl.grammar.syntax.names import all_names, label_keys
from nightdsl.interpreter.api.game import Game
from support import rulebook

GAME = """\
game "Base"
players 2
option goal = 4 "The goal."
ruling size = 7 stand-in "A guess."
ruling faces stand-in "Made up." for cards animal, card Fox
ruling manners "Be polite." for rule free, rule first_toll
values colour: red, blue
cards animal, 2 copies:
    | name | worth | legs |
    | Fox  | 1     | 4    |
    | Owl  | 2     | 2    |
    | Cat  | 3     | 4    |
cards pip, named "{Tint} {number}":
    | number      | tint        |
    | each 1 to 3 | each colour |
table setup by players:
    | players | dealt |
    | 2 to 3  | 5     |
zone hand per player, seen by owner
counter points per player
score points
combination group by worth:
    pair: 2 alike
    triple: 3 alike
    rule small "Small.": size < 9
card Fox, Owl: points += 1
action lay(card in hand):
    rule free "Free.": points < 9
    rule calm "Calm.": points < 8
    bonus
action pass:
    rule calm "Calm too.": points < 7
rule shared "Shared." for lay, pass: points < 6
effect bonus: points += 2
rule first_toll after lay, pass: points -= 1
rule second_toll after pass: points -= 2
play:
    bonus
    take turns:
        may choose pass
        choose lay or pass
ending rich: player wins when points > goal
ending poor: player loses when points < 0
example "Start": expect points is 2
example "Later" after "Start": expect 1 moves
""".replace(": expect", ":\n    expect")

MANNERS = 'ruling manners "Be polite." for rule free, rule first_toll\n'
FREE = '    rule free "Free.": points < 9\n'
TOLL = "rule first_toll after lay, pass: points -= 1\n"
LAST = "ending poor: player loses when points < 0\n"
ANIMALS = GAME[GAME.index("    | name |") : GAME.index("cards pip")]
CASES = {
    "set an option": ("set goal = 2 + 3", {"goal = 4": "goal = 2 + 3"}),
    "set a stand-in": ("set size = 9", {"7 stand-in": "9"}),
    "overrule a value": (
        'overrule size "From the box."\nset size = 9',
        {'7 stand-in "A guess."': '9 "From the box."'},
    ),
    "add": ("flag tired", {LAST: LAST + "flag tired\n"}),
    "replace players": ("replace players 3 to 4", {"players 2": "players 3 to 4"}),
    "replace the score": ("replace score 0 - points", {"score points": "score 0 - points"}),
    "remove the score": ("remove score", {"score points\n": ""}),
    "replace play": (
        "replace play: choose lay",
        {GAME[GAME.index("play:") : GAME.index("ending rich")]: "play: choose lay\n"},
    ),
    "a pile for a zone": (
        "replace pile hand, face up",
        {"zone hand per player, seen by owner": "pile hand, face up"},
    ),
    "an ending keeps its place": (
        "replace ending rich: nobody wins",
        {"player wins when points > goal": "nobody wins"},
    ),
    "a trigger keeps its place": (
        "replace rule first_toll before lay: stop",
        {TOLL: "rule first_toll before lay: stop\n"},
    ),
    "a rule in an action": (
        'replace rule free "New.": true',
        {'"Free.": points < 9': '"New.": true'},
    ),
    "a rule in a combination": ("remove rule small", {'    rule small "Small.": size < 9\n': ""}),
    "a rank": ("remove rank pair", {"    pair: 2 alike\n": ""}),
    "every rule of a name": (
        'replace rule calm "New.": true',
        {'"Calm.": points < 8': '"New.": true', '"Calm too.": points < 7': '"New.": true'},
    ),
    "one rule of a name": (
        'replace rule calm "New." for pass: true',
        {'"Calm too.": points < 7': '"New.": true'},
    ),
    "a shared rule keeps its targets": (
        'replace rule shared "New.": true',
        {'"Shared." for lay, pass: points < 6': '"New." for lay, pass: true'},
    ),
    "a trigger for a rule": (
        "replace rule free after lay: stop",
        {FREE: "", LAST: LAST + "rule free after lay: stop\n"},
    ),
    "a label goes with its rule": ("remove free", {FREE: "", "rule free, ": ""}),
    "a ruling goes with its last label": (
        "remove rule free\nremove rule first_toll",
        {FREE: "", TOLL: "", MANNERS: ""},
    ),
    "an effect is no longer called": (
        "remove effect bonus",
        {"effect bonus: points += 2\n": "", "    bonus\n": ""},
    ),
    "an action is no longer offered or watched": (
        "remove action pass",
        {
            'action pass:\n    rule calm "Calm too.": points < 7\n': "",
            "lay, pass": "lay",
            "rule second_toll after pass: points -= 2\n": "",
            "        may choose pass\n": "",
            "lay or pass": "lay",
        },
    ),
    "removing and adding again keeps the calls": (
        "remove effect bonus\neffect bonus: stop",
        {"effect bonus: points += 2\n": "", LAST: LAST + "effect bonus: stop\n"},
    ),
    "one card's text of several": (
        "replace card Fox: stop",
        {
            "card Fox, Owl: points += 1": "card Owl: points += 1\ncard Fox: stop",
            "animal, card Fox": "animal, card Owl, card Fox",
        },
    ),
    "text for a card that had none": ("replace card Cat: stop", {LAST: LAST + "card Cat: stop\n"}),
    "a card is its row and its text": (
        "remove card Fox",
        {"    | Fox  | 1     | 4    |\n": "", "card Fox, Owl": "card Owl", "card Fox": "card Owl"},
    ),
    "a card that a new table lacks loses its text": (
        "replace cards animal:\n| name |\n| Fox |",
        {", 2 copies:\n" + ANIMALS: ":\n| name |\n| Fox |\n", "card Fox, Owl": "card Fox"},
    ),
    "remove rows": (
        "remove rows Owl, Cat from animal",
        {ANIMALS: "|name|worth|legs|\n|Fox|1|4|\n", "card Fox, Owl": "card Fox"},
    ),
    "add rows": (
        "add rows to animal:\n| Worth | name |\n| 5 | Bat |",
        {ANIMALS: ANIMALS + "| Bat | 5 | |\n"},
    ),
    "replace some columns": (
        "replace rows in animal:\n| name | LEGS |\n| owl | 3 |",
        {"| 2     | 2    |": "| 2 | 3 |"},
    ),
    "match on another column": (
        "replace rows in animal:\n| legs | worth |\n| 4 | 9 |",
        {"Fox  | 1": "Fox | 9", "Cat  | 3": "Cat | 9"},
    ),
    "copies of one card": (
        "replace rows in animal:\n| name | copies |\n| Owl | 7 |",
        {ANIMALS: "|name|worth|legs|copies|\n|Fox|1|4|2|\n|Owl|2|2|7|\n|Cat|3|4|2|\n"},
    ),
    "a new column for every row": (
        "replace rows in animal:\n| name | flies |\n| Fox | no |\n| Cat | no |\n| Owl | yes |",
        {ANIMALS: "|name|worth|legs|flies|\n|Fox|1|4|no|\n|Owl|2|2|yes|\n|Cat|3|4|no|\n"},
    ),
    "one item of an each": (
        "remove rows 2 from pip",
        {"| each 1 to 3 | each colour |": "| each 1 | each colour |\n| each 3 | each colour |"},
    ),
    "one item of a list of values": (
        "replace rows in pip:\n| tint | number |\n| blue | 9 |",
        {"| each 1 to 3 | each colour |": "| each 1 to 3 | each red |\n| 9 | each blue |"},
    ),
    "one card of a row that makes many": (
        'remove rows 1, 2 from pip\nremove card "red 3"',
        {"| each 1 to 3 | each colour |": "| each 3 | each blue |"},
    ),
    "a table by players": (
        "replace rows in setup:\n| players | dealt |\n| 2 | 6 |",
        {"| 2 to 3  | 5     |": "| 2 | 6 |\n| 3 | 5 |"},
    ),
    "overrule with nothing": ('overrule manners "No."', {MANNERS: "", FREE: "", TOLL: ""}),
    "overrule in place": (
        'overrule manners "Ours.":\n    rule first_toll after lay: stop',
        {
            MANNERS: 'ruling manners "Ours." for rule first_toll\n',
            FREE: "",
            TOLL: "rule first_toll after lay: stop\n",
        },
    ),
    "overrule a stand-in": (
        'overrule faces "Real.":\n    cards animal:\n        | name |\n        | Elk |',
        {
            'stand-in "Made up." for cards animal, card Fox': '"Real." for cards animal',
            ", 2 copies:\n" + ANIMALS: ":\n| name |\n| Elk |\n",
            "card Fox, Owl: points += 1\n": "",
        },
    ),
}


@pytest.fixture
def variant(write):
    write("base.ngl", GAME)
    return lambda lines, name="v", of="base": write(
        f"{name}.ngl", f'variant "{name}" of "{of}"\n{lines}\n'
    )


def rules(book):
    return [d for d in book.declarations if not isinstance(d, s.Example)]


def titles(declarations):
    return [d.name.text for d in declarations if isinstance(d, s.Example)]


@pytest.mark.parametrize("case", CASES)
def test_a_variant_is_the_same_as_an_edited_copy(case, variant, write):
    lines, edits = CASES[case]
    edited = GAME
    for old, new in edits.items():
        assert old in edited
        edited = edited.replace(old, new)
    loaded = load_rulebook(variant(lines))
    assert rules(loaded) == rules(load_rulebook(write("edited.ngl", edited)))
    assert loaded.changes


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("set goal = 5", "set goal = 6"),
        ("set goal = 5", 'replace option goal = 1 "x"'),
        ("remove rule free", 'replace rule free "x": true'),
        ("replace action lay: stop", 'replace rule free "x": true'),
        ("remove action lay", "remove rule free"),
        ("flag tired", "counter tired"),
        ('overrule manners "x"', "replace rule first_toll after lay: stop"),
        ("remove rows Owl from animal", "replace rows in animal:\n|name|legs|\n|Owl|1|"),
        (
            "replace rows in animal:\n|name|legs|\n|Owl|3|",
            "replace rows in animal:\n|worth|legs|\n|2|1|",
        ),
        ("replace cards animal:\n|name|\n|Owl|", "remove rows Owl from animal"),
        ("add rows to animal:\n|name|\n|Bat|", "add rows to animal:\n|name|\n|Bat|"),
    ],
)
def test_two_variants_that_change_one_thing_conflict_in_either_order(one, other, variant, refusal):
    files = variant(one, "a"), variant(other, "b")
    for first, second in (files, files[::-1]):
        found = refusal("base", first, second)
        assert found.name == "variant-conflict"
        assert [found.span.source.name, found.also[0][0].source.name] == [second, first]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("set goal = 5", "set size = 6"),
        ("remove rule free", 'replace rule calm "x": true'),
        ("replace card Fox: stop", "replace card Owl: end turn"),
        (
            "replace rows in animal:\n|name|legs|\n|Owl|3|",
            "replace rows in animal:\n|name|worth|\n|Owl|1|",
        ),
    ],
)
def test_separate_changes_stack_in_either_order(one, other, variant):
    a, b = variant(one, "a"), variant(other, "b")
    together = rules(load_rulebook(variant(f"{one}\n{other}", "both")))
    assert rules(load_rulebook("base", [a, b])) == together
    backwards = rules(load_rulebook(b, [a]))
    assert {d for d in backwards if not isinstance(d, s.Ruling)} <= set(together)


def test_a_variant_of_a_variant_has_the_last_word_and_is_applied_once(variant):
    a, b = variant("set goal = 5\nflag tired", "a"), variant("set goal = 6", "b", of="a")
    expected = rules(load_rulebook(variant("set goal = 6\nflag tired", "c")))
    for game, more in ((b, []), ("base", [b]), (a, [b]), ("base", [b, a, b])):
        loaded = load_rulebook(game, more)
        assert (rules(loaded), loaded.title) == (expected, "Base (b)")
        assert loaded.variants == ("a", "b")


@pytest.mark.parametrize("lines", ["set goal = 5\nset goal = 6", "remove free\nreplace action lay"])
def test_one_variant_may_not_change_a_thing_twice(lines, variant, refusal):
    found = refusal(variant(lines))
    assert (found.name, found.span.line, found.also[0][0].line) == ("variant-conflict", 3, 2)


def test_independent_mistakes_are_reported_together(variant):
    with pytest.raises(FileError) as caught:
        load_rulebook(variant("set gaol = 5\nremove rule fre\nremove card Foxx"))
    hints = [found.hint for found in caught.value.diagnostics]
    assert hints == ["Did you mean `goal`?", "Did you mean `free`?", "Did you mean `Fox`?"]


def test_a_variant_fits_a_copy_of_its_game_and_no_other(variant, write, refusal):
    changes = variant("set goal = 5")
    copy = load_rulebook(write("copy.ngl", GAME + "flag extra"), [changes])
    assert (copy.source.name, copy.title) == ("copy.ngl", "Base (v)")
    assert refusal("4mation", changes).name == "wrong-base"
    with pytest.raises(UsageError, match="is a whole game"):
        load_rulebook("base", ["copy.ngl"])


def test_a_variant_may_have_the_name_of_the_bundled_game_that_it_varies(write):
    loaded = load_rulebook(write("4mation.ngl", 'variant "Mine" of "4mation"\nset goal = 3'))
    assert loaded.title == "4Mation (Mine)"
    assert load_bundle(loaded.bundle).declarations == loaded.declarations


def test_a_librarys_declarations_are_replaced_or_shadowed(write):
    write("tools.ngl", "let a = 1\nlet b = 2\nlet c = 3")
    write("more.ngl", 'use "tools"\nlet d = 4')
    write("g.ngl", 'game "G"\nuse "tools"\nlet c = 30')
    lines = 'use "more"\nreplace let a = 10\nlet b = 20\nreplace let c = 300'
    loaded = load_rulebook(write("v.ngl", f'variant "V" of "g"\n{lines}'))
    found = [(d.name.text, d.value.value) for d in loaded.declarations if hasattr(d, "value")]
    assert found == [("a", 10), ("b", 2), ("c", 3), ("d", 4), ("c", 300), ("b", 20)]


def test_the_bases_examples_are_kept_apart_unless_the_variant_builds_on_them(variant):
    plain = load_rulebook(variant("set goal = 5"))
    assert (titles(plain.declarations), titles(plain.inherited)) == ([], ["Start", "Later"])
    assert titles(plain.with_example(plain.inherited[1]).declarations) == ["Start", "Later"]

    own = variant('remove example "Later"\nexample "Mine" after "Start":\n    expect true', "own")
    loaded = load_rulebook(own)
    assert (titles(loaded.declarations), loaded.inherited) == (["Start", "Mine"], ())
    assert titles(load_rulebook("v", [own]).declarations) == []

    redone = load_rulebook(variant('replace example "Start":\n    expect true'))
    assert (titles(redone.declarations), titles(redone.inherited)) == (["Start"], ["Later"])


def test_removing_an_example_removes_those_that_come_after_it(variant):
    assert load_rulebook(variant('remove example "Start"')).inherited == ()


def rulings():
    return [
        pytest.param(game, ruling, id=f"{game}-{ruling.name.text}")
        for game in ("4mation", "midsummer", "jailbreak", "4am")
        for ruling in rulebook(game).declarations
        if isinstance(ruling, s.Ruling)
    ]


@pytest.mark.parametrize(("game", "ruling"), rulings())
def test_every_ruling_can_be_overruled(game, ruling, write):
    """Someone copies out all that the ruling labels, and the game is then theirs but unchanged."""
    keys = {key for label in ruling.labels for key in label_keys(label)}
    labelled = {n.node: None for n in all_names(rulebook(game).declarations) if n.key in keys}
    lines = [f'variant "Mine" of "{game}"', f'overrule {ruling.name.text} "From the box."']
    lines[-1] += ":" * bool(labelled)
    for node in labelled:
        span = node.span
        copied = span.source.text.split("\n")[span.line - 1 : span.end_line]
        lines += [f"    {line[span.column - 1 :]}" for line in copied]
    if ruling.value is not None:
        lines.append(f"set {ruling.name.text} = 5")

    loaded = load_rulebook(write("mine.ngl", "\n".join(lines)))

    check(loaded)
    was = rules(rulebook(game))
    place = was.index(ruling)
    now = rules(loaded)
    overruled = now.pop(place)
    assert now == was[:place] + was[place + 1 :]
    assert (overruled.reason, overruled.is_stand_in) == ("From the box.", False)
    assert set(overruled.labels) == set(ruling.labels)
    assert (overruled.value is None) == (ruling.value is None)
    mine = [n.node for n in all_names(now) if n.span.source.name == "mine.ngl"]
    assert set(labelled) <= set(mine)


@pytest.mark.parametrize("game", ["4mation", "midsummer", "jailbreak", "4am"])
def test_each_rulebook_game_has_two_short_variants(game):
    paths = [path for name, path in bundled_games().items() if name.startswith(f"{game}-")]
    assert len(paths) >= 2
    assert all(len(path.read_text("utf-8").splitlines()) <= 20 for path in paths)


def test_many_changes_to_a_large_table_are_bounded(write, refusal, monkeypatch):
    monkeypatch.setattr("nightdsl.grammar.base.limits.SEARCH_STEPS", 50_000)
    write("base.ngl", 'cards a, named "{x}-{y}":\n| x | y |\n' + "| each 1 to 200 | each 1, 2 |\n")
    lines = [f'remove card "{n}-1"' for n in range(1, 99)]
    assert len(load_rulebook(write("v.ngl", 'variant "V" of "base"\n' + lines[0])).changes) == 1
    assert refusal(write("v.ngl", "\n".join(['variant "V" of "base"', *lines]))).name == "too-large"


def test_a_change_to_a_librarys_cards_and_rules_reaches_play(write):
    game = """
        game "G"
        players 2
        use "pack"
        use "tricks"
        let suit_in_play(card) = suit of card
        let strength(card) = rank of card
        play:
            move pack to hand of seat(1)
            leader = seat(1)
            play_trick
        ending over after game: nobody wins
    """
    write("g.ngl", game)
    lines = [
        'variant "V" of "g"',
        "remove rows diamonds, spades from pack",
        'remove card "queen of hearts"',
        'replace rule follow_suit "Only court cards.": rank of card in jack to king',
    ]
    state = Game(load_rulebook(write("v.ngl", "\n".join(lines)))).start(0)
    assert sorted(move.text.removeprefix("play ") for move in state.legal_moves()) == [
        *("jack of clubs", "jack of hearts", "king of clubs", "king of hearts", "queen of clubs")
    ]


@pytest.mark.parametrize(
    ("lines", "name"),
    [("remove let upsets", "upsets"), ("replace cards potion:\n|name|number|\n|Hate|1|", "Love")],
)
def test_a_use_of_what_a_variant_removed_shows_the_removal(lines, name, write):
    with pytest.raises(FileError) as caught:
        check(load_rulebook(write("v.ngl", f'variant "V" of "midsummer"\n{lines}')))
    found = caught.value.diagnostics[0]
    assert (found.span.source.name, f"`{name}`" in found.message) == ("games/midsummer.ngl", True)
    assert str(found.also[0][0]).startswith("v.ngl:2:")


def test_a_mistake_that_follows_from_set_shows_the_variants_line(write):
    path = write("mine.ngl", 'variant "Mine" of "jailbreak"\nset shoot_ahead = 0\n')
    with pytest.raises(FileError) as error:
        check(load_rulebook(path))
    [(place, words)] = error.value.diagnostics[0].also
    assert (place.source.name, place.line, words) == ("mine.ngl", 2, "A variant set it here:")
