"""Seeded slips of the hand: the ways in which a game, a variant or a table gets a little wrong."""

import re

from nightdsl.grammar.syntax.names import all_names

_WORD = re.compile(r'"[^"\n]*"|\w+|[^\w\s]')
_ODD_WORDS = (
    *(
        "0",
        "-1",
        "1000",
        "2147483647",
        "9999999999",
        "none",
        "nothing",
        "true",
        "player",
        "players",
    ),
    *(
        "box",
        "round",
        "each",
        "of",
        "in",
        "(",
        ")",
        "[",
        '"',
        '""',
        '"{}"',
        ":",
        ",",
        "|",
        "“",
        "é",
    ),
)


def mutate(text, chance):
    """Mostly one name or number for another, since that gets past the parser to what is behind."""
    for _ in range(chance.choice([1, 1, 2, 3])):
        edit = chance.choices([_swap_word, _edit_word, _edit_line], [5, 2, 3])[0]
        text = edit(text, chance) if _WORD.search(text) else text
    return text


def _swap_word(text, chance):
    words = list(_WORD.finditer(text))
    old = chance.choice(words)
    alike = [w[0] for w in words if w[0][0].isalpha() == old[0][0].isalpha() and w[0][0].isalnum()]
    return text[: old.start()] + chance.choice(alike or ["x"]) + text[old.end() :]


def _edit_word(text, chance):
    old = chance.choice(list(_WORD.finditer(text)))
    odd = chance.choice(_ODD_WORDS)
    new = chance.choice(["", odd, odd, f"{old[0]} {odd}", old[0].upper(), f"({old[0]})"])
    return text[: old.start()] + new + text[old.end() :]


def _edit_line(text, chance):
    lines = text.split("\n")
    at, line = chance.randrange(len(lines)), chance.choice(lines)
    indent = lines[at][: len(lines[at]) - len(lines[at].lstrip())]
    lines[at : at + 1] = chance.choice(
        [[], [lines[at]] * 2, [indent + line.lstrip(), lines[at]], [f"    {lines[at]}"], [line]]
    )
    return "\n".join(lines)


def random_variant(name, rulebook, chance):
    """Changes that name real things, in combinations that nobody would think of."""
    everything = all_names(rulebook.declarations)
    lines = [f'variant "Random" of "{name}"']
    for named in chance.sample(everything, chance.randint(1, 3)):
        other = chance.choice([n for n in everything if n.key[0] == named.key[0]])
        span = other.node.span
        copied = span.source.text.split("\n")[span.line - 1 : span.end_line]
        text = "\n".join(line[span.column - 1 :] for line in copied)
        text = text.replace(f"{other.kind} {other.name}", f"{other.kind} {named.name}", 1)
        ruling = chance.choice([n.name for n in everything if n.kind == "ruling"] or ["x"])
        choices = [f"remove {named}", f"remove {named}", f"replace {text}"]
        choices += [f'overrule {ruling} "Why."', f'overrule {ruling} "Why.":\n{_indented(text)}']
        if named.kind in ("cards", "table"):
            rows = text.partition("\n")[2]
            choices += [
                f"{op} {named.name}:\n{rows}" for op in ("add rows to", "replace rows in")
            ] * 3
        lines.append(chance.choice(choices))
    return "\n".join(lines)


def _indented(text):
    return "\n".join(f"    {line}" for line in text.split("\n"))
