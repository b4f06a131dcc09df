"""The pieces that a generated game is made from.

`<kind>` stands for any phrase of that kind. `$` is a new name, and in `<kind+other>` that name is
in scope as an `other`. A phrase that starts with `?` often fails, and is picked rarely. One that
starts with `[feature]` is only for games that have the feature. The phrases before the `None` have
few gaps, and are the only ones used deep inside another.
"""

VALUES = {
    "number": [
        *("0", "1", "2", "3", "-1", "pot", "points", "die", "round", "count(<zone>)", None),
        *("(<number> + <number>)", "(<number> - <number>)", "(<number> * <small>)"),
        *("(<number> / (die + 1))", "(<number> mod 3)", "?(<number> / <number>)"),
        *("?(<number> mod <number>)", "lowest(<number>, <number>)", "distance(<number>, <number>)"),
        *("highest(<number>, <number>, 1)", "(if <test> then <number> else <number>)"),
        *("(points of <player>)", "(number of <player>)", "(price of <suit>)", "bid", "gold"),
        *("count(<cards>)", "count(<cards>)", "count(<numbers>)", "count(<players>)"),
        *("total(<number+one_card> for $ in <cards>)", "total(worth of $ for $ in <cards>)"),
        *(
            "total(<number+number> for $ in <numbers>)",
            "highest(<number+player> for $ in <players>)",
        ),
        *("lowest(<number+one_card> for $ in <cards>)", "highest(<numbers>)", "first(<numbers>)"),
        *("($ in <numbers> with lowest <number+number>)", "(worth of <one_card>)"),
        *("(worth of <one_card>)", "?(worth of <card>)", "(<rank> + 0)", "?<edge>"),
        *("?(<edge> + <number>)", "?(<edge> * <number>)", "?(price of <maybe_suit>)"),
        *("?(wear of <one_card>)", "?(stock of <number>)", "(stock of <rank>)", "<number_let>"),
        *("[board]count(<cells>)", "[board]supply(stone)", "[board](row of <one_cell>)"),
        *("[board](column of <one_cell>)", "[board]count(($ in lines(3) where <test+cells>))"),
        *("[goods]count(<goods>)", "[goods]count(<suit> in <goods>)", "[goods]total(pool)"),
        *("[goods](purse of <suit>)", "[goods](purse of red of <player>)", "[goods](pool of 2)"),
        *("[groups]count($ in subsets(<few>) where <test+cards>)",),
        "[groups]highest(<number+numbers> for $ in subsets([<small>, die]) where <test+numbers>)",
        *(
            "[groups]longest_path(<number+one_card> for $ in <cards>)",
            "[groups]longest_path(1 for $ in roads)",
        ),
        *(
            "[groups]lowest(<number+cards> for $ in leftovers(lot, <few>))",
            "[groups]count($ in leftovers(lot, <few>))",
        ),
        *("[tiles]loose_ends(region(<feature>))", "[tiles]count(regions(features))"),
        *("[tiles]count(open_spots)", "[tiles]count(borders of <feature>)"),
        *("[melds](size of <meld>)", "[melds]?(size of latest)", "[melds](number of <meld> + 0)"),
    ],
    "small": ["0", "1", "1", "2", "3", "-1", "(die mod 3)", None, "(<number> mod 3)"],
    "edge": ["1000000000", "-1000000000", "999999999", "(gold + 999999990)", "debt", None],
    "numbers": [
        *("(1 to 3)", "[die, die]", "[2, 2, 1]", "(0 to die)", "(die to 2)", None),
        *("[<number>, <number>]", "[<number>, <numbers>]", "[<numbers>, <numbers>]"),
        *("(<small> to <small>)", "($ in <numbers> where <test+number>)", "(pips of <one_card>)"),
        *("($ in 1 to 6 where $ > <number>)", "(if <test> then <numbers> else <numbers>)"),
        *("[goods](<numbers> without <numbers>)", "[goods][<number+one_card> for $ in <cards>]"),
        *("[goods]((<small>) of <number>)", "[goods][<numbers+number> for $ in <numbers>]"),
        "[goods][pool, <number>]",
        *(
            "[goods]stored",
            "[goods][stored without <number>, <small>]",
            "[goods](stored without <numbers>)",
        ),
        "[goods](if <test> then [stored of <player>, (<small>) of 3] else stored without 2)",
    ],
    "choices": [
        *("(0 to 2)", "[die, 4, 4]", "(1 to die)", "[-1, 1]", None, "[<small>, <small>]"),
        *("($ in 0 to 3 where <test+number>)", "[first($ in 3 to 6 where <test+number>), 4]"),
        "(if <test> then (0 to 1) else [die])",
    ],
    "test": [
        *("true", "(any table)", "(pot < 2)", "(die > 3)", "lit", "(heap is empty)", None),
        *("(<number> < <number>)", "(<number> is <number>)", "(<number> >= <number>)"),
        *("(<number> > <small>)", "(<test> and <test>)", "(<test> or <test>)", "(not <test>)"),
        *(
            "(if <test> then <test> else <test>)",
            "(any <cards>)",
            "(no <cards>)",
            "(any <numbers>)",
        ),
        *("(any <players>)", "(<number> in <numbers>)", "(<player> in <players>)"),
        *("(any (<card> in <cards>))", "(<one_card> not in <cards>)", "(<card> is <card>)"),
        *("(<card> is none)", "(<player> is <maybe_player>)", "(<suit> is <maybe_suit>)"),
        *("(suit of <one_card> is <maybe_suit>)", "(rank of <one_card> > <rank>)"),
        *("(worth of <one_card> <= <number>)", "(<number> in pips of <one_card>)"),
        *("(<rank> in <ranks>)", "(<maybe_suit> in <suits>)", "(<number> in <ranks>)"),
        *(
            "(shiny of <one_card>)",
            "?(suit of <one_card> is suit of <card>)",
            "<test_let>",
            "(any ($ in [0, 1, 5] where worth of <one_card> is $ + <small>))",
            "((if <test> then worth of <one_card> else rank of <one_card>) > <number>)",
            "(<number> <= (if <test> then worth of <one_card> else 1))",
            "[board](any ($ in [east, north_west] where <one_cell> in step(<cells>, $)))",
            "(any <touchy>)",
            "?(first(<touchy>) is Ash)",
            "<can>",
        ),
        *("[board](<cell> is empty)", "[board](<cell> in <cells>)", "[board](any <cells>)"),
        *("[board]line(2, <cells>)", "[board](owner of <one_cell> is <maybe_player>)"),
        *("[board](owner of <one_cell> is <player>)", "[board](mine of <one_cell>)"),
        "[tiles]fits(<tile>, <spot>, <side>)",
        "[groups]connected(<suit>, <suit>, <cards>)",
        *("[goods](any <goods>)", "[goods](<maybe_suit> in <goods>)", "[goods](<suit> in known)"),
        *("[melds](rank of <meld> is run)", "[melds](size of <meld> < <number>)"),
        *("[melds](latest is none or number of <meld> >= number of latest)",),
        *("[melds](count(Yew in <meld>) < 2)", "[melds](extended(<meld>, <card>) is none)"),
    ],
    # Tests that fail for some items and not for others, so it matters which are tried.
    "touchy": [
        "($ in <zone> where worth of $ < 2 or worth of $ is worth of card_at(<pile>, 3))",
        "($ in <zone> where shiny of $ or rank of $ > 6 / (die - 1))",
        "($ in <zone> where suit of $ is red or suit of $ is suit of held)",
        None,
    ],
    "meld_test": [
        *("(size of <meld> <= 2)", "(rank of <meld> is run)", "(count(Yew in <meld>) < 2)", None),
        *("(number of <meld> > <number>)", "(size of <meld> in <small> to 3)", "<test>"),
        *("(latest is none or number of <meld> >= number of latest)", "(not <meld_test>)"),
        *("(<meld_test> or <meld_test>)", "(<meld_test> and <meld_test>)"),
        "(extended(<meld>, Yew, <small>) is not none)",
        *("(if <meld_test> then <meld_test> else <meld_test>)", "(size of <meld> * pot < 5)"),
        *(
            "(size of <meld> > 9 and rank of latest is run)",
            "(count(<cards> in <meld>) < <number>)",
        ),
    ],
    "player": [
        *("player", "player", "left_player", "seat(2)", "turn_player", None, "seat(<number>)"),
        *(
            "(right_player of <player>)",
            "(if <test> then <player> else <player>)",
            "?<maybe_player>",
        ),
        *("($ in players with highest <number+player>)", "[teams]partner"),
    ],
    "maybe_player": [
        *("lead", "next_player", "previous_player", "player", None, "first(<players>)"),
        *("(next_player of <player>)", "($ in <players> with lowest <number+player>)"),
    ],
    "players": [
        *("players", "others", "team", "active_players", None, "[<maybe_player>, <player>]"),
        *("($ in <players> where <test+player>)", "[<players>, <player>]", "(others of <player>)"),
        *(
            "[goods](<players> without <player>)",
            "[goods][<maybe_player+number> for $ in <numbers>]",
        ),
    ],
    "pile": [
        "deck",
        "heap",
        "tray",
        "[goods](row of red)",
        None,
        "[goods](row of <suit>)",
        "(tray of <player>)",
    ],
    "zone": [
        *("deck", "heap", "table", "hand", "hand", "vault", "tray", "box", None),
        *(
            "(hand of <player>)",
            "(tray of <player>)",
            "(if <test> then hand else hand of <player>)",
        ),
    ],
    "target": ["<zone>", "<zone>", "<zone>", "bottom of <pile>", None],
    "name": ["Ash", "Elm", "Fir", "Oak", "Yew", None],
    "one_card": ["<name>", None, "?<card>"],
    "card": [
        *("(top of <pile>)", "first(<zone>)", "held", "<one_card>", None, "(bottom of <pile>)"),
        *("card_at(<pile>, <small>)", "first(<cards>)", "first(<cards>)", "(top of <pile>)"),
        *("($ in <cards> with highest <number+one_card>)", "(if <test> then <card> else <card>)"),
    ],
    "part": [
        *("(<name> in <zone>)", "(token in <zone>)", None, "($ in <zone> where <test+one_card>)"),
        *("($ in <zone> where worth of $ > <small>)", "($ in <part> where <test+one_card>)"),
        "(<cards> in <zone>)",
    ],
    "cards": [
        *("<zone>", "<zone>", "[<zone>, <zone>]", "[<zone>]", "<part>", "token", None, "<part>"),
        *("[<card>, <card>]", "[<cards>, <card>]", "[<cards>, <cards>]", "[<name>, <name>]"),
        *("($ in <cards> where <test+one_card>)", "(if <test> then <cards> else <cards>)"),
        *("[goods](<cards> without <cards>)", "[goods](<zone> without <card>)", "[goods]row"),
        "[goods][<card+number> for $ in (1 to 2)]",
        *("relic", "<cards_let>", "[own]badge", "[melds]($ in <meld> where <test+one_card>)"),
    ],
    "suit": ["red", "blue", "green", None, "?<maybe_suit>"],
    "maybe_suit": ["trump", "<suit>", None, "(suit of <one_card>)", "first(<suits>)"],
    "suits": [
        "suits",
        "[red, trump]",
        None,
        "[groups]neighbours(<suit>, <cards>)",
        "($ in suits where <test+suit>)",
    ],
    "goods": [
        *("bank", "purse", "(2 of red)", "(cost of Fir)", None, "(purse of <player>)"),
        *("(<goods> without <goods>)", "(<goods> without <suit>)", "[<goods>, <maybe_suit>]"),
        *("[suit of $ for $ in <cards>]", "[cost of $ for $ in <zone>]", "((<small>) of <suit>)"),
        *("(if <test> then <goods> else <goods>)", "($ in <goods> where <test+suit>)"),
        *("(cost of <one_card>)", "?((<number>) of <maybe_suit>)"),
    ],
    "few": ["hand", "table", "[Ash, Elm, Elm, Yew]", None, "<part>", "[<card>, <card>, tray]"],
    "tile": [
        "first(Bend)",
        "first(Wall)",
        None,
        "($ in land with lowest count([cell of $]))",
        "?<one_card>",
    ],
    "feature": [
        "first(features)",
        "first(borders of first(features))",
        None,
        "first(features of <tile>)",
        "?<one_card>",
    ],
    "spot": [
        "first(open_spots)",
        "u22",
        None,
        "($ in open_spots with highest row of $ * die mod 5)",
    ],
    "side": ["north", "east", "south", "west", None, "?(die + 0)"],
    "holder": ["bank", "purse", "box", None, "purse of <player>"],
    "faces": ["pool", "(2 in pool)", None, "(pool without 1)", "?<numbers>", "first(pool)"],
    "rank": ["knave", "king", None, "($ in ranks with highest <number+rank>)"],
    "ranks": ["ranks", "[king, king, 2]", None, "[<rank>, <number>]", "(2 to knave)"],
    "meld": [None],
    "one_cell": ["a1", "b2", "c2", None, "?<cell>"],
    "cell": [
        *("spot", "<one_cell>", None, "first(<cells>)", "step(<cell>, <way>)"),
        *("cell_at(<small>, <small>)", "($ in <cells> with lowest <number+one_cell>)"),
    ],
    "way": ["east", "north_west", "south_west", None, "(die + 0)"],
    "cells": [
        *("stone", "pieces", "rock", "neighbours(spot)", "[a1, b2]", None, "(stone of <player>)"),
        *("neighbours(<cells>)", "step([<cells>, <cell>], <way>)", "reach(<cells>, <cells>)"),
        *("neighbours(<cells>, sides)", "reach(<cells>, <cells>, [east, north_west])"),
        *("reach(<cell>, <cells>, <way>)", "($ in <cells> where <test+one_cell>)"),
        *(
            "($ in neighbours(<one_cell>) where $ is empty)",
            "(if <test> then <cells> else <cells>)",
        ),
        *(
            "first($ in lines(2) where <test+cells>)",
            "reach(<cell>, grid, <way>)",
            "($ in lines(3) with highest <number+cells>)",
        ),
    ],
    "manner": ["", "", "", " openly", " quietly", None],
    "able": [" if able", " if able", " if able", "?", None],
    "audience": ["", " to <player>", " to <players>", None],
    "anything": [
        *("<number>", "<cards>", "<numbers>", "<card>", "<players>", "<test>", "<ranks>", None),
        *("<maybe_player>", "<maybe_suit>", "[board]<cells>", "[board]<cell>", "[goods]<goods>"),
    ],
}

