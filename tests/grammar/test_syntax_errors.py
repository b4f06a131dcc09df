"""What people type first, and the hint that sets them right."""

import nightdsl
import pytest

GAME = """players 2
cards pack:
    | rank        |
    | each 1 to 5 |
pile pond, face down
zone hand per player, seen by owner
ending done after game: nobody wins
"""
TABLE = "table setup by players:\n    | players | size |\n"


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("play:\n    if count(hand) = 0: stop", "Write `is`"),
        ("play:\n    if count(hand) is at least 1: stop", "`>=`"),
        ("play:\n    if any hand: stop\n    otherwise: stop", "Write `else`"),
        ("play: shuffle the pond", "Leave out `the`"),
        ("play: shufle pond", "Did you mean `shuffle`?"),
        ("play: draw 1 from pond", "No statement starts with `draw`"),
        ("play: play_next player", "`play_next(...)`"),
        ("play: move opponent's hand to pond", "`hand of opponent`"),
        ("play: deal 1 from pond to each player", "`each hand`"),
        ("play:\n    if any card in hand where rank is 2: stop", "`rank of card`"),
        ("play:\n    if 2 in rank of hand: stop", "Go through them"),
        ("play:\n    if yes: stop", "Write `true`"),
        ("play: move 7 Copper to pond", "`deal 7 from Copper in box"),
        ("card Draw Two: stop", "goes in quotes"),
        ("counter dice, 0 to 3 = 3", "comes before the range"),
        ('action go:\n    rule loop "No.": can go\nplay: choose go', "in terms of itself"),
        ("board grid, 2 by 2\nplay:\n    if neighbours(a1) is empty: stop", "To test each"),
        ("play:\n    if (card in hand where rank of card is 2) is empty: stop", "write `no`"),
        ("play:\n    if player is nobody: stop", "Write `none`"),
        ("play: reveal hand to everyone", "Write `players`"),
        ('display pack, color "red"\nplay: stop', "Did you mean `colour`?"),
        ("play:\n    if cannot go: stop", "`not can`"),
        ("zone table", "`seen by owner`"),
        ("zone table, hidden", "`face down`"),
        ("zone table, faceup", "`face up`"),
        ("ending best: most points wins", "`highest`"),
        ("option size = 10", "what it is for"),
        ("size = 10", "`set size =`"),
        ("change rule x", "`replace`"),
        ("add action x", "without `add`"),
        ('action go:\n    stop\n    rule late "No.": true', "rules come first"),
        ('example "A":\n    given chips = 0', "leave it out"),
        ('example "A":\n    expect player is Player 1', "`seat(1)`"),
        ("counter pot = 0, 0 or more\nplay: stop", "both ends"),
        ("score count(hand)\nplay:\n    if score > 1: stop", "stands for: `count(hand)`"),
        (f"{TABLE}    | 2 | 3 |\nplay:\n    if size > 1: stop", "`size of setup`"),
        (f"{TABLE}    | 2 | |\nplay:\n    if size of setup > 1: stop", "no `size`"),
        (f"{TABLE}    | | 3 |\nplay:\n    if size of setup > 1: stop", "no `players`"),
        # A capital does not reach a built-in word that the game has taken for itself.
        ("counter round\nplay:\n    if Round > 1: stop", "Did you mean `round`?"),
        ("play:\n    let round = 2\n    if Round > 1: stop", "Did you mean `round`?"),
        ("let others = 2\nplay:\n    if Others > 1: stop", "Did you mean `others`?"),
        ("zone box, face up\nplay: move pack to Box", "Did you mean `box`?"),
        ("play:\n    for each box in hand: move Box to pond", "Did you mean `box`?"),
        ("let count(x) = 1\nplay:\n    if Count(hand) > 1: stop", "Did you mean `count`?"),
        ("effect skip_turn(p): stop\nplay: Skip_turn(player)", "Did you mean `skip_turn`?"),
        ("let nobody = players\nplay: stop\nending e after game: Nobody wins", "mean `nobody`?"),
        ("board grid, 2 by 2\nlet a1 = b2\nplay: clear A1", "Did you mean `a1`?"),
    ],
)
def test_hint(tmp_path, text, hint):
    path = tmp_path / "game.ngl"
    path.write_text(GAME + text)
    with pytest.raises(nightdsl.FileError) as error:
        nightdsl.load(path)
    assert hint in str(error.value)
