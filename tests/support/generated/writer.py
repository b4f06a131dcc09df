"""Putting a game together at random. Many break their own rules, which is part of the test."""

import random
import re
from itertools import count

from support.generated import phrases

_GAP = re.compile(r"<(\w+)(?:\+(\w+))?>")
_HIDING = ("seen by owner", "seen by owner", "seen by others", "seen by team", "face down")
_ZONES = ("deck", "heap", "tray", "hand", "table", "vault", "box")
_CARD_KINDS = ("card", "card", "card", "cards", "part")
_SINGLE_KINDS = ("one_card", "number", "player", "suit", "one_cell")
_RANKING = "prefer {} with lowest <number> when <test>"
_ONE_OF = {"cards": "one_card", "numbers": "number", "players": "player", "cells": "cell"}
_LET_KINDS = ("number", "test", "cards")


def generated_game(seed):
    return _Writer(random.Random(seed)).game()


def _indented(lines):
    return [f"    {line}" for line in lines]


class _Writer:
    """A scope is a tuple of names, each with its kind."""

    def __init__(self, dice):
        self.dice, self.numbers = dice, count()
        chances = {
            "board": 0.3,
            "melds": 0.25,
            "teams": 0.15,
            "chaff": 0.1,
            "betting": 0.1,
            "own": 0.15,
            "rounds": 0.4,
            "picks": 0.35,
            "polls": 0.3,
            "goods": 0.35,
            "groups": 0.25,
        }
        self.features = {name for name, chance in chances.items() if dice.random() < chance}
        if "board" not in self.features and dice.random() < 0.1:
            self.features.add("tiles")
        self.risk = dice.choice((0.02, 0.1, 0.1, 0.5))
        self.depth = dice.choice((1, 2, 2, 3))
        # Each game dwells on a few things, so that those get to interact.
        self.topics = {topic: dice.choice((0.3, 1, 8)) for topic in phrases.STATEMENTS}
        self.zones = {*dice.sample(_ZONES, dice.choice((2, 3, 7))), "hand", dice.choice(_ZONES[:3])}
        self.topics["board"] *= 2 * ("board" in self.features)
        self.topics["tiles"] *= 2 * ("tiles" in self.features)
        self.topics["goods"] *= 2 * ("goods" in self.features)
        self.topics["control"] = 3
        self.keepable = dice.choice((phrases.KEEPABLE, _CARD_KINDS))
        self.lets, self.effects, self.actions = [], [], []

    def pick(self, options):
        """One that suits this game, without its marks; or None if none comes up."""
        for _ in range(50):
            feature, is_risky, phrase = re.fullmatch(
                r"(?:\[(board|melds|teams|own|rounds|betting|picks|polls|goods|groups|tiles)\])?(\??)(.*)",
                self.dice.choice(options),
            ).groups()
            if phrase in _ZONES and phrase not in self.zones:
                continue
            if feature in (None, *self.features) and (
                not is_risky or self.dice.random() < self.risk
            ):
                return phrase
        return None

    def new_name(self):
        return f"x{next(self.numbers)}"

    def fill(self, phrase, scope, depth, name=None):
        """Raises LookupError if some gap cannot be filled here."""
        name = name or self.new_name()

        def gap(found):
            inner = (*scope, (name, found[2])) if found[2] else scope
            return self.value(found[1], inner, depth - 1)

        return _GAP.sub(gap, phrase.replace("$", name))

    def value(self, kind, scope, depth):
        names = [name for name, own in scope if kind in (own, *phrases.ALSO.get(own, ()))]
        if names and self.dice.random() < (0.5 if kind in ("number", "test") else 0.75):
            return self.dice.choice(names[-3:])
        if kind == "meld" and self.dice.random() < self.risk:
            return "latest"
        if kind.endswith("_let"):
            name, kinds, _ = self.choice([x for x in self.lets if f"{x[2]}_let" == kind])
            return self.call(name, kinds, scope, depth)
        if kind in ("can", "action"):
            name, params = self.choice(self.actions)
            given = [x for _, x in params[:1] if x in _SINGLE_KINDS and self.dice.random() < 0.5]
            return f"(can {self.call(name, given, scope, depth)})" if kind == "can" else name
        options = phrases.VALUES[kind]
        options = [
            x for x in (options if depth > 0 else options[: options.index(None)]) if x is not None
        ]
        for _ in range(10 if options else 0):
            if (phrase := self.pick(options)) is not None:
                try:
                    return self.fill(phrase, scope, depth)
                except LookupError:
                    continue
        raise LookupError

    def choice(self, options):
        if not options:
            raise LookupError
        return self.dice.choice(options)

    def call(self, name, kinds, scope, depth):
        arguments = ", ".join(self.value(kind, scope, depth) for kind in kinds)
        return f"{name}({arguments})" if kinds else name

    def retrying(self, make):
        for _ in range(1000):
            try:
                return make()
            except LookupError:
                continue
        raise AssertionError("Nothing fits here.")

    def phrase(self, text, scope=(), name=None):
        return self.retrying(lambda: self.fill(text, scope, self.depth + 1, name))

    def block(self, scope, length, nesting=2):
        lines = []
        for _ in range(length):
            for _ in range(4):  # A statement that uses a name in scope is preferred.
                more, after = self.retrying(lambda scope=scope: self.statement(scope, nesting))
                if after != scope or not scope or any(name in more[0] for name, _ in scope):
                    break
            lines, scope = lines + more, after
        if lines and lines[-1].startswith("let "):
            lines += self.block(scope, self.dice.randint(1, 3), nesting)
        return lines

    def statement(self, scope, nesting):
        """Its lines, and the scope of the next."""
        (topic,) = self.dice.choices(list(self.topics), self.topics.values())
        phrase, name = self.pick(phrases.STATEMENTS[topic]), self.new_name()
        if phrase in ("<let>", "<let_cards>"):
            kind = self.pick(phrases.KEEPABLE if phrase == "<let>" else _CARD_KINDS)
            return [f"let {name} = {self.value(kind, scope, self.depth)}"], (*scope, (name, kind))
        if phrase == "<call>":
            return [self.call(*self.choice(self.effects), scope, self.depth)], scope
        if phrase == "<ask>":
            return self.ask(scope, nesting), scope
        if phrase == "<poll>":
            return self.poll(scope, nesting), scope
        heading = re.fullmatch(r"(.*:)(\w*)", phrase)
        if not heading:
            return [self.fill(phrase, scope, self.depth + 1, name)], scope
        if not nesting:
            raise LookupError
        inner = (*scope, (name, heading[2])) if heading[2] else scope
        lines = [self.fill(heading[1], scope, self.depth + 1, name)]
        lines += _indented(["turns += 1"] * ("turns > 12" in phrase))
        lines += _indented(self.block(inner, self.dice.randint(1, 3), nesting - 1))
        if phrase.startswith("if") and self.dice.random() < 0.4:
            lines += ["else:", *_indented(self.block(scope, 1, nesting - 1))]
        return lines, scope

    def several(self, name):
        """A kind, and a phrase for a parameter that picks several things."""
        kind, things = self.dice.choice(phrases.PICKS)
        amount = self.dice.choice(phrases.AMOUNTS)
        return kind, (things := self.pick([things])) and f"{name}: {amount} from {things}"

    def rules(self, scope, most):
        test = "<meld_test>" if any(kind == "meld" for _, kind in scope[-2:]) else "<test>"
        return [
            f'rule {self.new_name()} "No.": {self.phrase(test, scope)}'
            for _ in range(self.dice.choice((0, *range(most + 1))))
        ]

    def ask(self, scope, nesting):
        name = self.new_name()
        kind, phrase = self.dice.choice([self.dice.choice(phrases.PARAMETERS), self.several(name)])
        if not nesting or not phrase or not (phrase := self.pick([phrase])):
            raise LookupError
        may, able = self.dice.choice((("may ", ""), ("", " if able"), ("", " if able"), ("", "")))
        line = self.fill(f'{may}choose {phrase} "Which, of {{<small>}}?"{able}:', scope, 2, name)
        inner = (*scope, (name, kind))
        body = self.block(inner, self.dice.randint(1, 3), nesting - 1)
        return [line, *_indented(self.rules(inner, 1) + body)]

    def poll(self, scope, nesting):
        """A choice of any form, that is put to several players or has an `else`."""
        if not nesting:
            raise LookupError
        actions = {self.value("action", scope, 0) for _ in range(2)} if self.actions else ()
        lines = [f'may choose {self.new_name()} "Well?":', *_indented(self.block(scope, 1, 0))]
        if (form := self.dice.random()) < 0.6 and actions:
            pattern = self.dice.choice(("may choose {}", "choose {} if able"))
            lines = [pattern.format(" or ".join(sorted(actions)))]
        elif form < 0.85:
            lines = self.ask(scope, nesting)
        who = self.fill(self.dice.choice(("", " in <players>")), scope, 2)
        if self.dice.random() < 0.5:
            return [f"everyone{who} at once:", *_indented(lines)]
        if lines[0].startswith("may") and self.dice.random() < 0.7:
            lines[0] = f"anyone{who} {lines[0]}"
        elif "may " not in lines[0] and " if able" not in lines[0]:
            raise LookupError
        return [*lines, "else:", *_indented(self.block(scope, 1, nesting - 1))]

    def parameters(self):
        kinds = [self.pick(self.keepable) for _ in range(self.dice.randint(0, 2))]
        scope = tuple((self.new_name(), kind) for kind in kinds)
        return scope, f"({', '.join(name for name, _ in scope)})" if scope else ""

    def definition(self):
        name, kind, (scope, written) = (
            self.new_name(),
            self.dice.choice(_LET_KINDS),
            self.parameters(),
        )
        line = f"let {name}{written} = {self.phrase(f'<{kind}>', scope)}"
        self.lets.append((name, [own for _, own in scope], kind))
        return [line]

    def effect(self):
        name, (scope, written) = f"effect_{len(self.effects)}", self.parameters()
        body = self.block(scope, self.dice.randint(1, 3))
        self.effects.append((name, [kind for _, kind in scope]))
        if self.dice.random() < 0.1:
            again = self.retrying(lambda: self.call(*self.effects[-1], scope, 1))
            body += ["turns += 1", f"if turns < 9: {again}", *self.block(scope, 1)]
        return [f"effect {name}{written}:", *_indented(body), *self.triggers(name, scope)]

    def action(self):
        name, scope, written = f"action_{len(self.actions)}", (), []
        if not self.actions and self.dice.random() < 0.1:
            name = "decline"  # which is also what a `may choose` offers
        for _ in range(self.dice.choice((0, 1, 1, 1, 2))):
            kind, phrase = self.dice.choice(phrases.PARAMETERS)
            is_second_meld = kind == "meld" and any(own == "meld" for _, own in scope)
            if (phrase := self.pick([phrase])) and not is_second_meld:
                parameter = self.new_name()
                written.append(self.phrase(phrase, scope, parameter))
                scope = (*scope, (parameter, kind))
        if "picks" in self.features and self.dice.random() < 0.6:
            kind, phrase = self.several(parameter := self.new_name())
            if phrase:
                written.append(self.phrase(phrase, scope))
                scope = (*scope, (parameter, kind))
        heading = f"action {name}({', '.join(written)})" if written else f"action {name}"
        if self.dice.random() < 0.4:
            heading += f' "{{player}} picks {" and ".join(f"{{{x}}}" for x, _ in scope)}."'
        rules = self.rules(scope, 2)
        body = self.block(scope, self.dice.randint(1, 4))
        if self.effects and self.dice.random() < 0.7:
            called = self.retrying(lambda: self.call(*self.choice(self.effects), scope, self.depth))
            body = [called, *body] if self.dice.random() < 0.5 else [*body, called]
        self.actions.append((name, scope))
        return [f"{heading}:", *_indented([*rules, *body]), *self.triggers(name, scope)]

    def triggers(self, target, scope=(), chance=0.3):
        lines = []
        while self.dice.random() < chance:
            moment = self.dice.choice(("before", "after", "instead of"))
            is_conditional = self.dice.random() < 0.5 or (moment == "instead of" and not scope)
            when = self.phrase(" when <test>", scope) if is_conditional else ""
            lines += [f"rule {self.new_name()} {moment} {target}{when}:"]
            if target in ("turn", "round") and self.dice.random() > self.risk / 10:
                lines += _indented(["turns += 1"])  # Otherwise the game may never end.
            lines += _indented(self.block(scope, self.dice.randint(1, 2), 1))
        return lines

    def card_text(self):
        card, scope = (
            self.dice.choice(("Ash", "Elm, Fir", "token", "red")),
            (("this_card", "one_card"),),
        )
        lines = [f"card {card}:", *_indented(self.block(scope, self.dice.randint(1, 2), 1))]
        return lines + self.triggers("card Ash", scope, 0.2)

    def components(self):
        dice = self.dice
        has_secrets, most = dice.random() < 0.5, dice.choice((1, 3, 5))
        last = dice.choice((158, 161, 165, 300))  # so that the other cards straddle a 64-bit word
        filler = f"cards chaff:\n    | worth | rank |\n    | each 100 to {last} | 1 |"
        text = phrases.COMPONENTS + "".join(phrases.FEATURES[x] for x in sorted(self.features))
        return text.format(
            seats=4 if "teams" in self.features else dice.randint(1, 4),
            side="team" if "teams" in self.features else "player",
            filler=filler if "chaff" in self.features else "",
            copies=[dice.randint(1, most) for _ in range(5)],
            hidden="face down" if has_secrets else "face up",
            private=[dice.choice(_HIDING) if has_secrets else "face up" for _ in range(3)],
            board=dice.choice(phrases.BOARDS),
        ).splitlines()

    def play(self):
        dice = self.dice
        setting_up = ["move token, relic to deck", "shuffle deck"]
        if "groups" in self.features:
            setting_up.insert(1, "move roads to deck")
        if "chaff" in self.features:
            setting_up.insert(1, "deal 5 from chaff in box to deck")
        for zone in sorted(self.zones - {"deck"}):
            target = f"each {zone}" if zone in ("hand", "tray") else zone
            setting_up.append(f"deal {dice.randint(1, 4)} from deck to {target} if able")
        offered = " or ".join(name for name, _ in self.actions)
        turn = ["turns += 1", *self.block((), dice.randint(0, 1)), f"choose {offered} or wait"]
        loop = [self.phrase(dice.choice(phrases.TURNS)), *_indented(turn + self.block((), 1))]
        if "rounds" in self.features:
            loop = ["repeat round until round > 2:", *_indented(self.block((), 1, 1) + loop)]
        before = self.block((), dice.randint(0, 1), 1) if dice.random() < 0.5 else []
        return ["play:", *_indented(setting_up + before + loop)]

    def endings(self):
        dice = self.dice
        moment = dice.choice(("", "", " before turn", " after turn", " after round", " after wait"))
        sentence = self.phrase(dice.choice(("", ' "{<anything>}"')))
        when = self.phrase("turns > 3 and <test> and die > 3")
        outcome = self.phrase(dice.choice(phrases.ENDINGS))
        return [
            f"ending early{sentence}{moment}: {outcome} when {when}",
            "ending late before turn: highest points wins when turns > 14",
            f"ending last after game: {self.phrase(dice.choice(phrases.ENDINGS))}",
        ]

    def strategy(self):
        dice, lines = self.dice, []
        for _ in range(dice.choice((0, 0, 3))):
            name, scope = dice.choice([*self.actions, ("decline", ()), ("done", ())])
            # In a strategy, a pick's name means one of its things.
            scope = tuple((x, _ONE_OF.get(kind, kind)) for x, kind in scope)
            line = dice.choice(("prefer {} when <test>", "avoid {} when <test>", _RANKING))
            lines.append(self.phrase(line.format(name), scope))
        return (
            ["strategy trial:", *_indented(["prefer wait when die is 1", *lines])] if lines else []
        )

    def game(self):
        dice, lines = self.dice, self.components()
        for write, least, most in (
            (self.definition, 0, 2),
            (self.effect, 0, 2),
            (self.action, 1, 2),
            (self.card_text, 0, 1),
        ):
            for _ in range(dice.randint(least, most)):
                lines += write()
        for moment in ("turn", "round", "game"):
            lines += self.triggers(moment, chance=0.15)
        if dice.random() < 0.2:
            lines.append(self.phrase(f"{dice.choice(('score', 'hint'))} <number>"))
        lines += ["action wait", *self.play(), *self.endings(), *self.strategy()]
        if dice.random() < 0.2:
            value = dice.choice(("<number>", "<test>", "<number> when <test>"))
            lines.append(self.phrase(f"measure watched = {value}"))
        return "\n".join([*lines, ""])