# A name for one of the first will do for any of the rest.
ALSO = {
    "one_card": ("card",),
    "one_cell": ("cell",),
    "player": ("maybe_player",),
    "suit": ("maybe_suit",),
    "part": ("cards",),
    "zone": ("cards",),
}

# What a name can be kept for, by `let` or as an effect's parameter.
KEEPABLE = (
    *("number", "numbers", "card", "card", "card", "cards", "cards", "part", "part", "zone"),
    *("player", "players", "test", "ranks", "[board]cells", "[melds]meld", "[goods]goods"),
)

# What a parameter is, and how it is picked.
PARAMETERS = (
    *(("one_card", f"$ in {x}") for x in ("hand", "hand", "table", "heap", "<part>", "<cards>")),
    *(("one_card", f"$ in {x}") for x in ("[table, hand]", "[<zone>, <zone>]", "token")),
    ("one_card", "$ in [top of heap, top of tray]"),
    ("one_card", "$ in token where $ in hand"),
    *(("number", "$ in <choices>"),) * 3,
    ("player", "$ in <players>"),
    ("suit", "$ in <suits>"),
    ("rank", "$ in [king, king, 2]"),
    *(("one_cell", "[board]$ in <cells>"), ("one_cell", "[board]$ in [a1, b2, c2, b3]")) * 2,
    *(("meld", "[melds]$: group from hand"),) * 4,
)

# The last parameter of an action, or that of a choice, may pick several things.
AMOUNTS = ("any number", "2", "1 or more", "0 to 2", "(<small>)", "1 to <small>", "2 different")
PICKS = (
    *(("part", x) for x in ("hand", "hand", "table", "heap", "(<part>)")),
    *(("cards", x) for x in ("[table, hand]", "(<cards>)", "token")),
    *(("numbers", "<choices>"), ("players", "<players>"), ("suits", "<suits>")),
    ("cells", "[board]<cells>"),
    *(("goods", "[goods]<goods>"), ("faces", "[goods]pool")),
)

# A line that ends in a colon is followed by a block, with `$` as whatever follows the colon.
STATEMENTS = {
    "cards": [
        *("move <card> to <target><manner><able>",) * 4,
        *("move <one_card> to <target><manner><able>",) * 4,
        *("move <cards> to <target><manner><able>",) * 4,
        *("move <card> from <zone> to <target><able>", "move <cards> from <zone> to <target>"),
        *("move <name>, <name> to <target><able>", "move <card>, <cards> to <target><able>"),
        *(
            "move <name>, <name> from <zone> to <target><able>",
            "move box to deck",
            "shuffle <pile>",
        ),
        *("deal <small> from <zone> to <target><manner><able>", "shuffle <pile>"),
        *(
            "deal <small> from <part> to <target><able>",
            "deal <small> from <zone> to each hand<able>",
        ),
        *("reveal <cards><audience>", "reveal <card><audience>", "reveal <part><audience>"),
        *(
            "?gather cards",
            "follow <one_card>",
            "follow <one_card>",
            "for each $ in <cards>:one_card",
        ),
        *("for each $ in <zone>:one_card", "for each $ in <cards>:one_card", "held = <name>"),
        *("[melds]move <meld> to <target><able>", "[melds]reveal <meld><audience>"),
        *(
            "[melds]latest = <meld>",
            "[melds]latest = extended(<meld>, <card>)",
            "[melds]if latest is not none: latest = extended(latest, <card>, <small>)",
            "[melds]if latest is not none: move latest to <target> if able",
            "[melds]for each $ in <meld>:one_card",
            "?held = <card>",
        ),
        *("[groups]reveal whether <test+one_card> for each $ in <zone><audience>",) * 2,
        *(
            "[groups]reveal worth of <card><audience>",
            "[groups]reveal suit of first(<zone>)<audience>",
        ),
        *("[own]move Crest to <target><able>", "move Idol to <target><able>"),
    ],
    "juggling": [
        *("move <card> to <target><manner> if able",) * 6,
        *("move <cards> to <target><manner> if able", "move <zone> to <target>", "<let_cards>") * 2,
        *("for each $ in <zone>:one_card", "for each $ in <cards>:one_card", "<call>") * 2,
        *("move <card> from <zone> to <target> if able", "shuffle <pile>", "<let_cards>"),
        *("deal 1 from <zone> to <target> if able", "reveal <card><audience>", "follow <one_card>"),
        "move [<card> for $ in 1 to 2] to <target> if able",
        *("deal 1 from <part> to <target> if able", "[melds]move <meld> to <target> if able"),
    ],
    "values": [
        'points -= <small> because "{player} owes"',
        'choose <action> "Now, {player}?" if able',
        *("points += <number>", "points of <player> = <number>", "pot = <number> mod 7"),
        *("roll die", "roll die", "?die = <number>", "?gold -= <number>", "?gold += <number>"),
        *("?debt += <number>", "?pot = <edge>", "gold = <number> mod 9", "lit = <test>"),
        *("?die = first(<numbers>)", "bid = <number> mod 4", "bid of <player> = 1", "roll bid"),
        *("reveal bid<audience>", "lead = <maybe_player>", "trump = <maybe_suit>", "roll trump"),
        *("price of <suit> += <small>", "stock of <rank> = <small>", "aim = <maybe_suit>"),
        *(
            "aim = none",
            "[betting]stake = die",
            "[betting]pay_out([player, <players>])",
            "?odd = <maybe_suit>",
            "odd = green",
            "[melds]roll latest",
            "reveal aim of <player><audience>",
            'say "{<anything>}"',
        ),
        *('say "{<anything>} and {<anything>}"', "for each $ in <numbers>:number"),
        *("for each $ in <ranks>:number", "for each $ in <suits>:suit", "?curse of <card> = 1"),
        *("curse of first(relic) = <number> mod 3", "reveal curse of first(relic)<audience>"),
        *("[board]mine of <one_cell> = <test>", "[board]reveal mine of <one_cell><audience>"),
    ],
    "goods": [
        *("move <goods> from <holder> to <holder><able>", "move <goods>, <suit> to purse") * 2,
        *("stored of 2 = <small>", "move <numbers> from stored to box quietly<able>"),
        *("move purse to bank", "move <suit> from bank to <holder><able>", "roll pool"),
        *("roll <faces> in pool", "roll (<small>) of pool", "move <faces> from pool to box<able>"),
        *("for each $ in <goods>:suit", "known of <suit> = <test>", 'say "{<goods>} {pool}"'),
        *("reveal known of red of <player><audience>", "deal 1 from <zone> to each row if able"),
    ],
    "tiles": [
        *("for each $ in land where cell of $ is none and die > 1:tile", "roll die"),
        *("if cell of <tile> is none: put <tile> on <spot> turned <side>",) * 3,
        *("put <tile> on <spot> turned <side>", 'say "{region(<feature>)} {regions(features)}"'),
        'say "{$ in open_spots where fits(<tile>, $, <side>)} {loose_ends(<feature>)}"',
    ],
    "board": [
        *("put stone on <cell><able>", "put stone of <player> on <cells><able>", "clear <cells>"),
        *("put rock on <cells>", "?move <one_cell> to <one_cell>", "spot = <cell>", "clear <cell>"),
        *("for each $ in <cells>:one_cell", "for each $ in directions:way"),
        *("for each $ in lines(3) where <test+cells>:cells", "put stone on <one_cell><able>"),
        "if any stone: move first(stone) to <one_cell>",
    ],
    "turns": [
        *("reverse_order", "skip_turn(<player>)", "play_next(<player>)", "drop_out(<player>)"),
        *("rejoin(<player>)", "?eliminate(<player>)", "if <test>: end turn", "if <test>: stop"),
        *("[rounds]if <test>: end round", "take turns once:", "take turns once from <player>:"),
        *(
            "take turns once until <test>:",
            "take turns until turns > 12 or <test>:",
            "?repeat round until turns > 12 or <test>:",
        ),
        *("for each player:", "for each player from <player>:", "for each $ in <players>:player"),
        *("as <player>:", 'say "{player}, {turn_player}"', 'say "{player}, {turn_player}"'),
    ],
    "control": [
        *(
            "if <test>:",
            "if <test>:",
            "repeat <small> times:",
            "repeat until turns > 12 or <test>:",
        ),
        *("<let>",) * 5,
        *("<call>",) * 4,
        *("[picks]<ask>",) * 12,
        *("may choose <action>", "choose <action> if able", "?choose <action>"),
        *("[polls]<poll>",) * 12,
    ],
}

COMPONENTS = """\
players {seats}
values suits: red, blue, green
values ranks: 1 to 3, knave, king
{filler}
cards token:
    | name | copies | suit  | rank  | pips   | worth | shiny | red | blue |
    | Ash  | {copies[0]} | red   | 1     | 1      | -2    | yes   | 1   |      |
    | Elm  | {copies[1]} | blue  | 3     | 2      | 0     |       |     | 2    |
    | Fir  | {copies[2]} | red   | knave | 3      | 5     | no    | 2   | 1    |
    | Oak  | {copies[3]} | green | king  | 2 or 4 | 1     | yes   |     |      |
    | Yew  | {copies[4]} | blue  | 3     | 1 to 4 | 1     |       | -1  | 1    |
cards relic, 2 copies:
    | name | suit | rank | worth |
    | Idol | red  | 2    | 3     |
pile deck, {hidden}
pile heap, face up
pile tray per {side}, {private[0]}
zone hand per player, {private[1]}
zone table, face up
zone vault, {hidden}
counter points per {side}
counter pot
counter turns
counter die, 1 to 6
counter gold = 3, 0 to 1000000000
counter debt = -999999999, -1000000000 to 0
counter bid per player, 0 to 3, {private[2]}
counter price per suits
counter stock per ranks
counter wear per relic
counter curse per relic, 0 to 2, {hidden}
marker lead on players
marker trump on suits
marker aim per player on suits, {private[2]}
marker odd on [red, green]
marker held on token
flag lit
"""

FEATURES = {
    "picks": "",
    "polls": "",
    "tiles": """\
tiles land:
    | tile | copies | terrain | rim          | suit |
    | Bend | 3      | road    | 6 or 9       | red  |
    | Bend |        | field   | 7 or 8       | red  |
    | Bend |        | field   | 1 to 5 or 10 to 12 | blue |
    | Wall | 2      | town    | 11 or 12 or 1 | red |
    | Wall |        | field   | 2 to 10      | blue |
    | Well | 2      | field   | 1 to 12      | red  |
    | Well |        | town    |              | blue |
""",
    "groups": """\
map roads of suits:
    | from | to    | suit | rank |
    | red  | blue  | red  | 1    |
    | red  | blue  | blue | 2    |
    | blue | green | red  | 3    |
    | red  | red   | red  | 1    |
combination lot by pips:
    twins: 2 alike
    stairs: 2 pairs in a row
    ladder: 2 to 3 in a row
""",
    "goods": """\
columns cost: red, blue
values shelves: 1 to 17, 20
counter stored per player per shelves = 1, -1 to 6
counter bank per suits = 3, 0 to 9
counter purse per {side} per suits, 0 to 20
flag known per suits per player, {private[2]}
pile row per suits, {hidden}
dice pool, 3 showing 1 to 4
""",
    "teams": "teams 2\n",
    "own": "cards badge per player:\n    | name | suit | rank |\n    | Crest | green | 1 |\n",
    "rounds": "",
    "chaff": "",
    "betting": 'use "betting"\n',
    "melds": """\
combination group by pips:
    set: 1 or more alike
    run: 2 or more in a row
    flush: 2 to 3 cards, same suit
marker latest on group
""",
    "board": """\
board grid, {board}
pieces stone, 4 per player
pieces rock
marker spot on grid
flag mine per cell, {hidden}
""",
}
BOARDS = ("3 by 3", "4 by 3, without c1", "4 by 4, hexagonal", "8 by 8", "11 by 7")

TURNS = (
    "take turns until turns > 10:",
    "take turns from <player> until turns > 10:",
    "take turns once:",
    "take turns until turns > 14:",
)
ENDINGS = (
    *("highest <number> wins", "lowest <number> loses", "<players> wins", "<player> loses"),
    *("nobody wins", "everyone loses", "<maybe_player> wins", "lowest points wins"),
    "highest points, then lowest <number>, then highest <number> wins",
)
